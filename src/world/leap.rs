//! Moving a pattern on. It runs on tiles until it is seen to settle, or until a try of HashLife gets to the end first.

use super::motion::evolved;
use super::settle::{PatternRun, STRIDE};
use super::{Pattern, generation};
use crate::budget::Meter;
use crate::engine::{Forecast, HashLife, Sample};
use crate::grid::SetOrTree;
use crate::progress::Progress;
use crate::{Error, Result};

/// Shorter runs are not worth watching for the pattern to settle.
const LONG_RUN: u64 = 20_000;
/// The generations before the first sample.
const FIRST_SAMPLE: u64 = 2 * STRIDE;
/// The work that the tiles do in one advance: a few milliseconds' worth.
const SLICE: u64 = 1 << 17;

impl Pattern {
    /// The pattern some generations later. Any number of them is quick once it has settled, or if what it does is
    /// regular, as a gun's or a breeder's is.
    ///
    /// ```
    /// let gun: lifeloom::Pattern = "gosper glider gun".parse()?;
    /// assert_eq!(gun.after(30_000_000_000)?.population(), 36 + 5_000_000_000);
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn after(&self, generations: u64) -> Result<Self> {
        // Loops take a great many short steps.
        if generations <= FIRST_SAMPLE && self.cells.as_tree().is_none() {
            return self.advanced_to(evolved(self.cell_set()?, self.rule(), generations)?, generations);
        }
        let mut leap = Leap::new(self, generations)?;
        let mut progress = Progress::new(generations);
        loop {
            match leap.advance()? {
                Some(later) => return Ok(later),
                None => progress.reach(leap.done(), leap.is_short_of_memory()),
            }
        }
    }

    /// Moves on by some generations. After an error the pattern is as it was.
    pub fn step(&mut self, generations: u64) -> Result<()> {
        *self = self.after(generations)?;
        Ok(())
    }
}

/// A pattern on its way to a later generation. It goes a little at a time, so that its caller can show that, or give up.
pub struct Leap {
    start: Pattern,
    generations: u64,
    forecast: Forecast,
    /// The tiles wait during a try, and go on from where they were if it fails.
    tiles: Option<PatternRun>,
    /// The work that they have done, and the generation of their next sample.
    work: u64,
    next_sample: u64,
    current_try: Option<Try>,
}

struct Try {
    hashlife: HashLife,
    /// The work that it may still do.
    allowance: u64,
}

impl Leap {
    pub fn new(start: &Pattern, generations: u64) -> Result<Self> {
        generation::add(start.generation(), generations)?;
        let mut leap = Self {
            start: start.clone(),
            generations,
            forecast: Forecast::new(start.population()),
            tiles: None,
            work: 0,
            next_sample: FIRST_SAMPLE,
            current_try: None,
        };
        if let Some(tree) = start.cells.as_tree()
            && generations > 0
            && let Some(allowance) = leap.forecast.allowance_for_tree(tree, start.rule(), generations)
        {
            leap.begin_try(&start.cells, generations, allowance)?;
        }
        Ok(leap)
    }

    /// How many of the generations it has behind it.
    pub fn done(&self) -> u64 {
        match &self.current_try {
            Some(current) => self.generations - current.hashlife.remaining(),
            None => self.tiles.as_ref().map_or(0, PatternRun::generation),
        }
    }

    fn is_short_of_memory(&self) -> bool {
        self.current_try.as_ref().is_some_and(|current| current.hashlife.is_short_of_memory())
    }

    /// Works for a few milliseconds, and returns the pattern if it has arrived.
    pub fn advance(&mut self) -> Result<Option<Pattern>> {
        let cells = match self.current_try.take() {
            Some(current) => self.advance_try(current)?,
            None if self.generations == 0 => Some(self.start.cells.clone()),
            None => self.advance_tiles()?,
        };
        cells.map(|cells| self.start.advanced_to(cells, self.generations)).transpose()
    }

    fn advance_tiles(&mut self) -> Result<Option<SetOrTree>> {
        let run = match &mut self.tiles {
            Some(run) => run,
            None => self.tiles.insert(PatternRun::new(self.start.cell_set()?, self.start.rule())?),
        };
        let meter = Meter::start();
        while run.generation() < self.next_sample && meter.spent() < SLICE {
            if !run.has_stride_before(self.generations) {
                run.skip_to(self.generations)?;
                return Ok(Some(run.cells()?.into()));
            } else if self.generations < LONG_RUN {
                run.skip_to(run.generation() + STRIDE)?;
            } else if let Some(ash) = run.watch(self.generations)? {
                return Ok(Some(ash.at(self.start.rule(), self.generations)?.into()));
            }
        }
        self.work += meter.spent();
        if run.generation() >= self.next_sample {
            self.next_sample = 2 * run.generation();
            let sample = Sample { generations: run.generation(), population: run.population(), work: self.work };
            let remaining = self.generations - run.generation();
            if let Some(allowance) = self.forecast.allowance_after(sample, self.start.rule(), remaining) {
                let cells = run.cells()?.into();
                self.begin_try(&cells, remaining, allowance)?;
            }
        }
        Ok(None)
    }

    fn begin_try(&mut self, cells: &SetOrTree, generations: u64, allowance: u64) -> Result<()> {
        let begun = cells.with_tree(|tree| {
            let allowance = self.forecast.begin_try(tree, allowance);
            Ok(Try { hashlife: HashLife::new(tree, self.start.rule(), generations)?, allowance })
        });
        match begun {
            Ok(begun) => self.current_try = Some(begun),
            Err(error) => self.fall_back(error)?,
        }
        Ok(())
    }

    fn advance_try(&mut self, Try { mut hashlife, allowance }: Try) -> Result<Option<SetOrTree>> {
        let meter = Meter::start();
        if let Err(error) = hashlife.advance() {
            self.fall_back(error)?;
        } else if hashlife.remaining() == 0 {
            return Ok(Some(hashlife.cells()?.into()));
        } else if let Some(allowance) = allowance.checked_sub(meter.spent()) {
            self.current_try = Some(Try { hashlife, allowance });
        }
        Ok(None)
    }

    /// Passes on the error of a try, unless that ran short of memory and the tiles can do without it.
    fn fall_back(&self, error: Error) -> Result<()> {
        let is_short = matches!(error, Error::Invalid(_) | Error::OutOfMemory);
        if is_short && self.forecast.has_way_back() { Ok(()) } else { Err(error) }
    }
}
