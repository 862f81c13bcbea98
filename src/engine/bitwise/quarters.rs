//! HashLife's smallest step: from the four quarters of a block to its middle, which the edges do not reach in eight
//! generations.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::block::{self, DEPTH};
use super::isa::Isa;
use super::kernel::{Kernel, Task};
use super::logic::Logic;
use crate::Rule;

/// A quadrant or the middle of a block: 16 rows, in the order of [`Blocks::place`].
pub type Quarter = [u16; 16];

/// Gives the middle of four quadrants, up to eight generations on.
pub type StepBlock<'a> = &'a mut dyn FnMut([&Quarter; 4], u32) -> Quarter;

/// Bands in a quarter.
const BANDS: usize = 16 / DEPTH;

/// Steps blocks under a rule of one color.
pub struct Blocks(pub(super) Kernel);

impl Blocks {
    pub fn new(rule: &Rule) -> Self {
        Self(Kernel::new(rule))
    }

    /// Where a row is in a quarter: first comes the first row of each band, then the second, and so on.
    pub fn place(row: usize) -> usize {
        row % DEPTH * BANDS + row / DEPTH
    }

    /// Lends the step to some `work`, so that the instructions and the logic are chosen once for all of its blocks.
    pub fn lend(&self, work: &mut dyn FnMut(StepBlock<'_>)) {
        self.0.run(Lend(work));
    }
}

struct Lend<'a>(&'a mut dyn FnMut(StepBlock<'_>));

impl Task for Lend<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, L: Logic<PLANES>, const PLANES: usize>(self, isa: I, logic: &L) {
        if const { PLANES == 1 } {
            self.0(&mut |quadrants, generations| {
                isa.enter(
                    #[inline(always)]
                    || step(isa, logic, quadrants, generations),
                )
            });
        }
    }
}

#[inline(always)]
fn step<I: Isa, const PLANES: usize>(
    isa: I,
    logic: &impl Logic<PLANES>,
    [nw, ne, sw, se]: [&Quarter; 4],
    generations: u32,
) -> Quarter {
    let simd = isa.simd();
    let mut block = [[u32x8::splat(simd, 0); PLANES]; DEPTH];
    for (index, planes) in block.iter_mut().enumerate() {
        let mut rows = [0; 2 * BANDS];
        for band in 0..BANDS {
            let at = index * BANDS + band;
            rows[band] = u32::from(nw[at]) | u32::from(ne[at]) << 16;
            rows[BANDS + band] = u32::from(sw[at]) | u32::from(se[at]) << 16;
        }
        planes[0] = u32x8::from_slice(simd, &rows);
    }
    for _ in 0..generations {
        block = block::step(isa, logic, &block);
    }
    let mut middle = [0; 16];
    for (index, planes) in block.iter().enumerate() {
        for band in 0..BANDS {
            middle[index * BANDS + band] = (planes[0][BANDS / 2 + band] >> 8) as u16;
        }
    }
    middle
}
