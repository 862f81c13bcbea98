//! Finding one pattern in another, and replacing it.

use super::{Pattern, World};
use crate::error::invalid;
use crate::grid::{CellSet, CellSetBuilder, Grid, NEIGHBORS};
use crate::{Bounds, Result, budget};

/// In what other forms a needle is looked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forms {
    pub orientations: bool,
    pub phases: bool,
}

impl Pattern {
    /// The top left corners of the places where `needle` occurs as it is, with nothing else touching it.
    pub fn find(&self, needle: &Self) -> Result<Vec<(i64, i64)>> {
        places(self.cell_set()?, needle.cell_set()?)
    }
}

impl World {
    /// As [`Pattern::find`], for each of the needle's `forms`. The corners are in reading order.
    pub(crate) fn find(&self, needle: &Self, forms: Forms) -> Result<Vec<(i64, i64)>> {
        let mut needles = vec![needle.cell_set()?];
        if forms.phases {
            let rule = needle.choice().joined(self.choice())?.admitting(needle.highest_state())?.rule;
            let phases = needle.to_pattern()?.with_rule(rule)?.phases()?;
            needles = phases.iter().map(|phase| phase.cell_set()?.at(0, 0)).collect::<Result<_>>()?;
        }
        if forms.orientations {
            needles = needles.iter().map(CellSet::orientations).collect::<Result<Vec<_>>>()?.concat();
        }
        // A phase may be a reflection of another, as the glider's are.
        needles.sort_unstable();
        needles.dedup();

        let cells = self.cell_set()?;
        let mut found = Vec::new();
        for needle in &needles {
            let places = places(&cells, needle)?;
            found.try_reserve(places.len())?;
            found.extend(places);
        }
        found.sort_unstable();
        Ok(found)
    }

    /// With the cells of `other` in place of those of `needle`, corner on corner, wherever that is found as it is.
    pub(crate) fn replaced(&self, needle: &Self, other: &Self) -> Result<Self> {
        let (cells, old, new) = (self.cell_set()?, needle.cell_set()?.at(0, 0)?, other.cell_set()?.at(0, 0)?);
        let size = new.bounds();
        let (mut removed, mut added) = (CellSetBuilder::default(), CellSetBuilder::default());
        for (top, left) in places(&cells, &old)? {
            if let Self::Board(board) = self {
                board.check_fit(Bounds { top, left, ..size })?;
            }
            budget::spend(new.stretches().len() as u64)?;
            removed.push_shifted(&old, top, left)?;
            added.push_shifted(&new, top, left)?;
        }
        let cells = CellSet::union([&cells.difference(&removed.finish()?)?, &added.finish()?])?;
        match self {
            Self::Board(board) => {
                Ok(board.with_cells_from(other, Grid::from_words(board.bounds(), cells.words())?)?.into())
            }
            Self::Pattern(pattern) => Ok(pattern.with_cells(cells)?.into()),
        }
    }
}

fn places(cells: &CellSet, needle: &CellSet) -> Result<Vec<(i64, i64)>> {
    let needle = needle.at(0, 0)?;
    let Some((_, first_col)) = needle.first_square() else {
        return Err(invalid!("the pattern to find is empty"));
    };
    let mut found = Vec::new();
    for (top, left) in cells.cells().map(|(row, col, _)| (row, col - first_col)) {
        let agrees = |row: i64, col: i64| cells.get(top + row, left + col) == needle.get(row, col);
        let mut cost = 1;
        let occurs = needle.cells().all(|(row, col, _)| {
            cost += 1;
            agrees(row, col) && NEIGHBORS.iter().all(|(down, right)| agrees(row + down, col + right))
        });
        budget::spend(cost)?;
        if occurs {
            found.try_reserve(1)?;
            found.push((top, left));
        }
    }
    Ok(found)
}
