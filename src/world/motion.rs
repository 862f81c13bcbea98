//! How a group of cells behaves when it is left alone.

use std::sync::Arc;

use super::memo::Memo;
use super::shape::Shape;
use crate::engine::PatternStepper;
use crate::grid::{CellSet, CellSetBuilder, Placed, check_coordinate};
use crate::{Bounds, Result, Rule, engine};

/// The phases that are kept: enough for nearly all that soups leave.
const KEPT_PHASES: usize = 4;

/// Rows and columns a generation, as the bits of two floats, so that velocities can be sorted and compared.
pub type Velocity = [u64; 2];

/// The way in which cells come back to their own shape.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub period: u64,
    /// How far down and to the right they are after a period.
    pub displacement: (i64, i64),
    /// All the squares that they occupy during a period, measured from the corner of their bounds.
    pub envelope: Bounds,
}

impl Motion {
    pub fn travels(&self) -> bool {
        self.displacement != (0, 0)
    }

    /// The rows and the columns that it moves in a generation.
    pub fn speeds(&self) -> [f64; 2] {
        let (down, right) = self.displacement;
        [down, right].map(|distance| distance as f64 / self.period as f64)
    }

    pub fn velocity(&self) -> Velocity {
        self.speeds().map(f64::to_bits)
    }

    /// The motion of `cells`, if they come back within `limit` generations.
    pub fn of(cells: &CellSet, rule: &Rule, limit: u64) -> Result<Option<Self>> {
        Ok(Periodic::of(cells, rule, limit)?.map(|periodic| periodic.motion))
    }
}

/// Cells that repeat on their own.
#[derive(Clone)]
pub struct Periodic {
    pub motion: Motion,
    /// Its first generations, and all of them if they are few.
    phases: Arc<[Phase]>,
    /// How far those are to be moved.
    offset: (i64, i64),
    /// That of its bounds, before it is moved.
    corner: (i64, i64),
}

struct Phase {
    cells: CellSet,
    population: u64,
}

impl Periodic {
    /// From cells whose motion is known.
    pub fn new(cells: &CellSet, motion: Motion) -> Self {
        let Bounds { top, left, .. } = cells.bounds();
        let phase = Phase { cells: cells.clone(), population: cells.population() };
        Self { motion, phases: Arc::new([phase]), offset: (0, 0), corner: (top, left) }
    }

    /// If `cells` come back within `limit` generations.
    pub fn of(cells: &CellSet, rule: &Rule, limit: u64) -> Result<Option<Self>> {
        /// What was found, and how many generations were tried.
        type Search = (Option<Periodic>, u64);
        thread_local!(static KNOWN: Memo<Search> = Memo::default());
        let (shape, offset) = Shape::of(cells)?;
        let is_enough = |(found, tried): &Search| found.is_some() || *tried >= limit;
        let search =
            |shape: &CellSet| Ok((Self::find(shape, &mut *engine::for_pattern(shape, rule)?, rule, limit)?, limit));
        let (found, _) = KNOWN.with(|known| known.get(&shape, rule, is_enough, search))?;
        Ok(found.filter(|found| found.motion.period <= limit).map(|found| Self { offset, ..found }))
    }

    /// The same, by running a `stepper` that has those cells.
    pub fn find(cells: &CellSet, stepper: &mut dyn PatternStepper, rule: &Rule, limit: u64) -> Result<Option<Self>> {
        let mut kept = Vec::with_capacity(KEPT_PHASES);
        kept.push(Phase { cells: cells.clone(), population: stepper.population() });
        let Some((period, displacement)) = come_back(stepper, &mut kept, limit)? else { return Ok(None) };
        let first = cells.bounds();
        let mut envelope = kept[1..].iter().map(|phase| phase.cells.bounds()).fold(first, Bounds::hull);
        envelope = envelope.hull(first.shifted(displacement.0, displacement.1));
        if period > kept.len() as u64 {
            for phase in phases(cells, rule, period)? {
                envelope = envelope.hull(phase?.bounds());
            }
        }
        let motion = Motion { period, displacement, envelope: envelope.shifted(-first.top, -first.left) };
        Ok(Some(Self { motion, phases: kept.into(), offset: (0, 0), corner: (first.top, first.left) }))
    }

