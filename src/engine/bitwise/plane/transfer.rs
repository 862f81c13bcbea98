//! The ways into the tiles and out again: lists of cells, and saved copies.

use std::{iter, mem};

use super::super::block::DEPTH;
use super::super::kernel::MAX_PLANES;
use super::layout::{
    Bands, Layout, MARGIN, PAGE_BANDS, PAGE_ROWS, Piece, Place, WIDTH, group, groups, offset_of, window,
};
use super::tiles::{Tiles, check_tiles};
use crate::grid::{CellSet, CellSetBuilder, Placed, Stretch, grow, ones};
use crate::{Result, limits};

/// Tall tiles take about 2 kB each. There may be this many, and one more for so many stretches, up to a limit.
const FREE_TALL_TILES: usize = 512;
const STRETCHES_PER_TALL_TILE: usize = 16;
const MAX_TALL_TILES: usize = 1 << 16;

/// The groups of bands that have cells.
pub struct SavedTiles {
    layout: Layout,
    groups: Vec<SavedGroup>,
}

/// One plane of eight bands.
struct SavedGroup {
    place: Place,
    plane: usize,
    first: usize,
    rows: [[u32; 8]; DEPTH],
}

/// A tile that may have cells.
struct Occupied {
    corner: (i64, i64),
    start: usize,
    bands: Bands,
}

/// Those of a tile that are in some of its `bands`.
#[inline]
fn rows_in(bands: Bands) -> impl Iterator<Item = usize> {
    ones(bands).flat_map(|band| (0..DEPTH).map(move |row| DEPTH * (band as usize - 1) + row))
}

fn count_rows(tiles: &[Occupied]) -> usize {
    tiles.iter().map(|tile| DEPTH * tile.bands.count_ones() as usize).sum()
}

/// Those of eight bands that have some of the `bands`.
fn count_groups(bands: Bands) -> usize {
    bands.to_le_bytes().iter().filter(|&&eight| eight != 0).count()
}

impl Tiles {
    /// Starts over with some cells.
    pub fn fill(&mut self, cells: &CellSet, planes: usize) -> Result<()> {
        let stretches = cells.stretches();
        // A row that is too long need not be laid out to be refused.
        if stretches.len() > limits::PATTERN_TILES / 3 {
            let population = |row: &[Stretch]| row.iter().map(|part| part.live.count_ones() as usize).sum::<usize>();
            stretches.chunk_by(|a, b| a.row == b.row).try_for_each(|row| check_tiles(population(row) / WIDTH))?;
        }
        let most_tall = MAX_TALL_TILES.min(FREE_TALL_TILES + stretches.len() / STRETCHES_PER_TALL_TILE);
        if !self.try_fill(cells, Layout { planes, is_tall: true }, most_tall)? {
            self.try_fill(cells, Layout { planes, is_tall: false }, usize::MAX)?;
        }
        Ok(())
    }

