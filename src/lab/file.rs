//! Which format a table's file has.

use std::io::{self, Write};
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

    /// Refuses a name that [`Table::save`] would, before there is anything to lose.
    pub fn check_name(path: &Path) -> Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if let Some(missing) = folder.filter(|folder| !folder.is_dir()) {
            return Err(invalid!("there is no folder {} to save a table in", quoted(&missing.to_string_lossy())));
        }
        writer(path).map(drop)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let write = writer(path)?;
        format::replace(path, &mut |out| write(self, out))
    }
}

type Writer = fn(&Table, &mut dyn Write) -> io::Result<()>;

fn writer(path: &Path) -> Result<Writer> {
    match format::extension(path).as_str() {
        "csv" => Ok(csv::write),
        "jsonl" => Ok(jsonl::write),
        _ => Err(invalid!("cannot tell the format of {}: end it in .csv or .jsonl", quoted(&path.to_string_lossy()))),
    }
}
