//! A board that is busy all over, so that nothing would sleep, and all that counts is operations a word.
//!
//! Each bit of a vector runs a patch of the board of its own. Lanes are horizontal bands, as in a tile. But the columns of a
//! row are *woven* through its words, so that the squares beside a square are the same bit of the words beside it, and
//! stepping needs no shifts. With 4 words to a row, these are the columns:
//!
//! ```text
//!            bit 0   1   2  ...   63
//! ghost         -1   3   7       251
//! word 0         0   4   8       252
//! word 1         1   5   9       253
//! word 2         2   6  10       254
//! word 3         3   7  11       255
//! ghost          4   8  12       256
//! ```
//!
//! A *line* is a row of every band. Its two ghost words are the words at its far ends, shifted by one. Above and below the
//! bands are ghost lines, which are copies of other rows. A *pass* takes as many generations as there are of those, with
//! each a little behind the one before, so that a line goes through all of them while it is in the cache.
//!
//! Starting and ending a line costs as much as three of its words. So unless the board is wide, it is *folded*: two or
//! four bands share a lane, with their rows end to end. Each then has a half or a quarter of the bits of that many more words.
//!
//! The board is cut into *parts*, each with bands of its own. They meet only between passes, and so can have a thread each.

mod border;
mod ghosts;
mod part;
mod pass;
mod weave;

use std::mem;

use rayon::prelude::*;

use super::kernel::Kernel;
use crate::grid::Grid;
use crate::{Boundary, Result, Rule, budget};
use ghosts::{Ghosts, Sent};
use part::Part;
use weave::{MAX_FOLDS, Weave};

/// In a smaller board, the ghosts take as long as the shifts would.
const LEAST_SIDE: usize = 256;
/// A shorter run does not repay the weaving.
const LEAST_GENERATIONS: u64 = 16;
/// With fewer words, a pass is over before a thread would help.
const WORDS_PER_THREAD: usize = 1 << 14;
/// Parts are freed one by one as their cells are copied out, so small ones keep the peak of memory down.
const WORDS_PER_PART: usize = 1 << 20;
/// With fewer rows to a lane, too much of a part would be ghosts.
const LEAST_ROWS_PER_LANE: usize = 64;
/// In words, of all lanes together. Three longer lines would not fit the nearest cache.
const LONGEST_FOLDED_LINE: usize = 1024;
/// A board of this size stays in the caches of any core, so a deeper pass saves it nothing.
const SURELY_CACHED_WORDS: usize = 1 << 15;
/// A larger board comes from beyond the core's own caches in each pass.
const MOST_CACHED_WORDS: usize = 1 << 18;
/// A deeper pass would no longer fit those caches.
const MAX_GHOSTS: usize = 16;
/// The work between two looks at the budget and at how busy the board is: some milliseconds' worth.
const UNITS_PER_LEG: u64 = 1 << 20;

/// Runs a board for as long as it is busy, but for no more than `most` generations. It returns the cells then and the
/// generations taken, unless tiles would be faster from the start.
pub fn while_busy(grid: &Grid, rule: &Rule, boundary: Boundary, most: u64) -> Result<Option<(Grid, u64)>> {
    let kernel = Kernel::new(rule);
    let is_large = grid.rows().min(grid.cols()) >= LEAST_SIDE;
    if !is_large || most < LEAST_GENERATIONS || !kernel.can_be_woven() || !is_crowded(grid) {
        return Ok(None);
    }
    let words = grid.plane(0).len();
    let most_parts = (grid.rows() / kernel.lanes() / LEAST_ROWS_PER_LANE).max(1);
    let threads = (words / WORDS_PER_THREAD).clamp(1, most_parts);
    let threads = if threads > 1 { threads.min(rayon::current_num_threads()) } else { 1 };
    let parts = words.div_ceil(WORDS_PER_PART).next_multiple_of(threads).min(most_parts);
    let line = grid.strips() * kernel.lanes();
    let folds = [MAX_FOLDS, 2].into_iter().find(|folds| folds * line <= LONGEST_FOLDED_LINE).unwrap_or(1);
    let ghosts = ghosts_for(grid.rows() / parts / kernel.lanes() / folds, words, parts);
    let mut board = Dense::new(grid, Weave::new(kernel, boundary, grid, folds), parts, ghosts, threads > 1)?;

    let cost = super::charge::units_per_generation(words);
    let mut taken = 0;
    let mut leg = LEAST_GENERATIONS;
    while taken < most {
        let generations = leg.min(most - taken);
        budget::spend(generations * cost)?;
        taken += generations;
        let before = (most - taken >= LEAST_GENERATIONS).then(|| board.sample());
        board.step(generations);
        if before.is_some_and(|before| !board.is_busy_since(&before)) {
            break;
        }
        // Even, so that blinkers count as quiet.
        leg = (UNITS_PER_LEG / cost / 2 * 2).clamp(LEAST_GENERATIONS, 256);
    }
    Ok(Some((board.into_cells()?, taken)))
}

