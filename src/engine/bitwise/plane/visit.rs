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
//! A tall block takes fourteen bands. Only at a tile's ends does the band above or below come from other tiles.

use std::mem;

use fearless_simd::prelude::*;

use super::super::block::{self, Block, DEPTH};
use super::super::isa::{BlockIsa, BlockWork, Isa};
use super::super::kernel::Task;
use super::super::logic::{Conway, Logic};
use super::layout::{Bands, COLUMNS, FIRST_BAND, FULL_PACE, Layout, PAGE_BANDS, PAGE_ROWS, WIDTH, group, window};
use super::tiles::Tiles;

/// Visits the bands that are awake, writes them to `next`, and wakes those that their changes reach.
pub struct Visits<'a> {
    pub tiles: &'a mut Tiles,
    pub generations: u64,
    /// Whether a change is one since the visit before last.
    pub looks_two_back: bool,
}

impl Task for Visits<'_> {
    /// About how many blocks of eight bands that takes. It is the same on every CPU, as a budget must be.
    type Output = u64;

    #[inline(always)]
    fn run<I: Isa, L: Logic<PLANES>, const PLANES: usize>(self, isa: I, logic: &L) -> u64 {
        self.each(isa, logic)
    }
}

/// For Life alone. Any other rule keeps the vector units full with eight bands.
impl BlockWork for Visits<'_> {
    type Output = u64;

    fn run<I: BlockIsa>(self, isa: I) -> u64 {
        isa.enter(
            #[inline(always)]
            || self.each(isa, &Conway),
        )
    }
}

impl Visits<'_> {
    #[inline(always)]
    fn each<I: BlockIsa, L: Logic<PLANES>, const PLANES: usize>(self, isa: I, logic: &L) -> u64 {
        let Self {
            tiles: Tiles { layout, all, now, next, stale, awake, woken, far_reaching, undo, .. },
            generations,
            looks_two_back,
        } = self;
        let layout = layout.for_blocks(I::BANDS, PLANES);
        let (before, after, last_first) = (now.rows(), next.rows_mut(), layout.bands() + 2 - I::BANDS);
        let (all, mut work, mut is_quiet) = (all.as_mut_slice(), 0, generations == FULL_PACE);
        undo.begin();
        for (number, changed_near) in awake.drain() {
            let mut bands = layout.with_adjacent(changed_near);
            work += u64::from(bands.count_ones()) + 3;
            let (tile, mut changes) = (&mut all[number as usize], [0; 3]);
            let abreast = starts(layout, &tile.around[3..]);
            while bands != 0 {
                let first = (bands.trailing_zeros() as usize - 1).min(last_first);
                bands &= !group(first, I::BANDS - 1);
                let mut block = gather::<_, PLANES>(isa, before, abreast, first);
                if first == 0 {
                    set_band(isa, &mut block, 0, before, starts(layout, &tile.around), layout.bands());
                }
                if first == last_first {
                    set_band(isa, &mut block, I::BANDS - 1, before, starts(layout, &tile.around[6..]), 1);
                }
                block = advanced(isa, logic, block, generations);
                let changed = differences(isa, &block, if looks_two_back { after } else { before }, abreast[1] + first);
                for (changes, columns) in changes.iter_mut().zip(COLUMNS) {
                    *changes |= bands_with::<I>(changed & inner(isa, columns)) << first;
                }
                is_quiet &= changes[1] == 0;
                for plane in 0..PLANES {
                    let window = &mut after[window(abreast[1] + plane * PAGE_ROWS + first, I::BANDS)];
                    if is_quiet {
                        undo.keep(number, plane, first + 1, I::BANDS - 2, &window[1..]);
                    }
                    store(isa, &block, plane, window);
                }
            }
            tile.occupied |= changes[1];
            // What changed in the round before has now changed in the other buffer.
            stale.add(number, changes[1] | mem::replace(&mut tile.changed, changes[1]));
            for (&neighbor, bands) in tile.around[3..6].iter().zip(changes) {
                woken.add(neighbor, bands);
            }
            if woken.has_missed() | (changes[1] & (FIRST_BAND | layout.last_band()) != 0) {
                far_reaching.push((number, changes));
            }
        }
        work / 6
    }
}

