//! Keeping the cells that a step has made, and finding which of them have changed.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::window::Window;
use crate::Bounds;

/// Copies the area's array of `new` cells to the rows that are `kept`, which have room for whole strips of 64.
/// Returns the smallest rectangle around those that differ from the `old`.
#[inline(always)]
pub fn keep<S: Simd>(simd: S, window: Window, old: &[u8], new: &[u8], kept: &mut [u8], kept_stride: usize) -> Bounds {
    let Bounds { top, left, rows, cols } = window.area;
    let strips = (cols as usize).div_ceil(64);
    // A bit for each column that has a change.
    let mut columns = [0u64; MOST_STRIPS];
    let mut within = [u64::MAX; MOST_STRIPS];
    within[strips - 1] >>= 64 * strips - cols as usize;
    let (mut first_row, mut last_row) = (rows, -1);
    for row in 0..rows {
        let [old, new] = [old, new].map(|cells| &cells[row as usize * window.stride..].as_chunks::<64>().0[..strips]);
        let kept = &mut kept[row as usize * kept_stride..].as_chunks_mut::<64>().0[..strips];
        let mut in_row = 0;
        for strip in 0..strips {
            let cells = u8x64::load_array_ref(simd, &new[strip]);
            cells.store_array(&mut kept[strip]);
            let differing = !cells.simd_eq(u8x64::load_array_ref(simd, &old[strip])).to_bitmask() & within[strip];
            columns[strip] |= differing;
            in_row |= differing;
        }
        if in_row != 0 {
            (first_row, last_row) = (first_row.min(row), row);
        }
    }
    let mut changed = (0..).step_by(64).zip(&columns[..strips]).filter(|&(_, &bits)| bits != 0);
    let Some(first) = changed.next() else { return Bounds::default() };
    let last = changed.last().unwrap_or(first);
    let (start, end) = (first.0 + i64::from(first.1.trailing_zeros()), last.0 + 64 - i64::from(last.1.leading_zeros()));
    Bounds { top: top + first_row, left: left + start, rows: last_row + 1 - first_row, cols: end - start }
}

/// In the widest tile, which is that of the largest radius.
const MOST_STRIPS: usize = (2 * crate::limits::RADIUS as usize).next_power_of_two() / 64;
