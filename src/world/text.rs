//! A world as rows of characters.

use std::fmt;

use super::{Board, Pattern, World};
use crate::error::invalid;
use crate::{Bounds, Result, limits};

impl World {
    /// Refuses a world that has too many squares to write out one by one.
    pub(crate) fn check_printable(&self) -> Result<()> {
        let (bounds, limit) = (self.bounds(), limits::PRINTED_SQUARES);
        if bounds.area() > limit {
            let Bounds { rows, cols, .. } = bounds;
            return Err(invalid!("{rows}x{cols} is too large to print: the limit is {limit} squares"));
        }
        Ok(())
    }

    /// Hands each row within the bounds to `line` as text, with a `symbols` for each kind of cell.
    pub(crate) fn lines<E>(&self, symbols: [u8; 3], mut line: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        /// Each bit of a byte, spread to a byte of its own.
        const SPREAD: [u64; 256] = {
            let (mut table, mut byte) = ([0; 256], 1);
            while byte < 256 {
                table[byte] = table[byte >> 1] << 8 | (byte & 1) as u64;
                byte += 1;
            }
            table
        };
        let bounds = self.bounds();
        let [empty, to_x, to_o] = [symbols[0], symbols[0] ^ symbols[1], symbols[1] ^ symbols[2]].map(u64::from);
        let blank = empty * SPREAD[255];
        // Whole words are drawn, and the row is then cut out of them.
        let (first_strip, skipped) = (bounds.left >> 6, (bounds.left & 63) as usize);
        let mut text = vec![[[0; 8]; 8]; (skipped + bounds.cols as usize).div_ceil(64)];
        let mut words = self.words(bounds).peekable();
        for row in bounds.top..bounds.bottom() {
            text.as_flattened_mut().fill(blank.to_le_bytes());
            while let Some(word) = words.next_if(|word| word.row == row) {
                let [live, o] = word.planes.map(u64::to_le_bytes);
                for (index, eight) in text[(word.strip - first_strip) as usize].iter_mut().enumerate() {
                    let (live, o) = (SPREAD[usize::from(live[index])], SPREAD[usize::from(o[index])]);
                    *eight = (blank ^ (live * to_x) ^ (o * to_o)).to_le_bytes();
                }
            }
            line(&text.as_flattened().as_flattened()[skipped..][..bounds.cols as usize])?;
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
        self.lines(*b"-XO", |line| {
            write!(f, "{}{}", std::mem::replace(&mut separator, "\n"), String::from_utf8_lossy(line))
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
