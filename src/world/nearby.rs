//! Cells that are near each other.

use super::disjoint_sets::DisjointSets;
use crate::grid::{CellSet, CellSetBuilder};
use crate::{Result, budget};

/// The groups of cells that are linked by steps of at most `reach` rows and columns, in reading order.
pub fn groups_within(cells: &CellSet, reach: i64) -> Result<Vec<CellSet>> {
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
    let mut groups = Vec::new();
    for ((row, col, state), number) in cells.cells().zip(sets.into_numbers()) {
        if number == groups.len() {
            groups.try_reserve(1)?;
            groups.push(CellSetBuilder::default());
        }
        groups[number].push_cell(row, col, state)?;
    }
    groups.into_iter().map(CellSetBuilder::finish).collect()
}
