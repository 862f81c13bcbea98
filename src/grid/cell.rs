use std::fmt;
use std::str::FromStr;

use super::State;
use super::palette::{Palette, SYMBOLS};
use crate::error::{invalid, quoted};
use crate::{Error, Result};

/// What a square holds. It prints and parses as `-`, `X` or `O`.
///
/// Under a rule of more states, every live one but the second counts as X. [`Board::state`](crate::Board::state) tells
/// them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cell {
    /// Nothing.
    #[default]
    Empty,
    /// A live cell: the only kind under a one-color rule.
    X,
    /// A live cell of the second color.
    O,
}

impl Cell {
    /// Whether this is a live cell of either color.
    pub fn is_alive(self) -> bool {
        self != Self::Empty
    }

    pub(crate) fn symbol(self) -> char {
        SYMBOLS[self as usize].into()
    }
}

impl From<Cell> for State {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self(cell as u8)
    }
}

impl State {
    /// The nearest that the public API has: any live state but O is an X.
    #[inline]
    pub fn cell(self) -> Cell {
        match self {
            Self::EMPTY => Cell::Empty,
            Self::O => Cell::O,
            _ => Cell::X,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let state = text.parse().ok().and_then(Palette::two_color_state);
        state.map(State::cell).ok_or_else(|| invalid!("a cell is \"-\", \"X\" or \"O\", not {}", quoted(text)))
    }
}
