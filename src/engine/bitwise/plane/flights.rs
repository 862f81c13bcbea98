//! Small spaceships that are far from everything else, and so are moved instead of worked out.
//!
//! Nothing is assumed about the rule. A ship *takes off* from the tiles when it has been seen to come back, moved, in one
//! full visit with nothing near it. It *lands* on them again before anything could touch it. Two cells can affect the same
//! square in a visit only if they are within 8 of each other. A ship is at most 5 across, so any such cell, or the corner
//! of its flight, is within 12 of this one's corner. That is to say on the 2×2 tiles nearest to it.

use std::ops::RangeInclusive;

use super::super::kernel::MAX_PLANES;
use super::squares::{SIDE, corner, occupied_rows, row_of};
use super::tiles::{Buffer, Tiles};
use super::wakes::Wakes;
use crate::Result;
use crate::grid::{CellSetBuilder, ones};

const HALF: isize = SIDE as isize / 2;
const MAX_SIDE: usize = 5;
const _: () = assert!(2 * super::FULL_PACE as usize + MAX_SIDE - 1 <= SIDE / 2);
/// Those that are worth a look: up to that of a lightweight spaceship.
const POPULATIONS: RangeInclusive<u16> = 2..=12;

/// Each plane of each row, from the corner of its bounds.
type Shape = [[u8; MAX_PLANES]; MAX_SIDE];
/// A row and a column in a tile, or a move.
type Offset = [isize; 2];

/// A flight without the tiles under it.
pub struct Ship {
    shape: Shape,
    /// Of its bounds, on the plane.
    corner: (i64, i64),
}

impl Ship {
    pub fn paint(&self, tiles: &mut Tiles) -> Result<()> {
        let (top, left) = self.corner;
        (top..).zip(self.shape).try_for_each(|(row, planes)| tiles.paint(row, left, planes.map(u64::from)))
    }
}

struct Flight {
    shape: Shape,
    population: u16,
    tile: usize,
    corner: Offset,
    /// In a full visit.
    displacement: Offset,
}

#[derive(Default)]
pub struct Flights {
    all: Vec<Flight>,
    population: u64,
}

impl Flights {
    pub fn saved(&self, tiles: &Tiles) -> Result<Vec<Ship>> {
        let mut ships = Vec::new();
        ships.try_reserve_exact(self.len())?;
        ships.extend(self.all.iter().map(|flight| flight.ship(tiles)));
        Ok(ships)
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    /// Takes what is on a tile off it, if the last visit showed that to be a ship. It must be awake.
    #[inline]
    pub fn try_take_off(&mut self, tiles: &mut Tiles, tile: usize) -> Result<()> {
        let population = tiles.now.populations[tile];
        if !(POPULATIONS.contains(&population) & (population == tiles.next.populations[tile])) {
            return Ok(());
        }
        let crowd = |&tile: &u32| {
            let tile = tile as usize;
            tiles.now.populations[tile] + tiles.next.populations[tile] + tiles.all[tile].flights
        };
        let is_alone_at =
            |corner: Offset| nearest(tiles, tile, corner).iter().map(crowd).sum::<u16>() == 2 * population;
        if ![[0, 0], [0, HALF], [HALF, 0], [HALF, HALF]].into_iter().any(is_alone_at) {
            return Ok(());
        }
        let [before, now] = [&tiles.next, &tiles.now].map(|buffer| shape_on(buffer, tile, tiles.planes));
        let (Some((shape_before, from)), Some((shape, corner))) = (before, now) else { return Ok(()) };
        let displacement = [corner[0] - from[0], corner[1] - from[1]];
        // What turns up any further away has come from something else.
        let has_moved = (1..=super::FULL_PACE as isize).contains(&displacement[0].abs().max(displacement[1].abs()));
        if !(shape == shape_before && has_moved && is_alone_at(from) && is_alone_at(corner)) {
            return Ok(());
        }
        self.all.try_reserve(1)?;
        self.all.push(Flight { shape, population, tile, corner, displacement });
        self.population += u64::from(population);
        tiles.all[tile].flights += 1;
        tiles.now.squares_mut()[tile * tiles.planes..][..tiles.planes].fill(Default::default());
        tiles.now.set_population(tile, 0);
        Ok(())
    }

    /// Moves each on by a full visit, and lands those that the next could bring too close to something.
    pub fn fly(&mut self, tiles: &mut Tiles, wakes: &mut Wakes) -> Result<()> {
        for flight in &mut self.all {
            flight.advance(tiles)?;
        }
        for index in (0..self.all.len()).rev() {
            if !self.all[index].is_alone(tiles) {
                let tile = self.land(index, tiles)?;
                wakes.wake(&tiles.all[tile].around, tiles.all[tile].linked)?;
            }
        }
        Ok(())
    }

    pub fn land_all(&mut self, tiles: &mut Tiles) -> Result<()> {
        (0..self.all.len()).rev().try_for_each(|index| self.land(index, tiles).map(drop))
    }

    /// Returns the tile that its corner is on.
    fn land(&mut self, index: usize, tiles: &mut Tiles) -> Result<usize> {
        let flight = self.all.swap_remove(index);
        self.population -= u64::from(flight.population);
        tiles.all[flight.tile].flights -= 1;
        flight.ship(tiles).paint(tiles)?;
        for neighbor in tiles.all[flight.tile].around {
            tiles.link_around(neighbor as usize)?;
        }
        Ok(flight.tile)
    }

    pub fn push_cells(&self, tiles: &Tiles, builder: &mut CellSetBuilder) -> Result<()> {
        for flight in &self.all {
            let Ship { shape, corner: (top, left) } = flight.ship(tiles);
            for (row, planes) in (top..).zip(&shape) {
                let upper = planes[1..tiles.planes].iter().map(|&bits| bits.into());
                builder.push_squares(row, left, planes[0].into(), upper)?;
            }
        }
        Ok(())
    }
}

impl Flight {
    fn ship(&self, tiles: &Tiles) -> Ship {
        let (top, left) = corner(tiles.all[self.tile].place);
        Ship { shape: self.shape, corner: (top + self.corner[0] as i64, left + self.corner[1] as i64) }
    }

