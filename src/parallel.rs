//! Threads for scripts, and the sharing of trials and games among them.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use crate::{Error, Result};

/// Quick jobs go out in batches of about this long, so that threads seldom wait for each other.
const BATCH_TIME: Duration = Duration::from_millis(10);
const MAX_BATCH: usize = 1024;
/// How often results are taken out of batches that are still running, since jobs may turn slow at any moment.
const COLLECT_EVERY: Duration = Duration::from_millis(100);

thread_local!(static TEAM_SIZE: Cell<Option<usize>> = const { Cell::new(None) });

/// If this thread is one of those that [`share`] some jobs, how many they are.
pub fn team_size() -> Option<usize> {
    TEAM_SIZE.get()
}

/// Locks a mutex. Nothing is left half changed under ours, so a panic elsewhere does not spoil it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A thread whose stack has room for a script that is nested as deeply as it may be.
pub fn deep_stack_thread() -> thread::Builder {
    thread::Builder::new().stack_size(64 << 20)
}

pub fn cannot_start(cause: io::Error) -> Error {
    Error::io("cannot start a thread", cause)
}

/// Runs `work` on a [`deep_stack_thread`], and waits for it.
pub fn with_deep_stack<T: Send, E: Send + From<Error>>(work: impl FnOnce() -> Result<T, E> + Send) -> Result<T, E> {
    thread::scope(|scope| joined(deep_stack_thread().spawn_scoped(scope, work).map_err(cannot_start)?))
}

/// What a thread returned. If it panicked, so does this one.
fn joined<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// The jobs that one thread has claimed, and the results that it has not handed in. Other threads take from both.
// Aligned so that no two share a cache line.
#[repr(align(128))]
struct Batch<T>(Mutex<Progress<T>>);

struct Progress<T> {
    jobs: VecDeque<u64>,
    results: Vec<(u64, T)>,
}

impl<T> Batch<T> {
    fn new() -> Self {
        Self(Mutex::new(Progress { jobs: VecDeque::new(), results: Vec::new() }))
    }

    /// Keeps the `result` of one job, and gives the next.
    fn next(&self, result: Option<(u64, T)>) -> Option<u64> {
        let Progress { jobs, results } = &mut *lock(&self.0);
        results.extend(result);
        jobs.pop_front()
    }

    fn refill(&self, jobs: VecDeque<u64>) {
        lock(&self.0).jobs = jobs;
    }

    /// Takes the later half of the jobs, if any are left.
    fn steal(&self) -> Option<VecDeque<u64>> {
        let jobs = &mut lock(&self.0).jobs;
        (!jobs.is_empty()).then(|| jobs.split_off(jobs.len() / 2))
    }

    fn take_results(&self) -> Vec<(u64, T)> {
        mem::take(&mut lock(&self.0).results)
    }
}

