//! Golly's rule files, which may also follow the cells of an RLE file, and a section of our own for what they lack.

mod colors;
mod diagram;
mod find;
mod lines;
mod read;
mod table;
mod tree;
mod write;

pub use find::{FindRule, Folders, no_files};
pub use read::Sections;
pub use write::write_after_cells;
