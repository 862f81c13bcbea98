//! The symmetries of soups, by our names and by Catagolue's.

use std::fmt;
use std::str::FromStr;

use super::{Board, Random};
use crate::error::{invalid, quoted};
use crate::grid::{Grid, Transform};
use crate::{Error, Result};

/// A symmetry that a random board can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// The same after a half turn.
    C2,
    /// The same after a quarter turn.
    C4,
    /// The same left to right.
    D2,
    /// The same left to right and top to bottom.
    D4,
    /// The same after any turn or reflection.
    D8,
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::C2 => "C2",
            Self::C4 => "C4",
            Self::D2 => "D2",
            Self::D4 => "D4",
            Self::D8 => "D8",
        })
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let all = [Self::C2, Self::C4, Self::D2, Self::D4, Self::D8];
        let found = all.into_iter().find(|symmetry| symmetry.to_string().eq_ignore_ascii_case(text));
        found.ok_or_else(|| invalid!("a symmetry is C2, C4, D2, D4 or D8, not {}", quoted(text)))
    }
}

/// Whether the lines through a board's middle run through squares, which takes an odd side, or between them.
#[derive(Clone, Copy)]
enum Sides {
    Any,
    OddRows,
    EvenRows,
    Odd,
    Even,
    OddAndEven,
}

impl Sides {
    /// The largest such size within the given one.
    fn within(self, rows: usize, cols: usize) -> (usize, usize) {
        let odd = |side: usize| side - (1 - side % 2);
        let even = |side: usize| side - side % 2;
        match self {
            Self::OddRows => (odd(rows), cols),
            Self::EvenRows => (even(rows), cols),
            Self::Odd => (odd(rows), odd(cols)),
            Self::Even => (even(rows), even(cols)),
            Self::OddAndEven if rows % 2 == cols % 2 => (odd(rows), even(cols)),
            Self::OddAndEven | Self::Any => (rows, cols),
        }
    }
}

// The transforms that leave a board as it is, besides the identity.
const HALF_TURN: &[Transform] = &[Transform::HALF_TURN];
const TURNS: &[Transform] = &[Transform::QUARTER_TURN, Transform::HALF_TURN, Transform::THREE_QUARTER_TURN];
const AXES: &[Transform] = &[Transform::LEFT_TO_RIGHT, Transform::TOP_TO_BOTTOM, Transform::HALF_TURN];
const DIAGONALS: &[Transform] = &[Transform::DIAGONAL, Transform::ANTIDIAGONAL, Transform::HALF_TURN];
const ALL: &[Transform] = Transform::SQUARE.split_at(1).1;

const NAMED: [(&str, &[Transform], Sides); 21] = [
    ("C2", HALF_TURN, Sides::Any),
    ("C4", TURNS, Sides::Any),
    ("D2", &[Transform::LEFT_TO_RIGHT], Sides::Any),
    ("D4", AXES, Sides::Any),
    ("D8", ALL, Sides::Any),
    ("C1", &[], Sides::Any),
    ("C2_1", HALF_TURN, Sides::Odd),
    ("C2_2", HALF_TURN, Sides::OddAndEven),
    ("C2_4", HALF_TURN, Sides::Even),
    ("C4_1", TURNS, Sides::Odd),
    ("C4_4", TURNS, Sides::Even),
    ("D2_+1", &[Transform::TOP_TO_BOTTOM], Sides::OddRows),
    ("D2_+2", &[Transform::TOP_TO_BOTTOM], Sides::EvenRows),
    ("D2_x", &[Transform::DIAGONAL], Sides::Any),
    ("D4_+1", AXES, Sides::Odd),
    ("D4_+2", AXES, Sides::OddAndEven),
    ("D4_+4", AXES, Sides::Even),
    ("D4_x1", DIAGONALS, Sides::Odd),
    ("D4_x4", DIAGONALS, Sides::Even),
    ("D8_1", ALL, Sides::Odd),
    ("D8_4", ALL, Sides::Even),
];

fn named(name: &str) -> Result<(&'static [Transform], Sides)> {
    let found = NAMED.into_iter().find(|(known, ..)| known.eq_ignore_ascii_case(name));
    found.map(|(_, transforms, sides)| (transforms, sides)).ok_or_else(|| {
        invalid!("a symmetry is one of {}, not {}", NAMED.map(|(known, ..)| known).join(", "), quoted(name))
    })
}

impl Board {
    /// The board made symmetric: each square copies the first of its images in reading order.
    pub fn symmetric(&self, symmetry: Symmetry) -> Result<Self> {
        let name = symmetry.to_string();
        self.folded(&name, named(&name)?.0)
    }

    /// A soup with a symmetry of any name. It has a row or a column fewer if the name asks for another middle.
    pub(crate) fn symmetric_soup(
        rows: usize,
        cols: usize,
        density: f64,
        name: &str,
        random: &mut Random,
    ) -> Result<Self> {
        let (transforms, sides) = named(name)?;
        Grid::check_size(rows as u64, cols as u64)?;
        let (fitting_rows, fitting_cols) = sides.within(rows, cols);
        if fitting_rows.min(fitting_cols) == 0 {
            return Err(invalid!("a board of {rows}x{cols} is too small for the symmetry {name}"));
        }
        Self::soup(fitting_rows, fitting_cols, density, random)?.folded(name, transforms)
    }

    fn folded(&self, name: &str, transforms: &[Transform]) -> Result<Self> {
        let (rows, cols) = (self.rows(), self.cols());
        if rows != cols && transforms.iter().any(|transform| transform.swaps_rows_and_columns()) {
            return Err(invalid!("the symmetry {name} needs a square board, not {rows}x{cols}"));
        }
        self.redrawn(|row, col, _| {
            let images = transforms.iter().map(|transform| transform.apply_within((rows, cols), row, col));
            let (row, col) = images.fold((row, col), Ord::min);
            self.grid().get(row, col)
        })
    }
}
