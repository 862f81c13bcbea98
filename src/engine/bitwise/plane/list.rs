use super::layout::Bands;
use crate::Result;
use crate::grid::grow;

/// The numbers of the tiles that have bands of some kind.
#[derive(Default)]
pub struct List {
    /// Longer than the list.
    numbers: Vec<u32>,
    len: usize,
}

impl List {
    #[inline(always)]
    pub fn as_slice(&self) -> &[u32] {
        &self.numbers[..self.len]
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Makes room for so many tiles in all.
    #[inline]
    pub fn make_room(&mut self, tiles: usize) -> Result<()> {
        grow(&mut self.numbers, tiles + 1)
    }

    /// Adds to those `bands` of a tile, and lists it if these are its first.
    ///
    /// That is as good as random. So it is written after the end in any case, and the end moves on without a branch.
    #[inline(always)]
    pub fn add(&mut self, tile: u32, bands: &mut Bands, more: Bands) {
        let before = *bands;
        *bands |= more;
        self.numbers[self.len] = tile;
        self.len += usize::from(before < Bands::from(more != 0));
    }
}
