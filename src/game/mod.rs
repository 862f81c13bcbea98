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
mod played;
mod position;
mod printing;
mod process;
mod program;
mod rating;
mod record;
mod records_folder;
mod referee;
mod review;
mod search;
mod sprt;
mod standings;
mod start;
mod strategy;
mod terms;
mod winning;

pub use arena::Arena;
pub(crate) use evaluation::{Weights, features};
pub(crate) use played::{Played, Results, Thinking};
pub use position::Position;
pub(crate) use printing::Printed;
pub(crate) use process::{Heard, Process};
pub(crate) use program::Program;
pub(crate) use rating::expected_score;
pub use referee::Game;
pub(crate) use review::Reviewed;
pub(crate) use search::{Analysis, Evaluation, Request, analyze};
pub(crate) use sprt::{Sprt, Verdict};
pub use standings::{Standing, Standings};
pub(crate) use start::find_board;
pub(crate) use strategy::Origin;
pub use strategy::{Player, Strategy};
pub use terms::{Move, Outcome, Side, Square};
