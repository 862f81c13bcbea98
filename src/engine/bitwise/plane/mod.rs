//! A pattern while it runs: [`tiles`] of 24×24 squares, kept only where there is life.
//!
//! A [`visit`] takes a tile on by up to four generations. The tile then sleeps until something changes within its reach,
//! for until then another visit would change nothing. That holds for periods 1, 2 and 4. Most of what stays awake is
//! gliders, and those that are far from all else become [`flights`].

mod flights;
mod index;
mod squares;
mod tiles;
mod visit;
mod wakes;

use std::cell::RefCell;
use std::mem;

use super::kernel::Kernel;
use crate::engine::stepper::{PatternStepper, Saved, Stepper};
use crate::grid::{CellSet, CellSetBuilder, Placed};
use crate::{Result, Rule, budget};
use flights::{Flights, Ship};
use squares::MARGIN;
use tiles::{SavedTile, Tiles};
use visit::Visits;
use wakes::Wakes;

/// The generations in a visit, unless fewer are asked for.
const FULL_PACE: u64 = MARGIN as u64;
/// Looking for ships after every round would cost more than the visits that it saves.
const ROUNDS_PER_LOOK: u64 = 4;
/// A soup takes several steppers, and three at a time. Their memory is kept for the next, if it is little.
const MAX_SPARES: usize = 3;
const MAX_SPARE_TILES: usize = 512;

thread_local!(static SPARES: RefCell<Vec<(Tiles, Wakes)>> = const { RefCell::new(Vec::new()) });

pub struct Unbounded {
    kernel: Kernel,
    tiles: Tiles,
    flights: Flights,
    wakes: Wakes,
    /// The generations in the last visit, if any. Sleep tells nothing about a visit of another length.
    pace: u64,
    /// Those that have been taken at that pace.
    rounds: u64,
    /// Ships leave empty tiles behind. They are cleared out when there are more than this many tiles in all.
    rebuild_at: usize,
}

impl Unbounded {
    /// The rule must leave empty space empty.
    pub fn new(cells: &CellSet, rule: &Rule) -> Result<Self> {
        Self::with_kernel(cells, Kernel::new(rule))
    }

    pub(super) fn with_kernel(cells: &CellSet, kernel: Kernel) -> Result<Self> {
        let mut new = Self::without_tiles(kernel);
        new.start(|tiles| tiles.paint_all(cells))?;
        Ok(new)
    }

    fn without_tiles(kernel: Kernel) -> Self {
        let (tiles, wakes) = SPARES.with_borrow_mut(Vec::pop).unwrap_or_default();
        Self { kernel, tiles, flights: Flights::default(), wakes, pace: 0, rounds: 0, rebuild_at: 0 }
    }

    /// Starts over, with the cells that `fill` puts on the tiles.
    fn start(&mut self, fill: impl FnOnce(&mut Tiles) -> Result<()>) -> Result<()> {
        self.tiles.clear(self.kernel.planes())?;
        fill(&mut self.tiles)?;
        self.tiles.link_all()?;
        (self.flights, self.pace, self.rebuild_at) = (Flights::default(), 0, 2 * self.tiles.len() + 256);
        Ok(())
    }

    fn restore(&mut self, saved: &[SavedTile], ships: &[Ship]) -> Result<()> {
        self.start(|tiles| {
            tiles.restore(saved)?;
            ships.iter().try_for_each(|ship| ship.paint(tiles))
        })
    }

    /// Visits every tile that is awake.
    fn take_round(&mut self, pace: u64) -> Result<()> {
        let Self { kernel, tiles, flights, wakes, rounds, .. } = self;
        if mem::replace(&mut self.pace, pace) != pace {
            flights.land_all(tiles)?;
            wakes.begin_with_all(tiles.len())?;
            *rounds = 0;
        }
        budget::spend(1 + (wakes.awake.as_slice().len() + flights.len() / 16) as u64)?;
        wakes.reserve()?;
        // One generation at a time, blinkers would never sleep unless it looked two back.
        let looks_two_back = pace == 1 && *rounds > 0;
        let needs_tiles = kernel.run(Visits { tiles, wakes, generations: pace, looks_two_back });
        mem::swap(&mut tiles.now, &mut tiles.next);
        *rounds += 1;

        if needs_tiles {
            for index in 0..wakes.awake.as_slice().len() {
                let tile = wakes.awake.as_slice()[index] as usize;
                let directions = wakes.reached[index] & !tiles.all[tile].linked;
                if directions != 0 {
                    tiles.link(tile, directions)?;
                    wakes.wake(&tiles.all[tile].around, directions)?;
                }
            }
        }
        flights.fly(tiles, wakes)?;
        wakes.begin_round(tiles.len())?;
        if pace == FULL_PACE && rounds.is_multiple_of(ROUNDS_PER_LOOK) {
            wakes.awake.as_slice().iter().try_for_each(|&tile| flights.try_take_off(tiles, tile as usize))?;
        }
        Ok(())
    }
}

impl Drop for Unbounded {
    fn drop(&mut self) {
        if self.tiles.all.capacity() <= MAX_SPARE_TILES {
            // This fails only while the thread ends.
            let _ = SPARES.try_with(|spares| {
                let spares = &mut *spares.borrow_mut();
                spares.truncate(MAX_SPARES - 1);
                spares.push((mem::take(&mut self.tiles), mem::take(&mut self.wakes)));
            });
        }
    }
}

impl Stepper for Unbounded {
    type Cells = CellSet;

    fn step(&mut self, mut generations: u64) -> Result<()> {
        while generations > 0 {
            if self.tiles.len() > self.rebuild_at {
                self.restore(&self.tiles.saved()?, &self.flights.saved(&self.tiles)?)?;
            }
            let pace = generations.min(FULL_PACE);
            self.take_round(pace)?;
            generations -= pace;
        }
        Ok(())
    }

    fn cells(&self) -> Result<CellSet> {
        let mut builder = CellSetBuilder::default();
        self.flights.push_cells(&self.tiles, &mut builder)?;
        self.tiles.push_cells(&mut builder)?;
        builder.finish()
    }
}

impl PatternStepper for Unbounded {
    fn population(&self) -> u64 {
        self.tiles.now.population + self.flights.population()
    }

    fn repeats_after(&self) -> Option<u64> {
        let is_asleep = matches!(self.pace, 1 | 2) && self.wakes.awake.as_slice().is_empty();
        is_asleep.then(|| (self.pace * self.rounds).min(2))
    }

    fn saved(&self) -> Result<Saved> {
        let (tiles, ships, kernel) = (self.tiles.saved()?, self.flights.saved(&self.tiles)?, self.kernel.clone());
        Ok(Box::new(move || {
            let mut resumed = Self::without_tiles(kernel.clone());
            resumed.restore(&tiles, &ships)?;
            Ok(Box::new(resumed))
        }))
    }

    fn is_made_of(&mut self, parts: &[Placed]) -> Result<bool> {
        if parts.iter().map(|part| part.shape.population()).sum::<u64>() < self.population() {
            return Ok(false);
        }
        if self.flights.len() > 0 {
            self.flights.land_all(&mut self.tiles)?;
            self.pace = 0;
        }
        self.tiles.is_made_of(parts)
    }
}
