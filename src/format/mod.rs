//! Files: a parser and a writer for each format, over one text decoder.

mod content;
mod detect;
mod file;
mod integers;
mod kind;
mod life;
mod macrocell;
mod map;
mod mcell;
pub mod picture;
mod plaintext;
mod read;
mod rle;
mod rows;
mod rule_file;
pub mod screen;
mod setting;
mod source;
pub mod transcript;
mod write;

pub use detect::RECORD;
pub use file::{
    cannot_write, exit_between_drafts, extension, folder_of, is_same_file, make_folder, replace, with_draft,
};
pub use kind::Format;
pub use read::{Document, Reading};
pub use rule_file::{FindRule, Folders, no_files};
pub use source::{Source, is_space};
