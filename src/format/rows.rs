//! What the two formats that are typed by hand, or kept in a spreadsheet, have in common.

use super::source::{Source, is_separator};
use crate::Result;

/// Whether a line is words, rather than a row with a mistake in it.
pub fn is_title(line: &str) -> bool {
    let cells = line.chars().filter(|&c| "-.xXoO012".contains(c)).count();
    let other_letters = line.chars().filter(|&c| c.is_alphabetic() && !"xXoO".contains(c)).count();
    if line.starts_with(['#', '!']) && other_letters > 0 {
        return true;
    }
    let mut words = line.split(is_separator).filter(|word| !word.is_empty());
    let begins_as_row = words.clone().take(2).all(|word| matches!(word, "0" | "1" | "2"));
    let has_word = words.any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1);
    has_word && !begins_as_row && other_letters >= 2 && 2 * other_letters >= cells
}

/// Refuses a spreadsheet's blank cell, which would shift the rest of its row if it were passed over.
pub fn check_no_blank_field(source: &Source, line: &str, empty: &str) -> Result<()> {
    match line.split([',', ';']).find(|field| field.chars().all(is_separator)) {
        Some(blank) => {
            Err(source.error(blank, format_args!("expected a cell, found none; write {empty} for an empty square")))
        }
        None => Ok(()),
    }
}
