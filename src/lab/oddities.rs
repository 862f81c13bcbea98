//! What is legal in a table, but is more likely a spreadsheet's doing than data.

use super::{Table, Value, brief};
use crate::error::quoted;

impl Table {
    /// A notice for each column that looks like numbers, but has something else in it and so has no statistics.
    pub fn mixed_columns(&self) -> impl Iterator<Item = String> {
        let is_number = |value: &Value| match value {
            Value::Text(text) => text.trim().replace(',', ".").parse().is_ok_and(f64::is_finite),
            other => other.number().is_some(),
        };
        let mixed = self
            .columns
            .iter()
            .filter(move |(_, column)| !column.is_numeric() && column.values().any(|value| is_number(&value)));
        mixed.filter_map(move |(name, column)| {
            let filled = || column.values().filter(|value| *value != Value::Missing);
            let odd = filled().find(|value| !is_number(value)).or_else(|| filled().next())?;
            Some(format!("the column {} is not numeric: it holds text such as {}", quoted(name), quoted(&brief(&odd))))
        })
    }

    /// A notice if the last row is empty, or looks like the sum of the others.
    pub fn odd_last_row(&self) -> Option<String> {
        let is_label = |text: &str| ["total", "totals", "grand total", "sum"].contains(&text.trim_matches([' ', ':']));
        let mut values = self.row(self.len().checked_sub(1)?).into_iter().map(|(_, value)| value.to_string());
        let row = match values.find(|text| !text.is_empty()) {
            Some(label) => is_label(&label.to_lowercase()).then(|| quoted(&label))?,
            None => "which is empty".to_owned(),
        };
        Some(format!("its last row, {row}, counts as data; `head` or `filter` leaves it out"))
    }
}
