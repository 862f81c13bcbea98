//! The cells of a running world, a byte each, in tiles that are made where there is life.

use rustc_hash::FxHashMap;

use super::axis::Axis;
use super::window::Window;
use crate::error::invalid;
use crate::grid::{Planes, Word, zeros};
use crate::{Boundary, Bounds, Result, limits};

/// A tile's row and column among the tiles.
pub type Place = (i64, i64);

/// Bytes, row after row. They are kept as words so that they can be compared and cleared as such.
pub type Bytes = Vec<u64>;

pub struct Tiles {
    pub rows: Axis,
    pub cols: Axis,
    filled: FxHashMap<Place, Bytes>,
    /// Stands for each tile that has not been made.
    blank: Bytes,
}

impl Tiles {
    /// For a board of some rows, columns and boundary, or else for the plane.
    pub fn new(radius: i64, board: Option<(usize, usize, Boundary)>) -> Self {
        // Much of the work on a small tile would go to its rim, and a large one would not fit the cache.
        let radius = radius as usize;
        let height = (6 * radius).clamp(32, 128).max(2 * radius);
        let width = height.max(if board.is_some() { 512 } else { 64 });
        let (rows, cols) = board.map_or((height, width), |(rows, cols, _)| (rows, cols));
        let axis = |tile: usize, len: usize| Axis {
            tile: tile.next_power_of_two(),
            board: board.map(|(_, _, boundary)| (len, boundary)),
        };
        let (rows, cols) = (axis(height.min(rows), rows), axis(width.min(cols).max(64), cols));
        Self { rows, cols, filled: FxHashMap::default(), blank: vec![0; rows.tile * cols.tile / 8] }
    }

    /// With the same shape, and no cells.
    pub fn emptied(&self) -> Self {
        Self { filled: FxHashMap::default(), blank: self.blank.clone(), ..*self }
    }

    pub fn words_per_tile(&self) -> usize {
        self.blank.len()
    }

    /// The squares of a tile, as far as they are on the board.
    pub fn bounds(&self, place: Place) -> Bounds {
        let (top, rows) = self.rows.extent(place.0);
        let (left, cols) = self.cols.extent(place.1);
        Bounds { top, left, rows, cols }
    }

    /// The places of the tiles that there are, in reading order.
    pub fn places(&self) -> Vec<Place> {
        let mut places: Vec<Place> = self.filled.keys().copied().collect();
        places.sort_unstable();
        places
    }

    pub fn len(&self) -> usize {
        self.filled.len()
    }

    pub fn get(&self, place: Place) -> &Bytes {
        self.filled.get(&place).unwrap_or(&self.blank)
    }

    /// A tile, which is made if it is new.
    pub fn get_mut(&mut self, place: Place) -> Result<&mut Bytes> {
        if !self.filled.contains_key(&place) {
            let limit = limits::PATTERN_BYTES;
            if self.rows.board.is_none() && 8 * self.words_per_tile() * self.len() >= limit {
                return Err(invalid!("the pattern is too large: under this rule its tiles may have {limit} squares"));
            }
            self.filled.try_reserve(1)?;
            self.filled.insert(place, zeros(self.words_per_tile())?);
        }
        Ok(self.filled.entry(place).or_default())
    }

    pub fn remove_empty(&mut self) {
        self.filled.retain(|_, tile| tile.iter().any(|&word| word != 0));
    }

    pub fn population(&self) -> u64 {
        // Counted a byte wide, which is much quicker.
        let alive = |cells: &[u8]| u64::from(cells.iter().map(|&state| u8::from(state != 0)).sum::<u8>());
        self.filled.values().flat_map(|tile| bytemuck::cast_slice(tile).chunks_exact(64)).map(alive).sum()
    }

    /// Adds the cells of words, which is quickest in reading order.
    pub fn fill(&mut self, words: impl Iterator<Item = Word>) -> Result<()> {
        for word in words {
            let (tile_row, row) = self.rows.locate(word.row);
            let (tile_col, col) = self.cols.locate(word.col(0));
            let index = (row * self.cols.tile + col) / 64;
            bytemuck::cast_slice_mut(self.get_mut((tile_row, tile_col))?)[index] = word.planes.to_states();
        }
        Ok(())
    }

    /// Hands the occupied words of some tiles that lie abreast to `put`, in reading order.
    pub fn words(&self, abreast: &[Place], put: &mut dyn FnMut(Word) -> Result<()>) -> Result<()> {
        let strips = self.cols.tile / 64;
        let tiles: Vec<&[[u8; 64]]> = abreast.iter().map(|place| bytemuck::cast_slice(&self.filled[place])).collect();
        for row in 0..self.rows.tile {
            for (&place, tile) in abreast.iter().zip(&tiles) {
                let Bounds { top, left, .. } = self.bounds(place);
                for (strip, states) in (left >> 6..).zip(&tile[row * strips..][..strips]) {
                    if *states != [0; 64] {
                        put(Word { row: top + row as i64, strip, planes: Planes::from_states(states) })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Copies a window's squares, wherever they lead, into its array.
    pub fn read(&self, window: Window, cells: &mut [u8]) {
        let squares = window.with_rim();
        // Only where a span leads nowhere need anything be cleared.
        if self.rows.board.is_some_and(|(_, boundary)| boundary == Boundary::Classic) {
            cells.fill(0);
        }
        for rows in self.rows.spans(squares.top..squares.bottom()) {
            for cols in self.cols.spans(squares.left..squares.right()) {
                let tile = self.get((rows.tile, cols.tile));
                let from = &bytemuck::cast_slice(tile)[rows.first * self.cols.tile + cols.first..];
                let to = &mut cells[rows.at * window.stride + cols.at..];
                copy_rectangle(from, self.cols.tile, to, window.stride, (rows.len, cols.len));
            }
        }
    }

    /// Gives an area of a tile new cells, whose rows are as long as the tile's. They may be swapped for the old.
    pub fn write(&mut self, place: Place, area: Bounds, cells: &mut Bytes) -> Result<()> {
        let whole = self.bounds(place);
        let width = self.cols.tile;
        let is_all = area.area() as usize == 8 * self.words_per_tile();
        let tile = self.get_mut(place)?;
        if is_all {
            std::mem::swap(tile, cells);
            return Ok(());
        }
        let corner = (area.top - whole.top) as usize * width + (area.left - whole.left) as usize;
        let to = &mut bytemuck::cast_slice_mut(tile)[corner..];
        copy_rectangle(bytemuck::cast_slice(cells), width, to, width, (area.rows as usize, area.cols as usize));
        Ok(())
    }
}

fn copy_rectangle(from: &[u8], from_stride: usize, to: &mut [u8], to_stride: usize, (rows, cols): (usize, usize)) {
    // Most rims are one square wide, for which a call of `memcpy` would be slow.
    if cols == 1 {
        (0..rows).for_each(|row| to[row * to_stride] = from[row * from_stride]);
    } else {
        (0..rows).for_each(|row| to[row * to_stride..][..cols].copy_from_slice(&from[row * from_stride..][..cols]));
    }
}
