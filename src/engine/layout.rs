//! Where each row of a board goes in the engine's tiles.
//!
//! The board is cut into as many horizontal *bands* as a vector has lanes, and the bands are laid
//! on top of each other. With 4 lanes, 15 rows fold into a depth of 4:
//!
//! ```text
//!            lane 0   1   2   3
//! seam above     -1   3   7  10
//! vector 0        0   4   8  11
//! vector 1        1   5   9  12
//! vector 2        2   6  10  13
//! vector 3        3   7  11  14
//! seam below      4   8  12  15
//! ```
//!
//! The last band overlaps the one before rather than leave a gap. Only the two *seams* are gathered
//! lane by lane, and they are the only place where the top and bottom boundaries matter. The depth
//! is cut into *slabs*, each a row of tiles.

use std::ops::Range;

use super::kernel::{Joints, Kernel, MAX_LANES};
use crate::Boundary;

/// The most rows in a tile.
pub const MAX_HEIGHT: usize = 64;

/// Where one lane of a seam comes from: the first or the last slab, and the word within a tile of it.
#[derive(Clone, Copy, Default)]
pub struct Source {
    pub last_slab: bool,
    pub word: usize,
    /// Zero for a row beyond a classic boundary, else all ones.
    pub mask: u64,
}

#[derive(Clone)]
pub struct Layout {
    pub kernel: Kernel,
    pub boundary: Boundary,
    pub rows: usize,
    pub cols: usize,
    pub strips: usize,
    pub lanes: usize,
    pub planes: usize,
    pub slabs: usize,
    depth: usize,
    /// The seam above the first slab and the seam below the last.
    pub seams: [[Source; MAX_LANES]; 2],
}

impl Layout {
    /// `height` is the most rows in a tile, from twice the lanes to [`MAX_HEIGHT`]. That leaves at
    /// least a vector's length of rows in each slab, which is as far as the bands can overlap.
    pub fn new(kernel: Kernel, boundary: Boundary, rows: usize, cols: usize, height: usize) -> Self {
        let (lanes, planes) = (kernel.lanes(), kernel.rule.colors());
        let depth = rows.div_ceil(lanes);
        let (strips, slabs) = (cols.div_ceil(64), depth.div_ceil(height));
        let seams = Default::default();
        let mut layout = Self { kernel, boundary, rows, cols, strips, lanes, planes, slabs, depth, seams };
        for lane in 0..lanes {
            let top = layout.band(lane) as i64;
            layout.seams[0][lane] = layout.source(top - 1);
            layout.seams[1][lane] = layout.source(top + depth as i64);
        }
        layout
    }

    /// The first row of a lane's band.
    pub fn band(&self, lane: usize) -> usize {
        (lane * self.depth).min(self.rows - self.depth)
    }

    /// The vectors of the depth that a slab holds.
    pub fn span(&self, slab: usize) -> Range<usize> {
        slab * self.depth / self.slabs..(slab + 1) * self.depth / self.slabs
    }

    fn source(&self, row: i64) -> Source {
        let Some(row) = self.boundary.resolve(row, self.rows) else { return Source::default() };
        let holders = (0..self.lanes).flat_map(|lane| [(lane, 0), (lane, self.slabs - 1)]);
        let mut sources = holders.filter_map(|(lane, slab)| {
            let vector = row.checked_sub(self.band(lane) + self.span(slab).start)?;
            let word = vector * self.planes * self.lanes + lane;
            (vector < self.span(slab).len()).then_some(Source { last_slab: slab > 0, word, mask: u64::MAX })
        });
        sources.next().expect("a seam lies in the first or the last slab")
    }

    /// The strips to the west and east of `strip`, where there are any, and how they join it.
    #[inline(always)]
    pub fn beside(&self, strip: usize) -> (Option<usize>, Option<usize>, Joints) {
        let first = 64 * strip;
        let last = (first + 63).min(self.cols - 1);
        if strip > 0 && strip + 1 < self.strips {
            return (Some(strip - 1), Some(strip + 1), Joints::PLAIN);
        }
        let west = self.boundary.resolve(first as i64 - 1, self.cols);
        let east = self.boundary.resolve(last as i64 + 1, self.cols);
        let bit = |col: usize| col as u32 % 64;
        let joints = Joints { west: west.map_or(63, bit), east: east.map_or(0, bit), last: bit(last) };
        (west.map(|col| col / 64), east.map(|col| col / 64), joints)
    }
}