/// How many ghost lines suit bands of some depth. More of them are more work, but fewer passes over the memory.
fn ghosts_for(depth: usize, words: usize, parts: usize) -> usize {
    if parts == 1 && words <= SURELY_CACHED_WORDS {
        return 1;
    }
    // A power of two leaves no short pass at the end of a leg.
    let ghosts = if words > MOST_CACHED_WORDS { (depth / 32).next_power_of_two() } else { depth.isqrt() / 4 };
    ghosts.clamp(2, MAX_GHOSTS)
}

/// Whether there are cells in a good share of the words. A sample of them tells well enough.
fn is_crowded(grid: &Grid) -> bool {
    let words = grid.plane(0);
    let sample = words.iter().step_by((words.len() / 1000) | 1);
    4 * sample.clone().filter(|&&word| word != 0).count() > sample.count()
}

struct Dense {
    weave: Weave,
    parts: Vec<Part>,
    ghosts: Vec<Ghosts>,
    generations_per_pass: usize,
    has_threads: bool,
}

impl Dense {
    /// The rule must be [fit for it](Kernel::can_be_woven), and the board must have a row for each part and each ghost line.
    fn new(grid: &Grid, weave: Weave, parts: usize, ghosts: usize, has_threads: bool) -> Result<Self> {
        let rows = |part: usize| part * grid.rows() / parts..(part + 1) * grid.rows() / parts;
        let parts = map(0..parts, has_threads, &|part| Part::new(&weave, grid, rows(part), ghosts));
        let parts: Vec<Part> = parts.into_iter().collect::<Result<_>>()?;
        Ok(Self {
            ghosts: Ghosts::of_each(&weave, &parts, ghosts),
            generations_per_pass: ghosts,
            weave,
            parts,
            has_threads,
        })
    }

    fn step(&mut self, generations: u64) {
        let Self { weave, parts, ghosts, generations_per_pass, has_threads } = self;
        let mut passes = || {
            let (mut sent, mut sending) = (vec![Sent::new(); parts.len()], vec![Sent::new(); parts.len()]);
            for ((part, ghosts), sent) in parts.iter().zip(&*ghosts).zip(&mut sent) {
                ghosts.send(weave, part, sent);
            }
            for done in (0..generations).step_by(*generations_per_pass) {
                let taken = (generations - done).min(*generations_per_pass as u64) as usize;
                map(parts.iter_mut().zip(&*ghosts).zip(&mut sending), *has_threads, &|((part, ghosts), sending)| {
                    ghosts.receive(weave, part, &sent);
                    pass::pass(weave, part, taken);
                    ghosts.send(weave, part, sending);
                });
                mem::swap(&mut sent, &mut sending);
            }
        };
        // From outside the pool, each pass would wait for sleeping threads, which takes as long as the pass.
        if *has_threads { rayon::scope(|_| passes()) } else { passes() }
    }

    /// Some lines from the middle of each part.
    fn sample(&self) -> Vec<u64> {
        self.parts.iter().flat_map(|part| part.middle_lines(&self.weave)).collect::<Vec<_>>().concat()
    }

    /// Whether a third of the strips have changed since a sample. A tile is awake if any of its lanes has.
    fn is_busy_since(&self, before: &[u64]) -> bool {
        let (on_board, len) = (self.weave.border.bits_within(), self.weave.line_len());
        let mut before = before.chunks(len);
        let changed = |part: &Part| {
            let words = part.middle_lines(&self.weave).zip(&mut before).map(|(now, before)| now.iter().zip(before));
            let bits = words.flatten().fold(0, |all, (now, before)| all | now ^ before);
            (bits & on_board).count_ones() as usize
        };
        3 * self.parts.iter().map(changed).sum::<usize>() > on_board.count_ones() as usize * self.parts.len()
    }

    fn into_cells(self) -> Result<Grid> {
        let Self { weave, parts, has_threads, .. } = self;
        let mut grid = Grid::new(weave.rows, weave.cols)?;
        let strips = grid.strips();
        let mut planes = grid.planes_mut(weave.planes)?;
        let mut jobs = Vec::new();
        for part in parts {
            let len = part.rows.len() * strips;
            let rows: Vec<_> = planes.iter_mut().filter_map(|plane| plane.split_off_mut(..len)).collect();
            jobs.push((part, rows));
        }
        map(jobs.into_iter(), has_threads, &|(part, mut rows)| part.copy_to(&weave, &mut rows));
        Ok(grid)
    }
}

fn map<T: Send, U: Send>(items: impl Iterator<Item = T>, has_threads: bool, work: &(dyn Fn(T) -> U + Sync)) -> Vec<U> {
    if has_threads { items.collect::<Vec<_>>().into_par_iter().map(work).collect() } else { items.map(work).collect() }
}

/// Runs a board with given numbers of parts, folds and ghost lines, whatever its size.
#[cfg(test)]
pub(super) fn run(
    grid: &Grid,
    kernel: Kernel,
    boundary: Boundary,
    [parts, folds, ghosts]: [usize; 3],
    generations: u64,
) -> Grid {
    let mut board = Dense::new(grid, Weave::new(kernel, boundary, grid, folds), parts, ghosts, parts > 2).unwrap();
    board.step(generations);
    board.into_cells().unwrap()
}
