//! Running a world until it settles, and finding the exact generation at which it did.

mod ash;
mod board;
mod fate;
mod pattern;
mod snapshots;

pub use fate::{Fate, Settled};
pub use pattern::PatternRun;
