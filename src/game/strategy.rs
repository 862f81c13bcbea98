use std::fmt;
use std::sync::Arc;

use super::{Game, Move};
use crate::{Budget, Result};

/// A way of playing. An error from either method forfeits the game.
pub trait Strategy {
    /// Forgets any earlier game. The `seed` is for random choices in this one, and the `budget` is for each move.
    fn begin(&mut self, seed: u64, budget: Budget) -> Result<()> {
        let _ = (seed, budget);
        Ok(())
    }

    /// A move for the side to move in the game's last position.
    fn choose(&mut self, game: &Game) -> Result<Move>;
}

/// A name, and a way to make the same strategy on each thread that needs one.
#[derive(Clone)]
pub struct Player {
    name: String,
    make: Arc<dyn Fn() -> Box<dyn Strategy + Send> + Send + Sync>,
}

impl Player {
    /// A player whose strategies come from `make`.
    pub fn new<S: Strategy + Send + 'static>(
        name: impl Into<String>,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), make: Arc::new(move || Box::new(make())) }
    }

    /// The name in tables and records.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A new copy of its strategy.
    pub fn strategy(&self) -> Box<dyn Strategy + Send> {
        (self.make)()
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player({})", self.name)
    }
}
