//! Going over a game with `expert`'s search, to find where it was lost.

use std::fmt;

use super::position::WON;
use super::rating::share_at;
use super::search::is_decisive;
use super::{Analysis, Evaluation, Game, Move, Outcome, Request, Side, Weights, analyze};
use crate::{Budget, Error, Result, budget, limits, parallel};

/// That of `expert`.
const WIDTH: usize = 20;
/// The share of the points that a move must throw away to be a mistake, and to be a blunder.
const MISTAKE: f64 = 0.15;
const BLUNDER: f64 = 0.3;

/// A move, and what the search makes of it for the side that would play it.
#[derive(Clone, Copy)]
pub struct Judged {
    pub choice: Move,
    pub score: Score,
}

impl fmt::Display for Judged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.choice, self.score)
    }
}

/// A score under the learned weights. It prints as the share of the points to expect, or as the end that is in sight.
#[derive(Clone, Copy)]
pub struct Score(f64);

impl Score {
    fn share(self) -> f64 {
        share_at(self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if is_decisive(self.0) {
            write!(f, "{} in {}", if self.0 > 0.0 { "wins" } else { "loses" }, WON - self.0.abs())
        } else {
            write!(f, "{:.0}%", 100.0 * self.share())
        }
    }
}

/// One turn of a game.
#[derive(Clone, Copy)]
pub struct Reviewed {
    /// How many were played before it.
    pub turn: usize,
    pub side: Side,
    pub played: Judged,
    /// The same, unless something better was found.
    pub best: Judged,
}

impl Reviewed {
    fn loss(&self) -> f64 {
        self.best.score.share() - self.played.score.share()
    }

    /// `mistake` or `blunder`, if it is one. To miss a win in one, or to allow one needlessly, is at least a mistake.
    pub fn fault(&self) -> Option<&'static str> {
        let (played, best) = (self.played.score.0, self.best.score.0);
        let was_plain = best > played && (best == WON - 1.0 || played <= 2.0 - WON && !is_decisive(best));
        match self.loss() {
            loss if loss >= BLUNDER => Some("blunder"),
            loss if loss >= MISTAKE || was_plain => Some("mistake"),
            _ => None,
        }
    }
}

impl Game {
    /// Judges every move, on all threads, with a `budget` for each search.
    pub(crate) fn review(&self, budget: Budget, progress: &mut dyn FnMut(u64, u64)) -> Result<Vec<Reviewed>> {
        let weights = Weights::of_features(Weights::learned())?;
        let total = self.played().len() as u64;
        let mut turns = Vec::new();
        let review = |(): &mut (), turn: u64| self.review_turn(turn as usize, &weights, budget);
        let outcome = parallel::share(&mut (0..total), || (), review, &mut |batch| {
            turns.extend(batch.into_iter().map(|(_, reviewed)| reviewed));
            progress(turns.len() as u64, total);
            Ok(())
        });
        progress(total, total);
        turns.sort_unstable_by_key(|reviewed| reviewed.turn);
        outcome.map(|()| turns)
    }

    fn review_turn(&self, turn: usize, weights: &Weights, budget: Budget) -> Result<Reviewed> {
        let (root, past) = (&self.positions()[turn], &self.positions()[..=turn]);
        let search = |depth: usize, moves: Option<&[Move]>| {
            let request = Request { root, past, depth, width: WIDTH, moves };
            budget::within(budget, || analyze::<Error>(request, Evaluation::Weights(weights)))
        };
        let judged = |found: &Analysis| Judged { choice: found.line[0], score: Score(found.score) };
        let choice = self.played()[turn];
        let found = search(limits::SEARCH_DEPTH, None)?;
        let best = judged(&found);
        let played = if root.after(best.choice)? == self.positions()[turn + 1] {
            Judged { choice, ..best }
        } else {
            // Scores swing from one depth to the next, so only those of one depth can be compared.
            judged(&search(found.depth.max(1), Some(&[choice]))?)
        };
        Ok(Reviewed {
            turn,
            side: root.side(),
            played,
            best: if best.score.0 > played.score.0 { best } else { played },
        })
    }

    /// The loser's costliest fault, in a review of this game.
    pub(crate) fn turning_point<'a>(&self, review: &'a [Reviewed]) -> Option<&'a Reviewed> {
        let Outcome::Win(winner) = self.outcome()? else { return None };
        let faults = review.iter().filter(|turn| turn.side != winner && turn.fault().is_some());
        faults.max_by(|a, b| a.loss().total_cmp(&b.loss()))
    }
}
