//! Finding where a pattern settles, though its spaceships may mean that it never repeats.
//!
//! A population that repeats only suggests when to look. The pattern has settled when it is [`Ash`].

use super::ash::Ash;
use super::populations::Populations;
use super::snapshots::Snapshots;
use crate::engine::{self, PatternStepper, Saved};
use crate::grid::CellSet;
use crate::world::motion::{Periodic, evolved, phases};
use crate::{Result, Rule};

/// Generations between counts of the population: a multiple of the commonest periods.
pub const STRIDE: u64 = 12;
const MAX_SNAPSHOTS: usize = 32;
/// The period that is tried on a pattern which has reached the limit: a multiple of all common ones.
const PERIOD_AT_LIMIT: u64 = 120;
/// Most soups come to rest soon after their population repeats, and are then quicker to prove settled. So periods of up
/// to this many strides are not tried on any other, provided that this many generations are left for longer ones.
const PATIENT_STRIDES: usize = 3;
const AMPLE_TIME: u64 = 100 * STRIDE;

/// A running pattern, and what is remembered of its past.
pub struct PatternRun {
    rule: Rule,
    stepper: Box<dyn PatternStepper>,
    generation: u64,
    populations: Populations,
    start: CellSet,
    snapshots: Snapshots<Saved>,
    /// In strides. A steady population fits every period, so each failure moves on to a longer one.
    longest_tried: usize,
}

impl PatternRun {
    pub fn new(cells: &CellSet, rule: &Rule) -> Result<Self> {
        let mut snapshots = Snapshots::new(1, 16 * STRIDE, MAX_SNAPSHOTS)?;
        snapshots.push(0, |kept| kept.push(engine::saved(cells, rule)));
        Ok(Self {
            rule: rule.clone(),
            stepper: engine::for_pattern(cells, rule)?,
            generation: 0,
            populations: Populations::new(cells.population()),
            start: cells.clone(),
            snapshots,
            longest_tried: 0,
        })
    }

