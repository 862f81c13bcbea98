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

    /// A notice for a header that looks like data, and for each of the last rows that is empty or looks like a total.
    pub fn odd_rows(&self) -> impl Iterator<Item = String> {
        const LABELS: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];
        let is_numbers = self.names().count() > 0 && self.names().all(|name| name.parse().is_ok_and(f64::is_finite));
        let header = is_numbers.then(|| "its first line is all numbers, but is taken for the header".to_owned());
        let last = (self.len().saturating_sub(3)..self.len()).filter_map(|index| {
            let mut values = self.row(index).into_iter().map(|(_, value)| value.to_string());
            let row = match values.find(|text| !text.is_empty()) {
                Some(label) => {
                    LABELS.contains(&label.to_lowercase().trim_matches([' ', ':'])).then(|| quoted(&label))?
                }
                None => "which is empty".to_owned(),
            };
            Some(format!("row {index}, {row}, counts as data; `head` or `filter` leaves it out"))
        });
        header.into_iter().chain(last)
    }
}
