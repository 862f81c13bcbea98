use std::ops::Range;
use std::sync::Arc;

use super::planes::{live_state, upper_planes};
use super::sparse::{Sparse, check_coordinate};
use super::{Bounds, Planes, State, Stretch, Transform, Word, ones};
use crate::{Result, limits};

/// Live cells on the unbounded plane: the occupied words, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CellSet(Arc<Sparse>);

impl CellSet {
    /// Where words overlap, the later one's cells win.
    pub fn from_words(words: impl IntoIterator<Item = Word>) -> Result<Self> {
        let mut builder = CellSetBuilder::default();
        words.into_iter().try_for_each(|word| builder.push(word))?;
        builder.finish()
    }

    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64, State)>) -> Result<Self> {
        let mut builder = CellSetBuilder::default();
        cells.into_iter().try_for_each(|(row, col, state)| builder.push_cell(row, col, state))?;
        builder.finish()
    }

    pub fn union<'a>(sets: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
        let mut builder = CellSetBuilder::default();
        sets.into_iter().try_for_each(|set| builder.push_shifted(set, 0, 0))?;
        builder.finish()
    }

    /// Where the occupied words are, and their live squares.
    pub fn stretches(&self) -> &[Stretch] {
        &self.0.stretches
    }

    #[inline]
    fn word(&self, index: usize) -> Word {
        let Stretch { row, strip, live } = self.stretches()[index];
        Word { row, strip, planes: Planes::new(live, self.0.upper_at(index)) }
    }

    /// One plane of the stretch with an index.
    #[inline]
    pub fn plane_at(&self, index: usize, plane: usize) -> u64 {
        let upper = |upper: usize| self.0.upper.get(upper).map_or(0, |bits| bits[index]);
        plane.checked_sub(1).map_or(self.stretches()[index].live, upper)
    }

    pub fn words(&self) -> impl Iterator<Item = Word> {
        (0..self.stretches().len()).map(|index| self.word(index))
    }

    /// The words of the rows that `window` spans.
    pub fn words_beside(&self, window: Bounds) -> impl Iterator<Item = Word> {
        self.beside(window).map(|index| self.word(index))
    }

    pub fn stretches_beside(&self, window: Bounds) -> &[Stretch] {
        &self.stretches()[self.beside(window)]
    }

    fn beside(&self, window: Bounds) -> Range<usize> {
        let first = |row: i64| self.stretches().partition_point(|stretch| stretch.row < row);
        first(window.top)..first(window.bottom())
    }

    /// The live cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, State)> {
        self.stretches().iter().enumerate().flat_map(move |(index, stretch)| {
            ones(stretch.live).map(move |bit| (stretch.row, stretch.col(bit), live_state(self.0.upper_at(index), bit)))
        })
    }

    /// The first live square in reading order.
    pub fn first_square(&self) -> Option<(i64, i64)> {
        self.stretches().first().map(|stretch| (stretch.row, stretch.col(stretch.live.trailing_zeros())))
    }

    pub fn is_empty(&self) -> bool {
        self.stretches().is_empty()
    }

    pub fn population(&self) -> u64 {
        self.stretches().iter().map(|stretch| u64::from(stretch.live.count_ones())).sum()
    }

    /// How many cells are in a live state.
    pub fn count(&self, state: State) -> u64 {
        self.words().map(|word| u64::from(word.squares_of(state).count_ones())).sum()
    }

    /// The highest state of any cell, and at least X.
    pub fn highest_state(&self) -> State {
        if self.0.upper.is_empty() {
            return State::X;
        }
        self.words().map(|word| word.planes.highest_state()).fold(State::X, State::max)
    }

    fn find(&self, place: (i64, i64)) -> Option<usize> {
        self.stretches().binary_search_by_key(&place, Stretch::place).ok()
    }

    pub(super) fn planes_at(&self, place: (i64, i64)) -> Planes {
        self.find(place).map_or(Planes::default(), |index| self.word(index).planes)
    }

    pub fn get(&self, row: i64, col: i64) -> State {
        let bit = (col & 63) as u32;
        let index = self.find((row, col >> 6)).filter(|&index| self.stretches()[index].live >> bit & 1 == 1);
        index.map_or(State::EMPTY, |index| live_state(self.0.upper_at(index), bit))
    }

    /// With some words, which are in reading order, in place of those that are there. They may be empty.
    pub(super) fn with_words(&self, replacements: impl Iterator<Item = Word>) -> Self {
        let mut sparse = Sparse::default();
        let keep = |sparse: &mut Sparse, indices: Range<usize>| {
            indices.for_each(|index| sparse.push(self.stretches()[index], self.0.upper_at(index)));
        };
        let mut next = 0;
        for word in replacements {
            let end = self.stretches().partition_point(|old| old.place() < word.place());
            keep(&mut sparse, next..end);
            sparse.push(word.stretch(), word.planes.upper());
            next = end + usize::from(self.stretches().get(end).is_some_and(|old| old.place() == word.place()));
        }
        keep(&mut sparse, next..self.stretches().len());
        Self(Arc::new(sparse.trimmed()))
    }

    /// The smallest rectangle around the live cells: an empty one at the origin if there are none.
    pub fn bounds(&self) -> Bounds {
        let stretches = self.stretches();
        let (Some(first), Some(last)) = (stretches.first(), stretches.last()) else { return Bounds::default() };
        let (mut left, mut right) = (i64::MAX, i64::MIN);
        for stretch in stretches {
            left = left.min(stretch.col(stretch.live.trailing_zeros()));
            right = right.max(stretch.col(64 - stretch.live.leading_zeros()));
        }
        Bounds { top: first.row, left, rows: last.row - first.row + 1, cols: right - left }
    }

    pub fn shifted(&self, rows: i64, cols: i64) -> Result<Self> {
        if (rows, cols) == (0, 0) {
            return Ok(self.clone());
        }
        // Bounded so that the sums cannot overflow. The builder checks where the cells end up.
        let [rows, cols] = [rows, cols].map(|by| by.clamp(i64::MIN / 2, i64::MAX / 2));
        let mut builder = CellSetBuilder::default();
        builder.reserve(self.stretches().len())?;
        builder.push_shifted(self, rows, cols)?;
        builder.finish()
    }

    /// The same cells with the corner of their bounds at a square.
    pub fn at(&self, row: i64, col: i64) -> Result<Self> {
        let Bounds { top, left, .. } = self.bounds();
        self.shifted(check_coordinate(row)? - top, check_coordinate(col)? - left)
    }

    /// The cells on squares that `other` occupies too.
    pub fn intersection(&self, other: &Self) -> Result<Self> {
        self.keeping(other, |theirs| theirs)
    }

    /// The cells on squares that `other` leaves empty.
    pub fn difference(&self, other: &Self) -> Result<Self> {
        self.keeping(other, |theirs| !theirs)
    }

    /// The cells on the squares that `kept` makes of each word of `other`.
    fn keeping(&self, other: &Self, kept: impl Fn(u64) -> u64) -> Result<Self> {
        let mut builder = CellSetBuilder::default();
        let mut theirs = other.stretches();
        for (index, stretch) in self.stretches().iter().enumerate() {
            let is_earlier = |other: &Stretch| other.place() < stretch.place();
            // The two are often much alike, and then the next is the one.
            if theirs.first().is_some_and(is_earlier) {
                theirs = &theirs[theirs.partition_point(is_earlier)..];
            }
            let same = theirs.first().filter(|other| other.place() == stretch.place());
            theirs = &theirs[usize::from(same.is_some())..];
            let kept = kept(same.map_or(0, |other| other.live));
            let upper = self.0.upper_at(index).map(|bits| bits & kept);
            builder.0.add(Stretch { live: stretch.live & kept, ..*stretch }, upper)?;
        }
        builder.finish()
    }

    /// Turned or reflected, and then moved to the origin.
    pub fn transformed(&self, transform: Transform) -> Result<Self> {
        let moved = self.cells().map(|(row, col, state)| {
            let (row, col) = transform.apply(row, col);
            (row, col, state)
        });
        Self::from_cells(moved)?.at(0, 0)
    }

    /// Its different turns and reflections, at the origin. The first is as it is.
    pub fn orientations(&self) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for transform in Transform::SQUARE {
            let turned = self.transformed(transform)?;
            if !all.contains(&turned) {
                all.push(turned);
            }
        }
        Ok(all)
    }
}

