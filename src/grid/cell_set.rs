use std::sync::Arc;

use super::{Bounds, Planes, State, Transform, Word};
use crate::error::invalid;
use crate::{Result, budget, limits};

/// Refuses a row or column that lies beyond the limit.
pub fn check_coordinate(coordinate: impl Into<i128>) -> Result<i64> {
    let coordinate = coordinate.into();
    let limit = limits::COORDINATE;
    if coordinate.abs() > limit.into() {
        return Err(invalid!("{coordinate} is too far out: a pattern stays within {limit} squares of the origin"));
    }
    Ok(coordinate as i64)
}

/// Live cells on the unbounded plane: the occupied words, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CellSet(Arc<Vec<Word>>);

impl CellSet {
    /// Where words overlap, the later one's cells win.
    pub fn from_words(words: impl IntoIterator<Item = Word>) -> Result<Self> {
        let mut builder = CellSetBuilder::default();
        words.into_iter().try_for_each(|word| builder.push(word))?;
        builder.finish()
    }

    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64, State)>) -> Result<Self> {
        Self::from_words(cells.into_iter().map(|(row, col, state)| Word::cell(row, col, state)))
    }

    pub fn union<'a>(sets: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
        Self::from_words(sets.into_iter().flat_map(|set| set.words().iter().copied()))
    }

    pub fn words(&self) -> &[Word] {
        &self.0
    }

    /// The words of the rows that `window` spans.
    pub fn words_beside(&self, window: Bounds) -> &[Word] {
        let first = |row: i64| self.0.partition_point(|word| word.row < row);
        &self.0[first(window.top)..first(window.bottom())]
    }

    /// The live cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, State)> {
        self.0.iter().flat_map(|word| word.cells())
    }

    /// The first live square in reading order.
    pub fn first_square(&self) -> Option<(i64, i64)> {
        self.0.first().map(|word| (word.row, word.col(word.live().trailing_zeros())))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn population(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.live().count_ones())).sum()
    }

    /// How many cells are in a live state.
    pub fn count(&self, state: State) -> u64 {
        self.0.iter().map(|word| u64::from(word.squares_of(state).count_ones())).sum()
    }

    /// The highest state of any cell, and at least X.
    pub fn highest_state(&self) -> State {
        self.0.iter().map(|word| word.planes.highest_state()).fold(State::X, State::max)
    }

    pub(super) fn planes_at(&self, place: (i64, i64)) -> Planes {
        self.0.binary_search_by_key(&place, Word::place).map_or(Planes::default(), |index| self.0[index].planes)
    }

    pub fn get(&self, row: i64, col: i64) -> State {
        self.planes_at((row, col >> 6)).get((col & 63) as u32)
    }

    /// With some words, which are in reading order, in place of those that are there. They may be empty.
    pub(super) fn with_words(&self, replacements: impl ExactSizeIterator<Item = Word>) -> Self {
        let mut words = Vec::with_capacity(self.0.len() + replacements.len());
        let mut rest = self.words();
        for word in replacements {
            let (before, after) = rest.split_at(rest.partition_point(|old| old.place() < word.place()));
            words.extend_from_slice(before);
            if !word.is_empty() {
                words.push(word);
            }
            rest = match after {
                [replaced, later @ ..] if replaced.place() == word.place() => later,
                later => later,
            };
        }
        words.extend_from_slice(rest);
        Self(Arc::new(words))
    }

    /// The smallest rectangle around the live cells: an empty one at the origin if there are none.
    pub fn bounds(&self) -> Bounds {
        let (Some(first), Some(last)) = (self.0.first(), self.0.last()) else { return Bounds::default() };
        let (mut left, mut right) = (i64::MAX, i64::MIN);
        for word in self.words() {
            left = left.min(word.col(word.live().trailing_zeros()));
            right = right.max(word.col(64 - word.live().leading_zeros()));
        }
        Bounds { top: first.row, left, rows: last.row - first.row + 1, cols: right - left }
    }

    pub fn shifted(&self, rows: i64, cols: i64) -> Result<Self> {
        if (rows, cols) == (0, 0) {
            return Ok(self.clone());
        }
        // Bounded so that the sums cannot overflow. The builder checks where the cells end up.
        let [rows, cols] = [rows, cols].map(|by| by.clamp(i64::MIN / 2, i64::MAX / 2));
        Self::from_words(self.0.iter().flat_map(|word| word.shifted(rows, cols)))
    }

    /// The same cells with the corner of their bounds at a square.
    pub fn at(&self, row: i64, col: i64) -> Result<Self> {
        let Bounds { top, left, .. } = self.bounds();
        self.shifted(check_coordinate(row)? - top, check_coordinate(col)? - left)
    }

    /// The cells on squares that `other` occupies too.
    pub fn intersection(&self, other: &Self) -> Result<Self> {
        self.keeping(|word| other.planes_at(word.place()).live())
    }

    /// The cells on squares that `other` leaves empty.
    pub fn difference(&self, other: &Self) -> Result<Self> {
        self.keeping(|word| !other.planes_at(word.place()).live())
    }

    fn keeping(&self, squares: impl Fn(&Word) -> u64) -> Result<Self> {
        Self::from_words(self.0.iter().map(|word| Word { planes: word.planes & squares(word), ..*word }))
    }

    /// Turned or reflected, and then moved to the origin.
    pub fn transformed(&self, transform: Transform) -> Result<Self> {
        let moved = self.cells().map(|(row, col, state)| {
            let (row, col) = transform.apply(row, col);
            (row, col, state)
        });
        Self::from_cells(moved)?.at(0, 0)
    }
}

