//! `scripts` and `patterns`.

use crate::Result;
use crate::catalog::{BOARDS, Entry, PATTERNS};
use crate::cli::terminal;
use crate::error::{invalid, quoted, suggestion};
use crate::script::{BUILT_IN, Script};

pub fn scripts(name: Option<&str>) -> Result<()> {
    let all: Vec<(&str, Script)> =
        BUILT_IN.iter().filter_map(|&(path, _)| Some((path, Script::built_in(path)?))).collect();
    if let Some(name) = name {
        let hint = || suggestion(name, all.iter().map(|(_, script)| script.name()));
        let script = Script::built_in(name).ok_or_else(|| invalid!("no script is named {}{}", quoted(name), hint()))?;
        return terminal::output(|out| out.write_all(script.text().as_bytes()));
    }
    let folder = |path: &str| path.split_once('/').map_or("scripts", |(folder, _)| folder).to_owned();
    terminal::output(|out| {
        for group in all.chunk_by(|a, b| folder(a.0) == folder(b.0)) {
            writeln!(out, "{}:", folder(group[0].0))?;
            for (_, script) in group {
                writeln!(out, "  {:18} {}", script.name(), script.description().lines().next().unwrap_or_default())?;
            }
        }
        Ok(())
    })
}

pub fn patterns(name: Option<&str>) -> Result<()> {
    let Some(name) = name else {
        let boards = BOARDS.iter().map(|(name, _)| (*name, "A board from the assignments."));
        let mut all = PATTERNS.iter().map(|entry| (entry.name(), entry.description())).chain(boards);
        return terminal::output(|out| {
            all.try_for_each(|(name, description)| writeln!(out, "{name:18} {description}"))
        });
    };
    let board = BOARDS.iter().find(|(file, _)| *file == name || file.split('.').next() == Some(name));
    let text = match board {
        Some(&(_, text)) => text,
        None => Entry::find(name)?.0,
    };
    terminal::output(|out| out.write_all(text.as_bytes()))
}
