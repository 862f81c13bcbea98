//! Running a pattern, and finding where it settles, though its spaceships mean that it never repeats.
//!
//! A population that repeats only suggests when to look. The pattern has settled when it splits into
//! parts that each repeat on their own, and no two parts with different velocities can ever meet.

use super::clusters::clusters;
use super::law::later;
use super::motion::{Motion, Part, evolved, phases};
use super::track::{Track, are_clear};
use super::{Fate, Pattern, Settled};
use crate::engine::Unbounded;
use crate::grid::CellSet;
use crate::{Result, Rule};

/// Generations between counts of the population: a multiple of the commonest periods.
const STRIDE: u64 = 12;
/// The longest period of the population that is looked for, in strides.
const MAX_STRIDES: usize = 4096;
const MAX_MARKS: usize = 32;

impl Pattern {
    /// The pattern some generations later. Once it is seen to settle, any number of them is quick.
    pub fn after(&self, generations: u64) -> Result<Self> {
        later(self.generation(), generations)?;
        self.holding(leap(self.cell_set(), self.rule(), generations)?, generations)
    }

    /// Moves on by some generations. After an error the pattern is as it was.
    pub fn step(&mut self, generations: u64) -> Result<()> {
        *self = self.after(generations)?;
        Ok(())
    }

    /// Runs for up to `limit` generations, until all that is left either repeats in place or is a
    /// spaceship that will never meet anything again.
    pub fn settle(&self, limit: u64) -> Result<Settled<Self>> {
        settle(self, limit)
    }
}

/// A pattern that has settled, as it is at one generation. That tells what it is at any other.
struct Drift {
    generation: u64,
    parts: Vec<Part>,
}

impl Drift {
    /// Explains how `before`, at `generation`, became `after` in `period` generations, if it has settled.
    fn explain(before: &CellSet, after: &CellSet, rule: &Rule, generation: u64, period: u64) -> Result<Option<Self>> {
        let moved = before.filtered(after, false)?;
        // Most ships hang together closely. A few are loose fleets, which need a second try.
        for reach in [2, 16] {
            let Some(parts) = parts(before, &moved, rule, period, reach)? else { continue };
            let clear = are_clear(parts.iter().map(|part| Track::new(part.cells.bounds(), part.motion)).collect())?;
            let drift = Self { generation, parts };
            return Ok((clear && drift.at(rule, generation + period)? == *after).then_some(drift));
        }
        Ok(None)
    }

    fn at(&self, rule: &Rule, generation: u64) -> Result<CellSet> {
        let parts = self.parts.iter().map(|part| part.after(rule, generation as i64 - self.generation as i64));
        CellSet::union(&parts.collect::<Result<Vec<_>>>()?)
    }

    fn period(&self) -> u64 {
        let gcd = |mut a: u64, mut b: u64| {
            while b > 0 {
                (a, b) = (b, a % b);
            }
            a
        };
        self.parts.iter().fold(1, |all, part| all / gcd(all, part.motion.period) * part.motion.period)
    }
}

/// Each cluster that has `moved` cells, and then all the rest, if each repeats with the `period`.
fn parts(cells: &CellSet, moved: &CellSet, rule: &Rule, period: u64, reach: i64) -> Result<Option<Vec<Part>>> {
    let mut groups = if moved.is_empty() { Vec::new() } else { clusters(cells, reach)? };
    groups.retain(|group| group.cells().any(|(row, col, _)| moved.get(row, col).is_alive()));
    let rest = cells.filtered(&CellSet::union(&groups)?, false)?;
    let parts = groups.into_iter().chain([rest]).filter(|cells| !cells.is_empty()).map(|cells| {
        let motion = Motion::of(&cells, rule, period)?.filter(|motion| period.is_multiple_of(motion.period));
        Ok(motion.map(|motion| Part { cells, motion }))
    });
    parts.collect()
}

/// A running pattern, and what is remembered of its past.
struct Watch<'a> {
    rule: &'a Rule,
    running: Unbounded,
    generation: u64,
    /// The population at each stride.
    populations: Vec<u64>,
    /// The cells at every multiple of `spacing`.
    marks: Vec<CellSet>,
    spacing: u64,
}

impl<'a> Watch<'a> {
    fn new(cells: &CellSet, rule: &'a Rule) -> Result<Self> {
        let (populations, marks) = (vec![cells.population()], vec![cells.clone()]);
        Ok(Self { rule, running: Unbounded::new(cells, rule)?, generation: 0, populations, marks, spacing: 8 * STRIDE })
    }

    fn stride(&mut self) -> Result<()> {
        self.running.step(STRIDE)?;
        self.generation += STRIDE;
        self.populations.try_reserve(1)?;
        self.populations.push(self.running.population());
        if self.generation.is_multiple_of(self.spacing) {
            self.marks.push(self.running.cells()?);
        }
        if self.marks.len() > MAX_MARKS {
            self.marks = self.marks.drain(..).step_by(2).collect();
            self.spacing *= 2;
        }
        Ok(())
    }

