//! Strategies written in Rhai, which are strangers' code.
//!
//! A [`sandbox`] keeps one from files, the clock and endless loops. Rhai's limits do not stop a
//! script that sets out to hang or exhaust its process, so a [`worker`] gives it a process of its own.

mod sandbox;
mod seating;
mod worker;

pub use seating::seat;
#[cfg(feature = "cli")]
pub use worker::serve;

use std::sync::Arc;

use super::{Runtime, Script};
use crate::error::printable;
use crate::game::Player;
use crate::lab::Value;
use crate::{Result, parallel};
use sandbox::Sandbox;
use worker::Worker;

/// Takes each line that a strategy prints.
type Printer = Arc<dyn Fn(&str) + Send + Sync>;

impl Runtime {
    /// A player that follows a strategy script. It is an error if that does not compile, or has no `choose`.
    pub fn player(&self, name: &str, script: &Script) -> Result<Player> {
        parallel::with_room(|| player(self, name, script, Value::Map(Arc::default())))
    }
}

/// A player that follows `script`, which sees `params` as `game.params`.
pub fn player(runtime: &Runtime, name: &str, script: &Script, params: Value) -> Result<Player> {
    let (console, label) = (runtime.console.clone(), name.to_owned());
    let printer: Printer = Arc::new(move |line| console.notice(&printable(&format!("{label}: {line}"))));
    let is_stranger = !script.is_built_in();
    let sandbox = Sandbox::new(script, &params, printer.clone(), is_stranger)?;
    Ok(match runtime.worker.clone().filter(|_| is_stranger) {
        Some(program) => {
            let script = script.clone();
            Player::new(name, move || Worker::new(&program, &script, &params, printer.clone()))
        }
        None => Player::new(name, move || sandbox.fresh()),
    })
}

/// Names for entries: the shortest ending of each path that tells it from the others.
pub fn short_names(paths: &[String]) -> Vec<String> {
    let parts: Vec<Vec<&str>> =
        paths.iter().map(|path| path.strip_suffix(".rhai").unwrap_or(path).split(['/', '\\']).collect()).collect();
    let ending = |parts: &[&str], len: usize| parts[parts.len().saturating_sub(len)..].join("/");
    let name = |own: &Vec<&str>| {
        let is_unique = |&len: &usize| parts.iter().all(|other| other == own || ending(other, len) != ending(own, len));
        ending(own, (1..own.len()).find(is_unique).unwrap_or(own.len()))
    };
    let names: Vec<String> = parts.iter().map(name).collect();
    // The same entry twice is numbered.
    let numbered = names.iter().enumerate().map(|(index, name)| {
        match names[..index].iter().filter(|earlier| *earlier == name).count() {
            0 => name.clone(),
            earlier => format!("{name} #{}", earlier + 1),
        }
    });
    numbered.map(|name| printable(&name).replace(['\n', '\t'], " ")).collect()
}
