//! A world as rows of characters.

use std::fmt;

use super::{Board, Pattern, World};
use crate::error::invalid;
use crate::grid::State;
use crate::{Bounds, Result, limits};

impl World {
    /// Refuses a world that has too many squares to write out one by one.
    pub(crate) fn check_printable(&self) -> Result<()> {
        let bounds = self.bounds();
        let limit = limits::PRINTED_SQUARES;
        if bounds.area() > limit {
            let Bounds { rows, cols, .. } = bounds;
            return Err(invalid!("{rows}x{cols} is too large to print: the limit is {limit} squares"));
        }
        Ok(())
    }

    /// Hands each row of a transcript to `line`, with `empty` in place of any `-`.
    pub(crate) fn transcript_lines<E>(&self, empty: u8, line: &mut dyn FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let palette = self.rule().palette();
        let symbols: Vec<String> = State::all(palette.states()).map(|state| palette.symbol(state)).collect();
        if symbols.iter().all(|symbol| symbol.len() == 1) {
            let bytes: Vec<u8> = symbols.concat().bytes().map(|byte| if byte == b'-' { empty } else { byte }).collect();
            return self.lines(&bytes, line);
        }
        let numbers: Vec<u8> = (0..=u8::MAX).collect();
        self.lines(&numbers, &mut |states| {
            line(states.iter().map(|&state| symbols[usize::from(state)].as_str()).collect::<String>().as_bytes())
        })
    }

    /// Hands each row within the bounds to `line` as text, with one of the `symbols` for each state.
    pub(crate) fn lines<E>(&self, symbols: &[u8], line: &mut dyn FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let bounds = self.bounds();
        // Whole words are drawn, and the row is then cut out of them.
        let first_strip = bounds.left >> 6;
        let skipped = (bounds.left & 63) as usize;
        let mut text = vec![[0; 64]; (skipped + bounds.cols as usize).div_ceil(64)];
        let mut words = self.words(bounds).peekable();
        for row in bounds.top..bounds.bottom() {
            text.as_flattened_mut().fill(symbols[0]);
            while let Some(word) = words.next_if(|word| word.row == row) {
                text[(word.strip - first_strip) as usize] = word.to_text(symbols);
            }
            line(&text.as_flattened()[skipped..][..bounds.cols as usize])?;
        }
        Ok(())
    }
}

/// The rows as in a transcript, with no line break after the last. Beyond 10⁸ squares, only the size.
impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Err(too_large) = self.check_printable() {
            return write!(f, "({too_large})");
        }
        let mut separator = "";
        self.transcript_lines(b'-', &mut |line| {
            write!(f, "{separator}{}", String::from_utf8_lossy(line))?;
            separator = "\n";
            Ok(())
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        World::from(self.clone()).fmt(f)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        World::from(self.clone()).fmt(f)
    }
}