    #[inline]
    fn advance(&mut self, tiles: &mut Tiles) -> Result<()> {
        self.corner = [self.corner[0] + self.displacement[0], self.corner[1] + self.displacement[1]];
        if (self.corner[0] as usize).max(self.corner[1] as usize) < SIDE {
            return Ok(());
        }
        let [down, right] = self.corner.map(|within| within.div_euclid(SIDE as isize));
        let direction = (4 + 3 * down + right) as usize;
        tiles.link(self.tile, 1 << direction)?;
        tiles.all[self.tile].flights -= 1;
        self.tile = tiles.all[self.tile].around[direction] as usize;
        tiles.all[self.tile].flights += 1;
        self.corner = self.corner.map(|within| within.rem_euclid(SIDE as isize));
        Ok(())
    }

    #[inline]
    fn is_alone(&self, tiles: &Tiles) -> bool {
        let crowd = |&tile: &u32| tiles.now.populations[tile as usize] + tiles.all[tile as usize].flights;
        nearest(tiles, self.tile, self.corner).iter().map(crowd).sum::<u16>() == 1
    }
}

/// The 2×2 tiles that are nearest to a square of one.
#[inline]
fn nearest(tiles: &Tiles, tile: usize, [row, col]: Offset) -> [u32; 4] {
    let from_first = &tiles.all[tile].around[3 * usize::from(row >= HALF) + usize::from(col >= HALF)..];
    [from_first[0], from_first[1], from_first[3], from_first[4]]
}

/// All that is on a tile and where its corner is, unless it is too large for a ship.
fn shape_on(buffer: &Buffer, tile: usize, planes: usize) -> Option<(Shape, Offset)> {
    let planes = &buffer.squares()[tile * planes..][..planes];
    let rows = occupied_rows(&planes[0]);
    let cols = ones(rows).fold(0, |cols, row| cols | row_of(&planes[0], row as usize));
    let (top, left) = (rows.trailing_zeros(), cols.trailing_zeros());
    if (rows.checked_shr(top)? | u64::from(cols >> left)) >> MAX_SIDE != 0 {
        return None;
    }
    let mut shape = Shape::default();
    for row in ones(rows) {
        for (bits, squares) in shape[(row - top) as usize].iter_mut().zip(planes) {
            *bits = (row_of(squares, row as usize) >> left) as u8;
        }
    }
    Some((shape, [top as isize, left as isize]))
}
