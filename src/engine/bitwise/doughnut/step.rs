//! The generations of a doughnut, in each of its layouts.
//!
//! Rows are spelled out or counted, since the compiler would leave other loops rolled, and store every part of each row.

use fearless_simd::prelude::*;

use super::super::block::step_bands;
use super::super::isa::{BlockIsa, BlockWork, Isa};
use super::super::kernel::Task;
use super::super::logic::{Conway, Logic, Row};
use super::history::{GENERATIONS_PER_LOOK, History};
use super::layout::Buffer;

pub struct Step<'a> {
    pub side: usize,
    pub history: &'a mut History,
    pub generations: u64,
    pub stops_asleep: bool,
}

impl Task for Step<'_> {
    /// The generations taken, if it saw that it was asleep.
    type Output = Option<u64>;

    #[inline(always)]
    fn run<I: Isa, L: Logic<PLANES>, const PLANES: usize>(self, isa: I, logic: &L) -> Option<u64> {
        if const { !L::IS_BRIEF || PLANES > 1 } {
            None
        } else if self.side == 32 {
            self.each(
                isa,
                #[inline(always)]
                |[rows]| [step_block(isa, logic, rows)],
            )
        } else if const { !L::IS_LIFE } {
            None
        } else {
            self.each(
                isa,
                #[inline(always)]
                |halves| step_halves::<I, 8>(isa, halves),
            )
        }
    }
}

/// For side 64 under Life.
impl BlockWork for Step<'_> {
    type Output = Option<u64>;

    fn run<I: BlockIsa>(self, isa: I) -> Option<u64> {
        isa.enter(
            #[inline(always)]
            || {
                self.each(
                    isa,
                    #[inline(always)]
                    |halves| step_halves::<I, 4>(isa, halves),
                )
            },
        )
    }
}

/// Some blocks of some depth.
type Generation<I, const COUNT: usize, const DEPTH: usize> = [[<I as BlockIsa>::Rows; DEPTH]; COUNT];

impl Step<'_> {
    #[inline(always)]
    fn each<I: BlockIsa, const COUNT: usize, const DEPTH: usize>(
        self,
        isa: I,
        step: impl Fn(Generation<I, COUNT, DEPTH>) -> Generation<I, COUNT, DEPTH>,
    ) -> Option<u64> {
        let Self { history, generations, stops_asleep, .. } = self;
        let mut blocks = load(isa, history.ago(0));
        let mut taken = 0;
        while taken < generations {
            let count = GENERATIONS_PER_LOOK.min(generations - taken);
            for _ in 0..count {
                // So many would not stay in the registers anyway.
                if COUNT * DEPTH > 8 {
                    blocks = load(isa, history.ago(0));
                }
                blocks = step(blocks);
                store::<I>(blocks.as_flattened(), history.next());
            }
            taken += count;
            if stops_asleep && is_stored(isa, blocks.as_flattened(), history.ago(2)) {
                return Some(taken);
            }
        }
        None
    }
}

#[inline(always)]
fn step_block<I: BlockIsa, const PLANES: usize>(
    isa: I,
    logic: &impl Logic<PLANES>,
    rows: [I::Rows; 4],
) -> [I::Rows; 4] {
    // Those at the seam have the longest way to go, and so come first.
    let (d, a, b, c) = (line_up(isa, rows[3]), line_up(isa, rows[0]), line_up(isa, rows[1]), line_up(isa, rows[2]));
    // The logic's interface has room for more planes than the one that there is here.
    let [a, b, c, d] =
        step_bands::<_, PLANES, 4, true>(isa, logic, &[[a; PLANES], [b; PLANES], [c; PLANES], [d; PLANES]]);
    [a[0], b[0], c[0], d[0]]
}

