//! Small spaceships that are far from everything else, and so are moved instead of worked out.
//!
//! Nothing is assumed about the rule. A ship *takes off* from the tiles when it has been seen to come back, moved, in one
//! full visit with nothing near it. It *lands* on them again before anything could touch it. Two cells can affect the same
//! square in a visit only if they are within 8 of each other. A ship is at most 5 across, so any such cell, or the corner
//! of its flight, is within 12 of this one's corner. That is to say within three bands, in the two nearest tiles abreast.
//!
//! A flight needs tiles under it, and a look around in each round. Most soon [`escape`], and then need neither.

use std::{iter, mem};

use super::super::block::DEPTH;
use super::escape::{self, MAX_SHIPS, REACH};
use super::layout::{Bands, FULL_PACE, Layout, MARGIN, PAGE_BANDS, PAGE_ROWS, WIDTH, band_of, offset_of, window};
use super::ship::{MAX_SIDE, Rows, Ship, population};
use super::tile::Tile;
use super::tiles::{Buffer, Tiles};
use crate::Result;
use crate::grid::{CellSet, CellSetBuilder, ones};

const _: () = assert!(REACH as usize <= WIDTH / 2);
/// The bands that a ship may be on, before and after a visit together.
const SHIP_BANDS: usize = 3;
/// Those that must be clear above and below its corner.
const CLEAR_BANDS: usize = WIDTH / 2 / DEPTH;

/// A row and a column in a tile, or a move.
type Offset = [isize; 2];

struct Flight {
    rows: Rows,
    tile: usize,
    corner: Offset,
    /// In a full visit.
    displacement: Offset,
}

#[derive(Default)]
pub struct Flights {
    all: Vec<Flight>,
    escaped: Vec<Ship>,
    population: u64,
}

/// Flights without the tiles under them.
pub struct SavedFlights {
    ships: Vec<Ship>,
    escaped: usize,
}

impl Flights {
    pub fn saved(&self, tiles: &Tiles) -> Result<SavedFlights> {
        let mut ships = Vec::new();
        ships.try_reserve_exact(self.len())?;
        ships.extend(self.ships(tiles));
        Ok(SavedFlights { ships, escaped: self.escaped.len() })
    }

    /// Those that had not escaped land. There must be a [review](Self::review) before the others fly.
    pub fn restored(saved: &SavedFlights, tiles: &mut Tiles) -> Result<Self> {
        let (escaped, others) = saved.ships.split_at(saved.escaped);
        others.iter().try_for_each(|ship| ship.land(tiles))?;
        let population = escaped.iter().map(|ship| population(&ship.rows)).sum();
        Ok(Self { all: Vec::new(), escaped: escaped.to_vec(), population })
    }

    /// Those that have escaped come first.
    fn ships(&self, tiles: &Tiles) -> impl Iterator<Item = Ship> {
        self.escaped.iter().copied().chain(self.all.iter().map(|flight| flight.ship(tiles)))
    }

    pub fn len(&self) -> usize {
        self.all.len() + self.escaped.len()
    }

