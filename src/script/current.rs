//! The trial that this thread is in, if any.

use std::cell::RefCell;

use crate::Random;

pub struct Trial {
    pub index: u64,
    pub random: Random,
}

thread_local!(static CURRENT: RefCell<Option<Trial>> = const { RefCell::new(None) });

pub fn with_trial<T>(work: impl FnOnce(Option<&mut Trial>) -> T) -> T {
    CURRENT.with_borrow_mut(|trial| work(trial.as_mut()))
}

pub fn is_in_trial() -> bool {
    with_trial(|trial| trial.is_some())
}

/// Runs `work` in a trial, or as if in none.
pub fn within<T>(trial: Option<Trial>, work: impl FnOnce() -> T) -> T {
    let (outer, result) = (CURRENT.replace(trial), work());
    CURRENT.set(outer);
    result
}
