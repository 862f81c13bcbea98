//! A step of the viewer, which may take many frames. Keys are answered between them.

use std::time::{Duration, Instant};

use crate::world::Leap;
use crate::{Board, Result, World};

/// A board's first leg has about so many updates of a cell.
const FIRST_LEG: u64 = 1 << 24;
/// Its legs double until they take this long.
const LEG_TIME: Duration = Duration::from_millis(50);
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Journey {
    /// The generation that it is going to.
    pub target: u64,
    from: u64,
    began: Instant,
    way: Way,
}

enum Way {
    /// As far as it has come, and the generations of its next leg.
    Board(Board, u64),
    Pattern(Box<Leap>),
}

impl Journey {
    pub fn new(from: &World, target: u64) -> Result<Self> {
        let way = match from {
            World::Board(board) => Way::Board(board.clone(), (FIRST_LEG / board.bounds().area()).max(1)),
            World::Pattern(pattern) => Way::Pattern(Box::new(Leap::new(pattern, target - from.generation())?)),
        };
        Ok(Self { target, from: from.generation(), began: Instant::now(), way })
    }

    /// Whether it has taken long enough to be worth showing.
    pub fn is_slow(&self) -> bool {
        self.began.elapsed() > PATIENCE
    }

    /// The generation that it has come to.
    pub fn generation(&self) -> u64 {
        match &self.way {
            Way::Board(board, _) => board.generation(),
            Way::Pattern(leap) => self.from + leap.done(),
        }
    }

    /// Goes a little further, and returns the world if it has arrived.
    pub fn advance(&mut self) -> Result<Option<World>> {
        match &mut self.way {
            Way::Board(board, leg) => {
                let began = Instant::now();
                board.step((self.target - board.generation()).min(*leg))?;
                if began.elapsed() < LEG_TIME {
                    *leg = leg.saturating_mul(2);
                }
                Ok((board.generation() == self.target).then(|| board.clone().into()))
            }
            Way::Pattern(leap) => Ok(leap.advance()?.map(World::from)),
        }
    }
}
