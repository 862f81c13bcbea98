use super::rule_choice::RuleChoice;
use super::{Board, Pattern, Settled};
use crate::error::invalid;
use crate::grid::{CellSet, Grid, Quadtree, State, Word, check_coordinate};
use crate::{Boundary, Bounds, Cell, Result, Rule};

/// A board or a pattern: what a file holds.
///
/// ```
/// use lifeloom::{Boundary, World};
///
/// let world: World = "3o!".parse()?;
/// assert_eq!(world.boundary(), None);
/// let board = world.to_board_of(1, 5)?;
/// assert_eq!((board.to_string().as_str(), board.boundary()), ("-XXX-", Boundary::Classic));
/// # Ok::<(), lifeloom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum World {
    /// Rows and columns, with a boundary.
    Board(Board),
    /// Cells on the unbounded plane.
    Pattern(Pattern),
}

/// Runs the same code on whichever a world is, a board or a pattern.
macro_rules! delegate {
    ($world:expr, $it:ident => $body:expr) => {
        match $world {
            World::Board($it) => $body,
            World::Pattern($it) => $body,
        }
    };
}

impl World {
    /// The empty squares around a pattern that is put on a board of no given size.
    const MARGIN: i64 = 16;

    /// The whole of a board, or the smallest rectangle around a pattern.
    pub fn bounds(&self) -> Bounds {
        delegate!(self, world => world.bounds())
    }

    /// The number of live cells. More than a `u64` holds count as its largest.
    pub fn population(&self) -> u64 {
        delegate!(self, world => world.population())
    }

    pub(crate) fn exact_population(&self) -> u128 {
        match self {
            Self::Board(board) => board.population().into(),
            Self::Pattern(pattern) => pattern.exact_population(),
        }
    }

    /// The number of squares within the bounds that hold `cell`.
    pub fn count(&self, cell: Cell) -> u64 {
        delegate!(self, world => world.count(cell))
    }

    /// The same for any state.
    pub fn count_state(&self, state: u8) -> u64 {
        delegate!(self, world => world.count_state(state))
    }

    /// [`World::count_state`] for each state of its palette, in one pass where it can be.
    pub(crate) fn counts_by_state(&self) -> Vec<u64> {
        let states = self.rule().palette().states();
        if states <= 3 || self.as_tree().is_some() {
            return State::all(states).map(|state| self.count_state(state.0)).collect();
        }
        let mut counts = vec![0; states];
        counts[0] = self.count_state(0);
        for (state, squares) in self.words(self.bounds()).flat_map(Word::by_state) {
            counts[state.index()] += u64::from(squares.count_ones());
        }
        counts
    }

    /// The highest state of any cell, and at least X.
    pub(crate) fn highest_state(&self) -> State {
        match self {
            Self::Board(board) => board.grid().highest_state(),
            Self::Pattern(pattern) => pattern.cells.highest_state(),
        }
    }

    /// The generation number.
    pub fn generation(&self) -> u64 {
        delegate!(self, world => world.generation())
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        delegate!(self, world => world.rule())
    }

    /// The boundary of a board. A pattern has none.
    pub fn boundary(&self) -> Option<Boundary> {
        match self {
            Self::Board(board) => Some(board.boundary()),
            Self::Pattern(_) => None,
        }
    }

