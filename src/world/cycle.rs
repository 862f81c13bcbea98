//! Finding where a board repeats. A hash only ever suggests a repeat: the cells decide.

use super::{Board, Settled};
use crate::Result;
use crate::engine::{Bounded, Snapshot};

/// Generations between looks at the board.
const STRIDE: u64 = 16;
const MAX_MARKS: usize = 128;
const MAX_MARK_BYTES: usize = 64 << 20;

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

pub fn settle(board: &Board, limit: u64) -> Result<Settled<Board>> {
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
/// This is Brent's search on fingerprints, so it keeps no copy of the board until there is a cycle to confirm.
pub fn leap(running: &mut Bounded, mut generations: u64) -> Result<()> {
    const STRIDE: u64 = 1024;
    let (mut remembered, mut since, mut patience) = (None, 0, STRIDE);
    while generations >= 8 * STRIDE {
        running.step(STRIDE)?;
        (generations, since) = (generations - STRIDE, since + STRIDE);
        let fingerprint = Some(running.fingerprint());
        if fingerprint == remembered && generations >= since {
            let start = running.snapshot()?;
            running.step(since)?;
            generations = if running.matches(&start) { generations % since } else { generations - since };
        }
        if since == patience {
            (remembered, since, patience) = (fingerprint, 0, 2 * patience);
        }
    }
    running.step(generations)
}

/// The generations of a board before its first repeat. See [`Board::until_repeat`].
#[derive(Clone, Debug)]
pub struct Generations {
    start: Board,
    last: Option<Board>,
    given: u64,
    /// How many generations are known to differ, and whether those are all.
    distinct: u64,
    complete: bool,
}

impl Generations {
    pub(super) fn new(start: Board) -> Self {
        Self { start, last: None, given: 0, distinct: 1, complete: false }
    }

    fn advance(&mut self) -> Result<Option<Board>> {
        // Looking four times as far each time keeps the extra work in proportion, and the memory fixed.
        if self.given == self.distinct && !self.complete {
            let limit = 4 * self.given;
            let end = self.start.settle(limit)?;
            let repeat = end.lifespan.zip(end.period).map(|(lifespan, period)| lifespan + period);
            (self.distinct, self.complete) = (repeat.unwrap_or(limit + 1), repeat.is_some());
        }
        if self.given == self.distinct {
            return Ok(None);
        }
        self.last = Some(self.last.as_ref().map_or_else(|| Ok(self.start.clone()), |last| last.after(1))?);
        self.given += 1;
        Ok(self.last.clone())
    }
}

impl Iterator for Generations {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().inspect_err(|_| (self.distinct, self.complete) = (self.given, true)).transpose()
    }
}
