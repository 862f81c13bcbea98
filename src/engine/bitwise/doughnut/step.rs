//! The generations of a doughnut, in each of its layouts.
//!
//! Rows are spelled out or counted, since the compiler would leave other loops rolled, and store every part of each row.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::super::block::step_bands;
use super::super::isa::{BlockIsa, Isa};
use super::super::kernel::Task;
use super::super::logic::{Logic, Row};
use super::layout::{BANDS, Buffer, Layout, Narrow, Whole};

pub struct Step<'a> {
    pub side: usize,
    /// This generation and the one before it.
    pub buffers: [&'a mut Buffer; 2],
    pub generations: u64,
    pub stops_asleep: bool,
}

impl Task for Step<'_> {
    /// The generations taken, if it stopped.
    type Output = Option<u64>;

    #[inline(always)]
    fn run<I: Isa, L: Logic<PLANES>, const PLANES: usize>(self, isa: I, logic: &L) -> Option<u64> {
        if const { !L::IS_BRIEF || PLANES > 1 } {
            None
        } else if self.side == 32 {
            self.block(isa, logic)
        } else if const { !L::IS_LIFE } {
            None
        } else if const { matches!(Layout::of(64, I::LANES), Layout::Whole) } {
            self.whole(isa, logic)
        } else {
            self.split(isa, logic)
        }
    }
}

impl Step<'_> {
    #[inline(always)]
    fn block<I: Isa, const PLANES: usize>(self, isa: I, logic: &impl Logic<PLANES>) -> Option<u64> {
        let [mut now, mut next]: [&mut Narrow; 2] = self.buffers.map(bytemuck::cast_mut);
        let mut block = load::<_, PLANES, 4>(isa.simd(), now);
        for taken in 1..self.generations + 1 {
            // Those at the seam have the longest way to go, and so come first.
            let (d, a, b, c) =
                (line_up(isa, block[3]), line_up(isa, block[0]), line_up(isa, block[1]), line_up(isa, block[2]));
            block = step_bands::<_, PLANES, 4, true>(isa, logic, &[a, b, c, d]);
            let stops = self.stops_asleep && is_stored(&block, next);
            store(&block, next);
            if stops {
                return Some(taken);
            }
            mem::swap(&mut now, &mut next);
        }
        None
    }

    #[inline(always)]
    fn split<I: Isa, const PLANES: usize>(self, isa: I, logic: &impl Logic<PLANES>) -> Option<u64> {
        let [mut now, mut next]: [&mut Narrow; 2] = self.buffers.map(bytemuck::cast_mut);
        for taken in 1..self.generations + 1 {
            let (even, odd) = (load::<_, PLANES, 8>(isa.simd(), now), load::<_, PLANES, 8>(isa.simd(), &now[8..]));
            let (a, b) = (line_up_both(isa, even[0], odd[0]), line_up_both(isa, even[1], odd[1]));
            let (c, d) = (line_up_both(isa, even[2], odd[2]), line_up_both(isa, even[3], odd[3]));
            let (e, f) = (line_up_both(isa, even[4], odd[4]), line_up_both(isa, even[5], odd[5]));
            let (g, h) = (line_up_both(isa, even[6], odd[6]), line_up_both(isa, even[7], odd[7]));
            let even = step_bands::<_, PLANES, 8, true>(isa, logic, &[a.0, b.0, c.0, d.0, e.0, f.0, g.0, h.0]);
            let odd = step_bands::<_, PLANES, 8, true>(isa, logic, &[a.1, b.1, c.1, d.1, e.1, f.1, g.1, h.1]);
            let stops = self.stops_asleep && is_stored(&even, next) && is_stored(&odd, &next[8..]);
            store(&even, next);
            store(&odd, &mut next[8..]);
            if stops {
                return Some(taken);
            }
            mem::swap(&mut now, &mut next);
        }
        None
    }

    #[inline(always)]
    fn whole<I: Isa, const PLANES: usize>(self, isa: I, logic: &impl Logic<PLANES>) -> Option<u64> {
        let [mut now, mut next]: [&mut Whole; 2] = self.buffers.map(bytemuck::cast_mut);
        let mut rows = [isa.zero(); 8];
        for index in 0..8 {
            rows[index] = isa.load(&now[index]);
        }
        for taken in 1..self.generations + 1 {
            rows = step_whole_rows::<I, PLANES>(logic, rows);
            let stops = self.stops_asleep && are_stored(isa, &rows, next);
            for index in 0..8 {
                I::store(rows[index], &mut next[index]);
            }
            if stops {
                return Some(taken);
            }
            mem::swap(&mut now, &mut next);
        }
        None
    }
}