/// Gathers cells in any order, within the limits on a pattern. Where they overlap, the later ones win.
#[derive(Default)]
pub struct CellSetBuilder(Sparse);

impl CellSetBuilder {
    /// Makes room for so many more words, and for a few of them to straddle two.
    pub fn reserve(&mut self, words: usize) -> Result<()> {
        self.0.reserve((words + words / 8 + 4).min(limits::PATTERN_WORDS))
    }

    #[inline]
    pub fn push(&mut self, word: Word) -> Result<()> {
        self.0.add(word.stretch(), word.planes.upper())
    }

    #[inline]
    pub fn push_cell(&mut self, row: i64, col: i64, state: State) -> Result<()> {
        let live = u64::from(state.is_alive()) << (col & 63);
        self.0.add(Stretch { row, strip: col >> 6, live }, upper_planes(live, state))
    }

    /// Adds a set's cells, moved down and to the right.
    pub fn push_shifted(&mut self, cells: &CellSet, rows: i64, cols: i64) -> Result<()> {
        // Then no word is split.
        if cols % 64 == 0 {
            return cells.stretches().iter().enumerate().try_for_each(|(index, &Stretch { row, strip, live })| {
                self.0.add(Stretch { row: row + rows, strip: strip + cols / 64, live }, cells.0.upper_at(index))
            });
        }
        (0..cells.stretches().len()).try_for_each(|index| self.push_part(cells, index, u64::MAX, rows, cols))
    }

    /// The same for some `squares` of the set's stretch with an index.
    #[inline]
    pub fn push_part(&mut self, cells: &CellSet, index: usize, squares: u64, rows: i64, cols: i64) -> Result<()> {
        let Stretch { row, strip, live } = cells.stretches()[index];
        let upper = cells.0.upper_at(index).map(move |bits| bits & squares);
        self.push_squares(row + rows, 64 * strip + cols, live & squares, upper)
    }

    /// Adds the planes of 64 squares that begin at any column, and so may straddle two words.
    #[inline]
    pub fn push_squares(
        &mut self,
        row: i64,
        col: i64,
        live: u64,
        upper: impl ExactSizeIterator<Item = u64> + Clone,
    ) -> Result<()> {
        for half in 0..2 {
            let part = |bits: u64| (u128::from(bits) << (col & 63) >> (64 * half)) as u64;
            self.0.add(Stretch { row, strip: (col >> 6) + half, live: part(live) }, upper.clone().map(part))?;
        }
        Ok(())
    }

    /// Refuses a pattern of this many words.
    pub fn check_size(words: u64) -> Result<()> {
        Sparse::check_size(words)
    }

    pub fn finish(mut self) -> Result<CellSet> {
        self.0.sort_and_merge()?;
        self.0.check_coordinates()?;
        Ok(CellSet(Arc::new(self.0.trimmed())))
    }
}
