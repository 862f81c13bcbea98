//! Which bands are visited in this round, and which in the next.

use std::mem;

use super::index::EMPTY_TILE;
use super::layout::{Bands, Edges, FIRST_BAND, Layout};
use super::list::List;
use super::tile::Tile;
use crate::Result;

#[derive(Default)]
pub struct Wakes {
    /// The tiles with bands that are visited in this round, and in the next.
    pub awake: List,
    pub woken: List,
    /// Which of a tile's two sets of [woken](Tile::woken) bands is for the next round.
    pub turn: usize,
    /// Changes that reach beyond the ends of their tile, or to where there is none yet.
    pub far_reaching: Vec<(u32, Edges)>,
}

impl Wakes {
    /// Makes the bands that were woken the ones that are awake.
    #[inline]
    pub fn begin_round(&mut self) -> Result<()> {
        mem::swap(&mut self.awake, &mut self.woken);
        self.woken.clear();
        self.turn ^= 1;
        Ok(self.far_reaching.try_reserve(self.awake.as_slice().len())?)
    }

    /// Wakes the bands whose blocks take in some squares of a tile, or leaves that for the end of the round.
    #[inline(always)]
    pub fn note(&mut self, all: &mut [Tile], layout: Layout, tile: u32, squares: Edges) {
        let [.., west, _, east, _, _, _] = all[tile as usize].around;
        let lacking = (squares[0] * u64::from(west == EMPTY_TILE)) | (squares[2] * u64::from(east == EMPTY_TILE));
        if lacking | squares[1] & (FIRST_BAND | layout.last_band()) != 0 {
            self.far_reaching.push((tile, squares));
        } else {
            self.wake(all, west, layout.with_adjacent(squares[0]));
            self.wake(all, tile, layout.with_adjacent(squares[1]));
            self.wake(all, east, layout.with_adjacent(squares[2]));
        }
    }

    #[inline(always)]
    pub fn wake(&mut self, all: &mut [Tile], tile: u32, bands: Bands) {
        self.woken.add(tile, &mut all[tile as usize].woken[self.turn % 2], bands);
    }
}
