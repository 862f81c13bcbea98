//! Counting the cells of stale bands, and noting which of those are occupied. That is done after several rounds at once.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u32x8, u64x4};

use super::super::block::DEPTH;
use super::super::isa::{Isa, Work};
use super::layout::{groups, window};
use super::tiles::{Buffer, Tiles};
use super::visit::{bands_with, load};

pub struct Survey<'a> {
    pub tiles: &'a mut Tiles,
    /// Whether a band that sleeps may differ between the buffers. If not, one count serves for both.
    pub counts_both: bool,
}

impl Work for Survey<'_> {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        isa.enter(
            #[inline(always)]
            || self.each(isa.simd()),
        );
    }
}

impl Survey<'_> {
    #[inline(always)]
    fn each<S: Simd>(self, simd: S) {
        let Tiles { layout, all, now, next, stale, .. } = self.tiles;
        for (number, bands) in stale.drain() {
            let occupied = &mut all[number as usize].occupied;
            for first in groups(bands) {
                let at = layout.start(number as usize) + first;
                let (newer, older) = (load(simd, window(now.rows(), at)), load(simd, window(next.rows(), at)));
                let mut either = newer[0];
                for index in 0..DEPTH {
                    either |= newer[index] | older[index];
                }
                *occupied = *occupied & !(0xff << first) | bands_with(either, either) << first;
                let (group, count) = ((layout.bands_before(number as usize) + first) / 8, population(newer));
                set_population(now, group, count);
                set_population(next, group, if self.counts_both { population(older) } else { count });
            }
        }
    }
}

#[inline(always)]
fn set_population(buffer: &mut Buffer, group: usize, population: u16) {
    let before = mem::replace(&mut buffer.populations[group], population);
    buffer.population = buffer.population - u64::from(before) + u64::from(population);
}

/// Spelled out, since the compiler would use wider vectors.
#[inline(always)]
fn population<S: Simd>(block: [u32x8<S>; DEPTH]) -> u16 {
    let mut counts = u8x32::splat(block[0].simd, 0);
    for rows in block {
        counts += rows.bitcast::<u8x32<S>>().count_ones();
    }
    const EVEN_BYTES: u64 = u64::MAX / 0x101;
    let bytes = counts.bitcast::<u64x4<S>>().reduce_sum();
    (((bytes & EVEN_BYTES) + (bytes >> 8 & EVEN_BYTES)).wrapping_mul(u64::MAX / 0xffff) >> 48) as u16
}