    #[cfg(test)]
    pub fn escaped(&self) -> usize {
        self.escaped.len()
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    /// Takes any ships off a tile. There must have been a survey since the last visit.
    #[inline]
    pub fn take_off_from(&mut self, tiles: &mut Tiles, tile: usize) -> Result<()> {
        let Tile { occupied, changed: [_, changed, _], .. } = tiles.all[tile];
        // Bands that begin a ship's worth, between clear ones.
        let starts = |crowd: Bands| {
            let is_any_of_three = crowd | crowd >> 1 | crowd >> 2;
            changed & occupied & !is_any_of_three & !(is_any_of_three >> (CLEAR_BANDS + SHIP_BANDS))
        };
        let within_tile = (1 << (tiles.layout.bands() + 2 - SHIP_BANDS)) - 1;
        ones(starts(crowd(tiles, tile, 1)) & within_tile)
            .try_for_each(|band| self.try_take_off(tiles, tile, band as usize))
    }

    #[inline(never)]
    fn try_take_off(&mut self, tiles: &mut Tiles, tile: usize, band: usize) -> Result<()> {
        let (bands, near) = (((1 << SHIP_BANDS) - 1) << band, ((1 << (2 * CLEAR_BANDS + SHIP_BANDS)) - 1) << band);
        let is_clear = [0, 2].map(|side| crowd(tiles, tile, side) & near == 0);
        if !(is_clear[0] | is_clear[1]) || tiles.all[tile].flown & bands != 0 {
            return Ok(());
        }
        let Some((rows, corner)) = ship_on(&tiles.now, tiles.layout, tile, band) else { return Ok(()) };
        let Some((rows_before, from)) = ship_on(&tiles.next, tiles.layout, tile, band) else { return Ok(()) };
        let displacement = [corner[0] - from[0], corner[1] - from[1]];
        // What turns up any further away has come from something else.
        let has_moved = (1..=FULL_PACE as isize).contains(&displacement[0].abs().max(displacement[1].abs()));
        if !(rows == rows_before && has_moved && is_clear[half(from)] && is_clear[half(corner)]) {
            return Ok(());
        }
        self.all.try_reserve(1)?;
        let flight = Flight { rows, tile, corner, displacement };
        self.population += population(&rows);
        flight.toggle(tiles);
        self.all.push(flight);
        for plane in 0..tiles.layout.planes {
            for row in ship_rows(band) {
                let at = tiles.layout.start(tile) + plane * PAGE_ROWS + offset_of(row);
                (tiles.now.rows_mut()[at], tiles.next.rows_mut()[at]) = (0, 0);
            }
        }
        tiles.stale.add([tile as u32], [bands]);
        tiles.undo.forget();
        Ok(())
    }

    /// Lets those escape that can until the next look, and lands those that no longer can.
    pub fn review(&mut self, tiles: &mut Tiles) -> Result<()> {
        let (count, escaped) = (self.len(), self.escaped.len());
        if count > MAX_SHIPS {
            return self.land_escaped(tiles);
        }
        // The others join them for a moment.
        self.escaped.extend(self.all.iter().map(|flight| flight.ship(tiles)));
        let escaping = escape::escaping(&self.escaped, escaped, tiles);
        self.escaped.truncate(escaped);
        // From the last, so that none changes its place before its turn.
        let mut changing = escaping ^ ((1 << escaped) - 1);
        while let Some(index) = changing.checked_ilog2().map(|index| index as usize) {
            changing ^= 1 << index;
            if index < escaped {
                let ship = self.escaped.swap_remove(index);
                self.land(ship, tiles)?;
            } else {
                let ship = self.remove(index - escaped, tiles);
                self.escaped.push(ship);
            }
        }
        Ok(())
    }

    /// Moves each on by a full visit, and lands those that the next could bring too close to something.
    #[inline]
    pub fn fly(&mut self, tiles: &mut Tiles) -> Result<()> {
        for Ship { corner, displacement, .. } in &mut self.escaped {
            *corner = [corner[0] + displacement[0], corner[1] + displacement[1]];
        }
        for flight in &mut self.all {
            flight.advance(tiles)?;
        }
        for index in (0..self.all.len()).rev() {
            if !self.all[index].is_alone(tiles) {
                let ship = self.remove(index, tiles);
                self.land(ship, tiles)?;
            }
        }
        Ok(())
    }

    pub fn land_all(&mut self, tiles: &mut Tiles) -> Result<()> {
        while let Some(ship) = self.pop(tiles) {
            self.land(ship, tiles)?;
        }
        Ok(())
    }

    fn land_escaped(&mut self, tiles: &mut Tiles) -> Result<()> {
        mem::take(&mut self.escaped).into_iter().try_for_each(|ship| self.land(ship, tiles))
    }

    /// Ends every flight without landing it.
    pub fn take_all(&mut self, tiles: &mut Tiles) -> Result<Vec<CellSet>> {
        let layout = tiles.layout;
        let cells = |ship: Ship| {
            let mut builder = CellSetBuilder::default();
            ship.push_cells(layout, &mut builder)?;
            builder.finish()
        };
        self.population = 0;
        iter::from_fn(|| self.pop(tiles)).map(cells).collect()
    }

    fn pop(&mut self, tiles: &mut Tiles) -> Option<Ship> {
        self.escaped.pop().or_else(|| Some(self.remove(self.all.len().checked_sub(1)?, tiles)))
    }

    fn remove(&mut self, index: usize, tiles: &mut Tiles) -> Ship {
        let flight = self.all.swap_remove(index);
        flight.toggle(tiles);
        flight.ship(tiles)
    }

    fn land(&mut self, ship: Ship, tiles: &mut Tiles) -> Result<()> {
        self.population -= population(&ship.rows);
        ship.land(tiles)
    }

    pub fn push_cells(&self, tiles: &Tiles, builder: &mut CellSetBuilder) -> Result<()> {
        self.ships(tiles).try_for_each(|ship| ship.push_cells(tiles.layout, builder))
    }
}

impl Flight {
    fn ship(&self, tiles: &Tiles) -> Ship {
        let (top, left) = tiles.layout.corner(tiles.all[self.tile].place);
        let corner = [top + self.corner[0] as i64, left + self.corner[1] as i64];
        Ship { rows: self.rows, corner, displacement: self.displacement.map(|squares| squares as i64) }
    }

