use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::memory::{copy, zeros};
use super::planes::{live_state, upper_planes};
use super::{Bounds, Planes, State, Word};
use crate::error::invalid;
use crate::{Result, budget, limits};

/// A rectangle of cells, row after row. The bits beyond the last column are always clear.
#[derive(Debug)]
pub struct Grid {
    rows: usize,
    cols: usize,
    live: Vec<u64>,
    /// As many of the upper planes as have been needed.
    upper: Vec<Vec<u64>>,
}

impl Grid {
    /// Refuses a size beyond the limits, without allocating.
    pub fn check_size(rows: u64, cols: u64) -> Result<()> {
        let side = limits::BOARD_SIDE;
        let cells = limits::BOARD_CELLS;
        if rows == 0 || cols == 0 {
            Err(invalid!("a board needs at least one row and one column, not {rows}x{cols}"))
        } else if rows.max(cols) > side || rows * cols > cells {
            Err(invalid!("{rows}x{cols} is too large: a board has at most {side} rows or columns and {cells} cells"))
        } else {
            Ok(())
        }
    }

    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        Self::check_size(rows as u64, cols as u64)?;
        let words = rows * cols.div_ceil(64);
        budget::spend(words as u64 / 64)?;
        Ok(Self { rows, cols, live: zeros(words)?, upper: Vec::new() })
    }

    /// An empty grid the size of `window`.
    pub fn sized_as(window: Bounds) -> Result<Self> {
        Self::check_size(window.rows as u64, window.cols as u64)?;
        Self::new(window.rows as usize, window.cols as usize)
    }

    /// A grid the size of `window`, holding what `words` have inside it.
    pub fn from_words(window: Bounds, words: impl Iterator<Item = Word>) -> Result<Self> {
        let mut grid = Self::sized_as(window)?;
        for word in words {
            for part in word.shifted(-window.top, -window.left) {
                if (0..window.rows).contains(&part.row) && (0..grid.strips() as i64).contains(&part.strip) {
                    grid.paint(part)?;
                }
            }
        }
        Ok(grid)
    }

    pub fn try_clone(&self) -> Result<Self> {
        let upper = self.upper.iter().map(|plane| copy(plane)).collect::<Result<_>>()?;
        Ok(Self { live: copy(&self.live)?, upper, ..*self })
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { top: 0, left: 0, rows: self.rows as i64, cols: self.cols as i64 }
    }

    /// Words in a row.
    pub fn strips(&self) -> usize {
        self.cols.div_ceil(64)
    }

    /// The squares of a strip that are on the grid.
    pub fn mask(&self, strip: usize) -> u64 {
        u64::MAX >> (64 * (strip + 1)).saturating_sub(self.cols)
    }

    /// How many planes it has needed.
    pub(super) fn planes(&self) -> usize {
        1 + self.upper.len()
    }

    /// The words of a row in a plane: none if that was never written to.
    pub(super) fn row(&self, plane: usize, row: usize) -> &[u64] {
        self.plane(plane).get(row * self.strips()..(row + 1) * self.strips()).unwrap_or_default()
    }

    /// The words of a plane: none if it was never written to.
    pub fn plane(&self, plane: usize) -> &[u64] {
        if plane == 0 { &self.live } else { self.upper.get(plane - 1).map_or(&[], Vec::as_slice) }
    }

    pub fn plane_mut(&mut self, plane: usize) -> Result<&mut [u64]> {
        while self.upper.len() < plane {
            self.upper.push(zeros(self.live.len())?);
        }
        Ok(if plane == 0 { &mut self.live } else { &mut self.upper[plane - 1] })
    }

    /// So many planes at once.
    pub fn planes_mut(&mut self, count: usize) -> Result<Vec<&mut [u64]>> {
        self.plane_mut(count - 1)?;
        Ok([&mut self.live].into_iter().chain(&mut self.upper).take(count).map(Vec::as_mut_slice).collect())
    }

    #[inline]
    fn upper_at(&self, index: usize) -> impl Iterator<Item = u64> {
        self.upper.iter().map(move |plane| plane[index])
    }

    #[inline]
    fn planes_at(&self, index: usize) -> Planes {
        Planes::new(self.live[index], self.upper_at(index))
    }

    #[inline]
    pub fn word(&self, row: usize, strip: usize) -> Word {
        Word { row: row as i64, strip: strip as i64, planes: self.planes_at(row * self.strips() + strip) }
    }

    /// The occupied words that reach into `window`, in reading order.
    pub fn words(&self, window: Bounds) -> impl Iterator<Item = Word> {
        let strips = (window.left >> 6).max(0)..((window.right() + 63) >> 6).min(self.strips() as i64);
        (window.top.max(0)..window.bottom().min(self.rows as i64))
            .flat_map(move |row| strips.clone().map(move |strip| (row, strip)))
            .filter(|&(row, strip)| self.live[row as usize * self.strips() + strip as usize] != 0)
            .map(|(row, strip)| self.word(row as usize, strip as usize))
    }

    /// The square that a square of the plane leads to, if the grid is a doughnut.
    #[inline]
    pub fn wrapped(&self, row: i64, col: i64) -> (usize, usize) {
        // Most are on the grid already, and a division is slow.
        let wrap = |at: i64, len: i64| if (0..len).contains(&at) { at } else { at.rem_euclid(len) } as usize;
        (wrap(row, self.rows as i64), wrap(col, self.cols as i64))
    }

    #[inline]
    pub fn get(&self, row: usize, col: usize) -> State {
        let index = row * self.strips() + col / 64;
        let bit = (col % 64) as u32;
        if self.live[index] >> bit & 1 == 1 { live_state(self.upper_at(index), bit) } else { State::EMPTY }
    }

    #[inline]
    pub fn set(&mut self, row: usize, col: usize, state: State) -> Result<()> {
        let square = 1 << (col % 64);
        let live = if state.is_alive() { square } else { 0 };
        self.replace(row * self.strips() + col / 64, square, live, upper_planes(square, state))
    }

    /// Puts a word's live cells over whatever is there. Those beyond the last column are left out.
    #[inline]
    pub fn paint(&mut self, word: Word) -> Result<()> {
        let strip = word.strip as usize;
        let live = word.live() & self.mask(strip);
        self.replace(word.row as usize * self.strips() + strip, live, live, word.planes.upper().map(|bits| bits & live))
    }

    /// Fills some empty rows with X, on the squares that `strip` gives for each 64 of a row in turn.
    #[inline]
    pub fn fill_rows(&mut self, rows: Range<usize>, strip: impl FnMut() -> u64) {
        let strips = self.strips();
        let on_grid = self.mask(strips - 1);
        let words = &mut self.live[rows.start * strips..rows.end * strips];
        words.fill_with(strip);
        words.chunks_exact_mut(strips).for_each(|row| row[strips - 1] &= on_grid);
    }

    /// Makes a square X or empty, in a grid that has no other states, and returns whether that changed it.
    #[inline]
    pub fn set_alive(&mut self, row: usize, col: usize, is_alive: bool) -> bool {
        let (index, bit) = (row * self.strips() + col / 64, col % 64);
        let change = self.live[index] >> bit & 1 ^ u64::from(is_alive);
        self.live[index] ^= change << bit;
        change == 1
    }

    /// Gives some `squares` of one word new planes.
    #[inline]
    fn replace(&mut self, index: usize, squares: u64, live: u64, upper: impl Iterator<Item = u64>) -> Result<()> {
        self.live[index] = self.live[index] & !squares | live;
        for plane in &mut self.upper {
            plane[index] &= !squares;
        }
        for (plane, bits) in (1..).zip(upper).filter(|&(_, bits)| bits != 0) {
            self.plane_mut(plane)?[index] |= bits;
        }
        Ok(())
    }

    pub fn population(&self) -> u64 {
        self.live.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn count(&self, state: State) -> u64 {
        match state {
            State::EMPTY => self.bounds().area() - self.population(),
            State::X if self.is_one_plane() => self.population(),
            _ if self.is_one_plane() => 0,
            _ => self.all_planes().map(|planes| u64::from(planes.squares_of(state).count_ones())).sum(),
        }
    }

    /// The highest state of any cell, and at least X.
    pub fn highest_state(&self) -> State {
        if self.is_one_plane() {
            return State::X;
        }
        self.all_planes().map(|planes| planes.highest_state()).fold(State::X, State::max)
    }

    fn is_one_plane(&self) -> bool {
        self.upper.is_empty()
    }

    fn all_planes(&self) -> impl Iterator<Item = Planes> {
        (0..self.live.len()).map(|index| self.planes_at(index))
    }

    /// A hash of the cells, the same for equal grids.
    pub fn fingerprint(&self, seed: u64) -> u64 {
        let used = [&self.live].into_iter().chain(&self.upper).filter(|plane| !is_blank(plane));
        used.fold(seed, |hash, plane| xxh3_64_with_seed(bytemuck::cast_slice(plane), hash))
    }
}

fn is_blank(plane: &[u64]) -> bool {
    plane.iter().all(|&word| word == 0)
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let planes = 0..=self.upper.len().max(other.upper.len());
        let mut pairs = planes.map(|plane| (self.plane(plane), other.plane(plane)));
        self.bounds() == other.bounds() && pairs.all(|(a, b)| a == b || is_blank(a) && is_blank(b))
    }
}

impl Eq for Grid {}
