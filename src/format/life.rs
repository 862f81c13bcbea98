//! Life 1.05, with blocks of `.` and `*`, and Life 1.06, with a column and a row for each cell.

use std::io::{self, Write};

use nom::bytes::complete::take_while1;
use nom::character::complete::i64 as integer;
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use super::Source;
use super::content::Content;
use super::plaintext::Drawing;
use super::rule_file::FindRule;
use super::source::{is_separator, is_space};
use crate::error::quoted;
use crate::grid::check_coordinate;
use crate::{Result, Rule, World};

/// A square written as `x y`, which is its column and then its row.
fn square(source: &Source, text: &str) -> Result<(i64, i64)> {
    let parsed: IResult<_, _, ()> =
        all_consuming(separated_pair(integer, take_while1(is_separator), integer)).parse(text);
    let (_, (col, row)) =
        parsed.map_err(|_| source.error(text, format_args!("expected two whole numbers, found {}", quoted(text))))?;
    Ok((source.locate(text, check_coordinate(row))?, source.locate(text, check_coordinate(col))?))
}

pub fn has_header(first_line: &str) -> bool {
    first_line.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("#Life 1"))
}

/// Whether a line is `#P` and a place. A word such as `#Pattern` begins a comment.
pub fn is_block_start(line: &str) -> bool {
    line.strip_prefix("#P").is_some_and(|place| !place.starts_with(char::is_alphabetic))
}

pub fn read<'a>(source: &'a Source, find_rule: FindRule<'_>) -> Result<Content<'a>> {
    let lines = source.filled_lines();
    let first = lines.clone().next().unwrap_or_default();
    let has_blocks = match first.split_whitespace().nth(1) {
        _ if !has_header(first) => true,
        Some("1.05") => true,
        Some("1.06") => false,
        _ => {
            return Err(
                source.error(first, format_args!("expected `#Life 1.05` or `#Life 1.06`, found {}", quoted(first)))
            );
        }
    };
    let mut drawing = Drawing::new(source);
    // Where the next row of a block begins.
    let mut corner = None;
    let mut rule = None;
    for line in lines {
        match line.split_at_checked(2).map(|(tag, rest)| (tag, rest.trim_start_matches(is_space))) {
            Some(("#P", "")) => corner = Some((0, 0)),
            Some(("#P", place)) if is_block_start(line) => corner = Some(square(source, place)?),
            Some(("#R", text)) => rule = Some((text, source.locate(text, find_rule(text))?)),
            _ if line.starts_with('#') => {}
            _ if has_blocks => {
                let (row, left) = corner.unwrap_or_default();
                drawing.read_row(line, row, left)?;
                corner = Some((row + 1, left));
            }
            _ => {
                let (row, col) = square(source, line)?;
                drawing.add(line, row, col..col + 1)?;
            }
        }
    }
    if has_blocks && corner.is_none() {
        return Err(source.error(source.end(), "expected rows of `.` and `*`, found only comments"));
    }
    Ok(Content { rule, ..Content::of(drawing.finish()?) })
}

/// Whether a `#R` line would read back as the rule, on the unbounded plane.
pub fn can_name(rule: &Rule) -> bool {
    rule.has_notation() && !rule.has_b0()
}

pub fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    if ![Rule::CONWAY, Rule::IMMIGRATION].contains(world.rule()) && can_name(world.rule()) {
        writeln!(out, "#R {}", world.rule())?;
    }
    world.cells().try_for_each(|(row, col, _)| writeln!(out, "{col} {row}"))
}