    #[inline]
    fn band(&self) -> usize {
        band_of(self.corner[0] as usize)
    }

    /// Marks the band under it, or unmarks that. Two flights land long before they could share one.
    #[inline]
    fn toggle(&self, tiles: &mut Tiles) {
        tiles.all[self.tile].flown ^= 1 << self.band();
    }

    #[inline]
    fn advance(&mut self, tiles: &mut Tiles) -> Result<()> {
        self.toggle(tiles);
        self.corner = [self.corner[0] + self.displacement[0], self.corner[1] + self.displacement[1]];
        let ([row, col], height, width) = (self.corner, tiles.layout.height() as isize, WIDTH as isize);
        if !((0..height).contains(&row) & (0..width).contains(&col)) {
            let [down, right] =
                [(row, height), (col, width)].map(|(at, side)| isize::from(at >= side) - isize::from(at < 0));
            self.tile = tiles.neighbor(self.tile, (4 + 3 * down + right) as usize, true)?;
            self.corner = [row - down * height, col - right * width];
        }
        self.toggle(tiles);
        Ok(())
    }

    #[inline]
    fn is_alone(&self, tiles: &Tiles) -> bool {
        let (band, side, own) = (self.band(), 2 * half(self.corner), &tiles.all[self.tile]);
        let beside = &tiles.all[own.around[3 + side] as usize];
        let mut crowd = (own.occupied | own.flown ^ 1 << band | beside.occupied | beside.flown) << CLEAR_BANDS;
        if !(CLEAR_BANDS + 1..=tiles.layout.bands() - CLEAR_BANDS).contains(&band) {
            crowd |= beyond_ends(tiles, self.tile, 1) | beyond_ends(tiles, self.tile, side);
        }
        crowd >> band & ((1 << (2 * CLEAR_BANDS + 1)) - 1) == 0
    }
}

/// The half of a tile that a square is in: 0 for the western.
#[inline]
fn half([_, col]: Offset) -> usize {
    usize::from(col >= WIDTH as isize / 2)
}

/// The bands with cells or flights in one of three tiles abreast, and at the ends of those above and below it. Bit `n`
/// is the first band that must be clear for something in band `n`.
#[inline]
fn crowd(tiles: &Tiles, tile: usize, side: usize) -> Bands {
    taken(tiles, tile, 3 + side) << CLEAR_BANDS | beyond_ends(tiles, tile, side)
}

/// The part of a [`crowd`] that is in the tiles above and below.
#[inline]
fn beyond_ends(tiles: &Tiles, tile: usize, side: usize) -> Bands {
    let bands = tiles.layout.bands();
    taken(tiles, tile, side) >> (bands - CLEAR_BANDS) | taken(tiles, tile, 6 + side) << (bands + CLEAR_BANDS)
}

#[inline]
fn taken(tiles: &Tiles, tile: usize, direction: usize) -> Bands {
    let neighbor = &tiles.all[tiles.all[tile].around[direction] as usize];
    neighbor.occupied | neighbor.flown
}

fn ship_rows(band: usize) -> std::ops::Range<usize> {
    DEPTH * (band - 1)..DEPTH * (band - 1 + SHIP_BANDS)
}

/// All that is on a ship's worth of bands, and where its corner is, unless it is too large for a ship.
fn ship_on(buffer: &Buffer, layout: Layout, tile: usize, band: usize) -> Option<(Rows, Offset)> {
    let (all, first_row) = (&buffer.rows()[layout.start(tile) + band..], ship_rows(band).start);
    let bits = |plane: usize, row: usize| all[plane * PAGE_ROWS + row % DEPTH * PAGE_BANDS + row / DEPTH] >> MARGIN;
    let (live, mut occupied, mut cols) = (&all[window(0, SHIP_BANDS)], 0u32, 0);
    for row in 0..DEPTH * SHIP_BANDS {
        let cells = live[row % DEPTH * PAGE_BANDS + row / DEPTH];
        (occupied, cols) = (occupied | u32::from(cells != 0) << row, cols | cells >> MARGIN);
    }
    let (top, left) = (occupied.trailing_zeros(), cols.trailing_zeros());
    if (occupied.checked_shr(top)? | cols >> left) >> MAX_SIDE != 0 {
        return None;
    }
    let mut rows = Rows::default();
    for row in ones(occupied.into()) {
        for (plane, cells) in rows[(row - top) as usize].iter_mut().enumerate().take(layout.planes) {
            *cells = (bits(plane, row as usize) >> left) as u8;
        }
    }
    Some((rows, [(first_row + top as usize) as isize, left as isize]))
}
