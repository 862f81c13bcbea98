//! Stopping long work: for Ctrl-C, and when a strategy has had its share.
//!
//! Every long loop reports to [`spend`], in units of about one script operation.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::{Error, Result, clock};

/// How much a strategy may do for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// Units of work: script operations and positions looked at. Results repeat exactly.
    Work(u64),
    /// Time on the clock, with a quarter of a second's grace for a busy machine. Results vary.
    Time(Duration),
}

impl Default for Budget {
    fn default() -> Self {
        Self::Work(1_000_000)
    }
}

/// What a unit is taken to last, where time has to be told in units.
pub const NANOS_PER_UNIT: u64 = 100;
/// How late a deadline may be met, since the system can pause a thread at any moment.
const GRACE: Duration = Duration::from_millis(250);
/// Reading the clock for every unit would double a script's time.
const UNITS_PER_GLANCE: u64 = 1024;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// The units left; or, with a deadline, those left until the next glance at the clock.
    static UNITS: Cell<u64> = const { Cell::new(u64::MAX) };
    /// When the time is up on the [`clock`], and how long after that work must stop.
    static DEADLINE: Cell<Option<(Duration, Duration)>> = const { Cell::new(None) };
}

/// While this is set, long work in every thread ends with [`Error::Interrupted`].
/// Call it from a Ctrl-C handler, and clear it before going on.
pub fn set_interrupted(interrupted: bool) {
    INTERRUPTED.store(interrupted, Ordering::Relaxed);
}

/// Whether all work has been asked to stop.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Charges work to this thread's budget, if it has one. Once it fails, it keeps failing.
#[inline]
pub fn spend(units: u64) -> Result<()> {
    if interrupted() {
        return Err(Error::Interrupted);
    }
    if UNITS.get() > units {
        UNITS.set(UNITS.get() - units);
    } else if DEADLINE.get().is_some_and(|(deadline, grace)| clock::now() < deadline + grace) {
        UNITS.set(UNITS_PER_GLANCE);
    } else {
        UNITS.set(0);
        return Err(Error::BudgetSpent);
    }
    Ok(())
}

/// The units that this thread may still spend.
pub fn left() -> u64 {
    match DEADLINE.get() {
        Some((deadline, _)) => deadline.saturating_sub(clock::now()).as_nanos() as u64 / NANOS_PER_UNIT,
        None => UNITS.get(),
    }
}

/// Whether this thread is on a budget. One without starts too high ever to come down this far.
pub fn is_limited() -> bool {
    UNITS.get() < u64::MAX / 2
}

/// Runs `work` on a budget of its own.
pub fn within<T>(budget: Budget, work: impl FnOnce() -> T) -> T {
    let (units, deadline) = match budget {
        Budget::Work(units) => (units, None),
        Budget::Time(time) => (0, Some((clock::now() + time.min(Duration::from_secs(u32::MAX.into())), GRACE))),
    };
    let outer = (UNITS.replace(units), DEADLINE.replace(deadline));
    let result = work();
    UNITS.set(outer.0);
    DEADLINE.set(outer.1);
    result
}

/// Runs `work` on nearly all that is left, so that its caller can go on when it has spent that.
/// It also says whether it did.
pub fn holding_back<T>(work: impl FnOnce() -> T) -> (T, bool) {
    let (outer, units) = (DEADLINE.get(), UNITS.get());
    let reserve = if outer.is_none() && is_limited() { (units / 50).max(500).min(units) } else { 0 };
    UNITS.set(units - reserve);
    // On the clock, the grace is the reserve.
    DEADLINE.set(outer.map(|(deadline, _)| (deadline, Duration::ZERO)));
    let (result, is_spent) = (work(), matches!(spend(0), Err(Error::BudgetSpent)));
    UNITS.set(UNITS.get() + reserve);
    DEADLINE.set(outer);
    (result, is_spent)
}
