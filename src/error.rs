//! Errors, and the wording that their messages share.

use std::fmt::{self, Write};
use std::io;

use unicode_width::UnicodeWidthStr;

/// The result of a fallible Lifeloom function.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. The message names the place and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument makes no sense, or is beyond a limit. Your own strategies and consoles can fail with this too.
    #[error("{0}")]
    Invalid(String),
    /// A text has a mistake at a known place.
    #[error("{0}")]
    Syntax(Box<SyntaxError>),
    /// A file could not be read or written.
    #[error("{action}: {cause}")]
    #[non_exhaustive]
    Io {
        /// What was being done, and to which file.
        action: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The system refused the memory for something within the limits.
    #[error("not enough memory for something of this size")]
    OutOfMemory,
    /// A strategy used up its budget.
    #[error("the budget for this move is spent")]
    BudgetSpent,
    /// [`set_interrupted`](crate::set_interrupted) asked all work to stop.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// Labels an I/O error. One that only wraps an [`Error`], to get it through a `Write`, is unwrapped instead.
    pub(crate) fn io(action: impl fmt::Display, cause: io::Error) -> Self {
        cause.downcast().unwrap_or_else(|cause| Self::Io { action: printable(&action.to_string()), cause })
    }
}

impl From<std::collections::TryReserveError> for Error {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Builds an [`Error::Invalid`] as `format!` builds a string.
macro_rules! invalid {
    ($($message:tt)*) => { $crate::Error::Invalid(format!($($message)*)) };
}
pub(crate) use invalid;

/// A mistake in a board file or a script. It prints with the offending line and a caret.
#[derive(Clone, Debug)]
pub struct SyntaxError {
    file: String,
    line: usize,
    column: usize,
    message: String,
    excerpt: String,
    caret: usize,
}

impl SyntaxError {
    /// Characters shown on each side of the mistake, since a line may be a million long.
    const CONTEXT: usize = 60;

    /// A mistake at `line` and `column` of `text`, both counted from 1.
    pub(crate) fn new(file: &str, text: &str, line: usize, column: usize, message: impl fmt::Display) -> Self {
        let whole = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let skipped = column.saturating_sub(1 + Self::CONTEXT);
        let mut rest = whole.chars().skip(skipped).map(|c| if c == '\t' { ' ' } else { c });
        let mut before = String::from(if skipped > 0 { "..." } else { "" });
        before.extend(rest.by_ref().take(column.saturating_sub(1 + skipped)));
        let mut after: String = rest.by_ref().take(Self::CONTEXT).collect();
        if rest.next().is_some() {
            after.push_str("...");
        }
        let before = printable(&before);
        Self {
            file: printable(file),
            line,
            column,
            message: printable(&message.to_string()),
            caret: before.width(),
            excerpt: before + &printable(&after),
        }
    }

    /// The path of the file, or the name that its text was given.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, message, excerpt, caret } = self;
        writeln!(f, "{file}:{line}:{column}: {message}")?;
        writeln!(f, "{line:>5} | {excerpt}")?;
        write!(f, "{:margin$} | {:caret$}^", "", "", margin = line.to_string().len().max(5))
    }
}

impl From<SyntaxError> for Error {
    fn from(error: SyntaxError) -> Self {
        Self::Syntax(Box::new(error))
    }
}

/// `text` with its control characters spelled out, so that a terminal shows them rather than obeys them.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && !matches!(c, '\n' | '\t') {
            let _ = write!(shown, "{}", c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A user's text in backticks, shortened and harmless, for use in a message.
pub(crate) fn quoted(text: &str) -> String {
    let mut chars = text.chars();
    let start: String = chars.by_ref().take(60).collect();
    format!("`{}{}`", printable(&start), if chars.next().is_some() { "..." } else { "" })
}

/// "; did you mean `glider`?" if one of `names` is close to `typed`, else nothing.
pub(crate) fn suggestion<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = typed.chars().take(60).flat_map(char::to_lowercase).collect();
    names
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name))
        .filter(|&(likeness, _)| likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| format!("; did you mean `{name}`?"))
        .unwrap_or_default()
}
