//! The folder where a tournament keeps the record of each game.

use std::path::PathBuf;

use super::Game;
use crate::Result;
use crate::error::{invalid, quoted};
use crate::format::{self, cannot_write};

#[derive(Clone, Debug)]
pub struct RecordsFolder {
    pub path: PathBuf,
    /// Whether it may hold records already, from an earlier run of this tournament.
    pub is_resumable: bool,
}

impl RecordsFolder {
    /// Makes the folder, and refuses one that has records.
    pub fn prepare(&self) -> Result<()> {
        format::make_folder(&self.path).map_err(cannot_write(&self.path))?;
        let mut entries = std::fs::read_dir(&self.path).map_err(cannot_write(&self.path))?.flatten();
        if !self.is_resumable && entries.any(|entry| format::extension(&entry.path()) == "game") {
            return Err(self.refusal("games"));
        }
        Ok(())
    }

    fn refusal(&self, of: &str) -> crate::Error {
        let folder = quoted(&self.path.to_string_lossy());
        invalid!("{folder} already holds records of {of}; name another folder, or clear it")
    }

    /// The file for a game, by its number of the `total` and its players' names.
    pub fn file(&self, number: u64, total: u64, names: [&str; 2]) -> PathBuf {
        let plain =
            |name: &str| name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect::<String>();
        let digits = total.ilog10() as usize + 1;
        self.path.join(format!("{:0digits$}-{}-{}.game", number + 1, plain(names[0]), plain(names[1])))
    }

    /// A run that was killed may have left this game's record, which is replaced. That of another start is not.
    pub fn save(&self, game: &Game, file: PathBuf) -> Result<()> {
        if file.exists() && Game::load(&file)?.positions()[0] != game.positions()[0] {
            return Err(self.refusal("another tournament"));
        }
        game.save(file)
    }
}
