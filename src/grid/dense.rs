use super::{Bounds, Cell, Word, copy, zeros};
use crate::error::invalid;
use crate::{Result, budget, limits};

/// A rectangle of cells, row after row. The bits beyond the last column are always clear.
#[derive(Debug)]
pub struct Grid {
    rows: usize,
    cols: usize,
    /// The O plane stays empty until it is needed, so one color costs one bit a cell.
    planes: [Vec<u64>; 2],
}

impl Grid {
    /// Refuses a size beyond the limits, without allocating.
    pub fn check_size(rows: u64, cols: u64) -> Result<()> {
        let (side, cells) = (limits::BOARD_SIDE, limits::BOARD_CELLS);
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
        Ok(Self { rows, cols, planes: [zeros(words)?, Vec::new()] })
    }

    /// A grid the size of `window`, holding what `words` have inside it.
    pub fn from_words(window: Bounds, words: impl Iterator<Item = Word>) -> Result<Self> {
        Self::check_size(window.rows as u64, window.cols as u64)?;
        let mut grid = Self::new(window.rows as usize, window.cols as usize)?;
        for word in words {
            for part in word.shifted(-window.top, -window.left) {
                if (0..window.rows).contains(&part.row) && (0..grid.strips() as i64).contains(&part.strip) {
                    grid.paint(part.row as usize, part.strip as usize, part.planes)?;
                }
            }
        }
        Ok(grid)
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { planes: [copy(&self.planes[0])?, copy(&self.planes[1])?], ..*self })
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

    /// The bits of a strip that are on the grid.
    pub fn mask(&self, strip: usize) -> u64 {
        u64::MAX >> (64 * (strip + 1)).saturating_sub(self.cols)
    }

    /// The words of a plane: none if it was never written to.
    pub fn plane(&self, plane: usize) -> &[u64] {
        &self.planes[plane]
    }

    pub fn plane_mut(&mut self, plane: usize) -> Result<&mut [u64]> {
        if self.planes[plane].is_empty() {
            self.planes[plane] = zeros(self.rows * self.strips())?;
        }
        Ok(&mut self.planes[plane])
    }

    #[inline]
    pub fn word(&self, row: usize, strip: usize) -> [u64; 2] {
        let index = row * self.strips() + strip;
        [self.planes[0][index], self.planes[1].get(index).copied().unwrap_or(0)]
    }

    /// The occupied words that reach into `window`, in reading order.
    pub fn words(&self, window: Bounds) -> impl Iterator<Item = Word> {
        let strips = (window.left >> 6).max(0)..((window.right() + 63) >> 6).min(self.strips() as i64);
        (window.top.max(0)..window.bottom().min(self.rows as i64))
            .flat_map(move |row| strips.clone().map(move |strip| (row, strip)))
            .map(|(row, strip)| Word { row, strip, planes: self.word(row as usize, strip as usize) })
            .filter(|word| word.planes[0] != 0)
    }

    /// The square that a square of the plane leads to, if the grid is a doughnut.
    pub fn wrapped(&self, row: i64, col: i64) -> (usize, usize) {
        (row.rem_euclid(self.rows() as i64) as usize, col.rem_euclid(self.cols() as i64) as usize)
    }

    pub fn get(&self, row: usize, col: usize) -> Cell {
        Cell::at(self.word(row, col / 64), col as u32 % 64)
    }

    pub fn set(&mut self, row: usize, col: usize, cell: Cell) -> Result<()> {
        let (index, bit) = (row * self.strips() + col / 64, 1 << (col % 64));
        for word in self.planes.iter_mut().filter_map(|plane| plane.get_mut(index)) {
            *word &= !bit;
        }
        self.paint(row, col / 64, cell.spread(bit))
    }

    /// Puts live cells over whatever is there. Those beyond the last column are left out.
    #[inline]
    pub fn paint(&mut self, row: usize, strip: usize, [live, o]: [u64; 2]) -> Result<()> {
        let (index, mask) = (row * self.strips() + strip, self.mask(strip));
        self.planes[0][index] |= live & mask;
        if o & mask != 0 || !self.planes[1].is_empty() {
            let word = &mut self.plane_mut(1)?[index];
            *word = (*word & !live | o) & mask;
        }
        Ok(())
    }

    pub fn population(&self) -> u64 {
        self.ones_in(0)
    }

    pub fn count(&self, cell: Cell) -> u64 {
        match cell {
            Cell::Empty => self.bounds().area() - self.ones_in(0),
            Cell::X => self.ones_in(0) - self.ones_in(1),
            Cell::O => self.ones_in(1),
        }
    }

    fn ones_in(&self, plane: usize) -> u64 {
        self.planes[plane].iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let same = |a: &[u64], b: &[u64]| a == b || a.iter().chain(b).all(|&word| word == 0);
        self.bounds() == other.bounds() && self.plane(0) == other.plane(0) && same(self.plane(1), other.plane(1))
    }
}

impl Eq for Grid {}
