use std::ops::Range;

use super::ones;

/// The live squares among the 64 of `row` that begin at column `64 * strip`: a word without its states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Stretch {
    pub row: i64,
    pub strip: i64,
    pub live: u64,
}

impl Stretch {
    /// Its row and strip, by which stretches are in reading order.
    #[inline]
    pub fn place(&self) -> (i64, i64) {
        (self.row, self.strip)
    }

    /// The column of one of its squares.
    #[inline]
    pub fn col(self, bit: u32) -> i64 {
        64 * self.strip + i64::from(bit)
    }

    /// The columns of each run of live squares, left to right.
    #[inline]
    pub fn runs(self) -> impl Iterator<Item = Range<i64>> {
        let (firsts, lasts) = (self.live & !(self.live << 1), self.live & !(self.live >> 1));
        ones(firsts).zip(ones(lasts)).map(move |(first, last)| self.col(first)..self.col(last) + 1)
    }
}
