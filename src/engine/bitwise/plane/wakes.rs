//! Which tiles are visited in this round, and which in the next.

use super::tiles::{Directions, EMPTY_TILE};
use crate::Result;
use crate::grid::ones;

#[derive(Default)]
pub struct Wakes {
    awake: Vec<u32>,
    /// A bit for each tile that is to be visited next.
    woken: Vec<u64>,
}

impl Wakes {
    pub fn awake(&self) -> &[u32] {
        &self.awake
    }

    /// Makes room for so many tiles.
    #[inline]
    pub fn grow_to(&mut self, tiles: usize) -> Result<()> {
        let words = tiles.div_ceil(64);
        if words > self.woken.len() {
            self.awake.try_reserve(64 * words - self.awake.len())?;
            self.woken.try_reserve(words - self.woken.len())?;
            self.woken.resize(words, 0);
        }
        Ok(())
    }

    /// Wakes some of nine tiles.
    #[inline(always)]
    pub fn wake(&mut self, around: &[u32; 9], directions: Directions) {
        for direction in ones(directions.into()) {
            let tile = around[direction as usize];
            self.woken[tile as usize / 64] |= 1 << (tile % 64);
        }
    }

    /// Begins a round with just some of so many tiles awake.
    pub fn begin_with(&mut self, awake: impl Iterator<Item = u32>, tiles: usize) -> Result<()> {
        self.grow_to(tiles)?;
        self.awake.clear();
        self.awake.extend(awake.filter(|&tile| tile != EMPTY_TILE));
        Ok(())
    }

    /// Makes those that were woken the ones that are awake.
    pub fn begin_round(&mut self) {
        self.awake.clear();
        self.woken[0] &= !(1 << EMPTY_TILE);
        for (first, word) in (0..).step_by(64).zip(&mut self.woken).filter(|(_, word)| **word != 0) {
            self.awake.extend(ones(std::mem::take(word)).map(|bit| first + bit));
        }
    }
}
