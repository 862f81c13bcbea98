//! Golly's extended RLE: comments, a header, and runs of cells.

mod header;
mod read;
mod runs;
mod write;

pub use header::is_header;
pub use read::{is_runs, read};
pub use write::write;
