//! What is legal in a table, but is more likely a spreadsheet's doing than data.

use super::{Table, Value, brief};
use crate::error::quoted;

impl Table {
    /// A notice for each column that looks like numbers, but has something else in it and so has no statistics.
    pub fn mixed_columns(&self) -> Vec<String> {
        let mut notices = Vec::new();
        for (name, column) in &self.columns {
            if column.is_numeric() || !column.values().any(|value| looks_like_number(&value)) {
                continue;
            }
            let filled = || column.values().filter(|value| *value != Value::Missing);
            if let Some(example) = filled().find(|value| !looks_like_number(value)).or_else(|| filled().next()) {
                let example = quoted(&brief(&example));
                notices.push(format!("the column {} is not numeric: it holds text such as {example}", quoted(name)));
            }
        }
        notices
    }

    /// A notice for a header that looks like data, and for each of the last rows that is empty or looks like a total.
    pub fn odd_rows(&self) -> Vec<String> {
        const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];
        let mut notices = Vec::new();
        if !self.columns.is_empty() && self.names().all(|name| name.parse().is_ok_and(f64::is_finite)) {
            notices.push("its first line is all numbers, but is taken for the header".to_owned());
        }
        for index in self.len().saturating_sub(3)..self.len() {
            let label = self.row(index).into_iter().map(|(_, value)| value.to_string()).find(|text| !text.is_empty());
            let description = match label {
                Some(label) if TOTALS.contains(&label.to_lowercase().trim_matches([' ', ':'])) => quoted(&label),
                Some(_) => continue,
                None => "which is empty".to_owned(),
            };
            notices.push(format!("row {index}, {description}, counts as data; `head` or `filter` leaves it out"));
        }
        notices
    }
}

fn looks_like_number(value: &Value) -> bool {
    match value {
        Value::Text(text) => text.trim().replace(',', ".").parse().is_ok_and(f64::is_finite),
        other => other.number().is_some(),
    }
}
