//! Which format a table's file has.

use std::path::Path;

use super::{Table, csv, jsonl};
use crate::Result;
use crate::error::{invalid, quoted};
use crate::format::{self, Source};

impl Table {
    /// Reads CSV or JSON Lines, as told from the content.
    pub fn from_source(source: &Source) -> Result<Self> {
        // A JSON array goes to the reader that can say what is wrong with it.
        if source.text.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).starts_with('{') {
            jsonl::read(source)
        } else {
            csv::read(source)
        }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        match format::extension(path).as_str() {
            "csv" => format::replace(path, &mut |out| csv::write(self, out)),
            "jsonl" => format::replace(path, &mut |out| jsonl::write(self, out)),
            _ => {
                Err(invalid!("cannot tell the format of {}: end it in .csv or .jsonl", quoted(&path.to_string_lossy())))
            }
        }
    }
}
