//! Experiments: tables of trials, their statistics and charts, and checkpoints to resume them from.

mod chart;
mod checkpoint;
mod column;
mod csv;
mod file;
mod jsonl;
mod oddities;
mod print;
mod sort;
mod stats;
mod summary;
mod sweep;
mod table;
mod value;

pub use chart::Chart;
pub use checkpoint::{Checkpoint, Input, Inputs, Log, digest};
pub use print::brief;
pub use sort::sort_by;
pub use stats::Sample;
pub use sweep::Sweep;
pub use table::Table;
pub use value::{Row, Value};
