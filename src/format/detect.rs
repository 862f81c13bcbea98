//! Telling a format from the content. A file with a mistake should still reach the parser that can name it.

use super::source::is_separator;
use super::{Format, Source, life, macrocell, map, mcell, plaintext, rle};
use crate::Result;

/// How the record of a game begins.
pub const RECORD: &str = "lifeloom game ";

/// How many lines decide, not counting comments.
const SAMPLE: usize = 12;

pub fn format(source: &Source) -> Result<Format> {
    let Some(first) = source.filled_lines().next() else {
        return Err(source.error(&source.text, "expected a board or a pattern, but the file is empty"));
    };
    if source.filled_lines().find(|line| !line.starts_with('#')).is_some_and(|line| line.starts_with(macrocell::HEADER))
    {
        return Ok(Format::Macrocell);
    }
    if first.starts_with("@RULE") {
        return Err(source.error(first, "this is a rule file, which `--rule` and `rule` read"));
    }
    if mcell::has_header(first) {
        return Ok(Format::MCell);
    }
    if first.starts_with(RECORD) {
        return Err(source.error(first, "this is the record of a game, which `replay` and `play` read"));
    }
    if life::has_header(first) {
        return Ok(Format::Life);
    }
    let lines: Vec<&str> = source.filled_lines().filter(|line| !line.starts_with(['#', '!'])).take(SAMPLE).collect();
    if is_rle(first, &lines) {
        Ok(Format::Rle)
    } else if is_life_without_header(source, &lines) {
        Ok(Format::Life)
    } else if is_plaintext(source, first, &lines) {
        Ok(Format::Plaintext)
    } else if is_integers(&lines) {
        Ok(Format::Integers)
    } else {
        Ok(Format::Map)
    }
}

fn is_rle(first: &str, lines: &[&str]) -> bool {
    // Below a `!` comment, a row such as `2.3o` is dblife, unless it has a mark that only RLE has.
    let is_runs = |line: &&str| rle::is_runs(line) && (!first.starts_with('!') || line.contains(['$', '!']));
    lines.iter().any(|line| rle::is_header(line)) || lines.first().is_some_and(is_runs)
}

fn is_life_without_header(source: &Source, lines: &[&str]) -> bool {
    let mut comments = source.filled_lines().take_while(|line| line.starts_with('#'));
    comments.any(life::is_block_start) && (has_stars(lines) || lines.iter().all(|line| is_plaintext_line(line)))
}

fn is_plaintext(source: &Source, first: &str, lines: &[&str]) -> bool {
    if lines.iter().any(|line| is_numbers(line)) {
        return false;
    }
    first.starts_with('!')
        || plaintext::is_cursor_move(first)
        || has_stars(lines)
        || source.lines().all(is_plaintext_line)
}

/// Tells an integer file from a map.
fn is_integers(lines: &[&str]) -> bool {
    let map_rows = lines.iter().filter(|line| map::is_row(line)).count();
    let fields = lines.iter().filter(|line| is_numbers(line)).flat_map(|line| line.split(is_separator));
    let numbers: Vec<&str> = fields.filter(|field| !field.is_empty()).take(99).collect();
    // A map has two numbers, and a few more may be rows that were mistyped.
    if numbers.len() > 2 + map_rows {
        return true;
    }
    if map_rows > 0 {
        return false;
    }
    let are_all_cells = numbers.iter().all(|&number| matches!(number, "0" | "1" | "2"));
    let ends_in_numbers = lines.last().is_some_and(|line| is_numbers(line));
    let has_mistyped_row = numbers.len() != 2 && lines.iter().any(|line| is_mostly_integer_cells(line));
    are_all_cells && ends_in_numbers || has_mistyped_row
}

fn is_plaintext_line(line: &str) -> bool {
    line.starts_with('!') || line.bytes().all(|byte| b".O*".contains(&byte))
}

/// Whether any line is a row of plaintext with a `*`, which no other format has.
fn has_stars(lines: &[&str]) -> bool {
    lines.iter().any(|line| line.contains('*') && line.split(is_separator).all(is_plaintext_line))
}

fn is_numbers(line: &str) -> bool {
    line.chars().all(|c| c.is_ascii_digit() || is_separator(c))
}

/// Whether more than four fifths of a line would do in a row of an integer file.
fn is_mostly_integer_cells(line: &str) -> bool {
    let fitting = line.bytes().filter(|byte| b"012 ,;\t".contains(byte)).count();
    line.len() > 4 && fitting * 5 > line.len() * 4
}
