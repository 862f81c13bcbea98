//! Listing, ranking and winning moves.
//!
//! An edit changes the next generation only in the 3×3 around it. So an add and a removal that are
//! more than two squares apart do not interact, and their effects on the counts simply add up.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::position::{balance, verdict};
use super::{Move, Position, Square};
use crate::{Boundary, Cell, Result, budget};

impl Position {
    /// Whether two squares are at most `reach` rows and columns apart.
    #[inline]
    pub(super) fn are_near(&self, a: Square, b: Square, reach: usize) -> bool {
        let (rows, cols, boundary) = self.field.shape();
        let near = |a: usize, b: usize, len: usize| {
            a.abs_diff(b) <= reach || boundary == Boundary::Doughnut && len - a.abs_diff(b) <= reach
        };
        near(a.0, b.0, rows) && near(a.1, b.1, cols)
    }

    /// The squares to add on: the empty ones, or just `None` on a full board.
    pub(super) fn adds(&self) -> Vec<Option<Square>> {
        if self.is_full() { vec![None] } else { self.squares(Cell::Empty).into_iter().map(Some).collect() }
    }

    /// Moves that between them lead to every possible next board, each with the counts that it leaves.
    pub(super) fn covering_moves(&self) -> Result<Vec<(Move, [u32; 2])>> {
        if self.outcome().is_some() {
            return Ok(Vec::new());
        }
        let idle = self.after_edits(None, None)?;
        let alone = |add: Option<Square>| self.after_edits(add, None).map(|next| (add, next.counts, next == idle));
        let adds: Vec<_> = self.adds().into_iter().map(alone).collect::<Result<_>>()?;
        budget::spend(adds.len() as u64 / 4)?;
        let mut moves = Vec::new();
        for remove in self.squares(self.side().other().cell()) {
            budget::spend(4 + adds.len() as u64 / 32)?;
            moves.try_reserve(adds.len())?;
            let (removed, mut has_idle_add) = (self.after_edits(None, Some(remove))?.counts, false);
            for &(add, added, is_idle) in &adds {
                if add.is_some_and(|add| self.are_near(add, remove, 2)) {
                    moves.push((Move { add, remove }, self.after_edits(add, Some(remove))?.counts));
                } else if !is_idle || !std::mem::replace(&mut has_idle_add, true) {
                    moves.push((
                        Move { add, remove },
                        [0, 1].map(|color| added[color] + removed[color] - idle.counts[color]),
                    ));
                }
            }
        }
        Ok(moves)
    }

    /// The first `count` of some moves that each lead to a different board.
    fn distinct(&self, moves: impl Iterator<Item = Move>, count: usize) -> Result<Vec<Move>> {
        let (mut seen, mut distinct) = (FxHashSet::default(), Vec::new());
        for turn in moves {
            if distinct.len() == count {
                break;
            }
            budget::spend(1)?;
            if seen.insert(self.after_edits(turn.add, Some(turn.remove))?) {
                distinct.push(turn);
            }
        }
        Ok(distinct)
    }

    /// One legal move for each distinct next board. There are none once the game is over.
    pub fn moves(&self) -> Result<Vec<Move>> {
        self.distinct(self.covering_moves()?.into_iter().map(|(turn, _)| turn), usize::MAX)
    }

    /// The best `count` of the [moves](Position::moves), ranked exactly by the balance that they
    /// leave the mover, with wins first and losses last.
    pub fn top_moves(&self, count: usize) -> Result<Vec<Move>> {
        let moves = self.covering_moves()?;
        // As integers, which a heap can order. Different balances are much further apart than 2⁻⁴².
        let rank = |counts: [u32; 2]| {
            (verdict(counts, self.side()).unwrap_or_else(|| balance(counts, self.side())) * (1u64 << 42) as f64) as i64
        };
        let mut heap: BinaryHeap<_> =
            moves.iter().enumerate().map(|(index, &(_, counts))| (rank(counts), !index)).collect();
        self.distinct(std::iter::from_fn(|| heap.pop().map(|(_, index)| moves[!index].0)), count)
    }

    /// A move that wins at once, if there is any.
    pub fn winning_move(&self) -> Result<Option<Move>> {
        let them = self.side().other();
        let idle = self.after_edits(None, None)?;
        // Each half of a move reaches nine squares, and all their cells that would live must be among those.
        if self.outcome().is_some() || idle.counts[them as usize] > 18 {
            return Ok(None);
        }
        let (survivors, mut adds) = (idle.squares(them.cell()), None);
        budget::spend(4)?;
        for remove in self.squares(them.cell()) {
            let rest: Vec<Square> = survivors.iter().copied().filter(|&cell| !self.are_near(cell, remove, 1)).collect();
            if rest.iter().any(|&cell| !self.are_near(cell, rest[0], 2)) {
                continue;
            }
            for &add in adds.get_or_insert_with(|| self.adds()).iter() {
                if rest.iter().all(|&cell| add.is_some_and(|add| self.are_near(cell, add, 1))) {
                    budget::spend(1)?;
                    let next = self.after_edits(add, Some(remove))?;
                    if next.mine() == 0 && next.theirs() > 0 {
                        return Ok(Some(Move { add, remove }));
                    }
                }
            }
        }
        Ok(None)
    }
}
