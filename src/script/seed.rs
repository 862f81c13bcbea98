//! The seed of a run. One that had to be drawn is reported, but only once something depends on it.

use std::sync::{Arc, Once, OnceLock};

use super::Console;
use crate::Random;

pub struct Seed {
    given: Option<u64>,
    drawn: OnceLock<u64>,
    report: Once,
    console: Arc<dyn Console>,
}

impl Seed {
    pub fn new(given: Option<u64>, console: Arc<dyn Console>) -> Arc<Self> {
        Arc::new(Self { given, drawn: OnceLock::new(), report: Once::new(), console })
    }

    pub fn given(&self) -> Option<u64> {
        self.given
    }

    /// Takes a checkpoint's seed, where one would be drawn.
    pub fn adopt(&self, stored: u64) {
        self.drawn.get_or_init(|| stored);
    }

    /// The seed, for streams that may never be drawn from. Whoever draws from one calls [`Seed::report`].
    pub fn unreported(&self) -> u64 {
        self.given.unwrap_or_else(|| *self.drawn.get_or_init(Random::draw_seed))
    }

    /// The seed, for something that does depend on it.
    pub fn reported(&self) -> u64 {
        let seed = self.unreported();
        self.report();
        seed
    }

    /// Says how to repeat the run, if the seed was drawn and that has not been said.
    pub fn report(&self) {
        if let (None, Some(&seed)) = (self.given, self.drawn.get()) {
            self.report.call_once(|| self.say(seed));
        }
    }

    /// Says again whatever [`Seed::report`] has said, since leaving a full screen wipes that out.
    pub fn repeat_report(&self) {
        if let Some(&seed) = self.drawn.get()
            && self.report.is_completed()
        {
            self.say(seed);
        }
    }

    fn say(&self, seed: u64) {
        self.console.notice(&format!("Random seed: {seed} (--seed {seed} repeats this run)"));
    }
}
