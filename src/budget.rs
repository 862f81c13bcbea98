//! Stopping a strategy when it has had its share of work or time.
//!
//! Every long loop reports to [`spend`], in units of about one script operation. That also stops it at Ctrl-C.

use std::cell::Cell;
use std::time::Duration;

use crate::{Error, Result, clock, interrupt};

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
pub const GRACE: Duration = Duration::from_millis(250);
/// Reading the clock for every unit would double a script's time.
const UNITS_PER_CLOCK_READING: u64 = 1024;
/// A longer time could overflow when it is added to the clock's.
const LONGEST_TIME: Duration = Duration::from_secs(u32::MAX as u64);

#[derive(Clone, Copy)]
struct Deadline {
    /// When the time is up, on the [`clock`].
    time: Duration,
    /// How long after that the work may still go on.
    grace: Duration,
}

thread_local! {
    /// The units left; or, with a deadline, those left until the clock is read again.
    static UNITS: Cell<u64> = const { Cell::new(u64::MAX) };
    static DEADLINE: Cell<Option<Deadline>> = const { Cell::new(None) };
}

/// Charges work to this thread's budget, if it has one. Once it fails, it keeps failing.
#[inline]
pub fn spend(units: u64) -> Result<()> {
    interrupt::check()?;
    if UNITS.get() > units {
        UNITS.set(UNITS.get() - units);
        Ok(())
    } else {
        renew()
    }
}

/// Fails if this thread's budget is spent, or at Ctrl-C. It charges nothing.
pub fn check() -> Result<()> {
    interrupt::check()?;
    if UNITS.get() > 0 { Ok(()) } else { renew() }
}

/// When the units have run out, grants more if there is a deadline and it has not passed.
#[cold]
fn renew() -> Result<()> {
    let has_time = DEADLINE.get().is_some_and(|deadline| clock::now() < deadline.time + deadline.grace);
    if has_time {
        UNITS.set(UNITS_PER_CLOCK_READING);
        Ok(())
    } else {
        UNITS.set(0);
        Err(Error::BudgetSpent)
    }
}

/// The units that this thread may still spend.
pub fn left() -> u64 {
    match DEADLINE.get() {
        Some(deadline) => deadline.time.saturating_sub(clock::now()).as_nanos() as u64 / NANOS_PER_UNIT,
        None => UNITS.get(),
    }
}

/// Counts the units that this thread spends from now on.
#[derive(Clone, Copy)]
pub struct Meter(u64);

impl Meter {
    pub fn start() -> Self {
        Self(left())
    }

    pub fn spent(self) -> u64 {
        self.0.saturating_sub(left())
    }
}

/// Counts what another thread has spent for this one, so that a [`Meter`] sees it.
pub fn count(units: u64) {
    UNITS.set(UNITS.get().saturating_sub(units));
}

/// Whether this thread is on a budget. One that is not starts with `u64::MAX` units, and never spends half of them.
pub fn is_limited() -> bool {
    UNITS.get() < u64::MAX / 2
}

/// Runs `work` on a budget of its own.
pub fn within<T>(budget: Budget, work: impl FnOnce() -> T) -> T {
    let outer_units = UNITS.get();
    let outer_deadline = DEADLINE.get();
    match budget {
        Budget::Work(units) => {
            UNITS.set(units);
            DEADLINE.set(None);
        }
        Budget::Time(time) => {
            UNITS.set(0);
            DEADLINE.set(Some(Deadline { time: clock::now() + time.min(LONGEST_TIME), grace: GRACE }));
        }
    }
    let result = work();
    UNITS.set(outer_units);
    DEADLINE.set(outer_deadline);
    result
}

/// Runs `work` on all that is left but a small reserve, with which its caller can still answer afterwards.
/// It also returns whether `work` spent its share.
pub fn with_reserve<T>(work: impl FnOnce() -> T) -> (T, bool) {
    let deadline = DEADLINE.get();
    let units = UNITS.get();
    let reserve = if deadline.is_none() && is_limited() { (units / 50).max(500).min(units) } else { 0 };
    UNITS.set(units - reserve);
    // With a deadline, the grace is the reserve.
    DEADLINE.set(deadline.map(|deadline| Deadline { grace: Duration::ZERO, ..deadline }));

    let result = work();
    let is_spent = matches!(check(), Err(Error::BudgetSpent));

    UNITS.set(UNITS.get() + reserve);
    DEADLINE.set(deadline);
    (result, is_spent)
}

/// Runs brief `work` that must not fail for want of budget, and charges nothing for it.
pub fn exempt<T>(work: impl FnOnce() -> T) -> T {
    within(Budget::Work(u64::MAX), work)
}
