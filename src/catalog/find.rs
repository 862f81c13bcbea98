use std::path::Path;

use super::{BOARDS, Entry};
use crate::error::{invalid, quoted};
use crate::format::Source;
use crate::{Format, Pattern, Result, World};

/// The text of a file; or, if there is no such file, of the built-in pattern or board or the apgcode of that name.
pub fn find(path: &Path) -> Result<Source> {
    let name = path.to_string_lossy();
    if name == "-" || path.symlink_metadata().is_ok() && !path.is_dir() {
        return Source::load(path);
    }
    let text = if let Some(entry) = Entry::named(&name) {
        entry.0.to_owned()
    } else if let Some((_, text)) = BOARDS.iter().find(|(file, _)| name.strip_prefix("patterns/") == Some(file)) {
        (*text).to_owned()
    } else if Pattern::is_apgcode(&name) {
        World::Pattern(name.parse()?).to_text(Format::Rle)?
    } else if BOARDS.iter().any(|(file, _)| name == *file) {
        // Someone's own file of that name must never be replaced by ours unnoticed.
        return Err(invalid!("there is no file {name} here; the built-in one is patterns/{name}"));
    } else if path.is_dir() || name.contains(['.', '/', '\\']) {
        return Source::load(path);
    } else {
        return Err(invalid!(
            "there is no file or built-in pattern named {}{}",
            quoted(&name),
            Entry::suggestion(&name)
        ));
    };
    Ok(Source { name: name.into_owned(), text })
}
