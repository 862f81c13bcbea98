//! The runs, as in `bo$2bo$3o!`. They can be many megabytes, so this is a plain loop over bytes.

use crate::error::invalid;
use crate::format::Source;
use crate::format::source::is_space;
use crate::grid::{CellSetBuilder, Word};
use crate::{Cell, Result, budget, limits};

/// No run can be longer than a pattern is wide.
const MAX_COUNT: i64 = 2 * limits::COORDINATE + 1;

/// Hands the cells to `put`. They begin at `corner`, and must keep within the header's `size` and any `grid`.
pub fn read(
    source: &Source,
    body: &str,
    size: Option<(i64, i64)>,
    corner: (i64, i64),
    grid: Option<(i64, i64)>,
    mut put: impl FnMut(Word) -> Result<()>,
) -> Result<()> {
    let (height, width) = size.unwrap_or((MAX_COUNT, MAX_COUNT));
    let check = |row: i64, col: i64, count: i64| {
        let (top, left) = (corner.0 + row, corner.1 + col);
        match grid {
            _ if row >= height || col + count > width => {
                Err(invalid!("this run goes beyond the header's x = {width}, y = {height}"))
            }
            Some((rows, cols)) if !(0..rows).contains(&top) || left < 0 || left + count > cols => {
                Err(invalid!("this run goes beyond the grid of {rows} rows and {cols} columns"))
            }
            Some(_) => Ok(()),
            None => CellSetBuilder::check_size(count as u64 / 64),
        }
    };
    let (mut row, mut col, mut count, mut at) = (0, 0, None, 0);
    let mut pending = Word { row: corner.0, strip: corner.1 >> 6, planes: [0; 2] };
    let mut flush = |word: Word| if word.planes[0] == 0 { Ok(()) } else { put(word) };
    while let Some(&byte) = body.as_bytes().get(at) {
        let place = || &body[at..];
        match byte {
            b'0'..=b'9' => count = Some(10 * count.unwrap_or(0) + i64::from(byte - b'0')),
            b'b' | b'.' | b'o' | b'A' | b'B' | b'$' if count == Some(0) => {
                return Err(source.error(place(), "a run cannot have length 0"));
            }
            b'b' | b'.' => col += count.take().unwrap_or(1),
            b'o' | b'A' | b'B' => {
                let (cell, count) = (if byte == b'B' { Cell::O } else { Cell::X }, count.take().unwrap_or(1));
                check(row, col, count).or_else(|error| source.locate(place(), Err(error)))?;
                let (mut from, end) = (corner.1 + col, corner.1 + col + count);
                while from < end {
                    if (pending.row, pending.strip) != (corner.0 + row, from >> 6) {
                        let next = Word { row: corner.0 + row, strip: from >> 6, planes: [0; 2] };
                        source.locate(place(), flush(std::mem::replace(&mut pending, next)))?;
                    }
                    let len = (end - from).min(64 - (from & 63));
                    let [live, o] = cell.spread(u64::MAX >> (64 - len) << (from & 63));
                    pending.planes = [pending.planes[0] | live, pending.planes[1] | o];
                    from += len;
                }
                col += count;
            }
            b'$' => {
                budget::spend(1)?;
                (row, col) = (row + count.take().unwrap_or(1), 0);
            }
            b'!' => break,
            b'#' if body[..at].trim_end_matches(' ').ends_with('\n') => {
                at += place().find('\n').unwrap_or(place().len()) - 1
            }
            _ => match place().chars().next().filter(|&c| is_space(c)) {
                Some(space) => at += space.len_utf8() - 1,
                None if byte.is_ascii_uppercase() => {
                    return Err(source.unexpected(place(), "one of three states: `.`, `A` or `B`"));
                }
                None => return Err(source.unexpected(place(), "a count, `b`, `o`, `$` or `!`")),
            },
        }
        if count.unwrap_or(0).max(row).max(col) > MAX_COUNT {
            let limit = limits::COORDINATE;
            return Err(source.error(
                &body[at..],
                format_args!("this run is too long: a pattern stays within {limit} squares of the origin"),
            ));
        }
        at += 1;
    }
    // Anything after `!` is a comment. With no `!`, the rows must at least be all there.
    let is_closed = at < body.len();
    let place = if is_closed { &body[at..] } else { source.end() };
    if count.is_some() {
        return Err(source.error(place, "expected `b`, `o` or `$` after the count"));
    }
    if !is_closed && (body.trim().is_empty() || size.is_some() && row + i64::from(col > 0) < height) {
        return Err(source.error(place, "expected more rows and a `!`; the file seems to be cut short"));
    }
    source.locate(place, flush(pending))
}
