//! The file of one process and one sweep. Each line is a checksum, a space and some JSON.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value as Json;

use super::inputs::{Inputs, digest};
use super::schema::{Batch, Header, Trial};
use crate::Result;
use crate::format::cannot_write;
use crate::lab::Outcome;

/// Where this process stores the trials of one sweep. The file is made when there is one to store.
pub struct Log {
    folder: PathBuf,
    prefix: String,
    header: Header,
    logged: Inputs,
    file: Option<File>,
}

impl Log {
    pub(super) fn new(folder: &Path, prefix: String, header: Header) -> Self {
        Self { folder: folder.to_owned(), prefix, header, logged: Inputs::new(), file: None }
    }

    /// Stores finished trials, with those of the `inputs` that are new.
    pub fn append(&mut self, trials: &[(u64, Outcome)], mut inputs: Inputs) -> Result<()> {
        if trials.is_empty() {
            return Ok(());
        }
        inputs.retain(|input, digest| self.logged.get(input) != Some(digest));
        self.logged.extend(inputs.clone());
        let batch =
            Batch { inputs, trials: trials.iter().map(|(index, outcome)| Trial::pack(*index, outcome)).collect() };
        self.write(&batch).map_err(cannot_write(&self.folder))
    }

    fn write(&mut self, batch: &Batch) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let created = self.create()?;
                self.file.insert(created)
            }
        };
        write_line(file, batch)
    }

    fn create(&self) -> io::Result<File> {
        let mut naming = tempfile::Builder::new();
        naming.prefix(&self.prefix).suffix(".log");
        let (mut file, _) = naming.make_in(&self.folder, |path| File::create_new(path))?.keep()?;
        write_line(&mut file, &self.header)?;
        Ok(file)
    }
}

fn write_line(file: &mut File, content: &impl Serialize) -> io::Result<()> {
    let json = serde_json::to_string(content)?;
    file.write_all(format!("{} {json}\n", digest(json.as_bytes())).as_bytes())
}

/// The JSON of each line of a log, up to the first that is torn or damaged.
///
/// The lines after that are of no use, since it may have named inputs that their trials relied on.
pub fn read(path: &Path) -> io::Result<impl Iterator<Item = io::Result<Json>> + use<>> {
    let lines = BufReader::new(File::open(path)?).split(b'\n');
    Ok(lines.map_while(|line| line.map(|line| verified(&line)).transpose()))
}

fn verified(line: &[u8]) -> Option<Json> {
    let (checksum, json) = std::str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
    if checksum == digest(json.as_bytes()) { serde_json::from_str(json).ok() } else { None }
}