/// Does each of the ascending `jobs` on some thread, with the state that `start` made for that thread.
///
/// Results reach `finish` on the calling thread, promptly and in any order. If jobs fail, the error
/// is that of the first of them, whatever the number of threads.
pub fn share<S, T: Send, E: Send + From<Error>>(
    jobs: &mut (dyn Iterator<Item = u64> + Send),
    start: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, u64) -> Result<T, E> + Sync,
    finish: &mut dyn FnMut(Vec<(u64, T)>) -> Result<(), E>,
) -> Result<(), E> {
    let threads = rayon::current_num_threads().min(jobs.size_hint().1.unwrap_or(usize::MAX));
    let batches: Vec<Batch<T>> = (0..threads).map(|_| Batch::new()).collect();
    let unclaimed = Mutex::new(jobs);
    let first_failure = AtomicU64::new(u64::MAX);
    let is_wanted = |&job: &u64| job < first_failure.load(Ordering::Relaxed);
    let claim = |size: usize| {
        let fresh: VecDeque<u64> = (&mut *lock(&unclaimed)).take(size).take_while(is_wanted).collect();
        if fresh.is_empty() { batches.iter().find_map(Batch::steal) } else { Some(fresh) }
    };
    let run = |batch: &Batch<T>, results: mpsc::SyncSender<Vec<(u64, T)>>| {
        TEAM_SIZE.set(Some(threads));
        let mut state = start();
        let mut size = 1;
        while let Some(jobs) = claim(size) {
            let began = Instant::now();
            batch.refill(jobs);
            let mut last = None;
            while let Some(job) = batch.next(last.take()).filter(is_wanted) {
                match work(&mut state, job) {
                    Ok(result) => last = Some((job, result)),
                    Err(error) => {
                        first_failure.fetch_min(job, Ordering::Relaxed);
                        return Some((job, error));
                    }
                }
            }
            // Nobody is listening only after `finish` has failed, which ends the work anyway.
            let _ = results.send(batch.take_results());
            size = if began.elapsed() < BATCH_TIME { (2 * size).min(MAX_BATCH) } else { size.div_ceil(2) };
        }
        None
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(4 * threads);
        let run = &run;
        let spawn = |(batch, sender)| deep_stack_thread().spawn_scoped(scope, move || run(batch, sender));
        // If the system runs short of threads, those that did start do all the work.
        let mut spawned = batches.iter().zip(std::iter::repeat_n(sender, threads)).map(spawn);
        let first = spawned.next().transpose().map_err(cannot_start)?;
        let workers: Vec<_> = first.into_iter().chain(spawned.map_while(Result::ok)).collect();
        collect(results, &batches, finish).inspect_err(|_| first_failure.store(0, Ordering::Relaxed))?;
        let failures = workers.into_iter().filter_map(joined);
        failures.min_by_key(|&(job, _)| job).map_or(Ok(()), |(_, error)| Err(error))
    })
}

/// Passes results on to `finish` until every thread has ended: those `handed_in`, and those that wait in a batch.
fn collect<T, E>(
    handed_in: mpsc::Receiver<Vec<(u64, T)>>,
    batches: &[Batch<T>],
    finish: &mut dyn FnMut(Vec<(u64, T)>) -> Result<(), E>,
) -> Result<(), E> {
    let mut collected = Instant::now();
    loop {
        let received = handed_in.recv_timeout(COLLECT_EVERY);
        let is_over = matches!(received, Err(RecvTimeoutError::Disconnected));
        let mut results = received.unwrap_or_default();
        if is_over || collected.elapsed() >= COLLECT_EVERY {
            results.extend(batches.iter().flat_map(Batch::take_results));
            collected = Instant::now();
        }
        if !results.is_empty() {
            finish(results)?;
        }
        if is_over {
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;

    /// Runs 5,000 jobs on two threads. Job 3,000, deep in a long batch, ends only once the `awaited` have been finished.
    fn with_one_slow_job(awaited: impl Fn(u64) -> bool + Sync) {
        let is_released = AtomicBool::new(false);
        let mut finished = vec![0; 5000];
        let work = |_: &mut (), job: u64| {
            let began = Instant::now();
            while job == 3000 && !is_released.load(Ordering::Relaxed) {
                assert!(began.elapsed().as_secs() < 60, "the awaited jobs were held up");
                thread::sleep(Duration::from_millis(1));
            }
            Ok::<_, Error>(job)
        };
        let mut finish = |results: Vec<(u64, u64)>| {
            results.into_iter().for_each(|(_, job)| finished[job as usize] += 1);
            is_released.store((0..5000).all(|job| !awaited(job) || finished[job as usize] > 0), Ordering::Relaxed);
            Ok(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        pool.install(|| share(&mut (0..5000), || (), work, &mut finish)).unwrap();
        assert_eq!(finished, [1; 5000]);
    }

    #[test]
    fn a_slow_job_holds_up_no_result_before_it() {
        with_one_slow_job(|job| job < 3000);
    }

    #[test]
    fn a_slow_job_holds_up_no_job_after_it() {
        with_one_slow_job(|job| job > 3000);
    }
}
