//! Transcripts: each generation's number on a line, and then its rows.

use std::io::{self, Write};

use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::u64 as natural;
use nom::combinator::all_consuming;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::source::is_separator;
use super::{Source, map};
use crate::{Cell, Result, World};

/// Writes one generation, with `empty` for an empty square.
pub fn write(world: &World, label: &str, empty: u8, out: &mut dyn Write) -> io::Result<()> {
    world.check_printable().map_err(io::Error::other)?;
    writeln!(out, "{label}{}", world.generation())?;
    map::write_rows(world, [empty, b'X', b'O'], out)
}

/// The bytes that [`write`] takes.
pub fn size(world: &World, label: &str) -> u64 {
    let (bounds, digits) = (world.bounds(), world.generation().checked_ilog10().unwrap_or(0) + 1);
    bounds.area().saturating_add(bounds.rows as u64 + label.len() as u64 + u64::from(digits) + 1)
}

/// One generation of a transcript that someone else's program wrote.
pub struct Frame {
    pub generation: u64,
    /// The line of its number, counted from 1.
    pub line: usize,
    /// Its rows as `-`, `X` and `O`, with any other character as it stands. They may be ragged.
    pub rows: Vec<String>,
}

/// Reads leniently: labels around the numbers, blank lines, spaces between cells and lines of prose are passed over.
pub fn read(source: &Source) -> Result<Vec<Frame>> {
    fn number(line: &str) -> IResult<&str, u64, ()> {
        let is_digit = |c: char| c.is_ascii_digit();
        all_consuming(delimited(take_till(is_digit), natural, take_while(|c| !is_digit(c)))).parse(line)
    }
    let mut frames: Vec<Frame> = Vec::new();
    for (line, text) in (1..).zip(source.lines()) {
        let marks = text.chars().filter(|&c| !is_separator(c));
        let cells = marks.clone().filter(|&c| Cell::from_symbol(c).is_some()).count();
        if let Ok((_, generation)) = number(text) {
            // A number with no rows was a question's answer or a size, not a generation.
            frames.pop_if(|frame| frame.rows.is_empty());
            frames.push(Frame { generation, line, rows: Vec::new() });
        } else if let Some(frame) = frames
            .last_mut()
            .filter(|_| cells > 0 && 2 * cells >= marks.clone().filter(|c| c.is_alphabetic() || *c == '-').count())
        {
            frame.rows.push(
                marks.map(|c| Cell::from_symbol(c).map_or(c, |cell| char::from(cell.symbol().as_bytes()[0]))).collect(),
            );
        }
    }
    frames.pop_if(|frame| frame.rows.is_empty());
    if frames.is_empty() {
        return Err(source.error(&source.text, "expected a generation number with rows below it, found none"));
    }
    Ok(frames)
}
