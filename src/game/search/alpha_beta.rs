//! Alpha-beta search, deepened a turn at a time, with a transposition table.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidates::{AFFORDABLE, Candidate, Candidates, FEW};
use crate::error::invalid;
use crate::game::evaluation::{Edits, Weights};
use crate::game::game_board::GameBoard;
use crate::game::position::WON;
use crate::game::{Game, Move, Outcome, Position, Side};
use crate::{Budget, Error, Result, budget, limits};

/// The weights of `outlook(4)`, by which moves are picked for an evaluation that is slow to call.
const OUTLOOK: [f64; 5] = [1.0; 5];
/// Under weights, what a draw is worth to the searching side. It plays on unless it is further behind.
const DRAW: f64 = -0.3;
/// Under weights, how much of a move's value is its own score. The best of many scores far ahead is mostly the
/// luckiest, and this evens that out.
const OWN_SHARE: f64 = 0.2;
/// The root follows this many times the width.
const ROOT_WIDTHS: usize = 2;
/// How many moves are looked for, when all the promising ones lose.
const ESCAPES: usize = 4;
const MAX_ENTRIES: usize = 1 << 17;

type Scorer<'a, E> = dyn FnMut(&Position) -> Result<f64, E> + 'a;

/// How a position that is not finished is scored, for its side to move.
pub enum Evaluation<'a, E> {
    Weights(&'a Weights),
    Custom(&'a mut Scorer<'a, E>),
}

/// What is to be searched.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub root: &'a Position,
    /// The game's positions up to the root.
    pub past: &'a [Position],
    pub depth: usize,
    pub width: usize,
    /// The only moves to consider at the root, if not all are.
    pub moves: Option<&'a [Move]>,
}

/// What a search found.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The best move, and then the best play that was found for both sides.
    pub line: Vec<Move>,
    /// For the side to move. A win is [`WON`] less the turns to it.
    pub score: f64,
    /// The turns that the best move was followed for: 0 if the budget ended before any was.
    pub depth: usize,
    /// How many positions were scored.
    pub positions: u64,
}

/// What is known of a position: its most promising moves, best first, and bounds on its value at a depth.
struct Entry {
    moves: Rc<[Candidate]>,
    /// The place among them of the one that did best.
    best: usize,
    depth: usize,
    low: f64,
    high: f64,
}

struct Search<'a, E> {
    request: Request<'a>,
    weights: &'a Weights,
    custom: Option<&'a mut Scorer<'a, E>>,
    table: FxHashMap<u64, Entry>,
    /// The positions of the game so far, and of the line being searched. To come back to one is to head for a draw.
    seen: FxHashSet<u64>,
    /// The best so far, with just the first move of its line.
    found: Analysis,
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
        let request = Request { root: self.position(), past: self.positions(), depth, width, moves: None };
        Ok(budget::within(budget, || analyze(request, Evaluation::Custom(&mut score)))?.line[0])
    }
}

/// Searches to the depth that is asked for, or until the budget ends.
pub fn analyze<E: From<Error>>(request: Request<'_>, evaluation: Evaluation<'_, E>) -> Result<Analysis, E> {
    let found = Analysis { line: vec![request.fallback()?], score: 0.0, depth: 0, positions: 0 };
    let outlook = Weights::of_balances(&OUTLOOK)?;
    let (weights, custom): (_, Option<&mut Scorer<'_, E>>) = match evaluation {
        Evaluation::Weights(weights) => (weights, None),
        Evaluation::Custom(custom) => (&outlook, Some(custom)),
    };
    let seen = request.past.iter().chain([request.root]).map(Position::fingerprint).collect();
    let mut search = Search { request, weights, custom, table: FxHashMap::default(), seen, found };
    let (outcome, is_spent) = budget::with_reserve(|| search.deepen());
    // Running out of budget is the usual way for a search to end.
    if !is_spent {
        outcome?;
    }
    Ok(budget::exempt(|| search.into_analysis())?)
}

