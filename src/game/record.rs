//! Game records: text that a person can read, and in which every move is checked again.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::referee::Ruling;
use super::{Game, Side};
use crate::error::{invalid, quoted};
use crate::format::picture::{self, Style};
use crate::format::{self, RECORD, Source};
use crate::grid::{Grid, Palette};
use crate::{Board, Error, Result, World};

const VERSION: &str = "1";

pub fn is_record(source: &Source) -> bool {
    source.lines().find(|line| !line.is_empty()).is_some_and(|line| line.starts_with(RECORD))
}

/// The record of the game.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = &self.positions()[0];
        let board = start.board().map_err(|_| fmt::Error)?;
        writeln!(f, "{RECORD}{VERSION}\nX: {}\nO: {}", self.player(Side::X), self.player(Side::O))?;
        writeln!(f, "first: {}\nboundary: {}\nboard:\n{board}\nmoves:", start.side(), board.boundary())?;
        for (choice, position) in self.played().iter().zip(self.positions()) {
            writeln!(f, "{}. {} {choice}", position.turn() + 1, position.side())?;
        }
        writeln!(f, "result: {}", self.result())
    }
}

/// From a record.
impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_source(&Source::decode("text", text.into())?)
    }
}

impl Game {
    /// Reads a record, and refuses it if any move is illegal or the result does not follow from them.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_source(&Source::load(path.as_ref())?)
    }

    /// Writes the record, replacing the file in one go. A `.gif` animates the game instead, and a `.png` or
    /// `.svg` shows its last position.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if picture::is_picture(path) {
            return self.save_picture(path, Self::STYLE);
        }
        let is_for_others =
            ["map", "dat", "rle", "cells", "lif", "csv", "jsonl", "rhai"].contains(&&*format::extension(path));
        if is_for_others || path.is_file() && World::load(path).is_ok() {
            return Err(invalid!(
                "{} names another kind of file; give the record another, such as saved.game",
                quoted(&path.to_string_lossy())
            ));
        }
        format::replace(path, &mut |out| write!(out, "{self}"))
    }

    /// Slow enough to follow each turn.
    pub(crate) const STYLE: Style = Style { cell_size: None, delay: 0.6 };

    pub(crate) fn save_picture(&self, path: &Path, style: Style) -> Result<()> {
        if format::extension(path) != "gif" {
            return picture::save(&self.position().board()?.into(), path, style);
        }
        let boards = self.positions().iter().map(|position| Ok(position.board()?.into()));
        picture::animate(&boards.collect::<Result<Vec<_>>>()?, path, style)
    }

    pub(crate) fn from_source(source: &Source) -> Result<Self> {
        let mut lines = source.lines().filter(|line| !line.is_empty()).peekable();
        let field = |line, key: &str| field(source, line, key);
        let version = field(lines.next(), RECORD)?;
        if version != VERSION {
            let newer = format!("this release reads version {VERSION}, so a newer one may be needed");
            return Err(source.error(version, format_args!("the record has version {}; {newer}", quoted(version))));
        }
        let x = field(lines.next(), "X:")?;
        let o = field(lines.next(), "O:")?;
        let first = field(lines.next(), "first:")?;
        let boundary = field(lines.next(), "boundary:")?;
        let start = field(lines.next(), "board:")?;
        let rows: Vec<&str> = std::iter::from_fn(|| lines.next_if(|line| !line.contains(':'))).collect();
        let board = read_board(source, start, &rows)?.with_boundary(source.locate(boundary, boundary.parse())?);
        let mut game = source.locate(start, Self::new(&board, source.locate(first, first.parse())?))?;
        game.set_player(Side::X, x);
        game.set_player(Side::O, o);

        field(lines.next(), "moves:")?;
        while let Some(line) = lines.next_if(|line| !line.starts_with("result:")) {
            let choice = field(Some(line), &format!("{}. {} ", game.played().len() + 1, game.position().side()))?;
            source.locate(choice, choice.parse().and_then(|choice| game.play(choice)))?;
        }
        let result = field(lines.next(), "result:")?;
        if let Some(extra) = lines.next() {
            return Err(source.error(extra, format_args!("expected nothing after the result, found {}", quoted(extra))));
        }
        let due = game.result();
        game.ruling = game.ruling_claimed_by(result);
        if game.result() != result {
            return Err(
                source.error(result, format_args!("the record says {}, but its moves give `{due}`", quoted(result)))
            );
        }
        Ok(game)
    }

    /// The ruling that a result speaks of, if one is possible here.
    fn ruling_claimed_by(&self, result: &str) -> Option<Ruling> {
        if self.outcome().is_some() {
            return None;
        }
        let (_, how) = result.split_once(": ")?;
        match how.split_once(" forfeits: ") {
            Some((side, reason)) => Some(Ruling::Forfeit(side.parse().ok()?, crate::error::printable(reason))),
            None if how == "both forfeit" && self.played().is_empty() => Some(Ruling::DoubleForfeit),
            None if how.ends_with("resigns") => Some(Ruling::Resignation(self.position().side())),
            None => self.due_draw(),
        }
    }
}

/// What follows `key` on a line that must begin with it.
fn field<'a>(source: &Source, line: Option<&'a str>, key: &str) -> Result<&'a str> {
    let name = key.trim();
    let Some(line) = line else {
        return Err(source.error(source.end(), format_args!("expected `{name}`, but the record is cut short")));
    };
    match line.strip_prefix(key) {
        Some(value) => Ok(value.trim_start()),
        None => Err(source.error(line, format_args!("expected `{name}` in a game record, found {}", quoted(line)))),
    }
}

fn read_board(source: &Source, place: &str, rows: &[&str]) -> Result<Board> {
    let cols = rows.first().map_or(0, |row| row.chars().count());
    if let Some(row) = rows.iter().find(|row| row.chars().count() != cols) {
        return Err(source.error(row, format_args!("expected a row of {cols} cells, like the first")));
    }
    let mut grid = source.locate(place, Grid::new(rows.len(), cols))?;
    for (row, text) in rows.iter().enumerate() {
        for (col, symbol) in text.char_indices() {
            let state = Palette::two_color_state(symbol);
            grid.set(row, col, state.ok_or_else(|| source.unexpected(&text[col..], "`-`, `X` or `O`"))?)?;
        }
    }
    Ok(Board::from_grid(grid))
}
