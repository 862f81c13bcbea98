//! Which bands are visited in this round, and which in the next.

use std::mem;

use super::index::EMPTY_TILE;
use super::layout::{Bands, Edges, Layout};
use super::list::List;
use super::tiles::{Tile, Tiles};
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

    /// Does what [`Tiles::wake_around`] does if that is quick, and else leaves it for the end of the round.
    #[inline(always)]
    pub fn note(&mut self, all: &mut [Tile], layout: Layout, tile: u32, squares: Edges) {
        let [.., west, _, east, _, _, _] = all[tile as usize].around;
        let lacking = squares[0] * u64::from(west == EMPTY_TILE) | squares[2] * u64::from(east == EMPTY_TILE);
        if lacking | squares[1] & (FIRST | last(layout)) != 0 {
            self.far_reaching.push((tile, squares));
        } else {
            self.wake(all, west, with_adjacent(squares[0], layout));
            self.wake(all, tile, with_adjacent(squares[1], layout));
            self.wake(all, east, with_adjacent(squares[2], layout));
        }
    }

    #[inline(always)]
    fn wake(&mut self, all: &mut [Tile], tile: u32, bands: Bands) {
        self.woken.add(tile, &mut all[tile as usize].woken[self.turn % 2], bands);
    }
}

impl Tiles {
    #[inline]
    pub fn end_round(&mut self) -> Result<()> {
        while let Some((tile, squares)) = self.wakes.far_reaching.pop() {
            self.wake_around(tile as usize, squares)?;
        }
        Ok(())
    }

    /// Wakes the bands whose blocks take in some squares of a tile.
    pub fn wake_around(&mut self, tile: usize, squares: Edges) -> Result<()> {
        let (layout, last) = (self.layout, last(self.layout));
        let reaches_ends = squares[1] & (FIRST | last) != 0;
        for (side, bands) in squares.into_iter().enumerate() {
            self.wake(tile, 3 + side, with_adjacent(bands, layout))?;
            if reaches_ends {
                self.wake(tile, side, last * Bands::from(bands & FIRST != 0))?;
                self.wake(tile, 6 + side, FIRST * Bands::from(bands & last != 0))?;
            }
        }
        Ok(())
    }

    /// Wakes some bands of one of the nine tiles around a tile.
    #[inline(always)]
    fn wake(&mut self, tile: usize, direction: usize, bands: Bands) -> Result<()> {
        let neighbor = self.neighbor(tile, direction, bands != 0)?;
        self.wakes.wake(&mut self.all, neighbor as u32, bands);
        Ok(())
    }
}

/// A tile's first band.
const FIRST: Bands = 1 << 1;

#[inline(always)]
fn last(layout: Layout) -> Bands {
    1 << layout.bands()
}

#[inline(always)]
fn with_adjacent(bands: Bands, layout: Layout) -> Bands {
    (bands << 1 | bands | bands >> 1) & (2 * last(layout) - FIRST)
}
