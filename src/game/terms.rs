//! The small nouns of the game.

use std::fmt;
use std::str::FromStr;

use nom::bytes::complete::tag;
use nom::character::complete::{i64 as number, space0, space1};
use nom::combinator::{all_consuming, opt};
use nom::{IResult, Parser};

use crate::error::{invalid, quoted};
use crate::{Cell, Error, Result};

/// A row and a column, counted from 0.
pub type Square = (usize, usize);

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player of the X cells.
    X,
    /// The player of the O cells.
    O,
}

impl Side {
    /// The opponent.
    pub fn other(self) -> Self {
        if self == Self::X { Self::O } else { Self::X }
    }

    /// The side's own cells.
    pub fn cell(self) -> Cell {
        if self == Self::X { Cell::X } else { Cell::O }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell().fmt(f)
    }
}

impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "X" | "x" => Ok(Self::X),
            "O" | "o" => Ok(Self::O),
            _ => Err(invalid!("a side is X or O, not {}", quoted(text))),
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Win(Side),
    /// Neither did.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(side) => write!(f, "{side} wins"),
            Self::Draw => f.write_str("Draw"),
        }
    }
}

/// One turn. It prints and parses as `add 3 12 remove 1 14`, counted from 1 as people do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The empty square to add a cell on: `None` only if the board is full.
    pub add: Option<Square>,
    /// The square of the opposing cell to remove.
    pub remove: Square,
}

/// A square as people count it.
pub fn counted_from_one((row, col): Square) -> String {
    format!("{} {}", row.wrapping_add(1) as i64, col.wrapping_add(1) as i64)
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(add) = self.add {
            write!(f, "add {} ", counted_from_one(add))?;
        }
        write!(f, "remove {}", counted_from_one(self.remove))
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let square = |word: &'static str| {
            (tag(word), space1, number, space1, number, space0).map(|(_, _, row, _, col, _): (_, _, i64, _, i64, _)| {
                (row.wrapping_sub(1) as usize, col.wrapping_sub(1) as usize)
            })
        };
        let parsed: IResult<_, _, ()> = all_consuming((opt(square("add")), square("remove"))).parse(text);
        let (_, (add, remove)) =
            parsed.map_err(|_| invalid!("expected `add ROW COL remove ROW COL`, found {}", quoted(text)))?;
        Ok(Self { add, remove })
    }
}
