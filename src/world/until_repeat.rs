//! A board's generations up to its first repeat, for a transcript that ends there.

use super::Board;
use crate::Result;

impl Board {
    /// Every generation from this one to the last before the first repeat, worked out as they are asked for.
    ///
    /// ```
    /// let board: lifeloom::Board = "XXX".parse()?;
    /// let run: Vec<String> = board.until_repeat().map(|board| Ok(board?.to_string())).collect::<lifeloom::Result<_>>()?;
    /// assert_eq!(run, ["XXX", "-X-", "---"]);
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn until_repeat(&self) -> UntilRepeat {
        UntilRepeat { first_repeat: FirstRepeat::new(self.clone()), board: Some(self.clone()), given: 0 }
    }
}

/// When a board first repeats, found out only as far ahead as is asked.
#[derive(Clone, Debug)]
pub struct FirstRepeat {
    start: Board,
    /// How many generations are known to bring no repeat.
    without_repeat: u64,
    /// Whether the one after those is known to be the repeat.
    is_found: bool,
}

impl FirstRepeat {
    pub fn new(start: Board) -> Self {
        Self { start, without_repeat: 0, is_found: false }
    }

    /// `generations`, or else as many as the board can take without repeating.
    pub fn clamp(&mut self, generations: u64) -> Result<u64> {
        if generations > self.without_repeat && !self.is_found {
            // Looking four times as far each time keeps the extra work in proportion, and the memory fixed.
            let limit = generations.saturating_mul(4);
            let end = self.start.settle(limit)?;
            if let (Some(lifespan), Some(period)) = (end.lifespan, end.period) {
                self.without_repeat = lifespan + period - 1;
                self.is_found = true;
            } else {
                self.without_repeat = limit;
            }
        }
        Ok(generations.min(self.without_repeat))
    }
}

/// The generations of a board before its first repeat. See [`Board::until_repeat`].
#[derive(Clone, Debug)]
pub struct UntilRepeat {
    first_repeat: FirstRepeat,
    /// The board last given, or the start before any is. It is `None` after the end or an error.
    board: Option<Board>,
    given: u64,
}

impl UntilRepeat {
    fn advance(&mut self) -> Result<Option<Board>> {
        let Some(board) = self.board.take() else { return Ok(None) };
        if self.first_repeat.clamp(self.given)? < self.given {
            return Ok(None);
        }
        self.board = Some(if self.given == 0 { board } else { board.after(1)? });
        self.given += 1;
        Ok(self.board.clone())
    }
}

impl Iterator for UntilRepeat {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().transpose()
    }
}
