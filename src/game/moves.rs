//! Listing and ranking moves.
//!
//! An edit changes the next generation only in the 3×3 around it. So an add and a removal that are
//! more than two squares apart do not interact, and their effects on the counts simply add up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::effects::{Effect, Effects};
use super::position::{balance, verdict};
use super::{Move, Position, Square};
use crate::{Boundary, Cell, Result, budget};

/// An add, and what it would do with no removal.
struct Add {
    square: Option<Square>,
    effect: Effect,
}

/// Moves that leave the same counts. It is a removal, and either one add that is near it, or some adds of one effect.
/// Of the latter, only those that are far from the removal belong to it.
struct Bundle {
    remove: Square,
    /// Places in the list of adds, which is sorted by effect.
    adds: Range<usize>,
    are_near: bool,
    counts: [u32; 2],
}

impl Position {
    /// Whether two squares are at most `reach` rows and columns apart.
    #[inline]
    pub(super) fn are_near(&self, a: Square, b: Square, reach: usize) -> bool {
        let (rows, cols, boundary) = self.cells.shape();
        let near = |a: usize, b: usize, len: usize| {
            a.abs_diff(b) <= reach || boundary == Boundary::Doughnut && len - a.abs_diff(b) <= reach
        };
        near(a.0, b.0, rows) && near(a.1, b.1, cols)
    }

    /// The squares to add on: the empty ones, or just `None` on a full board.
    pub(super) fn adds(&self) -> Vec<Option<Square>> {
        if self.is_full() { vec![None] } else { self.squares(Cell::Empty).into_iter().map(Some).collect() }
    }

    /// Some legal move, found with no work at all.
    pub(crate) fn first_move(&self) -> Result<Move> {
        self.check_unfinished()?;
        Ok(Move { add: self.adds()[0], remove: self.squares(self.side().other().cell())[0] })
    }

    /// Bundles of moves that between them lead to every possible next board. `adds` is filled for them to refer to.
    fn bundles(&self, effects: &Effects<'_>, adds: &mut Vec<Add>) -> Result<Vec<Bundle>> {
        if self.outcome().is_some() {
            return Ok(Vec::new());
        }
        for square in self.adds() {
            adds.push(Add { square, effect: effects.of(square, None)? });
        }
        budget::spend(adds.len() as u64 / 4)?;
        adds.sort_by_key(|add| add.effect);
        let (rows, cols) = self.size();
        let mut add_on = vec![None; rows * cols];
        for (index, add) in adds.iter().enumerate() {
            if let Some((row, col)) = add.square {
                add_on[row * cols + col] = Some(index);
            }
        }
        let mut same_effects: Vec<Range<usize>> = Vec::new();
        for group in adds.chunk_by(|a, b| a.effect == b.effect) {
            let start = same_effects.last().map_or(0, |before| before.end);
            same_effects.push(start..start + group.len());
        }
        let mut bundles = Vec::with_capacity(1024);
        let mut near = Vec::new();
        for remove in self.squares(self.side().other().cell()) {
            budget::spend(4 + adds.len().min(256) as u64 / 32)?;
            let removed = effects.of(None, Some(remove))?.counts;
            for group in &same_effects {
                // This may wrap if none of these adds is far from the removal, but then it is never used.
                let sum = |color: usize| {
                    (adds[group.start].effect.counts[color] + removed[color]).wrapping_sub(effects.idle.counts[color])
                };
                bundles.push(Bundle { remove, adds: group.clone(), are_near: false, counts: [sum(0), sum(1)] });
            }
            self.within(remove, 2).for_each(|(row, col)| near.extend(add_on[row * cols + col]));
            near.sort_unstable();
            near.dedup();
            for index in near.drain(..) {
                let counts = effects.of(adds[index].square, Some(remove))?.counts;
                bundles.push(Bundle { remove, adds: index..index + 1, are_near: true, counts });
            }
        }
        Ok(bundles)
    }

    /// The squares that are at most `reach` rows and columns from one. Some may come more than once.
    #[inline]
    pub(super) fn within(&self, (row, col): Square, reach: i64) -> impl Iterator<Item = Square> {
        let (rows, cols, boundary) = self.cells.shape();
        let span =
            move |at: usize, len: usize| (-reach..=reach).filter_map(move |by| boundary.resolve(at as i64 + by, len));
        span(row, rows).flat_map(move |row| span(col, cols).map(move |col| (row, col)))
    }

    #[inline]
    fn interact(&self, add: Option<Square>, remove: Square) -> bool {
        add.is_some_and(|add| self.are_near(add, remove, 2))
    }

    /// The moves of a bundle.
    fn unbundle(&self, bundle: &Bundle, adds: &[Add]) -> impl Iterator<Item = Move> {
        let Bundle { remove, are_near, .. } = *bundle;
        let adds = &adds[bundle.adds.clone()];
        // Adds that do nothing all lead to the same board.
        let most = if adds[0].effect.is_idle { 1 } else { adds.len() };
        let fitting = adds.iter().filter(move |add| self.interact(add.square, remove) == are_near);
        fitting.take(most).map(move |add| Move { add: add.square, remove })
    }

    /// One legal move for each distinct next board. There are none once the game is over.
    pub fn moves(&self) -> Result<Vec<Move>> {
        let effects = Effects::new(self)?;
        let mut adds = Vec::new();
        let bundles = self.bundles(&effects, &mut adds)?;
        distinct(&effects, bundles.iter().flat_map(|bundle| self.unbundle(bundle, &adds)), usize::MAX)
    }

    /// The best `count` of the [moves](Position::moves), ranked exactly by the balance that they
    /// leave the mover, with wins first and losses last.
    pub fn top_moves(&self, count: usize) -> Result<Vec<Move>> {
        let mut adds = Vec::new();
        let side = self.side();
        let effects = Effects::new(self)?;
        let bundles = self.bundles(&effects, &mut adds)?;
        // As integers, which a heap can order. Different balances are much further apart than 2⁻⁴².
        let rank = |counts: [u32; 2]| {
            (verdict(counts, side).unwrap_or_else(|| balance(counts, side)) * (1u64 << 42) as f64) as i64
        };
        let mut heap: BinaryHeap<_> =
            bundles.iter().enumerate().map(|(index, bundle)| (rank(bundle.counts), Reverse(index))).collect();
        let best_first = std::iter::from_fn(|| heap.pop().map(|(_, Reverse(index))| &bundles[index]));
        distinct(&effects, best_first.flat_map(|bundle| self.unbundle(bundle, &adds)), count)
    }
}

/// The first `count` of some moves that each lead to a different board.
fn distinct(effects: &Effects<'_>, moves: impl Iterator<Item = Move>, count: usize) -> Result<Vec<Move>> {
    let mut seen = FxHashSet::default();
    let mut distinct = Vec::new();
    for choice in moves {
        if distinct.len() == count {
            break;
        }
        budget::spend(1)?;
        if seen.insert(effects.next(choice)?) {
            distinct.push(choice);
        }
    }
    Ok(distinct)
}
