//! The rule and the board that a file's cells are on, which RLE and macrocell files give in the same words.

use std::io::{self, Write};

use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::source::{Source, is_space};
use crate::error::{invalid, quoted};
use crate::grid::Grid;
use crate::{Board, Boundary, Result, Rule, World};

/// Golly has no mirror boundary, so a board that has one is a bounded plane with this comment.
const MIRROR: &str = "#C boundary mirror";

/// A comment that is followed by the seed of a board's chances.
const NOISE: &str = "#C noise ";

#[derive(Default)]
pub struct Setting<'a> {
    rule: Option<&'a str>,
    /// The rows, columns and boundary of a board.
    pub grid: Option<(usize, usize, Boundary)>,
    is_mirror: bool,
    noise: u64,
}

impl<'a> Setting<'a> {
    /// Takes what a line says, if it is one of our comments.
    pub fn read_comment(&mut self, line: &str) {
        let comment = line.replace(is_space, " ");
        self.is_mirror |= comment == MIRROR;
        self.noise = comment.strip_prefix(NOISE).and_then(|seed| seed.parse().ok()).unwrap_or(self.noise);
    }

    /// Takes a rule, and any grid, as in `B3/S23:T8,8`.
    pub fn read_rule(&mut self, source: &Source, text: &'a str) -> Result<()> {
        let (name, grid) = text.split_once(':').map_or((text, None), |(name, grid)| (name.trim_end(), Some(grid)));
        self.grid = grid.map(|grid| source.locate(grid, read_grid(grid.trim()))).transpose()?;
        self.rule = Some(name);
        Ok(())
    }

    /// The rule that the file names, with its place, as `find` gives it. If one is `given`, the file's is not looked at.
    pub fn rule(
        &self,
        given: Option<&Rule>,
        find: impl FnOnce(&str) -> Result<Rule>,
    ) -> Result<Option<(&'a str, Rule)>> {
        self.rule.filter(|_| given.is_none()).map(|name| Ok((name, find(name)?))).transpose()
    }

    /// The board that has these cells.
    pub fn board(&self, cells: Grid) -> Board {
        let boundary = match self.grid.map(|(_, _, boundary)| boundary).unwrap_or_default() {
            Boundary::Classic if self.is_mirror => Boundary::Mirror,
            other => other,
        };
        Board::from_grid(cells).with_boundary(boundary).with_saved_noise(self.noise)
    }
}

/// How many states a file's cells may have: those of the `given` rule, or else of its `own`. Two colors need no rule.
pub fn states(given: Option<&Rule>, own: Option<&(&str, Rule)>) -> usize {
    given.or(own.map(|(_, rule)| rule)).map_or(0, Rule::states).max(3)
}

/// Where a board's first square is. Golly's origin is the middle of the grid.
pub fn corner(rows: i64, cols: i64) -> (i64, i64) {
    (-(rows / 2), -(cols / 2))
}

pub fn write_comments(world: &World, out: &mut dyn Write) -> io::Result<()> {
    let World::Board(board) = world else { return Ok(()) };
    if board.boundary() == Boundary::Mirror {
        writeln!(out, "{MIRROR}")?;
    }
    if board.rule().has_chance() {
        writeln!(out, "{NOISE}{}", board.noise())?;
    }
    Ok(())
}

pub fn rule_and_grid(world: &World) -> String {
    let World::Board(board) = world else { return world.rule().to_string() };
    let kind = if board.boundary() == Boundary::Doughnut { 'T' } else { 'P' };
    format!("{}:{kind}{},{}", board.rule(), board.cols(), board.rows())
}

/// Golly's `T30,20` or `P30,20`, width first.
fn read_grid(text: &str) -> Result<(usize, usize, Boundary)> {
    let parsed: IResult<&str, _, ()> =
        all_consuming((one_of("TtPp"), digit1, opt(preceded(char(','), digit1)))).parse(text);
    let lacking = match (parsed, text.chars().next().map(|kind| kind.to_ascii_uppercase())) {
        (Ok((_, (_, cols, rows))), kind) => {
            let [rows, cols] = [rows.unwrap_or(cols), cols].map(|digits| digits.parse().unwrap_or(u64::MAX));
            if rows > 0 && cols > 0 {
                Grid::check_size(rows, cols)?;
                let boundary = if kind == Some('T') { Boundary::Doughnut } else { Boundary::Classic };
                return Ok((rows as usize, cols as usize, boundary));
            }
            "a tube or strip of infinite length"
        }
        (_, Some('T')) if text.contains(['+', '-']) => "a shifted torus",
        (_, Some('K')) => "a Klein bottle",
        (_, Some('C')) => "a cross-surface",
        (_, Some('S')) => "a sphere",
        _ => "of an unknown kind",
    };
    Err(invalid!(
        "the grid {} is {lacking}, which Lifeloom lacks; it has `:Tw,h` and `:Pw,h`",
        quoted(&format!(":{text}"))
    ))
}
