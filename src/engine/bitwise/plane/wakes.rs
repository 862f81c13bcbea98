//! Which tiles are visited in this round, and which in the next.

use super::tiles::{Directions, EMPTY_TILE};
use crate::Result;
use crate::grid::{gather, ones};

/// Tiles whose flags are read together.
const GROUP: usize = 64;

#[derive(Default)]
pub struct Wakes {
    awake: Vec<u32>,
    /// A byte for each tile: 1 if it is to be visited next. Setting one waits for nothing, as adding to a list would.
    woken: Vec<[u8; GROUP]>,
    /// Whether each group may have any.
    touched: Vec<bool>,
}

impl Wakes {
    pub fn awake(&self) -> &[u32] {
        &self.awake
    }

    /// Makes room for so many tiles.
    #[inline]
    pub fn grow_to(&mut self, tiles: usize) -> Result<()> {
        let groups = tiles.div_ceil(GROUP);
        if groups > self.woken.len() {
            self.awake.try_reserve(groups * GROUP - self.awake.len())?;
            self.woken.try_reserve(groups - self.woken.len())?;
            self.woken.resize(groups, [0; GROUP]);
            self.touched.resize(groups, false);
        }
        Ok(())
    }

    /// Wakes some of nine tiles, without a branch, since none could be predicted.
    #[inline(always)]
    pub fn wake(&mut self, around: &[u32; 9], directions: Directions) {
        let (woken, touched) = (self.woken.as_flattened_mut(), self.touched.as_mut_slice());
        for (direction, &tile) in around.iter().enumerate() {
            woken[tile as usize] |= (directions >> direction & 1) as u8;
        }
        if let [only] = touched {
            *only = true;
        } else {
            around.iter().for_each(|&tile| touched[tile as usize / GROUP] = true);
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
        self.woken[0][EMPTY_TILE as usize] = 0;
        for (group, touched) in self.touched.iter_mut().enumerate().filter(|(_, touched)| **touched) {
            let flags: [u64; 8] = bytemuck::cast(std::mem::replace(&mut self.woken[group], [0; GROUP]));
            let bits = flags.iter().rfold(0, |bits, &eight| bits << 8 | u64::from(gather(u64::from_le(eight))));
            self.awake.extend(ones(bits).map(|bit| (group * GROUP) as u32 + bit));
            *touched = false;
        }
    }
}
