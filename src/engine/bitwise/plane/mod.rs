//! A pattern while it runs: [`tiles`] that are kept only where there is life, in the [`layout`] of blocks.
//!
//! A [`visit`] takes some bands of a tile on by up to four generations. A band then sleeps until something changes within
//! its reach, for until then another visit would change nothing. That holds for periods 1, 2 and 4. Most of what stays
//! awake is gliders, and those that are far from all else become [`flights`]. Once nothing is awake, [`undo`] tells since when.

mod escape;
mod flight;
mod flights;
mod index;
mod layout;
mod list;
mod ship;
mod survey;
mod tile;
mod tiles;
mod transfer;
mod undo;
mod visit;

use std::cell::RefCell;
use std::mem;

use super::isa::TallBlocks;
use super::kernel::Kernel;
use crate::engine::stepper::{AtRest, PatternStepper, Saved, Stepper};
use crate::grid::{CellSet, CellSetBuilder, Placed};
use crate::rule::Compiled;
use crate::{Result, Rule, budget};
use escape::ROUNDS_PER_LOOK;
use flights::Flights;
use layout::FULL_PACE;
use survey::Survey;
use tiles::Tiles;
use visit::{Visited, Visits};

/// A soup takes several steppers, and three at a time. Their memory is kept for the next, if it is little.
const MAX_SPARES: usize = 3;
const MAX_SPARE_BYTES: usize = 1 << 18;

thread_local!(static SPARES: RefCell<Vec<Tiles>> = const { RefCell::new(Vec::new()) });

pub struct Unbounded {
    kernel: Kernel,
    /// For Life on tall tiles, if the CPU has them.
    tall_blocks: Option<TallBlocks>,
    tiles: Tiles,
    flights: Flights,
    /// The generations in the last visit, if any. Sleep tells nothing about a visit of another length.
    pace: u64,
    /// Those that have been taken at that pace.
    rounds: u64,
    /// The latest of them that had nothing to visit.
    idle_rounds: u64,
    /// Ships leave empty tiles behind. They are cleared out when there are more than this many tiles in all.
    rebuild_at: usize,
}

impl Unbounded {
    /// The rule must leave empty space empty.
    pub fn new(cells: &CellSet, rule: &Rule) -> Result<Self> {
        Self::with_kernel(cells, Kernel::new(rule))
    }

    fn with_kernel(cells: &CellSet, kernel: Kernel) -> Result<Self> {
        let planes = kernel.planes();
        Self::filled_by(kernel, |tiles| tiles.fill(cells, planes).map(|()| Flights::default()))
    }

    /// On tall tiles or on low ones, whatever the cells.
    #[cfg(test)]
    pub(super) fn on_tiles(cells: &CellSet, kernel: Kernel, is_tall: bool) -> Self {
        let layout = layout::Layout { planes: kernel.planes(), is_tall };
        Self::filled_by(kernel, |tiles| tiles.try_fill(cells, layout, usize::MAX).map(|_| Flights::default())).unwrap()
    }

    #[cfg(test)]
    pub(super) fn escaped_ships(&self) -> usize {
        self.flights.escaped()
    }

    fn filled_by(kernel: Kernel, fill: impl FnOnce(&mut Tiles) -> Result<Flights>) -> Result<Self> {
        let mut tiles = SPARES.with_borrow_mut(Vec::pop).unwrap_or_default();
        let flights = fill(&mut tiles)?;
        let mut new =
            Self { kernel, tall_blocks: None, tiles, flights, pace: 0, rounds: 0, idle_rounds: 0, rebuild_at: 0 };
        new.start();
        Ok(new)
    }

    /// Gets ready to run tiles that have just been filled.
    fn start(&mut self) {
        let suits_tall_blocks = self.tiles.layout.is_tall && matches!(self.kernel.rule.compiled, Compiled::Conway);
        self.tall_blocks = TallBlocks::of(self.kernel.instructions).filter(|_| suits_tall_blocks);
        (self.pace, self.rounds, self.idle_rounds, self.rebuild_at) = (0, 0, 0, usize::MAX);
        self.survey();
    }

    /// Lays the cells out afresh, in the same memory.
    fn rebuild(&mut self) -> Result<()> {
        let cells = self.cells()?;
        self.flights = Flights::default();
        self.tiles.fill(&cells, self.kernel.planes())?;
        self.start();
        Ok(())
    }

    fn survey(&mut self) {
        if !self.tiles.stale.is_empty() {
            let survey = Survey { tiles: &mut self.tiles, counts_both: self.pace == 1 };
            match self.tall_blocks {
                Some(tall_blocks) => tall_blocks.run(survey),
                None => self.kernel.instructions.run(survey),
            }
        }
    }

    fn land_all(&mut self) -> Result<()> {
        self.flights.land_all(&mut self.tiles)?;
        self.survey();
        Ok(())
    }

