//! Answers as people type them.

use std::path::{self, Path, PathBuf};

use crate::Result;
use crate::error::{invalid, quoted};
use crate::world::check_density;

/// A density as people type it: `0.3`, `.3`, `0,3` or `30%`.
pub fn parse_density(text: &str) -> Result<f64> {
    let typed = text.trim().replace(',', ".");
    // An exponent, where dividing by 100 would round twice.
    let number = match typed.strip_suffix('%') {
        Some(percent) => format!("{}e-2", percent.trim()),
        None => typed,
    };
    let density =
        number.parse().map_err(|_| invalid!("a density is a number such as 0.3 or 30%, not {}", quoted(text)))?;
    check_density(density)
}

/// A path as people type it, or as a terminal pastes a file that is dragged into it.
pub fn parse_path(text: &str) -> Result<PathBuf> {
    let text = text.trim();
    let path = if Path::new(text).exists() { text.to_owned() } else { unescaped(text) };
    if path.is_empty() || path == "-" {
        return Err(invalid!("expected the name of a file"));
    }
    if let Some(rest) = path.strip_prefix('~')
        && (rest.is_empty() || rest.starts_with(path::is_separator))
        && let Some(home) = std::env::home_dir()
    {
        return Ok(home.join(rest.trim_start_matches(path::is_separator)));
    }
    Ok(path.into())
}

/// Without the quotes or backslashes that protect a path from a shell.
fn unescaped(text: &str) -> String {
    for (open, close) in [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')] {
        if let Some(inner) = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)) {
            return inner.replace(r"'\''", "'");
        }
    }
    if cfg!(windows) {
        // There a backslash parts folders, so it escapes only a space.
        text.replace(r"\ ", " ")
    } else {
        text.split(r"\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join(r"\")
    }
}
