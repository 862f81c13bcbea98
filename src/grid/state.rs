/// What a square holds, by its number. 0 is empty, and every other state is a live cell.
///
/// The public [`Cell`](crate::Cell) names the first three. Inside the crate, cells are stored and passed as states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State(pub u8);

impl State {
    pub const EMPTY: Self = Self(0);
    pub const X: Self = Self(1);
    pub const O: Self = Self(2);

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
}
