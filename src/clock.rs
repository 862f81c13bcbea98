//! A clock that stands still while the program does, so that Ctrl-Z or a closed lid costs no player its time.
//!
//! A thread reads the system's clock many times a second. A long gap between two readings was time spent stopped.

use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::parallel::lock;

const READ_EVERY: Duration = Duration::from_millis(25);
/// The most that a gap counts for. It is well within the grace that a deadline has.
const LONGEST_GAP: Duration = Duration::from_millis(75);

struct Clock {
    last_reading: Instant,
    time: Duration,
    /// Whether the thread that keeps reading could be started. Without it, every gap counts in full.
    is_watched: bool,
}

static CLOCK: LazyLock<Mutex<Clock>> = LazyLock::new(|| {
    let watcher = thread::Builder::new().spawn(|| {
        loop {
            thread::sleep(READ_EVERY);
            now();
        }
    });
    Mutex::new(Clock { last_reading: Instant::now(), time: Duration::ZERO, is_watched: watcher.is_ok() })
});

/// How long the program has been running since this was first called.
pub fn now() -> Duration {
    let mut clock = lock(&CLOCK);
    let reading = Instant::now();
    let gap = reading - clock.last_reading;
    clock.last_reading = reading;
    let counted = if clock.is_watched { gap.min(LONGEST_GAP) } else { gap };
    clock.time += counted;
    clock.time
}
