//! Stopping all work at Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, Result};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// While this is set, long work in every thread ends with [`Error::Interrupted`].
/// Call it from a Ctrl-C handler, and clear it before going on.
pub fn set_interrupted(interrupted: bool) {
    INTERRUPTED.store(interrupted, Ordering::Relaxed);
}

/// Whether all work has been asked to stop.
#[inline]
pub fn is_set() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Fails if all work has been asked to stop.
#[inline]
pub fn check() -> Result<()> {
    if is_set() { Err(Error::Interrupted) } else { Ok(()) }
}
