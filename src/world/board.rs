use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Pattern;
use super::law::{Law, later};
use crate::engine::Bounded;
use crate::error::invalid;
use crate::grid::{AROUND, CellSet, Grid, Word};
use crate::{Boundary, Bounds, Cell, Result, Rule};

/// Rows and columns of cells, with a rule, a boundary and a generation number.
///
/// Clones share their cells until one of them changes. Boards are equal when their cells are.
///
/// ```
/// use lifeloom::{Board, Boundary};
///
/// let board: Board = "X--\nX--\nX--".parse()?;
/// assert_eq!(board.after(1)?.to_string(), "---\nXX-\n---");
/// assert_eq!(board.with_boundary(Boundary::Doughnut).after(1)?.population(), 9);
/// # Ok::<(), lifeloom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    grid: Arc<Grid>,
    pub(super) law: Law,
    boundary: Boundary,
    generation: u64,
}

impl Board {
    /// An empty board with the classic boundary. Its rule is Conway's, or Immigration once it holds an O.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        Grid::new(rows, cols).map(Self::from_grid)
    }

    pub(crate) fn from_grid(grid: Grid) -> Self {
        let law = Law::usual(grid.count(Cell::O) > 0);
        Self::assemble(grid, law, Boundary::Classic, 0)
    }

    pub(super) fn assemble(grid: Grid, law: Law, boundary: Boundary, generation: u64) -> Self {
        Self { grid: Arc::new(grid), law, boundary, generation }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    fn grid_mut(&mut self) -> Result<&mut Grid> {
        if Arc::get_mut(&mut self.grid).is_none() {
            self.grid = Arc::new(self.grid.try_clone()?);
        }
        Ok(Arc::get_mut(&mut self.grid).expect("the grid was just made ours alone"))
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.grid.rows()
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.grid.cols()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.grid.bounds()
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.law.rule
    }

    /// The boundary.
    pub fn boundary(&self) -> Boundary {
        self.boundary
    }

    /// The generation number.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The same board under another rule. A one-color rule is refused if the board holds an O.
    pub fn with_rule(self, rule: Rule) -> Result<Self> {
        Ok(Self { law: Law::chosen(rule, self.count(Cell::O) > 0)?, ..self })
    }

    /// The same board with another boundary.
    pub fn with_boundary(self, boundary: Boundary) -> Self {
        Self { boundary, ..self }
    }

    /// The same board with another generation number.
    pub fn with_generation(self, generation: u64) -> Result<Self> {
        Ok(Self { generation: later(0, generation)?, ..self })
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.grid.population()
    }

    /// The number of squares that hold `cell`.
    pub fn count(&self, cell: Cell) -> u64 {
        self.grid.count(cell)
    }

    /// The row, column and color of each live cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, Cell)> {
        self.grid.words(self.bounds()).flat_map(Word::cells).map(|(row, col, cell)| (row as usize, col as usize, cell))
    }

    /// What a square holds, or `None` if it is off the board.
    pub fn get(&self, row: usize, col: usize) -> Option<Cell> {
        (row < self.rows() && col < self.cols()).then(|| self.grid.get(row, col))
    }

    /// Refuses a square that is off the board.
    pub(crate) fn check_square(&self, row: i64, col: i64) -> Result<(usize, usize)> {
        if self.bounds().contains(row, col) {
            return Ok((row as usize, col as usize));
        }
        let (last_row, last_col) = (self.rows() - 1, self.cols() - 1);
        Err(invalid!("({row}, {col}) is off the board: rows go from 0 to {last_row}, and columns from 0 to {last_col}"))
    }

    /// Changes one square.
    pub fn set(&mut self, row: usize, col: usize, cell: Cell) -> Result<()> {
        self.check_square(row as i64, col as i64)?;
        self.law = self.law.admitting(cell == Cell::O)?;
        self.grid_mut()?.set(row, col, cell)
    }

    /// Adds the live cells of a pattern, with the corner of its bounds at a square. They must all fit.
    ///
    /// ```
    /// let mut board = lifeloom::Board::new(1, 5)?;
    /// board.place(&"blinker".parse()?, 0, 2)?;
    /// assert_eq!(board.to_string(), "--XXX");
    /// assert!(board.place(&"blinker".parse()?, 0, 3).is_err());
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn place(&mut self, pattern: &Pattern, row: usize, col: usize) -> Result<()> {
        let (Bounds { rows, cols, .. }, (row, col)) = (pattern.bounds(), self.check_square(row as i64, col as i64)?);
        if rows > (self.rows() - row) as i64 || cols > (self.cols() - col) as i64 {
            let size = format!("{}x{}", self.rows(), self.cols());
            return Err(invalid!("a pattern of {rows}x{cols} does not fit at ({row}, {col}) on a board of {size}"));
        }
        let cells = pattern.cell_set().at(row as i64, col as i64)?;
        self.law = self.law.admitting(cells.count_o() > 0)?;
        let grid = self.grid_mut()?;
        cells.words().iter().try_for_each(|word| grid.paint(word.row as usize, word.strip as usize, word.planes))
    }

    /// How many of a square's eight references find a live cell, or `None` if it is off the board.
    pub fn neighbors(&self, row: usize, col: usize) -> Option<usize> {
        let is_alive = |&(row, col): &(usize, usize)| self.grid.get(row, col).is_alive();
        self.get(row, col).map(|_| self.references(row, col).filter(is_alive).count())
    }

    /// The squares that a square's eight references lead to. At any boundary, those refer back to it as often.
    pub(crate) fn references(&self, row: usize, col: usize) -> impl Iterator<Item = (usize, usize)> {
        AROUND.into_iter().filter_map(move |(down, right)| {
            let row = self.boundary.resolve(row as i64 + down, self.rows())?;
            Some((row, self.boundary.resolve(col as i64 + right, self.cols())?))
        })
    }

    /// The live cells as a pattern, in the same places and under the same rule.
    pub fn to_pattern(&self) -> Result<Pattern> {
        Pattern::assemble(CellSet::from_words(self.grid.words(self.bounds()))?, self.law.clone(), self.generation)
    }

    pub(super) fn start(&self) -> Result<Bounded> {
        Bounded::new(&self.grid, self.rule(), self.boundary)
    }

    /// This board as the engine left it, some generations on.
    pub(super) fn resumed(&self, running: Bounded, generations: u64) -> Result<Self> {
        Ok(Self::assemble(running.into_grid()?, self.law.clone(), self.boundary, later(self.generation, generations)?))
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.grid.words(self.bounds()).for_each(|word| word.hash(state));
        self.bounds().hash(state);
    }
}
