//! The map format: a height, a width, and rows of `-`, `X` and `O`.

use std::io::{self, Write};

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::{digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::Source;
use super::rows::{check_no_blank_field, is_title};
use super::source::{is_separator, is_space};
use crate::error::quoted;
use crate::grid::{Grid, Palette, State, Word};
use crate::{Board, Result, World, budget};

/// The symbols that a map is written with. It is read more leniently.
const SYMBOLS: [u8; 3] = *b"-XO";

/// How many hyphens an editor may have turned into an en dash, and into an em dash.
#[derive(Clone, Copy)]
struct Dashes {
    en: usize,
    em: usize,
}

impl Dashes {
    const SINGLE: Self = Self { en: 1, em: 1 };

    fn all() -> impl Iterator<Item = Self> {
        (1..=2).flat_map(|en| (1..=3).map(move |em| Self { en, em }))
    }
}

/// The state that a character stands for, and for how many squares.
fn cells(c: char, dashes: Dashes) -> Option<(State, usize)> {
    match c {
        '–' => Some((State::EMPTY, dashes.en)),
        '—' | '―' => Some((State::EMPTY, dashes.em)),
        '‐' | '‑' | '‒' | '−' => Some((State::EMPTY, 1)),
        '…' => Some((State::EMPTY, 3)),
        _ if is_separator(c) => Some((State::EMPTY, 0)),
        _ => Palette::two_color_state(c).map(|state| (state, 1)),
    }
}

pub fn is_row(line: &str) -> bool {
    is_plain(line) || line.chars().all(|c| cells(c, Dashes::SINGLE).is_some())
}

/// Whether each byte is one cell, as in the files that programs write. This has no branches, so it is quick.
fn is_plain(line: &str) -> bool {
    let [empty, x, o] = SYMBOLS;
    line.bytes().fold(true, |all, byte| all & ((byte == empty) | (byte == x) | (byte == o)))
}

fn width(line: &str, dashes: Dashes) -> usize {
    if is_plain(line) {
        line.len()
    } else {
        line.chars().filter_map(|c| cells(c, dashes)).map(|(_, count)| count).sum()
    }
}

/// One number, or two as in `5 7`, `5x7` and `5,7`.
fn numbers(line: &str) -> Option<(&str, Option<&str>)> {
    let by = alt((recognize((take_while(is_space), one_of("xX×"), take_while(is_space))), take_while1(is_separator)));
    let parsed: IResult<_, _, ()> =
        all_consuming((preceded(take_while(is_separator), digit1), opt(preceded(by, digit1)))).parse(line);
    parsed.ok().map(|(_, numbers)| numbers)
}

struct Header<'a> {
    place: &'a str,
    rows: usize,
    cols: usize,
}

/// Reads the header and any title above it, if there is one, and leaves `lines` at the first row.
fn header<'a>(source: &Source, lines: &mut (impl Iterator<Item = &'a str> + Clone)) -> Result<Option<Header<'a>>> {
    let mut ahead = lines.clone();
    let Some(place) = ahead.find(|line| numbers(line).is_some() || !is_title(line)) else { return Ok(None) };
    let Some((rows, cols)) = numbers(place) else { return Ok(None) };
    let cols = match cols {
        Some(cols) => cols,
        None => {
            let line = ahead.next().ok_or_else(|| source.error(source.end(), "expected the width after the height"))?;
            let Some((cols, None)) = numbers(line) else {
                return Err(
                    source.error(line, format_args!("expected the width, a whole number, found {}", quoted(line)))
                );
            };
            cols
        }
    };
    let [rows, cols] = [rows, cols].map(|digits| digits.parse().unwrap_or(u64::MAX));
    source.locate(place, Grid::check_size(rows, cols))?;
    *lines = ahead;
    Ok(Some(Header { place, rows: rows as usize, cols: cols as usize }))
}

pub fn read(source: &Source) -> Result<Board> {
    let mut lines = source.filled_lines();
    let header = header(source, &mut lines)?;
    let mut rows: Vec<&str> = Vec::new();
    for line in lines {
        if header.as_ref().is_some_and(|header| rows.len() >= header.rows) && !is_row(line) {
            return Err(source.error(line, format_args!("expected nothing after the last row, found {}", quoted(line))));
        }
        check_characters(source, line)?;
        source.locate(line, Grid::check_size(rows.len() as u64 + 1, 1))?;
        rows.push(line);
    }
    let dashes = dashes(source, &rows, header.as_ref())?;
    let first = rows.first().copied().unwrap_or(source.end());
    let size = header.as_ref().map_or((rows.len(), width(first, dashes)), |header| (header.rows, header.cols));
    if !fits(&rows, size, dashes) {
        return Err(size_error(source, &rows, header.as_ref(), size, dashes));
    }
    source.locate(first, draw(&rows, size, dashes)).map(Board::from_grid)
}

