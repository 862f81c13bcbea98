//! What a script has read and written, so that a checkpoint can tell when its inputs change.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::folder::{files, folders};
use super::{Script, current};
use crate::catalog;
use crate::lab::{Input, Inputs, digest};

#[derive(Default)]
pub struct InputLog {
    /// What the script itself has read, and what its trials have. Which trials run differs from one process to the next.
    pub outside_trials: Inputs,
    pub within_trials: Inputs,
    pub files_read: FxHashSet<PathBuf>,
    pub files_written: FxHashSet<PathBuf>,
}

impl InputLog {
    pub fn note(&mut self, input: Input, content: &str) {
        let inputs = if current::is_in_trial() { &mut self.within_trials } else { &mut self.outside_trials };
        let digest = match (&input, inputs.get(&input)) {
            // What the script wrote itself is a result, and may well differ on a rerun.
            (Input::File(path) | Input::Exists(path), _) if self.files_written.contains(Path::new(path)) => return,
            // A question may be asked many times, and every answer counts.
            (Input::Answer(_), Some(earlier)) => digest(format!("{earlier}{content}").as_bytes()),
            _ => digest(content.as_bytes()),
        };
        inputs.insert(input, digest);
    }
}

/// The digest that an input would have if it were read now, by a script in the folder `home`.
pub fn current_digest(input: &Input, home: &Path, checkpoint: Option<&Path>) -> Option<String> {
    let content = match input {
        Input::File(path) => catalog::find(Path::new(path)).ok()?.text,
        Input::Folder(folder) => files(folder, checkpoint).ok()?.join("\n"),
        Input::Folders(folder) => folders(folder, checkpoint).ok()?.join("\n"),
        Input::Exists(path) => Path::new(path).is_file().to_string(),
        Input::Import(name) => Script::imported(Some(home), name).ok()?.identity().to_owned(),
        Input::Answer(_) => return None,
    };
    Some(digest(content.as_bytes()))
}
