//! Telling the program how far a long run has come.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::parallel;

/// A run that is over sooner shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);

/// Is given the generations that are done and all that there are; and two equal numbers at the end, however that comes.
type Listener = fn(u64, u64);

static LISTENER: OnceLock<Listener> = OnceLock::new();

pub fn listen(listener: Listener) {
    LISTENER.get_or_init(|| listener);
}

pub struct Progress {
    total: u64,
    began: Instant,
    /// The listener, once it has been told anything.
    told: Option<Listener>,
}

impl Progress {
    pub fn new(total: u64) -> Self {
        Self { total, began: Instant::now(), told: None }
    }

    pub fn reach(&mut self, done: u64) {
        // Trials show their own progress.
        if let Some(&listener) = LISTENER.get()
            && self.began.elapsed() > PATIENCE
            && parallel::team_size().is_none()
        {
            listener(done, self.total);
            self.told = Some(listener);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(listener) = self.told {
            listener(self.total, self.total);
        }
    }
}