fn check_characters(source: &Source, line: &str) -> Result<()> {
    if is_plain(line) {
        return Ok(());
    }
    match line.find(|c| cells(c, Dashes::SINGLE).is_none()) {
        Some(at) => Err(source.unexpected(&line[at..], "`-`, `X` or `O`")),
        None => check_no_blank_field(source, line, "`-`"),
    }
}

fn fits(lines: &[&str], (rows, cols): (usize, usize), dashes: Dashes) -> bool {
    match lines {
        [all] => width(all, dashes) == rows * cols,
        _ => lines.len() == rows && lines.iter().all(|line| width(line, dashes) == cols),
    }
}

/// The one reading of any typographic dashes that gives every row the declared width.
fn dashes(source: &Source, rows: &[&str], header: Option<&Header<'_>>) -> Result<Dashes> {
    let mut odd_rows = rows.iter().filter(|row| !row.is_ascii());
    let Some(place) = odd_rows.find_map(|row| row.find(['–', '—', '―']).map(|at| &row[at..])) else {
        return Ok(Dashes::SINGLE);
    };
    let unclear = |why: &str| {
        source.error(place, format_args!("this dash may be one hyphen or several, and {why}; type `-` instead"))
    };
    let size = header.map(|header| (header.rows, header.cols)).ok_or_else(|| unclear("no header gives the width"))?;
    let mut readings = Dashes::all().filter(|&dashes| fits(rows, size, dashes));
    let reading = readings.next().ok_or_else(|| unclear("no reading gives the rows that the header declares"))?;
    for other in readings {
        if draw(rows, size, other)? != draw(rows, size, reading)? {
            return Err(unclear("more than one reading fits the header"));
        }
    }
    Ok(reading)
}

/// The error for rows that do not fit the size.
fn size_error(
    source: &Source,
    lines: &[&str],
    header: Option<&Header<'_>>,
    (rows, cols): (usize, usize),
    dashes: Dashes,
) -> crate::Error {
    if let Some(header) = header
        && fits(lines, (cols, rows), dashes)
    {
        let found = format!("the header says {rows} rows of {cols}, but there are {cols} rows of {rows}");
        return source.error(header.place, format_args!("{found}: the height and the width look swapped"));
    }
    let authority = if header.is_some() { "as the header says" } else { "like the first" };
    if let Some(line) = lines.iter().take(rows).find(|line| width(line, dashes) != cols) {
        let found = width(line, dashes);
        return source.error(line, format_args!("expected a row of {cols} cells, {authority}, found {found}"));
    }
    let place = lines.get(rows).copied().unwrap_or(source.end());
    source.error(place, format_args!("expected {rows} rows, {authority}, found {}", lines.len()))
}

fn draw(lines: &[&str], (rows, cols): (usize, usize), dashes: Dashes) -> Result<Grid> {
    let mut grid = Grid::new(rows, cols)?;
    let mut square = 0;
    for line in lines {
        budget::spend(line.len() as u64 / 64)?;
        if line.len() == cols && is_plain(line) {
            for (strip, chunk) in line.as_bytes().chunks(64).enumerate() {
                grid.paint(Word::from_text((square / cols) as i64, strip as i64, chunk, &SYMBOLS))?;
            }
            square += cols;
            continue;
        }
        for (state, count) in line.chars().filter_map(|c| cells(c, dashes)) {
            if state.is_alive() {
                grid.set(square / cols, square % cols, state)?;
            }
            square += count;
        }
    }
    Ok(grid)
}

pub fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}\n{}", world.bounds().rows, world.bounds().cols)?;
    write_rows(world, &SYMBOLS, out)
}

pub fn write_rows(world: &World, symbols: &[u8], out: &mut dyn Write) -> io::Result<()> {
    world.lines(symbols, &mut |line| out.write_all(line).and_then(|()| out.write_all(b"\n")))
}
