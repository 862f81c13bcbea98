//! A scriptable Game of Life.

mod budget;
mod catalog;
mod engine;
mod error;
mod format;
mod grid;
mod limits;
mod rule;
mod world;

pub use budget::{Budget, set_interrupted};
pub use catalog::Census;
pub use error::{Error, Result, SyntaxError};
pub use format::{Document, Format};
pub use grid::{Boundary, Bounds, Cell};
pub use rule::{Neighborhood, Rule};
pub use world::{Board, Fate, Generations, Identity, Kind, Pattern, Random, Settled, Symmetry, World};
