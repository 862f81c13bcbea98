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

/// The player for an entry, from what looking for its `script` gave. One that does not compile is reported, and forfeits.
pub fn enter(runtime: &Runtime, name: &str, entry: &str, script: Result<Script>) -> Result<Player> {
    // A name that leads nowhere is the organizer's mistake. What is in the file is the entrant's.
    let script = match script {
        Err(missing) if !Path::new(entry).is_file() => return Err(missing),
        script => script,
    };
    Ok(script.and_then(|script| runtime.player(name, &script)).unwrap_or_else(|error| {
        runtime.console.notice(&printable(&format!("{name} forfeits its games: {error}")));
        let reason = error.to_string();
        Player::new(name, move || Broken(reason.clone()))
    }))
}

/// Names for entries: the shortest ending of each path that tells it from the others.
pub fn short_names(paths: &[String]) -> Vec<String> {
    let parts: Vec<Vec<&str>> =
        paths.iter().map(|path| path.strip_suffix(".rhai").unwrap_or(path).split(['/', '\\']).collect()).collect();
    let ending = |parts: &[&str], len: usize| parts[parts.len().saturating_sub(len)..].join("/");
    let name = |(own, path): (&Vec<&str>, &String)| {
        let is_unique = |&len: &usize| parts.iter().all(|other| other == own || ending(other, len) != ending(own, len));
        let name = ending(own, (1..own.len()).find(is_unique).unwrap_or(own.len()));
        // A copy of a built-in strategy is told from it by nothing but its extension.
        if path.strip_suffix(".rhai").is_some_and(|stem| paths.iter().any(|other| other == stem)) {
            name + ".rhai"
        } else {
            name
        }
    };
    parts.iter().zip(paths).map(name).collect()
}
