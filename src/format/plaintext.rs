//! The plaintext format: rows of `.` and `O`, with `!` before comments.
//!
//! David Bell's dblife is the same with counts, as in `12.3O`, and with a line above the rows that moves his cursor.

use std::io::{self, Write};
use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag};
use nom::character::complete::{digit0, one_of, u32 as count};
use nom::combinator::{all_consuming, opt, verify};
use nom::multi::many0_count;
use nom::{IResult, Parser};

use super::content::Content;
use super::rows::check_no_blank_field;
use super::source::is_separator;
use super::{Source, map};
use crate::grid::{CellSetBuilder, State, Word};
use crate::{Pattern, Result, World};

/// Whether a line is like dblife's `2k3h@!`, which says only where the pattern goes.
pub fn is_cursor_move(line: &str) -> bool {
    let parsed: IResult<_, _, ()> =
        all_consuming((many0_count((opt(tag("-")), digit0, one_of("hjkl"))), tag("@!"))).parse(line);
    parsed.is_ok()
}

pub fn read(source: &Source) -> Result<Content<'_>> {
    let mut drawing = Drawing::new(source);
    let lines = source.lines().filter(|line| !line.starts_with('!'));
    let mut rows = lines.skip_while(|line| line.is_empty() || is_cursor_move(line)).peekable();
    if rows.peek().is_none() {
        return Err(source.error(source.end(), "expected rows of `.` and `O`, found only comments"));
    }
    for (row, line) in (0..).zip(rows) {
        drawing.read_row(line.trim_end_matches('!'), row, 0)?;
    }
    let notice = (!drawing.has_dots && is_indented_unevenly(source)).then(|| {
        format!(
            "{} has rows that are indented unevenly, which is passed over; write `.` for empty squares",
            source.name
        )
    });
    Ok(Content { notices: Vec::from_iter(notice), ..Content::of(drawing.finish()?) })
}

fn is_indented_unevenly(source: &Source) -> bool {
    let rows = source.text.lines().filter(|line| !line.trim_start().starts_with('!') && !line.trim().is_empty());
    let mut indents = rows.map(|row| row.len() - row.trim_start().len());
    let first = indents.next();
    indents.any(|indent| Some(indent) != first)
}

/// The cells of a file's rows so far.
pub struct Drawing<'a> {
    source: &'a Source,
    cells: CellSetBuilder,
    /// Some pictures have spaces for their empty squares, and then they have no dots.
    has_dots: bool,
}

impl<'a> Drawing<'a> {
    pub fn new(source: &'a Source) -> Self {
        let has_dots = source.lines().any(|line| !line.starts_with(['!', '#']) && line.contains('.'));
        Self { source, cells: CellSetBuilder::default(), has_dots }
    }

    /// Adds a row of `.` and `O` or `*` that begins at a square.
    pub fn read_row(&mut self, line: &str, row: i64, left: i64) -> Result<()> {
        /// How many squares, and whether they are alive.
        fn run(input: &str) -> IResult<&str, (i64, bool), ()> {
            let plain = alt((is_a("."), is_a("O*o"))).map(|run: &str| (run.len() as i64, !run.starts_with('.')));
            let counted = (verify(count, |&count| count > 0), one_of(".O*o"));
            alt((plain, counted.map(|(count, symbol)| (count.into(), symbol != '.')))).parse(input)
        }
        let is_spaced = self.is_spaced(line)?;
        let mut rest = if is_spaced { line.trim_start_matches('"') } else { line };
        let mut col = left;
        while let Ok((after, (len, is_alive))) = run(rest) {
            if is_alive {
                self.add(rest, row, col..col + len)?;
            }
            col += len;
            rest = if is_spaced { after.trim_start_matches(is_separator) } else { after };
        }
        if rest.is_empty() { Ok(()) } else { Err(self.source.unexpected(rest, "`.`, `O` or `*`")) }
    }

    /// Adds the live cells that the text at `place` stands for.
    pub fn add(&mut self, place: &str, row: i64, cols: Range<i64>) -> Result<()> {
        self.source.locate(place, CellSetBuilder::check_size((cols.end - cols.start) as u64 / 64))?;
        self.source.locate(place, Word::run(row, cols, State::X).try_for_each(|word| self.cells.push(word)))
    }

    pub fn finish(self) -> Result<Pattern> {
        self.source.locate(self.source.end(), self.cells.finish()).map(Pattern::from_set)
    }

    /// Whether a row has something between every two squares, as in `. * .`.
    fn is_spaced(&self, line: &str) -> Result<bool> {
        let Some((gap, _)) = line.char_indices().take(2).find(|&(_, c)| is_separator(c)) else { return Ok(false) };
        if line.split(is_separator).any(|square| square.len() > 1) {
            return Ok(false);
        }
        if !self.has_dots && !line.contains([',', ';']) {
            let unclear = "this space may be an empty square or only a gap; write `.` for empty squares";
            return Err(self.source.error(&line[gap..], unclear));
        }
        check_no_blank_field(self.source, line.trim_end_matches(is_separator), "`.`")?;
        Ok(true)
    }
}

pub fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    // A file with no row at all would look as if it had been cut short.
    if world.bounds().area() == 0 { out.write_all(b".\n") } else { map::write_rows(world, b".O", out) }
}
