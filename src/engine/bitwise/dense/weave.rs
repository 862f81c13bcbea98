//! Where each column is in a line, and the way there and back from a grid's rows.

use super::super::isa::{Isa, MAX_LANES};
use super::super::kernel::Kernel;
use super::border::Border;
use crate::Boundary;
use crate::grid::Grid;

/// The most bands that share a lane.
pub const MAX_FOLDS: usize = 4;
/// The fewest rows of bits that are transposed.
const SMALLEST_SQUARE: usize = 8;
/// The bits that some bands have in each vector.
pub type Mask = [u64; MAX_LANES];

pub struct Weave {
    pub kernel: Kernel,
    pub boundary: Boundary,
    pub rows: usize,
    pub cols: usize,
    pub lanes: usize,
    /// The bands that share each lane: 1, 2 or 4.
    pub folds: usize,
    /// Those of all lanes.
    pub bands: usize,
    pub planes: usize,
    /// In a line, without its ghosts. They are stepped in pairs, so this is even. Columns beyond the board hold anything.
    pub words: usize,
    pub border: Border,
}

impl Weave {
    pub fn new(kernel: Kernel, boundary: Boundary, grid: &Grid, folds: usize) -> Self {
        let (rows, cols) = (grid.rows(), grid.cols());
        let words = (folds * grid.strips()).next_multiple_of(2);
        let border = Border::new(boundary, cols, words, folds);
        let (lanes, planes) = (kernel.lanes(), kernel.planes());
        Self { kernel, boundary, rows, cols, lanes, folds, bands: folds * lanes, planes, words, border }
    }

    /// The length of a line, which has a vector of each plane for each word and ghost.
    #[inline(always)]
    pub fn line_len(&self) -> usize {
        (self.words + 2) * self.planes * self.lanes
    }

    /// A band's lane, and its bits there. The bands of a lane go from its lowest bits up.
    pub fn bits(&self, band: usize) -> (usize, u64) {
        let width = 64 / self.folds;
        (band / self.folds, u64::MAX >> (64 - width) << (band % self.folds * width))
    }

    /// Adds a band to a mask.
    pub fn mark(&self, mask: &mut Mask, band: usize) {
        let (lane, bits) = self.bits(band);
        mask[lane] |= bits;
    }

    /// Each band's lane, and the vector of a plain line at which its row begins.
    pub fn places(&self) -> Vec<(usize, usize)> {
        (0..self.bands).map(|band| (band / self.folds, band % self.folds * self.words / self.folds)).collect()
    }

    /// Fills one plane of a line from `plain`, which has the words of its rows as a grid does, end to end in each lane.
    ///
    /// Bit `b` of all the words is one run of columns. So up to 64 words at a time are the transpose of 64 such runs.
    #[inline(always)]
    pub fn weave<I: Isa>(&self, isa: I, plain: &[u64], line: &mut [u64], plane: usize, square: &mut [I::Vector; 64]) {
        for first in (0..self.words).step_by(64) {
            let Piece { len, side, mask } = self.piece(first);
            square[..side].fill(isa.zero());
            for place in (0..64).step_by(side) {
                for (bit, row) in (place..).zip(&mut square[..side]) {
                    let col = bit * self.words + first;
                    let (words, shift) = (&plain[col / 64 * I::LANES..], col as u32 % 64);
                    let mut run = isa.load(words) >> shift;
                    if shift as usize + len > 64 {
                        run = run | isa.load(&words[I::LANES..]) << (64 - shift);
                    }
                    *row = *row | (run & mask) << place as u32;
                }
            }
            transpose::<I>(&mut square[..side]);
            for (word, &vector) in (1 + first..).zip(&square[..len]) {
                I::store(vector, &mut line[(word * self.planes + plane) * I::LANES..]);
            }
        }
        self.border.draw(isa, line, plane, self.planes);
    }

    /// The reverse of [`Weave::weave`].
    #[inline(always)]
    pub fn unweave<I: Isa>(&self, isa: I, line: &[u64], plane: usize, plain: &mut [u64], square: &mut [I::Vector; 64]) {
        plain.fill(0);
        for first in (0..self.words).step_by(64) {
            let Piece { len, side, mask } = self.piece(first);
            for (word, vector) in (1 + first..).zip(&mut square[..len]) {
                *vector = isa.load(&line[(word * self.planes + plane) * I::LANES..]);
            }
            transpose::<I>(&mut square[..side]);
            for place in (0..64).step_by(side) {
                for (bit, &row) in (place..).zip(&square[..side]) {
                    let (run, col) = (row >> place as u32 & mask, bit * self.words + first);
                    let (words, shift) = (&mut plain[col / 64 * I::LANES..], col as u32 % 64);
                    I::store(isa.load(words) | run << shift, words);
                    if shift as usize + len > 64 {
                        let words = &mut words[I::LANES..];
                        I::store(isa.load(words) | run >> (64 - shift), words);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn piece(&self, first: usize) -> Piece {
        let len = (self.words - first).min(64);
        Piece { len, side: len.next_power_of_two().max(SMALLEST_SQUARE), mask: u64::MAX >> (64 - len) }
    }
}

/// Up to 64 words of a line. If they are few, their runs are short, and are packed side by side in smaller squares.
struct Piece {
    len: usize,
    side: usize,
    /// The bits of a run.
    mask: u64,
}

/// Transposes each square of bits that is as wide as there are rows: swaps its off-diagonal quarters, and then theirs.
#[inline(always)]
fn transpose<I: Isa>(rows: &mut [I::Vector]) {
    // The smallest squares stay in registers.
    for rows in rows.as_chunks_mut::<SMALLEST_SQUARE>().0 {
        swap_quarters::<I, 1>(rows);
        swap_quarters::<I, 2>(rows);
        swap_quarters::<I, 4>(rows);
    }
    swap_quarters::<I, 8>(rows);
    swap_quarters::<I, 16>(rows);
    swap_quarters::<I, 32>(rows);
}

/// Those of each square that is two halves wide.
#[inline(always)]
fn swap_quarters<I: Isa, const HALF: usize>(rows: &mut [I::Vector]) {
    let left_halves = u64::MAX / ((1 << HALF) + 1);
    for square in rows.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = square.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differences = (*upper >> HALF as u32 ^ *lower) & left_halves;
            *upper = *upper ^ differences << HALF as u32;
            *lower = *lower ^ differences;
        }
    }
}
