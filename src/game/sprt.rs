//! The sequential probability ratio test: pairs of games are played until one of two leads is far the likelier.
//!
//! A pair is the two games of a start, and is worth from 0 to 4 half points. How often each comes up is unknown, so
//! each lead is judged by the likeliest frequencies that have its mean score (Van den Bergh's generalized test).

use std::str::FromStr;

use rustc_hash::FxHashSet;

use super::played::Results;
use super::rating::expected_score;
use crate::error::{invalid, quoted};
use crate::{Error, Result};

/// Each verdict is wrong once in twenty, at the leads that are tested.
const ERROR_RATE: f64 = 0.05;
const MAX_LEAD: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Better,
    NotBetter,
    Undecided,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Better => "better",
            Self::NotBetter => "not better",
            Self::Undecided => "undecided",
        }
    }
}

/// A test of the first of two players, with the pairs that it has seen.
#[derive(Clone, Debug)]
pub struct Sprt {
    /// In Elo: the lead that is not enough, and the one that is.
    pub leads: [f64; 2],
    /// The logarithm of how much likelier the results are under the greater lead.
    pub llr: f64,
    pub games: u64,
    /// How many pairs gave each number of half points.
    counts: [f64; 5],
    /// A pair that is repeated move for move is no new evidence.
    seen: FxHashSet<[u64; 2]>,
}

/// From the two leads, as in `0,20`.
impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lead = |text: &str| text.trim().parse().ok().filter(|lead: &f64| lead.abs() <= MAX_LEAD);
        match text.split_once(',').and_then(|(low, high)| lead(low).zip(lead(high))) {
            Some((low, high)) if low < high => {
                Ok(Self { leads: [low, high], llr: 0.0, games: 0, counts: [0.0; 5], seen: FxHashSet::default() })
            }
            _ => Err(invalid!(
                "expected two leads in Elo, the smaller first and neither beyond {MAX_LEAD}, as in 0,20; found {}",
                quoted(text)
            )),
        }
    }
}

impl Sprt {
    /// The `llr` at which it is sure.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    pub fn verdict(&self) -> Verdict {
        match self.llr {
            llr if llr >= Self::bound() => Verdict::Better,
            llr if llr <= -Self::bound() => Verdict::NotBetter,
            _ => Verdict::Undecided,
        }
    }

    /// Takes in the pairs that are new, in their order, until one is missing or there is a verdict.
    pub fn catch_up(&mut self, results: &Results) -> Verdict {
        while self.verdict() == Verdict::Undecided
            && let (Some(first), Some(second)) = (results.get(&self.games), results.get(&(self.games + 1)))
        {
            self.games += 2;
            if self.seen.insert([first.fingerprint, second.fingerprint]) {
                self.count((2.0 * (first.points_of(0) + second.points_of(0))) as usize);
            }
        }
        self.verdict()
    }

    fn count(&mut self, half_points: usize) {
        self.counts[half_points] += 1.0;
        let [low, high] = self.leads.map(|lead| self.surprise(expected_score(lead)));
        self.llr = low - high;
    }

    /// How much less likely the results are if the mean score must be `mean`, as a logarithm.
    fn surprise(&self, mean: f64) -> f64 {
        // The likeliest frequencies are those seen, each divided by 1 + tilt × its score's excess over the mean.
        let seen = (0..).zip(self.counts).filter(|&(_, count)| count > 0.0);
        let excesses = seen.map(|(half_points, count)| (f64::from(half_points) / 4.0 - mean, count));
        let mut low = -1.0 / (1.0 - mean);
        let mut high = 1.0 / mean;
        for _ in 0..36 {
            let tilt = (low + high) / 2.0;
            let slope: f64 = excesses.clone().map(|(excess, count)| count * excess / (1.0 + tilt * excess)).sum();
            if slope > 0.0 { low = tilt } else { high = tilt }
        }
        excesses.map(|(excess, count)| count * ((low + high) / 2.0 * excess).ln_1p()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn with_only_wins_and_losses_it_is_walds_test() {
        // Leads of 0 and 190.85 Elo are scores of 1/2 and 3/4.
        let mut test: Sprt = "0,190.8485".parse().unwrap();
        [4, 4, 0, 4, 4, 0, 4].into_iter().for_each(|half_points| test.count(half_points));
        assert!((test.llr - (5.0 * 1.5f64.ln() + 2.0 * 0.5f64.ln())).abs() < 1e-4, "{}", test.llr);
    }

    #[test]
    fn each_verdict_is_wrong_about_once_in_twenty() {
        const TESTS: usize = 1000;
        let random = &mut Random::new(1);
        for (drawn, unfair) in [(0.0, 0.0), (0.5, 0.0), (0.2, 0.5)] {
            for (lead, wrong) in [(0.0, Verdict::Better), (40.0, Verdict::NotBetter)] {
                let share = 1.0 / (1.0 + 10f64.powf(-lead / 400.0));
                let half_points =
                    |toss: f64| usize::from(toss < share - drawn / 2.0) + usize::from(toss < share + drawn / 2.0);
                let (mut errors, mut games) = (0, 0);
                for _ in 0..TESTS {
                    let mut test: Sprt = "0,40".parse().unwrap();
                    while test.verdict() == Verdict::Undecided {
                        // On an unfair start, whoever had the luck in one game lacks it in the other.
                        let first = random.fraction();
                        let second = if random.fraction() < unfair { 1.0 - first } else { random.fraction() };
                        test.count(half_points(first) + half_points(second));
                        games += 2;
                    }
                    errors += usize::from(test.verdict() == wrong);
                }
                let rate = 100.0 * errors as f64 / TESTS as f64;
                println!("lead {lead}, {drawn} drawn, {unfair} unfair: {rate:.1}% wrong, {} games", games / TESTS);
                assert!((2.0..=6.5).contains(&rate));
            }
        }
    }
}
