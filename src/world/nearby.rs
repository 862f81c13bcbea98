//! Cells that are near each other.

use super::disjoint_sets::DisjointSets;
use crate::grid::{CellSet, CellSetBuilder, Stretch};
use crate::{Bounds, Result, budget};

const FEW_STRETCHES: usize = 256;

/// The groups of cells that are linked by steps of at most `reach` rows and columns, in reading order.
pub fn groups_within(cells: &CellSet, reach: i64) -> Result<Vec<CellSet>> {
    let groups = Groups::new(cells, reach)?;
    groups.made(&vec![Some((0, 0)); groups.count])
}

/// Those of them that have any of some `marked` cells, and all the other cells.
pub fn marked_groups_within(cells: &CellSet, reach: i64, marked: &CellSet) -> Result<(Vec<CellSet>, CellSet)> {
    // Most often the marked cells are a few whole groups.
    if marked.stretches().len() <= FEW_STRETCHES {
        let unmarked = cells.difference(marked)?;
        if !are_within(marked, (0, 0), &unmarked, reach) {
            return Ok((groups_within(marked, reach)?, unmarked));
        }
    }
    let groups = Groups::new(cells, reach)?;
    let mut corners = vec![None; groups.count];
    for (row, col, _) in marked.cells() {
        let run = groups.runs.partition_point(|run| run.end <= square(row, col));
        corners[groups.numbers[run]] = Some((0, 0));
    }
    let groups = groups.made(&corners)?;
    let rest = cells.difference(&CellSet::union(&groups)?)?;
    Ok((groups, rest))
}

/// Whether any of `few` cells, moved down and to the right, is within `reach` of any of some `others`.
pub fn are_within(few: &CellSet, (down, right): (i64, i64), others: &CellSet, reach: i64) -> bool {
    few.stretches().iter().any(|stretch| {
        let beside =
            others.stretches_beside(Bounds { top: stretch.row + down, left: 0, rows: 1, cols: 1 }.grown(reach));
        stretch.runs().any(|cols| {
            let around = Bounds { top: 0, left: cols.start + right, rows: 1, cols: cols.end - cols.start }.grown(reach);
            beside.iter().any(|near| near.live & around.squares_in(near.strip) != 0)
        })
    })
}

/// Cells in one stretch that are side by side, or have gaps too small to matter.
struct Run {
    first: Square,
    end: Square,
    stretch: usize,
}

impl Run {
    fn len(&self) -> i64 {
        (self.end - self.first) as i64
    }

    /// That of its first cell.
    fn col(&self) -> i64 {
        self.first as i64
    }

    /// Those that it spans in its stretch.
    fn squares(&self) -> u64 {
        u64::MAX >> (64 - self.len()) << (self.col() & 63)
    }
}

/// A row and a column as one number, by which squares are in reading order. One comparison is quicker than two.
type Square = i128;

fn square(row: i64, col: i64) -> Square {
    (Square::from(row) << 64) + Square::from(col)
}

struct Groups<'a> {
    cells: &'a CellSet,
    /// In reading order, with the number of each one's group.
    runs: Vec<Run>,
    numbers: Vec<usize>,
    count: usize,
}

impl<'a> Groups<'a> {
    fn new(cells: &'a CellSet, reach: i64) -> Result<Self> {
        let mut runs = Vec::new();
        runs.try_reserve_exact(cells.population() as usize)?;
        for (index, stretch) in cells.stretches().iter().enumerate() {
            let small_gaps = if reach > 1 { stretch.live << 1 & stretch.live >> 1 } else { 0 };
            runs.extend(Stretch { live: stretch.live | small_gaps, ..*stretch }.runs().map(|cols| Run {
                first: square(stretch.row, cols.start),
                end: square(stretch.row, cols.end),
                stretch: index,
            }));
        }
        let mut sets = DisjointSets::new(runs.len())?;
        // For each row within reach above this one, the first run that is not too far to the left.
        let mut starts = vec![0; reach as usize];
        for (index, run) in runs.iter().enumerate() {
            budget::spend(run.len() as u64)?;
            if index > 0 && runs[index - 1].end > run.first - square(0, reach) {
                sets.join(index, index - 1);
            }
            for (up, start) in (1..).zip(&mut starts) {
                let (from, to) = (run.first + square(-up, -reach), run.end + square(-up, reach));
                while runs[*start].end <= from {
                    *start += 1;
                }
                (*start..index).take_while(|&other| runs[other].first < to).for_each(|other| sets.join(index, other));
            }
        }
        let numbers = sets.into_numbers();
        Ok(Self { cells, runs, count: numbers.iter().max().map_or(0, |last| last + 1), numbers })
    }

    /// Those that are given a corner, with that moved to the origin.
    fn made(&self, corners: &[Option<(i64, i64)>]) -> Result<Vec<CellSet>> {
        let mut builders = Vec::new();
        builders.try_reserve_exact(self.count)?;
        builders.resize_with(self.count, CellSetBuilder::default);
        for (run, &number) in self.runs.iter().zip(&self.numbers) {
            let Some((top, left)) = corners[number] else { continue };
            builders[number].push_part(self.cells, run.stretch, run.squares(), -top, -left)?;
        }
        builders
            .into_iter()
            .zip(corners)
            .filter(|(_, corner)| corner.is_some())
            .map(|(made, _)| made.finish())
            .collect()
    }
}
