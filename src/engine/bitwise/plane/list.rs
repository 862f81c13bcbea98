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
    /// That before it was last drained.
    drained: usize,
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

    /// Adds some bands of each of some tiles, and lists those of which they are the first.
    ///
    /// That is as good as random. So each is written after the end in any case, and the end moves on without a branch.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, tiles: [u32; N], more: [Bands; N]) {
        let (all, numbers, mut len) = (self.bands.as_mut_slice(), self.numbers.as_mut_slice(), self.len);
        for (tile, more) in tiles.into_iter().zip(more) {
            let bands = &mut all[tile as usize];
            let before = *bands;
            *bands |= more;
            numbers[len] = tile;
            len = len + usize::from(before == 0) - usize::from(before | more == 0);
        }
        self.len = len;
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
        self.drained = std::mem::take(&mut self.len);
        self.numbers[..self.drained].iter().map(|&tile| (tile, std::mem::take(&mut bands[tile as usize])))
    }

    /// The tiles that were taken out, until another is added.
    #[inline]
    pub fn drained(&self) -> &[u32] {
        &self.numbers[..self.drained]
    }

    pub fn clear(&mut self) {
        self.drain().for_each(drop);
    }
}
