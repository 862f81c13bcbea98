//! Counting the cells of stale bands, and noting which of those are occupied. That is done after several rounds at once.

use std::mem;

use super::super::block::DEPTH;
use super::super::isa::{BlockIsa, BlockWork, Isa, Work};
use super::layout::{group, groups};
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
        BlockWork::run(self, isa);
    }
}

impl BlockWork for Survey<'_> {
    type Output = ();

    fn run<I: BlockIsa>(self, isa: I) {
        isa.enter(
            #[inline(always)]
            || self.each(isa),
        );
    }
}

impl Survey<'_> {
    #[inline(always)]
    fn each<I: BlockIsa>(self, isa: I) {
        let Tiles { layout, all, now, next, stale, span, .. } = self.tiles;
        let layout = layout.for_blocks(I::BANDS, layout.planes);
        let (all, mut occupied_span) = (all.as_mut_slice(), *span);
        for (number, bands) in stale.drain() {
            let tile = &mut all[number as usize];
            for first in groups(bands, I::BANDS) {
                let at = layout.start(number as usize) + first;
                let (newer, older) = (load(isa, now.rows(), at), load(isa, next.rows(), at));
                let mut either = newer[0];
                for index in 0..DEPTH {
                    either |= newer[index] | older[index];
                }
                tile.occupied = tile.occupied & !group(first, I::BANDS) | bands_with::<I>(either) << first;
                let (slot, count) = ((layout.bands_before(number as usize) + first) / 8, isa.population(newer));
                set_population(now, slot, count);
                set_population(next, slot, if self.counts_both { isa.population(older) } else { count });
            }
            let col = tile.place.1 * i64::from(tile.occupied != 0);
            occupied_span = [occupied_span[0].min(col), occupied_span[1].max(col)];
        }
        *span = occupied_span;
    }
}

#[inline(always)]
fn set_population(buffer: &mut Buffer, slot: usize, population: u32) {
    let before = mem::replace(&mut buffer.populations[slot], population as u16);
    buffer.population = buffer.population - u64::from(before) + u64::from(population);
}
