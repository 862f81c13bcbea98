//! Joining, moving and turning a world, whether it is a board or a pattern. A board stays a board.

use super::shaping::turn;
use super::{Board, Flip, World};
use crate::error::invalid;
use crate::grid::{CellSet, Grid, SetOperation, Transform, check_coordinate};
use crate::{Boundary, Bounds, Result};

impl World {
    /// Of two patterns, or of two boards of one size. A board has this one's rule, boundary and generation.
    pub(crate) fn combined(&self, other: &Self, operation: SetOperation) -> Result<Self> {
        match (self, other) {
            (Self::Pattern(a), Self::Pattern(b)) => Ok(Self::Pattern(match operation {
                SetOperation::Union => a.union(b),
                SetOperation::Difference => a.difference(b),
                SetOperation::Intersection => a.intersection(b),
                SetOperation::Xor => a.xor(b),
            }?)),
            _ => {
                let (a, b) = boards_of_one_size(self, other)?;
                Ok(a.with_cells_from(other, a.grid().combined(b.grid(), operation)?)?.into())
            }
        }
    }

    /// How many squares have another state in the other world.
    pub(crate) fn distance(&self, other: &Self) -> Result<u64> {
        let (Self::Pattern(a), Self::Pattern(b)) = (self, other) else {
            return boards_of_one_size(self, other).map(|(a, b)| a.grid().distance(b.grid()));
        };
        let (a, b) = (a.cell_set()?, b.cell_set()?);
        let changed = a.cells().filter(|&(row, col, state)| b.get(row, col) != state).count();
        Ok(changed as u64 + b.difference(a)?.population())
    }

    /// Moved down and to the right. On a board, cells wrap around a doughnut, and may not leave any other.
    pub(crate) fn shifted(&self, rows: i64, cols: i64) -> Result<Self> {
        match self {
            Self::Board(board) => board.shifted(rows, cols).map(Self::Board),
            Self::Pattern(pattern) => pattern.shifted(rows, cols).map(Self::Pattern),
        }
    }

    pub(crate) fn rotated(&self, degrees: i64) -> Result<Self> {
        self.transformed(turn(degrees)?)
    }

    pub(crate) fn flipped(&self, way: Flip) -> Result<Self> {
        self.transformed(way.transform())
    }

    fn transformed(&self, transform: Transform) -> Result<Self> {
        match self {
            Self::Board(board) => Ok(board.with_grid(board.grid().transformed(transform)?).into()),
            Self::Pattern(pattern) => pattern.transformed(transform).map(Self::Pattern),
        }
    }

    /// With all the squares within the bounds of `other`, empty or not, copied in at a square.
    pub(crate) fn pasted(&self, other: &Self, row: i64, col: i64) -> Result<Self> {
        let source = other.bounds();
        match self {
            Self::Board(board) => {
                board.check_fit(Bounds { top: row, left: col, ..source })?;
                let mut grid = board.grid().try_clone()?;
                if source.area() > 0 {
                    grid.paste(&other.grid_of(source)?, row, col)?;
                }
                Ok(board.with_cells_from(other, grid)?.into())
            }
            Self::Pattern(pattern) => {
                let area = Bounds { top: check_coordinate(row)?, left: check_coordinate(col)?, ..source };
                let cleared = pattern.cell_set()?.words().map(|word| word.without(area));
                let added = other.cell_set()?.shifted(row - source.top, col - source.left)?;
                Ok(pattern.with_cells(CellSet::from_words(cleared.chain(added.words()))?)?.into())
            }
        }
    }
}

impl Board {
    /// With a grid that may hold cells of `other`, whose states this board's rule must have.
    pub(super) fn with_cells_from(&self, other: &World, grid: Grid) -> Result<Self> {
        let mut board = self.with_grid(grid);
        if other.rule().states() > self.rule().states() {
            board.choice = self.choice.admitting(board.grid().highest_state())?;
        }
        Ok(board)
    }

    fn shifted(&self, down: i64, right: i64) -> Result<Self> {
        let Bounds { rows, cols, .. } = self.bounds();
        let mut grid = Grid::new(self.rows(), self.cols())?;
        if self.boundary() == Boundary::Doughnut {
            let (top, left) = (down.rem_euclid(rows), right.rem_euclid(cols));
            for (top, left) in [(top, left), (top - rows, left), (top, left - cols), (top - rows, left - cols)] {
                grid.paste(self.grid(), top, left)?;
            }
            return Ok(self.with_grid(grid));
        }
        grid.paste(self.grid(), down.clamp(-rows, rows), right.clamp(-cols, cols))?;
        match self.population() - grid.population() {
            0 => Ok(self.with_grid(grid)),
            lost => Err(invalid!(
                "a shift by ({down}, {right}) would move {lost} of the cells off the board; only a doughnut wraps"
            )),
        }
    }
}

fn boards_of_one_size<'a>(a: &'a World, b: &'a World) -> Result<(&'a Board, &'a Board)> {
    let (World::Board(a), World::Board(b)) = (a, b) else {
        return Err(invalid!(
            "this works on two boards or on two patterns, not on one of each; `place` adds a pattern to a board, and \
             `to_pattern` makes a pattern of a board"
        ));
    };
    if a.bounds() != b.bounds() {
        let [a, b] = [a, b].map(|board| format!("{}x{}", board.rows(), board.cols()));
        return Err(invalid!("the two boards must have one size, and they are {a} and {b}"));
    }
    Ok((a, b))
}
