//! The named patterns, and the names in a census.

mod census;
mod entries;
mod find;
mod named;

pub use census::Census;
pub use entries::{BOARDS, Entry, PATTERNS};
pub use find::find;
