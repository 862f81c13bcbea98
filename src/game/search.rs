//! Alpha-beta search, deepened a turn at a time, with a transposition table.
//!
//! A position has thousands of moves, so only the most promising are followed. They are found by
//! scoring adds and removals apart and then crossing the best of each.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::game_board::GameBoard;
use super::position::WON;
use super::{Game, Move, Outcome, Position, Side, Square};
use crate::error::invalid;
use crate::{Budget, Error, Result, budget, limits};

/// The weights of `outlook(4)`, by which moves are picked for an evaluation that is slow to call.
const OUTLOOK: [f64; 5] = [1.0; 5];
/// What a draw is worth to the searching side, as a balance. It plays on unless it is further behind.
const DRAW: f64 = -0.15;
/// With no more moves than this, crossing would save little and might miss the one that matters.
const FEW_MOVES: usize = 400;
const MAX_ENTRIES: usize = 1 << 17;

/// How a position that is not finished is scored, for its side to move.
pub enum Evaluation<'a, E> {
    /// The balance now and after each idle generation, times its weight.
    Weights(&'a [f64]),
    Custom(&'a mut dyn FnMut(&Position) -> Result<f64, E>),
}

/// Things with their quick scores, best first.
type Ranked<T> = Vec<(T, f64)>;

fn rank<T>(scored: &mut Ranked<T>) {
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
}

/// What is known of a position: its most promising moves, best first, and bounds on its value at a depth.
struct Entry {
    moves: Rc<[(Move, f64)]>,
    /// The place among them of the one that did best.
    best: usize,
    depth: usize,
    low: f64,
    high: f64,
}

struct Search<'a, E> {
    evaluation: Evaluation<'a, E>,
    weights: &'a [f64],
    width: usize,
    side: Side,
    table: FxHashMap<u64, Entry>,
    /// The positions of the game so far, and of the line being searched. To come back to one is to head for a draw.
    seen: FxHashSet<u64>,
}

impl Game {
    /// The best move that alpha-beta finds, a turn deeper at a time up to `depth`, among the `width` most promising
    /// moves of each position. It stops before the `budget` ends. `score` values an unfinished position for its side to move.
    ///
    /// ```
    /// use lifeloom::game::{Game, Side};
    /// use lifeloom::{Board, Budget};
    ///
    /// let mut game = Game::new(&Board::opening(), Side::X)?;
    /// game.play(game.search(4, 8, Budget::Work(20_000), |position| position.outlook(2))?)?;
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn search(
        &self,
        depth: usize,
        width: usize,
        budget: Budget,
        mut score: impl FnMut(&Position) -> Result<f64>,
    ) -> Result<Move> {
        self.check_unfinished()?;
        budget::within(budget, || {
            search(self.position(), self.positions(), depth, width, Evaluation::Custom(&mut score))
        })
    }
}

/// The best move found within `depth` turns, or before the budget ends. `past` are the game's earlier positions.
pub fn search<E: From<Error>>(
    root: &Position,
    past: &[Position],
    depth: usize,
    width: usize,
    evaluation: Evaluation<'_, E>,
) -> Result<Move, E> {
    // Something legal, in case there is no time for better.
    let mut moves = vec![(root.first_move()?, 0.0)];
    if depth == 0 || width == 0 {
        return Err(invalid!("a search has a depth and a width of at least 1, not {depth} and {width}").into());
    }
    let weights = if let Evaluation::Weights(weights) = evaluation { weights } else { &OUTLOOK };
    let seen = past.iter().chain([root]).map(Position::fingerprint).collect();
    let mut search = Search { evaluation, weights, width, side: root.side(), table: FxHashMap::default(), seen };
    let (outcome, is_spent) = budget::with_reserve(|| search.deepen(root, depth.min(limits::SEARCH_DEPTH), &mut moves));
    // Running out of budget is the usual way for a search to end.
    if !is_spent {
        outcome?;
    }
    Ok(moves[0].0)
}

