use std::ops::Range;

use super::bits::{gather, ones, spread};
use super::planes::live_state;
use super::{Bounds, Planes, State, Stretch};

/// The 64 squares of `row` that begin at column `64 * strip`.
///
/// A set of its squares is a `u64`, with the leftmost in bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    pub row: i64,
    pub strip: i64,
    pub planes: Planes,
}

impl Word {
    /// A word with `state` on some `squares`, and the rest empty.
    #[inline]
    pub fn new(row: i64, strip: i64, squares: u64, state: State) -> Self {
        Self { row, strip, planes: Planes::filled(squares, state) }
    }

    /// The word of a single cell.
    #[inline]
    pub fn cell(row: i64, col: i64, state: State) -> Self {
        Self::new(row, col >> 6, 1 << (col & 63), state)
    }

    /// The words of a run of like cells in a row, left to right.
    #[inline]
    pub fn run(row: i64, cols: Range<i64>, state: State) -> impl Iterator<Item = Self> {
        let mut col = cols.start;
        std::iter::from_fn(move || {
            if col >= cols.end {
                return None;
            }
            let first_bit = col & 63;
            let len = (cols.end - col).min(64 - first_bit);
            let word = Self::new(row, col >> 6, u64::MAX >> (64 - len) << first_bit, state);
            col += len;
            Some(word)
        })
    }

    /// From up to 64 characters, and the `symbols` that stand for the states. Any other character is an empty square.
    #[inline]
    pub fn from_text(row: i64, strip: i64, text: &[u8], symbols: &[u8]) -> Self {
        let mut padded = [symbols[0]; 64];
        padded[..text.len()].copy_from_slice(text);
        let mut word = Self::new(row, strip, 0, State::EMPTY);
        for state in State::live(symbols.len()) {
            let symbol = symbols[state.index()];
            let matches: [u64; 8] = bytemuck::cast(padded.map(|byte| u8::from(byte == symbol)));
            word.add(u64::from_le_bytes(matches.map(|eight| gather(u64::from_le(eight)))), state);
        }
        word
    }

    /// The reverse of [`Word::from_text`].
    #[inline]
    pub fn to_text(self, symbols: &[u8]) -> [u8; 64] {
        if symbols.len() > 3 {
            return self.states().map(|state| symbols[usize::from(state)]);
        }
        // For so few states this is quicker than looking up each square.
        let mut text = [spread(u8::MAX) * u64::from(symbols[0]); 8];
        for state in State::live(symbols.len()) {
            let squares = self.squares_of(state);
            if squares == 0 {
                continue;
            }
            let change = u64::from(symbols[0] ^ symbols[state.index()]);
            for (eight, squares) in text.iter_mut().zip(squares.to_le_bytes()) {
                *eight ^= spread(squares) * change;
            }
        }
        bytemuck::cast(text.map(u64::to_le))
    }

    /// Its row and strip, by which words are in reading order.
    #[inline]
    pub fn place(&self) -> (i64, i64) {
        (self.row, self.strip)
    }

    #[inline]
    pub fn stretch(&self) -> Stretch {
        Stretch { row: self.row, strip: self.strip, live: self.live() }
    }

    /// The column of one of its squares.
    #[inline]
    pub fn col(&self, bit: u32) -> i64 {
        64 * self.strip + i64::from(bit)
    }

    /// The squares that are not empty.
    #[inline]
    pub fn live(&self) -> u64 {
        self.planes.live()
    }

    /// The squares that hold `state`.
    #[inline]
    pub fn squares_of(&self, state: State) -> u64 {
        self.planes.squares_of(state)
    }

    /// Puts `state` on some `squares`, which must be empty.
    #[inline]
    pub fn add(&mut self, squares: u64, state: State) {
        self.planes.add(squares, state);
    }

    /// The number of each square's state.
    #[inline]
    pub fn states(&self) -> [u8; 64] {
        self.planes.to_states()
    }

    /// With all the squares within `area` empty.
    pub fn without(self, area: Bounds) -> Self {
        let squares = if (area.top..area.bottom()).contains(&self.row) { area.squares_in(self.strip) } else { 0 };
        Self { planes: self.planes.map(|bits| bits & !squares), ..self }
    }

    /// With every live cell turned into `state`.
    pub fn colored(self, state: State) -> Self {
        Self::new(self.row, self.strip, self.live(), state)
    }

    /// The two words that this one straddles once it is moved. Either may be empty.
    pub fn shifted(self, rows: i64, cols: i64) -> [Self; 2] {
        let row = self.row + rows;
        let strip = self.strip + (cols >> 6);
        let wide = |bits: u64| u128::from(bits) << (cols & 63);
        [
            Self { row, strip, planes: self.planes.map(|bits| wide(bits) as u64) },
            Self { row, strip: strip + 1, planes: self.planes.map(|bits| (wide(bits) >> 64) as u64) },
        ]
    }

    /// The row, column and state of each live cell, left to right.
    pub fn cells(self) -> impl Iterator<Item = (i64, i64, State)> {
        ones(self.live()).map(move |bit| (self.row, self.col(bit), self.planes.get(bit)))
    }

    /// Each live state that it has, with its squares.
    #[inline]
    pub fn by_state(self) -> impl Iterator<Item = (State, u64)> {
        self.planes.by_state()
    }

    /// The columns and state of each run of like live cells, left to right.
    #[inline]
    pub fn runs(self) -> impl Iterator<Item = (Range<i64>, State)> {
        let mut rest = self.live();
        // The squares that differ from the one to their left.
        let edges = self.planes.upper().fold(rest ^ rest << 1, |edges, bits| edges | bits ^ bits << 1);
        std::iter::from_fn(move || {
            let first = ones(rest).next()?;
            let end = (edges & u64::MAX << first << 1).trailing_zeros();
            rest &= u64::MAX.unbounded_shl(end);
            Some((self.col(first)..self.col(end), live_state(self.planes.upper(), first)))
        })
    }
}
