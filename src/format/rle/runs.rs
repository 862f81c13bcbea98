//! The runs, as in `bo$2bo$3o!`. They can be many megabytes, so this is a plain loop over bytes.

use crate::format::Source;
use crate::format::source::is_space;
use crate::grid::{CellSetBuilder, State, Word};
use crate::{Result, budget, limits};

/// No run can be longer than a pattern is wide.
const MAX_COUNT: i64 = 2 * limits::COORDINATE + 1;

/// Where the runs go.
#[derive(Clone, Copy)]
pub struct Placement {
    /// The square at which they begin.
    pub corner: (i64, i64),
    /// The rows and columns of the grid that their live cells must keep within, if there is one.
    pub grid: Option<(i64, i64)>,
    /// How many states they may be in.
    pub states: usize,
}

/// How far down and to the right of their corner the live cells reach.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub rows: i64,
    pub cols: i64,
}

/// Hands the cells to `put`. The header's `size` only tells whether a file with no `!` is whole.
pub fn read(
    source: &Source,
    body: &str,
    size: Option<(i64, i64)>,
    placement: Placement,
    put: impl FnMut(Word) -> Result<()>,
) -> Result<Extent> {
    let (row, col) = placement.corner;
    let word = Word::new(row, col >> 6, 0, State::EMPTY);
    let mut reader =
        Reader { source, body, at: 0, count: None, placement, row, col, word, extent: Extent::default(), put };
    loop {
        reader.read_short_runs();
        if matches!(body.as_bytes().get(reader.at), None | Some(b'!')) {
            return reader.finish(size);
        }
        reader.read_character()?;
    }
}

struct Reader<'a, F> {
    source: &'a Source,
    body: &'a str,
    /// The next byte of the body.
    at: usize,
    /// The digits of the run being read, if there were any.
    count: Option<i64>,
    placement: Placement,
    /// The square at which the next run begins.
    row: i64,
    col: i64,
    /// Runs are gathered here until one begins in another word.
    word: Word,
    extent: Extent,
    put: F,
}

