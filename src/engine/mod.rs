//! Stepping. The rest of the crate starts a stepper with [`for_board`] or [`for_pattern`].
//!
//! An engine of tiles is a folder that implements the traits of [`stepper`], and an arm in [`choice`]. [`HashLife`] skips
//! generations, so it is no stepper: a [`Forecast`] says when it is worth a try.

mod bitwise;
mod bytewise;
mod choice;
mod hashlife;
#[cfg(test)]
mod levels;
mod stepper;
mod threads;

pub use bitwise::{Bits, Row, Rows, immigration, tally, two_or_more, two_or_three};
pub use choice::{Forecast, Sample, for_board, for_pattern, saved, sprint};
pub use hashlife::{HashLife, set_memory};
#[cfg(test)]
use levels::levels;
pub use stepper::{AtRest, BoardStepper, Noise, PatternStepper, STRIDE, Saved, Snapshot};
