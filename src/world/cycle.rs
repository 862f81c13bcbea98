//! Running a board, and finding where it repeats. A hash only ever suggests a repeat: the cells decide.

use rustc_hash::FxHashMap;

use super::law::later;
use super::{Board, Settled};
use crate::Result;
use crate::engine::{Bounded, Snapshot};

/// Generations between looks at the board.
const STRIDE: u64 = 16;
const MAX_MARKS: usize = 128;
const MAX_MARK_BYTES: usize = 64 << 20;

impl Board {
    /// The board some generations later. Once it is seen to repeat, any number of them is quick.
    pub fn after(&self, generations: u64) -> Result<Self> {
        if later(self.generation(), generations)? == self.generation() {
            return Ok(self.clone());
        }
        let mut running = self.start()?;
        leap(&mut running, generations)?;
        self.resumed(running, generations)
    }

    /// Moves on by some generations. After an error the board is as it was.
    pub fn step(&mut self, generations: u64) -> Result<()> {
        *self = self.after(generations)?;
        Ok(())
    }

    /// Runs until the board repeats. Its fate is `Running` exactly when the first repeat is more than
    /// `limit` generations away.
    ///
    /// ```
    /// use lifeloom::{Board, Fate};
    ///
    /// let end = "---\nXXX\n---".parse::<Board>()?.settle(100)?;
    /// assert_eq!((end.fate, end.lifespan, end.period), (Fate::Cycle, Some(0), Some(2)));
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn settle(&self, limit: u64) -> Result<Settled<Self>> {
        settle(self, limit)
    }

    /// Every generation from this one to the last before the first repeat, worked out as they are asked for.
    ///
    /// ```
    /// let board: lifeloom::Board = "XXX".parse()?;
    /// let run: Vec<String> = board.until_repeat().map(|board| Ok(board?.to_string())).collect::<lifeloom::Result<_>>()?;
    /// assert_eq!(run, ["XXX", "-X-", "---"]);
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn until_repeat(&self) -> UntilRepeat {
        UntilRepeat::new(self.clone())
    }
}

/// A generation that was kept.
struct Mark {
    generation: u64,
    fingerprint: u64,
    cells: Snapshot,
}

/// Evenly spaced marks along a run. When there are too many, every other one is dropped.
struct Trail {
    marks: Vec<Mark>,
    spacing: u64,
    room: usize,
}

impl Trail {
    /// The mark that the board has come back to, if any. Otherwise it is marked, if that is due.
    fn visit(&mut self, running: &Bounded, generation: u64, is_due: bool) -> Result<Option<usize>> {
        let fingerprint = running.fingerprint();
        let found = self.marks.iter().position(|mark| mark.fingerprint == fingerprint && running.matches(&mark.cells));
        if found.is_none() && is_due {
            if self.marks.len() == self.room {
                self.spacing *= 2;
                self.marks.retain(|mark| mark.generation.is_multiple_of(self.spacing));
            }
            self.marks.push(Mark { generation, fingerprint, cells: running.snapshot()? });
        }
        Ok(found)
    }
}

fn settle(board: &Board, limit: u64) -> Result<Settled<Board>> {
    let mut running = board.start()?;
    // An even number, so that the mark that overfills the trail also falls on the doubled spacing.
    let room = (MAX_MARK_BYTES / running.bytes()).clamp(4, MAX_MARKS) & !1;
    let mut trail = Trail { marks: Vec::new(), spacing: STRIDE, room };
    let mut generation = 0;
    let mut found = trail.visit(&running, 0, true)?;
    while found.is_none() && generation < limit {
        let stride = STRIDE.min(limit - generation);
        running.step(stride)?;
        generation += stride;
        found = trail.visit(&running, generation, generation.is_multiple_of(trail.spacing) || generation == limit)?;
    }
    // If there was a repeat by the limit, the board is on a cycle that it has been all around, and
    // no stretch of that longer than two spacings is without a mark.
    while found.is_none() && generation - limit < (2 * trail.spacing).min(limit) {
        running.step(1)?;
        generation += 1;
        found = trail.visit(&running, generation, false)?;
    }
    if let Some(found) = found {
        let period = period(&mut running, &trail.marks[found].cells)?;
        let (lifespan, start) = entry(&running, &trail.marks[..=found], period)?;
        if lifespan + period <= limit {
            let result = board.resumed(start, lifespan)?;
            return Ok(Settled::repeating(lifespan, period, result.population(), result));
        }
    }
    let last = &trail.marks[trail.marks.len() - 1];
    running = running.restored(&last.cells)?;
    running.step(limit - last.generation)?;
    board.resumed(running, limit).map(Settled::running)
}

