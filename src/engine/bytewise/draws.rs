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
use crate::grid::ones;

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

/// The cells of a row whose top bytes do not tell their ranks.
#[derive(Clone, Copy)]
pub struct Ties {
    row_key: u64,
    /// For each place in a strip, a bit for each strip with a tie there. Strips that are eight apart share one.
    strips: [u8; 64],
    /// A bit for each place that has any.
    places: u64,
}

impl Default for Ties {
    fn default() -> Self {
        Self { row_key: 0, strips: [0; 64], places: 0 }
    }
}

/// Fills the area's array with how many of the `thresholds` each cell's draw reaches. The area's first column must be a
/// multiple of four. The `ties` of each row, and an array of `tops` for the area, are room to work in.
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
    let (by_top, all_ties) = if thresholds.len() > 255 { (&[][..], 0xff) } else { (thresholds, 0) };
    let by_top: Vec<u8x64<S>> = by_top.iter().map(|threshold| u8x64::splat(simd, (threshold >> 56) as u8)).collect();
    let first_counts = u32x16::from_fn(simd, |group| ((left / 4) as u32).wrapping_add(group as u32).wrapping_mul(STEP));
    for (row, ties) in ties.iter_mut().enumerate() {
        let row_key = mix64(key ^ (window.area.top as u64 + row as u64));
        let tops = &mut tops[row * window.stride..].as_chunks_mut::<64>().0[..strips];
        let ranks = &mut ranks[row * window.stride..].as_chunks_mut::<64>().0[..strips];
        let mut counts = first_counts + row_key as u32;
        let mut tied = u8x64::splat(simd, all_ties);
        for (strip, (tops, ranks)) in tops.iter_mut().zip(ranks).enumerate() {
            let top = top_bytes(row_key, counts);
            top.store_array(tops);
            let (mut passed, marked) = (u8x64::splat(simd, 0), tied | 1 << (strip % 8));
            for &threshold in &by_top {
                passed = top.simd_gt(threshold).select(passed + 1, passed);
                tied = top.simd_eq(threshold).select(marked, tied);
            }
            widen(passed.as_slice(), ranks);
            counts += STEP.wrapping_mul(16);
        }
        *ties = Ties { row_key, strips: tied.to_array(), places: !tied.simd_eq(0).to_bitmask() };
    }
    // These branches are hard to predict, and cost less here, where they need not wait for a hash.
    for (row, ties) in ties.iter().enumerate() {
        let (tops, ranks) = (&tops[row * window.stride..][..cols], &mut ranks[row * window.stride..][..cols]);
        for place in ones(ties.places) {
            for strip in ones(ties.strips[place as usize].into()) {
                let mut col = (64 * strip + place) as usize;
                while col < cols {
                    let whole = u64::from(tops[col]) << 56 | mix64(ties.row_key ^ (left + col as u64)) >> 8;
                    ranks[col] = T::new(thresholds.partition_point(|&threshold| threshold <= whole) as u32);
                    col += 8 * 64;
                }
            }
        }
    }
}