impl<F: FnMut(Word) -> Result<()>> Reader<'_, F> {
    /// Reads on for as long as runs are like `o` or `7b` and stay within the word, as most of a dense file's do.
    #[inline]
    fn read_short_runs(&mut self) {
        let word_end = self.word.col(64);
        let end = self.placement.grid.map_or(word_end, |(_, cols)| word_end.min(cols));
        let is_in_word = self.word.place() == (self.row, self.col >> 6);
        if self.count.is_some() || !is_in_word || !self.is_on_grid(1) {
            return;
        }
        let bytes = self.body.as_bytes();
        let mut live = 0;
        while let Some(&byte) = bytes.get(self.at) {
            // Whether a run has a digit, and whether it is alive, cannot be predicted. So neither takes a branch.
            let has_digit = byte.wrapping_sub(b'1') < 9;
            let len = if has_digit { i64::from(byte - b'0') } else { 1 };
            let symbol = bytes.get(self.at + usize::from(has_digit));
            let is_alive = symbol == Some(&b'o');
            let is_empty = symbol == Some(&b'b');
            if !(is_alive | is_empty) || self.col + len > end {
                break;
            }
            live |= (((1 << len) - 1) * u64::from(is_alive)) << (self.col & 63);
            self.col += len;
            self.at += 1 + usize::from(has_digit);
        }
        self.word.add(live, State::X);
    }

    /// Reads a digit, the symbol of a run, a space or a line of comment.
    fn read_character(&mut self) -> Result<()> {
        let place = &self.body[self.at..];
        let mut bytes_read = 1;
        match place.as_bytes()[0] {
            digit @ b'0'..=b'9' => self.count = Some(10 * self.count.unwrap_or(0) + i64::from(digit - b'0')),
            b'$' => {
                self.row += self.take_count(place)?;
                self.col = self.placement.corner.1;
                budget::spend(1)?;
            }
            b'#' if self.body[..self.at].trim_end_matches(' ').ends_with('\n') => {
                bytes_read = place.find('\n').unwrap_or(place.len());
            }
            _ => match state_at(place.as_bytes()) {
                Some((number, letters)) => {
                    self.read_run(place, self.check_state(&place[..letters], number)?)?;
                    bytes_read = letters;
                }
                None => bytes_read = self.space_at(place)?.len_utf8(),
            },
        }
        self.at += bytes_read;
        let (top, left) = self.placement.corner;
        if self.count.unwrap_or(0).max(self.row - top).max(self.col - left) > MAX_COUNT {
            let limit = limits::COORDINATE;
            let message = format!("this run is too long: a pattern stays within {limit} squares of the origin");
            return Err(self.source.error(place, message));
        }
        Ok(())
    }

    fn take_count(&mut self, place: &str) -> Result<i64> {
        match self.count.take() {
            Some(0) => Err(self.source.error(place, "a run cannot have length 0")),
            count => Ok(count.unwrap_or(1)),
        }
    }

    /// Whether the next `len` squares are on the grid, if there is one.
    fn is_on_grid(&self, len: i64) -> bool {
        self.placement
            .grid
            .is_none_or(|(rows, cols)| (0..rows).contains(&self.row) && self.col >= 0 && self.col + len <= cols)
    }

    fn check_state(&self, letters: &str, number: usize) -> Result<State> {
        if number >= self.placement.states {
            return Err(self.source.error(letters, format!("`{letters}` is state {number}, which the rule lacks")));
        }
        Ok(State(number as u8))
    }

    fn read_run(&mut self, place: &str, state: State) -> Result<()> {
        let len = self.take_count(place)?;
        if state.is_alive() {
            if let Some((rows, cols)) = self.placement.grid
                && !self.is_on_grid(len)
            {
                let message = format!("this run goes beyond the grid of {rows} rows and {cols} columns");
                return Err(self.source.error(place, message));
            }
            self.source.locate(place, CellSetBuilder::check_size(len as u64 / 64))?;
            for word in Word::run(self.row, self.col..self.col + len, state) {
                if word.place() == self.word.place() {
                    self.word.add(word.live(), state);
                } else {
                    self.put_word(place)?;
                    self.word = word;
                }
            }
        }
        self.col += len;
        Ok(())
    }

    /// The space that `place` begins with. Nothing else is left for it to be, so anything else is an error.
    fn space_at(&self, place: &str) -> Result<char> {
        match place.chars().next() {
            Some(space) if is_space(space) => Ok(space),
            _ if self.placement.states > 3 => Err(self.source.unexpected(place, "a count, a state, `$` or `!`")),
            _ => Err(self.source.unexpected(place, "a count, `b`, `o`, `$` or `!`")),
        }
    }

    fn put_word(&mut self, place: &str) -> Result<()> {
        let Some(last_bit) = self.word.live().checked_ilog2() else { return Ok(()) };
        let (top, left) = self.placement.corner;
        self.extent.rows = self.word.row + 1 - top;
        self.extent.cols = self.extent.cols.max(self.word.col(last_bit) + 1 - left);
        self.source.locate(place, (self.put)(self.word))
    }

    /// Ends at the `!`, after which anything is a comment. With no `!`, the rows must at least be all there.
    fn finish(mut self, size: Option<(i64, i64)>) -> Result<Extent> {
        let is_closed = self.at < self.body.len();
        let place = if is_closed { &self.body[self.at..] } else { self.source.end() };
        if !is_closed {
            if self.count.is_some() {
                return Err(self.source.error(place, "expected `b`, `o` or `$` after the count"));
            }
            let (top, left) = self.placement.corner;
            let rows_begun = self.row - top + i64::from(self.col > left);
            if self.body.trim().is_empty() || size.is_some_and(|(rows, _)| rows_begun < rows) {
                return Err(self.source.error(place, "expected more rows and a `!`; the file seems to be cut short"));
            }
        }
        self.put_word(place)?;
        Ok(self.extent)
    }
}

/// The number of the state that `text` begins with, and how many letters it takes.
fn state_at(text: &[u8]) -> Option<(usize, usize)> {
    let number = |capital: u8| usize::from(capital - b'A') + 1;
    match *text {
        [b'b' | b'.', ..] => Some((0, 1)),
        [capital @ b'A'..=b'X', ..] => Some((number(capital), 1)),
        [prefix @ b'p'..=b'z', capital @ b'A'..=b'X', ..] => {
            Some((24 * usize::from(prefix - b'o') + number(capital), 2))
        }
        // Old files mark some live cells with the letters after `o`.
        [b'o'..=b'z', ..] => Some((1, 1)),
        _ => None,
    }
}
