//! Block entropy: how varied the windows of one size are.
//!
//! Each window gets a code in constant time, however large it is. The code of each of its columns rolls down the
//! board, and the window's rolls along those.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::World;
use crate::error::invalid;
use crate::grid::{Grid, zeros};
use crate::{Boundary, Bounds, Result, budget};

impl World {
    /// In bits, of the windows that fit within the bounds, and on a doughnut also those across its seams.
    pub(crate) fn entropy(&self, side: u64) -> Result<f64> {
        let bounds @ Bounds { rows, cols, .. } = self.bounds();
        if side > rows.min(cols) as u64 {
            return Err(invalid!("a window of {side}x{side} does not fit in a world of {rows}x{cols}"));
        }
        let (side, wraps) = (side as usize, self.boundary() == Some(Boundary::Doughnut));
        let counter = match self {
            Self::Board(_) if side == 1 => Counter::Table(self.counts_by_state()),
            Self::Board(board) => Windows { grid: board.grid(), side, wraps }.counted()?,
            Self::Pattern(_) => Windows { grid: &self.grid_of(bounds)?, side, wraps }.counted()?,
        };
        // Summed by count, so that the rounding does not depend on where the windows are.
        let kinds = counter.kinds_by_count()?;
        let total = kinds.iter().map(|(count, kinds)| count * kinds).sum::<u64>() as f64;
        Ok(kinds.into_iter().map(|(count, kinds)| (count * kinds) as f64 / total * (total / count as f64).log2()).sum())
    }
}

/// A code of the last few digits of a sequence.
trait Rolling: Copy {
    /// The code once `new` has come in and `old` has gone out.
    fn roll(self, code: u64, new: u64, old: u64) -> u64;
}

/// The digits themselves, side by side.
#[derive(Clone, Copy)]
struct Packed {
    digit_bits: u32,
    mask: u64,
}

impl Packed {
    fn new(digit_bits: usize, digits: usize) -> Self {
        Self { digit_bits: digit_bits as u32, mask: u64::MAX >> (64 - digit_bits * digits) }
    }
}

impl Rolling for Packed {
    #[inline]
    fn roll(self, code: u64, new: u64, _: u64) -> u64 {
        (code << self.digit_bits | new) & self.mask
    }
}

/// For digits that do not fit 64 bits: the number that they are in some base, modulo a prime. Two different windows
/// share a code about once in 10¹⁸ pairs. Modulo 2⁶⁴, regular patterns would do so all the time.
#[derive(Clone, Copy)]
struct Hashed {
    base: u64,
    /// What a digit is multiplied by to take it out.
    leaving: u64,
}

impl Hashed {
    const PRIME: u64 = (1 << 61) - 1;
    /// Any large and unrelated numbers do.
    const BASES: [u64; 2] = [0x0b17_217f_7d1c_f79a, 0x1243_f6a8_885a_308d];

    fn new(base: u64, digits: usize) -> Self {
        let power = (0..digits).fold(1, |power, _| Self::reduced(u128::from(power) * u128::from(base)));
        Self { base, leaving: Self::PRIME - power }
    }

    /// As 2⁶¹ is 1 modulo the prime, the high bits can be added to the low ones.
    #[inline]
    fn reduced(number: u128) -> u64 {
        let folded = (number as u64 & Self::PRIME) + (number >> 61) as u64;
        let folded = (folded & Self::PRIME) + (folded >> 61);
        folded.min(folded.wrapping_sub(Self::PRIME))
    }
}

impl Rolling for Hashed {
    #[inline]
    fn roll(self, code: u64, new: u64, old: u64) -> u64 {
        let [code, new, old, base, leaving] = [code, new, old, self.base, self.leaving].map(u128::from);
        Self::reduced(code * base + (new + old * leaving))
    }
}

struct Windows<'a> {
    grid: &'a Grid,
    side: usize,
    wraps: bool,
}

