//! The moves that a search follows.
//!
//! A position has thousands. Where it can be afforded they are all scored. Elsewhere adds and removals are scored
//! apart, and only the best of each are crossed, which misses a pair that works only together.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::game::evaluation::{Edits, Weights, distinct_adds, scores};
use crate::game::{Move, Position};
use crate::{Result, budget};

/// With no more moves than this, all are scored. The first is for where a miss is costly, and covers any board of 16×16.
pub const AFFORDABLE: usize = 128 * 128;
pub const FEW: usize = 600;
/// The best removal is crossed with this many adds for each move that is wanted, the second with half as many, and so on.
const ADDS_PER_MOVE: usize = 2;

/// A move, and what the weights make of the position that it leaves, for the mover.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub choice: Move,
    pub score: f64,
}

/// Scored moves, to be taken best first, each leading to another board.
pub struct Candidates<'a> {
    position: &'a Position,
    ranking: Ranking,
    /// How many moves and halves of moves were scored.
    pub scored: u64,
    /// The last that was taken, and the boards of those with its score. Only moves of one score can have one board.
    last: Option<Candidate>,
    tied: FxHashSet<u64>,
}

impl<'a> Candidates<'a> {
    /// Enough to take `width` from. If there are no more moves than `few`, that is all of them.
    pub fn promising(position: &'a Position, weights: &Weights, width: usize, few: usize) -> Result<Self> {
        // The largest board has a billion moves, which no width should be able to list.
        let width = width.min(AFFORDABLE);
        let adds = distinct_adds(position).into_iter().map(|add| Edits::new(add, None));
        let mut halves: Vec<Edits> = adds.collect();
        let add_count = halves.len();
        halves.extend(position.each(position.side().other().cell()).map(|remove| Edits::new(None, Some(remove))));
        budget::spend(8 + halves.len() as u64 / 16)?;
        let (adds, removals) = halves.split_at(add_count);
        let mut moves = Vec::with_capacity(FEW);
        if adds.len() * removals.len() <= few.max(width) {
            removals.iter().for_each(|&removal| moves.extend(adds.iter().map(|add| add.crossed(removal))));
            return Self::among(position, weights, moves);
        }
        let scores = scores(position, &halves, weights)?;
        let most = width * ADDS_PER_MOVE;
        let adds = Ranking::new(adds.to_vec(), &scores[..add_count]).unlike(most);
        let removals = Ranking::new(removals.to_vec(), &scores[add_count..]).unlike(most);
        for (place, &removal) in (1..).zip(&removals) {
            budget::spend(adds.len() as u64 / 64)?;
            moves.extend(adds.iter().take(most / place).map(|add| add.crossed(removal)));
        }
        let crossed = Self::among(position, weights, moves)?;
        Ok(Self { scored: crossed.scored + halves.len() as u64, ..crossed })
    }

    pub fn among(position: &'a Position, weights: &Weights, moves: Vec<Edits>) -> Result<Self> {
        let scores = scores(position, &moves, weights)?;
        Ok(Self {
            position,
            scored: moves.len() as u64,
            ranking: Ranking::new(moves, &scores),
            last: None,
            tied: FxHashSet::default(),
        })
    }

    /// The next `count`, or as many as are left.
    pub fn take(&mut self, count: usize) -> Result<Vec<Candidate>> {
        std::iter::from_fn(|| self.next().transpose()).take(count).collect()
    }

    pub fn next(&mut self) -> Result<Option<Candidate>> {
        while let Some((edits, score)) = self.ranking.next()
            && let [add, Some(remove)] = edits.squares()
        {
            budget::spend(1)?;
            let candidate = Candidate { choice: Move { add, remove }, score: score.into() };
            if self.is_new(candidate)? {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    fn is_new(&mut self, candidate: Candidate) -> Result<bool> {
        let board =
            |Move { add, remove }: Move| self.position.after_edits(add, Some(remove)).map(|it| it.fingerprint());
        let Some(last) = self.last.replace(candidate).filter(|last| last.score == candidate.score) else {
            self.tied.clear();
            return Ok(true);
        };
        if self.tied.is_empty() {
            self.tied.insert(board(last.choice)?);
        }
        Ok(self.tied.insert(board(candidate.choice)?))
    }
}

/// Moves by their scores, best first. Only the first few are ever wanted, so they are not sorted.
struct Ranking {
    moves: Vec<Edits>,
    /// A score in each high half, as an integer that sorts as it does. In the low half, earlier moves are greater.
    heap: BinaryHeap<i64>,
}

/// Turns the bits of a decimal into an integer that sorts as it does, and back.
fn flip_if_negative(bits: i32) -> i32 {
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

impl Ranking {
    fn new(moves: Vec<Edits>, scores: &[f32]) -> Self {
        let key =
            |(place, score): (u32, &f32)| i64::from(flip_if_negative(score.to_bits() as i32)) << 32 | i64::from(!place);
        Self { moves, heap: (0..).zip(scores).map(key).collect() }
    }

    fn next(&mut self) -> Option<(Edits, f32)> {
        let key = self.heap.pop()?;
        Some((self.moves[!key as u32 as usize], f32::from_bits(flip_if_negative((key >> 32) as i32) as u32)))
    }

    /// The best `count` that differ in score. Halves of one score nearly always do the same.
    fn unlike(mut self, count: usize) -> Vec<Edits> {
        let mut last = None;
        let all = std::iter::from_fn(|| self.next());
        all.filter(|&(_, score)| last.replace(score) != Some(score)).take(count).map(|(edits, _)| edits).collect()
    }
}
