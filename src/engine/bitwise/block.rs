//! A *block*: 32×32 squares, which stay in registers for several generations.
//!
//! A lane is one row, so a vector holds eight, from eight bands of four rows. As in a tile, the rows above and below a
//! vector are the vectors before and after it, and the first and last vectors meet at a seam. A *tall* block has sixteen
//! bands, in vectors that are twice as wide.

use fearless_simd::prelude::*;

use super::isa::BlockIsa;
use super::logic::{Logic, Row};

/// Rows in a band, and so vectors in a block.
pub const DEPTH: usize = 4;

pub type Block<I, const PLANES: usize> = [[<I as BlockIsa>::Rows; PLANES]; DEPTH];

/// The next generation. Nothing right comes in at the edges: what is wrong there creeps in by a square each time.
#[inline(always)]
pub fn step<I: BlockIsa, const PLANES: usize>(
    isa: I,
    logic: &impl Logic<PLANES>,
    block: &Block<I, PLANES>,
) -> Block<I, PLANES> {
    let mut rows = [[line_up(isa, block[0][0]); PLANES]; DEPTH];
    for index in 0..DEPTH {
        for plane in 0..PLANES {
            rows[index][plane] = line_up(isa, block[index][plane]);
        }
    }
    step_bands::<I, PLANES, DEPTH, false>(isa, logic, &rows)
}

#[inline(always)]
fn line_up<I: BlockIsa>(isa: I, rows: I::Rows) -> Row<I::Bits> {
    let row = Row::gated(isa.bits(rows << 1u32), isa.bits(rows), isa.bits(rows >> 1u32));
    row.knowing(isa.bits(isa.rows(row.west ^ row.center) >> 1u32))
}

/// The next generation of some bands, of which the last is above the first if it `WRAPS`.
#[inline(always)]
pub fn step_bands<I: BlockIsa, const PLANES: usize, const DEPTH: usize, const WRAPS: bool>(
    isa: I,
    logic: &impl Logic<PLANES>,
    rows: &[[Row<I::Bits>; PLANES]; DEPTH],
) -> [[I::Rows; PLANES]; DEPTH] {
    let mut next = [[isa.splat(0); PLANES]; DEPTH];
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
            next[upper][plane] = isa.rows(stepped[0][plane]);
            next[lower][plane] = isa.rows(stepped[1][plane]);
        }
    }
    next
}

/// A row, with its sums, moved over by a band. The compiler keeps only the parts that the logic uses.
#[inline(always)]
fn seam<I: BlockIsa, const ABOVE: bool, const WRAPS: bool>(isa: I, mut row: Row<I::Bits>) -> Row<I::Bits> {
    for part in row.parts() {
        let bands = isa.rows(*part);
        *part = isa.bits(match (ABOVE, WRAPS) {
            (true, true) => bands.rotate_elements_right::<1>(),
            (true, false) => bands.shift_elements_right::<1>(0),
            (false, true) => bands.rotate_elements_left::<1>(),
            (false, false) => bands.shift_elements_left::<1>(0),
        });
    }
    row
}
