//! What a leaf holds, and how four of them are stepped.

use std::sync::Arc;

use super::cache::Squares;
use super::table::mix;
use crate::engine::bitwise::{Blocks, StepBlock};
use crate::grid::State;
use crate::rule::{Automaton, Compiled};
use crate::{Result, Rule};

pub enum Leaves {
    /// For one color: 16×16 squares of a bit each.
    Bits(Blocks),
    /// For more: 4×4 squares of a byte each, in reading order, which fill half of a leaf.
    Bytes(Neighborhoods),
}

impl Leaves {
    pub fn new(rule: &Rule) -> Result<Self> {
        Ok(match rule.compiled {
            Compiled::Conway | Compiled::Counts { .. } | Compiled::Shapes(..) => Self::Bits(Blocks::new(rule)),
            _ => Self::Bytes(Neighborhoods::new(rule.automaton()?)),
        })
    }

    pub fn level(&self) -> u32 {
        if matches!(self, Self::Bits(_)) { 4 } else { 2 }
    }

    /// What a result costs in a chaotic pattern, in the time of a tile's generation.
    pub fn units_per_result(&self) -> u64 {
        if matches!(self, Self::Bits(_)) { 4 } else { 16 }
    }

    /// Lends the step of four leaves to some `work`.
    pub fn lend(&mut self, work: &mut dyn FnMut(StepBlock<'_>)) {
        match self {
            Self::Bits(blocks) => blocks.lend(work),
            Self::Bytes(rule) => work(&mut |leaves, generations| rule.step(leaves, generations)),
        }
    }
}

/// The four leaves of bytes in 8×8 states.
pub fn split(states: &[u8; 64]) -> [Squares; 4] {
    let half_rows: [[u8; 4]; 16] = bytemuck::cast(*states);
    [0, 1, 8, 9].map(|first| leaf_of([0, 2, 4, 6].map(|down| half_rows[first + down])))
}

/// The reverse of [`split`].
pub fn joined(leaves: [&Squares; 4]) -> [u8; 64] {
    let leaves: [[[u8; 4]; 8]; 4] = leaves.map(|&leaf| bytemuck::cast(leaf));
    let half_rows: [[u8; 4]; 16] = std::array::from_fn(|at| leaves[at / 8 * 2 + at % 2][at / 2 % 4]);
    bytemuck::cast(half_rows)
}

fn leaf_of(rows: [[u8; 4]; 4]) -> Squares {
    bytemuck::cast([rows, [[0; 4]; 4]])
}

/// A rule, with the outcomes of the neighborhoods that it has lately been asked about.
pub struct Neighborhoods {
    automaton: Arc<Automaton>,
    /// Each is in the place that its hash gives.
    known: Box<[Outcome; Self::PLACES]>,
}

/// The default is true of every rule that can run on the plane: empty space stays empty.
#[derive(Clone, Copy, Default)]
struct Outcome {
    /// Three states in the low bytes of each.
    rows: [u32; 3],
    next: u8,
}

impl Neighborhoods {
    const PLACES: usize = 1 << 13;

    fn new(automaton: Arc<Automaton>) -> Self {
        Self { automaton, known: Box::new([Outcome::default(); Self::PLACES]) }
    }

    /// The middle of four leaves, up to two generations on.
    fn step(&mut self, leaves: [&Squares; 4], generations: u32) -> Squares {
        let mut rows: [u64; 8] = bytemuck::cast(joined(leaves));
        rows = rows.map(u64::from_le);
        for left_to_go in (0..generations as usize).rev() {
            // Only these rows and columns can still matter to the middle.
            let wanted = 2 - left_to_go..6 + left_to_go;
            let mut next = [0; 8];
            for row in wanted.clone() {
                for col in wanted.clone() {
                    let three = |row: usize| (rows[row] >> (8 * (col - 1))) as u32 & 0xff_ffff;
                    next[row] |= u64::from(self.next([three(row - 1), three(row), three(row + 1)])) << (8 * col);
                }
            }
            rows = next;
        }
        leaf_of([2, 3, 4, 5].map(|row| ((rows[row] >> 16) as u32).to_le_bytes()))
    }

    #[inline]
    fn next(&mut self, rows: [u32; 3]) -> u8 {
        let hash = mix(u64::from(rows[0]) << 32 | u64::from(rows[1]), rows[2].into());
        let known = &mut self.known[hash as usize % Self::PLACES];
        if known.rows != rows {
            let state = |down: i64, right: i64| State((rows[(down + 1) as usize] >> (8 * (right + 1))) as u8);
            *known = Outcome { rows, next: self.automaton.next(&state).0 };
        }
        known.next
    }
}