impl Request<'_> {
    /// Refuses what cannot be searched. Otherwise it gives something legal, in case there is no time for better.
    fn fallback(&self) -> Result<Move> {
        let Self { root, depth, width, .. } = *self;
        let any = root.first_move()?;
        if depth == 0 || width == 0 {
            return Err(invalid!("a search has a depth and a width of at least 1, not {depth} and {width}"));
        }
        let Some(moves) = self.moves else { return Ok(any) };
        for &choice in moves {
            root.checked_move(choice)?;
        }
        moves.first().copied().ok_or_else(|| invalid!("a search needs at least one of the `moves`"))
    }
}

/// Whether a value is that of a game that is won or lost.
pub fn is_decisive(value: f64) -> bool {
    value.abs() >= WON / 2.0
}

fn is_lost(value: f64) -> bool {
    value < 0.0 && is_decisive(value)
}

impl<E: From<Error>> Search<'_, E> {
    fn deepen(&mut self) -> Result<(), E> {
        let Request { root, width, .. } = self.request;
        let (mut reserves, count) = match self.request.moves {
            Some(moves) => {
                let edits = moves.iter().map(|choice| Edits::new(choice.add, Some(choice.remove)));
                (Candidates::among(root, self.weights, edits.collect())?, usize::MAX)
            }
            None => {
                if let Some(win) = root.winning_move()? {
                    self.found =
                        Analysis { line: vec![win], score: WON - (root.turn() + 1) as f64, depth: 1, positions: 1 };
                    return Ok(());
                }
                if matches!(root.cells, GameBoard::Large(_)) {
                    // The budget may end before even the first turn has been looked through.
                    self.found.line[0] = root.top_moves(1)?[0];
                }
                let count = width.saturating_mul(ROOT_WIDTHS);
                (Candidates::promising(root, self.weights, count, AFFORDABLE)?, count)
            }
        };
        self.found.positions += reserves.scored;
        let mut moves = reserves.take(count)?;
        self.found.line[0] = moves[0].choice;
        for depth in 1..=self.request.depth.min(limits::SEARCH_DEPTH) {
            if is_decisive(self.search_root(&mut moves, &mut reserves, depth)?) {
                break;
            }
        }
        Ok(())
    }

    /// Brings the best of the `moves` to the front, and returns its value. If all lose, it takes on the `reserves`.
    fn search_root(
        &mut self,
        moves: &mut Vec<Candidate>,
        reserves: &mut Candidates<'_>,
        depth: usize,
    ) -> Result<f64, E> {
        let mut best = f64::NEG_INFINITY;
        let mut index = 0;
        while let Some(&candidate) = moves.get(index) {
            let value = self.value_of(self.request.root, candidate, depth, best, f64::INFINITY)?;
            if value > best {
                best = value;
                moves[..=index].rotate_right(1);
                self.found = Analysis { line: vec![candidate.choice], score: value, depth, ..self.found };
            }
            index += 1;
            if index == moves.len() && is_lost(best) {
                moves.extend(reserves.next()?);
            }
        }
        // The reserves that were tried and lost need not be tried again.
        moves.truncate(self.request.moves.map_or(self.request.width.saturating_mul(ROOT_WIDTHS), <[Move]>::len));
        Ok(best)
    }

    /// What a draw is worth to the side that moves into it.
    fn draw_value(&self, mover: Side) -> f64 {
        match self.custom {
            Some(_) => 0.0,
            None if mover == self.request.root.side() => DRAW,
            None => -DRAW,
        }
    }

    /// What a finished game is worth to the side that just moved. A quicker win is worth more.
    fn verdict(&self, next: &Position) -> Option<f64> {
        next.outcome().map(|outcome| match outcome {
            Outcome::Draw => self.draw_value(next.side().other()),
            Outcome::Win(winner) if winner == next.side() => next.turn() as f64 - WON,
            Outcome::Win(_) => WON - next.turn() as f64,
        })
    }

    /// The value of a move to the mover, looking `depth` turns ahead with it.
    fn value_of(
        &mut self,
        position: &Position,
        candidate: Candidate,
        depth: usize,
        alpha: f64,
        beta: f64,
    ) -> Result<f64, E> {
        let Candidate { choice, score } = candidate;
        let next = position.after_edits(choice.add, Some(choice.remove))?;
        budget::spend(1)?;
        if let Some(verdict) = self.verdict(&next) {
            return Ok(verdict);
        }
        let key = next.fingerprint();
        if self.seen.contains(&key) {
            return Ok(self.draw_value(position.side()));
        }
        // A position gets into the table only after this test.
        if !self.table.contains_key(&key) && next.winning_move()?.is_some() {
            return Ok((next.turn() + 1) as f64 - WON);
        }
        if depth == 1 {
            let Some(evaluate) = &mut self.custom else { return Ok(score) };
            return Ok(-evaluate(&next)?.clamp(-WON / 4.0, WON / 4.0));
        }
        let own = if self.custom.is_some() { 0.0 } else { OWN_SHARE };
        let blended = |ahead: f64| if is_decisive(ahead) { ahead } else { own * score + (1.0 - own) * ahead };
        let needed = |value: f64| if is_decisive(value) { value } else { (value - own * score) / (1.0 - own) };
        let window = [needed(alpha), needed(beta)];
        self.seen.insert(key);
        let ahead = self.value(&next, key, depth - 1, -window[1], -window[0]);
        self.seen.remove(&key);
        // Rounding must not bring a bound inside the window, where it would pass for exact.
        Ok(match -ahead? {
            ahead if ahead <= window[0] => blended(ahead).min(alpha),
            ahead if ahead >= window[1] => blended(ahead).max(beta),
            ahead => blended(ahead),
        })
    }

    /// The value of a position to its side to move: exact if between `alpha` and `beta`, else a bound.
    fn value(&mut self, position: &Position, key: u64, depth: usize, alpha: f64, beta: f64) -> Result<f64, E> {
        let (mut moves, first) = match self.table.get(&key) {
            Some(&Entry { low, high, depth: known, .. })
                if (known >= depth || low == high && is_decisive(low))
                    && (low >= beta || high <= alpha || low == high) =>
            {
                return Ok(if low >= beta { low } else { high });
            }
            Some(entry) => (entry.moves.clone(), entry.best),
            None => {
                let mut candidates = Candidates::promising(position, self.weights, self.request.width, FEW)?;
                self.found.positions += candidates.scored;
                (candidates.take(self.request.width)?.into(), 0)
            }
        };
        let mut value = f64::NEG_INFINITY;
        let mut best = first;
        for index in std::iter::once(first).chain((0..moves.len()).filter(|&index| index != first)) {
            // At the last turn, looking closer at a move seldom does other than lower its score.
            if depth == 1 && self.custom.is_none() && moves[index].score <= value {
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
        if is_lost(value) && value < beta {
            let escapes = self.escapes(position, depth, &mut value, [alpha, beta])?;
            if !escapes.is_empty() {
                moves = escapes.into();
                best = 0;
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

    /// For a position whose promising moves all lose: some others that do not, with the best first. It raises the `value`
    /// to theirs. So a loss is declared only when every move has been tried, and a win that is found is real.
    fn escapes(
        &mut self,
        position: &Position,
        depth: usize,
        value: &mut f64,
        [alpha, beta]: [f64; 2],
    ) -> Result<Vec<Candidate>, E> {
        let mut reserves = Candidates::promising(position, self.weights, self.request.width, AFFORDABLE)?;
        self.found.positions += reserves.scored;
        let mut escapes = Vec::new();
        while escapes.len() < ESCAPES
            && *value < beta
            && let Some(candidate) = reserves.next()?
        {
            let found = self.value_of(position, candidate, depth, alpha.max(*value), beta)?;
            let is_best = found > *value;
            *value = value.max(found);
            if !is_lost(found) {
                escapes.insert(if is_best { 0 } else { escapes.len() }, candidate);
            }
        }
        Ok(escapes)
    }

    /// Follows the best move through the table, and counts a win's turns from the root.
    fn into_analysis(self) -> Result<Analysis> {
        let mut found = self.found;
        let mut position = self.request.root.after(found.line[0])?;
        while position.outcome().is_none() {
            let next = match self.table.get(&position.fingerprint()) {
                Some(entry) if found.line.len() < found.depth => Some(entry.moves[entry.best].choice),
                None if is_decisive(found.score) => position.winning_move()?,
                _ => None,
            };
            let Some(choice) = next else { break };
            position = position.after(choice)?;
            found.line.push(choice);
        }
        if is_decisive(found.score) {
            found.score += found.score.signum() * self.request.root.turn() as f64;
        }
        Ok(found)
    }
}
