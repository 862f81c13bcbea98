//! Finding what a step has changed.

use super::window::Window;
use crate::Bounds;

/// The smallest rectangle around the cells that differ between two arrays for the area.
#[inline(always)]
pub fn changes(window: Window, old: &[u8], new: &[u8]) -> Bounds {
    let Bounds { top, left, rows, cols } = window.area;
    let row = |row: i64| row as usize * window.stride..row as usize * window.stride + cols as usize;
    let differs = |&index: &i64| old[row(index)] != new[row(index)];
    let Some(first) = (0..rows).find(differs) else { return Bounds::default() };
    let last = (first..rows).rfind(differs).unwrap_or(first);
    // Only the columns outside those found so far need be looked at, and in a busy area there soon are none.
    let (mut start, mut end) = (cols as usize, 0);
    for index in first..=last {
        let (old, new) = (&old[row(index)], &new[row(index)]);
        start = same_at_start(&old[..start], &new[..start]);
        end = old.len() - same_at_end(&old[end..], &new[end..]);
    }
    Bounds { top: top + first, left: left + start as i64, rows: last + 1 - first, cols: (end - start) as i64 }
}

/// Cells that are compared at once.
const CHUNK: usize = 32;

#[inline(always)]
fn same_at_start(old: &[u8], new: &[u8]) -> usize {
    let chunks = old.as_chunks::<CHUNK>().0.iter().zip(new.as_chunks::<CHUNK>().0);
    let skipped = CHUNK * chunks.take_while(|(old, new)| old == new).count();
    skipped + old[skipped..].iter().zip(&new[skipped..]).take_while(|(old, new)| old == new).count()
}

#[inline(always)]
fn same_at_end(old: &[u8], new: &[u8]) -> usize {
    let chunks = old.as_rchunks::<CHUNK>().1.iter().rev().zip(new.as_rchunks::<CHUNK>().1.iter().rev());
    let rest = old.len() - CHUNK * chunks.take_while(|(old, new)| old == new).count();
    old.len() - rest + old[..rest].iter().zip(&new[..rest]).rev().take_while(|(old, new)| old == new).count()
}
