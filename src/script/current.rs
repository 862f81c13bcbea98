//! What this thread is doing: the trial that it is in, if any, and how often it has drawn at random.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use crate::Random;

pub struct Trial {
    pub index: u64,
    pub random: Random,
    /// The noise seeds that it has drawn for boards.
    pub noises: FxHashSet<u64>,
}

impl Trial {
    pub fn new(index: u64, random: Random) -> Self {
        Self { index, random, noises: FxHashSet::default() }
    }
}

thread_local!(static CURRENT: RefCell<Option<Trial>> = const { RefCell::new(None) });
thread_local!(static DRAWS: Cell<u64> = const { Cell::new(0) });

pub fn with_trial<T>(work: impl FnOnce(Option<&mut Trial>) -> T) -> T {
    CURRENT.with_borrow_mut(|trial| work(trial.as_mut()))
}

pub fn is_in_trial() -> bool {
    with_trial(|trial| trial.is_some())
}

/// Runs `work` in a trial, or as if in none.
pub fn within<T>(trial: Option<Trial>, work: impl FnOnce() -> T) -> T {
    let outer = CURRENT.replace(trial);
    let result = work();
    CURRENT.set(outer);
    result
}

pub fn count_draw() {
    DRAWS.set(DRAWS.get() + 1);
}

/// Runs `work`, and also returns whether it used anything random.
pub fn noting_draws<T>(work: impl FnOnce() -> T) -> (T, bool) {
    let before = DRAWS.get();
    let result = work();
    (result, DRAWS.get() != before)
}
