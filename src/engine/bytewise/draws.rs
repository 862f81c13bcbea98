//! The random numbers of cells. What they are is promised for good, so nothing here may change a bit of them.
//!
//! A draw is 64 bits, hashed from the seed, the generation, which of the cell's draws it is, the row and the column. Its
//! top byte nearly always decides a comparison, so that comes from a cheap hash that serves four columns, and the other
//! 56 bits from a second hash that is seldom needed.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};

use super::lane::{Lane, widen};
use super::window::Window;
use crate::engine::stepper::Noise;

/// The steps of SplitMix64.
#[inline(always)]
fn mix64(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// What one of the draws of all cells in a generation follows from.
pub fn key(noise: Noise, draw: u64) -> u64 {
    mix64(mix64(mix64(noise.seed) ^ noise.generation) ^ draw)
}

/// The groups of four columns count up by this.
const STEP: u32 = 0x9e37_79b9;

/// The top bytes of the draws of a strip of 64 cells, from the `counts` of its groups.
///
/// Each count goes through the steps that end MurmurHash3, with half of the key added before them and half mixed in
/// between.
#[inline(always)]
fn top_bytes<S: Simd>(row_key: u64, counts: u32x16<S>) -> u8x64<S> {
    let mut bits = (counts ^ counts >> 16) * 0x85eb_ca6b;
    bits = (bits ^ bits >> 13 ^ (row_key >> 32) as u32) * 0xc2b2_ae35;
    bits ^= bits >> 16;
    if cfg!(target_endian = "big") { bits.swap_bytes().bitcast() } else { bits.bitcast() }
}

/// The cells of a strip whose top bytes do not tell their ranks.
#[derive(Clone, Copy, Default)]
pub struct Ties {
    cells: u64,
    row_key: u64,
    /// Of the strip's first cell.
    col: u64,
    index: usize,
}

/// Fills the area's array with how many of the `thresholds` each cell's draw reaches. The area's first column must be a
/// multiple of four. The `ties` of each strip, and an array of `tops` for the area, are room to work in.
///
/// No processor could predict where ties are, so they are listed and broken without a branch on that.
#[inline(always)]
pub fn ranks<S: Simd, T: Lane>(
    simd: S,
    key: u64,
    thresholds: &[u64],
    window: Window,
    (ties, tops): (&mut [Ties], &mut [u8]),
    ranks: &mut [T],
) {
    let (left, cols) = (window.area.left as u64, window.area.cols as usize);
    let strips = cols.div_ceil(64);
    // A byte cannot count more, so then every cell is taken for a tie.
    let (by_top, all_ties) = if thresholds.len() > 255 { (&[][..], u64::MAX) } else { (thresholds, 0) };
    let by_top: Vec<u8x64<S>> = by_top.iter().map(|threshold| u8x64::splat(simd, (threshold >> 56) as u8)).collect();
    let first_counts = u32x16::from_fn(simd, |group| ((left / 4) as u32).wrapping_add(group as u32).wrapping_mul(STEP));
    let mut tied_strips = 0;
    for row in 0..window.area.rows as usize {
        let row_key = mix64(key ^ (window.area.top as u64 + row as u64));
        let first = row * window.stride;
        let tops = &mut tops[first..].as_chunks_mut::<64>().0[..strips];
        let ranks = &mut ranks[first..].as_chunks_mut::<64>().0[..strips];
        let mut counts = first_counts + row_key as u32;
        for (col, (tops, ranks)) in (0..).step_by(64).zip(tops.iter_mut().zip(ranks)) {
            let top = top_bytes(row_key, counts);
            top.store_array(tops);
            let (mut passed, mut cells) = (u8x64::splat(simd, 0), all_ties);
            for &threshold in &by_top {
                passed = top.simd_gt(threshold).select(passed + 1, passed);
                cells |= top.simd_eq(threshold).to_bitmask();
            }
            widen(passed.as_slice(), ranks);
            cells &= u64::MAX >> (col + 64usize).saturating_sub(cols);
            ties[tied_strips] = Ties { cells, row_key, col: left + col as u64, index: first + col };
            tied_strips += usize::from(cells != 0);
            counts += STEP.wrapping_mul(16);
        }
    }
    break_ties(&mut ties[..tied_strips], thresholds, tops, ranks);
}

/// Ranks the tied cells by their whole draws. Each round takes one from every strip that still has any.
#[inline(always)]
fn break_ties<T: Lane>(mut ties: &mut [Ties], thresholds: &[u64], tops: &[u8], ranks: &mut [T]) {
    while !ties.is_empty() {
        let mut still_tied = 0;
        for strip in 0..ties.len() {
            let Ties { cells, row_key, col, index } = ties[strip];
            let place = cells.trailing_zeros() as usize;
            let whole = u64::from(tops[index + place]) << 56 | mix64(row_key ^ (col + place as u64)) >> 8;
            ranks[index + place] = T::new(thresholds.partition_point(|&threshold| threshold <= whole) as u32);
            let cells = cells & (cells - 1);
            ties[still_tied] = Ties { cells, row_key, col, index };
            still_tied += usize::from(cells != 0);
        }
        ties = &mut ties[..still_tied];
    }
}
