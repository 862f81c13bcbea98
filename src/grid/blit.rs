//! Copying cells from grid to grid, a plane and a word at a time.

use super::{Grid, Transform};
use crate::Result;

/// A way to make one set of squares out of two.
#[derive(Clone, Copy, Debug)]
pub enum SetOperation {
    /// Where both have a cell, the second's is kept.
    Union,
    Difference,
    Intersection,
    Xor,
}

impl Grid {
    /// The two must have one size.
    pub fn combined(&self, other: &Self, operation: SetOperation) -> Result<Self> {
        let mut result = Self::new(self.rows(), self.cols())?;
        match operation {
            SetOperation::Intersection => result.add_masked(self, other, |live| live)?,
            _ => result.add_masked(self, other, |live| !live)?,
        }
        match operation {
            SetOperation::Union => result.add_masked(other, self, |_| u64::MAX)?,
            SetOperation::Xor => result.add_masked(other, self, |live| !live)?,
            SetOperation::Difference | SetOperation::Intersection => {}
        }
        Ok(result)
    }

    /// Adds the cells of `source` on the squares that `mask` picks by the live squares of `stencil`. Those must be empty.
    fn add_masked(&mut self, source: &Self, stencil: &Self, mask: impl Fn(u64) -> u64) -> Result<()> {
        for plane in 0..source.planes() {
            for ((word, bits), &live) in
                self.plane_mut(plane)?.iter_mut().zip(source.plane(plane)).zip(stencil.plane(0))
            {
                *word |= bits & mask(live);
            }
        }
        Ok(())
    }

    /// How many squares have another state in a grid of the same size.
    pub fn distance(&self, other: &Self) -> u64 {
        let mut distance = 0;
        let mut differences = vec![0; self.strips()];
        for row in 0..self.rows() {
            differences.fill(0);
            for plane in 0..self.planes().max(other.planes()) {
                let (ours, theirs) = (self.row(plane, row), other.row(plane, row));
                for (strip, differs) in differences.iter_mut().enumerate() {
                    *differs |= ours.get(strip).unwrap_or(&0) ^ theirs.get(strip).unwrap_or(&0);
                }
            }
            distance += differences.iter().map(|differs| u64::from(differs.count_ones())).sum::<u64>();
        }
        distance
    }

    /// Copies in all the squares of `source`, empty or not, with its corner at a square. What sticks out is left out.
    pub fn paste(&mut self, source: &Self, top: i64, left: i64) -> Result<()> {
        let area = self.bounds().intersection(source.bounds().shifted(top, left));
        if area.area() == 0 {
            return Ok(());
        }
        let (strips, first, last) = (self.strips(), area.left >> 6, (area.right() - 1) >> 6);
        for plane in 0..self.planes().max(source.planes()) {
            let rows = self.plane_mut(plane)?.chunks_exact_mut(strips).skip(area.top as usize);
            for (row, words) in (area.top..area.bottom()).zip(rows) {
                let from = source.row(plane, (row - top) as usize);
                // Only the two words at the ends have squares to keep.
                let kept = [first, last].map(|strip| (strip, words[strip as usize] & !area.squares_in(strip)));
                for (strip, word) in (first..).zip(&mut words[first as usize..=last as usize]) {
                    *word = bits_from(from, 64 * strip - left);
                }
                for (strip, bits) in kept {
                    words[strip as usize] = words[strip as usize] & area.squares_in(strip) | bits;
                }
            }
        }
        Ok(())
    }

    /// After one of a square's eight turns and reflections.
    pub fn transformed(&self, transform: Transform) -> Result<Self> {
        let (down, right) = transform.apply(1, 1);
        if transform.swaps_rows_and_columns() {
            self.transposed()?.reflected(down < 0, right < 0)
        } else {
            self.reflected(down < 0, right < 0)
        }
    }

    fn reflected(&self, reverses_rows: bool, reverses_cols: bool) -> Result<Self> {
        let mut result = Self::new(self.rows(), self.cols())?;
        for plane in 0..self.planes() {
            for (row, words) in result.plane_mut(plane)?.chunks_exact_mut(self.strips()).enumerate() {
                let from = self.row(plane, if reverses_rows { self.rows() - 1 - row } else { row });
                if reverses_cols {
                    for (strip, word) in (1..).zip(words) {
                        *word = bits_from(from, self.cols() as i64 - 64 * strip).reverse_bits();
                    }
                } else {
                    words.copy_from_slice(from);
                }
            }
        }
        Ok(result)
    }

    fn transposed(&self) -> Result<Self> {
        let mut result = Self::new(self.cols(), self.rows())?;
        let (strips, result_strips) = (self.strips(), result.strips());
        for plane in 0..self.planes() {
            let words = result.plane_mut(plane)?;
            for (band, rows) in self.plane(plane).chunks(64 * strips).enumerate() {
                for (strip, result_rows) in words.chunks_mut(64 * result_strips).enumerate() {
                    let mut block = std::array::from_fn(|row| *rows.get(row * strips + strip).unwrap_or(&0));
                    transpose(&mut block);
                    for (result_row, bits) in result_rows.chunks_exact_mut(result_strips).zip(block) {
                        result_row[band] = bits;
                    }
                }
            }
        }
        Ok(result)
    }
}

/// The 64 bits of a row that begin at any column. Beyond its ends they are clear.
#[inline]
fn bits_from(row: &[u64], col: i64) -> u64 {
    let word = |strip: i64| u128::from(*row.get(strip as usize).unwrap_or(&0));
    ((word(col >> 6) | word((col >> 6) + 1) << 64) >> (col & 63)) as u64
}

/// Swaps the top right and bottom left quarters of a block of bits, then those of each quarter, and so on.
fn transpose(block: &mut [u64; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << side) + 1);
        for rows in block.chunks_exact_mut(2 * side) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differs = (*upper >> side ^ *lower) & left_halves;
                *upper ^= differs << side;
                *lower ^= differs;
            }
        }
    }
}
