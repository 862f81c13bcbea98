//! Finding a move that wins at once. A search asks this of nearly every position, so most are ruled out early.
//!
//! Each half of a move reaches only the 3×3 around it, and every opposing cell that would live must be within reach.

use super::{Move, Position, Square};
use crate::{Cell, Result, budget};

const REACH: usize = 9;

/// The cells that a move would have to stop, if they are few enough.
struct Survivors {
    squares: [Square; 2 * REACH],
    count: usize,
}

impl Survivors {
    /// Those of the side to move in `next`.
    fn of(next: &Position) -> Option<Self> {
        let mut survivors = Self { squares: [(0, 0); 2 * REACH], count: 0 };
        if next.mine() as usize > survivors.squares.len() {
            return None;
        }
        next.each(next.side().cell()).for_each(|square| {
            survivors.squares[survivors.count] = square;
            survivors.count += 1;
        });
        Some(survivors)
    }

    fn iter(&self) -> impl Iterator<Item = Square> + Clone {
        self.squares[..self.count].iter().copied()
    }
}

impl Position {
    /// A move that wins at once, if there is any.
    pub fn winning_move(&self) -> Result<Option<Move>> {
        let Some(survivors) = Survivors::of(&self.after_edits(None, None)?) else { return Ok(None) };
        if self.outcome().is_some() || self.are_three_apart(&survivors) {
            return Ok(None);
        }
        budget::spend(4)?;
        for remove in self.squares(self.side().other().cell()) {
            if self.may_share_a_neighbor(survivors.iter().filter(|&cell| !self.are_near(cell, remove, 1)))
                && let Some(win) = self.win_with(remove)?
            {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    /// Whether there are three, of which no edit reaches two. It may miss some that are.
    fn are_three_apart(&self, survivors: &Survivors) -> bool {
        let Some(first) = survivors.iter().next() else { return false };
        !self.may_share_a_neighbor(survivors.iter().filter(|&cell| !self.are_near(cell, first, 2)))
    }

    /// Whether all are within two of the first and of the last, as they are if one edit reaches them all.
    fn may_share_a_neighbor(&self, mut cells: impl Iterator<Item = Square> + Clone) -> bool {
        let (Some(first), Some(last)) = (cells.clone().next(), cells.clone().last()) else { return true };
        cells.all(|cell| self.are_near(cell, first, 2) && self.are_near(cell, last, 2))
    }

    fn win_with(&self, remove: Square) -> Result<Option<Move>> {
        budget::spend(1)?;
        let rest = Survivors::of(&self.after_edits(None, Some(remove))?);
        let Some(rest) = rest.filter(|rest| self.may_share_a_neighbor(rest.iter())) else { return Ok(None) };
        let adds = match rest.iter().next() {
            None => self.adds(),
            Some(first) => {
                let reaches_all = |&add: &Square| rest.iter().all(|cell| self.are_near(cell, add, 1));
                let around = self.within(first, 1).filter(|&add| self.get(add) == Some(Cell::Empty));
                around.filter(reaches_all).map(Some).collect()
            }
        };
        for add in adds {
            budget::spend(1)?;
            let next = self.after_edits(add, Some(remove))?;
            if next.mine() == 0 && next.theirs() > 0 {
                return Ok(Some(Move { add, remove }));
            }
        }
        Ok(None)
    }
}
