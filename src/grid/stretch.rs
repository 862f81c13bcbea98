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
}
