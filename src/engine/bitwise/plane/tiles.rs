//! Where the cells of the plane are kept.

use std::mem;

use bytemuck::Zeroable;
use rustc_hash::FxHashMap;

use super::super::block::DEPTH;
use super::super::isa::Line;
use super::super::kernel::MAX_PLANES;
use crate::error::invalid;
use crate::grid::{CellSet, CellSetBuilder, Placed, Stretch, copy, ones, zeros};
use crate::{Result, limits};

/// A tile is the middle of a block. The margin around it is a band deep.
pub const MARGIN: usize = DEPTH;
pub const SIDE: usize = 32 - 2 * MARGIN;
/// The bits of a row that the western tile's block takes in, those of the tile, and those that the eastern one's does.
pub const COLUMNS: [u32; 3] = [0xf << MARGIN, 0xff_ffff << MARGIN, 0xf << SIDE];
/// The tile that stands in for all those that do not exist, and stays empty.
pub const EMPTY_TILE: u32 = 0;
/// Tiles that there is room for from the start, which is enough for most small soups.
const FIRST_TILES: usize = 56;

/// One plane of a tile, as the vectors of a block whose margin is empty.
pub type Squares = [[u32; 8]; DEPTH];
/// A bit for each of the nine tiles around one, in reading order.
pub type Directions = u16;
/// A tile's row and column among tiles. That of `(0, 0)` has the origin at the corner of its middle 16×16, so that a
/// small shape there is far enough from the others not to need them.
type Place = (i64, i64);

#[derive(Clone, Copy, Default)]
pub struct Tile {
    place: Place,
    /// In reading order, and so with itself in the middle.
    pub around: [u32; 9],
    /// Those of them that exist.
    pub linked: Directions,
    /// How many flights have their corner over it.
    pub flights: u16,
}

impl Tile {
    /// Its top left square.
    pub fn corner(&self) -> (i64, i64) {
        let (row, col) = self.place;
        (row * SIDE as i64 - MARGIN as i64, col * SIDE as i64 - MARGIN as i64)
    }
}

/// A tile, and the directions in which its changes reach. At the end of the round, the tiles there must exist and be woken.
pub struct Notice {
    pub tile: usize,
    pub directions: Directions,
}

/// The cells of every tile at one generation.
#[derive(Default)]
pub struct Buffer {
    lines: Vec<Line>,
    pub populations: Vec<u16>,
    pub population: u64,
}

impl Buffer {
    fn try_clone(&self) -> Result<Self> {
        Ok(Self { lines: copy(&self.lines)?, populations: copy(&self.populations)?, ..*self })
    }

    /// Each plane of each tile.
    #[inline(always)]
    pub fn squares(&self) -> &[Squares] {
        bytemuck::cast_slice(&self.lines)
    }

    #[inline(always)]
    pub fn squares_mut(&mut self) -> &mut [Squares] {
        bytemuck::cast_slice_mut(&mut self.lines)
    }

    #[inline(always)]
    pub fn set_population(&mut self, tile: usize, population: u16) {
        let before = mem::replace(&mut self.populations[tile], population);
        self.population = self.population - u64::from(before) + u64::from(population);
    }
}

/// A tile exists if its block has ever held a cell.
pub struct Tiles {
    pub planes: usize,
    pub all: Vec<Tile>,
    index: FxHashMap<Place, u32>,
    pub now: Buffer,
    /// What came before `now`, to be overwritten by what comes after.
    pub next: Buffer,
}