impl Windows<'_> {
    /// How many places a window has along so many squares.
    fn places(&self, squares: usize) -> usize {
        if self.wraps { squares } else { squares + 1 - self.side }
    }

    fn counted(&self) -> Result<Counter> {
        let side = self.side;
        let total = self.places(self.grid.rows()) as u64 * self.places(self.grid.cols()) as u64;
        let state_bits = 1 + self.grid.highest_state().0.ilog2() as usize;
        let code_bits = state_bits.saturating_mul(side).saturating_mul(side);
        let mut counter = Counter::new(code_bits, total)?;
        if code_bits <= 64 {
            self.count(Packed::new(state_bits, side), Packed::new(state_bits * side, side), &mut counter)?;
        } else {
            let [down, across] = Hashed::BASES.map(|base| Hashed::new(base, side));
            self.count(down, across, &mut counter)?;
        }
        Ok(counter)
    }

    fn count(&self, down: impl Rolling, across: impl Rolling, counter: &mut Counter) -> Result<()> {
        let Self { grid, side, .. } = *self;
        let [height, width] = [grid.rows(), grid.cols()].map(|squares| self.places(squares) + side - 1);
        let (mut entering, mut leaving) = (Vec::new(), vec![0; width]);
        // The columns come after `side` empty ones, which leave the window as the first ones enter.
        let mut columns = vec![0; side + width];
        for row in 0..height {
            budget::spend(1 + width as u64 / 16)?;
            self.unpack(row, width, &mut entering);
            if row >= side {
                self.unpack(row - side, width, &mut leaving);
            }
            for ((column, &new), &old) in columns[side..].iter_mut().zip(&entering).zip(&leaving) {
                *column = down.roll(*column, new.into(), old.into());
            }
            if row + 1 >= side {
                let mut code = 0;
                let mut codes = columns[side..].iter().zip(&columns).map(move |(&new, &old)| {
                    code = across.roll(code, new, old);
                    code
                });
                // The first windows are not yet full.
                codes.by_ref().take(side - 1).for_each(drop);
                counter.add(codes)?;
            }
        }
        Ok(())
    }

    /// The states of a row's first `width` squares, going around the grid if need be.
    fn unpack(&self, row: usize, width: usize, states: &mut Vec<u8>) {
        states.clear();
        for strip in 0..self.grid.strips() {
            states.extend(self.grid.word(row % self.grid.rows(), strip).states());
        }
        states.truncate(self.grid.cols());
        states.extend_from_within(..width - self.grid.cols());
    }
}

/// Counts how often each code comes.
enum Counter {
    /// A count for every code that there could be.
    Table(Vec<u64>),
    /// The codes themselves, dealt by their hashes into piles that are small enough to count within the cache.
    Piles(Vec<Vec<u64>>),
}

impl Counter {
    const PILE: u64 = 1 << 14;

    fn new(code_bits: usize, total: u64) -> Result<Self> {
        if code_bits <= total.ilog2() as usize {
            return zeros(1 << code_bits).map(Self::Table);
        }
        Ok(Self::Piles(vec![Vec::new(); total.div_ceil(Self::PILE) as usize]))
    }

    fn add(&mut self, codes: impl Iterator<Item = u64>) -> Result<()> {
        match self {
            Self::Table(counts) => codes.for_each(|code| counts[code as usize] += 1),
            Self::Piles(piles) => {
                let count = piles.len() as u64;
                for code in codes {
                    let hash = code.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
                    let pile = &mut piles[((hash * count) >> 32) as usize];
                    pile.try_reserve(1)?;
                    pile.push(code);
                }
            }
        }
        Ok(())
    }

    /// For each count, how many different codes came so often.
    fn kinds_by_count(self) -> Result<BTreeMap<u64, u64>> {
        let mut kinds = BTreeMap::new();
        let mut note = |count: u64| *kinds.entry(count).or_default() += 1;
        match self {
            Self::Table(counts) => counts.into_iter().filter(|&count| count > 0).for_each(note),
            Self::Piles(piles) => {
                let mut counts = FxHashMap::default();
                for pile in piles {
                    budget::spend(pile.len() as u64 / 16)?;
                    pile.into_iter().for_each(|code| *counts.entry(code).or_default() += 1);
                    counts.drain().for_each(|(_, count)| note(count));
                }
            }
        }
        Ok(kinds)
    }
}
