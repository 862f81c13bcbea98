//! Stepping the tiles of the plane.
//!
//! A *visit* takes six bands of a tile as the middle 24×24 of a block. It fills the margin around that from the tiles
//! beside it, and then has all that it needs for four generations:
//!
//! ```text
//! band 0           | the band above |
//! bands 1-6   west | those visited  | east
//! band 7           | the band below |
//!       bits   0-3 |      4-27      | 28-31
//! ```
//!
//! Only at a tile's ends does the band above or below come from other tiles.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8};

use super::super::block::{self, Block, DEPTH};
use super::super::isa::Isa;
use super::super::kernel::Task;
use super::super::logic::Logic;
use super::layout::{
    Bands, COLUMNS, FIRST_BAND, FULL_PACE, Layout, PAGE_BANDS, PAGE_ROWS, WIDTH, Window, window, window_mut,
};
use super::tiles::Tiles;

/// Visits the bands that are awake, writes them to `next`, and wakes those that their changes reach.
pub struct Visits<'a> {
    pub tiles: &'a mut Tiles,
    pub generations: u64,
    /// Whether a change is one since the visit before last.
    pub looks_two_back: bool,
}

impl Task for Visits<'_> {
    /// How many there were.
    type Output = u64;

    #[inline(always)]
    fn run<I: Isa, L: Logic<PLANES>, const PLANES: usize>(self, isa: I, logic: &L) -> u64 {
        let Self {
            tiles: Tiles { layout, all, now, next, stale, awake, woken, far_reaching, .. },
            generations,
            looks_two_back,
        } = self;
        let (simd, layout) = (isa.simd(), Layout { planes: PLANES, ..*layout });
        let (before, after, last_first) = (now.rows(), next.rows_mut(), layout.bands() - 6);
        let (all, mut visits) = (all.as_mut_slice(), 0);
        for (number, mut bands) in awake.drain() {
            let (tile, mut changes) = (&mut all[number as usize], [0; 3]);
            let abreast = starts(layout, &tile.around[3..]);
            while bands != 0 {
                let first = (bands.trailing_zeros() as usize - 1).min(last_first);
                bands &= !(0x7f << first);
                let mut block = gather::<_, PLANES>(simd, before, abreast, first);
                if first == 0 {
                    set_band(&mut block, 0, before, starts(layout, &tile.around), layout.bands());
                }
                if first == last_first {
                    set_band(&mut block, 7, before, starts(layout, &tile.around[6..]), 1);
                }
                block = advanced(isa, logic, block, generations);
                let changed = store(&block, before, after, abreast[1] + first, looks_two_back);
                for (changes, columns) in changes.iter_mut().zip(COLUMNS) {
                    *changes |= bands_with(changed, inner(simd, columns)) << first;
                }
                visits += 1;
            }
            tile.occupied |= changes[1];
            // What changed in the round before has now changed in the other buffer.
            stale.add(number, changes[1] | mem::replace(&mut tile.changed, changes[1]));
            for (&neighbor, bands) in tile.around[3..6].iter().zip(changes) {
                woken.add(neighbor, layout.with_adjacent(bands));
            }
            if woken.has_missed() | (changes[1] & (FIRST_BAND | layout.last_band()) != 0) {
                far_reaching.push((number, changes));
            }
        }
        visits
    }
}

#[inline(always)]
fn advanced<I: Isa, L: Logic<PLANES>, const PLANES: usize>(
    isa: I,
    logic: &L,
    mut block: Block<I::Simd, PLANES>,
    generations: u64,
) -> Block<I::Simd, PLANES> {
    // Life is so quick that the end of a loop would cost as much as a generation.
    if const { L::IS_LIFE } && generations == FULL_PACE {
        let second = block::step(isa, logic, &block::step(isa, logic, &block));
        return block::step(isa, logic, &block::step(isa, logic, &second));
    }
    for _ in 0..generations {
        block = block::step(isa, logic, &block);
    }
    block
}

