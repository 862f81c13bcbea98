use std::ops::Range;
use std::sync::Arc;

use super::{Bounds, Cell, Transform, ones};
use crate::error::invalid;
use crate::{Result, budget, limits};

/// The 64 squares of `row` that begin at column `64 * strip`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Word {
    pub row: i64,
    pub strip: i64,
    pub planes: [u64; 2],
}

impl Word {
    fn place(&self) -> (i64, i64) {
        (self.row, self.strip)
    }

    /// The words of a run of like cells in a row, left to right.
    #[inline]
    pub fn run(row: i64, cols: Range<i64>, cell: Cell) -> impl Iterator<Item = Self> {
        let mut col = cols.start;
        std::iter::from_fn(move || {
            (col < cols.end).then(|| {
                let len = (cols.end - col).min(64 - (col & 63));
                let word = Self { row, strip: col >> 6, planes: cell.spread(u64::MAX >> (64 - len) << (col & 63)) };
                col += len;
                word
            })
        })
    }

    /// The two words that this one straddles once it is moved. Either may be empty.
    pub fn shifted(self, rows: i64, cols: i64) -> [Self; 2] {
        let (row, strip) = (self.row + rows, self.strip + (cols >> 6));
        let wide = self.planes.map(|bits| u128::from(bits) << (cols & 63));
        [
            Self { row, strip, planes: wide.map(|bits| bits as u64) },
            Self { row, strip: strip + 1, planes: wide.map(|bits| (bits >> 64) as u64) },
        ]
    }

    /// The live cells, left to right.
    pub fn cells(self) -> impl Iterator<Item = (i64, i64, Cell)> {
        ones(self.planes[0]).map(move |bit| (self.row, self.strip * 64 + i64::from(bit), Cell::at(self.planes, bit)))
    }
}

/// Refuses a row or column that lies beyond the limit.
pub fn check_coordinate(coordinate: impl Into<i128>) -> Result<i64> {
    let (coordinate, limit) = (coordinate.into(), limits::COORDINATE);
    if coordinate.abs() > limit.into() {
        return Err(invalid!("{coordinate} is too far out: a pattern stays within {limit} squares of the origin"));
    }
    Ok(coordinate as i64)
}

/// Live cells on the unbounded plane: the occupied words, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CellSet(Arc<Vec<Word>>);

impl CellSet {
    /// Where words overlap, the later one's colors win.
    pub fn from_words(words: impl IntoIterator<Item = Word>) -> Result<Self> {
        let mut builder = CellSetBuilder::default();
        words.into_iter().try_for_each(|word| builder.push(word))?;
        builder.finish()
    }

    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64, Cell)>) -> Result<Self> {
        let word =
            |(row, col, cell): (i64, i64, Cell)| Word { row, strip: col >> 6, planes: cell.spread(1 << (col & 63)) };
        Self::from_words(cells.into_iter().map(word))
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
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, Cell)> {
        self.0.iter().flat_map(|word| word.cells())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn population(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.planes[0].count_ones())).sum()
    }

    pub fn count_o(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.planes[1].count_ones())).sum()
    }

    pub(super) fn planes_at(&self, place: (i64, i64)) -> [u64; 2] {
        self.0.binary_search_by_key(&place, Word::place).map_or([0; 2], |index| self.0[index].planes)
    }

    pub fn get(&self, row: i64, col: i64) -> Cell {
        Cell::at(self.planes_at((row, col >> 6)), (col & 63) as u32)
    }

    /// With some words, which are in reading order, in place of those that are there. They may be empty.
    pub(super) fn with_words(&self, replacements: impl ExactSizeIterator<Item = Word>) -> Self {
        let mut words = Vec::with_capacity(self.0.len() + replacements.len());
        let mut rest = self.words();
        for word in replacements {
            let (before, after) = rest.split_at(rest.partition_point(|old| old.place() < word.place()));
            words.extend_from_slice(before);
            words.extend(Some(word).filter(|word| word.planes[0] != 0));
            rest = &after[usize::from(after.first().is_some_and(|old| old.place() == word.place()))..];
        }
        words.extend_from_slice(rest);
        Self(Arc::new(words))
    }

    /// The smallest rectangle around the live cells: an empty one at the origin if there are none.
    pub fn bounds(&self) -> Bounds {
        let (Some(first), Some(last)) = (self.0.first(), self.0.last()) else { return Bounds::default() };
        let (mut left, mut right) = (i64::MAX, i64::MIN);
        for &Word { strip, planes: [live, _], .. } in self.words() {
            left = left.min(strip * 64 + i64::from(live.trailing_zeros()));
            right = right.max(strip * 64 + 64 - i64::from(live.leading_zeros()));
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

    /// The cells whose squares `other` also occupies (`shared`), or leaves empty.
    pub fn filtered(&self, other: &Self, shared: bool) -> Result<Self> {
        Self::from_words(self.0.iter().map(|&word| {
            let [theirs, _] = other.planes_at(word.place());
            let keep = if shared { theirs } else { !theirs };
            Word { planes: word.planes.map(|bits| bits & keep), ..word }
        }))
    }

    /// Turned or reflected, and then moved to the origin.
    pub fn transformed(&self, transform: Transform) -> Result<Self> {
        let moved = self.cells().map(|(row, col, cell)| {
            let (row, col) = transform.apply(row, col);
            (row, col, cell)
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
        if word.planes[0] == 0 || self.0.last_mut().is_some_and(|last| absorb(last, &word)) {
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
            self.tidy()?;
        }
        Ok(self.0.try_reserve_exact(self.0.len().clamp(8, limits::PATTERN_WORDS / 2))?)
    }

    fn tidy(&mut self) -> Result<()> {
        budget::spend(self.0.len() as u64 / 4)?;
        if !self.0.is_sorted_by_key(Word::place) {
            // The sort aborts the program if it cannot get its buffer, so ask first.
            Vec::<Word>::new().try_reserve_exact(self.0.len() / 2)?;
            self.0.sort_by_key(Word::place);
        }
        self.0.dedup_by(|later, earlier| absorb(earlier, later));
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
        self.tidy()?;
        for &Word { row, strip, planes: [live, _] } in &self.0 {
            check_coordinate(row)?;
            let outermost = if strip < 0 { live.trailing_zeros() } else { live.ilog2() };
            check_coordinate(i128::from(strip) * 64 + i128::from(outermost))?;
        }
        Ok(CellSet(Arc::new(self.0)))
    }
}

/// Paints `later` over `earlier`, if they are in the same place.
#[inline]
fn absorb(earlier: &mut Word, later: &Word) -> bool {
    let same = earlier.place() == later.place();
    if same {
        let ([live, o], [new_live, new_o]) = (earlier.planes, later.planes);
        earlier.planes = [live | new_live, o & !new_live | new_o];
    }
    same
}
