use super::run::{MAX_STRIDES, PatternRun};
use crate::{Result, Rule, engine};

/// Periods of the population that must be seen, one after another.
const REPEATS: usize = 3;

/// How a gun or a puffer gains cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Growth {
    /// The fewest generations in which its population always rises by the same amount.
    pub period: u64,
    /// That amount.
    pub cells: u64,
}

impl Growth {
    /// The growth of a run, if it has been steady for the later half of it, and stays so for as long again.
    pub(super) fn of(run: &PatternRun, rule: &Rule) -> Result<Option<Self>> {
        let at_strides = run.populations();
        if Self::in_populations(&at_strides[at_strides.len() / 2..], MAX_STRIDES).is_none() {
            return Ok(None);
        }
        // Strides hide the least period.
        let mut stepper = engine::for_pattern(&run.cells()?, rule)?;
        let mut populations = Vec::new();
        for _ in 0..=run.generation() / 2 {
            populations.try_reserve(1)?;
            populations.push(stepper.population());
            stepper.step(1)?;
        }
        Ok(Self::in_populations(&populations, usize::MAX))
    }

    /// The shortest period that fits all of some populations, counted in them, if it is no longer than `longest`.
    fn in_populations(populations: &[u64], longest: usize) -> Option<Self> {
        (1..=longest.min(populations.len() / REPEATS)).find_map(|period| {
            let cells = populations[period].checked_sub(populations[0]).filter(|&gain| gain > 0)?;
            let is_steady = populations.iter().zip(&populations[period..]).all(|(then, &now)| then + cells == now);
            is_steady.then_some(Self { period: period as u64, cells })
        })
    }
}
