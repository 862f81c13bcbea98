//! Looking ahead at a pattern, which may settle, grow steadily, or do neither.

use super::ash::Ash;
use super::growth::Growth;
use super::run::{PatternRun, STRIDE};
use super::{Fate, Settled};
use crate::budget::Meter;
use crate::world::leap::Leap;
use crate::{Pattern, Result};

/// The generation at which growth is first looked for. It is looked for again each time that has doubled.
const FIRST_LOOK: u64 = 32 * STRIDE;
/// What it takes to list a word of a tree, and to put it on a tile.
const UNITS_PER_WORD: u64 = 16;

/// What came of looking ahead.
pub enum Future {
    Seen {
        end: Settled<Pattern>,
        growth: Option<Growth>,
    },
    /// The work that was allowed ran out after so many generations.
    CutShort(u64),
}

/// A limit on the work of looking ahead.
#[derive(Clone, Copy)]
struct Effort {
    meter: Meter,
    units: u64,
}

impl Effort {
    fn is_spent(self) -> bool {
        self.meter.spent() > self.units
    }

    /// The pattern some generations later, unless that takes more than is left.
    fn after(self, pattern: &Pattern, generations: u64) -> Result<Option<Pattern>> {
        let mut leap = Leap::new(pattern, generations)?;
        while !self.is_spent() {
            if let Some(later) = leap.advance()? {
                return Ok(Some(later));
            }
        }
        Ok(None)
    }
}

impl Pattern {
    /// Runs for up to `limit` generations, until all that is left either repeats in place or is a
    /// spaceship that will never meet anything again.
    pub fn settle(&self, limit: u64) -> Result<Settled<Self>> {
        match self.look_ahead(limit, u64::MAX)? {
            Future::Seen { end, .. } => Ok(end),
            Future::CutShort(_) => unreachable!("no work is too much"),
        }
    }

    /// Looks up to `limit` generations ahead, in about so many `units` of work at most.
    pub(in crate::world) fn look_ahead(&self, limit: u64, units: u64) -> Result<Future> {
        let effort = Effort { meter: Meter::start(), units };
        if self.cells.as_tree().is_some_and(|tree| tree.word_count().saturating_mul(UNITS_PER_WORD) > units) {
            return Ok(Future::CutShort(0));
        }
        let mut run = PatternRun::new(self.cell_set()?, self.rule())?;
        let mut next_look = FIRST_LOOK;
        while run.has_stride_before(limit) {
            if effort.is_spent() {
                return Ok(Future::CutShort(run.generation()));
            }
            if let Some(ash) = run.watch(limit)? {
                return self.settled_as(&ash, &run);
            }
            if run.generation() >= next_look || !run.has_stride_before(limit) && run.generation() >= FIRST_LOOK {
                next_look = 2 * run.generation();
                if let Some(future) = self.growing(&run, limit, effort)? {
                    return Ok(future);
                }
            }
        }
        run.skip_to(limit)?;
        let last = run.cells()?;
        match run.settled_lately(limit, &last)? {
            Some(ash) => self.settled_as(&ash, &run),
            None => Ok(Future::Seen { end: Settled::running(self.advanced_to(last, limit)?), growth: None }),
        }
    }

    fn settled_as(&self, ash: &Ash, run: &PatternRun) -> Result<Future> {
        let (lifespan, cells) = run.first_generation_of(ash)?;
        let population = cells.population();
        let mut end = Settled::repeating(lifespan, ash.period(), population, self.advanced_to(cells, lifespan)?);
        if ash.has_ships() {
            end.fate = Fate::Escaping;
        }
        Ok(Future::Seen { end, growth: None })
    }

    /// The future of a pattern that has been growing steadily, if it is still doing so some way beyond the `limit`.
    fn growing(&self, run: &PatternRun, limit: u64, effort: Effort) -> Result<Option<Future>> {
        let Some(growth) = Growth::of(run, self.rule())? else { return Ok(None) };
        // A gun's gliders may yet run into something, and then all could settle.
        let now = self.advanced_to(run.cells()?, run.generation())?;
        let to_limit = limit - run.generation();
        let Some(last) = effort.after(&now, to_limit)? else { return Ok(None) };
        let periods = (to_limit + limit / 8).div_ceil(growth.period);
        let Some(beyond) = effort.after(&last, periods * growth.period - to_limit)? else { return Ok(None) };
        if beyond.exact_population() != now.exact_population() + u128::from(periods) * u128::from(growth.cells) {
            return Ok(None);
        }
        Ok(Some(Future::Seen { end: Settled::running(last), growth: Some(growth) }))
    }
}