    /// For how many of the latest strides, up to `most`, the population was what it had been `strides` earlier.
    fn echo(&self, strides: usize, most: usize) -> usize {
        let latest = self.populations.iter().rev();
        latest.clone().zip(latest.skip(strides)).take(most).take_while(|(now, then)| now == then).count()
    }

    /// Runs until the pattern has settled, or the last stride before `limit`.
    fn run(&mut self, limit: u64) -> Result<Option<Drift>> {
        // A steady population fits every period, so each failure moves on to a longer one.
        let mut tried = 0;
        while limit - self.generation >= STRIDE {
            self.stride()?;
            let fits = |&strides: &usize| self.echo(strides, strides + 1) > strides;
            let mut periods = (1..=MAX_STRIDES.min(self.populations.len() / 2)).filter(fits).peekable();
            tried = if periods.peek().is_some() { tried } else { 0 };
            let Some(strides) = periods.find(|&strides| strides > tried) else { continue };
            let (generation, period) = (self.generation, strides as u64 * STRIDE);
            if period <= limit - generation {
                let before = self.running.cells()?;
                (0..strides).try_for_each(|_| self.stride())?;
                if let Some(drift) = Drift::explain(&before, &self.running.cells()?, self.rule, generation, period)? {
                    return Ok(Some(drift));
                }
            }
            tried = strides;
        }
        Ok(None)
    }

    /// Takes the generations that are too few for a stride.
    fn finish(&mut self, limit: u64) -> Result<CellSet> {
        self.running.step(limit - self.generation)?;
        self.running.cells()
    }

    /// The start as one part, if it came back by the `limit`, when the cells were `last`.
    fn recurrence(&self, limit: u64, last: &CellSet) -> Result<Option<Drift>> {
        // Less than a stride after it came back, it was counted as one of its first generations. So a pattern
        // that grows need not be run again for long.
        let start = &self.marks[0];
        let early =
            phases(start, self.rule, STRIDE)?.map(|phase| Ok(phase?.population())).collect::<Result<Vec<_>>>()?;
        let latest_stride = self.populations.iter().rposition(|population| early.contains(population)).unwrap_or(0);
        let latest = if early.contains(&last.population()) { limit } else { latest_stride as u64 * STRIDE };
        let part = Motion::of(start, self.rule, latest)?.map(|motion| Part { cells: start.clone(), motion });
        Ok(part.map(|part| Drift { generation: 0, parts: vec![part] }))
    }

    /// The first generation that `drift` accounts for, and the cells then.
    fn onset(&self, drift: &Drift) -> Result<(u64, CellSet)> {
        if drift.generation == 0 {
            return Ok((0, self.marks[0].clone()));
        }
        // It is no earlier than the population began to repeat, and seldom a stride later.
        let strides = (1..).find(|&strides| (strides as u64 * STRIDE).is_multiple_of(drift.period())).unwrap_or(1);
        let unsettled = self.populations.len().saturating_sub(strides + self.echo(strides, usize::MAX) + 1);
        let mut low = unsettled as u64 * STRIDE;
        let mut cells = evolved(&self.marks[(low / self.spacing) as usize], self.rule, low % self.spacing)?;
        if low == 0 && cells == drift.at(self.rule, 0)? {
            return Ok((0, cells));
        }
        let (mut high, mut probe) = (drift.generation, (low + STRIDE).min(drift.generation));
        while high - low > 1 {
            let probed = evolved(&cells, self.rule, probe - low)?;
            if probed == drift.at(self.rule, probe)? {
                high = probe;
            } else {
                (low, cells) = (probe, probed);
            }
            probe = low.midpoint(high);
        }
        Ok((high, evolved(&cells, self.rule, 1)?))
    }
}

fn settle(pattern: &Pattern, limit: u64) -> Result<Settled<Pattern>> {
    let rule = pattern.rule();
    let mut watch = Watch::new(pattern.cell_set(), rule)?;
    let drift = match watch.run(limit)? {
        Some(drift) => drift,
        None => {
            // It may have settled too lately for the population to show it.
            const LAST_LOOK: u64 = 120;
            let cells = watch.finish(limit)?;
            let drift = Drift::explain(&cells, &evolved(&cells, rule, LAST_LOOK)?, rule, limit, LAST_LOOK)?;
            match drift.map_or_else(|| watch.recurrence(limit, &cells), |drift| Ok(Some(drift)))? {
                Some(drift) => drift,
                None => return pattern.holding(cells, limit).map(Settled::running),
            }
        }
    };
    let (lifespan, cells) = watch.onset(&drift)?;
    let settled = Settled::repeating(lifespan, drift.period(), cells.population(), pattern.holding(cells, lifespan)?);
    let escapes = drift.parts.iter().any(|part| part.motion.travels());
    Ok(if escapes { Settled { fate: Fate::Escaping, ..settled } } else { settled })
}

/// The cells some generations later. On a long run, those after it has settled are not worked out.
fn leap(cells: &CellSet, rule: &Rule, generations: u64) -> Result<CellSet> {
    if generations < 20_000 {
        return evolved(cells, rule, generations);
    }
    let mut watch = Watch::new(cells, rule)?;
    watch.run(generations)?.map_or_else(|| watch.finish(generations), |drift| drift.at(rule, generations))
}
