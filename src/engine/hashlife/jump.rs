//! The recursion.

use super::cache::{Cache, EMPTY, Id, Power};
use crate::engine::bitwise::StepBlock;
use crate::grid::four_at;

/// A try at a jump. Its methods give `None` when it has had to stop.
pub struct Jump<'a, 'b> {
    pub cache: &'a mut Cache,
    pub step: StepBlock<'b>,
    pub leaf_level: u32,
    /// How far it goes. A node that is too small for that goes as far as it can.
    pub generations: Power,
    /// How many more results it may work out.
    pub results_left: u64,
    /// Once it has stopped, the nodes that it was in the middle of.
    pub unfinished: &'a mut Vec<Id>,
}

impl Jump<'_, '_> {
    /// The middle of a node, later.
    #[inline(always)]
    pub fn result(&mut self, id: Id, level: u32) -> Option<Id> {
        let generations = self.generations.min(level - 2);
        let branch = self.cache.branch(id);
        if branch.generations == generations || id == EMPTY {
            return Some(branch.result);
        }
        self.work_out(id, level, generations)
    }

    #[inline(never)]
    fn work_out(&mut self, id: Id, level: u32, generations: Power) -> Option<Id> {
        if self.results_left == 0 || self.cache.is_full() {
            return None;
        }
        self.results_left -= 1;
        let quadrants = self.cache.branch(id).quadrants;
        let result = if level == self.leaf_level + 1 {
            self.step_leaves(quadrants, 1 << generations)
        } else {
            let mut parts = [EMPTY; 13];
            let result = self.combine(quadrants, level, &mut parts);
            if result.is_none() {
                self.unfinished.extend(parts);
            }
            result?
        };
        self.cache.remember(id, generations, result);
        Some(result)
    }

    /// Nine overlapping `parts` of the node give nine results, which make four more parts, whose results are the answer.
    #[inline(always)]
    fn combine(&mut self, quadrants: [Id; 4], level: u32, parts: &mut [Id; 13]) -> Option<Id> {
        let sixteen = self.cache.grandchildren(quadrants);
        [parts[0], parts[2], parts[6], parts[8]] = quadrants;
        let part = |row: usize, col: usize| four_at(&sixteen, row, col);
        let between = [part(0, 1), part(1, 0), part(1, 1), part(1, 2), part(2, 1)];
        [parts[1], parts[3], parts[4], parts[5], parts[7]] = self.cache.join_all(between);
        let mut nine = [[EMPTY; 3]; 3];
        for at in 0..9 {
            nine[at / 3][at % 3] = self.result(parts[at], level - 1)?;
        }

        let fours = [four_at(&nine, 0, 0), four_at(&nine, 0, 1), four_at(&nine, 1, 0), four_at(&nine, 1, 1)];
        let mut answer = [EMPTY; 4];
        let has_arrived = self.generations < level - 2;
        if has_arrived {
            answer = fours.map(|four| self.middle(four, level - 2));
        } else {
            [parts[9], parts[10], parts[11], parts[12]] = self.cache.join_all(fours);
            for at in 0..4 {
                answer[at] = self.result(parts[9 + at], level - 1)?;
            }
        }
        Some(self.cache.join(answer))
    }

    /// The middle of four nodes of a level, as it is now.
    fn middle(&mut self, four: [Id; 4], level: u32) -> Id {
        if level == self.leaf_level {
            return self.step_leaves(four, 0);
        }
        self.cache.join(four_at(&self.cache.grandchildren(four), 1, 1))
    }

    #[inline]
    fn step_leaves(&mut self, leaves: [Id; 4], generations: u32) -> Id {
        let middle = (self.step)(leaves.map(|id| self.cache.squares(id)), generations);
        self.cache.leaf(middle)
    }
}
