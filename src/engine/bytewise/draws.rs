//! The random numbers of cells. What they are is promised for good, so nothing here may change a bit of them.
//!
//! A draw is 64 bits, hashed from the seed, the generation, which of the cell's draws it is, the row and the column. Its
//! top byte nearly always decides a comparison, so that comes from a cheap hash that serves four columns, and the other
//! 56 bits from a second hash that is seldom needed.

use fearless_simd::prelude::*;

use super::lane::{Lane, VECTORS, splat, widen};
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
/// Cells in a row that are ranked together.
const RUN: usize = 128;

/// Writes the top bytes of the draws of a run of cells.
///
/// Each group's count goes through the steps that end MurmurHash3, with half of the key added before them and half mixed
/// in between.
#[inline(always)]
fn top_bytes<S: Simd>(simd: S, row_key: u64, first_col: u64, tops: &mut [u8; RUN]) {
    const IN_ORDER: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    let start = ((first_col / 4) as u32).wrapping_mul(STEP).wrapping_add(row_key as u32);
    let mut counts = S::u32s::from_slice(simd, &IN_ORDER[..S::u32s::LEN]) * STEP + start;
    for first in (0..RUN).step_by(S::u8s::LEN) {
        let mut bits = (counts ^ counts >> 16) * 0x85eb_ca6b;
        bits = (bits ^ bits >> 13 ^ (row_key >> 32) as u32) * 0xc2b2_ae35;
        bits ^= bits >> 16;
        let bytes: S::u8s = if cfg!(target_endian = "big") { bits.swap_bytes().bitcast() } else { bits.bitcast() };
        bytes.store_slice(&mut tops[first..][..S::u8s::LEN]);
        counts += STEP.wrapping_mul(S::u32s::LEN as u32);
    }
}

/// Some cells of a run whose top bytes do not tell their ranks.
#[derive(Clone, Copy, Default)]
pub struct Unsure {
    row_key: u64,
    first_col: u64,
    /// Where the run begins in the area's array.
    first: usize,
    cells: u128,
}

impl Unsure {
    /// How many there can be in a window's area.
    pub fn most(window: Window) -> usize {
        window.area.rows as usize * (window.area.cols as usize).div_ceil(RUN)
    }
}

/// Fills the area's array with how many of the `thresholds` each cell's draw reaches. The area's first column must be a
/// multiple of four. The `unsure`, and an array of `tops` for the area, are room to work in.
///
/// A branch on whether any cell is unsure would often be mispredicted, so the list of them is kept without one.
#[inline(always)]
pub fn ranks<S: Simd, T: Lane>(
    simd: S,
    key: u64,
    thresholds: &[u64],
    window: Window,
    (unsure, tops): (&mut [Unsure], &mut [u8]),
    ranks: &mut [T],
) {
    let area = window.area;
    let mut listed = 0;
    for row in 0..area.rows as usize {
        let row_key = mix64(key ^ (area.top as u64 + row as u64));
        for col in (0..area.cols as usize).step_by(RUN) {
            let first_col = area.left as u64 + col as u64;
            let first = row * window.stride + col;
            let tops = tops[first..].first_chunk_mut().expect("an array has room past its end");
            top_bytes(simd, row_key, first_col, tops);
            let ties = rank_by_tops(simd, thresholds, tops, &mut ranks[first..][..RUN]);
            let cells = ties & u128::MAX >> (col + RUN).saturating_sub(area.cols as usize);
            unsure[listed] = Unsure { row_key, first_col, first, cells };
            listed += usize::from(cells != 0);
        }
    }
    // Each round settles one cell of each run.
    while listed > 0 {
        for index in 0..std::mem::take(&mut listed) {
            let Unsure { row_key, first_col, first, cells } = unsure[index];
            let lane = cells.trailing_zeros() as usize;
            let whole = u64::from(tops[first + lane]) << 56 | mix64(row_key ^ (first_col + lane as u64)) >> 8;
            ranks[first + lane] = T::new(thresholds.partition_point(|&threshold| threshold <= whole) as u32);
            let rest = cells & (cells - 1);
            unsure[listed] = Unsure { cells: rest, ..unsure[index] };
            listed += usize::from(rest != 0);
        }
    }
}

/// Ranks a run of cells by their top bytes, and returns those for which that is not enough.
#[inline(always)]
fn rank_by_tops<S: Simd, T: Lane>(simd: S, thresholds: &[u64], tops: &[u8; RUN], ranks: &mut [T]) -> u128 {
    // A byte cannot count so many.
    if thresholds.len() > 255 {
        return u128::MAX;
    }
    let len = S::u8s::LEN;
    let mut passed = splat::<S, u8>(simd, 0);
    let mut is_tied = [S::mask8s::splat(simd, false); VECTORS];
    for threshold in thresholds {
        let threshold = S::u8s::splat(simd, (threshold >> 56) as u8);
        for vector in 0..RUN / len {
            let top = S::u8s::from_slice(simd, &tops[vector * len..][..len]);
            passed[vector] += top.saturating_sub(threshold).min(1);
            is_tied[vector] |= top.simd_eq(threshold);
        }
    }
    let mut ties = 0;
    for vector in 0..RUN / len {
        widen(passed[vector].as_slice(), &mut ranks[vector * len..][..len]);
        ties |= u128::from(is_tied[vector].to_bitmask()) << (vector * len);
    }
    ties
}
