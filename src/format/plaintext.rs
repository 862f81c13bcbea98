//! The plaintext format: rows of `.` and `O`, with `!` before comments.
//!
//! David Bell's dblife is the same with counts, as in `12.3O`, and with a line above the rows that moves his cursor.

use std::io::{self, Write};

use nom::bytes::complete::tag;
use nom::character::complete::{digit0, one_of, u32 as count};
use nom::combinator::{all_consuming, opt};
use nom::multi::many0_count;
use nom::{IResult, Parser};

use super::content::Content;
use super::rows::check_no_blank_field;
use super::source::is_separator;
use super::{Source, map};
use crate::grid::{CellSetBuilder, Word};
use crate::{Pattern, Result, World};

/// Whether a line is like dblife's `2k3h@!`, which says only where the pattern goes.
pub fn is_cursor_move(line: &str) -> bool {
    let parsed: IResult<_, _, ()> =
        all_consuming((many0_count((opt(tag("-")), digit0, one_of("hjkl"))), tag("@!"))).parse(line);
    parsed.is_ok()
}

pub fn read(source: &Source) -> Result<Content<'_>> {
    let mut cells = CellSetBuilder::default();
    let lines = source.lines().filter(|line| !line.starts_with('!'));
    let mut rows = lines.skip_while(|line| line.is_empty() || is_cursor_move(line)).peekable();
    if rows.peek().is_none() {
        return Err(source.error(source.end(), "expected rows of `.` and `O`, found only comments"));
    }
    for (row, line) in (0..).zip(rows) {
        read_row(source, line.trim_end_matches('!'), (row, 0), &mut cells)?;
    }
    let pattern = Pattern::from_set(source.locate(source.end(), cells.finish())?);
    let notice = may_have_spaces_for_dots(source).then(|| {
        format!(
            "{} has rows that are indented unevenly, which is passed over; write `.` for empty squares",
            source.name
        )
    });
    Ok(Content { notices: Vec::from_iter(notice), ..Content::of(pattern) })
}

fn may_have_spaces_for_dots(source: &Source) -> bool {
    let rows = || source.text.lines().filter(|line| !line.trim_start().starts_with('!') && !line.trim().is_empty());
    let mut indents = rows().map(|row| row.len() - row.trim_start().len());
    let first = indents.next();
    !rows().any(|row| row.contains('.')) && indents.any(|indent| Some(indent) != first)
}

/// Adds a row of `.` and `O` or `*` that begins at a square.
pub fn read_row(source: &Source, line: &str, (row, left): (i64, i64), cells: &mut CellSetBuilder) -> Result<()> {
    fn run(input: &str) -> IResult<&str, (Option<u32>, char), ()> {
        (opt(count), one_of(".O*o")).parse(input)
    }
    let is_spaced = is_spaced(source, line)?;
    let mut rest = if is_spaced { line.trim_start_matches('"') } else { line };
    let mut col = left;
    while let Ok((after, (count, symbol))) = run(rest) {
        if count == Some(0) {
            break;
        }
        let end = col + i64::from(count.unwrap_or(1));
        if symbol != '.' {
            for col in col..end {
                source.locate(rest, cells.push(Word { row, strip: col >> 6, planes: [1 << (col & 63), 0] }))?;
            }
        }
        col = end;
        rest = if is_spaced { after.trim_start_matches(is_separator) } else { after };
    }
    if rest.is_empty() { Ok(()) } else { Err(source.unexpected(rest, "`.`, `O` or `*`")) }
}

/// Whether a row has something between every two squares, as in `. * .`.
fn is_spaced(source: &Source, line: &str) -> Result<bool> {
    let Some(gap) = line.find(is_separator) else { return Ok(false) };
    if line.split(is_separator).any(|square| square.len() > 1) {
        return Ok(false);
    }
    // Some pictures have spaces for their empty squares, and then they have no dots.
    let is_row = |line: &&str| !line.starts_with(['!', '#']);
    if !line.contains(['.', ',', ';']) && !source.lines().filter(is_row).any(|row| row.contains('.')) {
        return Err(
            source.error(&line[gap..], "this space may be an empty square or only a gap; write `.` for empty squares")
        );
    }
    check_no_blank_field(source, line.trim_end_matches(is_separator), "`.`")?;
    Ok(true)
}

pub fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    // A file with no row at all would look as if it had been cut short.
    if world.bounds().area() == 0 { out.write_all(b".\n") } else { map::write_rows(world, *b".OO", out) }
}
