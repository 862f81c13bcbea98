use super::index::EMPTY_TILE;
use super::layout::Bands;
use crate::Result;
use crate::grid::grow;

/// What the empty tile always has, so that it is never listed. No tile has this band.
const UNLISTED: Bands = 1 << 63;

/// Some bands of each tile, and the numbers of the tiles that have any.
#[derive(Default)]
pub struct List {
    bands: Vec<Bands>,
    numbers: Vec<u32>,
    len: usize,
}

impl List {
    /// Makes room for so many tiles in all.
    #[inline]
    pub fn make_room(&mut self, tiles: usize) -> Result<()> {
        if tiles > self.numbers.len() {
            grow(&mut self.bands, tiles.next_multiple_of(64))?;
            grow(&mut self.numbers, self.bands.len())?;
            self.bands[EMPTY_TILE as usize] |= UNLISTED;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn tiles(&self) -> &[u32] {
        &self.numbers[..self.len]
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds some bands of a tile, and lists it if these are its first.
    ///
    /// That is as good as random. So it is written after the end in any case, and the end moves on without a branch.
    #[inline(always)]
    pub fn add(&mut self, tile: u32, more: Bands) {
        let bands = &mut self.bands[tile as usize];
        let before = *bands;
        *bands |= more;
        self.numbers[self.len] = tile;
        self.len = self.len + usize::from(before == 0) - usize::from(before | more == 0);
    }

    /// Whether the empty tile was given any bands since this was last asked.
    #[inline]
    pub fn has_missed(&mut self) -> bool {
        std::mem::replace(&mut self.bands[EMPTY_TILE as usize], UNLISTED) != UNLISTED
    }

    /// Takes out each tile with its bands. All must be taken.
    #[inline(always)]
    pub fn drain(&mut self) -> impl Iterator<Item = (u32, Bands)> {
        let bands = self.bands.as_mut_slice();
        let listed = &self.numbers[..std::mem::take(&mut self.len)];
        listed.iter().map(|&tile| (tile, std::mem::take(&mut bands[tile as usize])))
    }

    pub fn clear(&mut self) {
        self.drain().for_each(drop);
    }
}
