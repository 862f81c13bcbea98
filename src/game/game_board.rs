//! The board of a game: a bitboard if it fits one, and an ordinary board if not.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Square;
use super::bitboard::{self, Bitboard};
use crate::{Board, Boundary, Cell, Result, Rule, budget};

/// What starting the engine costs, in units of a budget.
const ENGINE_START: u64 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameBoard {
    Small(Bitboard),
    Large(Board),
}

impl GameBoard {
    pub fn new(board: &Board) -> Result<Self> {
        if board.rows().max(board.cols()) <= bitboard::SIDE {
            return Ok(Self::Small(Bitboard::new(board)));
        }
        board.clone().with_rule(Rule::IMMIGRATION)?.with_generation(0).map(Self::Large)
    }

    pub fn to_board(&self) -> Result<Board> {
        match self {
            Self::Small(bits) => bits.to_board(),
            Self::Large(board) => Ok(board.clone()),
        }
    }

    /// The rows, the columns and the boundary.
    pub fn shape(&self) -> (usize, usize, Boundary) {
        match self {
            Self::Small(bits) => bits.shape(),
            Self::Large(board) => (board.rows(), board.cols(), board.boundary()),
        }
    }

    /// A bit for each square that holds `cell`, of up to 64 in a row from the column `left`, a multiple of 16.
    #[inline]
    pub fn squares_of(&self, cell: Cell, row: usize, left: usize) -> u64 {
        match self {
            Self::Small(bits) => bits.squares_of(cell, row).into(),
            Self::Large(board) => {
                let on_board = u64::MAX >> (left + 64).saturating_sub(board.cols());
                board.grid().word(row, left / 64).squares_of(cell.into()) >> (left % 64) & on_board
            }
        }
    }

    pub fn fingerprint(&self, seed: u64) -> u64 {
        match self {
            Self::Small(bits) => xxh3_64_with_seed(bits.bytes(), seed),
            Self::Large(board) => board.grid().fingerprint(seed),
        }
    }

    /// The board one generation after the `edits`, and its numbers of X and O.
    #[inline]
    pub fn after(&self, edits: [Option<(Square, Cell)>; 2]) -> Result<(Self, [u32; 2])> {
        match self {
            Self::Small(bits) => {
                let (bits, counts) = bits.after(edits);
                Ok((Self::Small(bits), counts))
            }
            Self::Large(board) => Self::after_large(board.clone(), edits),
        }
    }

    fn after_large(mut board: Board, edits: [Option<(Square, Cell)>; 2]) -> Result<(Self, [u32; 2])> {
        budget::spend(ENGINE_START)?;
        edits.into_iter().flatten().try_for_each(|((row, col), cell)| board.set(row, col, cell))?;
        board.step(1)?;
        let counts = counts(&board);
        Ok((Self::Large(board), counts))
    }

    /// Fills `history` with the numbers of X and O in each of the next generations, if nobody moves.
    #[inline]
    pub fn count_ahead(&self, history: &mut [[u32; 2]]) -> Result<()> {
        if let Self::Small(bits) = self {
            bits.count_ahead(history);
            return Ok(());
        }
        let mut board = self.clone();
        for generation in history {
            let (next, counts) = board.after([None; 2])?;
            *generation = counts;
            board = next;
        }
        Ok(())
    }
}

/// The numbers of X and O.
pub fn counts(board: &Board) -> [u32; 2] {
    [Cell::X, Cell::O].map(|cell| board.count(cell) as u32)
}
