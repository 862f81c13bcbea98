//! Counts and sums over each cell's neighbors.
//!
//! Each square gets a weight, and a total is a few entries of a table, added and subtracted. For a small neighborhood the
//! table is the weights themselves. For a larger one they are summed down each column first, so that a column of any
//! height takes two entries. A square's columns are all alike and take one each, and a large square takes two in all.

use fearless_simd::prelude::*;

use super::lane::{Lane, add, batch_len, load, splat, store, subtract};
use super::window::Window;
use crate::rule::{Neighbors, Shape, StateSet};

/// With more neighbors, summing down the columns pays.
const MOST_ONE_BY_ONE: u64 = 12;
/// With a larger radius, summing along the rows pays, though it cannot use vectors.
const WIDEST_BY_COLUMNS: i64 = 7;

/// What an entry holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Table {
    /// Its square's weight.
    Weights,
    /// The sum of the weights above its square.
    Above,
    /// The sum of a column of a square neighborhood, with its square at the top.
    Columns,
    /// The sum of those entries that come before it. What earlier rows add is in both of a pair, and cancels.
    ColumnsBefore,
}

/// The entries of a table that make a cell's total, by their rows and columns from the cell.
pub struct Stencil {
    table: Table,
    added: Vec<(i64, i64)>,
    subtracted: Vec<(i64, i64)>,
}

impl Stencil {
    pub fn new(neighbors: Neighbors) -> Self {
        let tops = || neighbors.columns().map(|(col, rows)| (*rows.start(), col)).collect();
        let radius = neighbors.radius;
        if neighbors.len <= MOST_ONE_BY_ONE {
            Self { table: Table::Weights, added: neighbors.offsets().collect(), subtracted: Vec::new() }
        } else if neighbors.shape != Shape::Moore {
            let added = neighbors.columns().map(|(col, rows)| (rows.end() + 1, col)).collect();
            Self { table: Table::Above, added, subtracted: tops() }
        } else if radius <= WIDEST_BY_COLUMNS {
            Self { table: Table::Columns, added: tops(), subtracted: Vec::new() }
        } else {
            let added = vec![(-radius, radius + 1)];
            Self { table: Table::ColumnsBefore, added, subtracted: vec![(-radius, -radius)] }
        }
    }

    /// Fills the area's array of `totals` from the window's of `weights`. There is `room` for a table as long as that.
    #[inline(always)]
    pub fn apply<S: Simd, T: Lane>(&self, simd: S, window: Window, weights: &[T], room: &mut [T], totals: &mut [T]) {
        let table = self.table(window, weights, room);
        // Each entry as an array for the area.
        let len = window.area_len().next_multiple_of(batch_len::<S, T>());
        let array = |&(row, col): &(i64, i64)| &table[window.offset(row, col)..][..len];
        let added: Vec<&[T]> = self.added.iter().map(array).collect();
        // Whole columns take the cell itself in, so its weight is taken out again.
        let own = (self.table != Table::Weights).then(|| &weights[window.offset(0, 0)..][..len]);
        let subtracted: Vec<&[T]> = self.subtracted.iter().map(array).chain(own).collect();
        for first in (0..len).step_by(batch_len::<S, T>()) {
            let mut sums = splat::<S, T>(simd, 0);
            for entries in &added {
                sums = add::<S, T>(sums, load(simd, entries, first));
            }
            for entries in &subtracted {
                sums = subtract::<S, T>(sums, load(simd, entries, first));
            }
            store::<S, T>(sums, totals, first);
        }
    }

    #[inline(always)]
    fn table<'a, T: Lane>(&self, window: Window, weights: &'a [T], room: &'a mut [T]) -> &'a [T] {
        let stride = window.stride;
        let row = |row: usize| &weights[row * stride..][..stride];
        let (first_row, later_rows) = room.split_at_mut(stride);
        let mut above = first_row;
        match self.table {
            Table::Weights => return weights,
            Table::Above => {
                above.fill(T::default());
                for (index, sums) in (0..window.with_rim().rows as usize).zip(later_rows.chunks_exact_mut(stride)) {
                    for ((sum, &before), &weight) in sums.iter_mut().zip(&*above).zip(row(index)) {
                        *sum = before.plus(weight);
                    }
                    above = sums;
                }
            }
            Table::Columns | Table::ColumnsBefore => {
                let height = 2 * window.radius + 1;
                above.fill(T::default());
                for index in 0..height {
                    above.iter_mut().zip(row(index)).for_each(|(sum, &weight)| *sum = sum.plus(weight));
                }
                // A column is the one above it, with a square gained and one lost.
                for (index, sums) in (0..window.area.rows as usize - 1).zip(later_rows.chunks_exact_mut(stride)) {
                    let ends = row(index + height).iter().zip(row(index));
                    for ((sum, &before), (&gained, &lost)) in sums.iter_mut().zip(&*above).zip(ends) {
                        *sum = before.plus(gained).minus(lost);
                    }
                    above = sums;
                }
            }
        }
        if self.table == Table::ColumnsBefore {
            let mut sum = T::default();
            for entry in &mut room[..=window.area.rows as usize * stride] {
                sum = sum.plus(std::mem::replace(entry, sum));
            }
        }
        room
    }
}

/// Gives a square the weight 1 if it has one of some `states`, and otherwise 0.
#[inline(always)]
pub fn weigh<'a, T: Lane>(states: StateSet, cells: &[u8], weights: &'a mut [T]) -> &'a [T] {
    for (index, range) in states.ranges().enumerate() {
        let (first, more) = (*range.start(), range.end() - range.start());
        for (weight, &cell) in weights.iter_mut().zip(cells) {
            let so_far = if index == 0 { T::default() } else { *weight };
            *weight = so_far.plus(T::new((cell.wrapping_sub(first) <= more).into()));
        }
    }
    weights
}