#[inline(always)]
fn advanced<I: BlockIsa, L: Logic<PLANES>, const PLANES: usize>(
    isa: I,
    logic: &L,
    mut block: Block<I, PLANES>,
    generations: u64,
) -> Block<I, PLANES> {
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

/// A block's bands of the middle one of three tiles, with the margin at their sides.
#[inline(always)]
fn gather<I: BlockIsa, const PLANES: usize>(
    isa: I,
    rows: &[u32],
    abreast: [usize; 3],
    first: usize,
) -> Block<I, PLANES> {
    let mut block = [[isa.splat(0); PLANES]; DEPTH];
    for plane in 0..PLANES {
        let at = plane * PAGE_ROWS + first;
        let west = load(isa, rows, abreast[0] + at);
        let middle = load(isa, rows, abreast[1] + at);
        let east = load(isa, rows, abreast[2] + at);
        for (index, planes) in block.iter_mut().enumerate() {
            planes[plane] = west[index] >> WIDTH as u32 | middle[index] | east[index] << WIDTH as u32;
        }
    }
    block
}

/// Fills one band of a block from a `band` of three tiles.
#[inline(always)]
fn set_band<I: BlockIsa, const PLANES: usize>(
    isa: I,
    block: &mut Block<I, PLANES>,
    filled: usize,
    rows: &[u32],
    abreast: [usize; 3],
    band: usize,
) {
    let is_filled = <I::Rows as SimdBase<I::Simd>>::Mask::from_bitmask(isa.simd(), 1 << filled);
    for plane in 0..PLANES {
        let at = plane * PAGE_ROWS + band;
        let (west, middle, east) =
            (&rows[window(abreast[0] + at, 1)], &rows[window(abreast[1] + at, 1)], &rows[window(abreast[2] + at, 1)]);
        for (index, planes) in block.iter_mut().enumerate() {
            let at = index * PAGE_BANDS;
            planes[plane] =
                is_filled.select(isa.splat(west[at] >> WIDTH | middle[at] | east[at] << WIDTH), planes[plane]);
        }
    }
}

/// Where any vector of a block differs from the rows that begin at the `first`.
#[inline(always)]
fn differences<I: BlockIsa, const PLANES: usize>(
    isa: I,
    block: &Block<I, PLANES>,
    rows: &[u32],
    first: usize,
) -> I::Rows {
    let mut differences = isa.splat(0);
    for plane in 0..PLANES {
        for (planes, rows) in block.iter().zip(load(isa, rows, first + plane * PAGE_ROWS)) {
            differences |= planes[plane] ^ rows;
        }
    }
    differences
}

/// Writes the middle of one plane of a block.
#[inline(always)]
fn store<I: BlockIsa, const PLANES: usize>(isa: I, block: &Block<I, PLANES>, plane: usize, window: &mut [u32]) {
    let inner = inner(isa, COLUMNS[1]);
    for (index, old) in load(isa, window, 0).into_iter().enumerate() {
        ((block[index][plane] ^ old) & inner ^ old).store_slice(&mut window[index * PAGE_BANDS..][..I::BANDS]);
    }
}

/// Some columns of the bands of a block that are not margin.
#[inline(always)]
fn inner<I: BlockIsa>(isa: I, columns: u32) -> I::Rows {
    let mut rows = [columns; 16];
    (rows[0], rows[I::BANDS - 1]) = (0, 0);
    I::Rows::from_slice(isa.simd(), &rows[..I::BANDS])
}

/// One plane of a block, from its `first` row on.
#[inline(always)]
pub fn load<I: BlockIsa>(isa: I, rows: &[u32], first: usize) -> [I::Rows; DEPTH] {
    let (rows, mut vectors) = (&rows[window(first, I::BANDS)], [isa.splat(0); DEPTH]);
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = I::Rows::from_slice(isa.simd(), &rows[index * PAGE_BANDS..][..I::BANDS]);
    }
    vectors
}

/// The bands of a vector that have cells.
#[inline(always)]
pub fn bands_with<I: BlockIsa>(rows: I::Rows) -> Bands {
    !rows.simd_eq(0).to_bitmask() & group(0, I::BANDS)
}
