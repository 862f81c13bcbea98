use std::fmt;

/// How a world ends up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// Everything dies.
    Empty,
    /// Nothing changes any more.
    Still,
    /// It repeats, with a period above 1.
    Cycle,
    /// Spaceships fly off a pattern, and whatever they leave behind repeats.
    Escaping,
    /// None of these happened within the limit.
    Running,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Empty => "empty",
            Self::Still => "still",
            Self::Cycle => "cycle",
            Self::Escaping => "escaping",
            Self::Running => "running",
        })
    }
}

/// What settling a world found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settled<W> {
    /// How it ends up.
    pub fate: Fate,
    /// The generations until the final cycle starts, unless it is still running.
    pub lifespan: Option<u64>,
    /// The length of the final cycle, unless it is still running.
    pub period: Option<u64>,
    /// The world at the start of the final cycle, or else at the limit.
    pub result: W,
}

impl<W> Settled<W> {
    pub(super) fn running(result: W) -> Self {
        Self { fate: Fate::Running, lifespan: None, period: None, result }
    }

    pub(super) fn repeating(lifespan: u64, period: u64, population: u64, result: W) -> Self {
        let fate = match (period, population) {
            (1, 0) => Fate::Empty,
            (1, _) => Fate::Still,
            _ => Fate::Cycle,
        };
        Self { fate, lifespan: Some(lifespan), period: Some(period), result }
    }

    pub(crate) fn map<T>(self, convert: impl FnOnce(W) -> T) -> Settled<T> {
        Settled { fate: self.fate, lifespan: self.lifespan, period: self.period, result: convert(self.result) }
    }
}
