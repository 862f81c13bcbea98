use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::lab::sort_by;
use crate::{Error, Result, budget};

/// The paths of the files in a folder and in those inside it, in order, without hidden ones.
/// The run's own `checkpoint` is left out too: it grows, so a list with it in would never be the same again.
pub fn files(folder: &str, checkpoint: Option<&Path>) -> Result<Vec<String>> {
    let unlisted = |cause: std::io::Error| Error::io(format_args!("cannot list {folder}"), cause);
    // A walk would take a file for a folder with only itself in it.
    std::fs::read_dir(folder).map_err(unlisted)?;
    let is_checkpoint = |entry: &DirEntry| {
        entry.file_type().is_dir()
            && checkpoint.is_some_and(|own| same_file::is_same_file(own, entry.path()).unwrap_or(false))
    };
    let is_hidden = |entry: &DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry) && !is_checkpoint(entry);
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown) {
        budget::spend(1)?;
        let entry = entry.map_err(|cause| unlisted(cause.into()))?;
        if entry.file_type().is_file() {
            files.push(entry.path().to_string_lossy().into_owned());
        }
    }
    sort_by(&mut files, String::cmp);
    Ok(files)
}
