//! Cells that are near each other.

use crate::grid::CellSet;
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
}

/// The groups of cells that are linked by steps of at most `reach` rows and columns, in reading order.
pub fn clusters(cells: &CellSet, reach: i64) -> Result<Vec<CellSet>> {
    // Each cell, after the number of the first of its cluster.
    let mut list = Vec::new();
    list.try_reserve_exact(cells.population() as usize)?;
    list.extend(cells.cells().map(|cell| (0, cell)));
    let mut sets = DisjointSets::new(list.len())?;
    // For each row within reach, the first cell that is not too far to the left.
    let mut starts = vec![0; reach as usize + 1];
    for (index, &(_, (row, col, _))) in list.iter().enumerate() {
        budget::spend(1)?;
        for (up, start) in (0..).zip(&mut starts) {
            let square = |index: usize| (list[index].1.0, list[index].1.1);
            while square(*start) < (row - up, col - reach) {
                *start += 1;
            }
            for other in (*start..index).take_while(|&other| square(other) <= (row - up, col + reach)) {
                sets.join(index, other);
            }
        }
    }
    for (index, (first, _)) in list.iter_mut().enumerate() {
        *first = sets.first(index);
    }
    list.sort_unstable();
    list.chunk_by(|a, b| a.0 == b.0).map(|cluster| CellSet::from_cells(cluster.iter().map(|&(_, cell)| cell))).collect()
}
