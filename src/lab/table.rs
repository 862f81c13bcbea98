use std::sync::Arc;

use super::column::Column;
use super::{Name, Row, Value};
use crate::error::{invalid, quoted, suggestion};
use crate::{Result, budget};

/// Named columns of equal length. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(super) columns: Vec<(Name, Arc<Column>)>,
    len: usize,
}

impl Table {
    /// `len` rows, and no columns yet.
    pub fn blank(len: usize) -> Self {
        Self { columns: Vec::new(), len }
    }

    pub fn from_rows(rows: impl IntoIterator<Item = Row>) -> Result<Self> {
        let mut table = Self::default();
        rows.into_iter().try_for_each(|row| table.push(row))?;
        Ok(table)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(name, _)| &**name)
    }

    pub(super) fn column(&self, name: &str) -> Result<&Arc<Column>> {
        self.columns.iter().find(|(own, _)| **own == *name).map(|(_, column)| column).ok_or_else(|| {
            let all = self.names().map(quoted).collect::<Vec<_>>().join(", ");
            let others = if all.is_empty() { "nor any other".to_owned() } else { format!("only {all}") };
            invalid!("the table has no column {}, {others}{}", quoted(name), suggestion(name, self.names()))
        })
    }

    pub fn values(&self, name: &str) -> Result<impl ExactSizeIterator<Item = Value>> {
        Ok(self.column(name)?.values())
    }

    pub fn row(&self, index: usize) -> Row {
        self.columns.iter().map(|(name, column)| (name.clone(), column.get(index))).collect()
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        (0..self.len).map(|index| self.row(index))
    }

    /// Fills in a row, and adds any columns that it needs.
    pub fn set(&mut self, index: usize, row: Row) -> Result<()> {
        let mut next = 0;
        for (name, value) in row {
            let column = self.place_of(name, next)?;
            Arc::make_mut(&mut self.columns[column].1).set(index, value)?;
            next = column + 1;
        }
        Ok(())
    }

    /// Where a column is, once it is added if need be. Names mostly come in order, so the search has a `start`.
    fn place_of(&mut self, name: Name, start: usize) -> Result<usize> {
        let count = self.columns.len();
        let column = (start..count).chain(0..start).find(|&column| self.columns[column].0 == name).unwrap_or(count);
        if column == count {
            self.columns.push((name, Arc::new(Column::new(self.len)?)));
        }
        Ok(column)
    }

    /// Adds rows of missing values.
    fn grow(&mut self, rows: usize) -> Result<()> {
        budget::spend(rows as u64)?;
        self.len += rows;
        self.columns.iter_mut().try_for_each(|(_, column)| Arc::make_mut(column).grow(self.len))
    }

    pub fn push(&mut self, row: Row) -> Result<()> {
        self.grow(1)?;
        self.set(self.len - 1, row)
    }

    /// Adds the rows of another table, and any columns that they need.
    pub fn append(&mut self, other: &Self) -> Result<()> {
        let (first, mut next) = (self.len, 0);
        self.grow(other.len)?;
        for (name, values) in &other.columns {
            let place = self.place_of(name.clone(), next)?;
            let column = Arc::make_mut(&mut self.columns[place].1);
            (first..).zip(values.values()).try_for_each(|(row, value)| column.set(row, value))?;
            next = place + 1;
        }
        Ok(())
    }

    /// The same with a column added at the end, or put in place of one of that name.
    pub fn with_column<E: From<crate::Error>>(
        &self,
        name: &str,
        mut value: impl FnMut(usize) -> Result<Value, E>,
    ) -> Result<Self, E> {
        let mut table = self.clone();
        let mut column = Column::new(self.len)?;
        for row in 0..self.len {
            column.set(row, value(row)?)?;
        }
        match table.columns.iter_mut().find(|(own, _)| **own == *name) {
            Some((_, old)) => *old = Arc::new(column),
            None => table.columns.push((name.into(), Arc::new(column))),
        }
        Ok(table)
    }

    /// Only these columns, in this order.
    pub fn select(&self, names: &[String]) -> Result<Self> {
        let mut table = Self::blank(self.len);
        for name in names {
            if table.column(name).is_ok() {
                return Err(invalid!("the column {} is named twice", quoted(name)));
            }
            table.columns.push((name.as_str().into(), self.column(name)?.clone()));
        }
        Ok(table)
    }

    /// Only these rows, in this order.
    pub fn picked(&self, rows: &[usize]) -> Result<Self> {
        let pick = |(name, column): &(Name, Arc<Column>)| {
            Ok((name.clone(), Arc::new(Column::from_values(rows.iter().map(|&row| column.get(row)))?)))
        };
        Ok(Self { columns: self.columns.iter().map(pick).collect::<Result<_>>()?, len: rows.len() })
    }

    /// How many rows have no value, or NaN, in one of some columns.
    pub fn rows_lacking(&self, names: &[&str]) -> Result<usize> {
        let columns: Vec<_> = names.iter().map(|name| self.column(name)).collect::<Result<_>>()?;
        Ok((0..self.len).filter(|&row| columns.iter().any(|column| column.is_missing(row))).count())
    }

    /// The first `count` rows in the order of a column.
    pub fn first_by(&self, name: &str, count: usize, descending: bool) -> Result<Self> {
        let order = self.order(name, descending)?;
        self.picked(&order[..count.min(order.len())])
    }

    /// The numbers of the rows in the order of a column. Ties keep their order, and missing values come last.
    fn order(&self, name: &str, descending: bool) -> Result<Vec<usize>> {
        let column = self.column(name)?;
        let is_missing = |&row: &usize| column.is_missing(row);
        let mut rows = Vec::new();
        rows.try_reserve_exact(self.len)?;
        rows.extend((0..self.len).filter(|row| !is_missing(row)));
        rows.sort_unstable_by(|&a, &b| {
            let order = column.get(a).compare(&column.get(b));
            let order = if descending { order.reverse() } else { order };
            order.then(a.cmp(&b))
        });
        rows.extend((0..self.len).filter(is_missing));
        Ok(rows)
    }
}
