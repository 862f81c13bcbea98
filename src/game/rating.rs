//! Elo ratings, and how sure they are.
//!
//! The ratings are those under which the scores are likeliest, after Firth's correction: one drawn game fewer than there
//! are players is shared out among the pairings that tell most, which keeps a perfect score finite. They average 0.
//! An interval holds the ratings that make the scores not much less likely.
//!
//! The work is in *strengths*, whose differences are the logarithms of the odds.

const Z_95: f64 = 1.959_964;
const ELO_PER_STRENGTH: f64 = 400.0 / std::f64::consts::LN_10;
/// A dispersion is reckoned as if this many more even games had been seen, with this dispersion, so that a short run of
/// equal results proves little. With these, the intervals of small tournaments hold the truth as often as they claim.
const ADDED_OBSERVATIONS: f64 = 2.0;
const ADDED_DISPERSION: f64 = 1.5;
const MAX_ROUNDS: usize = 200;
const LIMIT_ROUNDS: usize = 10;

/// The games of two players on one start. They are not independent, so together they are one observation.
#[derive(Clone, Copy)]
pub struct Observation {
    /// What the first player took.
    pub points: f64,
    pub games: f64,
}

/// All that two players did against each other.
pub struct Pairing {
    pub players: [usize; 2],
    pub observations: Vec<Observation>,
    /// What each observation counts for: less than 1 if games were repeated move for move.
    pub weight: f64,
}

/// A rating, and the ends of its 95% interval.
#[derive(Clone, Copy)]
pub struct Rating {
    pub elo: f64,
    pub low: f64,
    pub high: f64,
}

/// The share of the points that goes with a lead in Elo.
pub fn expected_score(lead: f64) -> f64 {
    share_at(lead / ELO_PER_STRENGTH)
}

