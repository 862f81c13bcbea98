//! What a move would do to the counts of the next generation.
//!
//! A bitboard is simply stepped. On a large board that would cost too much for each of its many moves, so only the
//! squares beside the move are worked out.

use std::ops::{AddAssign, SubAssign};

use super::game_board::GameBoard;
use super::{Move, Position, Square};
use crate::{Board, Cell, Result, Rule, budget};

/// The next generation's numbers of X and O, and whether it is just what it would be with no move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effect {
    pub counts: [u32; 2],
    pub is_idle: bool,
}

/// Tells the next boards of one position apart.
#[derive(PartialEq, Eq, Hash)]
pub enum NextBoard {
    Whole(Position),
    /// The squares that differ from what they would be with no move, by place in reading order.
    Changes(Vec<(usize, Cell)>),
}

pub struct Effects<'a> {
    position: &'a Position,
    /// The next position, if nobody moved.
    pub idle: Position,
    /// For a large board, its cells' neighbors.
    neighbors: Option<Neighbors<'a>>,
}

impl<'a> Effects<'a> {
    pub fn new(position: &'a Position) -> Result<Self> {
        let neighbors = if let GameBoard::Large(board) = &position.cells { Some(Neighbors::new(board)?) } else { None };
        Ok(Self { position, idle: position.after_edits(None, None)?, neighbors })
    }

    #[inline(always)]
    pub fn of(&self, add: Option<Square>, remove: Option<Square>) -> Result<Effect> {
        let Some(neighbors) = &self.neighbors else {
            let next = self.position.after_edits(add, remove)?;
            return Ok(Effect { counts: next.counts, is_idle: next.counts == self.idle.counts && next == self.idle });
        };
        self.on_large_board(neighbors, add, remove)
    }

    fn on_large_board(&self, neighbors: &Neighbors<'_>, add: Option<Square>, remove: Option<Square>) -> Result<Effect> {
        budget::spend(1)?;
        let mut effect = Effect { counts: self.idle.counts, is_idle: true };
        for (index, cell) in neighbors.changes(self.position.edits(add, remove)) {
            recount(&mut effect.counts, neighbors.squares[index].next(), cell);
            effect.is_idle = false;
        }
        Ok(effect)
    }

    pub fn next(&self, Move { add, remove }: Move) -> Result<NextBoard> {
        let Some(neighbors) = &self.neighbors else {
            return self.position.after_edits(add, Some(remove)).map(NextBoard::Whole);
        };
        let mut changes: Vec<_> = neighbors.changes(self.position.edits(add, Some(remove))).collect();
        changes.sort_unstable();
        Ok(NextBoard::Changes(changes))
    }
}

/// A square's cell and its numbers of X and O neighbors.
#[derive(Clone, Copy)]
struct Surrounded {
    cell: Cell,
    neighbors: [u8; 2],
}

impl Surrounded {
    fn next(self) -> Cell {
        Rule::IMMIGRATION.next_color(self.cell, self.neighbors[0].into(), self.neighbors[1].into())
    }
}

/// The place of a live cell's color in a pair of counts.
fn color(cell: Cell) -> Option<usize> {
    (cell as usize).checked_sub(1)
}

/// Corrects the numbers of X and O for one cell that changes from `old` to `new`.
#[inline]
fn recount<N: AddAssign + SubAssign + From<u8>>(counts: &mut [N; 2], old: Cell, new: Cell) {
    if let Some(color) = color(new) {
        counts[color] += 1.into();
    }
    if let Some(color) = color(old) {
        counts[color] -= 1.into();
    }
}

struct Neighbors<'a> {
    board: &'a Board,
    /// In reading order.
    squares: Vec<Surrounded>,
}

impl<'a> Neighbors<'a> {
    fn new(board: &'a Board) -> Result<Self> {
        budget::spend(board.population() / 2)?;
        let mut squares = vec![Surrounded { cell: Cell::Empty, neighbors: [0; 2] }; board.rows() * board.cols()];
        for (row, col, cell) in board.cells() {
            squares[row * board.cols() + col].cell = cell;
            if let Some(color) = color(cell) {
                for index in around(board, (row, col)) {
                    squares[index].neighbors[color] += 1;
                }
            }
        }
        Ok(Self { board, squares })
    }

    /// The squares whose next cell the `edits` change, with that cell.
    fn changes(&self, edits: [Option<(Square, Cell)>; 2]) -> impl Iterator<Item = (usize, Cell)> {
        let mut changed = Vec::with_capacity(18);
        for (square, cell) in edits.into_iter().flatten() {
            let own = self.entry(&mut changed, square.0 * self.board.cols() + square.1);
            let old = std::mem::replace(&mut own.cell, cell);
            for index in around(self.board, square) {
                recount(&mut self.entry(&mut changed, index).neighbors, old, cell);
            }
        }
        let next = changed.into_iter().map(|(index, edited)| (index, edited.next()));
        next.filter(|&(index, cell)| cell != self.squares[index].next())
    }

    /// The entry for a square among those that are `changed`, made if it is new.
    fn entry<'b>(&self, changed: &'b mut Vec<(usize, Surrounded)>, index: usize) -> &'b mut Surrounded {
        let place = changed.iter().position(|&(other, _)| other == index).unwrap_or_else(|| {
            changed.push((index, self.squares[index]));
            changed.len() - 1
        });
        &mut changed[place].1
    }
}

/// Where a square's references lead, by place in reading order.
fn around(board: &Board, (row, col): Square) -> impl Iterator<Item = usize> {
    board.references(row, col).map(|(row, col)| row * board.cols() + col)
}
