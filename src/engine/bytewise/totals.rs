//! Counts and sums over each cell's neighbors.
//!
//! Each square gets a weight, and a total is a few entries of a table, added and subtracted. For a small neighborhood the
//! table is the weights themselves. For a larger one they are summed down each column first, so that a column of any
//! height takes two entries. A square's columns are all alike and take one each, and a large square takes two in all.

use fearless_simd::prelude::*;

use super::lane::{Lane, add, batch_len, load, splat, store, subtract, widen};
use super::window::{SPARE, Window};
use crate::rule::diagram::Question;
use crate::rule::{Neighbors, Shape};

/// With more neighbors, summing down the columns pays.
const MOST_ONE_BY_ONE: u64 = 12;
/// With a larger radius, summing along the rows pays, though it cannot use vectors.
const WIDEST_BY_COLUMNS: i64 = 7;

/// What an entry holds. Each is made from the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

    /// Fills the area's array of `totals` from the window's of `cells`. The `table` is room to work in, as long as that.
    #[inline(always)]
    pub fn apply<S: Simd, T: Lane>(
        &self,
        simd: S,
        question: Question,
        window: Window,
        cells: &[u8],
        table: &mut [T],
        totals: &mut [T],
    ) {
        self.fill(simd, question, window, cells, table);
        // Whole columns take the cell itself in, so its weight is taken out again.
        let has_own_weight = self.table != Table::Weights;
        if has_own_weight {
            weigh(question, &cells[window.offset(0, 0)..], totals);
        }
        // Each entry as an array for the area.
        let len = window.area_len().next_multiple_of(batch_len::<S, T>());
        let table = &*table;
        let arrays = |entries: &[(i64, i64)]| {
            entries.iter().map(|&(row, col)| &table[window.offset(row, col)..][..len]).collect()
        };
        let [added, subtracted]: [Vec<&[T]>; 2] = [arrays(&self.added), arrays(&self.subtracted)];
        for first in (0..len).step_by(batch_len::<S, T>()) {
            let mut sums = splat::<S, T>(simd, 0);
            for entries in &added {
                sums = add::<S, T>(sums, load(simd, entries, first));
            }
            for entries in &subtracted {
                sums = subtract::<S, T>(sums, load(simd, entries, first));
            }
            if has_own_weight {
                sums = subtract::<S, T>(sums, load(simd, totals, first));
            }
            store::<S, T>(sums, totals, first);
        }
    }

    #[inline(always)]
    fn fill<S: Simd, T: Lane>(&self, simd: S, question: Question, window: Window, cells: &[u8], table: &mut [T]) {
        let stride = window.stride;
        let (first_row, later_rows) = table.split_at_mut(if self.table == Table::Weights { 0 } else { stride });
        first_row.fill(T::default());
        weigh(question, cells, later_rows);
        if self.table >= Table::Above {
            sum_down(simd, table, stride);
        }
        let columns = window.area.rows as usize * stride;
        if self.table >= Table::Columns {
            let height = 2 * window.radius + 1;
            for first in (0..columns).step_by(batch_len::<S, T>()) {
                let sums = subtract::<S, T>(load(simd, table, first + height * stride), load(simd, table, first));
                store::<S, T>(sums, table, first);
            }
        }
        if self.table == Table::ColumnsBefore {
            let mut sum = T::default();
            for entry in &mut table[..=columns] {
                sum = sum.plus(std::mem::replace(entry, sum));
            }
        }
    }
}

#[inline(always)]
fn weigh<T: Lane>(question: Question, cells: &[u8], weights: &mut [T]) {
    let Question::Count(states) = question else { return widen(cells, weights) };
    for (index, range) in states.ranges().enumerate() {
        let (first, more) = (*range.start(), range.end() - range.start());
        for (weight, &cell) in weights.iter_mut().zip(cells) {
            let so_far = if index == 0 { T::default() } else { *weight };
            *weight = so_far.plus(T::new((cell.wrapping_sub(first) <= more).into()));
        }
    }
}

/// Adds each row to the one below it, from the top down.
#[inline(always)]
fn sum_down<S: Simd, T: Lane>(simd: S, table: &mut [T], stride: usize) {
    let len = batch_len::<S, T>();
    let end = table.len() - SPARE;
    // A batch would need sums that it has yet to make.
    if stride < len {
        for first in (stride..end).step_by(stride) {
            let (earlier, row) = table[..first + stride].split_at_mut(first);
            for (entry, &above) in row.iter_mut().zip(&earlier[first - stride..]) {
                *entry = entry.plus(above);
            }
        }
        return;
    }
    for first in (stride..end).step_by(len) {
        store::<S, T>(add::<S, T>(load(simd, table, first), load(simd, table, first - stride)), table, first);
    }
}
