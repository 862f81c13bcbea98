//! Running a world until it settles, and finding the exact generation at which it did.

mod ash;
mod board;
mod fate;
mod growth;
mod pattern;
mod populations;
mod run;
mod snapshots;

pub use fate::{Fate, Settled};
pub use growth::Growth;
pub use pattern::Future;
pub use run::{PatternRun, STRIDE};
