use std::ops::AddAssign;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::rating::{self, Observation, Pairing};
use super::{Outcome, Player, Side};

/// What the standings need to know of one game. Each array has X first.
pub struct Played {
    pub players: [usize; 2],
    /// A hash of its positions, the same for a game that is repeated move for move.
    pub fingerprint: u64,
    pub outcome: Outcome,
    pub forfeits: [Option<String>; 2],
    pub thinking: [Thinking; 2],
}

/// The time that a player took over some moves.
#[derive(Clone, Copy, Default)]
pub struct Thinking {
    pub time: Duration,
    pub moves: u32,
}

impl AddAssign for Thinking {
    fn add_assign(&mut self, other: Self) {
        self.time += other.time;
        self.moves += other.moves;
    }
}

impl Played {
    fn side_of(&self, player: usize) -> Side {
        if self.players[0] == player { Side::X } else { Side::O }
    }

    /// The points that the ratings give a side. If both forfeit, that is a draw between them.
    fn points(&self, side: Side) -> f64 {
        match self.outcome {
            Outcome::Win(winner) => f64::from(winner == side),
            Outcome::Draw => 0.5,
        }
    }
}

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
        (self.wins as f64 + self.draws as f64 / 2.0) / (self.wins + self.draws + self.losses) as f64
    }

    /// Counts a game, and returns the points that it earned. A forfeit is a loss, even if both forfeit.
    fn count(&mut self, game: &Played, side: Side) -> f64 {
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
        game.points(side)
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
    /// From the games in order: those of two players together, and among them the two of each start.
    pub(super) fn new(entries: &[Player], games: Vec<Played>) -> Self {
        let blank = |entry: &Player| Standing {
            name: entry.name().to_owned(),
            against: vec![None; entries.len()],
            ..Standing::default()
        };
        let mut players: Vec<Standing> = entries.iter().map(blank).collect();
        let mut thinking = vec![Thinking::default(); entries.len()];
        let mut pairings = Vec::new();
        let mut distinct = 0;
        for meeting in games.chunk_by(|a, b| a.players.iter().all(|player| b.players.contains(player))) {
            let [first, second] = meeting[0].players;
            for (own, opponent) in [(first, second), (second, first)] {
                let mut earned = 0.0;
                for game in meeting {
                    earned += players[own].count(game, game.side_of(own));
                    thinking[own] += game.thinking[game.side_of(own) as usize];
                }
                players[own].against[opponent] = Some(earned / meeting.len() as f64);
            }
            let observation = |start: &[Played]| Observation {
                points: start.iter().map(|game| game.points(game.side_of(first))).sum(),
                games: start.len() as f64,
            };
            let distinct_games: FxHashSet<_> =
                meeting.iter().map(|game| (game.players, game.fingerprint, game.outcome)).collect();
            distinct += distinct_games.len();
            pairings.push(Pairing {
                players: [first, second],
                observations: meeting.chunks(2).map(observation).collect(),
                weight: distinct_games.len() as f64 / meeting.len() as f64,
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
