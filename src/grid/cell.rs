use std::fmt;
use std::str::FromStr;

use crate::error::{invalid, quoted};
use crate::{Error, Result};

/// What a square holds. It prints and parses as `-`, `X` or `O`.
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
    /// In the order of the numbers that stand for them in files.
    pub(crate) const ALL: [Self; 3] = [Self::Empty, Self::X, Self::O];

    /// Whether this is a live cell of either color.
    pub fn is_alive(self) -> bool {
        self != Self::Empty
    }

    /// The cell at `bit` of a word of each plane.
    pub(crate) fn at([live, o]: [u64; 2], bit: u32) -> Self {
        Self::ALL[((live >> bit & 1) + (o >> bit & 1)) as usize]
    }

    /// A word of each plane, with this cell wherever `mask` is set.
    pub(crate) fn spread(self, mask: u64) -> [u64; 2] {
        [mask * u64::from(self.is_alive()), mask * u64::from(self == Self::O)]
    }

    pub(crate) fn symbol(self) -> &'static str {
        ["-", "X", "O"][self as usize]
    }

    /// Reads a symbol as people type it.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '-' | '.' => Some(Self::Empty),
            'X' | 'x' => Some(Self::X),
            'O' | 'o' => Some(Self::O),
            _ => None,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.symbol())
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let cell = text.parse().ok().and_then(Self::from_symbol);
        cell.ok_or_else(|| invalid!("a cell is \"-\", \"X\" or \"O\", not {}", quoted(text)))
    }
}
