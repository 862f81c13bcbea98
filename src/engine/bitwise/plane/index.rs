//! Finding a tile by its place.

use rustc_hash::FxHashMap;

use super::layout::{Place, toward};
use crate::Result;

/// The tile that stands in for all those that do not exist, and stays empty.
pub const EMPTY_TILE: u32 = 0;
/// The side of the tiles around the origin that are in a plain array. Few soups leave them.
const NEAR: usize = 32;

#[derive(Default)]
pub struct Index {
    near: Vec<u32>,
    far: FxHashMap<Place, u32>,
}

impl Index {
    #[inline]
    pub fn get(&self, place: Place) -> u32 {
        let tile = match slot(place) {
            Some(slot) => self.near.get(slot),
            None => self.far.get(&place),
        };
        tile.copied().unwrap_or(EMPTY_TILE)
    }

    /// The nine tiles around one that exists.
    #[inline]
    pub fn around(&self, place: Place) -> [u32; 9] {
        match (slot(toward(place, 0)), slot(toward(place, 8))) {
            (Some(first), Some(last)) => {
                let near = &self.near[first..=last][..2 * NEAR + 3];
                std::array::from_fn(|direction| near[direction / 3 * NEAR + direction % 3])
            }
            _ => std::array::from_fn(|direction| self.get(toward(place, direction))),
        }
    }

    #[inline]
    pub fn insert(&mut self, place: Place, tile: u32) -> Result<()> {
        if let Some(slot) = slot(place) {
            self.near.resize(NEAR * NEAR, EMPTY_TILE);
            self.near[slot] = tile;
        } else {
            self.far.try_reserve(1)?;
            self.far.insert(place, tile);
        }
        Ok(())
    }

    /// Forgets all tiles, given their places.
    pub fn clear(&mut self, places: impl Iterator<Item = Place>) {
        places.filter_map(slot).for_each(|slot| self.near[slot] = EMPTY_TILE);
        self.far.clear();
    }
}

#[inline]
fn slot((row, col): Place) -> Option<usize> {
    let [row, col] = [(row + NEAR as i64 / 2) as u64, (col + NEAR as i64 / 2) as u64];
    (row.max(col) < NEAR as u64).then(|| row as usize * NEAR + col as usize)
}
