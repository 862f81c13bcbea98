//! The runs, as in `bo$2bo$3o!`. They can be many megabytes, so this is a plain loop over bytes.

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
    let (rows, cols) = match grid {
        Some((rows, cols)) => (-corner.0..height.min(rows - corner.0), -corner.1..width.min(cols - corner.1)),
        None => (0..height, 0..width),
    };
    let outside = |place: &str, row: i64, end: i64| match grid.filter(|_| row < height && end <= width) {
        Some((rows, cols)) => {
            source.error(place, format_args!("this run goes beyond the grid of {rows} rows and {cols} columns"))
        }
        None => source.error(place, format_args!("this run goes beyond the header's x = {width}, y = {height}")),
    };
    let (bytes, mut row, mut col, mut count, mut at) = (body.as_bytes(), 0, 0, None, 0);
    // Runs are gathered into a word before they are handed on.
    let mut pending = Word { row: corner.0, strip: corner.1 >> 6, planes: [0; 2] };
    let mut flush = |word: Word| if word.planes[0] == 0 { Ok(()) } else { put(word) };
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
        match byte {
            b'0'..=b'9' => count = Some(10 * count.unwrap_or(0) + i64::from(byte - b'0')),
            b'b' | b'.' | b'o' | b'A' | b'B' | b'$' if count == Some(0) => {
                return Err(source.error(place, "a run cannot have length 0"));
            }
            b'b' | b'.' => col += count.take().unwrap_or(1),
            b'o' | b'A' | b'B' => {
                let (cell, count) = (if byte == b'B' { Cell::O } else { Cell::X }, count.take().unwrap_or(1));
                if !rows.contains(&row) || col < cols.start || col + count > cols.end {
                    return Err(outside(place, row, col + count));
                }
                source.locate(place, CellSetBuilder::check_size(count as u64 / 64))?;
                let (mut from, end) = (from, from + count);
                while from < end {
                    if (pending.row, pending.strip) != (corner.0 + row, from >> 6) {
                        let next = Word { row: corner.0 + row, strip: from >> 6, planes: [0; 2] };
                        source.locate(place, flush(std::mem::replace(&mut pending, next)))?;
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
                at += place.find('\n').unwrap_or(place.len()) - 1
            }
            _ => match place.chars().next().filter(|&c| is_space(c)) {
                Some(space) => at += space.len_utf8() - 1,
                None if byte.is_ascii_uppercase() => {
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
    if count.is_some() {
        return Err(source.error(place, "expected `b`, `o` or `$` after the count"));
    }
    if !is_closed && (body.trim().is_empty() || size.is_some() && row + i64::from(col > 0) < height) {
        return Err(source.error(place, "expected more rows and a `!`; the file seems to be cut short"));
    }
    source.locate(place, flush(pending))
}
