//! Sharing out the cells of a doughnut, each exactly once.

use crate::grid::{CellSet, Grid};
use crate::{Cell, Result, budget};

/// The cells that are not yet taken. Every square of the plane leads to one of the grid.
pub struct Torus(pub Grid);

impl Torus {
    /// Takes the cells on these squares, if each has one of its own.
    pub fn take_all(&mut self, cells: &CellSet) -> Result<bool> {
        let mut squares: Vec<_> = cells.cells().map(|(row, col, _)| self.0.wrapped(row, col)).collect();
        squares.sort_unstable();
        let are_there =
            squares.is_sorted_by(|a, b| a < b) && squares.iter().all(|&(row, col)| self.0.get(row, col).is_alive());
        if are_there {
            squares.into_iter().try_for_each(|(row, col)| self.0.set(row, col, Cell::Empty))?;
        }
        Ok(are_there)
    }

    /// Takes the cell on a square, if it is still there, and all that are linked to it by steps of at most two squares.
    pub fn take_cluster(&mut self, row: i64, col: i64) -> Result<Option<CellSet>> {
        let (mut found, mut visited) = (Vec::new(), 0);
        self.take(row, col, &mut found)?;
        while let Some(&(row, col, _)) = found.get(visited) {
            budget::spend(4)?;
            for (down, right) in (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right))) {
                self.take(row + down, col + right, &mut found)?;
            }
            visited += 1;
        }
        (!found.is_empty()).then(|| CellSet::from_cells(found)).transpose()
    }

    fn take(&mut self, row: i64, col: i64, found: &mut Vec<(i64, i64, Cell)>) -> Result<()> {
        let square = self.0.wrapped(row, col);
        let cell = self.0.get(square.0, square.1);
        if cell.is_alive() {
            found.try_reserve(1)?;
            found.push((row, col, cell));
            self.0.set(square.0, square.1, Cell::Empty)?;
        }
        Ok(())
    }
}
