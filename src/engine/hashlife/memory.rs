//! How much memory a run may have, and the cache that is kept from one run for the next.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::cache::Cache;
use crate::parallel::{self, lock};
use crate::{Rule, budget, limits};

static MEMORY: AtomicU64 = AtomicU64::new(limits::MEMORY);

/// A viewer or a loop makes many short runs of one pattern, and each finds most of its results in the cache of the last.
static IDLE: Mutex<Option<(Rule, Cache)>> = Mutex::new(None);

/// Limits the cache with which patterns reach far generations to so many bytes, and frees what is in it. The limit is
/// 2 GB at first. Trials share it, but a run on any other thread may use all of it.
///
/// With less, a run is slower and comes to the same cells, or fails and says that it needs more.
pub fn set_memory(bytes: u64) {
    MEMORY.store(bytes, Ordering::Relaxed);
    *lock(&IDLE) = None;
}

pub fn memory() -> u64 {
    MEMORY.load(Ordering::Relaxed)
}

/// The bytes that a run on this thread may have.
pub fn share() -> usize {
    let threads = parallel::team_size().unwrap_or(1);
    usize::try_from(memory()).unwrap_or(usize::MAX) / threads
}

/// The idle cache, if it is for this rule and within a `limit`; or else a new one.
pub fn take_cache(rule: &Rule, limit: usize) -> Cache {
    // What a strategy's work costs must not depend on what ran before it.
    let idle = lock(&IDLE).take().filter(|_| !budget::is_limited());
    match idle {
        Some((its_rule, cache)) if its_rule.does_same_as(rule) && cache.bytes() <= limit => cache,
        _ => Cache::default(),
    }
}

pub fn leave_cache(rule: &Rule, cache: Cache) {
    *lock(&IDLE) = Some((rule.clone(), cache));
}
