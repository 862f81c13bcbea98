//! Charts of a table, as SVG.

mod draw;
mod from_table;
mod plot;

pub use plot::Chart;
