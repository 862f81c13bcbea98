//! What the last round overwrote, if it changed nothing.
//!
//! Such a round shows that the tiles came to rest during the round before it. What it overwrote is how they were before
//! that one. From there, single steps find the very generation.

use super::super::block::DEPTH;
use super::layout::PAGE_BANDS;

/// One plane of a block, but for its first and last band.
pub struct Overwritten {
    pub tile: u32,
    pub plane: usize,
    pub first: usize,
    /// How many there are, which is six or fourteen.
    pub bands: usize,
    pub rows: [[u32; 14]; DEPTH],
}

#[derive(Default)]
pub struct Undo {
    blocks: Vec<Overwritten>,
    /// The rounds with visits, since anything else last changed the tiles.
    rounds: u64,
    /// Whether all blocks of the last one were kept.
    is_whole: bool,
}

impl Undo {
    #[inline]
    pub fn forget(&mut self) {
        self.rounds = 0;
    }

    /// Begins a round with visits, and says whether its blocks will be kept.
    #[inline]
    pub fn begin(&mut self, is_whole: bool) {
        self.blocks.clear();
        (self.rounds, self.is_whole) = (self.rounds + 1, is_whole);
    }

    /// Keeps some `bands` from the `first` on, with which a `window` begins.
    #[inline(always)]
    pub fn keep(&mut self, tile: u32, plane: usize, first: usize, bands: usize, window: &[u32]) {
        let mut rows = [[0; 14]; DEPTH];
        for (index, rows) in rows.iter_mut().enumerate() {
            rows[..bands].copy_from_slice(&window[index * PAGE_BANDS..][..bands]);
        }
        self.blocks.push(Overwritten { tile, plane, first, bands, rows });
    }

    /// All that takes tiles at rest back by two rounds. Where blocks overlap, the earlier has the older cells.
    pub fn blocks(&self) -> Option<&[Overwritten]> {
        (self.is_whole && self.rounds >= 2).then_some(&self.blocks)
    }
}
