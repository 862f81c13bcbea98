//! The ends of a line: its ghost words, and the columns beyond the western and eastern boundaries.

use super::super::isa::Isa;
use crate::Boundary;

/// A column's place in a line.
#[derive(Clone, Copy)]
struct Spot {
    /// Counted from the western ghost.
    word: usize,
    bit: u32,
}

#[derive(Clone, Copy)]
pub struct Border {
    words: usize,
    /// Where the column after the last is.
    beyond: Spot,
    /// The columns that the western and the eastern boundary show.
    shown: [Spot; 2],
    /// The lowest bit of each band.
    firsts: u64,
    /// The same, or none under the classic boundary.
    shown_mask: u64,
}

impl Border {
    pub fn new(boundary: Boundary, cols: usize, words: usize, folds: usize) -> Self {
        let spot = |col: usize| Spot { word: 1 + col % words, bit: (col / words) as u32 };
        let last = spot(cols - 1);
        let firsts = (0..folds).map(|fold| 1 << (fold * 64 / folds)).sum();
        Self {
            words,
            beyond: Spot { word: last.word + 1, ..last },
            shown: [-1, cols as i64].map(|col| spot(boundary.resolve(col, cols).unwrap_or(0))),
            firsts,
            shown_mask: if boundary == Boundary::Classic { 0 } else { firsts },
        }
    }

    /// The bits that have no column beyond the board in any word.
    pub fn bits_within(&self) -> u64 {
        let count = self.beyond.bit + u32::from(self.beyond.word > self.words);
        self.firsts * u64::MAX.unbounded_shr(64 - count)
    }

    /// Brings it up to date in one of the planes of a line.
    #[inline(always)]
    pub fn draw<I: Isa>(&self, isa: I, line: &mut [u64], plane: usize, planes: usize) {
        // No word is beyond the last, but saying so takes the checks out of the caller's loop.
        let last = line.len().checked_sub(I::LANES).expect("a line has words");
        let at = |word: usize| ((word * planes + plane) * I::LANES).min(last);
        let [west, east] = self.shown;
        let west = isa.load(&line[at(west.word)..]) >> west.bit & self.shown_mask;
        let east = isa.load(&line[at(east.word)..]) >> east.bit & self.shown_mask;
        I::store(isa.load(&line[at(self.words)..]) << 1 & !self.firsts | west, &mut line[at(0)..]);
        I::store(isa.load(&line[at(1)..]) >> 1, &mut line[at(self.words + 1)..]);
        let Spot { word, bit } = self.beyond;
        I::store(isa.load(&line[at(word)..]) & !(self.firsts << bit) | east << bit, &mut line[at(word)..]);
    }
}
