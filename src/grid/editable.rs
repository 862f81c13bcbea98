use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::{CellSet, CellSetBuilder, Planes, State, Stretch, Word, check_coordinate};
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
    words: BTreeMap<(i64, i64), Planes>,
    /// These three are with the edits made.
    occupied_words: u64,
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

    fn planes_at(&self, place: (i64, i64)) -> Planes {
        let edited = self.edits.as_ref().and_then(|edits| edits.words.get(&place).copied());
        edited.unwrap_or_else(|| self.base.planes_at(place))
    }

    pub fn get(&self, row: i64, col: i64) -> State {
        self.planes_at((row, col >> 6)).get((col & 63) as u32)
    }

    pub fn set(&mut self, row: i64, col: i64, state: State) -> Result<()> {
        let word = Word::cell(check_coordinate(row)?, check_coordinate(col)?, state);
        self.prepare(&[word.stretch()])?;
        self.replace(1 << (col & 63), word);
        Ok(())
    }

    /// Paints `other` over these cells.
    pub fn add(&mut self, other: &CellSet) -> Result<()> {
        self.prepare(other.stretches())?;
        for word in other.words() {
            self.replace(word.live(), word);
        }
        Ok(())
    }

    /// Makes sure that there are edits to add these words to, and that they would be within the limits.
    fn prepare(&mut self, words: &[Stretch]) -> Result<()> {
        let is_new = |word: &&Stretch| word.live != 0 && self.planes_at(word.place()).live() == 0;
        let new_words = words.iter().filter(is_new).count() as u64;
        budget::spend(words.len() as u64 / 4)?;
        // Edits cannot be added to once the whole has been made from them, or while a clone shares them.
        let own_edits = self.edits.as_mut().and_then(Arc::get_mut);
        if own_edits.is_none_or(|edits| edits.whole.get().is_some()) {
            self.begin_edits()?;
        }
        CellSetBuilder::check_size(self.edits.as_ref().map_or(0, |edits| edits.occupied_words) + new_words)
    }

    fn begin_edits(&mut self) -> Result<()> {
        let base = self.whole().clone();
        let occupied_words = base.stretches().len() as u64;
        budget::spend(occupied_words / 64)?;
        let edits =
            Edits { words: BTreeMap::new(), occupied_words, population: self.population(), whole: OnceLock::new() };
        *self = Self { base, edits: Some(Arc::new(edits)) };
        Ok(())
    }

    /// Gives some `squares` what `word` has there.
    fn replace(&mut self, squares: u64, word: Word) {
        let old = self.planes_at(word.place());
        let new = old.replaced(squares, &word.planes);
        let edits = self.edits.as_mut().and_then(Arc::get_mut).expect("the edits were prepared");
        edits.occupied_words += u64::from(new.live() != 0);
        edits.occupied_words -= u64::from(old.live() != 0);
        edits.population += u64::from(new.live().count_ones());
        edits.population -= u64::from(old.live().count_ones());
        edits.words.insert(word.place(), new);
    }
}
