//! Finished trials on disk. `docs/formats.md` describes the files.
//!
//! Each process only ever appends to files of its own, so shards need no locks, and a crash can do
//! no more than tear the last line of one. Lines carry a checksum, and a bad one is simply run again.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use super::inputs::{self, Input, Inputs, digest};
use super::{Row, Value};
use crate::error::{invalid, printable, quoted};
use crate::format::{cannot_write, make_folder, with_draft};
use crate::{Error, Result};

const MANIFEST: &str = "checkpoint.json";
const VERSION: u64 = 1;

/// A folder for the trials of one script, seed and set of parameters.
pub struct Checkpoint {
    folder: PathBuf,
    pub seed: u64,
    /// The digest of the script.
    script: String,
    params: Json,
}

impl Checkpoint {
    /// Opens the folder, or starts it. With no `seed` it takes the stored one, or else `drawn`.
    pub fn open(folder: &Path, script: &str, params: Json, seed: Option<u64>, drawn: u64) -> Result<Self> {
        let script = digest(script.as_bytes());
        let mut checkpoint = Self { folder: folder.to_owned(), seed: seed.unwrap_or(drawn), script, params };
        let path = folder.join(MANIFEST);
        if !path.exists() {
            // A shard that started first may have written both since the last line.
            if checkpoint.logs("sweep-").is_ok_and(|logs| !logs.is_empty()) && !path.exists() {
                return Err(checkpoint.refusal(&format!("it has trials but no {MANIFEST}")));
            }
            create(folder, &path, &checkpoint.manifest()).map_err(cannot_write(&path))?;
        }
        let stored =
            fs::read(&path).map_err(|cause| Error::io(format_args!("cannot read {}", path.display()), cause))?;
        let stored: Json = serde_json::from_slice(&stored)
            .map_err(|error| checkpoint.refusal(&format!("its {MANIFEST} is damaged: {error}")))?;
        checkpoint.seed = seed.or(stored["seed"].as_u64()).unwrap_or(drawn);
        checkpoint.check(MANIFEST, &stored).map(|()| checkpoint)
    }

    fn manifest(&self) -> Json {
        json!({ "lifeloom_checkpoint": VERSION, "seed": self.seed, "script": self.script, "params": self.params })
    }

    /// Refuses a file whose manifest is not ours.
    fn check(&self, file: &str, stored: &Json) -> Result<()> {
        let reason = match (stored["lifeloom_checkpoint"].as_u64(), stored["seed"].as_u64()) {
            (Some(version), _) if version != VERSION => {
                format!("has version {version}, and this release reads version {VERSION}")
            }
            (None, _) | (_, None) => "lacks a whole number for the version or the seed".to_owned(),
            _ if stored["script"] != self.script => "was made with another script".to_owned(),
            _ if stored["params"] != self.params => {
                let theirs = stored["params"].as_object().into_iter().flatten();
                let differing = theirs.filter(|&(name, value)| self.params[name] != *value);
                let differing: Json = differing.map(|(name, value)| (name, value.clone())).collect();
                format!("was made with other parameters, {differing}")
            }
            (_, Some(seed)) if seed != self.seed => format!("was made with another seed, {seed}"),
            _ => return Ok(()),
        };
        Err(self.refusal(&format!("its {file} {reason}")))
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
        current: impl Fn(&Input) -> Option<String>,
        mut found: impl FnMut(u64, Row) -> Result<()>,
    ) -> Result<Log> {
        let prefix = format!("sweep-{call}-");
        // Each log repeats the manifest, since logs are copied between folders and a copy replaces that.
        let header =
            json!({ "manifest": self.manifest(), "plan": digest(plan.as_bytes()), "inputs": inputs::pack(before) });
        let unreadable =
            |cause: io::Error| Error::io(format_args!("cannot read the checkpoint {}", self.folder.display()), cause);
        let changed = |what: &dyn Display| self.refusal(&format!("it was made with another {what}"));
        let malformed = || self.refusal("a stored line is malformed");
        for path in self.logs(&prefix).map_err(unreadable)? {
            let mut lines = BufReader::new(File::open(&path).map_err(unreadable)?)
                .split(b'\n')
                .map(|line| line.map(|line| verified(&line)));
            let Some(stored) = lines.next().transpose().map_err(unreadable)?.flatten() else { continue };
            self.check(&path.file_name().unwrap_or_default().to_string_lossy(), &stored["manifest"])?;
            let then = inputs::unpack(&stored["inputs"]).ok_or_else(malformed)?;
            if let Some(input) = before.keys().chain(then.keys()).find(|&input| then.get(input) != before.get(input)) {
                return Err(changed(input));
            }
            if stored["plan"] != header["plan"] {
                return Err(changed(&"sweep"));
            }
            // After a lost line, the inputs that later trials relied on may be unknown.
            for line in lines {
                crate::budget::spend(1)?;
                let Some(batch) = line.map_err(unreadable)? else { break };
                let then = inputs::unpack(&batch["inputs"]).ok_or_else(malformed)?;
                if let Some((input, _)) = then.iter().find(|&(input, digest)| current(input).as_ref() != Some(digest)) {
                    return Err(changed(input));
                }
                for trial in batch["trials"].as_array().into_iter().flatten() {
                    let (index, row) = unpack(trial).ok_or_else(malformed)?;
                    found(index, row)?;
                }
            }
        }
        Ok(Log { folder: self.folder.clone(), prefix, header, logged: Inputs::new(), file: None })
    }
}

