//! Stepping one tile of a board.

use super::isa::Isa;
use super::logic::{Logic, Row, slide};

/// A tile with the row above it and the row below it. A row is stored as a vector of each plane in turn.
#[derive(Clone, Copy)]
pub struct Column<'a, I: Isa, const PLANES: usize> {
    pub above: [I::Vector; PLANES],
    pub tile: &'a [u64],
    pub below: [I::Vector; PLANES],
}

/// How a tile meets the tiles to its west and east.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Edges {
    /// The bit of the western tile that lies beside our first.
    pub west: u32,
    /// The bit of the eastern tile that lies beside our last.
    pub east: u32,
    /// Our last bit.
    pub last: u32,
}

impl Edges {
    /// Whole tiles side by side.
    pub const PLAIN: Self = Self { west: 63, east: 0, last: 63 };

    #[inline(always)]
    fn line_up<I: Isa, const PLANES: usize>(
        self,
        [west, center, east]: [[I::Vector; PLANES]; 3],
    ) -> [Row<I::Vector>; PLANES] {
        let mut rows = [Row::new(west[0], center[0], east[0]); PLANES];
        for (plane, row) in rows.iter_mut().enumerate() {
            let from_west = west[plane] >> self.west & 1;
            let from_east = east[plane] << (self.last - self.east) & 1 << self.last;
            *row = Row::gated(center[plane] << 1 | from_west, center[plane], center[plane] >> 1 | from_east);
        }
        rows
    }
}

/// The squares that a step changed from what its output held before.
pub struct Changes<V> {
    pub first_row: V,
    pub last_row: V,
    pub any_row: V,
}

/// Writes the next generation of the middle column's tile to `out`.
#[inline(always)]
pub fn step<I: Isa, L: Logic<PLANES>, const PLANES: usize>(
    isa: I,
    logic: &L,
    columns: [Column<'_, I, PLANES>; 3],
    edges: Edges,
    out: &mut [u64],
) -> Changes<I::Vector> {
    let last = out.len() - PLANES * I::LANES;
    let old = (isa.load_planes::<PLANES>(out), isa.load_planes::<PLANES>(&out[last..]));
    // Passing the constant lets the compiler drop the masks from the usual case.
    let any_row = if L::IS_BRIEF && edges == Edges::PLAIN {
        walk(isa, logic, columns, Edges::PLAIN, out)
    } else {
        walk(isa, logic, columns, edges, out)
    };
    let new = (isa.load_planes::<PLANES>(out), isa.load_planes::<PLANES>(&out[last..]));
    let mut changes = Changes { first_row: isa.zero(), last_row: isa.zero(), any_row };
    for plane in 0..PLANES {
        changes.first_row = changes.first_row | old.0[plane] ^ new.0[plane];
        changes.last_row = changes.last_row | old.1[plane] ^ new.1[plane];
    }
    changes
}

/// Goes down the tile two rows at a time, and returns what changed in any of them.
#[inline(always)]
pub fn walk<I: Isa, const PLANES: usize>(
    isa: I,
    logic: &impl Logic<PLANES>,
    [west, center, east]: [Column<'_, I, PLANES>; 3],
    edges: Edges,
    out: &mut [u64],
) -> I::Vector {
    let size = PLANES * I::LANES;
    let len = out.len();
    let tiles = [&west.tile[..len], &center.tile[..len], &east.tile[..len]];
    let mut output = Output { isa, mask: u64::MAX >> (63 - edges.last), changed: isa.zero() };
    let above = edges.line_up::<I, PLANES>([west.above, center.above, east.above]);
    let mut windows = [[above[0]; 4]; PLANES];
    slide(&mut windows, above);
    slide(&mut windows, edges.line_up::<I, PLANES>(row(isa, tiles, 0)));

    let (pairs, rest) = out.split_at_mut((len - size) / (2 * size) * (2 * size));
    let wests = tiles[0][size..].chunks_exact(2 * size);
    let centers = tiles[1][size..].chunks_exact(2 * size);
    let easts = tiles[2][size..].chunks_exact(2 * size);
    for (((west, center), east), pair) in wests.zip(centers).zip(easts).zip(pairs.chunks_exact_mut(2 * size)) {
        slide(&mut windows, edges.line_up::<I, PLANES>(row(isa, [west, center, east], 0)));
        slide(&mut windows, edges.line_up::<I, PLANES>(row(isa, [west, center, east], size)));
        let [upper, lower] = logic.next(&windows);
        output.write(upper, pair);
        output.write(lower, &mut pair[size..]);
    }

    // One or two rows are left.
    let below = edges.line_up::<I, PLANES>([west.below, center.below, east.below]);
    let has_two = rest.len() > size;
    slide(&mut windows, if has_two { edges.line_up::<I, PLANES>(row(isa, tiles, len - size)) } else { below });
    slide(&mut windows, below);
    let [upper, lower] = logic.next(&windows);
    output.write(upper, rest);
    if has_two {
        output.write(lower, &mut rest[size..]);
    }
    output.changed
}

/// The row that begins at a word of each of three tiles.
#[inline(always)]
fn row<I: Isa, const PLANES: usize>(isa: I, tiles: [&[u64]; 3], word: usize) -> [[I::Vector; PLANES]; 3] {
    [isa.load_planes(&tiles[0][word..]), isa.load_planes(&tiles[1][word..]), isa.load_planes(&tiles[2][word..])]
}

struct Output<I: Isa> {
    isa: I,
    mask: u64,
    changed: I::Vector,
}

impl<I: Isa> Output<I> {
    #[inline(always)]
    fn write<const PLANES: usize>(&mut self, mut planes: [I::Vector; PLANES], row: &mut [u64]) {
        let old = self.isa.load_planes::<PLANES>(row);
        for plane in 0..PLANES {
            planes[plane] = planes[plane] & self.mask;
            self.changed = self.changed | planes[plane] ^ old[plane];
        }
        I::store_planes(planes, row);
    }
}
