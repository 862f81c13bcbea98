//! The two-color game: positions, strategies, the referee and tournaments.
//!
//! ```
//! use lifeloom::game::{Game, Move, Side, Strategy};
//! use lifeloom::{Board, Result};
//!
//! struct Greedy;
//!
//! impl Strategy for Greedy {
//!     fn choose(&mut self, game: &Game) -> Result<Move> {
//!         Ok(game.position().top_moves(1)?[0])
//!     }
//! }
//!
//! let mut game = Game::new(&Board::opening(), Side::X)?;
//! let opening = Greedy.choose(&game)?;
//! game.play(opening)?;
//! assert_eq!(game.position().side(), Side::O);
//! # Ok::<(), lifeloom::Error>(())
//! ```

mod arena;
mod bitboard;
mod effects;
mod evaluation;
mod game_board;
mod moves;
mod position;
mod process;
mod rating;
mod record;
mod referee;
mod search;
mod standings;
mod start;
mod strategy;
mod terms;
mod winning;

pub use arena::Arena;
pub(crate) use evaluation::{Weights, features};
pub use position::Position;
pub(crate) use process::{Process, Watchdog, lines_of};
pub use referee::Game;
pub(crate) use search::{Analysis, Evaluation, Request, analyze};
pub use standings::{Standing, Standings};
pub(crate) use start::find_board;
pub use strategy::{Player, Strategy};
pub use terms::{Move, Outcome, Side, Square};
