//! The tiles of the plane, and their links to each other.

use std::mem;

use super::super::block::DEPTH;
use super::super::isa::Line;
use super::index::{EMPTY_TILE, Index};
use super::layout::{
    Bands, Edges, FIRST_BAND, Layout, MARGIN, PAGE_BANDS, PAGE_ROWS, Piece, Place, WIDTH, band_of, group, groups,
    offset_of, toward, window,
};
use super::list::List;
use super::tile::Tile;
use super::undo::{Overwritten, Undo};
use crate::error::invalid;
use crate::grid::{grow, ones};
use crate::{Result, limits};

/// The cells of every tile at one generation.
#[derive(Default)]
pub struct Buffer {
    pub lines: Vec<Line>,
    /// That of each block's worth of bands at the last survey, at an eighth of the first band's number, and their sum.
    pub populations: Vec<u16>,
    pub population: u64,
}

impl Buffer {
    #[inline(always)]
    pub fn rows(&self) -> &[u32] {
        bytemuck::cast_slice(&self.lines)
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.lines)
    }
}

#[derive(Default)]
pub struct Tiles {
    pub layout: Layout,
    pub all: Vec<Tile>,
    pub index: Index,
    pub now: Buffer,
    /// What came before `now`, to be overwritten by what comes after.
    pub next: Buffer,
    /// The bands that the next survey must look at.
    pub stale: List,
    /// Those that are visited in this round, and in the next, along with the bands next to them. They may be margin.
    pub awake: List,
    pub woken: List,
    /// The first and the last column of tiles in which a survey has found cells, or which has the origin.
    pub span: [i64; 2],
    pub undo: Undo,
}

