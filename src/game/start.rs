//! Where a game comes from.

use std::path::PathBuf;

use super::record::is_record;
use super::{Game, Side};
use crate::error::{invalid, printable};
use crate::format::Source;
use crate::{Document, Result};

/// `game.dat` in the working directory, or else beside the program.
pub fn find_board() -> Option<PathBuf> {
    let beside = std::env::current_exe().ok().map(|program| program.with_file_name("game.dat"));
    [PathBuf::from("game.dat")].into_iter().chain(beside).find(|path| path.is_file())
}

impl Game {
    /// The game in a record, or a new one on a board with `first` to move. Any notice about the board goes to `notify`.
    pub(crate) fn open(source: &Source, first: Side, notify: impl FnOnce(&str)) -> Result<Self> {
        if is_record(source) {
            return Self::from_source(source);
        }
        let board = Document::of_file(source)?.into_world(notify).to_board()?;
        Self::new(&board, first).map_err(|error| invalid!("{}: {error}", printable(&source.name)))
    }
}
