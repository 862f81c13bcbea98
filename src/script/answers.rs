//! Answers as people type them.

use std::path::{self, Path, PathBuf};

use crate::Result;
use crate::error::{invalid, quoted};
use crate::world::check_density;

/// A density as people type it: `0.3`, `.3`, `0,3` or `30%`.
pub fn parse_density(text: &str) -> Result<f64> {
    let typed = text.trim().replace(',', ".");
    // An exponent, where dividing by 100 would round twice.
    let number = typed.strip_suffix('%').map_or(typed.clone(), |percent| format!("{}e-2", percent.trim()));
    check_density(
        number.parse().map_err(|_| invalid!("a density is a number such as 0.3 or 30%, not {}", quoted(text)))?,
    )
}

/// A path as people type it, or as a terminal pastes a file that is dragged into it.
pub fn parse_path(text: &str) -> Result<PathBuf> {
    let text = text.trim();
    let unquoted = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    let path = match unquoted {
        _ if Path::new(text).exists() => text.to_owned(),
        Some(inner) => inner.replace(r"'\''", "'"),
        // On Windows a backslash parts folders, so there it escapes only a space.
        None if cfg!(windows) => text.replace(r"\ ", " "),
        None => text.split(r"\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join(r"\"),
    };
    match (
        path.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(path::is_separator)),
        std::env::home_dir(),
    ) {
        _ if path.is_empty() || path == "-" => Err(invalid!("expected the name of a file")),
        (Some(rest), Some(home)) => Ok(home.join(rest.trim_start_matches(path::is_separator))),
        _ => Ok(path.into()),
    }
}
