//! Players as they are named: a script with any parameters, or a program.

use std::path::Path;
use std::sync::Arc;

use super::parameters;
use super::player::{player, program};
use crate::error::{invalid, printable, quoted};
use crate::game::{Game, Move, Player, Strategy};
use crate::lab::Value;
use crate::script::{Runtime, Script};
use crate::{Budget, Error, Result, format};

const PROGRAM_PREFIX: &str = "cmd:";

/// What a player's name stands for.
pub enum Entry {
    /// The script is an error if its file is there but cannot be read.
    Script { script: Result<Script>, params: Value },
    /// A program, and then its arguments.
    Program(Arc<[String]>),
}

fn is_script(name: &str) -> bool {
    Script::built_in(name).is_some() || Path::new(name).is_file()
}

fn is_foreign_source(name: &str) -> bool {
    const EXTENSIONS: [&str; 13] = ["py", "js", "mjs", "ts", "rb", "pl", "lua", "php", "sh", "r", "jl", "java", "jar"];
    EXTENSIONS.contains(&format::extension(Path::new(name)).as_str())
}

/// The error for a script, or a better one if a program seems to be meant.
fn or_program(name: &str, error: Error) -> Error {
    if !is_foreign_source(name) {
        return error;
    }
    invalid!("{} is no Rhai script; a program is named as in '{PROGRAM_PREFIX}python3 bot.py'", quoted(name))
}

fn command(entry: &str) -> Option<&str> {
    entry.strip_prefix(PROGRAM_PREFIX).filter(|_| !is_script(entry))
}

/// A script's name, and what follows it from the `@` on.
fn split_parameters(entry: &str) -> (&str, &str) {
    let signs = || entry.match_indices('@').map(|(at, _)| at).filter(|_| !is_script(entry));
    // If no script is found, the second guess keeps the parameters out of the complaint.
    let at = signs().find(|&at| is_script(&entry[..at])).or_else(|| signs().rfind(|&at| entry[at..].contains('=')));
    entry.split_at(at.unwrap_or(entry.len()))
}

impl Entry {
    /// A name that leads nowhere is the organizer's mistake, and so an error. What is in a file is the entrant's.
    pub fn find(entry: &str) -> Result<Self> {
        if let Some(command) = command(entry) {
            return match shlex::split(command) {
                None => Err(invalid!("{} has a quote that is not closed, or ends in a backslash", quoted(entry))),
                Some(words) if words.is_empty() => {
                    Err(invalid!("`{PROGRAM_PREFIX}` needs a program, as in 'cmd:python3 bot.py'"))
                }
                Some(words) => Ok(Self::Program(words.into())),
            };
        }
        let (name, suffix) = split_parameters(entry);
        let params = match suffix.strip_prefix('@') {
            Some(text) => parameters::parse(text).map_err(|why| invalid!("in {}: {why}", quoted(entry)))?,
            None => Value::Map(Arc::default()),
        };
        match Script::find(name) {
            Err(missing) if !is_script(name) => Err(or_program(name, missing)),
            script => Ok(Self::Script { script, params }),
        }
    }

    /// With the parameters in a map, over those that it has.
    pub fn with_params(self, more: Value) -> Result<Self> {
        match (self, more) {
            (Self::Script { script, params: Value::Map(own) }, Value::Map(more)) => {
                let all = own.iter().chain(more.iter()).cloned();
                Ok(Self::Script { script, params: Value::from_map(all.collect()) })
            }
            (entry, Value::Map(more)) if more.is_empty() => Ok(entry),
            _ => Err(invalid!("a program has no parameters; give it arguments in its command")),
        }
    }

    /// The files that it plays by, as far as can be told. Other files in a command may be ones that it writes.
    pub fn files(&self) -> Vec<&str> {
        let mut files: Vec<&str> = match self {
            Self::Script { script, .. } => script.iter().filter(|it| !it.is_built_in()).map(Script::name).collect(),
            Self::Program(words) if words.iter().any(|word| is_foreign_source(word)) => {
                words.iter().map(String::as_str).filter(|word| is_foreign_source(word)).collect()
            }
            Self::Program(words) => vec![&words[0]],
        };
        files.retain(|file| Path::new(file).is_file());
        files
    }

    /// It is an error if its script does not compile.
    pub fn into_player(self, runtime: &Runtime, name: &str) -> Result<Player> {
        match self {
            Self::Script { script, params } => {
                let script = script?;
                player(runtime, name, &script, params).map_err(|error| or_program(script.name(), error))
            }
            Self::Program(words) => Ok(program(runtime, name, words)),
        }
    }

    /// For a tournament, where a script that does not compile is reported, and forfeits.
    pub fn enter(self, runtime: &Runtime, name: &str) -> Player {
        if let Self::Script { script: Ok(script), params: Value::Map(params) } = &self {
            let words = || script.text().split(|c: char| !c.is_alphanumeric() && c != '_');
            for (unused, _) in params.iter().filter(|(param, _)| !words().any(|word| word == param)) {
                runtime.console.notice(&printable(&format!("{name}: the script never mentions {}", quoted(unused))));
            }
        }
        self.into_player(runtime, name).unwrap_or_else(|error| {
            runtime.console.notice(&printable(&format!("{name} forfeits its games: {error}")));
            let reason = error.to_string();
            Player::new(name, move || Broken(reason.clone()))
        })
    }
}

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

/// Names for entries: the shortest ending of each script's path that tells it from the others, with any parameters.
pub fn short_names(entries: &[String]) -> Vec<String> {
    let scripts = entries.iter().filter(|entry| command(entry).is_none());
    let paths: Vec<&str> = scripts.map(|entry| split_parameters(entry).0).collect();
    let name = |entry: &String| match (command(entry), split_parameters(entry)) {
        (Some(_), _) => entry.clone(),
        (None, (path, suffix)) => short_name(path, &paths) + suffix,
    };
    entries.iter().map(name).collect()
}

fn short_name(path: &str, all: &[&str]) -> String {
    let own = parts(path);
    let others: Vec<Vec<&str>> = all.iter().map(|other| parts(other)).filter(|other| *other != own).collect();
    let is_unique = |&len: &usize| others.iter().all(|other| ending(other, len) != ending(&own, len));
    let len = (1..own.len()).find(is_unique).unwrap_or(own.len());
    let name = ending(&own, len).join("/");
    // A copy of a built-in strategy is told from it by nothing but its extension.
    let needs_extension = path.strip_suffix(".rhai").is_some_and(|stem| all.contains(&stem));
    if needs_extension { name + ".rhai" } else { name }
}

/// The folders of a path, and the name without its extension.
fn parts(path: &str) -> Vec<&str> {
    path.strip_suffix(".rhai").unwrap_or(path).split(['/', '\\']).collect()
}

fn ending<'a>(parts: &'a [&'a str], len: usize) -> &'a [&'a str] {
    &parts[parts.len().saturating_sub(len)..]
}
