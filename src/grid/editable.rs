use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::{Cell, CellSet, CellSetBuilder, Word, check_coordinate};
use crate::{Result, budget};

/// A [`CellSet`] that is quick to change in any order.
///
/// Putting a word into a sorted list moves all that follow it, so edits are kept aside until the whole is asked for.
#[derive(Clone, Debug, Default)]
pub struct EditableSet {
    base: CellSet,
    edits: Option<Arc<Edits>>,
}

#[derive(Clone, Debug)]
struct Edits {
    /// The planes of each word that has changed, by its row and strip.
    words: BTreeMap<(i64, i64), [u64; 2]>,
    /// The occupied words and the live cells, with the edits made.
    len: u64,
    population: u64,
    whole: OnceLock<CellSet>,
}

impl From<CellSet> for EditableSet {
    fn from(base: CellSet) -> Self {
        Self { base, edits: None }
    }
}

impl EditableSet {
    /// The cells, with every edit made.
    pub fn whole(&self) -> &CellSet {
        let Some(edits) = &self.edits else { return &self.base };
        let words = edits.words.iter().map(|(&(row, strip), &planes)| Word { row, strip, planes });
        edits.whole.get_or_init(|| self.base.with_words(words))
    }

    pub fn population(&self) -> u64 {
        self.edits.as_ref().map_or_else(|| self.base.population(), |edits| edits.population)
    }

    fn planes_at(&self, place: (i64, i64)) -> [u64; 2] {
        let edited = self.edits.as_ref().and_then(|edits| edits.words.get(&place).copied());
        edited.unwrap_or_else(|| self.base.planes_at(place))
    }

    pub fn get(&self, row: i64, col: i64) -> Cell {
        Cell::at(self.planes_at((row, col >> 6)), (col & 63) as u32)
    }

    pub fn set(&mut self, row: i64, col: i64, cell: Cell) -> Result<()> {
        let (row, col) = (check_coordinate(row)?, check_coordinate(col)?);
        let bit = 1 << (col & 63);
        let word = Word { row, strip: col >> 6, planes: cell.spread(bit) };
        self.prepare(&[word])?;
        self.paint(word, bit);
        Ok(())
    }

    /// Paints `other` over these cells.
    pub fn add(&mut self, other: &CellSet) -> Result<()> {
        self.prepare(other.words())?;
        other.words().iter().for_each(|&word| self.paint(word, word.planes[0]));
        Ok(())
    }

    /// Makes sure that there are edits to add these words to, and that they would be within the limits.
    fn prepare(&mut self, words: &[Word]) -> Result<()> {
        let is_new = |word: &&Word| word.planes[0] != 0 && self.planes_at((word.row, word.strip))[0] == 0;
        let more = words.iter().filter(is_new).count() as u64;
        budget::spend(words.len() as u64 / 4)?;
        // Edits start afresh once the whole has been made, and rather than be copied for a clone that shares them.
        if self.edits.as_mut().and_then(Arc::get_mut).is_none_or(|edits| edits.whole.get().is_some()) {
            let (base, population) = (self.whole().clone(), self.population());
            let len = base.words().len() as u64;
            budget::spend(len / 64)?;
            let edits = Edits { words: BTreeMap::new(), len, population, whole: OnceLock::new() };
            *self = Self { base, edits: Some(Arc::new(edits)) };
        }
        CellSetBuilder::check_size(self.edits.as_ref().map_or(0, |edits| edits.len) + more)
    }

    /// Gives the squares of `mask` what `word` has there.
    fn paint(&mut self, word: Word, mask: u64) {
        let place = (word.row, word.strip);
        let old = self.planes_at(place);
        let new = [0, 1].map(|plane| old[plane] & !mask | word.planes[plane]);
        let edits = self.edits.as_mut().and_then(Arc::get_mut).expect("the edits were prepared");
        edits.len = edits.len + u64::from(new[0] != 0) - u64::from(old[0] != 0);
        edits.population = edits.population + u64::from(new[0].count_ones()) - u64::from(old[0].count_ones());
        edits.words.insert(place, new);
    }
}
