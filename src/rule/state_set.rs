use std::ops::{BitAnd, RangeInclusive, Sub};

use crate::grid::{State, ones};

/// Any of the 256 states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StateSet([u64; 4]);

impl StateSet {
    pub fn of(state: State) -> Self {
        Self::from_iter([state])
    }

    /// Every state of a rule that has so many.
    pub fn all(states: usize) -> Self {
        let below = |word: usize| !u64::MAX.unbounded_shl(states.saturating_sub(64 * word) as u32);
        Self(std::array::from_fn(below))
    }

    pub fn contains(self, state: State) -> bool {
        self.0[state.index() / 64] >> (state.0 % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn iter(self) -> impl Iterator<Item = State> {
        (0..4).flat_map(move |word| ones(self.0[word]).map(move |bit| State(64 * word as u8 + bit as u8)))
    }

    pub fn lowest(self) -> Option<State> {
        self.iter().next()
    }

    pub fn highest(self) -> Option<State> {
        let word = self.0.iter().rposition(|&bits| bits != 0)?;
        Some(State(64 * word as u8 + self.0[word].ilog2() as u8))
    }

    /// Its runs of consecutive states.
    pub fn ranges(self) -> impl Iterator<Item = RangeInclusive<u8>> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let first = rest.lowest()?;
            let gaps = Self::all(256) - Self::all(first.index()) - rest;
            let end = gaps.lowest().map_or(256, State::index);
            rest = rest - Self::all(end);
            Some(first.0..=(end - 1) as u8)
        })
    }
}

impl FromIterator<State> for StateSet {
    fn from_iter<I: IntoIterator<Item = State>>(states: I) -> Self {
        let mut set = Self::default();
        for state in states {
            set.0[state.index() / 64] |= 1 << (state.0 % 64);
        }
        set
    }
}

impl BitAnd for StateSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for StateSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