impl Tiles {
    pub fn new(cells: &CellSet, planes: usize) -> Result<Self> {
        let stretches = cells.stretches();
        // A row that is too long need not be laid out to be refused.
        if stretches.len() > limits::PATTERN_TILES / 3 {
            let population = |row: &[Stretch]| row.iter().map(|part| part.live.count_ones() as usize).sum::<usize>();
            stretches.chunk_by(|a, b| a.row == b.row).try_for_each(|row| check_tiles(population(row) / SIDE))?;
        }
        let (all, index, now, next) = Default::default();
        let mut tiles = Self { planes, all, index, now, next };
        tiles.grow(Tile::default())?;
        for (index, stretch) in stretches.iter().enumerate() {
            tiles.paint(stretch.row, stretch.col(0), std::array::from_fn(|plane| cells.plane_at(index, plane)))?;
        }
        Ok(tiles)
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Puts cells on some of the 64 squares from one on, which must be empty.
    pub fn paint(&mut self, row: i64, first_col: i64, planes: [u64; MAX_PLANES]) -> Result<()> {
        for Piece { place, index, band, planes } in pieces(row, first_col, planes) {
            let tile = self.tile_at(place)?;
            for (squares, bits) in self.now.squares_mut()[tile * self.planes..][..self.planes].iter_mut().zip(planes) {
                squares[index][band] |= bits;
            }
            self.now.set_population(tile, self.now.populations[tile] + planes[0].count_ones() as u16);
            self.link(tile, reach(COLUMNS.map(|column| u8::from(planes[0] & column != 0) << band)))?;
        }
        Ok(())
    }

    /// Whether its cells are just those of some parts, of which the later win where they overlap.
    pub fn is_made_of(&self, parts: &[Placed]) -> Result<bool> {
        let now = self.now.squares();
        let mut made: Vec<Squares> = zeros(now.len())?;
        for Placed { shape, down, right } in parts {
            for (number, stretch) in shape.stretches().iter().enumerate() {
                let planes = std::array::from_fn(|plane| shape.plane_at(number, plane));
                for Piece { place, index, band, planes } in pieces(stretch.row + down, stretch.col(0) + right, planes) {
                    let first = self.index.get(&place).map_or(0, |&tile| tile as usize * self.planes);
                    if planes[0] & !now[first][index][band] != 0 {
                        return Ok(false);
                    }
                    for (squares, bits) in made[first..][..self.planes].iter_mut().zip(planes) {
                        squares[index][band] = squares[index][band] & !planes[0] | bits;
                    }
                }
            }
        }
        Ok(made == now)
    }

    pub fn saved(&self) -> Result<SavedTiles> {
        Ok(SavedTiles { planes: self.planes, all: copy(&self.all)?, now: self.now.try_clone()? })
    }

    fn grow(&mut self, tile: Tile) -> Result<()> {
        check_tiles(self.len())?;
        let lines = self.planes * size_of::<Squares>() / size_of::<Line>();
        if self.len() == self.all.capacity() {
            let more = self.len().max(FIRST_TILES);
            self.all.try_reserve_exact(more)?;
            self.index.try_reserve(more)?;
            for buffer in [&mut self.now, &mut self.next] {
                buffer.lines.try_reserve_exact(more * lines)?;
                buffer.populations.try_reserve_exact(more)?;
            }
        }
        self.all.push(tile);
        for buffer in [&mut self.now, &mut self.next] {
            buffer.lines.resize(buffer.lines.len() + lines, Line::zeroed());
            buffer.populations.push(0);
        }
        Ok(())
    }

    #[inline]
    fn tile_at(&mut self, place: Place) -> Result<usize> {
        match self.index.get(&place) {
            Some(&tile) => Ok(tile as usize),
            None => self.add(place),
        }
    }

    /// Makes a tile, and links it to its neighbors.
    fn add(&mut self, place: Place) -> Result<usize> {
        let number = self.len();
        let mut tile = Tile { place, around: [EMPTY_TILE; 9], linked: 1 << 4, ..Tile::default() };
        tile.around[4] = number as u32;
        self.grow(tile)?;
        for direction in [0, 1, 2, 3, 5, 6, 7, 8] {
            if let Some(&neighbor) = self.index.get(&toward(place, direction)) {
                self.join(number, direction, neighbor as usize);
                self.join(neighbor as usize, 8 - direction, number);
            }
        }
        self.index.insert(place, number as u32);
        Ok(number)
    }

    fn join(&mut self, from: usize, direction: usize, to: usize) {
        self.all[from].around[direction] = to as u32;
        self.all[from].linked |= 1 << direction;
    }

    /// Makes those of the tiles in some `directions` that do not exist yet.
    #[inline]
    pub fn link(&mut self, tile: usize, directions: Directions) -> Result<()> {
        for direction in ones((directions & !self.all[tile].linked).into()) {
            self.add(toward(self.all[tile].place, direction as usize))?;
        }
        Ok(())
    }

    /// Adds the cells in reading order.
    pub fn push_cells(&self, builder: &mut CellSetBuilder) -> Result<()> {
        let squares = self.now.squares();
        let mut occupied = Vec::new();
        occupied.try_reserve_exact(self.len())?;
        for (number, tile) in self.all.iter().enumerate().filter(|&(number, _)| self.now.populations[number] > 0) {
            let planes = &squares[number * self.planes..][..self.planes];
            occupied.push((tile.corner(), occupied_rows(&planes[0]), planes));
        }
        occupied.sort_unstable_by_key(|&(corner, ..)| corner);
        builder.reserve(occupied.iter().map(|(_, rows, _)| rows.count_ones() as usize).sum())?;
        for abreast in occupied.chunk_by(|a, b| a.0.0 == b.0.0) {
            for row in ones(abreast.iter().fold(0, |all, (_, rows, _)| all | rows)) {
                for &((top, left), _, planes) in abreast.iter().filter(|(_, rows, _)| rows >> row & 1 == 1) {
                    let bits = |squares: &Squares| u64::from(row_of(squares, row as usize));
                    builder.push_squares(top + i64::from(row), left, bits(&planes[0]), planes[1..].iter().map(bits))?;
                }
            }
        }
        Ok(())
    }
}

/// Tiles without what can be made again.
pub struct SavedTiles {
    planes: usize,
    all: Vec<Tile>,
    now: Buffer,
}

impl SavedTiles {
    pub fn resumed(&self) -> Result<Tiles> {
        let (all, mut index) = (copy(&self.all)?, FxHashMap::default());
        index.try_reserve(all.len())?;
        index.extend(all.iter().map(|tile| tile.place).zip(0..).skip(1));
        Ok(Tiles { planes: self.planes, all, index, now: self.now.try_clone()?, next: self.now.try_clone()? })
    }
}

/// What one tile has of a row.
struct Piece {
    place: Place,
    /// Its vector, and its band in that.
    index: usize,
    band: usize,
    planes: [u32; MAX_PLANES],
}

/// The pieces of 64 squares from one on, where they have cells.
#[inline]
fn pieces(row: i64, first_col: i64, mut planes: [u64; MAX_PLANES]) -> impl Iterator<Item = Piece> {
    let (tile_row, row) = split(row);
    let (index, band) = vector_and_band(row);
    std::iter::from_fn(move || {
        let first = (planes[0] != 0).then(|| planes[0].trailing_zeros())?;
        let (tile_col, col) = split(first_col + i64::from(first));
        let width = (1 << (SIDE - col)) - 1;
        let taken = planes.map(|bits| ((bits >> first & width) << (MARGIN + col)) as u32);
        planes[0] &= !(width << first);
        Some(Piece { place: (tile_row, tile_col), index, band, planes: taken })
    })
}

fn check_tiles(count: usize) -> Result<()> {
    let limit = limits::PATTERN_TILES;
    if count > limit {
        return Err(invalid!("the pattern is too large: it may run on at most {limit} tiles of {SIDE}x{SIDE} squares"));
    }
    Ok(())
}

/// A row or a column, as that of its tile and that within the tile.
fn split(coordinate: i64) -> (i64, usize) {
    let from_corner = coordinate + MARGIN as i64;
    (from_corner.div_euclid(SIDE as i64), from_corner.rem_euclid(SIDE as i64) as usize)
}

/// The place of one of the nine tiles around a tile.
fn toward((row, col): Place, direction: usize) -> Place {
    (row + direction as i64 / 3 - 1, col + direction as i64 % 3 - 1)
}

fn vector_and_band(row: usize) -> (usize, usize) {
    (row % DEPTH, 1 + row / DEPTH)
}

/// A row of a tile, with its first column in the lowest bit.
#[inline]
pub fn row_of(squares: &Squares, row: usize) -> u32 {
    let (index, band) = vector_and_band(row);
    squares[index][band] >> MARGIN
}

/// A bit for each row that has cells.
pub fn occupied_rows(squares: &Squares) -> u64 {
    let mut rows = 0;
    for (index, vector) in squares.iter().enumerate() {
        for (band, &row) in vector.iter().enumerate() {
            rows |= u32::from(row != 0) << (DEPTH * band + index);
        }
    }
    u64::from(rows >> MARGIN)
}

/// The tiles whose blocks take in some squares, given the bands in which those lie in each of the [`COLUMNS`].
#[inline(always)]
pub fn reach([west, middle, east]: [u8; 3]) -> Directions {
    const WESTERN: [Directions; 256] = {
        let mut table = [0; 256];
        let mut bands = 1;
        while bands < 256 {
            table[bands] = (bands >> 1 & 1 | 1 << 3 | bands & 1 << 6) as Directions;
            bands += 1;
        }
        table
    };
    WESTERN[usize::from(west)] | WESTERN[usize::from(middle)] << 1 | WESTERN[usize::from(east)] << 2
}