    /// The row, column and color of each live cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, Cell)> {
        self.words(self.bounds()).flat_map(Word::cells).map(|(row, col, state)| (row, col, state.cell()))
    }

    /// What a square holds, or `None` if it is off a board.
    pub fn get(&self, row: i64, col: i64) -> Option<Cell> {
        self.state(row, col).map(|state| State(state).cell())
    }

    /// The state of a square, or `None` if it is off a board. Empty is 0, X is 1 and O is 2.
    pub fn state(&self, row: i64, col: i64) -> Option<u8> {
        match self {
            Self::Board(board) => board.state(row.try_into().ok()?, col.try_into().ok()?),
            Self::Pattern(pattern) => Some(pattern.state(row, col)),
        }
    }

    /// Changes one square.
    pub fn set(&mut self, row: i64, col: i64, cell: Cell) -> Result<()> {
        self.set_state(row, col, cell as u8)
    }

    /// Gives one square a state that the rule has.
    pub fn set_state(&mut self, row: i64, col: i64, state: u8) -> Result<()> {
        match self {
            Self::Board(board) => board.check_square(row, col).and_then(|(row, col)| board.set_state(row, col, state)),
            Self::Pattern(pattern) => pattern.set_state(row, col, state),
        }
    }

    /// Adds the live cells of a pattern: see [`Board::place`] and [`Pattern::place`].
    pub fn place(&mut self, other: &Pattern, row: i64, col: i64) -> Result<()> {
        match self {
            Self::Board(board) => board.check_square(row, col).and_then(|(row, col)| board.place(other, row, col)),
            Self::Pattern(pattern) => pattern.place(other, row, col),
        }
    }

    /// The same cells under another rule.
    pub fn with_rule(self, rule: Rule) -> Result<Self> {
        delegate!(self, world => world.with_rule(rule).map(Self::from))
    }

    /// The noise seed, if the rule has chance and no seed was chosen.
    pub(crate) fn unchosen_noise(&self) -> Option<u64> {
        let choice = self.choice();
        (choice.rule.has_chance() && !choice.is_noise_chosen).then_some(choice.noise)
    }

    /// With a noise seed that is drawn, if the rule has chance and no seed was chosen.
    pub(crate) fn with_drawn_noise(mut self, draw: impl FnOnce() -> u64) -> Self {
        if self.unchosen_noise().is_some() {
            delegate!(&mut self, world => world.choice.noise = draw());
        }
        self
    }

    /// The same cells with another generation number.
    pub fn with_generation(self, generation: u64) -> Result<Self> {
        delegate!(self, world => world.with_generation(generation).map(Self::from))
    }

    /// A board with this boundary. A pattern is first put on one, as by [`World::to_board`].
    pub fn with_boundary(self, boundary: Boundary) -> Result<Self> {
        Ok(self.to_board()?.with_boundary(boundary).into())
    }

    /// Moves on by some generations.
    pub fn step(&mut self, generations: u64) -> Result<()> {
        delegate!(self, world => world.step(generations))
    }

    /// The world some generations later.
    pub fn after(&self, generations: u64) -> Result<Self> {
        delegate!(self, world => world.after(generations).map(Self::from))
    }

    /// What becomes of the world: see [`Board::settle`] and [`Pattern::settle`].
    pub fn settle(&self, limit: u64) -> Result<Settled<Self>> {
        delegate!(self, world => Ok(world.settle(limit)?.map(Self::from)))
    }

    /// The board; or a board for the pattern, with 16 empty squares on every side.
    pub fn to_board(&self) -> Result<Board> {
        if let Self::Board(board) = self {
            return Ok(board.clone());
        }
        let room = self.bounds().grown(Self::MARGIN);
        Grid::check_size(room.rows as u64, room.cols as u64)?;
        self.to_board_of(room.rows as usize, room.cols as usize)
    }

    /// The pattern, or the live cells of the board.
    pub fn to_pattern(&self) -> Result<Pattern> {
        match self {
            Self::Board(board) => board.to_pattern(),
            Self::Pattern(pattern) => Ok(pattern.clone()),
        }
    }

    /// A board of the given size with this world in the middle. It is an error if cells would be lost.
    pub fn to_board_of(&self, rows: usize, cols: usize) -> Result<Board> {
        Grid::check_size(rows as u64, cols as u64)?;
        let own = self.bounds();
        let (rows, cols) = (rows as i64, cols as i64);
        let window =
            Bounds { top: own.top - (rows - own.rows) / 2, left: own.left - (cols - own.cols) / 2, rows, cols };
        let grid = self.grid_of(window)?;
        if grid.population() != self.population() {
            return Err(invalid!(
                "the cells take up {}x{}, and do not fit a board of {rows}x{cols}",
                own.rows,
                own.cols
            ));
        }
        Ok(self.board_with(grid))
    }

    /// A rectangle of the world, as a board with its rule, generation and any boundary. Of a board, it must be a part.
    ///
    /// ```
    /// let world: lifeloom::World = "bo$2bo$3o!".parse()?;
    /// assert_eq!(world.cropped(2, -1, 1, 3)?.to_string(), "-XX");
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn cropped(&self, top: i64, left: i64, rows: usize, cols: usize) -> Result<Board> {
        Grid::check_size(rows as u64, cols as u64)?;
        let window =
            Bounds { top: check_coordinate(top)?, left: check_coordinate(left)?, rows: rows as i64, cols: cols as i64 };
        if let Self::Board(board) = self {
            board.check_fit(window)?;
        }
        Ok(self.board_with(self.grid_of(window)?))
    }

    fn board_with(&self, grid: Grid) -> Board {
        Board::assemble(grid, self.choice().clone(), self.boundary().unwrap_or_default(), self.generation())
    }

    pub(super) fn choice(&self) -> &RuleChoice {
        delegate!(self, world => &world.choice)
    }

    /// The live cells as a list, under any rule, unless they are too many.
    pub(super) fn cell_set(&self) -> Result<CellSet> {
        match self {
            Self::Board(board) => CellSet::from_words(self.words(board.bounds())),
            Self::Pattern(pattern) => pattern.cell_set().cloned(),
        }
    }

    /// The cells of a pattern that keeps them in a tree.
    pub(crate) fn as_tree(&self) -> Option<&Quadtree> {
        if let Self::Pattern(pattern) = self { pattern.cells.as_tree() } else { None }
    }

    /// Refuses a pattern whose cells are too many to go through one by one.
    pub(crate) fn check_listable(&self) -> Result<()> {
        if let Self::Pattern(pattern) = self { pattern.cells.check_listable() } else { Ok(()) }
    }

    /// The occupied words in reading order: all that reach into `window`, and maybe others beside it.
    pub(crate) fn words(&self, window: Bounds) -> Box<dyn Iterator<Item = Word> + Send + Sync + '_> {
        match self {
            Self::Board(board) => Box::new(board.grid().words(window)),
            Self::Pattern(pattern) => pattern.cells.words(window),
        }
    }

    pub(crate) fn grid_of(&self, window: Bounds) -> Result<Grid> {
        let Self::Board(board) = self else { return Grid::from_words(window, self.words(window)) };
        let mut grid = Grid::sized_as(window)?;
        grid.paste(board.grid(), -window.top, -window.left)?;
        Ok(grid)
    }
}

impl From<Board> for World {
    fn from(board: Board) -> Self {
        Self::Board(board)
    }
}

impl From<Pattern> for World {
    fn from(pattern: Pattern) -> Self {
        Self::Pattern(pattern)
    }
}
