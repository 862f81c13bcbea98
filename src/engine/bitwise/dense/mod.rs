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
//! The [`plan`] says how many parts, folds and ghosts there are. A [`pass`] is one [`sweep`] over a part's [`lines`], or two.

mod border;
mod ghosts;
mod lines;
mod part;
mod pass;
mod plan;
mod sweep;
mod weave;

use std::mem;

use super::kernel::Kernel;
use crate::engine::threads::{keep_awake, map};
use crate::grid::Grid;
use crate::{Boundary, Result, Rule, budget};
use ghosts::{Ghosts, Sent};
use part::Part;
use pass::Pass;
use plan::Plan;
use weave::Weave;

/// In a smaller board, the ghosts take as long as the shifts would.
const LEAST_SIDE: usize = 256;
/// A shorter run does not repay the weaving.
const LEAST_GENERATIONS: u64 = 16;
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
    let plan = Plan::new(grid, kernel.lanes());
    let sprint = || in_legs(Dense::new(grid, plan, kernel, boundary)?, grid.plane(0).len(), most);
    keep_awake(plan.threads, sprint).map(Some)
}

fn in_legs(mut board: Dense, words: usize, most: u64) -> Result<(Grid, u64)> {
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
    Ok((board.into_cells()?, taken))
}

/// Whether there are cells in a good share of the words. A sample of them tells well enough.
fn is_crowded(grid: &Grid) -> bool {
    let words = grid.plane(0);
    let sample = words.iter().step_by((words.len() / 1000) | 1);
    4 * sample.clone().filter(|&&word| word != 0).count() > sample.count()
}

struct Dense {
    plan: Plan,
    pass: Pass,
    weave: Weave,
    parts: Vec<Part>,
    ghosts: Vec<Ghosts>,
}

impl Dense {
    /// The rule must be [fit for it](Kernel::can_be_woven), and the board must have a row for each part and each ghost line.
    fn new(grid: &Grid, plan: Plan, kernel: Kernel, boundary: Boundary) -> Result<Self> {
        let weave = Weave::new(kernel, boundary, grid, plan.folds);
        let rows = |part: usize| part * grid.rows() / plan.parts..(part + 1) * grid.rows() / plan.parts;
        let parts = map(0..plan.parts, plan.has_threads(), &|part| Part::new(&weave, grid, rows(part), plan.margin()));
        let parts: Vec<Part> = parts.into_iter().collect::<Result<_>>()?;
        let pass = if plan.has_help { pass::with_help } else { pass::alone };
        Ok(Self { ghosts: Ghosts::of_each(&weave, &parts, plan.ghosts), plan, pass, weave, parts })
    }

    fn step(&mut self, generations: u64) {
        let Self { plan, pass, weave, parts, ghosts } = self;
        let mut parts: Vec<_> = parts.iter_mut().map(|part| part.lines(weave)).collect();
        let (mut sent, mut sending) = (vec![Sent::new(); parts.len()], vec![Sent::new(); parts.len()]);
        for ((lines, ghosts), sent) in parts.iter().zip(&*ghosts).zip(&mut sent) {
            ghosts.send(weave, lines, sent);
        }
        for done in (0..generations).step_by(plan.ghosts) {
            let taken = (generations - done).min(plan.ghosts as u64) as usize;
            let jobs = parts.iter_mut().zip(&*ghosts).zip(&mut sending);
            map(jobs, plan.has_threads(), &|((lines, ghosts), sending)| {
                ghosts.receive(weave, lines, &sent);
                pass(weave, lines, taken);
                ghosts.send(weave, lines, sending);
            });
            mem::swap(&mut sent, &mut sending);
        }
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
        let Self { plan, weave, parts, .. } = self;
        let mut grid = Grid::new(weave.rows, weave.cols)?;
        let strips = grid.strips();
        let mut planes = grid.planes_mut(weave.planes)?;
        let mut jobs = Vec::new();
        for part in parts {
            let len = part.rows.len() * strips;
            let rows: Vec<_> = planes.iter_mut().filter_map(|plane| plane.split_off_mut(..len)).collect();
            jobs.push((part, rows));
        }
        let (mut jobs, count) = (jobs.into_iter(), plan.copied_at_once(weave.rows * strips));
        while jobs.len() > 0 {
            map(jobs.by_ref().take(count), plan.has_threads(), &|(part, mut rows)| part.copy_to(&weave, &mut rows));
        }
        Ok(grid)
    }
}

/// Runs a board with given numbers of parts, folds and ghost lines, whatever its size.
#[cfg(test)]
pub(super) fn run(
    grid: &Grid,
    kernel: Kernel,
    boundary: Boundary,
    [parts, folds, ghosts]: [usize; 3],
    has_help: bool,
    generations: u64,
) -> Grid {
    let plan = Plan { parts, folds, ghosts, threads: if parts > 2 { 2 } else { 1 }, has_help };
    let mut board = Dense::new(grid, plan, kernel, boundary).unwrap();
    if has_help && !plan.has_threads() {
        board.pass = pass::in_turns;
    }
    // The second leg begins with the lines out of order.
    board.step(generations - 2);
    board.step(2);
    board.into_cells().unwrap()
}
