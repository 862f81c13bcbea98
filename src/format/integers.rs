//! The game assignment's format: 0 for an empty square, 1 for X and 2 for O.

use std::io::{self, Write};

use nom::bytes::complete::{take_till1, take_while};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::Source;
use super::rows::{check_no_blank_field, is_title};
use super::source::is_separator;
use crate::error::quoted;
use crate::grid::{Grid, State};
use crate::{Board, Result, World, budget};

/// The side of the assignment's board, whose file may break its lines anywhere.
const SIDE: usize = 15;
const DIGITS: &[u8] = b"012";

fn value(input: &str) -> IResult<&str, &str, ()> {
    preceded(take_while(is_separator), take_till1(is_separator)).parse(input)
}

/// The board, and a notice if its lines suggest another shape.
pub fn read(source: &Source) -> Result<(Board, Option<String>)> {
    let mut cells = Vec::new();
    let mut lines = Vec::new();
    for text in source.filled_lines().skip_while(|line| is_title(line)) {
        budget::spend(text.len() as u64 / 64)?;
        check_no_blank_field(source, text, "0")?;
        let values = read_line(source, text, lines.is_empty(), &mut cells)?;
        source.locate(text, Grid::check_size(lines.len() as u64 + 1, 1))?;
        lines.push(Line { text, values });
    }
    let ((rows, cols), notice) = shape(source, &lines, &cells)?;
    let mut grid = source.locate(lines.first().map_or(source.end(), |line| line.text), Grid::new(rows, cols))?;
    for (square, &state) in cells.iter().enumerate().filter(|(_, state)| state.is_alive()) {
        grid.set(square / cols, square % cols, state)?;
    }
    Ok((Board::from_grid(grid), notice))
}

struct Line<'a> {
    text: &'a str,
    values: usize,
}

/// Adds the values of a line to `cells`, and returns how many there were.
fn read_line(source: &Source, line: &str, is_first: bool, cells: &mut Vec<State>) -> Result<usize> {
    cells.try_reserve(line.len())?;
    let before = cells.len();
    let mut rest = line;
    while let Ok((after, text)) = value(rest) {
        let Some(number) = DIGITS.iter().position(|&digit| text.as_bytes() == [digit]) else {
            let hint = if is_first { " (an integer file has no header, and a map's rows are `-` and `X`)" } else { "" };
            return Err(source.error(text, format_args!("expected 0, 1 or 2, found {}{hint}", quoted(text))));
        };
        cells.push(State(number as u8));
        rest = after;
    }
    Ok(cells.len() - before)
}

/// The rows and columns of the board, and a notice if the lines suggest others.
fn shape(source: &Source, lines: &[Line<'_>], cells: &[State]) -> Result<((usize, usize), Option<String>)> {
    let name = &source.name;
    let width = lines.first().map_or(0, |line| line.values);
    let ragged = lines.iter().find(|line| line.values != width);
    if cells.len() == SIDE * SIDE {
        let is_misleading = ragged.is_none() && ![1, SIDE, SIDE * SIDE].contains(&width);
        let notice = format!("{name} looks like {}x{width}, but 225 values are always read as 15x15", lines.len());
        return Ok(((SIDE, SIDE), is_misleading.then_some(notice)));
    }
    if let Some(Line { text, values }) = ragged {
        let expected = format!("expected a row of {width} values like the first, or 225 values in all");
        return Err(source.error(text, format_args!("{expected}, found {values} here and {} in all", cells.len())));
    }
    let is_like_header = width == 2 && cells[0].index() == lines.len() - 1 && cells[1].index() == 2;
    let notice = format!("{name} may begin with a size, but an integer file has no header: that line is a row");
    Ok(((lines.len(), width), is_like_header.then_some(notice)))
}

pub fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    world.lines(DIGITS, &mut |line| {
        let mut spaced: Vec<u8> = line.iter().flat_map(|&digit| [digit, b' ']).collect();
        spaced.pop();
        spaced.push(b'\n');
        out.write_all(&spaced)
    })
}