    /// That of its bounds, some whole periods on or back.
    pub fn corner_after(&self, periods: i64) -> Result<(i64, i64)> {
        let (down, right) = self.offset_after(periods)?;
        Ok((self.corner.0 + down, self.corner.1 + right))
    }

    fn offset_after(&self, periods: i64) -> Result<(i64, i64)> {
        let (down, right) = self.motion.displacement;
        let in_all = |each_period: i64| check_coordinate(i128::from(periods) * i128::from(each_period));
        Ok((self.offset.0 + in_all(down)?, self.offset.1 + in_all(right)?))
    }

    /// Every square that it occupies, from now until it has come back.
    pub fn envelope(&self, rule: &Rule) -> Result<CellSet> {
        let (count, (down, right)) = (self.motion.period + u64::from(self.motion.travels()), self.offset);
        if let Some(kept) = self.phases.get(..count as usize) {
            let placed = |phase: &Phase| Placed { shape: phase.cells.clone(), down, right };
            return Placed::union(&kept.iter().map(placed).collect::<Vec<_>>());
        }
        let mut builder = CellSetBuilder::default();
        phases(&self.phases[0].cells, rule, count)?.try_for_each(|phase| builder.push_shifted(&phase?, down, right))?;
        builder.finish()
    }

    /// Its population that many generations on, or back, if that phase is kept.
    pub fn population_after(&self, generations: i64) -> Option<u64> {
        self.phases.get(generations.rem_euclid(self.motion.period as i64) as usize).map(|phase| phase.population)
    }

    /// The cells that many generations on, or back.
    pub fn after(&self, rule: &Rule, generations: i64) -> Result<Placed> {
        let period = self.motion.period as i64;
        let (periods, phase) = (generations.div_euclid(period), generations.rem_euclid(period));
        let shape = match self.phases.get(phase as usize) {
            Some(kept) => kept.cells.clone(),
            None => evolved(&self.phases[0].cells, rule, phase as u64)?,
        };
        let (down, right) = self.offset_after(periods)?;
        Ok(Placed { shape, down, right })
    }
}

/// The period and the displacement with which a stepper comes back to the cells that it has, within `limit` generations.
/// Those cells are all that is `kept` so far, and the first phases after them are added.
fn come_back(stepper: &mut dyn PatternStepper, kept: &mut Vec<Phase>, limit: u64) -> Result<Option<(u64, (i64, i64))>> {
    for period in 1..=limit {
        stepper.step(1)?;
        if stepper.repeats_after() == Some(period) {
            return Ok(Some((period, (0, 0))));
        }
        let population = stepper.population();
        let (is_kept, may_be_back) = (kept.len() < KEPT_PHASES, population == kept[0].population);
        if is_kept || may_be_back {
            let cells = stepper.cells()?;
            if may_be_back && let Some(displacement) = displacement(&kept[0].cells, &cells)? {
                return Ok(Some((period, displacement)));
            }
            kept.extend(is_kept.then_some(Phase { cells, population }));
        }
        if period > 2 && stepper.repeats_after().is_some() {
            break;
        }
    }
    Ok(None)
}

/// How far some cells have moved, if they have the same shape `after` as `before`.
pub fn displacement(before: &CellSet, after: &CellSet) -> Result<Option<(i64, i64)>> {
    let (from, to) = (before.first_square().unwrap_or_default(), after.first_square().unwrap_or_default());
    let (down, right) = (to.0 - from.0, to.1 - from.1);
    if (down, right) == (0, 0) {
        return Ok((before == after).then_some((0, 0)));
    }
    let is_same = before.bounds().shifted(down, right) == after.bounds() && before.shifted(down, right)? == *after;
    Ok(is_same.then_some((down, right)))
}

/// The first `count` generations of `cells`.
pub fn phases(cells: &CellSet, rule: &Rule, count: u64) -> Result<impl Iterator<Item = Result<CellSet>> + use<>> {
    let mut stepper = engine::for_pattern(cells, rule)?;
    Ok((0..count).map(move |phase| {
        if phase > 0 {
            stepper.step(1)?;
        }
        stepper.cells()
    }))
}

/// The cells some generations later, with every one of them worked out.
pub fn evolved(cells: &CellSet, rule: &Rule, generations: u64) -> Result<CellSet> {
    if generations == 0 {
        return Ok(cells.clone());
    }
    let mut stepper = engine::for_pattern(cells, rule)?;
    stepper.step(generations)?;
    stepper.cells()
}
