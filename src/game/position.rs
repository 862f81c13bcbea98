use super::game_board::{self, GameBoard};
use super::terms::counted_from_one;
use super::{Move, Outcome, Side, Square};
use crate::error::invalid;
use crate::grid::ones;
use crate::{Board, Cell, Random, Result, Rule, budget, limits};

/// The outlook of a game that is won.
pub const WON: f64 = 1e6;

/// A board with a side to move. "Mine" and "theirs" are as that side sees them.
///
/// ```
/// use lifeloom::game::{Position, Side};
///
/// let position = Position::new(&"XX-O-".parse()?, Side::X)?;
/// assert_eq!((position.mine(), position.theirs()), (2, 1));
/// let next = position.after(position.top_moves(1)?[0])?;
/// assert_eq!((next.side(), next.mine()), (Side::O, 0));
/// # Ok::<(), lifeloom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) cells: GameBoard,
    /// The numbers of X and O.
    pub(super) counts: [u32; 2],
    side: Side,
    turn: u64,
}

impl Position {
    /// The start of a game. The board must hold both colors, and its rule must be Immigration.
    pub fn new(board: &Board, side: Side) -> Result<Self> {
        if board.rows().max(board.cols()) > limits::GAME_SIDE {
            let limit = limits::GAME_SIDE;
            return Err(invalid!("a game has at most {limit} rows or columns, not {}x{}", board.rows(), board.cols()));
        }
        if let Some(missing) = [Cell::X, Cell::O].into_iter().find(|&cell| board.count(cell) == 0) {
            return Err(invalid!("a game needs cells of both colors, but the board has no {missing}"));
        }
        if *board.rule() != Rule::IMMIGRATION {
            return Err(invalid!("the game is played under immigration, but the board's rule is {}", board.rule()));
        }
        Ok(Self { cells: GameBoard::new(board)?, counts: game_board::counts(board), side, turn: 0 })
    }

    /// The board, whose generation is the turn.
    pub fn board(&self) -> Result<Board> {
        self.cells.to_board()?.with_rule(Rule::IMMIGRATION)?.with_generation(self.turn)
    }

    /// The rows and columns of the board.
    pub fn size(&self) -> (usize, usize) {
        let (rows, cols, _) = self.cells.shape();
        (rows, cols)
    }

    /// What a square holds, or `None` if it is off the board.
    pub fn get(&self, (row, col): Square) -> Option<Cell> {
        let (rows, cols) = self.size();
        let holds = |&cell: &Cell| self.cells.squares_of(cell, row, col / 64 * 64) >> (col % 64) & 1 == 1;
        (row < rows && col < cols).then(|| [Cell::X, Cell::O].into_iter().find(holds).unwrap_or(Cell::Empty))
    }

    /// The side to move.
    pub fn side(&self) -> Side {
        self.side
    }

    /// How many turns have been played.
    pub fn turn(&self) -> u64 {
        self.turn
    }

    /// How many cells the side to move has.
    pub fn mine(&self) -> u32 {
        self.counts[self.side as usize]
    }

    /// How many cells its opponent has.
    pub fn theirs(&self) -> u32 {
        self.counts[self.side.other() as usize]
    }

    /// The result, once a color has died out.
    pub fn outcome(&self) -> Option<Outcome> {
        outcome(self.counts)
    }

    /// (mine − theirs) / (mine + theirs + 10): a lead counts for more when there are few cells.
    pub fn balance(&self) -> f64 {
        balance(self.counts, self.side)
    }

    /// The sum of the balance now and after each of the next idle `generations`. For a finished
    /// game it is a million, minus a million or 0.
    pub fn outlook(&self, generations: usize) -> Result<f64> {
        if generations > limits::OUTLOOK {
            return Err(invalid!("an outlook goes at most {} generations ahead, not {generations}", limits::OUTLOOK));
        }
        if let Some(verdict) = verdict(self.counts, self.side) {
            return Ok(verdict);
        }
        budget::spend(1 + (generations as u64 + 1) / 8)?;
        // A strategy calls this for every move, so a short history stays on the stack.
        let mut short = [self.counts; 16];
        let mut long = Vec::new();
        let history = if generations < short.len() {
            &mut short[..=generations]
        } else {
            long.resize(generations + 1, self.counts);
            &mut long[..]
        };
        self.cells.count_ahead(&mut history[1..])?;
        Ok(history.iter().map(|&counts| balance(counts, self.side)).sum())
    }

    /// The squares that hold `cell`, in reading order.
    pub fn squares(&self, cell: Cell) -> Vec<Square> {
        let mut squares = Vec::with_capacity(64);
        self.each(cell).for_each(|square| squares.push(square));
        squares
    }

    /// As [`Position::squares`], one at a time.
    #[inline]
    pub(super) fn each(&self, cell: Cell) -> impl Iterator<Item = Square> {
        self.words(cell).flat_map(|((row, left), bits)| ones(bits).map(move |bit| (row, left + bit as usize)))
    }

    /// The same squares, 64 at a time: the first of those, and a bit for each that holds `cell`.
    #[inline]
    fn words(&self, cell: Cell) -> impl Iterator<Item = (Square, u64)> {
        let (rows, cols) = self.size();
        let mut next = (0, 0);
        std::iter::from_fn(move || {
            let (row, left) = next;
            next = if left + 64 < cols { (row, left + 64) } else { (row + 1, 0) };
            (row < rows).then(|| ((row, left), self.cells.squares_of(cell, row, left)))
        })
    }

