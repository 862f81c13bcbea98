//! Stepping the tiles of the plane.
//!
//! A tile is the middle 24×24 of a block. A *visit* fills the margin around that from the eight tiles beside it, and then
//! has all that it needs for four generations:
//!
//! ```text
//! band 0       nw |     north     | ne
//! bands 1-6  west |   the tile    | east
//! band 7       sw |     south     | se
//!      bits   0-3 |     4-27      | 28-31
//! ```

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u8x32, u32x8, u64x4};

use super::super::block::{self, Block, DEPTH};
use super::super::isa::Isa;
use super::super::kernel::Task;
use super::super::logic::Logic;
use super::squares::{COLUMNS, Directions, SIDE, Squares, reach};
use super::tiles::Tiles;
use super::wakes::Wakes;

/// Visits the tiles that are awake, writes them to `next`, and wakes those that their changes reach.
pub struct Visits<'a> {
    pub tiles: &'a mut Tiles,
    pub wakes: &'a mut Wakes,
    pub generations: u64,
    /// Whether a change is one since the visit before last.
    pub looks_two_back: bool,
}

impl Task for Visits<'_> {
    /// Whether some changes reach where there is no tile yet.
    type Output = bool;

    #[inline(always)]
    fn run<I: Isa, L: Logic<PLANES>, const PLANES: usize>(self, isa: I, logic: &L) -> bool {
        let Self { tiles: Tiles { all, now, next, .. }, wakes, generations, looks_two_back } = self;
        let Wakes { awake, reached, woken, .. } = wakes;
        let (simd, all, awake) = (isa.simd(), all.as_slice(), awake.as_slice());
        let before = &now.squares().as_chunks::<PLANES>().0[..all.len()];
        let after = &mut bytemuck::cast_slice_mut(&mut next.lines).as_chunks_mut::<PLANES>().0[..all.len()];
        for (&number, directions) in awake.iter().zip(&mut *reached) {
            let (tile, out) = (&all[number as usize], &mut after[number as usize]);
            let mut around = [&before[number as usize]; 9];
            for direction in [0, 1, 2, 3, 5, 6, 7, 8] {
                around[direction] = &before[tile.around[direction] as usize];
            }
            let block = visit(isa, logic, around, generations);
            *directions = changes(simd, &block, if looks_two_back { out } else { around[4] });
            store(&block, out);
        }
        // Apart from the visits, so that the end of each of those overlaps the start of the next. Where a tile changes
        // is as good as random, so no branch here depends on it.
        let (populations, mut total) = (&mut next.populations[..all.len()], next.population);
        let (mut woken, mut missing) = (woken.writer(), 0);
        for (&number, &directions) in awake.iter().zip(&*reached) {
            let (tile, population) = (&all[number as usize], population(simd, &after[number as usize][0]));
            woken.push_some(simd, &tile.around, directions);
            missing |= directions & !tile.linked;
            total = total + population - u64::from(mem::replace(&mut populations[number as usize], population as u16));
        }
        next.population = total;
        missing != 0
    }
}

#[inline(always)]
fn population<S: Simd>(simd: S, squares: &Squares) -> u64 {
    let mut bytes = u8x32::splat(simd, 0);
    for rows in squares {
        bytes += u32x8::from_slice(simd, rows).bitcast::<u8x32<S>>().count_ones();
    }
    let sums: u64x4<S> = bytes.bitcast();
    let sum = sums.reduce_sum();
    let pairs = (sum & 0x00ff_00ff_00ff_00ff) + (sum >> 8 & 0x00ff_00ff_00ff_00ff);
    pairs.wrapping_mul(0x0001_0001_0001_0001) >> 48
}

/// The middle one of nine tiles, some generations on.
#[inline(always)]
fn visit<I: Isa, const PLANES: usize>(
    isa: I,
    logic: &impl Logic<PLANES>,
    around: [&[Squares; PLANES]; 9],
    generations: u64,
) -> Block<I::Simd, PLANES> {
    let simd = isa.simd();
    let mut block = [[u32x8::splat(simd, 0); PLANES]; DEPTH];
    for (index, planes) in block.iter_mut().enumerate() {
        for (plane, rows) in planes.iter_mut().enumerate() {
            let mut columns = [*rows; 3];
            for (at, column) in columns.iter_mut().enumerate() {
                *column = stacked(simd, [around[at], around[at + 3], around[at + 6]], plane, index);
            }
            *rows = columns[0] >> SIDE as u32 | columns[1] | columns[2] << SIDE as u32;
        }
    }
    for _ in 0..generations {
        block = block::step(isa, logic, &block);
    }
    let row = COLUMNS[1];
    let inner = u32x8::from_slice(simd, &[0, row, row, row, row, row, row, 0]);
    for rows in block.as_flattened_mut() {
        *rows &= inner;
    }
    block
}

/// A vector of a tile, with a band from the tile above it and one from the tile below.
#[inline(always)]
fn stacked<S: Simd, const PLANES: usize>(
    simd: S,
    [north, tile, south]: [&[Squares; PLANES]; 3],
    plane: usize,
    index: usize,
) -> u32x8<S> {
    let rows = u32x8::from_slice(simd, &tile[plane][index]);
    let rows = mask32x8::from_bitmask(simd, 1).select(u32x8::splat(simd, north[plane][index][6]), rows);
    mask32x8::from_bitmask(simd, 1 << 7).select(u32x8::splat(simd, south[plane][index][1]), rows)
}

/// The tiles that can see where a tile differs from what it was.
#[inline(always)]
fn changes<S: Simd, const PLANES: usize>(simd: S, block: &Block<S, PLANES>, before: &[Squares; PLANES]) -> Directions {
    let mut changed = u32x8::splat(simd, 0);
    for (index, planes) in block.iter().enumerate() {
        for plane in 0..PLANES {
            changed |= planes[plane] ^ u32x8::from_slice(simd, &before[plane][index]);
        }
    }
    let mut bands = [0; 3];
    for (bands, column) in bands.iter_mut().zip(COLUMNS) {
        *bands = !(changed & column).simd_eq(0).to_bitmask() as u8;
    }
    reach(bands)
}

#[inline(always)]
fn store<S: Simd, const PLANES: usize>(block: &Block<S, PLANES>, out: &mut [Squares; PLANES]) {
    for (index, planes) in block.iter().enumerate() {
        for plane in 0..PLANES {
            planes[plane].store_slice(&mut out[plane][index]);
        }
    }
}
