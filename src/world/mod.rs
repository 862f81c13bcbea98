//! Boards and patterns: cells together with the rule that they live by.

mod apgcode;
mod board;
mod board_leap;
mod board_or_pattern;
mod clusters;
mod dots;
mod generation;
mod identity;
mod leap;
mod memo;
mod motion;
mod objects;
mod pattern;
mod random;
mod rule_choice;
mod run;
mod settle;
mod shaping;
mod soup;
mod text;
mod trajectory;
mod until_repeat;

pub use board::Board;
pub use board_or_pattern::World;
pub use dots::Dots;
pub use identity::{Identity, Kind};
pub use leap::Leap;
pub use objects::Object;
pub use pattern::Pattern;
pub use random::Random;
pub use settle::{Fate, Growth, Settled};
pub use shaping::Flip;
pub use soup::{Symmetry, check_density};
pub use until_repeat::{FirstRepeat, UntilRepeat};
