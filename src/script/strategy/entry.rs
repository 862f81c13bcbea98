//! Entries for a tournament, by their names or paths.

use std::path::Path;

use crate::error::printable;
use crate::game::{Game, Move, Player, Strategy};
use crate::script::{Runtime, Script};
use crate::{Budget, Error, Result};

/// An entry that cannot play, and forfeits for that reason.
struct Broken(String);

impl Strategy for Broken {
    fn begin(&mut self, _: u64, _: Budget) -> Result<()> {
        Err(Error::Invalid(self.0.clone()))
    }

    fn choose(&mut self, _: &Game) -> Result<Move> {
        Err(Error::Invalid(self.0.clone()))
    }
}

/// A player for each entry, whose script `find` gives. One that does not compile is reported, and forfeits.
pub fn enter(runtime: &Runtime, entries: &[&str], find: impl Fn(&str) -> Result<Script>) -> Result<Vec<Player>> {
    let player = |(name, entry): (String, &&str)| {
        // A name that leads nowhere is the organizer's mistake. What is in the file is the entrant's.
        let script = match find(entry) {
            Err(missing) if !Path::new(entry).is_file() => return Err(missing),
            script => script,
        };
        Ok(script.and_then(|script| runtime.player(&name, &script)).unwrap_or_else(|error| {
            runtime.console.notice(&printable(&format!("{name} forfeits its games: {error}")));
            let reason = error.to_string();
            Player::new(&name, move || Broken(reason.clone()))
        }))
    };
    short_names(entries).into_iter().zip(entries).map(player).collect()
}

/// Names for entries: the shortest ending of each path that tells it from the others.
pub fn short_names(paths: &[&str]) -> Vec<String> {
    let parts: Vec<Vec<&str>> =
        paths.iter().map(|path| path.strip_suffix(".rhai").unwrap_or(path).split(['/', '\\']).collect()).collect();
    let ending = |parts: &[&str], len: usize| parts[parts.len().saturating_sub(len)..].join("/");
    let name = |own: &Vec<&str>| {
        let is_unique = |&len: &usize| parts.iter().all(|other| other == own || ending(other, len) != ending(own, len));
        ending(own, (1..own.len()).find(is_unique).unwrap_or(own.len()))
    };
    parts.iter().map(name).collect()
}
