//! Several generations in one pass over a large board, on several threads.
//!
//! The ring of slabs is cut into runs. Each thread first takes its run as far as it can alone,
//! which is one slab less at each end for each generation. Then the wedges between runs are filled:
//!
//! ```text
//! generation 3   w w w r r r r w w w|w w w r r r r w w w|
//! generation 2   w w r r r r r r w w|w w r r r r r r w w|
//! generation 1   w r r r r r r r r w|w r r r r r r r r w|
//! ```
//!
//! A run is swept diagonally, so a slab goes through all the generations while it is in the cache.

use super::layout::Layout;
use super::slab::Slab;
use crate::engine::threads::{keep_awake, map};

/// A deeper pass would no longer fit the cache.
const MAX_GENERATIONS: usize = 8;

/// The fewest slabs in a run: a wedge for one generation.
pub const MIN_RUN: usize = wedge(1);

const fn wedge(generations: usize) -> usize {
    2 * (generations + 1)
}

/// Takes some generations in `runs` runs. The buffers swap roles with each generation, starting from `now`.
pub fn passes<'a>(layout: &Layout, mut now: &'a mut [Slab], mut next: &'a mut [Slab], generations: u64, runs: usize) {
    let most = (layout.slabs / runs / 2 - 1).min(MAX_GENERATIONS);
    keep_awake(runs, || {
        for done in (0..generations).step_by(most) {
            let taken = (generations - done).min(most as u64) as usize;
            pass(layout, now, next, taken, runs);
            if taken % 2 == 1 {
                std::mem::swap(&mut now, &mut next);
            }
        }
    });
}

fn pass(layout: &Layout, now: &mut [Slab], next: &mut [Slab], generations: usize, runs: usize) {
    in_runs(now, next, runs, |now, next| {
        for front in 1..now.len() - 1 {
            for generation in 0..generations.min(front.div_ceil(2)) {
                step(layout, now, next, generation, front - generation);
            }
        }
    });

    // Turned so that each run begins with a wedge.
    let middle = wedge(generations) / 2;
    now.rotate_right(middle);
    next.rotate_right(middle);
    in_runs(now, next, runs, |now, next| {
        for generation in 0..generations {
            for slab in middle - generation - 1..=middle + generation {
                step(layout, now, next, generation, slab);
            }
        }
    });
    now.rotate_left(middle);
    next.rotate_left(middle);
}

fn step(layout: &Layout, now: &mut [Slab], next: &mut [Slab], generation: usize, slab: usize) {
    let (from, to) = if generation.is_multiple_of(2) { (now, next) } else { (next, now) };
    to[slab].step(layout, [&from[slab - 1], &from[slab], &from[slab + 1]]);
}

/// Cuts both buffers into `runs` nearly equal parts, and works on those side by side.
fn in_runs(mut now: &mut [Slab], mut next: &mut [Slab], runs: usize, work: impl Fn(&mut [Slab], &mut [Slab]) + Sync) {
    let parts = (1..=runs).rev().filter_map(|left| {
        let len = now.len() / left;
        now.split_off_mut(..len).zip(next.split_off_mut(..len))
    });
    map(parts, runs > 1, &|(now, next)| work(now, next));
}
