//! Cells that are near each other.

use crate::grid::{CellSet, State};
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

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    /// The number of the first cell of its cluster.
    cluster: usize,
    square: (i64, i64),
    state: State,
}

/// The groups of cells that are linked by steps of at most `reach` rows and columns, in reading order.
pub fn clusters(cells: &CellSet, reach: i64) -> Result<Vec<CellSet>> {
    let mut members = Vec::new();
    members.try_reserve_exact(cells.population() as usize)?;
    members.extend(cells.cells().map(|(row, col, state)| Member { cluster: 0, square: (row, col), state }));
    let mut sets = DisjointSets::new(members.len())?;
    // For this row and each within reach above it, the first cell that is not too far to the left.
    let mut starts = vec![0; reach as usize + 1];
    for (index, &Member { square: (row, col), .. }) in members.iter().enumerate() {
        budget::spend(1)?;
        for (up, start) in (0..).zip(&mut starts) {
            while members[*start].square < (row - up, col - reach) {
                *start += 1;
            }
            for other in (*start..index).take_while(|&other| members[other].square <= (row - up, col + reach)) {
                sets.join(index, other);
            }
        }
    }
    for (index, member) in members.iter_mut().enumerate() {
        member.cluster = sets.first(index);
    }
    members.sort_unstable();
    let cell = |&Member { square: (row, col), state, .. }: &Member| (row, col, state);
    members
        .chunk_by(|a, b| a.cluster == b.cluster)
        .map(|cluster| CellSet::from_cells(cluster.iter().map(cell)))
        .collect()
}
