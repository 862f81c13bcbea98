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

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8};

use super::super::block::{self, Block, DEPTH};
use super::super::isa::Isa;
use super::super::kernel::Task;
use super::super::logic::Logic;
use super::tiles::{COLUMNS, Directions, Notice, SIDE, Squares, Tiles, reach};

/// Visits some tiles, writes them to `next`, and notes where their changes reach.
pub struct Visits<'a> {
    pub tiles: &'a mut Tiles,
    /// One for each of them.
    pub notices: &'a mut [Notice],
    pub generations: u64,
    /// Whether a change is one since the visit before last.
    pub looks_two_back: bool,
}

impl Task for Visits<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, L: Logic<PLANES>, const PLANES: usize>(self, isa: I, logic: &L) {
        let Self { tiles: Tiles { all, now, next, .. }, notices, generations, looks_two_back } = self;
        let (simd, all) = (isa.simd(), all.as_slice());
        let (before, after) = (now.squares().as_chunks::<PLANES>().0, next.squares_mut().as_chunks_mut::<PLANES>().0);
        for Notice { tile, directions } in &mut *notices {
            let mut around = [&before[0]; 9];
            for (squares, &neighbor) in around.iter_mut().zip(&all[*tile].around) {
                *squares = &before[neighbor as usize];
            }
            let block = visit(simd, logic, around, generations);
            let out = &mut after[*tile];
            *directions = changes(simd, &block, if looks_two_back { out } else { around[4] });
            store(&block, out);
        }
        // Apart from the visits, so that the end of each of those overlaps the start of the next.
        for &mut Notice { tile, .. } in notices {
            let mut population = 0;
            for word in bytemuck::cast::<_, [u64; 16]>(next.squares()[tile * PLANES]) {
                population += word.count_ones() as u16;
            }
            next.set_population(tile, population);
        }
    }
}

/// The middle one of nine tiles, some generations on.
#[inline(always)]
fn visit<S: Simd, const PLANES: usize>(
    simd: S,
    logic: &impl Logic<PLANES>,
    around: [&[Squares; PLANES]; 9],
    generations: u64,
) -> Block<S, PLANES> {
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
        block = block::step(logic, &block);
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
