//! The plaintext format: rows of `.` and `O`, with `!` before comments.

use std::io::{self, Write};

use nom::bytes::complete::{is_a, take_while};
use nom::{IResult, Parser};

use super::{Source, map};
use crate::grid::{CellSetBuilder, Word};
use crate::{Pattern, Result, World};

pub fn read(source: &Source) -> Result<Pattern> {
    let mut cells = CellSetBuilder::default();
    let mut rows = source.lines().filter(|line| !line.starts_with('!')).skip_while(|line| line.is_empty()).peekable();
    if rows.peek().is_none() {
        return Err(source.error(source.end(), "expected rows of `.` and `O`, found only comments"));
    }
    for (row, line) in (0..).zip(rows) {
        read_row(source, line, (row, 0), &mut cells)?;
    }
    source.locate(source.end(), cells.finish()).map(Pattern::from_set)
}

/// Adds a row of `.` and `O` or `*` that begins at a square.
pub fn read_row(source: &Source, line: &str, (row, left): (i64, i64), cells: &mut CellSetBuilder) -> Result<()> {
    fn run(input: &str) -> IResult<&str, (&str, &str), ()> {
        (take_while(|c| c == '.'), is_a("O*")).parse(input)
    }
    let mut rest = line;
    while let Ok((after, (_, alive))) = run(rest) {
        let end = left + (line.len() - after.len()) as i64;
        for col in end - alive.len() as i64..end {
            source.locate(alive, cells.push(Word { row, strip: col >> 6, planes: [1 << (col & 63), 0] }))?;
        }
        rest = after;
    }
    match rest.trim_start_matches('.') {
        "" => Ok(()),
        stray => Err(source.unexpected(stray, "`.`, `O` or `*`")),
    }
}

pub fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    // A file with no row at all would look as if it had been cut short.
    if world.bounds().area() == 0 { out.write_all(b".\n") } else { map::write_rows(world, *b".OO", out) }
}
