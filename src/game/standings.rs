use std::time::Duration;

use super::rating::{self, Pairs};
use super::{Outcome, Player, Side};

/// What the standings need to know of one game. Each array has X first.
pub struct Played {
    pub players: [usize; 2],
    pub start: u64,
    pub outcome: Outcome,
    pub forfeits: [Option<String>; 2],
    /// The time taken, and the moves that it went on.
    pub thinking: [(Duration, u32); 2],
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
    /// The lower end of its 95% interval, with the gaps between the others held fixed.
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
}

/// The results of a tournament.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standings {
    /// How each player did, in the order of entry.
    pub players: Vec<Standing>,
}

impl Standings {
    /// From the games in order, so that the two of a pair are together.
    pub(super) fn new(entries: &[Player], games: Vec<Played>) -> Self {
        let count = entries.len();
        let mut players: Vec<Standing> =
            entries.iter().map(|entry| Standing { name: entry.name().to_owned(), ..Standing::default() }).collect();
        let mut results: Vec<Vec<Pairs>> = vec![vec![Vec::new(); count]; count];
        let mut earned = vec![vec![0.0; count]; count];
        let mut thinking = vec![(Duration::ZERO, 0); count];
        for (game, side) in games.iter().flat_map(|game| [(game, Side::X), (game, Side::O)]) {
            let (own, opponent) = (game.players[side as usize], game.players[side.other() as usize]);
            let player = &mut players[own];
            let (tally, points) = match game.outcome {
                Outcome::Win(winner) if winner == side => (&mut player.wins, 1.0),
                Outcome::Draw => (&mut player.draws, 0.5),
                Outcome::Win(_) => (&mut player.losses, 0.0),
            };
            // If both forfeit, each has a loss. The ratings take it as the draw that it is between them.
            if let Some(reason) = &game.forfeits[side as usize] {
                (player.losses, player.forfeits) = (player.losses + 1, player.forfeits + 1);
                player.first_forfeit.get_or_insert_with(|| reason.clone());
            } else {
                *tally += 1;
                earned[own][opponent] += points;
            }
            let pairs = &mut results[own][opponent];
            pairs.resize(game.start as usize + 1, (0.0, 0.0));
            let pair = &mut pairs[game.start as usize];
            *pair = (pair.0 + points, pair.1 + 1.0);
            let (time, moves) = game.thinking[side as usize];
            thinking[own] = (thinking[own].0 + time, thinking[own].1 + moves);
        }
        let share = |(pairs, earned): (&Pairs, &f64)| {
            (!pairs.is_empty()).then(|| earned / pairs.iter().map(|&(_, games)| games).sum::<f64>())
        };
        for (index, [elo, low, high]) in rating::rate(&results).into_iter().enumerate() {
            let player = &mut players[index];
            (player.elo, player.elo_low, player.elo_high) = (elo, low, high);
            player.against = results[index].iter().zip(&earned[index]).map(share).collect();
            player.time_per_move = thinking[index].0 / thinking[index].1.max(1);
        }
        Self { players }
    }
}
