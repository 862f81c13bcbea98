//! Making patterns out of patterns.

use std::str::FromStr;

use super::Pattern;
use crate::error::{invalid, quoted};
use crate::grid::{CellSet, CellSetBuilder, NEIGHBORS, State, Transform, check_coordinate};
use crate::{Bounds, Cell, Error, Result, budget};

/// A way to reflect a pattern. It parses from its name in lowercase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flip {
    /// Left to right.
    Horizontal,
    /// Top to bottom.
    Vertical,
    /// Rows become columns.
    Diagonal,
}

impl FromStr for Flip {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "horizontal" => Ok(Self::Horizontal),
            "vertical" => Ok(Self::Vertical),
            "diagonal" => Ok(Self::Diagonal),
            _ => Err(invalid!("a flip is horizontal, vertical or diagonal, not {}", quoted(text))),
        }
    }
}

impl Flip {
    pub(super) fn transform(self) -> Transform {
        match self {
            Self::Horizontal => Transform::LEFT_TO_RIGHT,
            Self::Vertical => Transform::TOP_TO_BOTTOM,
            Self::Diagonal => Transform::DIAGONAL,
        }
    }
}

/// The clockwise turn by some degrees.
pub fn turn(degrees: i64) -> Result<Transform> {
    match degrees.rem_euclid(360) {
        0 => Ok(Transform::IDENTITY),
        90 => Ok(Transform::QUARTER_TURN),
        180 => Ok(Transform::HALF_TURN),
        270 => Ok(Transform::THREE_QUARTER_TURN),
        _ => Err(invalid!("a world turns by a multiple of 90 degrees, not {degrees}")),
    }
}

impl Pattern {
    fn combined(&self, other: &Self, cells: CellSet) -> Result<Self> {
        Self::assemble(cells.into(), self.choice.joined(&other.choice)?, self.generation())
    }

    /// The cells of both. Where they overlap, the colors are those of `other`.
    ///
    /// ```
    /// use lifeloom::{Cell, Flip, Pattern};
    ///
    /// let left: Pattern = "XX-X".parse()?;
    /// let right = left.flipped(Flip::Horizontal)?.colored(Cell::O)?.at(0, 5)?;
    /// assert_eq!(left.union(&right)?.to_string(), "XX-X-O-OO");
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn union(&self, other: &Self) -> Result<Self> {
        self.combined(other, CellSet::union([self.cell_set()?, other.cell_set()?])?)
    }

    /// The cells on squares that `other` leaves empty.
    pub fn difference(&self, other: &Self) -> Result<Self> {
        self.combined(other, self.cell_set()?.difference(other.cell_set()?)?)
    }

    /// The cells on squares that `other` occupies too.
    pub fn intersection(&self, other: &Self) -> Result<Self> {
        self.combined(other, self.cell_set()?.intersection(other.cell_set()?)?)
    }

    /// The cells on squares that only one of the two occupies.
    pub fn xor(&self, other: &Self) -> Result<Self> {
        self.difference(other)?.union(&other.difference(self)?)
    }

    /// Moved so that the top left corner of its bounds is at a square.
    pub fn at(&self, row: i64, col: i64) -> Result<Self> {
        self.with_cells(self.cells.at(row, col)?)
    }

    /// Moved down and to the right.
    pub fn shifted(&self, rows: i64, cols: i64) -> Result<Self> {
        self.with_cells(self.cells.shifted(rows, cols)?)
    }

    pub(super) fn transformed(&self, transform: Transform) -> Result<Self> {
        if transform == Transform::IDENTITY {
            return Ok(self.clone());
        }
        let Bounds { top, left, .. } = self.bounds();
        self.with_cells(self.cell_set()?.transformed(transform)?.at(top, left)?)
    }

    /// Turned clockwise by a multiple of 90 degrees. The top left corner of its bounds stays put.
    pub fn rotated(&self, degrees: i64) -> Result<Self> {
        self.transformed(turn(degrees)?)
    }

    /// Reflected. The top left corner of its bounds stays put.
    pub fn flipped(&self, way: Flip) -> Result<Self> {
        self.transformed(way.transform())
    }

    /// Its different turns and reflections, beginning with itself. The top left corner of its bounds stays put.
    pub(crate) fn orientations(&self) -> Result<Vec<Self>> {
        let Bounds { top, left, .. } = self.bounds();
        self.cell_set()?.orientations()?.iter().map(|cells| self.with_cells(cells.at(top, left)?)).collect()
    }

    /// `down` × `across` copies, with `gap` empty squares between them.
    pub fn tiled(&self, down: u64, across: u64, gap: u64) -> Result<Self> {
        let bounds = self.bounds();
        let words = self.cell_set()?.stretches();
        if words.is_empty() || down == 0 || across == 0 {
            return self.with_cells(CellSet::default());
        }
        // The fewest words that the copies could take, so that an absurd number is refused at once.
        let occupied_rows = words.chunk_by(|a, b| a.row == b.row).count() as u64;
        let words_per_row = across.saturating_mul((bounds.cols as u64).saturating_add(gap).min(64)).div_ceil(64);
        CellSetBuilder::check_size(words_per_row.saturating_mul(occupied_rows).saturating_mul(down))?;
        let gap = check_coordinate(gap)?;
        let (row_step, col_step) = (bounds.rows + gap, bounds.cols + gap);
        check_coordinate(i128::from(down - 1) * i128::from(row_step))?;
        check_coordinate(i128::from(across - 1) * i128::from(col_step))?;

        let row_of_copies = repeated(self.cell_set()?, across, (0, col_step))?;
        self.with_cells(repeated(&row_of_copies, down, (row_step, 0))?)
    }

    /// With every live cell turned into `cell`.
    pub fn colored(&self, cell: Cell) -> Result<Self> {
        self.in_state(cell.into())
    }

    pub(crate) fn in_state(&self, state: State) -> Result<Self> {
        let words = self.cell_set()?.words().map(|word| word.colored(state));
        self.with_cells(CellSet::from_words(words)?)
    }

    /// The same one of its eight turns and reflections, at the origin, whichever of them it starts as.
    pub fn canonical(&self) -> Result<Self> {
        let all = self.cell_set()?.orientations()?;
        self.with_cells(all.into_iter().min_by(|a, b| a.cells().cmp(b.cells())).unwrap_or_default())
    }

    /// Whether any cell is on or beside a cell of `other`.
    pub fn touches(&self, other: &Self) -> Result<bool> {
        let cells = self.cell_set()?;
        budget::spend(cells.population())?;
        let offsets = || NEIGHBORS.into_iter().chain([(0, 0)]);
        let meets = |row: i64, col: i64| offsets().any(|(down, right)| other.get(row + down, col + right).is_alive());
        Ok(cells.cells().any(|(row, col, _)| meets(row, col)))
    }
}

/// `count` copies of `cells`, each that many rows and columns on from the one before.
fn repeated(cells: &CellSet, count: u64, (rows, cols): (i64, i64)) -> Result<CellSet> {
    let mut builder = CellSetBuilder::default();
    for copy in 0..count as i64 {
        budget::spend(1)?;
        builder.push_shifted(cells, copy * rows, copy * cols)?;
    }
    builder.finish()
}
