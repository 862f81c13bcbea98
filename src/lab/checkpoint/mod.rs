//! Finished trials on disk. `docs/formats.md` describes the files.
//!
//! Each process only ever appends to files of its own, so shards need no locks, and a crash can do
//! no more than tear the last line of one. Lines carry a checksum, and a bad one is simply run again.

mod folder;
mod inputs;
mod log;
mod schema;

pub use folder::Checkpoint;
pub use inputs::{Input, Inputs, digest};
pub use log::Log;
