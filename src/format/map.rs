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
use crate::grid::Grid;
use crate::{Board, Cell, Result, World, budget};

/// How many hyphens an editor may have turned into an en dash, and into an em dash.
type Dashes = (usize, usize);
const READINGS: [Dashes; 6] = [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3)];

/// The cells that a character stands for.
fn cells(c: char, (en, em): Dashes) -> Option<(Cell, usize)> {
    match c {
        '–' => Some((Cell::Empty, en)),
        '—' | '―' => Some((Cell::Empty, em)),
        '‐' | '‑' | '‒' | '−' => Some((Cell::Empty, 1)),
        '…' => Some((Cell::Empty, 3)),
        _ => Cell::from_symbol(c).map(|cell| (cell, 1)).or(is_separator(c).then_some((Cell::Empty, 0))),
    }
}

pub fn is_row(line: &str) -> bool {
    is_plain(line) || line.chars().all(|c| cells(c, (1, 1)).is_some())
}

/// Whether each byte is one cell, as in the files that programs write. This has no branches, so it is quick.
fn is_plain(line: &str) -> bool {
    line.bytes().fold(true, |all, byte| all & ((byte == b'-') | (byte == b'X') | (byte == b'O')))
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
    let place = ahead.find(|line| numbers(line).is_some() || !is_title(line));
    let Some((place, (rows, cols))) = place.and_then(|place| Some((place, numbers(place)?))) else { return Ok(None) };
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
        return Err(disagreement(source, &rows, header.as_ref(), size, dashes));
    }
    source.locate(first, draw(&rows, size, dashes)).map(Board::from_grid)
}

fn check_characters(source: &Source, line: &str) -> Result<()> {
    if is_plain(line) {
        return Ok(());
    }
    match line.find(|c| cells(c, (1, 1)).is_none()) {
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
        return Ok((1, 1));
    };
    let unclear = |why: &str| {
        source.error(place, format_args!("this dash may be one hyphen or several, and {why}; type `-` instead"))
    };
    let size = header.map(|header| (header.rows, header.cols)).ok_or_else(|| unclear("no header gives the width"))?;
    let mut readings = READINGS.into_iter().filter(|&dashes| fits(rows, size, dashes));
    let reading = readings.next().ok_or_else(|| unclear("no reading gives the rows that the header declares"))?;
    for other in readings {
        if draw(rows, size, other)? != draw(rows, size, reading)? {
            return Err(unclear("more than one reading fits the header"));
        }
    }
    Ok(reading)
}

fn disagreement(
    source: &Source,
    lines: &[&str],
    header: Option<&Header<'_>>,
    (rows, cols): (usize, usize),
    dashes: Dashes,
) -> crate::Error {
    if let Some(header) = header.filter(|_| fits(lines, (cols, rows), dashes)) {
        let found = format!("the header says {rows} rows of {cols}, but there are {cols} rows of {rows}");
        return source.error(header.place, format_args!("{found}: the height and the width look swapped"));
    }
    let authority = if header.is_some() { "as the header says" } else { "like the first" };
    match (lines.iter().take(rows).find(|line| width(line, dashes) != cols), lines.get(rows)) {
        (Some(line), _) => source
            .error(line, format_args!("expected a row of {cols} cells, {authority}, found {}", width(line, dashes))),
        (None, extra) => source.error(
            extra.unwrap_or(&source.end()),
            format_args!("expected {rows} rows, {authority}, found {}", lines.len()),
        ),
    }
}

fn draw(lines: &[&str], (rows, cols): (usize, usize), dashes: Dashes) -> Result<Grid> {
    let (mut grid, mut square) = (Grid::new(rows, cols)?, 0);
    for line in lines {
        budget::spend(line.len() as u64 / 64)?;
        if line.len() == cols && is_plain(line) {
            for (strip, chunk) in line.as_bytes().chunks(64).enumerate() {
                grid.paint(square / cols, strip, pack(chunk))?;
            }
            square += cols;
            continue;
        }
        for (cell, count) in line.chars().filter_map(|c| cells(c, dashes)) {
            if cell.is_alive() {
                grid.set(square / cols, square % cols, cell)?;
            }
            square += count;
        }
    }
    Ok(grid)
}

/// The planes of up to 64 plain cells, eight at a time. Bit 6 is set in `X` and `O`, and bit 1 only in `O`.
fn pack(cells: &[u8]) -> [u64; 2] {
    let mut padded = [0; 64];
    padded[..cells.len()].copy_from_slice(cells);
    [6, 1].map(|bit| {
        let gather = |eight: &[u8; 8]| {
            (u64::from_le_bytes(*eight) >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        padded.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | gather(eight))
    })
}

pub fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}\n{}", world.bounds().rows, world.bounds().cols)?;
    write_rows(world, *b"-XO", out)
}

pub fn write_rows(world: &World, symbols: [u8; 3], out: &mut dyn Write) -> io::Result<()> {
    world.lines(symbols, |line| out.write_all(line).and_then(|()| out.write_all(b"\n")))
}
