//! Cells that are near each other.

use crate::grid::{CellSet, CellSetBuilder};
use crate::{Result, budget};

/// Things, by their numbers, that are joined into ever larger sets. Each points to an earlier one of its set, or to itself.
pub struct DisjointSets(Vec<usize>);

impl DisjointSets {
    pub fn new(count: usize) -> Result<Self> {
        let mut links = Vec::new();
        links.try_reserve_exact(count)?;
        links.extend(0..count);
        Ok(Self(links))
    }

    /// The first thing of the set that `index` is in.
    pub fn first(&mut self, mut index: usize) -> usize {
        while self.0[index] != index {
            self.0[index] = self.0[self.0[index]];
            index = self.0[index];
        }
        index
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// The number of each thing's set. The sets are numbered in the order of their first things.
    pub fn into_numbers(mut self) -> Vec<usize> {
        let mut count = 0;
        for index in 0..self.0.len() {
            let earlier = self.0[index];
            if earlier == index {
                self.0[index] = count;
                count += 1;
            } else {
                self.0[index] = self.0[earlier];
            }
        }
        self.0
    }
}

/// The groups of cells that are linked by steps of at most `reach` rows and columns, in reading order.
pub fn clusters(cells: &CellSet, reach: i64) -> Result<Vec<CellSet>> {
    let mut squares = Vec::new();
    squares.try_reserve_exact(cells.population() as usize)?;
    cells.cells().for_each(|(row, col, _)| squares.push((row, col)));
    let mut sets = DisjointSets::new(squares.len())?;
    // For this row and each within reach above it, the first cell that is not too far to the left.
    let mut starts = vec![0; reach as usize + 1];
    for (index, &(row, col)) in squares.iter().enumerate() {
        budget::spend(1)?;
        for (up, start) in (0..).zip(&mut starts) {
            while squares[*start] < (row - up, col - reach) {
                *start += 1;
            }
            for other in (*start..index).take_while(|&other| squares[other] <= (row - up, col + reach)) {
                sets.join(index, other);
            }
        }
    }
    let mut clusters = Vec::new();
    for ((row, col, state), number) in cells.cells().zip(sets.into_numbers()) {
        if number == clusters.len() {
            clusters.try_reserve(1)?;
            clusters.push(CellSetBuilder::default());
        }
        clusters[number].push_cell(row, col, state)?;
    }
    clusters.into_iter().map(CellSetBuilder::finish).collect()
}
