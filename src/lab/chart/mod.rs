//! Charts of a table, as SVG.

mod axis;
mod bins;
mod colors;
mod draw;
mod frame;
mod from_table;
mod plot;
mod svg;

pub use plot::{Chart, Mark};
