//! Telling a format from the content. A file with a mistake should still reach the parser that can name it.

use super::source::is_separator;
use super::{Format, Source, life, map, plaintext, rle};
use crate::Result;

/// How the record of a game begins.
pub const RECORD: &str = "lifeloom game ";

/// How many lines decide, not counting comments.
const SAMPLE: usize = 12;

pub fn format(source: &Source) -> Result<Format> {
    let Some(first) = source.filled_lines().next() else {
        return Err(source.error(&source.text, "expected a board or a pattern, but the file is empty"));
    };
    for (magic, name) in [("[M2]", "macrocell"), ("#MCell", "MCell")] {
        if first.starts_with(magic) {
            return Err(
                source.error(first, format_args!("Lifeloom lacks the {name} format; have Golly save it as RLE"))
            );
        }
    }
    if first.starts_with(RECORD) {
        return Err(source.error(first, "this is the record of a game, which `replay` and `play` read"));
    }
    if life::has_header(first) {
        return Ok(Format::Life);
    }
    let lines: Vec<&str> = source.filled_lines().filter(|line| !line.starts_with(['#', '!'])).take(SAMPLE).collect();
    let has_numbers = lines.iter().any(|line| is_numbers(line));
    // After a `!`, a row such as `2.3o` is dblife.
    let is_runs = |line: &&str| rle::is_runs(line) && (!first.starts_with('!') || line.contains(['$', '!']));
    if lines.iter().any(|line| rle::is_header(line)) || lines.first().is_some_and(is_runs) {
        return Ok(Format::Rle);
    }
    let is_plaintext = |line: &str| line.starts_with('!') || line.bytes().all(|byte| b".O*".contains(&byte));
    let has_stars = lines.iter().any(|line| line.contains('*') && line.split(is_separator).all(is_plaintext));
    let mut comments = source.filled_lines().take_while(|line| line.starts_with('#'));
    if comments.any(life::is_block_start) && (has_stars || lines.iter().all(|line| is_plaintext(line))) {
        return Ok(Format::Life);
    }
    let is_dblife = first.starts_with('!') || plaintext::is_cursor_move(first);
    if !has_numbers && (is_dblife || has_stars || source.lines().all(is_plaintext)) {
        return Ok(Format::Plaintext);
    }
    let rows = lines.iter().filter(|line| map::is_row(line)).count();
    let numbers = lines.iter().filter(|line| is_numbers(line)).flat_map(|line| line.split(is_separator));
    let (count, all_cells) = numbers
        .filter(|number| !number.is_empty())
        .take(99)
        .fold((0, true), |(count, all), number| (count + 1, all && matches!(number, "0" | "1" | "2")));
    // A map has two numbers, which may happen to be as small as cells.
    let ends_in_numbers = lines.last().is_some_and(|line| is_numbers(line));
    let spaced_digits = |line: &&str| {
        line.len() > 4 && line.bytes().filter(|byte| b"012 ,;\t".contains(byte)).count() * 5 > line.len() * 4
    };
    let is_integers = count > 2 + rows
        || rows == 0 && (all_cells && ends_in_numbers || count != 2 && lines.iter().any(spaced_digits));
    Ok(if is_integers { Format::Integers } else { Format::Map })
}

fn is_numbers(line: &str) -> bool {
    line.chars().all(|c| c.is_ascii_digit() || is_separator(c))
}
