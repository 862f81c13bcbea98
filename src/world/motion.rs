//! How a group of cells behaves when it is left alone.

use super::memo::Memo;
use crate::grid::{CellSet, check_coordinate};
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
        /// What was found, and how many generations were tried.
        type Search = (Option<Motion>, u64);
        thread_local!(static KNOWN: Memo<Search> = Memo::default());
        let shape = cells.at(0, 0)?;
        let is_enough = |&(motion, tried): &Search| motion.is_some() || tried >= limit;
        let search = || Ok((Self::find(&shape, rule, limit)?, limit));
        let (motion, _) = KNOWN.with(|known| known.get(&shape, rule, is_enough, search))?;
        Ok(motion.filter(|motion| motion.period <= limit))
    }

    fn find(shape: &CellSet, rule: &Rule, limit: u64) -> Result<Option<Self>> {
        let mut stepper = engine::for_pattern(shape, rule)?;
        let population = shape.population();
        for period in 1..=limit {
            stepper.step(1)?;
            if stepper.population() == population {
                let cells = stepper.cells()?;
                if cells.at(0, 0)? == *shape {
                    let bounds = cells.bounds();
                    let mut envelope = bounds;
                    for phase in phases(shape, rule, period)? {
                        envelope = envelope.hull(phase?.bounds());
                    }
                    return Ok(Some(Self { period, displacement: (bounds.top, bounds.left), envelope }));
                }
            }
            if period > 2 && stepper.is_asleep() {
                break;
            }
        }
        Ok(None)
    }
}

/// Cells that repeat on their own.
pub struct Periodic {
    pub cells: CellSet,
    pub motion: Motion,
}

impl Periodic {
    /// The cells that many generations on, or back.
    pub fn after(&self, rule: &Rule, generations: i64) -> Result<CellSet> {
        let period = self.motion.period as i64;
        let turns = generations.div_euclid(period);
        let phase = evolved(&self.cells, rule, generations.rem_euclid(period) as u64)?;
        let (down, right) = self.motion.displacement;
        let in_all = |each_turn: i64| check_coordinate(i128::from(turns) * i128::from(each_turn));
        phase.shifted(in_all(down)?, in_all(right)?)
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