/// The generations until a board on a cycle is back at `start`.
fn period(running: &mut Bounded, start: &Snapshot) -> Result<u64> {
    let mut period = 0;
    while period == 0 || !running.matches(start) {
        running.step(1)?;
        period += 1;
    }
    Ok(period)
}

/// The first generation on the cycle, and the board then. The last of the `marks` is on it.
fn entry(like: &Bounded, marks: &[Mark], period: u64) -> Result<(u64, Bounded)> {
    // Bisect for the last mark before the cycle, starting with the likeliest.
    let (mut low, mut high, mut before) = (0, marks.len() - 1, None);
    let mut probe = high.saturating_sub(1);
    while low < high {
        let mut ahead = like.restored(&marks[probe].cells)?;
        ahead.step(period)?;
        if ahead.matches(&marks[probe].cells) {
            high = probe;
        } else {
            (low, before) = (probe + 1, Some((&marks[probe], ahead)));
        }
        probe = low.midpoint(high);
    }
    let Some((mark, mut ahead)) = before else { return Ok((0, like.restored(&marks[0].cells)?)) };
    let (mut generation, mut behind) = (mark.generation, like.restored(&mark.cells)?);
    while behind != ahead {
        behind.step(1)?;
        ahead.step(1)?;
        generation += 1;
    }
    Ok((generation, behind))
}

/// Steps on, and leaves out whole turns of any cycle that it comes upon.
///
/// This is Brent's search on fingerprints, so it keeps no copy of the board until there is a cycle to confirm. Each
/// round remembers some generations in a row, and then looks once a stride. When it remembers a whole stride of them,
/// one look must fall on any cycle, whatever its period.
fn leap(running: &mut Bounded, mut generations: u64) -> Result<()> {
    const STRIDE: u64 = 1024;
    // A fingerprint can cost as much as many generations of a quiet board.
    const GENERATIONS_PER_FINGERPRINT: u64 = 64;
    let mut round = STRIDE;
    while generations >= 8 * STRIDE {
        let in_a_row = if round < 16 * STRIDE { 1 } else { STRIDE.min(round / GENERATIONS_PER_FINGERPRINT) };
        let mut remembered = FxHashMap::default();
        for _ in 0..in_a_row {
            running.step(1)?;
            generations -= 1;
            remembered.insert(running.fingerprint(), generations);
        }
        for _ in 0..round.min(generations) / STRIDE {
            running.step(STRIDE)?;
            generations -= STRIDE;
            let period = remembered.get(&running.fingerprint()).map(|then| then - generations);
            if let Some(period) = period.filter(|&period| period <= generations) {
                let start = running.snapshot()?;
                running.step(period)?;
                generations = if running.matches(&start) { generations % period } else { generations - period };
                break;
            }
        }
        round = round.saturating_mul(2);
    }
    running.step(generations)
}

/// How far a board goes before its first repeat, found out only as far as is asked.
#[derive(Clone, Debug)]
pub struct Horizon {
    start: Board,
    /// The generations that are known to bring no repeat, and whether the next one does.
    clear: u64,
    is_final: bool,
}

impl Horizon {
    pub fn new(start: Board) -> Self {
        Self { start, clear: 0, is_final: false }
    }

    /// `generations`, or else as many as the board can take without repeating.
    pub fn clamp(&mut self, generations: u64) -> Result<u64> {
        // Looking four times as far each time keeps the extra work in proportion, and the memory fixed.
        if generations > self.clear && !self.is_final {
            let limit = generations.saturating_mul(4);
            let end = self.start.settle(limit)?;
            let last = end.lifespan.zip(end.period).map(|(lifespan, period)| lifespan + period - 1);
            (self.clear, self.is_final) = (last.unwrap_or(limit), last.is_some());
        }
        Ok(generations.min(self.clear))
    }
}

/// The generations of a board before its first repeat. See [`Board::until_repeat`].
#[derive(Clone, Debug)]
pub struct UntilRepeat {
    horizon: Horizon,
    /// The board last given, or the first; and `None` after an error.
    board: Option<Board>,
    given: u64,
}

impl UntilRepeat {
    fn new(start: Board) -> Self {
        Self { horizon: Horizon::new(start.clone()), board: Some(start), given: 0 }
    }

    fn advance(&mut self) -> Result<Option<Board>> {
        let Some(board) = self.board.take() else { return Ok(None) };
        if self.horizon.clamp(self.given)? == self.given {
            self.board = Some(board.after(self.given.min(1))?);
            self.given += 1;
        }
        Ok(self.board.clone())
    }
}

impl Iterator for UntilRepeat {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().transpose()
    }
}
