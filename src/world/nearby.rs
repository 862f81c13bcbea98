//! Cells that are near each other.

use super::disjoint_sets::DisjointSets;
use crate::grid::{CellSet, CellSetBuilder, Placed};
use crate::{Result, budget};

/// The groups of cells that are linked by steps of at most `reach` rows and columns, in reading order.
pub fn groups_within(cells: &CellSet, reach: i64) -> Result<Vec<CellSet>> {
    let groups = Groups::new(cells, reach)?;
    groups.made(&vec![Some((0, 0)); groups.count])
}

/// Those of them that have any of some `marked` cells.
pub fn marked_groups_within(cells: &CellSet, reach: i64, marked: &CellSet) -> Result<Vec<CellSet>> {
    let groups = Groups::new(cells, reach)?;
    let mut corners = vec![None; groups.count];
    for (row, col, _) in marked.cells() {
        let run = groups.runs.partition_point(|run| run.end <= square(row, col));
        corners[groups.numbers[run]] = Some((0, 0));
    }
    groups.made(&corners)
}

/// All of them, each as a shape with the corner of its bounds at the origin.
pub fn shapes_within(cells: &CellSet, reach: i64) -> Result<Vec<Placed>> {
    let groups = Groups::new(cells, reach)?;
    let mut corners = vec![None; groups.count];
    for (run, &number) in groups.runs.iter().zip(&groups.numbers) {
        let (_, left) = corners[number].get_or_insert((cells.stretches()[run.stretch].row, run.col()));
        *left = run.col().min(*left);
    }
    let shapes = groups.made(&corners)?.into_iter().zip(corners.into_iter().flatten());
    Ok(shapes.map(|(shape, (down, right))| Placed { shape, down, right }).collect())
}

/// Cells side by side in one stretch.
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
            runs.extend(stretch.runs().map(|cols| Run {
                first: square(stretch.row, cols.start),
                end: square(stretch.row, cols.end),
                stretch: index,
            }));
        }
        let mut sets = DisjointSets::new(runs.len())?;
        // For this row and each within reach above it, the first run that is not too far to the left.
        let mut starts = vec![0; reach as usize + 1];
        for (index, run) in runs.iter().enumerate() {
            budget::spend(run.len() as u64)?;
            for (up, start) in (0..).zip(&mut starts) {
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
            let squares = u64::MAX >> (64 - run.len()) << (run.col() & 63);
            builders[number].push_part(self.cells, run.stretch, squares, -top, -left)?;
        }
        builders
            .into_iter()
            .zip(corners)
            .filter(|(_, corner)| corner.is_some())
            .map(|(made, _)| made.finish())
            .collect()
    }
}
