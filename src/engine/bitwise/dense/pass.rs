//! Takes a part through as many generations as it has been given ghost lines for, on one thread or on two.
//!
//! Cores are seldom equally fast, and a pass ends only when every part is through. So a thread that is done with its own part
//! helps with another, by sweeping it from the bottom. The two sweeps take lines until they meet, at an *overlap* that both need.

use std::collections::VecDeque;
use std::mem;
use std::sync::Mutex;

use super::lines::Lines;
use super::sweep::{End, LINES_PER_TURN, Sweep};
use super::weave::Weave;
use crate::engine::threads::map;
use crate::parallel::lock;

/// Less work than this, in words and generations, is done before its lines could move to a helper's core.
const WORTH_HELP: usize = 1 << 15;

pub type Pass = fn(&Weave, &mut Lines, usize);

pub fn alone(weave: &Weave, lines: &mut Lines, generations: usize) {
    let sweep = Sweep { weave, generations, from: End::Top, depth: lines.depth(), outside: lines.outside };
    let lines = &mut lines.all[lines.margin - generations..][..sweep.depth + 2 * generations];
    sweep.go_on(lines, 0);
    lines.rotate_right(generations);
}

/// Each margin must also have a spare line for each generation.
pub fn with_help(weave: &Weave, lines: &mut Lines, generations: usize) {
    from_both_ends(weave, lines, generations, |sweepers| {
        let least = 2 * generations + WORTH_HELP / (generations * weave.line_len());
        map(sweepers.iter_mut(), true, &|sweeper| {
            if sweeper.sweep.from == End::Top || sweeper.joins(least) {
                sweeper.finish();
            }
        });
    });
}

/// As [`with_help`] may go: the helper takes a turn after every other of the owner's.
#[cfg(test)]
pub fn in_turns(weave: &Weave, lines: &mut Lines, generations: usize) {
    from_both_ends(weave, lines, generations, |sweepers| {
        assert!(sweepers[1].joins(0));
        let first = [0, 1, 0].into_iter().cycle().find(|&turn| sweepers[turn].take_turn()).unwrap();
        sweepers[1 - first].finish();
    });
}

fn from_both_ends(weave: &Weave, lines: &mut Lines, generations: usize, run: impl FnOnce(&mut [Sweeper; 2])) {
    let (depth, outside, overlap) = (lines.depth(), lines.outside, 2 * generations);
    let used = &mut lines.all[lines.margin - overlap..][..depth + 2 * overlap];
    let mut rest: VecDeque<_> = used.iter_mut().map(mem::take).collect();
    // The spare lines are the outermost at both ends.
    rest.rotate_right(generations);
    let spare = rest.drain(..overlap).collect();
    let unswept = Mutex::new(Unswept { rest, overlap, spare, has_help: false });
    let mut sweepers = [End::Top, End::Bottom].map(|from| Sweeper {
        sweep: Sweep { weave, generations, from, depth, outside },
        lines: Vec::new(),
        unswept: &unswept,
    });
    run(&mut sweepers);
    let [owner, helper] = sweepers;
    let spare = mem::take(&mut lock(owner.unswept).spare);
    let in_order = owner.lines.into_iter().chain(helper.lines.into_iter().rev()).chain(spare);
    used.iter_mut().zip(in_order).for_each(|(place, line)| *place = line);
}

struct Sweeper<'a, 'b> {
    sweep: Sweep<'a>,
    /// Those that it has taken, from its own end on.
    lines: Vec<&'b mut [u64]>,
    unswept: &'a Mutex<Unswept<'b>>,
}

impl Sweeper<'_, '_> {
    /// Begins to help, if at least so many lines are left.
    fn joins(&self, least: usize) -> bool {
        let mut unswept = lock(self.unswept);
        unswept.has_help = unswept.rest.len() > least;
        unswept.has_help
    }

    /// Sweeps some more lines, and tells whether they were the last. Then the lines that are free again go to its own end.
    fn take_turn(&mut self) -> bool {
        let swept = self.lines.len();
        let is_at_overlap = lock(self.unswept).hand_out(self.sweep.from, &mut self.lines);
        self.sweep.go_on(&mut self.lines, swept);
        if is_at_overlap {
            self.lines.rotate_right(2 * self.sweep.generations);
        }
        is_at_overlap
    }

    fn finish(&mut self) {
        while !self.take_turn() {}
    }
}

struct Unswept<'a> {
    rest: VecDeque<&'a mut [u64]>,
    /// The lines that both sweeps need are so many: two for each generation.
    overlap: usize,
    /// Room for a copy of the overlap, which goes to the first of two sweeps to come there.
    spare: Vec<&'a mut [u64]>,
    has_help: bool,
}

impl<'a> Unswept<'a> {
    /// Adds the next lines to those of a sweep, and tells whether they are the overlap.
    fn hand_out(&mut self, from: End, lines: &mut Vec<&'a mut [u64]>) -> bool {
        let (swept, len) = (lines.len(), self.rest.len());
        let needs_copy = self.has_help && !self.spare.is_empty();
        // The owner stops a turn early. It is the slower of the two, and has the overlap in its cache to copy.
        let left = self.overlap + if needs_copy && from == End::Top { LINES_PER_TURN } else { 0 };
        let count = len.saturating_sub(left).min(LINES_PER_TURN);
        if count > 0 {
            lines.extend(self.rest.drain(if from == End::Top { 0..count } else { len - count..len }));
        } else if needs_copy {
            self.spare.iter_mut().zip(&self.rest).for_each(|(copy, line)| copy.copy_from_slice(line));
            lines.append(&mut self.spare);
        } else {
            lines.extend(self.rest.drain(..));
        }
        if from == End::Bottom {
            lines[swept..].reverse();
        }
        count == 0
    }
}