    /// How many generations it has run.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn population(&self) -> u64 {
        self.stepper.population()
    }

    /// The population at each stride.
    pub fn populations(&self) -> &[u64] {
        self.populations.counts()
    }

    pub fn cells(&self) -> Result<CellSet> {
        self.stepper.cells()
    }

    fn take_stride(&mut self) -> Result<()> {
        self.stepper.step(STRIDE)?;
        self.generation += STRIDE;
        self.populations.push(self.stepper.population())?;
        if self.snapshots.is_due(self.generation) {
            let saved = self.stepper.saved()?;
            self.snapshots.push(self.generation, |kept| kept.push(saved));
        }
        Ok(())
    }

    pub fn has_stride_before(&self, limit: u64) -> bool {
        limit - self.generation >= STRIDE
    }

    /// Takes a stride, and returns the ash if the pattern has settled. To see that, it may run on towards the `limit`.
    pub fn watch(&mut self, limit: u64) -> Result<Option<Ash>> {
        self.take_stride()?;
        let mut periods = self.populations.periods().peekable();
        let is_repeating = periods.peek().is_some();
        let untried = periods.find(|&strides| strides > self.longest_tried);
        drop(periods);
        if !is_repeating {
            self.longest_tried = 0;
        }
        let Some(strides) = untried else { return Ok(None) };
        self.longest_tried = strides;
        if strides as u64 * STRIDE <= limit - self.generation { self.try_period(strides, limit) } else { Ok(None) }
    }

    /// Returns the ash if the pattern has settled with this period. If not, it has run through one.
    fn try_period(&mut self, strides: usize, limit: u64) -> Result<Option<Ash>> {
        let generation = self.generation;
        if let Some(at_rest) = self.stepper.take_ships()? {
            let rest = self.stepper.cells()?;
            if let Some(ash) = Ash::at_rest(&at_rest, &rest, &mut *self.stepper, &self.rule, generation, STRIDE)? {
                return Ok(Some(ash));
            }
            self.stepper = engine::for_pattern(&CellSet::union(at_rest.ships.iter().chain([&rest]))?, &self.rule)?;
        } else if strides > PATIENT_STRIDES || limit - generation < AMPLE_TIME {
            let before = self.stepper.cells()?;
            self.take_strides(strides)?;
            return Ash::find(&before, &self.stepper.cells()?, &self.rule, generation, self.generation - generation);
        }
        self.take_strides(strides).map(|()| None)
    }

    fn take_strides(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.take_stride())
    }

    /// Runs on to a generation without watching, which it cannot take up again.
    pub fn skip_to(&mut self, generation: u64) -> Result<()> {
        self.stepper.step(generation - self.generation)?;
        self.generation = generation;
        Ok(())
    }

    /// The ash, if the pattern settled too near the `limit` for its population to show it. It was `last` at the limit.
    pub fn settled_lately(&self, limit: u64, last: &CellSet) -> Result<Option<Ash>> {
        let later = evolved(last, &self.rule, PERIOD_AT_LIMIT)?;
        match Ash::find(last, &later, &self.rule, limit, PERIOD_AT_LIMIT)? {
            Some(ash) => Ok(Some(ash)),
            None => self.start_as_ash(limit, last),
        }
    }

    /// The start as ash of one part, if it came back to its own shape by the `limit`.
    fn start_as_ash(&self, limit: u64, last: &CellSet) -> Result<Option<Ash>> {
        // If it came back, then the next count found the population of one of its first generations. Only the time up
        // to the last such count need be run again, and for a pattern that grows that is short.
        let mut early_populations = Vec::new();
        for phase in phases(&self.start, &self.rule, STRIDE)? {
            early_populations.push(phase?.population());
        }
        let is_early = |population: &u64| early_populations.contains(population);
        let latest_return = if is_early(&last.population()) {
            limit
        } else {
            self.populations().iter().rposition(is_early).unwrap_or(0) as u64 * STRIDE
        };
        Ok(Periodic::of(&self.start, &self.rule, latest_return)?.map(|part| Ash {
            generation: 0,
            parts: vec![part],
            since: None,
        }))
    }

    /// The first generation at which the pattern was this `ash`, and the cells then.
    pub fn first_generation_of(&self, ash: &Ash) -> Result<(u64, CellSet)> {
        if ash.generation == 0 {
            return Ok((0, self.start.clone()));
        }
        if let Some(since) = ash.since {
            return Ok((since, ash.at(&self.rule, since)?));
        }
        // It is no earlier than the population began to repeat, and seldom a stride later.
        let strides = (1..).find(|&strides| (strides as u64 * STRIDE).is_multiple_of(ash.period())).unwrap_or(1);
        let periodic_strides = strides + self.populations.repeated(strides, usize::MAX);
        let unsettled = self.populations().len().saturating_sub(periodic_strides + 1) as u64 * STRIDE;
        let stays_ash = ash.is_apart_from(&self.rule, unsettled)?;
        let is_ash = |stepper: &mut dyn PatternStepper, generation: u64| {
            // Parts that overlap have fewer cells together.
            let fits = |sum: u64| sum == stepper.population() || !stays_ash && sum > stepper.population();
            if !ash.population_at(generation).is_none_or(fits) {
                return Ok(false);
            }
            stepper.is_made_of(&ash.parts_at(&self.rule, generation)?)
        };

        // Going once through that stride costs less than going back for each probe.
        let (mut stepper, mut reached, mut was_ash) = (self.rerun_to(unsettled)?, unsettled, false);
        let mut is_ash_on_the_way = |generation: u64| {
            if was_ash && stays_ash {
                return Ok(true);
            }
            (reached..generation).try_for_each(|_| stepper.step(1))?;
            reached = generation;
            was_ash = is_ash(&mut *stepper, generation)?;
            Ok::<_, crate::Error>(was_ash)
        };
        if unsettled == 0 && is_ash_on_the_way(0)? {
            return Ok((0, self.start.clone()));
        }
        let likely = ash.generation.min(unsettled + STRIDE);
        let mut settled = bisect_forward(unsettled, likely, &mut is_ash_on_the_way)?;
        if !is_ash_on_the_way(likely)? {
            drop(stepper);
            settled = bisect(likely, ash.generation, |probe| is_ash(&mut *self.rerun_to(probe)?, probe))?;
        }
        Ok((settled, ash.at(&self.rule, settled)?))
    }

    fn rerun_to(&self, generation: u64) -> Result<Box<dyn PatternStepper>> {
        let (taken, saved) = self.snapshots.get(self.snapshots.latest_by(generation));
        let mut stepper = saved[0]()?;
        stepper.step(generation - taken)?;
        Ok(stepper)
    }
}

/// The generation at which something begins to hold, given that it does not at `before` and does at `by`.
fn bisect(mut before: u64, mut by: u64, holds: impl Fn(u64) -> Result<bool>) -> Result<u64> {
    while by - before > 1 {
        let middle = before.midpoint(by);
        *(if holds(middle)? { &mut by } else { &mut before }) = middle;
    }
    Ok(by)
}

/// The same answer from probes that never go back: the earlier half is searched before it is known to be needed.
fn bisect_forward(before: u64, by: u64, holds: &mut impl FnMut(u64) -> Result<bool>) -> Result<u64> {
    if by - before <= 1 {
        return Ok(by);
    }
    let middle = before.midpoint(by);
    let earlier = bisect_forward(before, middle, holds)?;
    if holds(middle)? { Ok(earlier) } else { bisect_forward(middle, by, holds) }
}
