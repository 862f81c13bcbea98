//! A table in aligned columns, for people.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{Table, Value};
use crate::error::printable;

/// A longer table shows only its two ends, unless it is formatted with `{:#}`.
const MAX_ROWS: usize = 200;
const ROWS_AT_EACH_END: usize = 10;
const MAX_WIDTH: usize = 80;

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_cut = self.len() > MAX_ROWS && !f.alternate();
        let rows: Vec<usize> = if is_cut {
            (0..ROWS_AT_EACH_END).chain(self.len() - ROWS_AT_EACH_END..self.len()).collect()
        } else {
            (0..self.len()).collect()
        };
        let mut lines = vec![String::new(); rows.len() + 1];
        for (name, column) in &self.columns {
            let values: Vec<Value> = rows.iter().map(|&row| column.get(row)).collect();
            let cells: Vec<String> = std::iter::once(one_line(name)).chain(values.iter().map(brief)).collect();
            let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
            for (line, cell) in lines.iter_mut().zip(cells) {
                let padding = " ".repeat(width - cell.width());
                *line += &if column.is_numeric() { format!("{padding}{cell}  ") } else { format!("{cell}{padding}  ") };
            }
        }
        if is_cut {
            lines.insert(1 + ROWS_AT_EACH_END, format!("... {} more rows ...", self.len() - 2 * ROWS_AT_EACH_END));
        }
        f.write_str(&lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n"))
    }
}

/// A value short enough for a cell of a table or a label of a chart.
pub fn brief(value: &Value) -> String {
    match value {
        Value::Missing => "-".to_owned(),
        Value::Float(float) => rounded(*float),
        Value::World(world) => format!("{}x{}, {} alive", world.bounds().rows, world.bounds().cols, world.population()),
        other => one_line(&other.to_string()),
    }
}

/// To five significant digits, or all of those before the point.
pub fn rounded(number: f64) -> String {
    if number == 0.0 || !number.is_finite() {
        // Adding zero turns -0.0 into 0.0.
        return (number + 0.0).to_string();
    }
    if !(1e-6..1e15).contains(&number.abs()) {
        return format!("{number:.4e}");
    }
    let text = format!("{number:.*}", (4.0 - number.abs().log10().floor()).max(0.0) as usize);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text }
}

pub fn one_line(text: &str) -> String {
    let mut chars =
        text.chars().map(|c| if c.is_whitespace() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c });
    let start: String = chars.by_ref().take(MAX_WIDTH).collect();
    printable(&start) + if chars.next().is_some() { "..." } else { "" }
}
