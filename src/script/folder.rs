use walkdir::{DirEntry, WalkDir};

use crate::{Error, Result, budget};

/// The paths of the files in a folder and in those inside it, in order, without hidden ones.
pub fn files(folder: &str) -> Result<Vec<String>> {
    let unlisted = |cause: std::io::Error| Error::io(format_args!("cannot list {folder}"), cause);
    // A walk would take a file for a folder with only itself in it.
    std::fs::read_dir(folder).map_err(unlisted)?;
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown) {
        budget::spend(1)?;
        let entry = entry.map_err(|cause| unlisted(cause.into()))?;
        if entry.file_type().is_file() {
            files.push(entry.path().to_string_lossy().into_owned());
        }
    }
    files.sort();
    Ok(files)
}
