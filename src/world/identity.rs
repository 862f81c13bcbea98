use std::fmt;

use super::motion::Motion;
use super::settle::Future;
use super::{Growth, Pattern, Settled, apgcode};
use crate::{Budget, Error, Result, budget};

/// What sort of thing a pattern is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It has no cells.
    Empty,
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back in another place.
    Spaceship,
    /// It was not seen to come back.
    Evolving,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Empty => "empty",
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Evolving => "evolving",
        })
    }
}

/// What [`Pattern::identify`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// What sort of thing it is.
    pub kind: Kind,
    /// The generations that it takes to come back, if it does.
    pub period: Option<u64>,
    /// The rows and columns that it has moved by then.
    pub displacement: Option<(i64, i64)>,
    /// Its name on Catagolue, if it comes back and spans at most 10,000 squares. It ignores color.
    pub apgcode: Option<String>,
    /// The generations that it takes to settle, if it does within the limit.
    pub lifespan: Option<u64>,
    /// How it gains cells, if it is a gun or a puffer that is still doing so steadily beyond the limit.
    pub growth: Option<Growth>,
}

impl Identity {
    const UNKNOWN: Self =
        Self { kind: Kind::Evolving, period: None, displacement: None, apgcode: None, lifespan: None, growth: None };
}

impl Pattern {
    /// Finds out what the pattern is, looking up to `limit` generations ahead. One that comes back by then is always known.
    ///
    /// ```
    /// use lifeloom::{Kind, Pattern};
    ///
    /// let it = "bo$2bo$3o!".parse::<Pattern>()?.identify(100)?;
    /// assert_eq!((it.kind, it.period, it.apgcode.as_deref()), (Kind::Spaceship, Some(4), Some("xq4_153")));
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn identify(&self, limit: u64) -> Result<Identity> {
        self.identity(self.look_ahead(limit, &mut 0)?)
    }

    /// The same, but it gives up when a budget is spent. It also returns how many generations it looked ahead.
    pub(crate) fn identify_within(&self, limit: u64, budget: Budget) -> Result<(Identity, u64)> {
        let mut reached = 0;
        match budget::within(budget, || self.look_ahead(limit, &mut reached)) {
            Err(Error::BudgetSpent) => Ok((Identity::UNKNOWN, reached)),
            future => Ok((self.identity(future?)?, limit)),
        }
    }

    /// How it comes back, if it does, given how it will `end`.
    pub(super) fn motion(&self, end: &Settled<Self>) -> Result<Option<Motion>> {
        // Only a pattern that has settled from the start can come back.
        let (Some(0), Some(period)) = (end.lifespan, end.period) else { return Ok(None) };
        Motion::of(self.cell_set()?, self.rule(), period)
    }

    fn identity(&self, Future { end, growth }: Future) -> Result<Identity> {
        let unknown = Identity { lifespan: end.lifespan, growth, ..Identity::UNKNOWN };
        if self.cell_set()?.is_empty() {
            return Ok(Identity { kind: Kind::Empty, ..unknown });
        }
        let Some(motion) = self.motion(&end)? else { return Ok(unknown) };
        let kind = if motion.travels() {
            Kind::Spaceship
        } else if motion.period == 1 {
            Kind::StillLife
        } else {
            Kind::Oscillator
        };
        let shape = self.colorless()?;
        let apgcode = apgcode::of(shape.cell_set()?, shape.rule(), motion.period)?;
        Ok(Identity { kind, period: Some(motion.period), displacement: Some(motion.displacement), apgcode, ..unknown })
    }
}
