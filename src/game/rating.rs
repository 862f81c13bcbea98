//! Elo ratings, and how sure they are.
//!
//! The ratings are those under which the scores are likeliest, after one drawn game is added between
//! every two players so that a perfect score stays finite. They average 0. The two games of a start
//! are not independent, so the intervals count such a pair as one observation.

const Z_95: f64 = 1.959_964;

/// The points that one player took from each pair of games against another, and the games in that pair.
pub type Pairs = Vec<(f64, f64)>;

/// The share of the points that a lead of `elo` is expected to bring.
fn expected(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The points and games, with the added draw.
fn padded(pairs: &Pairs) -> (f64, f64) {
    if pairs.is_empty() {
        (0.0, 0.0)
    } else {
        pairs.iter().fold((0.5, 1.0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1))
    }
}

/// The rating that would be expected to take `share` of the points, in so many `games` against each of `ratings`.
fn performance(share: f64, games: &[f64], ratings: &[f64]) -> f64 {
    let (mut low, mut high) = (-1e4, 1e4);
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        let surplus: f64 =
            games.iter().zip(ratings).map(|(games, rating)| games * (expected(middle - rating) - share)).sum();
        (low, high) = if surplus < 0.0 { (middle, high) } else { (low, middle) };
    }
    low
}

/// Each player's rating with the ends of its 95% interval, from its pairs against each player.
pub fn rate(results: &[Vec<Pairs>]) -> Vec<[f64; 3]> {
    let totals = |against: &Vec<Pairs>| {
        let (points, games): (Vec<f64>, Vec<f64>) = against.iter().map(padded).unzip();
        (points.iter().sum::<f64>() / games.iter().sum::<f64>(), games)
    };
    let totals: Vec<(f64, Vec<f64>)> = results.iter().map(totals).collect();
    let mut ratings = vec![0.0; results.len()];
    for _ in 0..10_000 {
        let mut moved = 0f64;
        for (player, (share, games)) in totals.iter().enumerate() {
            let rating = performance(*share, games, &ratings);
            moved = moved.max((rating - std::mem::replace(&mut ratings[player], rating)).abs());
        }
        if moved < 1e-6 {
            break;
        }
    }
    let mean = ratings.iter().sum::<f64>() / ratings.len() as f64;
    let rated = totals.iter().zip(results).zip(&ratings).map(|(((share, games), against), rating)| {
        let [low, high] = interval(*share, against).map(|share| performance(share, games, &ratings));
        // The ratings average 0, so a change in one of them moves the average by its share.
        let centered = |moved: f64| moved - mean - (moved - rating) / ratings.len() as f64;
        [*rating, low, high].map(centered)
    });
    rated.collect()
}

/// Wilson's interval for a share, which stays sensible near 0 and 1.
fn interval(share: f64, against: &[Pairs]) -> [f64; 2] {
    let (mut pairs, mut squares) = (0.0, 0.0);
    for one in against {
        let (points, games) = padded(one);
        pairs += one.len() as f64;
        squares += one.iter().map(|pair| (pair.0 / pair.1 - points / games).powi(2)).sum::<f64>();
    }
    // Pairs that vary less than coin tosses are worth more of them. The 1 keeps a run of equal pairs from proving too much.
    let tosses = pairs * (share * (1.0 - share) * pairs / (squares + 1.0)).max(1.0);
    let spread = Z_95 * Z_95 / tosses;
    let half = (spread * share * (1.0 - share) + spread * spread / 4.0).sqrt();
    [-half, half].map(|half| (share + spread / 2.0 + half) / (1.0 + spread))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pairs that were won twice, split and lost twice.
    fn pairs(won: usize, split: usize, lost: usize) -> Pairs {
        [vec![(2.0, 2.0); won], vec![(1.0, 2.0); split], vec![(0.0, 2.0); lost]].concat()
    }

    fn duel(won: usize, split: usize, lost: usize) -> Vec<[f64; 3]> {
        rate(&[vec![vec![], pairs(won, split, lost)], vec![pairs(lost, split, won), vec![]]])
    }

    fn assert_near(got: f64, want: f64) {
        assert!((got - want).abs() < 0.6, "{got} is not {want}");
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        let rated = duel(7500, 0, 2500);
        assert_near(rated[0][0] - rated[1][0], 190.8);
        assert_near(rated[0][0] + rated[1][0], 0.0);
    }

    #[test]
    fn coin_tosses_get_wilsons_interval() {
        // For 50 of 100 it is 0.4038 to 0.5962, and 400 log10(0.5962 / 0.4038) is 67.7, half for each player.
        let [elo, low, high] = duel(50, 0, 50)[0];
        [(elo, 0.0), (low, -33.85), (high, 33.85)].into_iter().for_each(|(got, want)| assert_near(got, want));
    }

    #[test]
    fn pairs_that_the_start_decides_narrow_the_interval() {
        assert!(duel(5, 90, 5)[0][2] < 15.0);
    }

    #[test]
    fn a_perfect_score_has_a_finite_rating_and_a_lower_bound() {
        // 200.5 points of 201 are 400 log10(401). Wilson's lower end for that share of 100 is 0.9584.
        let rated = duel(100, 0, 0);
        assert_near(rated[0][0] - rated[1][0], 1041.3);
        assert_near(rated[0][1] - rated[1][2], 545.0);
        assert!(rated[0][2] > rated[0][0] && rated[0][2] < 2000.0);
    }

    #[test]
    fn consistent_results_among_three_are_reproduced() {
        // Odds of 3 to 1 twice make 9 to 1.
        let (step, leap) = ((7500, 2500), (9000, 1000));
        let [up, far_up] = [step, leap].map(|(won, lost)| pairs(won, 0, lost));
        let [down, far_down] = [step, leap].map(|(won, lost)| pairs(lost, 0, won));
        let rated =
            rate(&[vec![vec![], up.clone(), far_up], vec![down.clone(), vec![], up], vec![far_down, down, vec![]]]);
        rated.iter().zip([190.8, 0.0, -190.8]).for_each(|(got, want)| assert_near(got[0], want));
    }
}