#[inline(always)]
fn step_halves<I: BlockIsa, const DEPTH: usize>(
    isa: I,
    [even, odd]: Generation<I, 2, DEPTH>,
) -> Generation<I, 2, DEPTH> {
    let mut rows = [[[line_up(isa, even[0])]; DEPTH]; 2];
    line_up_four(isa, [&even, &odd], &mut rows, 0);
    if DEPTH > 4 {
        line_up_four(isa, [&even, &odd], &mut rows, 4);
    }
    let stepped = [
        step_bands::<_, 1, DEPTH, true>(isa, &Conway, &rows[0]),
        step_bands::<_, 1, DEPTH, true>(isa, &Conway, &rows[1]),
    ];
    let mut next = [even, odd];
    for index in 0..DEPTH {
        (next[0][index], next[1][index]) = (stepped[0][index][0], stepped[1][index][0]);
    }
    next
}

/// Four rows of each half, which is as many as the compiler will unroll.
#[inline(always)]
fn line_up_four<I: BlockIsa, const DEPTH: usize>(
    isa: I,
    [even, odd]: [&[I::Rows; DEPTH]; 2],
    [even_rows, odd_rows]: &mut [[[Row<I::Bits>; 1]; DEPTH]; 2],
    first: usize,
) {
    for index in first..first + 4 {
        let (before, after) = (isa.bits(west::<I>(odd[index])), isa.bits(east::<I>(even[index])));
        let (even, odd) = (isa.bits(even[index]), isa.bits(odd[index]));
        odd_rows[index][0] = Row::gated(even, odd, after).knowing(odd ^ after);
        // In mirror image, which Life cannot tell, so that the same difference serves.
        even_rows[index][0] = Row::gated(odd, even, before).knowing(isa.bits(west::<I>(isa.rows(odd ^ after))));
    }
}

#[inline(always)]
fn line_up<I: BlockIsa>(isa: I, rows: I::Rows) -> Row<I::Bits> {
    let row = Row::gated(isa.bits(west::<I>(rows)), isa.bits(rows), isa.bits(east::<I>(rows)));
    row.knowing(isa.bits(east::<I>(isa.rows(row.west ^ row.center))))
}

#[inline(always)]
fn west<I: BlockIsa>(rows: I::Rows) -> I::Rows {
    rows << 1u32 | rows >> 31u32
}

#[inline(always)]
fn east<I: BlockIsa>(rows: I::Rows) -> I::Rows {
    rows >> 1u32 | rows << 31u32
}

#[inline(always)]
fn load<I: BlockIsa, const COUNT: usize, const DEPTH: usize>(isa: I, buffer: &Buffer) -> Generation<I, COUNT, DEPTH> {
    let mut blocks = [[isa.splat(0); DEPTH]; COUNT];
    for (index, rows) in blocks.as_flattened_mut().iter_mut().enumerate() {
        *rows = vector(isa, buffer, index);
    }
    blocks
}

#[inline(always)]
fn vector<I: BlockIsa>(isa: I, buffer: &Buffer, index: usize) -> I::Rows {
    I::Rows::from_slice(isa.simd(), &bytemuck::cast_slice(buffer)[index * I::BANDS..][..I::BANDS])
}

#[inline(always)]
fn store<I: BlockIsa>(vectors: &[I::Rows], buffer: &mut Buffer) {
    for (index, rows) in vectors.iter().enumerate() {
        rows.store_slice(&mut bytemuck::cast_slice_mut(buffer)[index * I::BANDS..][..I::BANDS]);
    }
}

/// Whether a buffer holds some vectors already. It looks at every other one first, which nearly always tells.
#[inline(always)]
fn is_stored<I: BlockIsa>(isa: I, vectors: &[I::Rows], buffer: &Buffer) -> bool {
    for first in 0..2 {
        let mut changed = isa.splat(0);
        for pair in 0..vectors.len() / 2 {
            changed |= vectors[2 * pair + first] ^ vector(isa, buffer, 2 * pair + first);
        }
        if changed.simd_eq(isa.splat(0)).any_false() {
            return false;
        }
    }
    true
}
