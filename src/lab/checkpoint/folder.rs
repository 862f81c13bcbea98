//! Opening a checkpoint, and refusing one whose trials would not be this run's.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::inputs::{Input, Inputs, digest};
use super::log::{self, Log};
use super::schema::{Batch, Header, Manifest, VERSION};
use crate::error::{invalid, printable, quoted};
use crate::format::{cannot_write, make_folder, with_draft};
use crate::lab::Outcome;
use crate::{Error, Result, budget};

const MANIFEST: &str = "checkpoint.json";

/// A folder for the trials of one script, seed and set of parameters.
pub struct Checkpoint {
    folder: PathBuf,
    manifest: Manifest,
}

impl Checkpoint {
    /// Opens the folder, or starts it. With no `seed` it takes the stored one, or else `drawn`.
    pub fn open(folder: &Path, script: &str, params: Json, seed: Option<u64>, drawn: u64) -> Result<Self> {
        let manifest =
            Manifest { version: VERSION, seed: seed.unwrap_or(drawn), script: digest(script.as_bytes()), params };
        let mut checkpoint = Self { folder: folder.to_owned(), manifest };
        let path = folder.join(MANIFEST);
        if !path.exists() {
            // The manifest is looked for again, since another shard may have written it and a log in the meantime.
            if checkpoint.logs("sweep-").is_ok_and(|logs| !logs.is_empty()) && !path.exists() {
                return Err(checkpoint.refusal(&format!("it has trials but no {MANIFEST}")));
            }
            checkpoint.create(&path).map_err(cannot_write(&path))?;
        }
        let stored =
            fs::read(&path).map_err(|cause| Error::io(format_args!("cannot read {}", path.display()), cause))?;
        let stored: Json = serde_json::from_slice(&stored)
            .map_err(|error| checkpoint.refusal(&format!("its {MANIFEST} is damaged: {error}")))?;
        let stored = checkpoint.read_manifest(MANIFEST, stored)?;
        checkpoint.manifest.seed = seed.unwrap_or(stored.seed);
        checkpoint.check(MANIFEST, &stored)?;
        Ok(checkpoint)
    }

    pub fn seed(&self) -> u64 {
        self.manifest.seed
    }

    /// Writes the manifest whole, unless another shard is quicker.
    fn create(&self, path: &Path) -> io::Result<()> {
        make_folder(&self.folder)?;
        with_draft(&self.folder, |mut draft| {
            writeln!(draft, "{:#}", serde_json::to_value(&self.manifest)?)?;
            draft.as_file().sync_data()?;
            match draft.persist_noclobber(path) {
                Err(failure) if !path.exists() => Err(failure.error),
                _ => Ok(()),
            }
        })
    }

    /// The version is looked at first, since a later one may have other fields.
    fn read_manifest(&self, file: &str, stored: Json) -> Result<Manifest> {
        if let Some(version) = stored["lifeloom_checkpoint"].as_u64()
            && version != VERSION
        {
            return Err(
                self.refusal(&format!("its {file} has version {version}, and this release reads version {VERSION}"))
            );
        }
        let damaged = |_| self.refusal(&format!("its {file} lacks a whole number for the version or the seed"));
        serde_json::from_value(stored).map_err(damaged)
    }

    /// Refuses a file whose manifest is not ours.
    fn check(&self, file: &str, stored: &Manifest) -> Result<()> {
        let difference = if stored.script != self.manifest.script {
            "another script".to_owned()
        } else if stored.params != self.manifest.params {
            let mut differing = stored.params.as_object().cloned().unwrap_or_default();
            differing.retain(|name, value| self.manifest.params[name] != *value);
            format!("other parameters, {}", Json::Object(differing))
        } else if stored.seed != self.manifest.seed {
            format!("another seed, {}", stored.seed)
        } else {
            return Ok(());
        };
        Err(self.refusal(&format!("its {file} was made with {difference}")))
    }

    fn refusal(&self, reason: &str) -> Error {
        let folder = quoted(&self.folder.to_string_lossy());
        invalid!(
            "cannot use the checkpoint {folder}: {}. It is left as it is; name another folder to start afresh",
            printable(reason)
        )
    }

    fn logs(&self, prefix: &str) -> io::Result<Vec<PathBuf>> {
        let is_log = |name: &str| name.starts_with(prefix) && name.ends_with(".log");
        let entries = fs::read_dir(&self.folder)?.collect::<io::Result<Vec<_>>>()?;
        Ok(entries
            .iter()
            .filter(|entry| entry.file_name().to_str().is_some_and(is_log))
            .map(fs::DirEntry::path)
            .collect())
    }

    /// Hands the stored trials of the script's `call`th sweep to `found`, and returns a log for more.
    ///
    /// They are refused unless the `plan` and the inputs read `before` it are as they were. What the
    /// trials themselves read is looked at again through `current`.
    pub fn resume(
        &self,
        call: u64,
        plan: &str,
        before: &Inputs,
        current: &dyn Fn(&Input) -> Option<String>,
        found: &mut dyn FnMut(u64, Outcome) -> Result<()>,
    ) -> Result<Log> {
        let prefix = format!("sweep-{call}-");
        let header = Header { manifest: self.manifest.clone(), plan: digest(plan.as_bytes()), inputs: before.clone() };
        let unreadable =
            |cause: io::Error| Error::io(format_args!("cannot read the checkpoint {}", self.folder.display()), cause);
        for path in self.logs(&prefix).map_err(unreadable)? {
            let mut lines = log::read(&path).map_err(unreadable)?;
            let Some(first) = lines.next() else { continue };
            self.check_header(&path, first.map_err(unreadable)?, &header)?;
            for line in lines {
                budget::spend(1)?;
                let batch: Batch = serde_json::from_value(line.map_err(unreadable)?).map_err(|_| self.malformed())?;
                for (input, digest) in &batch.inputs {
                    if current(input).as_ref() != Some(digest) {
                        return Err(self.changed(input));
                    }
                }
                for trial in &batch.trials {
                    let (index, outcome) = trial.unpack().ok_or_else(|| self.malformed())?;
                    found(index, outcome)?;
                }
            }
        }
        Ok(Log::new(&self.folder, prefix, header))
    }

    /// Refuses a log whose header is not the one that this run would write.
    fn check_header(&self, log: &Path, stored: Json, own: &Header) -> Result<()> {
        let file = log.file_name().unwrap_or_default().to_string_lossy();
        self.check(&file, &self.read_manifest(&file, stored["manifest"].clone())?)?;
        let stored: Header = serde_json::from_value(stored).map_err(|_| self.malformed())?;
        for input in own.inputs.keys().chain(stored.inputs.keys()) {
            if stored.inputs.get(input) != own.inputs.get(input) {
                return Err(self.changed(input));
            }
        }
        if stored.plan != own.plan {
            return Err(self.changed(&"sweep"));
        }
        Ok(())
    }

    fn changed(&self, what: &dyn Display) -> Error {
        self.refusal(&format!("it was made with another {what}"))
    }

    fn malformed(&self) -> Error {
        self.refusal("a stored line is malformed")
    }
}
