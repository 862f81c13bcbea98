//! How a group of cells behaves when it is left alone.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::engine::Unbounded;
use crate::grid::{CellSet, check_coordinate};
use crate::{Bounds, Result, Rule, budget};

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

    /// The rows and columns that it moves in a generation, as bits, to sort and compare by.
    pub fn velocity(&self) -> [u64; 2] {
        [self.displacement.0, self.displacement.1].map(|by| (by as f64 / self.period as f64).to_bits())
    }

    /// The motion of `cells`, if they come back within `limit` generations.
    pub fn of(cells: &CellSet, rule: &Rule, limit: u64) -> Result<Option<Self>> {
        thread_local!(static KNOWN: Memo<(Option<Motion>, u64)> = Memo::default());
        let shape = cells.at(0, 0)?;
        let enough = |&(motion, tried): &(Option<Self>, u64)| motion.is_some() || tried >= limit;
        let (motion, _) =
            KNOWN.with(|known| known.get(&shape, rule, enough, || Ok((Self::watch(&shape, rule, limit)?, limit))))?;
        Ok(motion.filter(|motion| motion.period <= limit))
    }

    fn watch(shape: &CellSet, rule: &Rule, limit: u64) -> Result<Option<Self>> {
        let (mut running, population) = (Unbounded::new(shape, rule)?, shape.population());
        for period in 1..=limit {
            running.step(1)?;
            if running.population() == population {
                let cells = running.cells()?;
                if cells.at(0, 0)? == *shape {
                    let Bounds { top, left, .. } = cells.bounds();
                    let envelope = phases(shape, rule, period)?
                        .try_fold(cells.bounds(), |all, phase| Result::<_>::Ok(all.hull(phase?.bounds())))?;
                    return Ok(Some(Self { period, displacement: (top, left), envelope }));
                }
            }
            if period > 2 && running.is_asleep() {
                break;
            }
        }
        Ok(None)
    }
}

/// Cells that repeat on their own.
pub struct Part {
    pub cells: CellSet,
    pub motion: Motion,
}

impl Part {
    /// The part that many generations on, or back.
    pub fn after(&self, rule: &Rule, generations: i64) -> Result<CellSet> {
        let (period, (rows, cols)) = (self.motion.period as i64, self.motion.displacement);
        let far = |by: i64| check_coordinate(i128::from(generations.div_euclid(period)) * i128::from(by));
        evolved(&self.cells, rule, generations.rem_euclid(period) as u64)?.shifted(far(rows)?, far(cols)?)
    }
}

/// The first `count` generations of `cells`.
pub fn phases(cells: &CellSet, rule: &Rule, count: u64) -> Result<impl Iterator<Item = Result<CellSet>> + use<>> {
    let mut running = Unbounded::new(cells, rule)?;
    Ok((0..count).map(move |phase| running.step(phase.min(1)).and_then(|()| running.cells())))
}

/// The cells some generations later, with every one of them worked out.
pub fn evolved(cells: &CellSet, rule: &Rule, generations: u64) -> Result<CellSet> {
    if generations == 0 {
        return Ok(cells.clone());
    }
    let mut running = Unbounded::new(cells, rule)?;
    running.step(generations)?;
    running.cells()
}

/// Answers about small shapes under the rule last asked about. The same few make up nearly all ash.
pub struct Memo<T>(RefCell<(Option<Rule>, FxHashMap<CellSet, T>)>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone> Memo<T> {
    const MAX_WORDS: usize = 16;
    const MAX_SHAPES: usize = 1 << 14;

    /// The answer that was kept, if it is `enough`; or else a new one.
    pub fn get(
        &self,
        shape: &CellSet,
        rule: &Rule,
        enough: impl Fn(&T) -> bool,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        // On a budget, the cost must not depend on what this thread happened to do before.
        if shape.words().len() > Self::MAX_WORDS || budget::is_limited() {
            return work();
        }
        let (known_rule, answers) = &mut *self.0.borrow_mut();
        if known_rule.as_ref() != Some(rule) || answers.len() == Self::MAX_SHAPES {
            *known_rule = Some(rule.clone());
            answers.clear();
        }
        if let Some(answer) = answers.get(shape).filter(|answer| enough(answer)) {
            return Ok(answer.clone());
        }
        let answer = work()?;
        answers.insert(shape.clone(), answer.clone());
        Ok(answer)
    }
}
