//! A pattern while it runs: [`tiles`] of 24×24 squares, kept only where there is life.
//!
//! A [`visit`] takes a tile on by up to four generations. The tile then sleeps until something changes within its reach,
//! for until then another visit would change nothing. That holds for periods 1, 2 and 4. Most of what stays awake is
//! gliders, and those that are far from all else become [`flights`].

mod flights;
mod tiles;
mod visit;
mod wakes;

use std::mem;

use super::kernel::Kernel;
use crate::engine::stepper::{PatternStepper, Saved, Stepper};
use crate::grid::{CellSet, CellSetBuilder, Placed, copy};
use crate::{Result, Rule, budget};
use flights::Flights;
use tiles::{MARGIN, Notice, Tiles};
use visit::Visits;
use wakes::Wakes;

/// The generations in a visit, unless fewer are asked for.
const FULL_PACE: u64 = MARGIN as u64;

pub struct Unbounded {
    kernel: Kernel,
    tiles: Tiles,
    flights: Flights,
    wakes: Wakes,
    notices: Vec<Notice>,
    /// The generations in the last visit, if any. Sleep tells nothing about a visit of another length.
    pace: u64,
    /// Ships leave empty tiles behind. They are cleared out when there are more than this many tiles in all.
    rebuild_at: usize,
}

impl Unbounded {
    /// The rule must leave empty space empty.
    pub fn new(cells: &CellSet, rule: &Rule) -> Result<Self> {
        Self::with_kernel(cells, Kernel::new(rule))
    }

    pub(super) fn with_kernel(cells: &CellSet, kernel: Kernel) -> Result<Self> {
        Ok(Self::assemble(Tiles::new(cells, kernel.planes())?, Flights::default(), kernel))
    }

    fn assemble(tiles: Tiles, flights: Flights, kernel: Kernel) -> Self {
        let rebuild_at = 2 * tiles.len() + 256;
        Self { kernel, tiles, flights, wakes: Wakes::default(), notices: Vec::new(), pace: 0, rebuild_at }
    }

    /// Visits every tile that is awake.
    fn take_round(&mut self, pace: u64) -> Result<()> {
        let Self { kernel, tiles, flights, wakes, notices, .. } = self;
        let is_new_pace = mem::replace(&mut self.pace, pace) != pace;
        if is_new_pace {
            flights.land_all(tiles)?;
            wakes.begin_with(0..tiles.len() as u32, tiles.len())?;
        }
        budget::spend(1 + (wakes.awake().len() + flights.len() / 16 + tiles.len() / 8192) as u64)?;
        notices.try_reserve(wakes.awake().len())?;
        notices.extend(wakes.awake().iter().map(|&tile| Notice { tile: tile as usize, directions: 0 }));
        // One generation at a time, blinkers would never sleep unless it looked two back.
        let looks_two_back = pace == 1 && !is_new_pace;
        kernel.run(Visits { tiles, notices, generations: pace, looks_two_back });
        mem::swap(&mut tiles.now, &mut tiles.next);

        flights.fly(tiles, notices)?;
        for Notice { tile, directions } in notices.drain(..).filter(|notice| notice.directions != 0) {
            tiles.link(tile, directions)?;
            wakes.grow_to(tiles.len())?;
            wakes.wake(&tiles.all[tile].around, directions);
            if pace == FULL_PACE {
                flights.try_take_off(tiles, tile)?;
            }
        }
        wakes.begin_round();
        Ok(())
    }
}

impl Stepper for Unbounded {
    type Cells = CellSet;

    fn step(&mut self, mut generations: u64) -> Result<()> {
        while generations > 0 {
            if self.tiles.len() > self.rebuild_at {
                *self = Self::with_kernel(&self.cells()?, self.kernel.clone())?;
            }
            let pace = generations.min(FULL_PACE);
            self.take_round(pace)?;
            generations -= pace;
        }
        Ok(())
    }

    fn cells(&self) -> Result<CellSet> {
        let mut builder = CellSetBuilder::default();
        self.tiles.push_cells(&mut builder)?;
        self.flights.push_cells(&self.tiles, &mut builder)?;
        builder.finish()
    }
}

impl PatternStepper for Unbounded {
    fn population(&self) -> u64 {
        self.tiles.now.population + self.flights.population()
    }

    fn is_asleep(&self) -> bool {
        matches!(self.pace, 1 | 2) && self.wakes.awake().is_empty()
    }

    fn saved(&self) -> Result<Saved> {
        let (tiles, flights, kernel) = (self.tiles.saved()?, self.flights.try_clone()?, self.kernel.clone());
        // The generation before is not saved, so there is no looking two back.
        let (awake, pace) = (copy(self.wakes.awake())?, if self.pace == 1 { 0 } else { self.pace });
        Ok(Box::new(move || {
            let mut resumed = Self { pace, ..Self::assemble(tiles.resumed()?, flights.try_clone()?, kernel.clone()) };
            resumed.wakes.begin_with(awake.iter().copied(), resumed.tiles.len())?;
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
