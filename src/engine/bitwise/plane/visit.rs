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
use super::layout::{Bands, COLUMNS, FULL_PACE, Layout, PAGE_BANDS, PAGE_ROWS, WIDTH, group, window};
use super::tiles::Tiles;

/// The last of a pattern's activity is seldom on more than two.
const MAX_UNDONE_TILES: usize = 16;

/// Visits the bands that are awake, writes them to `next`, and wakes those that their changes reach.
pub struct Visits<'a> {
    pub tiles: &'a mut Tiles,
    pub generations: u64,
    /// Whether a change is one since the visit before last.
    pub looks_two_back: bool,
}

#[derive(Default)]
pub struct Visited {
    /// About how many blocks of eight bands that takes. It is the same on every CPU, as a budget must be.
    pub work: u64,
    /// The bands that changed in any tile.
    pub changed: Bands,
}

impl Task for Visits<'_> {
    type Output = Visited;

    #[inline(always)]
    fn run<I: Isa, L: Logic<PLANES>, const PLANES: usize>(self, isa: I, logic: &L) -> Visited {
        self.each(isa, logic)
    }
}

/// For Life alone. Any other rule keeps the vector units full with eight bands.
impl BlockWork for Visits<'_> {
    type Output = Visited;

    fn run<I: BlockIsa>(self, isa: I) -> Visited {
        isa.enter(
            #[inline(always)]
            || self.each(isa, &Conway),
        )
    }
}

impl Visits<'_> {
    #[inline(always)]
    fn each<I: BlockIsa, L: Logic<PLANES>, const PLANES: usize>(self, isa: I, logic: &L) -> Visited {
        let Self {
            tiles: Tiles { layout, all, now, next, stale, awake, woken, undo, .. },
            generations,
            looks_two_back,
        } = self;
        let layout = layout.for_blocks(I::BANDS, PLANES);
        let (before, after, last_first) = (now.rows(), next.rows_mut(), layout.bands() + 2 - I::BANDS);
        let (all, mut visited_bands, mut changed_anywhere) = (all.as_mut_slice(), 0, 0);
        let may_undo = generations == FULL_PACE && awake.tiles().len() <= MAX_UNDONE_TILES;
        undo.begin(may_undo);
        for (number, changed_near) in awake.drain() {
            let mut bands = layout.with_adjacent(changed_near);
            visited_bands += u64::from(bands.count_ones());
            let (tile, mut changed) = (&mut all[number as usize], [0; 3]);
            let abreast = [tile.around[3], number, tile.around[5]];
            let (before_abreast, after) = (rows_of(layout, before, abreast), &mut after[layout.rows(number as usize)]);
            while bands != 0 {
                let first = (bands.trailing_zeros() as usize - 1).min(last_first);
                bands &= !group(first, I::BANDS - 1);
                let mut block = gather::<_, PLANES>(isa, before_abreast, first);
                let compared = if looks_two_back { load_planes(isa, after, first) } else { block };
                if first == 0 {
                    let [a, b, c, ..] = tile.around;
                    set_band(isa, &mut block, 0, rows_of(layout, before, [a, b, c]), layout.bands());
                }
                if first == last_first {
                    let [.., a, b, c] = tile.around;
                    set_band(isa, &mut block, I::BANDS - 1, rows_of(layout, before, [a, b, c]), 1);
                }
                block = advanced(isa, logic, block, generations);
                let differences = differences(isa, &block, &compared);
                for (changed, columns) in changed.iter_mut().zip(COLUMNS) {
                    *changed |= bands_with::<I>(differences & inner(isa, columns)) << first;
                }
                changed_anywhere |= changed[1];
                for plane in 0..PLANES {
                    let window = &mut after[window(plane * PAGE_ROWS + first, I::BANDS)];
                    if changed_anywhere == 0 && may_undo {
                        undo.keep(number, plane, first + 1, I::BANDS - 2, &window[1..]);
                    }
                    store(isa, &block, plane, window);
                }
            }
            tile.occupied |= changed[1];
            // What changed in the round before has now changed in the other buffer.
            stale.add([number], [changed[1] | mem::replace(&mut tile.changed, changed)[1]]);
            woken.add(abreast, changed);
        }
        Visited { work: awake.drained().len() as u64 / 2 + visited_bands / 6, changed: changed_anywhere }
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

/// The rows of three tiles.
#[inline(always)]
fn rows_of(layout: Layout, rows: &[u32], [a, b, c]: [u32; 3]) -> [&[u32]; 3] {
    [&rows[layout.rows(a as usize)], &rows[layout.rows(b as usize)], &rows[layout.rows(c as usize)]]
}

/// A block's bands of the middle one of three tiles, with the margin at their sides.
#[inline(always)]
fn gather<I: BlockIsa, const PLANES: usize>(
    isa: I,
    [west, middle, east]: [&[u32]; 3],
    first: usize,
) -> Block<I, PLANES> {
    let (west, east) = (load_planes::<I, PLANES>(isa, west, first), load_planes::<I, PLANES>(isa, east, first));
    let mut block = load_planes(isa, middle, first);
    for index in 0..DEPTH {
        for plane in 0..PLANES {
            block[index][plane] |= west[index][plane] >> WIDTH as u32 | east[index][plane] << WIDTH as u32;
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
    [west, middle, east]: [&[u32]; 3],
    band: usize,
) {
    let is_filled = <I::Rows as SimdBase<I::Simd>>::Mask::from_bitmask(isa.simd(), 1 << filled);
    for (index, planes) in block.iter_mut().enumerate() {
        for (plane, rows) in planes.iter_mut().enumerate() {
            let at = plane * PAGE_ROWS + index * PAGE_BANDS + band;
            *rows = is_filled.select(isa.splat(west[at] >> WIDTH | middle[at] | east[at] << WIDTH), *rows);
        }
    }
}

/// Where any vector of one block differs from that of another.
#[inline(always)]
fn differences<I: BlockIsa, const PLANES: usize>(isa: I, a: &Block<I, PLANES>, b: &Block<I, PLANES>) -> I::Rows {
    let mut differences = isa.splat(0);
    for index in 0..DEPTH {
        for plane in 0..PLANES {
            differences |= a[index][plane] ^ b[index][plane];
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

#[inline(always)]
fn load_planes<I: BlockIsa, const PLANES: usize>(isa: I, rows: &[u32], first: usize) -> Block<I, PLANES> {
    let mut block = [[isa.splat(0); PLANES]; DEPTH];
    for plane in 0..PLANES {
        for (planes, rows) in block.iter_mut().zip(load(isa, rows, plane * PAGE_ROWS + first)) {
            planes[plane] = rows;
        }
    }
    block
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
