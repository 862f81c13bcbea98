//! The rows that trials give, gathered in any order and laid out in that of the trials.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Row, Sweep, Table};
use crate::Result;

/// What one trial gives.
#[derive(Clone, Debug)]
pub enum Outcome {
    Row(Row),
    /// Any number of rows.
    Rows(Table),
}

impl Outcome {
    /// A table with no rows gives no columns either, as it could not from a checkpoint.
    pub fn rows(table: Table) -> Self {
        Self::Rows(if table.len() == 0 { Table::default() } else { table })
    }

    pub fn has_column(&self, name: &str) -> bool {
        match self {
            Self::Row(row) => row.iter().any(|(own, _)| **own == *name),
            Self::Rows(table) => table.names().any(|own| own == name),
        }
    }

    pub fn into_rows(self) -> Vec<Row> {
        match self {
            Self::Row(row) => vec![row],
            Self::Rows(table) => table.rows().collect(),
        }
    }
}

pub struct Results {
    /// A row for each trial, so that millions of single rows need no sorting; and after those, any others as they came.
    table: Table,
    /// Where the others are, by their trials.
    others: BTreeMap<u64, Range<usize>>,
}

impl Results {
    pub fn new(plan: &Sweep) -> Self {
        Self { table: Table::blank(plan.total as usize), others: BTreeMap::new() }
    }

    pub fn set(&mut self, trial: u64, outcome: Outcome) -> Result<()> {
        match outcome {
            Outcome::Row(row) => self.table.set(trial as usize, row),
            Outcome::Rows(rows) => {
                self.others.insert(trial, self.table.len()..self.table.len() + rows.len());
                self.table.append(&rows)
            }
        }
    }

    pub fn into_table(self, plan: &Sweep) -> Result<Table> {
        if self.others.is_empty() {
            return plan.table(self.table, &|row| row as u64);
        }
        let (mut rows, mut trials) = (Vec::new(), Vec::new());
        rows.try_reserve_exact(self.table.len())?;
        trials.try_reserve_exact(self.table.len())?;
        for trial in 0..plan.total {
            rows.extend(self.others.get(&trial).cloned().unwrap_or(trial as usize..trial as usize + 1));
            trials.resize(rows.len(), trial);
        }
        plan.table(self.table.picked(&rows)?, &|row| trials[row])
    }
}
