use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::played::{Played, Results, Thinking};
use super::rating::{self, Observation, Pairing};
use super::{Outcome, Player};

/// How one player did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Standing {
    /// Its name.
    pub name: String,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// Those of the losses that were forfeits.
    pub forfeits: u64,
    /// The reason for the first of them.
    pub first_forfeit: Option<String>,
    /// Its share of the points against each player, in the order of entry. A draw is half.
    pub against: Vec<Option<f64>>,
    /// Its rating. The ratings of a tournament average 0.
    pub elo: f64,
    /// The lower end of its 95% interval.
    pub elo_low: f64,
    /// The upper end.
    pub elo_high: f64,
    /// The mean time that it took to move.
    pub time_per_move: Duration,
}

impl Standing {
    /// Its share of all the points. A draw is half.
    pub fn score(&self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64
    }

    pub(crate) fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Counts a game, and returns the points that it earned. A forfeit is a loss, even if both forfeit.
    fn count(&mut self, game: &Played, player: usize) -> f64 {
        let side = game.side_of(player);
        if let Some(reason) = &game.forfeits[side as usize] {
            self.losses += 1;
            self.forfeits += 1;
            self.first_forfeit.get_or_insert_with(|| reason.clone());
            return 0.0;
        }
        match game.outcome {
            Outcome::Win(winner) if winner == side => self.wins += 1,
            Outcome::Win(_) => self.losses += 1,
            Outcome::Draw => self.draws += 1,
        }
        game.points_of(player)
    }
}

/// The results of a tournament.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standings {
    /// How each player did, in the order of entry.
    pub players: Vec<Standing>,
    /// The games, and how many of them were no repeat of another.
    games: usize,
    distinct: usize,
}

impl Standings {
    /// From the games so far, which may not be all.
    pub(super) fn new(entries: &[Player], games: &Results) -> Self {
        let blank = |entry: &Player| Standing {
            name: entry.name().to_owned(),
            against: vec![None; entries.len()],
            ..Standing::default()
        };
        let mut players: Vec<Standing> = entries.iter().map(blank).collect();
        let mut thinking = vec![Thinking::default(); entries.len()];
        let mut pairings = Vec::new();
        let mut distinct = 0;
        let count = entries.len();
        let mut meetings: BTreeMap<[usize; 2], Vec<&Played>> =
            (0..count).flat_map(|a| (a + 1..count).map(move |b| ([a, b], Vec::new()))).collect();
        games.values().for_each(|game| meetings.entry(game.fixture.pairing()).or_default().push(game));
        for ([first, second], meeting) in meetings {
            for (own, opponent) in [(first, second), (second, first)] {
                let mut earned = 0.0;
                for game in &meeting {
                    earned += players[own].count(game, own);
                    thinking[own] += game.thinking[game.side_of(own) as usize];
                }
                players[own].against[opponent] = (!meeting.is_empty()).then(|| earned / meeting.len() as f64);
            }
            let observation = |start: &[&Played]| Observation {
                points: start.iter().map(|game| game.points_of(first)).sum(),
                games: start.len() as f64,
            };
            let distinct_games: FxHashSet<_> =
                meeting.iter().map(|game| (game.fixture.players, game.fingerprint, game.outcome)).collect();
            distinct += distinct_games.len();
            pairings.push(Pairing {
                players: [first, second],
                observations: meeting
                    .chunk_by(|a, b| a.fixture.start() == b.fixture.start())
                    .map(observation)
                    .collect(),
                weight: distinct_games.len() as f64 / meeting.len().max(1) as f64,
            });
        }
        let ratings = rating::rate(entries.len(), &pairings);
        for ((player, rating), Thinking { time, moves }) in players.iter_mut().zip(ratings).zip(thinking) {
            player.elo = rating.elo;
            player.elo_low = rating.low;
            player.elo_high = rating.high;
            player.time_per_move = time / moves.max(1);
        }
        Self { players, games: games.len(), distinct }
    }

    /// Says so if games were repeated, since the ratings are then less sure than the counts suggest.
    pub(crate) fn notice(&self) -> Option<String> {
        let Self { games, distinct, .. } = self;
        (distinct < games).then(|| {
            format!("Only {distinct} of the {games} games were distinct; the ratings count a repeated game once.")
        })
    }
}