impl Tiles {
    /// Starts over with no cells, in the memory that it has. Only occupied bands need to be emptied for that.
    pub fn clear(&mut self, layout: Layout) -> Result<()> {
        let old = mem::replace(&mut self.layout, layout);
        for (number, tile) in self.all.iter().enumerate() {
            for first in groups(tile.occupied, 8) {
                for buffer in [&mut self.now, &mut self.next] {
                    for plane in 0..old.planes {
                        let rows = &mut buffer.rows_mut()[window(old.start(number) + plane * PAGE_ROWS + first, 8)];
                        rows.chunks_mut(PAGE_BANDS).for_each(|rows| rows[..8].fill(0));
                    }
                }
            }
        }
        for buffer in [&mut self.now, &mut self.next] {
            buffer.populations.clear();
            buffer.population = 0;
        }
        self.index.clear(self.all.drain(..).skip(1).map(|tile| tile.place));
        self.stale.clear();
        self.woken.clear();
        self.span = [0; 2];
        self.push(Tile::default())
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Puts cells on empty squares, and returns their tile.
    #[inline]
    pub fn paint(&mut self, &Piece { place, row, planes }: &Piece) -> Result<usize> {
        let tile = self.tile_at(place)?;
        self.occupy(tile, 1 << band_of(row));
        let at = self.layout.start(tile) + offset_of(row);
        for (plane, bits) in planes.into_iter().enumerate().take(self.layout.planes) {
            self.now.rows_mut()[at + plane * PAGE_ROWS] |= bits;
        }
        Ok(tile)
    }

    /// Notes that some bands are given cells.
    #[inline]
    pub fn occupy(&mut self, tile: usize, bands: Bands) {
        self.all[tile].occupied |= bands;
        self.stale.add([tile as u32], [bands]);
    }

    /// Wakes the bands that have cells within so many squares of them, and all that are occupied.
    pub fn wake_within(&mut self, reach: usize) -> Result<()> {
        let outermost = (1 << reach) - 1;
        for tile in 1..self.len() {
            let occupied = self.all[tile].occupied;
            if occupied == 0 {
                continue;
            }
            let (rows, mut squares) = (&self.now.rows()[self.layout.start(tile)..], [0, occupied, 0]);
            for band in ones(occupied) {
                let cols = (0..DEPTH).fold(0, |cols, row| cols | rows[row * PAGE_BANDS + band as usize]) >> MARGIN;
                squares[0] |= Bands::from(cols & outermost != 0) << band;
                squares[2] |= Bands::from(cols >> (WIDTH - reach) != 0) << band;
            }
            self.wake_around(tile, squares)?;
            self.stale.add([tile as u32], [occupied]);
        }
        Ok(())
    }

    /// Takes tiles that have come to rest back by two rounds with visits, if it can.
    pub fn rewind(&mut self) -> bool {
        let Self { layout, all, now, stale, undo, .. } = self;
        let Some(blocks) = undo.blocks() else { return false };
        for &Overwritten { tile, plane, first, bands, ref rows } in blocks.iter().rev() {
            let window = &mut now.rows_mut()[window(layout.start(tile as usize) + plane * PAGE_ROWS + first, bands)];
            window.chunks_mut(PAGE_BANDS).zip(rows).for_each(|(to, rows)| to[..bands].copy_from_slice(&rows[..bands]));
            all[tile as usize].occupied |= group(first, bands);
            stale.add([tile], [group(first, bands)]);
        }
        true
    }

    /// Visits wake only the tiles abreast that exist. This wakes the rest, given all the bands that `changed` in any.
    #[inline]
    pub fn wake_further(&mut self, changed: Bands) -> Result<()> {
        let wanted = if self.woken.has_missed() { Bands::MAX } else { FIRST_BAND | self.layout.last_band() };
        if changed & wanted == 0 {
            return Ok(());
        }
        for index in 0..self.awake.drained().len() {
            let tile = self.awake.drained()[index] as usize;
            if self.all[tile].changed[1] & wanted != 0 {
                self.wake_around(tile, self.all[tile].changed)?;
            }
        }
        Ok(())
    }

    /// Wakes the bands whose blocks take in some squares of a tile.
    pub fn wake_around(&mut self, tile: usize, squares: Edges) -> Result<()> {
        for (side, bands) in squares.into_iter().enumerate() {
            self.wake(tile, 3 + side, bands)?;
        }
        // The band at one end of a tile is the margin of the next.
        let last = self.layout.bands();
        if squares[1] & FIRST_BAND != 0 {
            (0..3).try_for_each(|side| self.wake(tile, side, (squares[side] & FIRST_BAND) << last))?;
        }
        if squares[1] & self.layout.last_band() != 0 {
            (0..3).try_for_each(|side| self.wake(tile, 6 + side, squares[side] >> last))?;
        }
        Ok(())
    }

    /// Wakes some bands of one of the nine tiles around a tile.
    #[inline(always)]
    fn wake(&mut self, tile: usize, direction: usize, bands: Bands) -> Result<()> {
        let neighbor = self.neighbor(tile, direction, bands != 0)?;
        self.woken.add([neighbor as u32], [bands]);
        Ok(())
    }

    #[inline]
    pub fn tile_at(&mut self, place: Place) -> Result<usize> {
        match self.index.get(place) {
            EMPTY_TILE => self.add(place),
            tile => Ok(tile as usize),
        }
    }

    /// One of the nine tiles around a tile. If it does not exist, it is made if it `is_needed`.
    #[inline(always)]
    pub fn neighbor(&mut self, tile: usize, direction: usize, is_needed: bool) -> Result<usize> {
        let neighbor = self.all[tile].around[direction];
        // One comparison, since each of the two conditions alone is as good as random.
        if neighbor < u32::from(is_needed) {
            return self.add(toward(self.all[tile].place, direction));
        }
        Ok(neighbor as usize)
    }

    /// Makes a tile, and links it to its neighbors. The links that this gives the empty tile are never followed.
    #[cold]
    fn add(&mut self, place: Place) -> Result<usize> {
        let number = self.len();
        check_tiles(number)?;
        self.push(Tile { place, ..Tile::default() })?;
        self.index.insert(place, number as u32)?;
        let around = self.index.around(place);
        for (direction, &neighbor) in around.iter().enumerate() {
            self.all[neighbor as usize].around[8 - direction] = number as u32;
        }
        self.all[number].around = around;
        Ok(number)
    }

    #[inline]
    fn push(&mut self, tile: Tile) -> Result<()> {
        let pages = self.layout.bands_before(self.len() + 1).div_ceil(PAGE_BANDS);
        let lines = pages * self.layout.planes * PAGE_ROWS * size_of::<u32>() / size_of::<Line>();
        for buffer in [&mut self.now, &mut self.next] {
            grow(&mut buffer.lines, lines)?;
            grow(&mut buffer.populations, (pages * PAGE_BANDS / 8).next_multiple_of(64))?;
        }
        self.all.try_reserve(1)?;
        for list in [&mut self.stale, &mut self.awake, &mut self.woken] {
            list.make_room(self.all.len() + 1)?;
        }
        self.all.push(tile);
        Ok(())
    }
}

pub fn check_tiles(count: usize) -> Result<()> {
    let limit = limits::PATTERN_TILES;
    if count > limit {
        return Err(invalid!(
            "the pattern is too large: it may run on at most {limit} tiles of {WIDTH}x{WIDTH} squares"
        ));
    }
    Ok(())
}
