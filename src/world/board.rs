use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Pattern;
use super::generation;
use super::rule_choice::RuleChoice;
use crate::engine::{self, BoardStepper, Noise};
use crate::error::invalid;
use crate::grid::{CellSet, Grid, NEIGHBORS, State, Word};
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
    pub(super) choice: RuleChoice,
    boundary: Boundary,
    generation: u64,
}

impl Board {
    /// An empty board with the classic boundary. Its rule is Conway's, or Immigration once it holds an O.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        Grid::new(rows, cols).map(Self::from_grid)
    }

    pub(crate) fn from_grid(grid: Grid) -> Self {
        let choice = RuleChoice::default_for(grid.highest_state());
        Self::assemble(grid, choice, Boundary::Classic, 0)
    }

    pub(super) fn assemble(grid: Grid, choice: RuleChoice, boundary: Boundary, generation: u64) -> Self {
        Self { grid: Arc::new(grid), choice, boundary, generation }
    }

    /// Other cells, in states that the rule has, with all else as it is.
    pub(super) fn with_grid(&self, grid: Grid) -> Self {
        Self::assemble(grid, self.choice.clone(), self.boundary, self.generation)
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
        &self.choice.rule
    }

    /// The boundary.
    pub fn boundary(&self) -> Boundary {
        self.boundary
    }

    /// The generation number.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The same board under another rule. It is refused if the rule lacks a state that the board holds.
    pub fn with_rule(self, rule: Rule) -> Result<Self> {
        Ok(Self { choice: self.choice.with_rule(rule).admitting(self.grid.highest_state())?, ..self })
    }

    /// The same board with another seed for its rule's chances, in place of 0.
    ///
    /// What chance does to a cell depends only on this seed, the generation and the square, on any machine and in
    /// every release.
    pub fn with_noise(mut self, seed: u64) -> Self {
        self.choice.noise = seed;
        self.choice.is_noise_chosen = true;
        self
    }

    /// With the seed that a file has kept. A new rule draws another, as it would have before the board was saved.
    pub(crate) fn with_saved_noise(mut self, seed: u64) -> Self {
        self.choice.noise = seed;
        self
    }

    pub(crate) fn noise(&self) -> u64 {
        self.choice.noise
    }

    /// The same board with another boundary.
    pub fn with_boundary(self, boundary: Boundary) -> Self {
        Self { boundary, ..self }
    }

    /// The same board with another generation number.
    pub fn with_generation(self, generation: u64) -> Result<Self> {
        Ok(Self { generation: generation::checked(generation)?, ..self })
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.grid.population()
    }

    /// The number of squares that hold `cell`.
    pub fn count(&self, cell: Cell) -> u64 {
        self.grid.count(cell.into())
    }

    /// The number of squares in a state.
    pub fn count_state(&self, state: u8) -> u64 {
        self.grid.count(State(state))
    }

    /// The row, column and color of each live cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, Cell)> {
        let cells = self.grid.words(self.bounds()).flat_map(Word::cells);
        cells.map(|(row, col, state)| (row as usize, col as usize, state.cell()))
    }

    /// What a square holds, or `None` if it is off the board.
    pub fn get(&self, row: usize, col: usize) -> Option<Cell> {
        (row < self.rows() && col < self.cols()).then(|| self.grid.get(row, col).cell())
    }

    /// The state of a square, or `None` if it is off the board. Empty is 0, X is 1 and O is 2.
    pub fn state(&self, row: usize, col: usize) -> Option<u8> {
        (row < self.rows() && col < self.cols()).then(|| self.grid.get(row, col).0)
    }

    /// Refuses a square that is off the board.
    pub(crate) fn check_square(&self, row: i64, col: i64) -> Result<(usize, usize)> {
        if self.bounds().contains(row, col) {
            return Ok((row as usize, col as usize));
        }
        let (last_row, last_col) = (self.rows() - 1, self.cols() - 1);
        Err(invalid!("({row}, {col}) is off the board: rows go from 0 to {last_row}, and columns from 0 to {last_col}"))
    }

    /// Refuses a rectangle that is not wholly on the board.
    pub(super) fn check_fit(&self, Bounds { top, left, rows, cols }: Bounds) -> Result<()> {
        self.check_square(top, left)?;
        if rows > self.rows() as i64 - top || cols > self.cols() as i64 - left {
            let size = format!("{}x{}", self.rows(), self.cols());
            return Err(invalid!("a rectangle of {rows}x{cols} does not fit at ({top}, {left}) on a board of {size}"));
        }
        Ok(())
    }

    /// Changes one square.
    pub fn set(&mut self, row: usize, col: usize, cell: Cell) -> Result<()> {
        self.set_state(row, col, cell as u8)
    }

    /// Gives one square a state that the rule has.
    pub fn set_state(&mut self, row: usize, col: usize, state: u8) -> Result<()> {
        self.check_square(row as i64, col as i64)?;
        self.choice = self.choice.admitting(State(state))?;
        self.grid_mut()?.set(row, col, State(state))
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
        self.check_fit(Bounds { top: row as i64, left: col as i64, ..pattern.bounds() })?;
        let cells = pattern.cell_set()?.at(row as i64, col as i64)?;
        self.choice = self.choice.admitting(cells.highest_state())?;
        let grid = self.grid_mut()?;
        cells.words().try_for_each(|word| grid.paint(word))
    }

    /// How many of a square's eight references find a live cell, or `None` if it is off the board.
    pub fn neighbors(&self, row: usize, col: usize) -> Option<usize> {
        let is_alive = |&(row, col): &(usize, usize)| self.grid.get(row, col).is_alive();
        self.get(row, col).is_some().then(|| self.references(row, col).filter(is_alive).count())
    }

    /// The squares that a square's eight references lead to. At any boundary, those refer back to it as often.
    pub(crate) fn references(&self, row: usize, col: usize) -> impl Iterator<Item = (usize, usize)> {
        NEIGHBORS.into_iter().filter_map(move |(down, right)| {
            let row = self.boundary.resolve(row as i64 + down, self.rows())?;
            Some((row, self.boundary.resolve(col as i64 + right, self.cols())?))
        })
    }

    /// The live cells as a pattern, in the same places and under the same rule.
    pub fn to_pattern(&self) -> Result<Pattern> {
        let cells = CellSet::from_words(self.grid.words(self.bounds()))?;
        Pattern::assemble(cells.into(), self.choice.clone(), self.generation)
    }

    pub(super) fn stepper(&self) -> Result<Box<dyn BoardStepper>> {
        engine::for_board(
            &self.grid,
            self.rule(),
            self.boundary,
            Noise { seed: self.noise(), generation: self.generation },
        )
    }

    /// This board with the cells of a stepper that has run it for some generations.
    pub(super) fn advanced_to(&self, stepper: Box<dyn BoardStepper>, generations: u64) -> Result<Self> {
        let grid = stepper.into_cells()?;
        Ok(Self::assemble(grid, self.choice.clone(), self.boundary, generation::add(self.generation, generations)?))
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
        self.grid.fingerprint(0).hash(state);
        self.bounds().hash(state);
    }
}
