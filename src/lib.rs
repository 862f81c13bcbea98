//! A scriptable Game of Life.

mod budget;
mod catalog;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
mod error;
mod format;
pub mod game;
mod grid;
mod lab;
mod limits;
mod parallel;
mod rule;
pub mod script;
mod world;

pub use budget::{Budget, set_interrupted};
pub use catalog::Census;
pub use error::{Error, Result, SyntaxError};
pub use format::{Document, Format};
pub use grid::{Boundary, Bounds, Cell};
pub use rule::{Neighborhood, Rule};
pub use world::{Board, Fate, Generations, Identity, Kind, Pattern, Random, Settled, Symmetry, World};