    /// Wakes all that has cells within its reach.
    fn change_pace(&mut self, pace: u64) -> Result<()> {
        if pace == FULL_PACE {
            self.flights.review(&mut self.tiles)?;
        } else {
            self.land_all()?;
        }
        self.tiles.wake_within(pace as usize)?;
        self.rebuild_at = self.rebuild_at.min(2 * self.tiles.len() + 96);
        self.tiles.undo.forget();
        (self.pace, self.rounds) = (pace, 0);
        Ok(())
    }

    /// Visits every band that is awake.
    fn take_round(&mut self) -> Result<()> {
        let Self { kernel, tall_blocks, tiles, flights, pace, rounds, idle_rounds, .. } = self;
        mem::swap(&mut tiles.awake, &mut tiles.woken);
        *idle_rounds = if tiles.awake.is_empty() { *idle_rounds + 1 } else { 0 };
        // One generation at a time, blinkers would never sleep unless it looked two back.
        let visits = Visits { tiles, generations: *pace, looks_two_back: *pace == 1 && *rounds > 0 };
        let Visited { work, changed } = match tall_blocks {
            _ if *idle_rounds > 0 => Visited::default(),
            Some(tall_blocks) => tall_blocks.run(visits),
            None => kernel.run(visits),
        };
        *rounds += 1;
        mem::swap(&mut tiles.now, &mut tiles.next);
        tiles.wake_further(changed)?;
        flights.fly(tiles)?;
        budget::spend(1 + work + flights.len() as u64 / 16)
    }

    /// For how many generations the tiles have had a period of one or two, if that can be told. They must be at rest, with
    /// no flights, and have the same cells afterwards.
    fn time_at_rest(&mut self) -> Result<Option<u64>> {
        let rewound = FULL_PACE * (self.idle_rounds + 2);
        if !self.tiles.rewind() {
            return Ok(None);
        }
        self.change_pace(1)?;
        let mut first_repeat = None;
        // Whole periods of rest bring back the cells that it had.
        for _ in 0..2 {
            for _ in 0..FULL_PACE {
                self.take_round()?;
                first_repeat = first_repeat.or(self.tiles.woken.is_empty().then_some(self.rounds));
            }
            if first_repeat.is_some() {
                break;
            }
        }
        self.survey();
        // That generation is like the one two before it.
        Ok(first_repeat.map(|at| rewound + 2 - at))
    }

    /// Lets ships take off and escape. A second survey clears the bands that they took off from.
    fn look_for_ships(&mut self) -> Result<()> {
        self.survey();
        for index in 0..self.tiles.woken.tiles().len() {
            let tile = self.tiles.woken.tiles()[index];
            self.flights.take_off_from(&mut self.tiles, tile as usize)?;
        }
        self.survey();
        if self.flights.len() > 0 {
            self.flights.review(&mut self.tiles)?;
        }
        Ok(())
    }
}

impl Drop for Unbounded {
    fn drop(&mut self) {
        if size_of_val(self.tiles.now.rows()) <= MAX_SPARE_BYTES {
            // This fails only while the thread ends.
            let _ = SPARES.try_with(|spares| {
                let spares = &mut *spares.borrow_mut();
                spares.truncate(MAX_SPARES - 1);
                spares.push(mem::take(&mut self.tiles));
            });
        }
    }
}

impl Stepper for Unbounded {
    type Cells = CellSet;

    fn step(&mut self, mut generations: u64) -> Result<()> {
        while generations > 0 {
            if self.tiles.len() > self.rebuild_at {
                self.rebuild()?;
            }
            let pace = generations.min(FULL_PACE);
            if pace != self.pace {
                self.change_pace(pace)?;
            }
            self.take_round()?;
            generations -= pace;
            if pace == FULL_PACE && self.rounds.is_multiple_of(ROUNDS_PER_LOOK) {
                self.look_for_ships()?;
            }
        }
        self.survey();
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
        let is_asleep = matches!(self.pace, 1 | 2) && self.tiles.woken.is_empty();
        is_asleep.then(|| (self.pace * self.rounds).min(2))
    }

    fn saved(&self) -> Result<Saved> {
        let (tiles, ships, kernel) = (self.tiles.saved()?, self.flights.saved(&self.tiles)?, self.kernel.clone());
        Ok(Box::new(move || {
            let restore = |to: &mut Tiles| to.restore(&tiles).and_then(|()| Flights::restored(&ships, to));
            Ok(Box::new(Self::filled_by(kernel.clone(), restore)?))
        }))
    }

    fn push_new_squares(&self, builder: &mut CellSetBuilder) -> Result<()> {
        if self.idle_rounds > 0 { Ok(()) } else { self.tiles.push_births(builder) }
    }

    fn take_ships(&mut self) -> Result<Option<AtRest>> {
        if self.pace != FULL_PACE || !self.tiles.woken.is_empty() {
            return Ok(None);
        }
        Ok(Some(AtRest { ships: self.flights.take_all(&mut self.tiles)?, generations: self.time_at_rest()? }))
    }

    fn is_made_of(&mut self, parts: &[Placed]) -> Result<bool> {
        self.land_all()?;
        self.tiles.is_made_of(parts)
    }
}
