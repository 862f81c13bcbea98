//! The runs, as in `bo$2bo$3o!`. They can be many megabytes, so this is a plain loop over bytes.

use crate::format::Source;
use crate::format::source::is_space;
use crate::grid::{CellSetBuilder, Word};
use crate::{Cell, Result, budget, limits};

/// No run can be longer than a pattern is wide.
const MAX_COUNT: i64 = 2 * limits::COORDINATE + 1;

/// How far down and to the right of their corner the live cells reach.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub rows: i64,
    pub cols: i64,
}

/// Hands the cells to `put`. They begin at `corner`, and must keep within any `grid`. The header's `size` only tells
/// whether a file with no `!` is whole.
pub fn read(
    source: &Source,
    body: &str,
    size: Option<(i64, i64)>,
    corner: (i64, i64),
    grid: Option<(i64, i64)>,
    mut put: impl FnMut(Word) -> Result<()>,
) -> Result<Extent> {
    let (height, width) = grid.unwrap_or((MAX_COUNT, MAX_COUNT));
    let (rows, cols) = match grid {
        Some(_) => (-corner.0..height - corner.0, -corner.1..width - corner.1),
        None => (0..height, 0..width),
    };
    let outside = |place: &str| {
        source.error(place, format_args!("this run goes beyond the grid of {height} rows and {width} columns"))
    };
    let (bytes, mut row, mut col, mut count, mut at) = (body.as_bytes(), 0, 0, None, 0);
    // Runs are gathered into a word before they are handed on.
    let mut pending = Word { row: corner.0, strip: corner.1 >> 6, planes: [0; 2] };
    let mut extent = Extent::default();
    let mut flush = |word: Word| {
        let Some(last_bit) = word.planes[0].checked_ilog2() else { return Ok(()) };
        extent.rows = word.row + 1 - corner.0;
        extent.cols = extent.cols.max(64 * word.strip + i64::from(last_bit) + 1 - corner.1);
        put(word)
    };
    while let Some(&byte) = bytes.get(at) {
        // Most of a dense file is short runs within one word. Whether one has a count, and whether it is
        // alive, cannot be predicted, so those are worked out with no branch.
        let has_digit = byte.wrapping_sub(b'1') < 9;
        let (len, symbol) =
            (if has_digit { i64::from(byte - b'0') } else { 1 }, bytes.get(at + usize::from(has_digit)));
        let (from, is_alive) = (corner.1 + col, symbol == Some(&b'o'));
        let is_short =
            (is_alive | (symbol == Some(&b'b'))) & count.is_none() & ((from + len - 1) >> 6 == pending.strip);
        if is_short
            && from >> 6 == pending.strip
            && pending.row == corner.0 + row
            && rows.contains(&row)
            && col >= cols.start
            && col + len <= cols.end
        {
            pending.planes[0] |= ((u64::from(is_alive) << len) - u64::from(is_alive)) << (from & 63);
            (col, at) = (col + len, at + 1 + usize::from(has_digit));
            continue;
        }

        let place = &body[at..];
        // Old files mark some live cells with other letters. Before a capital, one is part of a state's name.
        let is_old_mark = matches!(byte, b'p'..=b'z') && !bytes.get(at + 1).is_some_and(u8::is_ascii_uppercase);
        let byte = if is_old_mark { b'o' } else { byte };
        match byte {
            b'0'..=b'9' => count = Some(10 * count.unwrap_or(0) + i64::from(byte - b'0')),
            b'b' | b'.' | b'o' | b'A' | b'B' | b'$' if count == Some(0) => {
                return Err(source.error(place, "a run cannot have length 0"));
            }
            b'b' | b'.' => col += count.take().unwrap_or(1),
            b'o' | b'A' | b'B' => {
                let (cell, count) = (if byte == b'B' { Cell::O } else { Cell::X }, count.take().unwrap_or(1));
                if grid.is_some() && (!rows.contains(&row) || col < cols.start || col + count > cols.end) {
                    return Err(outside(place));
                }
                source.locate(place, CellSetBuilder::check_size(count as u64 / 64))?;
                for word in Word::run(corner.0 + row, from..from + count, cell) {
                    if (pending.row, pending.strip) == (word.row, word.strip) {
                        pending.planes = [0, 1].map(|plane| pending.planes[plane] | word.planes[plane]);
                    } else {
                        source.locate(place, flush(std::mem::replace(&mut pending, word)))?;
                    }
                }
                col += count;
            }
            b'$' => {
                budget::spend(1)?;
                (row, col) = (row + count.take().unwrap_or(1), 0);
            }
            b'!' => break,
            b'#' if body[..at].trim_end_matches(' ').ends_with('\n') => {
                at += place.find('\n').unwrap_or(place.len()) - 1
            }
            _ => match place.chars().next().filter(|&c| is_space(c)) {
                Some(space) => at += space.len_utf8() - 1,
                None if matches!(byte, b'A'..=b'Z' | b'p'..=b'y') => {
                    return Err(source.unexpected(place, "one of three states: `.`, `A` or `B`"));
                }
                None => return Err(source.unexpected(place, "a count, `b`, `o`, `$` or `!`")),
            },
        }
        if count.unwrap_or(0).max(row).max(col) > MAX_COUNT {
            let limit = limits::COORDINATE;
            return Err(source.error(
                place,
                format_args!("this run is too long: a pattern stays within {limit} squares of the origin"),
            ));
        }
        at += 1;
    }
    // Anything after `!` is a comment. With no `!`, the rows must at least be all there.
    let is_closed = at < body.len();
    let place = if is_closed { &body[at..] } else { source.end() };
    if count.is_some() && !is_closed {
        return Err(source.error(place, "expected `b`, `o` or `$` after the count"));
    }
    if !is_closed && (body.trim().is_empty() || size.is_some_and(|(height, _)| row + i64::from(col > 0) < height)) {
        return Err(source.error(place, "expected more rows and a `!`; the file seems to be cut short"));
    }
    source.locate(place, flush(pending))?;
    Ok(extent)
}