/// The same, from the logarithm of the odds.
pub fn share_at(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Rates `count` players, from a pairing for each two of them.
pub fn rate(count: usize, pairings: &[Pairing]) -> Vec<Rating> {
    let fit = Fit::new(count, pairings);
    let rating = |player: usize| {
        let allowed = Z_95 * Z_95 * fit.dispersion(player, pairings);
        let [low, high] = [-1.0, 1.0].map(|way| ELO_PER_STRENGTH * fit.limit(player, way, allowed));
        Rating { elo: ELO_PER_STRENGTH * fit.strengths[player], low, high }
    };
    (0..count).map(rating).collect()
}

/// A pairing's points and games in all, and its share of the added draws.
struct Total {
    players: [usize; 2],
    points: f64,
    games: f64,
    draws: f64,
}

impl Total {
    /// The first player's entry less the second's.
    fn gap(&self, values: &[f64]) -> f64 {
        values[self.players[0]] - values[self.players[1]]
    }

    /// The share of the points that the first player is expected to take.
    fn expected(&self, strengths: &[f64]) -> f64 {
        share_at(self.gap(strengths))
    }

    /// The variance of the points, if each game were a toss of a coin with those odds.
    fn information(&self, strengths: &[f64]) -> f64 {
        let expected = self.expected(strengths);
        (self.games + self.draws) * expected * (1.0 - expected)
    }

    /// The points that the first player took beyond those expected.
    fn surplus(&self, strengths: &[f64]) -> f64 {
        self.points + self.draws / 2.0 - (self.games + self.draws) * self.expected(strengths)
    }

    fn log_likelihood(&self, strengths: &[f64]) -> f64 {
        let gap = self.gap(strengths);
        let log_of_one_plus_odds = gap.max(0.0) + (-gap.abs()).exp().ln_1p();
        (self.points + self.draws / 2.0) * gap - (self.games + self.draws) * log_of_one_plus_odds
    }
}

struct Fit {
    totals: Vec<Total>,
    strengths: Vec<f64>,
    /// For each player, how every strength moves with a point more for that one.
    covariance: Vec<Vec<f64>>,
}

impl Fit {
    /// Newton's method, with the draws shared out anew in each round.
    fn new(count: usize, pairings: &[Pairing]) -> Self {
        let total = |Pairing { players, observations, weight }: &Pairing| Total {
            players: *players,
            points: weight * observations.iter().map(|observation| observation.points).sum::<f64>(),
            games: weight * observations.iter().map(|observation| observation.games).sum::<f64>(),
            draws: 2.0 / count as f64,
        };
        let mut fit =
            Self { totals: pairings.iter().map(total).collect(), strengths: vec![0.0; count], covariance: Vec::new() };
        for _ in 0..MAX_ROUNDS {
            fit.covariance = covariance(&fit.totals, &fit.strengths);
            for total in &mut fit.totals {
                let [first, second] = total.players.map(|player| total.gap(&fit.covariance[player]));
                total.draws = total.information(&fit.strengths) * (first - second);
            }
            let step = fit.newton_step(&fit.strengths);
            let longest = step.iter().fold(0.0, |longest, change| change.abs().max(longest));
            fit.strengths = moved(&fit.strengths, &step, 1.0 / longest.max(1.0));
            if longest < 1e-6 {
                break;
            }
        }
        fit
    }

    fn newton_step(&self, strengths: &[f64]) -> Vec<f64> {
        let mut surpluses = vec![0.0; strengths.len()];
        for total in &self.totals {
            let surplus = total.surplus(strengths);
            surpluses[total.players[0]] += surplus;
            surpluses[total.players[1]] -= surplus;
        }
        self.covariance.iter().map(|row| row.iter().zip(&surpluses).map(|(a, b)| a * b).sum()).collect()
    }

    fn log_likelihood(&self, strengths: &[f64]) -> f64 {
        self.totals.iter().map(|total| total.log_likelihood(strengths)).sum()
    }

    /// How much the observations that bear on a player's rating vary, where 1 is as independent tosses of a coin would.
    /// Draws make it less, and so do starts that decide the game.
    fn dispersion(&self, player: usize, pairings: &[Pairing]) -> f64 {
        // The variance that was seen, and that of tosses, each weighted by how much a pairing bears on this rating.
        let mut observed = 0.0;
        let mut tossed = 0.0;
        // Divided by `tossed`, this is the weighted variance of one typical observation of even games.
        let mut typical = 0.0;
        for (total, pairing) in self.totals.iter().zip(pairings) {
            let expected = total.expected(&self.strengths);
            let bearing = total.gap(&self.covariance[player]).powi(2);
            // The ratings were fitted to these very results, which hides this share of their variation.
            let hidden = total.draws / (pairing.weight * pairing.observations.len() as f64 + total.draws);
            for &Observation { points, games } in &pairing.observations {
                let variance = pairing.weight * bearing * games * expected * (1.0 - expected);
                observed += pairing.weight * bearing * (points - games * expected).powi(2) / (1.0 - hidden);
                tossed += variance;
                typical += variance * bearing * games / 4.0;
            }
        }
        let added = ADDED_OBSERVATIONS * typical / tossed;
        (observed + added * ADDED_DISPERSION) / (tossed + added)
    }

    /// How far a player's strength can go one `way`, with the others following, before the deviance passes `allowed`.
    fn limit(&self, player: usize, way: f64, allowed: f64) -> f64 {
        let best = self.log_likelihood(&self.strengths);
        let following = &self.covariance[player];
        let mut strengths = moved(&self.strengths, following, way * (allowed / following[player]).sqrt());
        for _ in 0..LIMIT_ROUNDS {
            // The others go half the way to where they are likeliest, while this one stays.
            let step = self.newton_step(&strengths);
            let step = moved(&step, following, -step[player] / following[player]);
            let adjusted = moved(&strengths, &step, 0.5);
            if self.log_likelihood(&adjusted) > self.log_likelihood(&strengths) {
                strengths = adjusted;
            }
            // The root of the deviance is nearly in proportion to the distance from the best fit.
            let deviance = 2.0 * (best - self.log_likelihood(&strengths));
            let away = moved(&strengths, &self.strengths, -1.0);
            strengths = moved(&self.strengths, &away, (allowed / deviance).sqrt());
        }
        strengths[player]
    }
}

fn moved(values: &[f64], direction: &[f64], distance: f64) -> Vec<f64> {
    values.iter().zip(direction).map(|(value, change)| value + distance * change).collect()
}

/// The inverse of the information that the games give, for strengths that average 0.
fn covariance(totals: &[Total], strengths: &[f64]) -> Vec<Vec<f64>> {
    // Games say nothing of the average. Adding 1 throughout pins it, and adds 1/n² to the inverse.
    let count = strengths.len();
    let mut matrix = vec![vec![1.0; count]; count];
    for total in totals {
        let [a, b] = total.players;
        let information = total.information(strengths);
        matrix[a][a] += information;
        matrix[b][b] += information;
        matrix[a][b] -= information;
        matrix[b][a] -= information;
    }
    invert(&mut matrix);
    matrix.iter_mut().flatten().for_each(|entry| *entry -= 1.0 / (count * count) as f64);
    matrix
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn invert(matrix: &mut [Vec<f64>]) {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[index] = pivot_row;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    /// Starts that the first player won twice, split and lost twice.
    fn pairing(players: [usize; 2], won: usize, split: usize, lost: usize) -> Pairing {
        let starts = |points: f64, count: usize| vec![Observation { points, games: 2.0 }; count];
        Pairing {
            players,
            observations: [starts(2.0, won), starts(1.0, split), starts(0.0, lost)].concat(),
            weight: 1.0,
        }
    }

    fn duel(won: usize, split: usize, lost: usize) -> Vec<Rating> {
        rate(2, &[pairing([0, 1], won, split, lost)])
    }

    #[track_caller]
    fn assert_near(got: f64, want: f64) {
        assert!((got - want).abs() < 0.6, "{got} is not {want}");
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        let rated = duel(7500, 0, 2500);
        assert_near(rated[0].elo - rated[1].elo, 190.8);
        assert_near(rated[0].elo + rated[1].elo, 0.0);
    }

    #[test]
    fn coin_tosses_get_the_usual_interval() {
        // For 50 of 100, Wilson's is 0.4038 to 0.5962, and 400 log10(0.5962 / 0.4038) is 67.7, half for each player.
        let Rating { elo, low, high } = duel(50, 0, 50)[0];
        [(elo, 0.0), (low, -33.85), (high, 33.85)].into_iter().for_each(|(got, want)| assert_near(got, want));
    }

    #[test]
    fn pairs_that_the_start_decides_narrow_the_interval() {
        assert!(duel(5, 90, 5)[0].high < 15.0);
    }

    #[test]
    fn a_perfect_score_has_a_finite_rating_and_a_lower_bound() {
        // 200.5 points of 201 are 400 log10(401). With no loss in n trials the share is at least 1 - 3/n, by the rule of
        // three: 604 Elo if the 100 starts are the trials, and 727 if the 200 games are.
        let rated = duel(100, 0, 0);
        assert_near(rated[0].elo - rated[1].elo, 1041.3);
        assert!((604.0..727.0).contains(&(rated[0].low - rated[1].high)), "{}", rated[0].low);
        assert!(rated[0].high > rated[0].elo && rated[0].high < 2000.0);
    }

    #[test]
    fn consistent_results_among_three_are_reproduced() {
        // Odds of 3 to 1 twice make 9 to 1.
        let rated =
            rate(3, &[pairing([0, 1], 7500, 0, 2500), pairing([1, 2], 7500, 0, 2500), pairing([0, 2], 9000, 0, 1000)]);
        rated.iter().zip([190.8, 0.0, -190.8]).for_each(|(got, want)| assert_near(got.elo, want));
    }

    /// What else there is to a simulated game than the players' ratings.
    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Luck {
        Independent,
        /// Up to 30% of games are drawn.
        Draws,
        /// Half the starts favor one side so much that whoever had the luck in one game lacks it in the other.
        UnfairStarts,
    }

    fn simulate(players: [usize; 2], lead: f64, games: usize, luck: Luck, random: &mut Random) -> Pairing {
        let share = 1.0 / (1.0 + 10f64.powf(-lead / 400.0));
        let drawn = if luck == Luck::Draws { 1.2 * share * (1.0 - share) } else { 0.0 };
        let points = |toss: f64| (f64::from(toss < share - drawn / 2.0) + f64::from(toss < share + drawn / 2.0)) / 2.0;
        let start = |_| {
            let first = random.fraction();
            let is_unfair = luck == Luck::UnfairStarts && random.below(2) == 0;
            let second = if is_unfair { 1.0 - first } else { random.fraction() };
            Observation { points: points(first) + points(second), games: 2.0 }
        };
        Pairing { players, observations: (0..games / 2).map(start).collect(), weight: 1.0 }
    }

    #[test]
    fn the_intervals_hold_the_true_rating_95_times_in_100() {
        let random = &mut Random::new(1);
        // The players, the gap from the weakest to the strongest, and the games for each two.
        let fields = [
            (2, 200.0, 40),
            (3, 800.0, 40),
            (5, 400.0, 10),
            (5, 1600.0, 40),
            (5, 2400.0, 200),
            (8, 1400.0, 10),
            (12, 1100.0, 40),
        ];
        for (count, gap, games) in fields {
            for luck in [Luck::Independent, Luck::Draws, Luck::UnfairStarts] {
                let tournaments = 6000 / count;
                let mut held = 0;
                for _ in 0..tournaments {
                    let gap = gap * (0.9 + 0.2 * random.fraction());
                    let truth = |player: usize| gap * (player as f64 / (count - 1) as f64 - 0.5);
                    let all = (0..count).flat_map(|a| (0..a).map(move |b| [a, b]));
                    let pairings: Vec<_> =
                        all.map(|[a, b]| simulate([a, b], truth(a) - truth(b), games, luck, random)).collect();
                    let ratings = rate(count, &pairings);
                    held += (0..count)
                        .filter(|&player| (ratings[player].low..ratings[player].high).contains(&truth(player)))
                        .count();
                }
                let coverage = 100.0 * held as f64 / (tournaments * count) as f64;
                println!("{count} players over {gap} Elo, {games} games, {luck:?}: {coverage:.1}%");
                assert!((93.0..=97.0).contains(&coverage));
            }
        }
    }
}
