//! Boards and patterns: cells together with the rule that they live by.

mod apgcode;
mod board;
mod clusters;
mod cycle;
mod drift;
mod either;
mod fate;
mod identity;
mod law;
mod motion;
mod objects;
mod pattern;
mod random;
mod shaping;
mod soup;
mod text;
mod track;

pub use board::Board;
pub use cycle::{Horizon, UntilRepeat};
pub use either::World;
pub use fate::{Fate, Settled};
pub use identity::{Identity, Kind};
pub use objects::Object;
pub use pattern::Pattern;
pub use random::Random;
pub use shaping::Flip;
pub use soup::{Symmetry, check_density};
