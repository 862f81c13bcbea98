use crate::Result;
use crate::error::invalid;

/// As many as a byte can tell apart.
const MAX_STATES: usize = 256;

/// Refuses a number of states that no rule can have.
pub fn check_states(states: u64) -> Result<usize> {
    if !(2..=MAX_STATES as u64).contains(&states) {
        return Err(invalid!("a rule has 2 to {MAX_STATES} states, not {states}"));
    }
    Ok(states as usize)
}

/// What a square holds, by its number. 0 is empty, and every other state is a live cell.
///
/// The public [`Cell`](crate::Cell) names the first three. Inside the crate, cells are stored and passed as states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State(pub u8);

impl State {
    pub const EMPTY: Self = Self(0);
    pub const X: Self = Self(1);
    pub const O: Self = Self(2);

    /// The first so many states.
    pub fn all(states: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..states).map(|number| Self(number as u8))
    }

    /// The states of live cells, among the first `states`.
    pub fn live(states: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (1..states).map(|number| Self(number as u8))
    }

    pub fn is_alive(self) -> bool {
        self != Self::EMPTY
    }

    /// Its place in a table that has an entry for each state.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// As RLE writes it where there are over two: `.`, `A` to `X`, `pA` to `pX`, `qA` and so on.
    pub fn letters(self) -> String {
        let Some(above_x) = self.0.checked_sub(1) else { return ".".to_owned() };
        let prefix = (above_x >= 24).then(|| b'o' + above_x / 24);
        prefix.into_iter().chain([b'A' + above_x % 24]).map(char::from).collect()
    }
}
