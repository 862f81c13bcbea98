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
    let player = match script {
        Ok(script) => runtime.player(name, &script),
        Err(error) if Path::new(entry).is_file() => Err(error),
        Err(missing) => return Err(missing),
    };
    Ok(player.unwrap_or_else(|error| {
        runtime.console.notice(&printable(&format!("{name} forfeits its games: {error}")));
        let reason = error.to_string();
        Player::new(name, move || Broken(reason.clone()))
    }))
}

/// Names for entries: the shortest ending of each path that tells it from the others.
pub fn short_names(paths: &[String]) -> Vec<String> {
    paths.iter().map(|path| short_name(path, paths)).collect()
}

fn short_name(path: &str, all: &[String]) -> String {
    let own = parts(path);
    let others: Vec<Vec<&str>> = all.iter().map(|other| parts(other)).filter(|other| *other != own).collect();
    let is_unique = |&len: &usize| others.iter().all(|other| ending(other, len) != ending(&own, len));
    let len = (1..own.len()).find(is_unique).unwrap_or(own.len());
    let name = ending(&own, len).join("/");
    // A copy of a built-in strategy is told from it by nothing but its extension.
    let needs_extension = path.strip_suffix(".rhai").is_some_and(|stem| all.iter().any(|other| other == stem));
    if needs_extension { name + ".rhai" } else { name }
}

/// The folders of a path, and the name without its extension.
fn parts(path: &str) -> Vec<&str> {
    path.strip_suffix(".rhai").unwrap_or(path).split(['/', '\\']).collect()
}

fn ending<'a>(parts: &'a [&'a str], len: usize) -> &'a [&'a str] {
    &parts[parts.len().saturating_sub(len)..]
}
