//! All the ships that are off the tiles. A [`Flight`] needs tiles under it, and a look around in each round. Most soon
//! [`escape`], and then need neither.

use std::{iter, mem};

use super::escape::{self, MAX_SHIPS};
use super::flight::Flight;
use super::ship::{Ship, population};
use super::tiles::Tiles;
use crate::Result;
use crate::grid::{CellSet, CellSetBuilder, ones};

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
        for band in ones(Flight::likely_bands(tiles, tile)) {
            self.all.try_reserve(1)?;
            if let Some(flight) = Flight::take_off(tiles, tile, band as usize) {
                self.population += population(&flight.rows);
                self.all.push(flight);
            }
        }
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
        self.all.swap_remove(index).end(tiles)
    }

    fn land(&mut self, ship: Ship, tiles: &mut Tiles) -> Result<()> {
        self.population -= population(&ship.rows);
        ship.land(tiles)
    }

    pub fn push_cells(&self, tiles: &Tiles, builder: &mut CellSetBuilder) -> Result<()> {
        self.ships(tiles).try_for_each(|ship| ship.push_cells(tiles.layout, builder))
    }
}
