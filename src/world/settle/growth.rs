use super::populations::MAX_STRIDES;
use super::run::{PatternRun, STRIDE};
use crate::{Pattern, Result, engine};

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
    /// The period in strides with which a run has grown for the later half of its time, if it has.
    pub(super) fn strides_of(run: &PatternRun) -> Option<u64> {
        let populations = run.populations();
        Self::in_populations(&populations[populations.len() / 2..], MAX_STRIDES).map(|growth| growth.period)
    }

    /// The growth of such a run from `now` on, a generation at a time, since its `strides` hide the least period.
    pub(super) fn of(run: &PatternRun, strides: u64, now: &Pattern) -> Result<Option<Self>> {
        let mut stepper = engine::for_pattern(now.cell_set()?, now.rule())?;
        let mut populations = Vec::new();
        // They may hide a longer one too, which a later and longer look will find.
        for _ in 0..(REPEATS as u64 * strides * STRIDE).max(run.generation() / 4) {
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