#[inline(always)]
fn step_whole_rows<I: Isa, const PLANES: usize>(logic: &impl Logic<PLANES>, rows: [I::Vector; 8]) -> [I::Vector; 8] {
    let mut lined_up = [Row::new(rows[0], rows[0], rows[0]); 10];
    for index in 0..8 {
        let row = rows[index];
        lined_up[index + 1] = Row::gated(row << 1 | row >> 63, row, row >> 1 | row << 63);
    }
    // Above a band is the last row of the band before, and below it the first of the next.
    (lined_up[0], lined_up[9]) = (lined_up[8], lined_up[1]);
    for part in lined_up[0].parts() {
        *part = I::rotate_forward(*part);
    }
    for part in lined_up[9].parts() {
        *part = I::rotate_back(*part);
    }
    let mut next = rows;
    for pair in 0..4 {
        let upper = 2 * pair;
        let window = [lined_up[upper], lined_up[upper + 1], lined_up[upper + 2], lined_up[upper + 3]];
        let stepped = logic.next(&[window; PLANES]);
        (next[upper], next[upper + 1]) = (stepped[0][0], stepped[1][0]);
    }
    next
}

/// Whether a buffer holds these rows already. It looks at every third first, which nearly always tells.
#[inline(always)]
fn are_stored<I: Isa>(isa: I, rows: &[I::Vector; 8], buffer: &Whole) -> bool {
    for step in [3, 1] {
        let mut changed = isa.zero();
        for index in (0..8).step_by(step) {
            changed = changed | rows[index] ^ isa.load(&buffer[index]);
        }
        if I::any_lane(changed) != 0 {
            return false;
        }
    }
    true
}

/// The logic's interface has room for more planes than the one that there is here.
type LinedUp<I, const PLANES: usize> = [Row<<I as BlockIsa>::Bits>; PLANES];

#[inline(always)]
fn line_up<I: Isa, const PLANES: usize>(isa: I, rows: [u32x8<I::Simd>; PLANES]) -> LinedUp<I, PLANES> {
    [Row::gated(isa.bits(west(rows[0])), isa.bits(rows[0]), isa.bits(east(rows[0]))); PLANES]
}

#[inline(always)]
fn line_up_both<I: Isa, const PLANES: usize>(
    isa: I,
    even: [u32x8<I::Simd>; PLANES],
    odd: [u32x8<I::Simd>; PLANES],
) -> (LinedUp<I, PLANES>, LinedUp<I, PLANES>) {
    let (before, after) = (isa.bits(west(odd[0])), isa.bits(east(even[0])));
    let [even, odd] = Row::abreast([before, isa.bits(even[0]), isa.bits(odd[0]), after]);
    ([even; PLANES], [odd; PLANES])
}

#[inline(always)]
fn west<S: Simd>(rows: u32x8<S>) -> u32x8<S> {
    rows << 1u32 | rows >> 31u32
}

#[inline(always)]
fn east<S: Simd>(rows: u32x8<S>) -> u32x8<S> {
    rows >> 1u32 | rows << 31u32
}

#[inline(always)]
fn load<S: Simd, const PLANES: usize, const DEPTH: usize>(
    simd: S,
    vectors: &[[u32; BANDS]],
) -> [[u32x8<S>; PLANES]; DEPTH] {
    let mut block = [[u32x8::splat(simd, 0); PLANES]; DEPTH];
    for (planes, vector) in block.iter_mut().zip(vectors) {
        planes[0] = u32x8::from_slice(simd, vector);
    }
    block
}

#[inline(always)]
fn store<S: Simd, const PLANES: usize>(block: &[[u32x8<S>; PLANES]], vectors: &mut [[u32; BANDS]]) {
    for (planes, vector) in block.iter().zip(vectors) {
        planes[0].store_slice(vector);
    }
}

/// Whether some vectors hold a block already. It looks at every other one first, which nearly always tells.
#[inline(always)]
fn is_stored<S: Simd, const PLANES: usize>(block: &[[u32x8<S>; PLANES]], vectors: &[[u32; BANDS]]) -> bool {
    let simd = block[0][0].simd;
    for first in 0..2 {
        let mut changed = u32x8::splat(simd, 0);
        for pair in 0..block.len() / 2 {
            changed |= block[2 * pair + first][0] ^ u32x8::from_slice(simd, &vectors[2 * pair + first]);
        }
        if changed.simd_eq(0).any_false() {
            return false;
        }
    }
    true
}
