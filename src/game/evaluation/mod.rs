//! What a position is worth: its features, their weights, and the kernel that scores many moves at once.

mod feature;
mod lanes;
mod measure;
mod score;
mod weights;

pub use lanes::Edits;
pub use score::{distinct_adds, features, scores};
pub use weights::Weights;
