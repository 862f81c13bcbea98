use std::collections::BTreeMap;
use std::ops::AddAssign;
use std::time::Duration;

use super::{Outcome, Side};

/// The games of a tournament that have been played, by their numbers.
pub type Results = BTreeMap<u64, Played>;

/// A game's place in a tournament.
#[derive(Clone, Copy)]
pub struct Fixture {
    /// X and O, by their places in the list.
    pub players: [usize; 2],
    /// Which of these two players' games it is, from 0. The one who was entered first is X in the even ones.
    pub round: u64,
}

impl Fixture {
    /// The two players, in the order of entry.
    pub fn pairing(self) -> [usize; 2] {
        [self.players[0].min(self.players[1]), self.players[0].max(self.players[1])]
    }

    pub fn start(self) -> u64 {
        self.round / 2
    }
}

/// What the standings need to know of one game. Each array has X first.
pub struct Played {
    pub fixture: Fixture,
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
    pub(super) fn side_of(&self, player: usize) -> Side {
        if self.fixture.players[0] == player { Side::X } else { Side::O }
    }

    /// The points that the ratings give a player. If both forfeit, that is a draw between them.
    pub(super) fn points_of(&self, player: usize) -> f64 {
        match self.outcome {
            Outcome::Win(winner) => f64::from(winner == self.side_of(player)),
            Outcome::Draw => 0.5,
        }
    }
}