/// Where three tiles start.
#[inline(always)]
fn starts(layout: Layout, tiles: &[u32]) -> [usize; 3] {
    [layout.start(tiles[0] as usize), layout.start(tiles[1] as usize), layout.start(tiles[2] as usize)]
}

/// Eight bands of the middle one of three tiles, with the margin at their sides.
#[inline(always)]
fn gather<S: Simd, const PLANES: usize>(simd: S, rows: &[u32], abreast: [usize; 3], first: usize) -> Block<S, PLANES> {
    let mut block = [[u32x8::splat(simd, 0); PLANES]; DEPTH];
    for plane in 0..PLANES {
        let at = plane * PAGE_ROWS + first;
        let west = load(simd, window(rows, abreast[0] + at));
        let middle = load(simd, window(rows, abreast[1] + at));
        let east = load(simd, window(rows, abreast[2] + at));
        for (index, planes) in block.iter_mut().enumerate() {
            planes[plane] = west[index] >> WIDTH as u32 | middle[index] | east[index] << WIDTH as u32;
        }
    }
    block
}

/// Fills one band of a block from a `band` of three tiles.
#[inline(always)]
fn set_band<S: Simd, const PLANES: usize>(
    block: &mut Block<S, PLANES>,
    filled: usize,
    rows: &[u32],
    abreast: [usize; 3],
    band: usize,
) {
    let simd = block[0][0].simd;
    for plane in 0..PLANES {
        let at = plane * PAGE_ROWS + band;
        let len = PAGE_ROWS - PAGE_BANDS + 1;
        let (west, middle, east) =
            (&rows[abreast[0] + at..][..len], &rows[abreast[1] + at..][..len], &rows[abreast[2] + at..][..len]);
        for (index, planes) in block.iter_mut().enumerate() {
            let at = index * PAGE_BANDS;
            let row = u32x8::splat(simd, west[at] >> WIDTH | middle[at] | east[at] << WIDTH);
            planes[plane] = mask32x8::from_bitmask(simd, 1 << filled).select(row, planes[plane]);
        }
    }
}

/// Writes the middle of a block to the window at `first`. It returns where any vector differs from what it was.
#[inline(always)]
fn store<S: Simd, const PLANES: usize>(
    block: &Block<S, PLANES>,
    before: &[u32],
    after: &mut [u32],
    first: usize,
    looks_two_back: bool,
) -> u32x8<S> {
    let simd = block[0][0].simd;
    let (mut changed, inner) = (u32x8::splat(simd, 0), inner(simd, COLUMNS[1]));
    for plane in 0..PLANES {
        let out = window_mut(after, first + plane * PAGE_ROWS);
        let overwritten = load(simd, out);
        let compared = load(simd, if looks_two_back { out } else { window(before, first + plane * PAGE_ROWS) });
        for (index, planes) in block.iter().enumerate() {
            changed |= planes[plane] ^ compared[index];
            let rows = (planes[plane] ^ overwritten[index]) & inner ^ overwritten[index];
            rows.store_slice(&mut out[index * PAGE_BANDS..][..8]);
        }
    }
    changed
}

/// Some columns of the bands of a block that are not margin.
#[inline(always)]
fn inner<S: Simd>(simd: S, columns: u32) -> u32x8<S> {
    u32x8::from_slice(simd, &[0, columns, columns, columns, columns, columns, columns, 0])
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, rows: &Window) -> [u32x8<S>; DEPTH] {
    let mut vectors = [u32x8::splat(simd, 0); DEPTH];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = u32x8::from_slice(simd, &rows[index * PAGE_BANDS..][..8]);
    }
    vectors
}

/// Which of eight bands have cells on some squares.
#[inline(always)]
pub fn bands_with<S: Simd>(rows: u32x8<S>, squares: u32x8<S>) -> Bands {
    (!(rows & squares).simd_eq(0).to_bitmask() as u8).into()
}
