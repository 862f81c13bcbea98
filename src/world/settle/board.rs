//! Finding where a board first repeats. A hash only ever suggests a repeat: the cells decide.

use super::Settled;
use super::snapshots::Snapshots;
use crate::engine::{BoardStepper, STRIDE, Snapshot};
use crate::{Board, Result};

const MAX_SNAPSHOTS: usize = 64;
const MAX_SNAPSHOT_WORDS: usize = 8 << 20;

impl Board {
    /// Runs until the board repeats. Its fate is `Running` exactly when the first repeat is more than
    /// `limit` generations away. Under a rule with chance, it runs until no cell can change.
    ///
    /// ```
    /// use lifeloom::{Board, Fate};
    ///
    /// let end = "---\nXXX\n---".parse::<Board>()?.settle(100)?;
    /// assert_eq!((end.fate, end.lifespan, end.period), (Fate::Cycle, Some(0), Some(2)));
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn settle(&self, limit: u64) -> Result<Settled<Self>> {
        if self.rule().has_chance() {
            return self.until_frozen(limit);
        }
        let mut run = BoardRun::new(self, limit)?;
        let repeating = |lifespan: u64, period: u64, stepper: Box<dyn BoardStepper>| {
            let result = self.advanced_to(stepper, lifespan)?;
            Ok(Settled::repeating(lifespan, period, result.population(), result))
        };
        match run.until_repeat(limit)? {
            Some(Repeat::Asleep(generation)) => {
                let period = run.period_asleep()?;
                return repeating(generation - 2, period, run.stepper);
            }
            Some(Repeat::Snapshot(revisited)) => {
                let period = run.period(revisited)?;
                let (lifespan, stepper) = run.cycle_start(revisited, period)?;
                if lifespan + period <= limit {
                    return repeating(lifespan, period, stepper);
                }
            }
            None => {}
        }
        run.go_to(limit)?;
        self.advanced_to(run.stepper, limit).map(Settled::running)
    }

    fn until_frozen(&self, limit: u64) -> Result<Settled<Self>> {
        let mut stepper = self.stepper()?;
        for lifespan in 0..limit {
            stepper.step(1)?;
            // The step that shows it has changed nothing.
            if stepper.is_frozen() {
                let result = self.advanced_to(stepper, lifespan)?;
                return Ok(Settled::repeating(lifespan, 1, result.population(), result));
            }
        }
        self.advanced_to(stepper, limit).map(Settled::running)
    }
}

/// How a board was seen to repeat.
enum Repeat {
    /// This generation is the first that is like the one two before it.
    Asleep(u64),
    /// It is back at the snapshot with this index.
    Snapshot(usize),
}

/// A running board, and snapshots of its past.
struct BoardRun {
    stepper: Box<dyn BoardStepper>,
    /// Generations between comparisons of the board with its snapshots.
    stride: u64,
    /// Each begins with its fingerprint, which rules out most matches without reading the cells.
    snapshots: Snapshots<u64>,
}

impl BoardRun {
    fn new(board: &Board, limit: u64) -> Result<Self> {
        let stepper = board.stepper()?;
        let words = stepper.snapshot_len();
        let capacity = (MAX_SNAPSHOT_WORDS / words).clamp(4, MAX_SNAPSHOTS);
        // A run that comes to its limit compares at every generation of two more strides, so they must be short beside it.
        let stride = (limit / 32).next_power_of_two().clamp(STRIDE, stepper.longest_stride());
        let mut run = Self { stepper, stride, snapshots: Snapshots::new(1 + words, stride, capacity)? };
        run.take_snapshot(0, run.stepper.fingerprint());
        Ok(run)
    }

    fn take_snapshot(&mut self, generation: u64, fingerprint: u64) {
        self.snapshots.push(generation, |words| {
            words.push(fingerprint);
            self.stepper.append_snapshot(words);
        });
    }

    /// Runs until the board is seen to repeat. That is so whenever it does by the `limit`, and maybe a little later.
    fn until_repeat(&mut self, limit: u64) -> Result<Option<Repeat>> {
        let mut generation = limit.min(1);
        self.stepper.step(generation)?;
        while generation < limit {
            let stride = (self.stride - generation % self.stride).min(limit - generation);
            if let Some(taken) = self.stepper.step_until_asleep(stride)? {
                return Ok(Some(Repeat::Asleep(generation + taken)));
            }
            generation += stride;
            let fingerprint = self.stepper.fingerprint();
            if let Some(revisited) = self.matching_snapshot(fingerprint) {
                return Ok(Some(Repeat::Snapshot(revisited)));
            }
            if self.snapshots.is_due(generation) || generation == limit {
                self.take_snapshot(generation, fingerprint);
            }
        }
        // The strides may have stepped over every match. But if there was a repeat by the limit, the board has been all
        // around its cycle, and so a snapshot lies within the next two spacings.
        for _ in 0..limit.min(2 * self.snapshots.spacing()) {
            self.stepper.step(1)?;
            if let Some(revisited) = self.matching_snapshot(self.stepper.fingerprint()) {
                return Ok(Some(Repeat::Snapshot(revisited)));
            }
        }
        Ok(None)
    }

    fn matching_snapshot(&self, fingerprint: u64) -> Option<usize> {
        self.snapshots.iter().position(|kept| kept[0] == fingerprint && self.stepper.matches(&kept[1..]))
    }

    fn snapshot(&self, index: usize) -> &Snapshot {
        &self.snapshots.get(index).1[1..]
    }

    /// The length of the cycle, when the board is asleep. It is left as it was.
    fn period_asleep(&mut self) -> Result<u64> {
        let cells = self.stepper.snapshot()?;
        self.stepper.step(1)?;
        if self.stepper.matches(&cells) { Ok(1) } else { self.stepper.step(1).map(|()| 2) }
    }

    /// The length of the cycle, when the board is at a snapshot that it has `revisited`.
    fn period(&mut self, revisited: usize) -> Result<u64> {
        let mut period = 0;
        loop {
            self.stepper.step(1)?;
            period += 1;
            if self.stepper.matches(self.snapshot(revisited)) {
                return Ok(period);
            }
        }
    }

    /// The first generation on the cycle, and the board then.
    fn cycle_start(&self, revisited: usize, period: u64) -> Result<(u64, Box<dyn BoardStepper>)> {
        // Bisect for the last snapshot before the cycle. It is most often the one just before the revisited one.
        let mut last_before = None;
        let (mut low, mut high) = (0, revisited);
        let mut probe = high.saturating_sub(1);
        while low < high {
            let mut ahead = self.stepper.restored(self.snapshot(probe))?;
            ahead.step(period)?;
            if ahead.matches(self.snapshot(probe)) {
                high = probe;
            } else {
                low = probe + 1;
                last_before = Some((probe, ahead));
            }
            probe = low.midpoint(high);
        }
        let Some((index, mut ahead)) = last_before else { return Ok((0, self.stepper.restored(self.snapshot(0))?)) };

        // Two copies that are a period apart become equal just as the first reaches the cycle.
        let mut behind = self.stepper.restored(self.snapshot(index))?;
        let mut generation = self.snapshots.get(index).0;
        while !behind.equals(&*ahead) {
            behind.step(1)?;
            ahead.step(1)?;
            generation += 1;
        }
        Ok((generation, behind))
    }

    fn go_to(&mut self, generation: u64) -> Result<()> {
        let index = self.snapshots.latest_by(generation);
        self.stepper = self.stepper.restored(self.snapshot(index))?;
        self.stepper.step(generation - self.snapshots.get(index).0)
    }
}
