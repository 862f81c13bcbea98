//! Experiments: tables of trials, their statistics and charts, and checkpoints to resume them from.

mod chart;
mod checkpoint;
mod column;
mod csv;
mod file;
mod fit;
mod jsonl;
mod oddities;
mod print;
mod results;
mod sort;
mod stats;
mod summary;
mod sweep;
mod table;
mod value;

pub use chart::{Chart, Mark};
pub use checkpoint::{Checkpoint, Input, Inputs, Log, digest};
pub use fit::{Fit, Model};
pub use print::brief;
pub use results::{Outcome, Results};
pub use sort::sort_by;
pub use stats::Sample;
pub use sweep::Sweep;
pub use table::Table;
pub use value::{Name, Row, Value};