    /// The position after some `turns` of moves that are all equally likely, or at the end of the game if that is sooner.
    pub(crate) fn playout(&self, turns: u64, random: &mut Random) -> Result<Self> {
        let (rows, cols) = self.size();
        let mut position = self.clone();
        for _ in 0..turns {
            if position.outcome().is_some() {
                break;
            }
            budget::spend(1 + (rows * cols.div_ceil(64) / 16) as u64)?;
            let empty = (rows * cols) as u32 - position.mine() - position.theirs();
            let add = position.pick(Cell::Empty, empty, random);
            let remove = position.pick(position.side.other().cell(), position.theirs(), random);
            position = position.after_edits(add, remove)?;
        }
        Ok(position)
    }

    /// One of the `count` squares that hold `cell`.
    fn pick(&self, cell: Cell, count: u32, random: &mut Random) -> Option<Square> {
        let mut skipped = random.below(count.max(1).into()) as u32;
        self.words(cell).find_map(|((row, left), bits)| match skipped.checked_sub(bits.count_ones()) {
            Some(rest) => {
                skipped = rest;
                None
            }
            None => ones(bits).nth(skipped as usize).map(|bit| (row, left + bit as usize)),
        })
    }

    /// Whether there is no empty square, so that the add is skipped.
    pub fn is_full(&self) -> bool {
        let (rows, cols) = self.size();
        (self.counts[0] + self.counts[1]) as usize == rows * cols
    }

    /// Refuses a square that does not hold `wanted`, and says why as one would to a person.
    pub(crate) fn check_square(&self, square: Square, wanted: Cell) -> Result<()> {
        let (rows, cols) = self.size();
        let found = self.get(square);
        if found == Some(wanted) {
            return Ok(());
        }
        let square = counted_from_one(square);
        Err(match found {
            None => invalid!("{square} is off the board: rows go from 1 to {rows}, and columns from 1 to {cols}"),
            Some(Cell::Empty) => invalid!("{square} is empty: choose a square with an {wanted}"),
            Some(found) if wanted.is_alive() => invalid!("{square} holds an {found}: choose a square with an {wanted}"),
            Some(found) => invalid!("{square} already holds an {found}: choose an empty square"),
        })
    }

    pub(super) fn check_unfinished(&self) -> Result<()> {
        match self.outcome() {
            Some(outcome) => Err(invalid!("the game is over: {outcome}")),
            None => Ok(()),
        }
    }

    /// A program's move, if it is legal. If not, the error quotes it.
    pub(super) fn checked_move(&self, choice: Move) -> Result<Move> {
        self.check_move(choice).map(|()| choice).map_err(|why| invalid!("illegal move `{choice}`: {why}"))
    }

    fn check_move(&self, choice: Move) -> Result<()> {
        self.check_unfinished()?;
        match choice.add {
            Some(add) => self.check_square(add, Cell::Empty)?,
            None if self.is_full() => {}
            None => return Err(invalid!("a move must add a cell, unless the board is full")),
        }
        self.check_square(choice.remove, self.side.other().cell())
    }

    /// The position after a move and the generation that follows it, with the other side to move.
    pub fn after(&self, choice: Move) -> Result<Self> {
        self.check_move(choice)?;
        self.after_edits(choice.add, Some(choice.remove))
    }

    /// As [`Position::after`], with either half of the move left out and nothing checked.
    #[inline(always)]
    pub(crate) fn after_edits(&self, add: Option<Square>, remove: Option<Square>) -> Result<Self> {
        let (cells, counts) = self.cells.after(self.edits(add, remove))?;
        Ok(Self { cells, counts, side: self.side.other(), turn: self.turn + 1 })
    }

    /// What the two halves of a move put on their squares.
    #[inline]
    pub(super) fn edits(&self, add: Option<Square>, remove: Option<Square>) -> [Option<(Square, Cell)>; 2] {
        [add.map(|add| (add, self.side.cell())), remove.map(|remove| (remove, Cell::Empty))]
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.cells.fingerprint(self.side as u64)
    }
}

/// Positions are equal when the cells and the side to move are, whatever the turn.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.side == other.side && self.cells == other.cells
    }
}

impl Eq for Position {}

impl std::hash::Hash for Position {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint());
    }
}

fn outcome(counts: [u32; 2]) -> Option<Outcome> {
    match counts {
        [0, 0] => Some(Outcome::Draw),
        [_, 0] => Some(Outcome::Win(Side::X)),
        [0, _] => Some(Outcome::Win(Side::O)),
        _ => None,
    }
}

/// What a finished game is worth to `side`.
#[inline]
pub fn verdict(counts: [u32; 2], side: Side) -> Option<f64> {
    outcome(counts).map(|outcome| match outcome {
        Outcome::Draw => 0.0,
        Outcome::Win(winner) if winner == side => WON,
        Outcome::Win(_) => -WON,
    })
}

#[inline]
pub fn balance(counts: [u32; 2], side: Side) -> f64 {
    let (mine, theirs) = (f64::from(counts[side as usize]), f64::from(counts[side.other() as usize]));
    (mine - theirs) / (mine + theirs + 10.0)
}