/// Writes the manifest whole, unless another shard is quicker.
fn create(folder: &Path, path: &Path, manifest: &Json) -> io::Result<()> {
    make_folder(folder)?;
    with_draft(folder, |mut draft| {
        writeln!(draft, "{manifest:#}")?;
        draft.as_file().sync_data()?;
        draft
            .persist_noclobber(path)
            .map(drop)
            .or_else(|failure| if path.exists() { Ok(()) } else { Err(failure.error) })
    })
}

fn verified(line: &[u8]) -> Option<Json> {
    let (checksum, json) = std::str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
    serde_json::from_str(json).ok().filter(|_| checksum == digest(json.as_bytes()))
}

fn unpack(trial: &Json) -> Option<(u64, Row)> {
    let row = trial[1].as_object()?.iter().map(|(name, json)| Some((name.as_str().into(), Value::unpack(json)?)));
    Some((trial[0].as_u64()?, row.collect::<Option<_>>()?))
}

/// Where this process stores the trials of one sweep. The file is made when there is one to store.
pub struct Log {
    folder: PathBuf,
    prefix: String,
    header: Json,
    logged: Inputs,
    file: Option<File>,
}

impl Log {
    /// Stores finished trials, with those of the `inputs` that are new.
    pub fn append(&mut self, trials: &[(u64, Row)], mut inputs: Inputs) -> Result<()> {
        if trials.is_empty() {
            return Ok(());
        }
        inputs.retain(|input, digest| self.logged.insert(input.clone(), digest.clone()).as_ref() != Some(digest));
        let pack = |(index, row): &(u64, Row)| {
            json!([index, row.iter().map(|(name, value)| (&**name, value.pack())).collect::<Json>()])
        };
        let batch = Json::from_iter([("inputs", inputs::pack(&inputs)), ("trials", trials.iter().map(pack).collect())]);
        self.write(&batch).map_err(cannot_write(&self.folder))
    }

    fn write(&mut self, batch: &Json) -> io::Result<()> {
        let line = |json: &Json| {
            let text = json.to_string();
            format!("{} {text}\n", digest(text.as_bytes()))
        };
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let mut naming = tempfile::Builder::new();
                let (mut file, _) = naming
                    .prefix(&self.prefix)
                    .suffix(".log")
                    .make_in(&self.folder, |path| File::create_new(path))?
                    .keep()?;
                file.write_all(line(&self.header).as_bytes())?;
                self.file.insert(file)
            }
        };
        file.write_all(line(batch).as_bytes())
    }
}
