//! How a group of cells behaves when it is left alone.

use std::sync::Arc;

use super::memo::Memo;
use super::shape::Shape;
use crate::grid::{CellSet, Placed, check_coordinate};
use crate::{Bounds, Result, Rule, engine};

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
    /// Its first generations, and all of them if they are few, measured from the corner of its bounds.
    phases: Arc<[CellSet]>,
    corner: (i64, i64),
}

impl Periodic {
    /// The phases that are kept: enough for nearly all that soups leave.
    const KEPT_PHASES: usize = 4;

    /// From cells whose motion is known.
    pub fn new(cells: &CellSet, motion: Motion) -> Result<Self> {
        let Bounds { top, left, .. } = cells.bounds();
        Ok(Self { motion, phases: Arc::new([cells.shifted(-top, -left)?]), corner: (top, left) })
    }

    /// If `cells` come back within `limit` generations.
    pub fn of(cells: &CellSet, rule: &Rule, limit: u64) -> Result<Option<Self>> {
        /// What was found, and how many generations were tried.
        type Search = (Option<Periodic>, u64);
        thread_local!(static KNOWN: Memo<Search> = Memo::default());
        let Bounds { top, left, .. } = cells.bounds();
        let shape = Shape::of(cells)?;
        let is_enough = |(found, tried): &Search| found.is_some() || *tried >= limit;
        let search = |shape: &CellSet| Ok((Self::find(shape, rule, limit)?, limit));
        let (found, _) = KNOWN.with(|known| known.get(&shape, rule, is_enough, search))?;
        Ok(found.filter(|found| found.motion.period <= limit).map(|found| Self { corner: (top, left), ..found }))
    }

    fn find(shape: &CellSet, rule: &Rule, limit: u64) -> Result<Option<Self>> {
        let mut stepper = engine::for_pattern(shape, rule)?;
        let population = shape.population();
        let mut kept = vec![shape.clone()];
        for period in 1..=limit {
            stepper.step(1)?;
            if stepper.repeats_after() == Some(period) {
                let envelope = kept.iter().map(CellSet::bounds).fold(Bounds::default(), Bounds::hull);
                let motion = Motion { period, displacement: (0, 0), envelope };
                return Ok(Some(Self { motion, phases: kept.into(), corner: (0, 0) }));
            }
            let is_kept = kept.len() < Self::KEPT_PHASES;
            if is_kept || stepper.population() == population {
                let cells = stepper.cells()?;
                if stepper.population() == population && cells.at(0, 0)? == *shape {
                    let bounds = cells.bounds();
                    let mut envelope = kept.iter().map(CellSet::bounds).fold(bounds, Bounds::hull);
                    if period > kept.len() as u64 {
                        for phase in phases(shape, rule, period)? {
                            envelope = envelope.hull(phase?.bounds());
                        }
                    }
                    let motion = Motion { period, displacement: (bounds.top, bounds.left), envelope };
                    return Ok(Some(Self { motion, phases: kept.into(), corner: (0, 0) }));
                }
                kept.extend(is_kept.then_some(cells));
            }
            if period > 2 && stepper.repeats_after().is_some() {
                break;
            }
        }
        Ok(None)
    }

    /// The corner of its bounds.
    pub fn corner(&self) -> (i64, i64) {
        self.corner
    }

    /// The cells that many generations on, or back.
    pub fn after(&self, rule: &Rule, generations: i64) -> Result<Placed> {
        let period = self.motion.period as i64;
        let (turns, phase) = (generations.div_euclid(period), generations.rem_euclid(period));
        let shape = match self.phases.get(phase as usize) {
            Some(kept) => kept.clone(),
            None => evolved(&self.phases[0], rule, phase as u64)?,
        };
        let (down, right) = self.motion.displacement;
        let in_all = |each_turn: i64| check_coordinate(i128::from(turns) * i128::from(each_turn));
        Ok(Placed { shape, down: self.corner.0 + in_all(down)?, right: self.corner.1 + in_all(right)? })
    }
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