impl<E: From<Error>> Search<'_, E> {
    /// Keeps the best move so far at the front of `moves`.
    fn deepen(&mut self, root: &Position, depth: usize, moves: &mut Ranked<Move>) -> Result<(), E> {
        if let Some(win) = root.winning_move()? {
            moves[0].0 = win;
            return Ok(());
        }
        if matches!(root.cells, GameBoard::Large(_)) {
            // The budget may end before even the first turn has been looked through.
            moves[0].0 = root.top_moves(1)?[0];
        }
        *moves = self.promising(root)?;
        for depth in 1..=depth {
            let mut best = f64::NEG_INFINITY;
            let first = moves[0];
            for index in 0..moves.len() {
                let value = self.value_of(root, moves[index], depth, best, f64::INFINITY)?;
                if value > best {
                    best = value;
                    moves[..=index].rotate_right(1);
                }
            }
            if best <= -WON / 2.0 && depth > 1 {
                // Lost against perfect play, which the opponent may not find.
                moves[0] = first;
            }
            if best.abs() >= WON / 2.0 {
                break;
            }
        }
        Ok(())
    }

    /// What a draw is worth to the side that moves into it.
    fn draw_value(&self, mover: Side) -> f64 {
        let scale = if let Evaluation::Weights(weights) = self.evaluation { weights.iter().sum() } else { 0.0 };
        scale * if mover == self.side { DRAW } else { -DRAW }
    }

    /// What a finished game is worth to the side that just moved. A quicker win is worth more.
    fn verdict(&self, next: &Position) -> Option<f64> {
        next.outcome().map(|outcome| match outcome {
            Outcome::Draw => self.draw_value(next.side().other()),
            Outcome::Win(winner) if winner == next.side() => next.turn() as f64 - WON,
            Outcome::Win(_) => WON - next.turn() as f64,
        })
    }

    /// The value to the mover of a move and its quick score, looking `depth` turns ahead with it.
    fn value_of(
        &mut self,
        position: &Position,
        (choice, quick): (Move, f64),
        depth: usize,
        alpha: f64,
        beta: f64,
    ) -> Result<f64, E> {
        let next = position.after_edits(choice.add, Some(choice.remove))?;
        budget::spend(1)?;
        if let Some(verdict) = self.verdict(&next) {
            return Ok(verdict);
        }
        let key = next.fingerprint();
        if self.seen.contains(&key) {
            return Ok(self.draw_value(position.side()));
        }
        if next.winning_move()?.is_some() {
            return Ok((next.turn() + 1) as f64 - WON);
        }
        if depth == 1 {
            let Evaluation::Custom(evaluate) = &mut self.evaluation else { return Ok(quick) };
            return Ok(-evaluate(&next)?.clamp(-WON / 4.0, WON / 4.0));
        }
        self.seen.insert(key);
        let value = self.value(&next, key, depth - 1, -beta, -alpha);
        self.seen.remove(&key);
        Ok(-value?)
    }

    /// The value of a position to its side to move: exact if between `alpha` and `beta`, else a bound.
    fn value(&mut self, position: &Position, key: u64, depth: usize, alpha: f64, beta: f64) -> Result<f64, E> {
        let (moves, first) = match self.table.get(&key) {
            Some(&Entry { low, high, depth: known, .. })
                if known >= depth && (low >= beta || high <= alpha || low == high) =>
            {
                return Ok(if low >= beta { low } else { high });
            }
            Some(entry) => (entry.moves.clone(), entry.best),
            None => (self.promising(position)?.into(), 0),
        };
        let mut value = f64::NEG_INFINITY;
        let mut best = first;
        for index in std::iter::once(first).chain((0..moves.len()).filter(|&index| index != first)) {
            // At the last turn, looking closer at a move can only lower its quick score.
            if depth == 1 && matches!(self.evaluation, Evaluation::Weights(_)) && moves[index].1 <= value {
                break;
            }
            let found = self.value_of(position, moves[index], depth, alpha.max(value), beta)?;
            if found > value {
                value = found;
                best = index;
            }
            if value >= beta {
                break;
            }
        }
        if self.table.len() == MAX_ENTRIES {
            self.table.clear();
        }
        let low = if value > alpha { value } else { f64::NEG_INFINITY };
        let high = if value < beta { value } else { f64::INFINITY };
        self.table.insert(key, Entry { moves, best, depth, low, high });
        Ok(value)
    }

    /// The best `width` moves with different results, each with its quick score.
    fn promising(&self, position: &Position) -> Result<Ranked<Move>> {
        let (adds, removals) = self.halves(position)?;
        let crosses_all = adds.len() * removals.len() <= FEW_MOVES;
        let mut seen = FxHashSet::default();
        let mut moves = Vec::new();
        for (place, &(remove, _)) in (1..).zip(&removals) {
            // The better the removal, the more adds it is tried with.
            for &(add, _) in
                adds.iter().take(if crosses_all { usize::MAX } else { self.width.saturating_mul(2) / place })
            {
                let next = position.after_edits(add, Some(remove))?;
                if seen.insert(next.fingerprint()) {
                    moves
                        .push((Move { add, remove }, self.verdict(&next).map_or_else(|| self.quick_score(&next), Ok)?));
                }
            }
        }
        rank(&mut moves);
        moves.truncate(self.width);
        Ok(moves)
    }

    /// The adds that do something and one that does not, and the removals, each by itself and best first.
    fn halves(&self, position: &Position) -> Result<(Ranked<Option<Square>>, Ranked<Square>)> {
        let idle = position.after_edits(None, None)?;
        let mut has_idle_add = false;
        let mut adds = Vec::new();
        let mut removals = Vec::new();
        for add in position.adds() {
            let next = position.after_edits(add, None)?;
            let is_idle = next.counts == idle.counts && next == idle;
            if !(is_idle && has_idle_add) {
                adds.push((add, self.quick_score(&next)?));
            }
            has_idle_add |= is_idle;
        }
        for remove in position.squares(position.side().other().cell()) {
            removals.push((remove, self.quick_score(&position.after_edits(None, Some(remove))?)?));
        }
        budget::spend(64)?;
        rank(&mut adds);
        rank(&mut removals);
        Ok((adds, removals))
    }

    /// The weighted balance for the side that just moved.
    fn quick_score(&self, next: &Position) -> Result<f64> {
        next.weighted(self.weights.iter().map(|weight| -weight))
    }
}