/// Gathers words in any order, within the limits on a pattern.
#[derive(Default)]
pub struct CellSetBuilder(Vec<Word>);

impl CellSetBuilder {
    #[inline]
    pub fn push(&mut self, word: Word) -> Result<()> {
        if word.is_empty() {
            return Ok(());
        }
        if let Some(last) = self.0.last_mut()
            && merge(last, &word)
        {
            return Ok(());
        }
        if self.0.len() == self.0.capacity() {
            self.make_room()?;
        }
        self.0.push(word);
        Ok(())
    }

    /// Merges duplicates before growing, so that memory follows the result and not the input.
    #[cold]
    fn make_room(&mut self) -> Result<()> {
        if self.0.len() >= 1 << 16 {
            self.sort_and_merge()?;
        }
        Ok(self.0.try_reserve_exact(self.0.len().clamp(8, limits::PATTERN_WORDS / 2))?)
    }

    fn sort_and_merge(&mut self) -> Result<()> {
        budget::spend(self.0.len() as u64 / 4)?;
        // Words that came in order were merged as they came.
        if !self.0.is_sorted_by_key(Word::place) {
            // The sort aborts the program if it cannot get its buffer, so ask first.
            Vec::<Word>::new().try_reserve_exact(self.0.len() / 2)?;
            self.0.sort_by_key(Word::place);
            self.0.dedup_by(|later, earlier| merge(earlier, later));
        }
        Self::check_size(self.0.len() as u64)
    }

    /// Refuses a pattern of this many words.
    pub fn check_size(words: u64) -> Result<()> {
        let limit = limits::PATTERN_WORDS as u64;
        if words > limit {
            return Err(invalid!("the pattern is too large: it may occupy at most {limit} stretches of 64 squares"));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<CellSet> {
        self.sort_and_merge()?;
        // The exact test is slow, and almost no word is far enough out to need it.
        let nearby = -limits::COORDINATE / 64..limits::COORDINATE / 64;
        for word in self.0.iter().filter(|word| !nearby.contains(&word.row) || !nearby.contains(&word.strip)) {
            check_coordinate(word.row)?;
            let outermost = if word.strip < 0 { word.live().trailing_zeros() } else { word.live().ilog2() };
            check_coordinate(i128::from(word.strip) * 64 + i128::from(outermost))?;
        }
        Ok(CellSet(Arc::new(self.0)))
    }
}

/// Paints `later` over `earlier` if they are in the same place, and returns whether they are.
#[inline]
fn merge(earlier: &mut Word, later: &Word) -> bool {
    let is_same_place = earlier.place() == later.place();
    if is_same_place {
        earlier.planes = earlier.planes.painted(later.planes);
    }
    is_same_place
}
