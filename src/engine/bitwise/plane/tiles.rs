//! The tiles of the plane, and the way into them from a list of cells, and out again.

use std::mem;

use bytemuck::Zeroable;

use super::super::isa::Line;
use super::super::kernel::MAX_PLANES;
use super::index::{EMPTY_TILE, Index};
use super::squares::{
    Directions, Piece, Place, SIDE, Squares, corner, occupied_rows, pieces, reach_of, row_of, rows, rows_mut, toward,
};
use crate::error::invalid;
use crate::grid::{CellSet, CellSetBuilder, Placed, Stretch, ones};
use crate::{Result, limits};

/// Room for cells is made for so many tiles at a time.
const TILES_AT_A_TIME: usize = 16;
const LINES_PER_PLANE: usize = size_of::<Squares>() / size_of::<Line>();

#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub place: Place,
    /// In reading order, and so with itself in the middle.
    pub around: [u32; 9],
    /// Those of them that exist.
    pub linked: Directions,
    /// How many flights have their corner over it.
    pub flights: u16,
}

/// The cells of every tile at one generation.
#[derive(Default)]
pub struct Buffer {
    pub lines: Vec<Line>,
    pub populations: Vec<u16>,
    pub population: u64,
}

impl Buffer {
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

/// A tile that has cells, once for each plane, with its population.
pub type SavedTile = (Place, u16, Squares);

/// Once they are [linked](Tiles::link_all), a tile exists if its block has ever held a cell.
#[derive(Default)]
pub struct Tiles {
    pub planes: usize,
    pub all: Vec<Tile>,
    index: Index,
    pub now: Buffer,
    /// What came before `now`, to be overwritten by what comes after.
    pub next: Buffer,
    /// Where cells are put together, to be compared with `now`.
    made: Vec<Squares>,
}

impl Tiles {
    /// Starts over with no cells, in the memory that it has.
    pub fn clear(&mut self, planes: usize) -> Result<()> {
        self.planes = planes;
        self.index.clear(self.all.drain(..).skip(1).map(|tile| tile.place));
        for buffer in [&mut self.now, &mut self.next] {
            buffer.lines.clear();
            buffer.populations.clear();
            buffer.population = 0;
        }
        self.grow(Tile::default())
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Puts cells on empty squares.
    pub fn paint_all(&mut self, cells: &CellSet) -> Result<()> {
        let stretches = cells.stretches();
        // A row that is too long need not be laid out to be refused.
        if stretches.len() > limits::PATTERN_TILES / 3 {
            let population = |row: &[Stretch]| row.iter().map(|part| part.live.count_ones() as usize).sum::<usize>();
            stretches.chunk_by(|a, b| a.row == b.row).try_for_each(|row| check_tiles(population(row) / SIDE))?;
        }
        for (index, stretch) in stretches.iter().enumerate() {
            self.paint(stretch.row, stretch.col(0), std::array::from_fn(|plane| cells.plane_at(index, plane)))?;
        }
        Ok(())
    }

    /// Puts cells on some of the 64 squares from one on, which must be empty.
    #[inline]
    pub fn paint(&mut self, row: i64, first_col: i64, planes: [u64; MAX_PLANES]) -> Result<()> {
        for Piece { place, index, planes } in pieces(row, first_col, planes) {
            let tile = self.tile_at(place)?;
            for (squares, bits) in self.now.squares_mut()[tile * self.planes..][..self.planes].iter_mut().zip(planes) {
                rows_mut(squares)[index] |= bits;
            }
            self.now.set_population(tile, self.now.populations[tile] + planes[0].count_ones() as u16);
        }
        Ok(())
    }

    /// Whether its cells are just those of some parts, of which the later win where they overlap.
    pub fn is_made_of(&mut self, parts: &[Placed]) -> Result<bool> {
        let (now, made) = (&self.now.squares()[..self.len() * self.planes], &mut self.made);
        made.clear();
        made.try_reserve(now.len())?;
        made.resize(now.len(), Squares::default());
        for Placed { shape, down, right } in parts {
            for (number, stretch) in shape.stretches().iter().enumerate() {
                let planes = std::array::from_fn(|plane| shape.plane_at(number, plane));
                for Piece { place, index, planes } in pieces(stretch.row + down, stretch.col(0) + right, planes) {
                    let first = self.index.get(place) as usize * self.planes;
                    if planes[0] & !rows(&now[first])[index] != 0 {
                        return Ok(false);
                    }
                    for (squares, bits) in made[first..][..self.planes].iter_mut().zip(planes) {
                        let row = &mut rows_mut(squares)[index];
                        *row = *row & !planes[0] | bits;
                    }
                }
            }
        }
        Ok(made == now)
    }

    /// Those that have cells, with their planes.
    fn occupied(&self) -> impl Iterator<Item = (Place, u16, &[Squares])> {
        let all = self.all.iter().zip(&self.now.populations).zip(self.now.squares().chunks_exact(self.planes));
        all.map(|((tile, &population), planes)| (tile.place, population, planes)).filter(|tile| tile.1 > 0)
    }

    fn count_occupied(&self) -> usize {
        self.now.populations.iter().filter(|&&population| population > 0).count()
    }

    pub fn saved(&self) -> Result<Vec<SavedTile>> {
        let mut saved = Vec::new();
        saved.try_reserve_exact(self.count_occupied() * self.planes)?;
        for (place, population, planes) in self.occupied() {
            planes.iter().for_each(|&squares| saved.push((place, population, squares)));
        }
        Ok(saved)
    }

    /// Adds tiles that were saved, to none.
    pub fn restore(&mut self, saved: &[SavedTile]) -> Result<()> {
        for (index, &(place, population, squares)) in saved.iter().enumerate() {
            let tile = self.tile_at(place)?;
            self.now.squares_mut()[self.planes + index] = squares;
            self.now.set_population(tile, population);
        }
        Ok(())
    }

    #[inline]
    fn grow(&mut self, tile: Tile) -> Result<()> {
        if self.len().is_multiple_of(TILES_AT_A_TIME) {
            self.make_room()?;
        }
        self.all.push(tile);
        Ok(())
    }

    fn make_room(&mut self) -> Result<()> {
        let (tiles, lines) = (self.len() + TILES_AT_A_TIME, TILES_AT_A_TIME * self.planes * LINES_PER_PLANE);
        self.all.try_reserve(TILES_AT_A_TIME)?;
        for buffer in [&mut self.now, &mut self.next] {
            buffer.lines.try_reserve(lines)?;
            buffer.lines.resize(buffer.lines.len() + lines, Line::zeroed());
            buffer.populations.try_reserve(TILES_AT_A_TIME)?;
            buffer.populations.resize(tiles, 0);
        }
        Ok(())
    }

    #[inline]
    fn tile_at(&mut self, place: Place) -> Result<usize> {
        match self.index.get(place) {
            EMPTY_TILE => self.add(place),
            tile => Ok(tile as usize),
        }
    }

    /// Makes a tile, and links it to its neighbors. The links that this gives the empty tile are never followed.
    fn add(&mut self, place: Place) -> Result<usize> {
        let number = self.len();
        check_tiles(number)?;
        self.grow(Tile { place, ..Tile::default() })?;
        self.index.insert(place, number as u32)?;
        let (around, mut linked) = (self.index.around(place), 0);
        for (direction, &neighbor) in around.iter().enumerate() {
            linked |= Directions::from(neighbor != EMPTY_TILE) << direction;
            let neighbor = &mut self.all[neighbor as usize];
            neighbor.around[8 - direction] = number as u32;
            neighbor.linked |= 1 << (8 - direction);
        }
        self.all[number] = Tile { place, around, linked, flights: 0 };
        Ok(number)
    }

    /// Makes those of the tiles in some `directions` that do not exist yet.
    #[inline]
    pub fn link(&mut self, tile: usize, directions: Directions) -> Result<()> {
        for direction in ones((directions & !self.all[tile].linked).into()) {
            self.add(toward(self.all[tile].place, direction as usize))?;
        }
        Ok(())
    }

    /// Makes every tile whose block takes in a cell of this one.
    pub fn link_around(&mut self, tile: usize) -> Result<()> {
        self.link(tile, reach_of(&self.now.squares()[tile * self.planes]))
    }

    pub fn link_all(&mut self) -> Result<()> {
        (1..self.len()).try_for_each(|tile| self.link_around(tile))
    }

    /// Adds the cells in reading order.
    pub fn push_cells(&self, builder: &mut CellSetBuilder) -> Result<()> {
        let mut occupied = Vec::new();
        occupied.try_reserve_exact(self.count_occupied())?;
        occupied.extend(self.occupied().map(|(place, _, planes)| (corner(place), occupied_rows(&planes[0]), planes)));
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

fn check_tiles(count: usize) -> Result<()> {
    let limit = limits::PATTERN_TILES;
    if count > limit {
        return Err(invalid!("the pattern is too large: it may run on at most {limit} tiles of {SIDE}x{SIDE} squares"));
    }
    Ok(())
}
