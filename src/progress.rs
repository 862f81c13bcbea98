//! Telling the program how a long run is going.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::parallel;

/// A run that is over sooner shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub enum News {
    /// Generations. The two are equal at the end, however that comes.
    Reached {
        done: u64,
        total: u64,
    },
    ShortOfMemory,
}

static LISTENER: OnceLock<fn(News)> = OnceLock::new();

pub fn listen(listener: fn(News)) {
    LISTENER.get_or_init(|| listener);
}

pub struct Progress {
    total: u64,
    began: Instant,
    /// The listener, once it has been told anything.
    told: Option<fn(News)>,
    was_short_of_memory: bool,
}

impl Progress {
    pub fn new(total: u64) -> Self {
        Self { total, began: Instant::now(), told: None, was_short_of_memory: false }
    }

    pub fn reach(&mut self, done: u64, is_short_of_memory: bool) {
        // Trials show their own progress.
        if let Some(&listener) = LISTENER.get()
            && self.began.elapsed() > PATIENCE
            && parallel::team_size().is_none()
        {
            if is_short_of_memory && !std::mem::replace(&mut self.was_short_of_memory, true) {
                listener(News::ShortOfMemory);
            }
            listener(News::Reached { done, total: self.total });
            self.told = Some(listener);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(listener) = self.told {
            listener(News::Reached { done: self.total, total: self.total });
        }
    }
}
