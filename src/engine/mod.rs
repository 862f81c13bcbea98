//! Stepping. The rest of the crate starts a stepper with [`for_board`] or [`for_pattern`], and knows no engine by name.
//!
//! An engine is a folder that implements the traits of [`stepper`], and an arm in [`choice`].

mod bitwise;
mod bytewise;
mod choice;
#[cfg(test)]
mod levels;
mod stepper;

pub use bitwise::{Row, immigration};
pub use choice::{for_board, for_pattern};
#[cfg(test)]
use levels::levels;
pub use stepper::{BoardStepper, Noise, PatternStepper, Snapshot};
