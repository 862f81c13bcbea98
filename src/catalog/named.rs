//! Patterns and boards by name.

use std::str::FromStr;

use super::{BOARDS, Entry, PATTERNS};
use crate::format::{FindRule, no_files};
use crate::{Board, Document, Error, Pattern, Result};

impl Pattern {
    /// The names of the built-in patterns.
    pub fn names() -> impl Iterator<Item = &'static str> {
        PATTERNS.iter().map(Entry::name)
    }

    /// Parses a pattern, and passes any notice about it to `notify`.
    pub(crate) fn read(text: &str, find_rule: FindRule<'_>, notify: impl FnOnce(&str)) -> Result<Self> {
        let word = text.trim();
        if Self::is_apgcode(word) {
            return Self::from_apgcode(word);
        }
        let could_be_name = word.len() < 100
            && !word.contains(['\n', '$', '!', '='])
            && word.contains(|c: char| c.is_alphabetic() && !"xXoObAB".contains(c));
        let text = if could_be_name { Entry::find(word)?.0 } else { text };
        Document::of_text(text, find_rule)?.into_world(notify).to_pattern()
    }
}

/// From a name, an apgcode, or text in any format, such as a picture or RLE.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, &no_files, |_| ())
    }
}

impl Board {
    /// The opening position of the two-color game.
    pub fn opening() -> Self {
        BOARDS[1].1.parse().expect("the built-in board is well formed")
    }
}