    /// Gives up if it takes more than the `most` tiles.
    pub fn try_fill(&mut self, cells: &CellSet, layout: Layout, most: usize) -> Result<bool> {
        self.clear(layout)?;
        for (index, stretch) in cells.stretches().iter().enumerate() {
            for piece in layout.pieces(stretch.row, stretch.col(0), planes_at(cells, index)) {
                self.paint(&piece)?;
            }
            if self.len() > most {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds the cells in reading order.
    pub fn push_cells(&self, builder: &mut CellSetBuilder) -> Result<()> {
        let (layout, rows) = (self.layout, self.now.rows());
        let mut occupied = Vec::new();
        occupied.try_reserve_exact(self.len())?;
        for (number, tile) in self.all.iter().enumerate().filter(|(_, tile)| tile.occupied != 0) {
            let (corner, start) = (layout.corner(tile.place), layout.start(number));
            occupied.push(Occupied { corner, start, bands: tile.occupied });
        }
        occupied.sort_unstable_by_key(|tile| tile.corner);
        builder.reserve(count_rows(&occupied) / 2)?;
        let mut room = Vec::new();
        for abreast in occupied.chunk_by(|a, b| a.corner.0 == b.corner.0) {
            for &[row, tile] in self.rows_with_cells(abreast, &mut room)? {
                let Occupied { corner: (top, left), start, .. } = abreast[tile as usize];
                let at = start + offset_of(row as usize);
                let bits = |plane: usize| u64::from(rows[at + plane * PAGE_ROWS] >> MARGIN);
                builder.push_squares(top + i64::from(row), left, bits(0), (1..layout.planes).map(bits))?;
            }
        }
        Ok(())
    }

    /// Each as its number and that of its tile, in reading order. Which they are is as good as random, so they are
    /// picked out, and sorted by counting, without a branch.
    fn rows_with_cells<'a>(&self, abreast: &[Occupied], room: &'a mut Vec<[u32; 2]>) -> Result<&'a [[u32; 2]]> {
        let (rows, most, mut len) = (self.now.rows(), count_rows(abreast), 0);
        grow(room, 2 * most)?;
        let (found, sorted) = room.split_at_mut(most);
        for (tile, &Occupied { start, bands, .. }) in (0..).zip(abreast) {
            rows_in(bands).for_each(|row| {
                found[len] = [row as u32, tile];
                len += usize::from(rows[start + offset_of(row)] != 0);
            });
        }
        let mut next_of = [0u32; PAGE_ROWS];
        found[..len].iter().for_each(|&[row, _]| next_of[row as usize] += 1);
        let bands = abreast.iter().fold(0, |bands, tile| bands | tile.bands);
        let spanned = DEPTH * (bands.trailing_zeros() as usize - 1)..DEPTH * bands.ilog2() as usize;
        next_of[spanned].iter_mut().fold(0, |before, count| before + mem::replace(count, before));
        for &[row, tile] in &found[..len] {
            sorted[next_of[row as usize] as usize] = [row, tile];
            next_of[row as usize] += 1;
        }
        Ok(&sorted[..len])
    }

    /// Adds the squares that the last round gave a cell, in the bands that it found changed.
    pub fn push_births(&self, builder: &mut CellSetBuilder) -> Result<()> {
        for &number in self.awake.drained() {
            let (tile, start) = (&self.all[number as usize], self.layout.start(number as usize));
            let (top, left) = self.layout.corner(tile.place);
            for row in rows_in(tile.changed[1]) {
                let [now, before] = [&self.now, &self.next].map(|buffer| buffer.rows()[start + offset_of(row)]);
                builder.push_squares(top + row as i64, left, u64::from((now & !before) >> MARGIN), iter::empty())?;
            }
        }
        Ok(())
    }

    /// Whether its cells are just those of some parts, of which the later win where they overlap.
    pub fn is_made_of(&mut self, parts: &[Placed]) -> Result<bool> {
        let (layout, rows) = (self.layout, self.now.rows_mut());
        let mut found: Vec<(usize, [u32; MAX_PLANES])> = Vec::new();
        found.try_reserve(64)?;
        for Placed { shape, down, right } in parts {
            for (index, stretch) in shape.stretches().iter().enumerate() {
                let pieces = layout.pieces(stretch.row + down, stretch.col(0) + right, planes_at(shape, index));
                for Piece { place, row, planes } in pieces {
                    let at = layout.start(self.index.get(place) as usize) + offset_of(row);
                    if planes[0] & !rows[at] != 0 {
                        return Ok(false);
                    }
                    found.try_reserve(1)?;
                    found.push((at, planes));
                }
            }
        }
        // Each cell is taken off while they are counted, so that none counts twice.
        let (mut population, mut other_colors) = (0, 0);
        for &(at, planes) in found.iter().rev() {
            let taken = planes[0] & rows[at];
            rows[at] ^= taken;
            population += u64::from(taken.count_ones());
            (1..layout.planes).for_each(|plane| other_colors |= taken & (planes[plane] ^ rows[at + plane * PAGE_ROWS]));
        }
        found.iter().for_each(|&(at, planes)| rows[at] |= planes[0]);
        Ok(population == self.now.population && other_colors == 0)
    }

    pub fn saved(&self) -> Result<SavedTiles> {
        let (layout, mut saved) = (self.layout, Vec::new());
        let occupied = || self.all.iter().enumerate().filter(|(_, tile)| tile.occupied != 0);
        saved.try_reserve_exact(
            layout.planes * occupied().map(|(_, tile)| count_groups(tile.occupied)).sum::<usize>(),
        )?;
        for (number, tile) in occupied() {
            for first in groups(tile.occupied, 8) {
                for plane in 0..layout.planes {
                    let rows = &self.now.rows()[window(layout.start(number) + plane * PAGE_ROWS + first, 8)];
                    let rows = std::array::from_fn(|index| std::array::from_fn(|band| rows[index * PAGE_BANDS + band]));
                    saved.push(SavedGroup { place: tile.place, plane, first, rows });
                }
            }
        }
        Ok(SavedTiles { layout, groups: saved })
    }

    /// Starts over with the cells that were saved.
    pub fn restore(&mut self, &SavedTiles { layout, ref groups }: &SavedTiles) -> Result<()> {
        self.clear(layout)?;
        for SavedGroup { place, plane, first, rows } in groups {
            let tile = self.tile_at(*place)?;
            self.occupy(tile, group(*first, 8));
            let window = &mut self.now.rows_mut()[window(layout.start(tile) + plane * PAGE_ROWS + first, 8)];
            window.chunks_mut(PAGE_BANDS).zip(rows).for_each(|(to, rows)| to[..8].copy_from_slice(rows));
        }
        Ok(())
    }
}

#[inline]
fn planes_at(cells: &CellSet, index: usize) -> [u64; MAX_PLANES] {
    std::array::from_fn(|plane| cells.plane_at(index, plane))
}
