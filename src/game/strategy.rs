use std::fmt;
use std::sync::Arc;

use super::referee::one_line;
use super::{Game, Move};
use crate::{Budget, Result};

/// A way of playing. An error from either method forfeits the game.
pub trait Strategy {
    /// Forgets any earlier game. The `seed` is for random choices in this one, and the `budget` is for each move.
    /// A strategy in Rust is trusted to keep to it, as [`Game::search`] does.
    fn begin(&mut self, seed: u64, budget: Budget) -> Result<()> {
        let _ = (seed, budget);
        Ok(())
    }

    /// A move for the side to move in the game's last position.
    fn choose(&mut self, game: &Game) -> Result<Move>;
}

/// What a player was made from. Two of one origin may well do the same with the same seed.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Origin {
    /// By its name.
    Rust(String),
    /// By its text.
    Script(Arc<str>),
    Program,
}

/// A name, and a way to make the same strategy on each thread that needs one.
#[derive(Clone)]
pub struct Player {
    name: String,
    /// The name or path that it was entered by, which may tell it from another of its name.
    pub(crate) entry: String,
    pub(crate) origin: Origin,
    make: Arc<dyn Fn() -> Box<dyn Strategy + Send> + Send + Sync>,
}

impl Player {
    /// A player whose strategies come from `make`. If its name is [`Game::PERSON`], ` (program)` is added.
    pub fn new<S: Strategy + Send + 'static>(name: &str, make: impl Fn() -> S + Send + Sync + 'static) -> Self {
        Self {
            name: String::new(),
            entry: name.to_owned(),
            origin: Origin::Rust(name.to_owned()),
            make: Arc::new(move || Box::new(make())),
        }
        .renamed(name)
    }

    pub(crate) fn renamed(self, name: &str) -> Self {
        let name = one_line(name);
        Self { name: if name == Game::PERSON { name + " (program)" } else { name }, ..self }
    }

    /// The name in tables and records.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether this and `other` are clones of one player.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.make, &other.make)
    }

    /// A new copy of its strategy.
    pub fn strategy(&self) -> Box<dyn Strategy + Send> {
        (self.make)()
    }

    /// The move that it would make if it took over a game now, if that is a legal one.
    pub fn hint(&self, game: &Game, seed: u64, budget: Budget) -> Result<Move> {
        game.check_unfinished()?;
        let mut strategy = self.strategy();
        strategy.begin(seed, budget)?;
        game.checked_move(strategy.choose(game))
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player({})", self.name)
    }
}
