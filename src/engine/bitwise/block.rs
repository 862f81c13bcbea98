//! A *block*: 32×32 squares, which stay in registers for several generations.
//!
//! Each half of a lane is one row, so a vector holds eight, from eight bands of four rows. As in a tile, the rows above
//! and below a vector are the vectors before and after it, and the first and last vectors meet at a seam.

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x4};

use super::isa::Isa;
use super::logic::{Logic, Row};

/// Rows in a band, and so vectors in a block.
pub const DEPTH: usize = 4;

pub type Block<S, const PLANES: usize> = [[u32x8<S>; PLANES]; DEPTH];

/// The next generation. Nothing right comes in at the edges: what is wrong there creeps in by a square each time.
#[inline(always)]
pub fn step<I: Isa, const PLANES: usize>(
    isa: I,
    logic: &impl Logic<PLANES>,
    block: &Block<I::Simd, PLANES>,
) -> Block<I::Simd, PLANES> {
    let mut rows = [[line_up(isa, block[0][0]); PLANES]; DEPTH];
    for index in 0..DEPTH {
        for plane in 0..PLANES {
            rows[index][plane] = line_up(isa, block[index][plane]);
        }
    }
    step_bands::<I, PLANES, DEPTH, false>(isa, logic, &rows)
}

/// What comes over from the other half of a lane is no more wrong than anything else.
#[inline(always)]
fn line_up<I: Isa>(isa: I, rows: u32x8<I::Simd>) -> Row<I::Narrow> {
    let rows: u64x4<I::Simd> = rows.bitcast();
    Row::gated(isa.narrow(rows << 1), isa.narrow(rows), isa.narrow(rows >> 1))
}

/// The next generation of eight bands, of which the last is above the first if it `WRAPS`.
#[inline(always)]
pub fn step_bands<I: Isa, const PLANES: usize, const DEPTH: usize, const WRAPS: bool>(
    isa: I,
    logic: &impl Logic<PLANES>,
    rows: &[[Row<I::Narrow>; PLANES]; DEPTH],
) -> [[u32x8<I::Simd>; PLANES]; DEPTH] {
    let mut next = [[u32x8::splat(isa.simd(), 0); PLANES]; DEPTH];
    for pair in 0..DEPTH / 2 {
        let (upper, lower) = (2 * pair, 2 * pair + 1);
        let mut windows = [[rows[0][0]; 4]; PLANES];
        for (plane, window) in windows.iter_mut().enumerate() {
            let above =
                if upper == 0 { seam::<I, true, WRAPS>(isa, rows[DEPTH - 1][plane]) } else { rows[upper - 1][plane] };
            let below =
                if lower == DEPTH - 1 { seam::<I, false, WRAPS>(isa, rows[0][plane]) } else { rows[lower + 1][plane] };
            *window = [above, rows[upper][plane], rows[lower][plane], below];
        }
        let stepped = logic.next(&windows);
        for plane in 0..PLANES {
            next[upper][plane] = isa.words(stepped[0][plane]).bitcast();
            next[lower][plane] = isa.words(stepped[1][plane]).bitcast();
        }
    }
    next
}

/// A row, with its sums, moved over by a band. The compiler keeps only the parts that the logic uses.
#[inline(always)]
fn seam<I: Isa, const ABOVE: bool, const WRAPS: bool>(isa: I, mut row: Row<I::Narrow>) -> Row<I::Narrow> {
    for part in row.parts() {
        let bands: u32x8<I::Simd> = isa.words(*part).bitcast();
        let beyond = if WRAPS { bands } else { u32x8::splat(bands.simd, 0) };
        let moved = if ABOVE { beyond.slide::<7>(bands) } else { bands.slide::<1>(beyond) };
        *part = isa.narrow(moved.bitcast());
    }
    row
}
