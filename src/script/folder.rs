use std::ffi::OsStr;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::lab::sort_by;
use crate::{Error, Result, budget};

/// The paths of the files in a folder and in those inside it, in order, without hidden ones.
/// The run's own `checkpoint` is left out too: it grows, so a list with it in would never be the same again.
pub fn files(folder: &str, checkpoint: Option<&Path>) -> Result<Vec<String>> {
    listed(folder, usize::MAX, checkpoint, &|entry| entry.file_type().is_file().then(|| entry.path().as_os_str()))
}

/// The names of the folders that are directly in one, with the same left out.
pub fn folders(folder: &str, checkpoint: Option<&Path>) -> Result<Vec<String>> {
    listed(folder, 1, checkpoint, &|entry| entry.file_type().is_dir().then(|| entry.file_name()))
}

/// What `shown` has to show for the entries down to some depth.
fn listed(
    folder: &str,
    depth: usize,
    checkpoint: Option<&Path>,
    shown: &dyn Fn(&DirEntry) -> Option<&OsStr>,
) -> Result<Vec<String>> {
    let unlisted = |cause: std::io::Error| Error::io(format_args!("cannot list {folder}"), cause);
    // A walk would take a file for a folder with only itself in it.
    std::fs::read_dir(folder).map_err(unlisted)?;
    let is_checkpoint = |entry: &DirEntry| {
        entry.file_type().is_dir()
            && checkpoint.is_some_and(|own| same_file::is_same_file(own, entry.path()).unwrap_or(false))
    };
    let is_hidden = |entry: &DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true);
    let mut list = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry) && !is_checkpoint(entry)) {
        budget::spend(1)?;
        list.extend(
            shown(&entry.map_err(|cause| unlisted(cause.into()))?).map(|text| text.to_string_lossy().into_owned()),
        );
    }
    sort_by(&mut list, String::cmp);
    Ok(list)
}
