//! Threads for scripts, and the sharing of trials and games among them.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::{Error, Result};

/// Quick jobs go out in batches of about this long: rarely enough to cost nothing, and often enough to lose little.
const BATCH_TIME: Duration = Duration::from_millis(10);
const MAX_BATCH: usize = 1024;

/// Locks a mutex. Nothing is left half changed under ours, so a panic elsewhere does not spoil it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A thread whose stack has room for a script that is nested as deeply as it may be.
pub fn roomy() -> thread::Builder {
    thread::Builder::new().stack_size(64 << 20)
}

pub fn cannot_start(cause: io::Error) -> Error {
    Error::io("cannot start a thread", cause)
}

/// Runs `work` on a [`roomy`] thread, and waits for it.
pub fn with_room<T: Send, E: Send + From<Error>>(work: impl FnOnce() -> Result<T, E> + Send) -> Result<T, E> {
    thread::scope(|scope| joined(roomy().spawn_scoped(scope, work).map_err(cannot_start)?))
}

fn joined<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Does each of the ascending `jobs` on some thread, with the state that `start` made for that thread.
///
/// Results reach `finish` on the calling thread, in batches and in any order. If jobs fail, the error
/// is that of the first of them, whatever the number of threads.
pub fn share<S, T: Send, E: Send + From<Error>>(
    jobs: impl Iterator<Item = u64> + Send,
    start: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, u64) -> Result<T, E> + Sync,
    mut finish: impl FnMut(Vec<(u64, T)>) -> Result<(), E>,
) -> Result<(), E> {
    let threads = rayon::current_num_threads().min(jobs.size_hint().1.unwrap_or(usize::MAX));
    let (jobs, first_failure) = (Mutex::new(jobs), AtomicU64::new(u64::MAX));
    let is_wanted = |&job: &u64| job < first_failure.load(Ordering::Relaxed);
    let run = |results: mpsc::SyncSender<Vec<(u64, T)>>| {
        let (mut state, mut size) = (start(), 1);
        loop {
            let batch: Vec<u64> = lock(&jobs).by_ref().take(size).collect();
            if !batch.first().is_some_and(is_wanted) {
                return None;
            }
            let (began, mut done) = (Instant::now(), Vec::with_capacity(batch.len()));
            let outcome = batch.into_iter().take_while(is_wanted).try_for_each(|job| {
                done.push((job, work(&mut state, job).map_err(|error| (job, error))?));
                Ok(())
            });
            // Nobody is listening only after `finish` has failed, which ends the work anyway.
            let _ = results.send(done);
            if let Err((job, error)) = outcome {
                first_failure.fetch_min(job, Ordering::Relaxed);
                return Some((job, error));
            }
            size = if began.elapsed() < BATCH_TIME { (2 * size).min(MAX_BATCH) } else { size.div_ceil(2) };
        }
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(4 * threads);
        let spawn = |sender| roomy().spawn_scoped(scope, || run(sender));
        // If the system runs short of threads, those that did start do all the work.
        let mut spawned = std::iter::repeat_n(sender, threads).map(spawn);
        let first = spawned.next().transpose().map_err(cannot_start)?;
        let workers: Vec<_> = first.into_iter().chain(spawned.map_while(Result::ok)).collect();
        results.into_iter().try_for_each(&mut finish).inspect_err(|_| first_failure.store(0, Ordering::Relaxed))?;
        let failures = workers.into_iter().filter_map(joined);
        failures.min_by_key(|&(job, _)| job).map_or(Ok(()), |(_, error)| Err(error))
    })
}
