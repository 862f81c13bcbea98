//! Looking ahead at a pattern, which may settle, grow steadily, or do neither.

use super::ash::Ash;
use super::growth::Growth;
use super::run::{PatternRun, STRIDE};
use super::{Fate, Settled};
use crate::{Pattern, Result};

/// The generation at which growth is first looked for.
const FIRST_LOOK: u64 = 32 * STRIDE;

/// What came of looking ahead.
pub struct Future {
    pub end: Settled<Pattern>,
    pub growth: Option<Growth>,
}

impl Pattern {
    /// Runs for up to `limit` generations, until all that is left either repeats in place or is a
    /// spaceship that will never meet anything again.
    pub fn settle(&self, limit: u64) -> Result<Settled<Self>> {
        self.look_ahead(limit, &mut 0).map(|future| future.end)
    }

    /// Looks up to `limit` generations ahead. If it fails, as when its budget is spent, it has `reached` so many.
    pub(in crate::world) fn look_ahead(&self, limit: u64, reached: &mut u64) -> Result<Future> {
        let mut run = PatternRun::new(self.cell_set()?, self.rule())?;
        let mut next_look = FIRST_LOOK;
        while run.has_stride_before(limit) {
            if let Some(ash) = run.watch(limit)? {
                return self.settled_as(&ash, &run);
            }
            *reached = run.generation();
            let is_last_look = *reached >= FIRST_LOOK && !run.has_stride_before(limit);
            if *reached < next_look && !is_last_look {
                continue;
            }
            next_look = *reached + *reached / 8;
            if let Some(strides) = Growth::strides_of(&run) {
                if let Some(future) = self.growing(&run, strides, limit)? {
                    return Ok(future);
                }
                // A closer look costs nearly as much as the run so far.
                next_look = 2 * *reached;
            }
        }
        run.skip_to(limit)?;
        let last = run.cells()?;
        match run.settled_lately(limit, &last)? {
            Some(ash) => self.settled_as(&ash, &run),
            None => Ok(Future { end: Settled::running(self.advanced_to(last, limit)?), growth: None }),
        }
    }

    fn settled_as(&self, ash: &Ash, run: &PatternRun) -> Result<Future> {
        let (lifespan, cells) = run.first_generation_of(ash)?;
        let population = cells.population();
        let mut end = Settled::repeating(lifespan, ash.period(), population, self.advanced_to(cells, lifespan)?);
        if ash.has_ships() {
            end.fate = Fate::Escaping;
        }
        Ok(Future { end, growth: None })
    }

    /// The future of a pattern that seems to grow every so many `strides`, if it still does beyond the `limit`.
    fn growing(&self, run: &PatternRun, strides: u64, limit: u64) -> Result<Option<Future>> {
        let now = self.advanced_to(run.cells()?, run.generation())?;
        let Some(growth) = Growth::of(run, strides, &now)? else { return Ok(None) };
        // A gun's gliders may yet run into something, and then all could settle.
        let to_limit = limit - run.generation();
        let last = now.after(to_limit)?;
        let periods = (to_limit + limit / 8).div_ceil(growth.period);
        let beyond = last.after(periods * growth.period - to_limit)?;
        let expected = now.exact_population() + u128::from(periods) * u128::from(growth.cells);
        Ok((beyond.exact_population() == expected)
            .then(|| Future { end: Settled::running(last), growth: Some(growth) }))
    }
}
