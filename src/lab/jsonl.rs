//! Tables as JSON Lines: an object for each row.

use std::io::{self, Write};

use serde_json::{Map, Value as Json};

use super::{Table, Value};
use crate::Result;
use crate::format::Source;

pub fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    (0..table.len()).try_for_each(|row| {
        let object: Json = table.columns.iter().map(|(name, column)| (&**name, column.get(row).to_json())).collect();
        writeln!(out, "{object}")
    })
}

pub fn read(source: &Source) -> Result<Table> {
    let mut table = Table::default();
    for line in source.lines().filter(|line| !line.is_empty()) {
        let object: Map<String, Json> = serde_json::from_str(line).map_err(|error| {
            let cause = error.to_string();
            let place = line.get(error.column().saturating_sub(1)..).unwrap_or(line);
            source.error(
                place,
                format_args!(
                    "expected one JSON object on each line: {}",
                    cause.split(" at line").next().unwrap_or_default()
                ),
            )
        })?;
        table.push(object.iter().map(|(name, json)| (name.as_str().into(), Value::from_json(json))).collect())?;
    }
    Ok(table)
}
