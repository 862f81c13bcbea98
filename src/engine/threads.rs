//! Sharing one world's generations among threads. The jobs are so short that no thread should sleep between them.
//!
//! Waking takes a tenth as long as one. Worse, a virtual machine's host tends to wake a thread on a core that is shared.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use rayon::Yield;
use rayon::prelude::*;

use crate::budget::{self, Meter};
use crate::parallel;

/// A job that takes longer than this has been paused, or is held up by the very thread that waits for it.
const LONGEST_WAIT: Duration = Duration::from_millis(1);

thread_local!(static IS_WAITING: Cell<bool> = const { Cell::new(false) });

/// How many threads the caller may have. Trials that run at once share the cores. A budget is its own thread's, and
/// could not stop any other.
pub fn free() -> usize {
    if budget::is_limited() { 1 } else { (rayon::current_num_threads() / parallel::team_size().unwrap_or(1)).max(1) }
}

/// Runs some work with so many of the [`free`] threads awake for its jobs. If they are several, it runs on one of them.
pub fn keep_awake<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    if threads == 1 {
        return work();
    }
    let unfinished = AtomicUsize::new(1);
    let (result, spent) = rayon::scope(|scope| {
        for _ in 1..threads {
            // A thread that is waiting already may be one that the work needs back.
            scope.spawn(|_| {
                if !IS_WAITING.get() {
                    wait_awake(&unfinished)
                }
            });
        }
        // A thread of the pool may have a budget of its own, which is not this work's.
        let metered = budget::exempt(|| {
            let meter = Meter::start();
            (work(), meter.spent())
        });
        unfinished.store(0, Ordering::Relaxed);
        metered
    });
    budget::count(spent);
    result
}

/// Does some work on each item. With threads, each of them stays awake until all are through.
pub fn map<T: Send, U: Send>(
    items: impl Iterator<Item = T>,
    has_threads: bool,
    work: &(dyn Fn(T) -> U + Sync),
) -> Vec<U> {
    if !has_threads {
        return items.map(work).collect();
    }
    let items: Vec<T> = items.collect();
    let unfinished = AtomicUsize::new(items.len());
    let job = |item: T| {
        let result = work(item);
        unfinished.fetch_sub(1, Ordering::Relaxed);
        wait_awake(&unfinished);
        result
    };
    // One to a job, since another in the same would have to wait too.
    items.into_par_iter().with_max_len(1).map(job).collect()
}

/// Meanwhile it does any other job of the pool.
fn wait_awake(unfinished: &AtomicUsize) {
    let (was_waiting, mut idle_since) = (IS_WAITING.replace(true), Instant::now());
    while unfinished.load(Ordering::Relaxed) > 0 && idle_since.elapsed() < LONGEST_WAIT {
        match rayon::yield_now() {
            Some(Yield::Executed) => idle_since = Instant::now(),
            _ => thread::yield_now(),
        }
    }
    IS_WAITING.set(was_waiting);
}
