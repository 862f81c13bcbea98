//! The rule logics on a lone *block* of 32×32 squares, which is HashLife's smallest step.
//!
//! Each half of a lane is one row. As in a tile, a lane's rows come from one band, so the rows above and below a vector
//! are the vectors before and after it. Nothing comes in at the edges: what is wrong there creeps in by a square each
//! generation, and in eight does not reach the middle.

use fearless_simd::prelude::*;

use super::kernel::{Kernel, Task, Vector, zero};
use super::logic::{Logic, Row, Sink};
use crate::Rule;

/// A quadrant or the middle of a block: 16 rows, in the order of [`Blocks::place`].
pub type Quarter = [u16; 16];

/// Gives the middle of four quadrants, up to eight generations on.
pub type StepBlock<'a> = &'a mut dyn FnMut([&Quarter; 4], u32) -> Quarter;

/// The most vectors that a block takes.
const MAX_VECTORS: usize = 8;

/// Steps blocks under a rule of one color.
pub struct Blocks {
    kernel: Kernel,
    /// Rows in a band, which is also the number of vectors in a block.
    depth: usize,
}

impl Blocks {
    pub fn new(rule: &Rule) -> Self {
        Self::with_kernel(Kernel::new(rule))
    }

    pub(super) fn with_kernel(kernel: Kernel) -> Self {
        Self { depth: 16 / kernel.lanes(), kernel }
    }

    /// Where a row is in a quarter: first comes the first row of each band, then the second, and so on.
    pub fn place(&self, row: usize) -> usize {
        // The depth is a power of two, and division is slow.
        let shift = self.depth.ilog2();
        (row & (self.depth - 1)) * (16 >> shift) + (row >> shift)
    }

    /// Lends the step to some `work`, so that the instructions and the logic are chosen once for all of its blocks.
    pub fn lend(&self, work: &mut dyn FnMut(StepBlock<'_>)) {
        self.kernel.run(Lend(work));
    }
}

struct Lend<'a>(&'a mut dyn FnMut(StepBlock<'_>));

impl Task for Lend<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, L: Logic<Vector<S>, PLANES>, const PLANES: usize>(self, simd: S, mut logic: L) {
        if const { PLANES == 1 } {
            self.0(&mut |quadrants, generations| {
                simd.vectorize(
                    #[inline(always)]
                    || step(simd, &mut logic, quadrants, generations),
                )
            });
        }
    }
}

#[inline(always)]
fn step<S: Simd, const PLANES: usize>(
    simd: S,
    logic: &mut impl Logic<Vector<S>, PLANES>,
    [nw, ne, sw, se]: [&Quarter; 4],
    generations: u32,
) -> Quarter {
    // A vector has twice as many rows as lanes: half of them from the northern quadrants, and half from the southern.
    let lanes = Vector::<S>::LEN;
    let depth = 16 / lanes;
    let mut block = [zero(simd); MAX_VECTORS];
    for (index, vector) in block[..depth].iter_mut().enumerate() {
        let mut rows = [0; 16];
        for band in 0..lanes {
            let at = index * lanes + band;
            rows[band] = u32::from(nw[at]) | u32::from(ne[at]) << 16;
            rows[lanes + band] = u32::from(sw[at]) | u32::from(se[at]) << 16;
        }
        *vector = S::u32s::from_slice(simd, &rows[..2 * lanes]).bitcast();
    }

    for _ in 0..generations {
        let first = block[0].bitcast::<S::u32s>();
        let last = block[depth - 1].bitcast::<S::u32s>();
        let mut rows = [line_up::<S>(last.rotate_elements_right::<1>().bitcast()); MAX_VECTORS + 2];
        for index in 0..depth {
            rows[index + 1] = line_up::<S>(block[index]);
        }
        rows[depth + 1] = line_up::<S>(first.rotate_elements_left::<1>().bitcast());
        let mut output = Output { block: &mut block, filled: 0 };
        for index in 0..depth {
            logic.feed(&[[rows[index], rows[index + 1], rows[index + 2]]; PLANES], &mut output);
        }
        logic.flush(&mut output);
    }

    let mut middle = [0; 16];
    for (index, vector) in block[..depth].iter().enumerate() {
        let rows = vector.bitcast::<S::u32s>();
        for band in 0..lanes {
            middle[index * lanes + band] = (rows.as_slice()[lanes / 2 + band] >> 8) as u16;
        }
    }
    middle
}

#[inline(always)]
fn line_up<S: Simd>(rows: Vector<S>) -> Row<Vector<S>> {
    Row::new(rows << 1, rows, rows >> 1)
}

struct Output<'a, V> {
    block: &'a mut [V; MAX_VECTORS],
    filled: usize,
}

impl<V: Copy, const PLANES: usize> Sink<V, PLANES> for Output<'_, V> {
    #[inline(always)]
    fn push(&mut self, planes: [V; PLANES]) {
        self.block[self.filled] = planes[0];
        self.filled += 1;
    }
}
