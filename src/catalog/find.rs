use std::path::Path;

use super::{BOARDS, Entry};
use crate::error::{invalid, quoted};
use crate::format::Source;
use crate::{Format, Pattern, Result, World};

/// The text of a file; or, if there is no such file, of the built-in pattern or board or the apgcode of that name.
pub fn find(path: &Path) -> Result<Source> {
    let name = path.to_string_lossy();
    if name == "-" || path.symlink_metadata().is_ok() {
        return Source::load(path);
    }
    let text = if let Some(entry) = Entry::named(&name) {
        entry.0.to_owned()
    } else if let Some((_, text)) = BOARDS.iter().find(|(file, _)| name.strip_prefix("patterns/") == Some(file)) {
        (*text).to_owned()
    } else if Pattern::is_apgcode(&name) {
        World::Pattern(name.parse()?).to_text(Format::Rle)?
    } else if name.contains(['.', '/', '\\']) {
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
