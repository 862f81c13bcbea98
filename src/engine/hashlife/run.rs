//! A pattern on its way to a far generation, in jumps that grow.

use super::cache::{Cache, EMPTY, Id, Power};
use super::jump::Jump;
use super::leaves::Leaves;
use super::{memory, transfer};
use crate::grid::{Quadtree, four_at};
use crate::{Result, Rule, budget};

/// The results that are worked out between two looks at the budget: a few milliseconds' worth.
const SLICE: u64 = 1 << 15;
/// A run whose jumps are slow is made in about 2 to the power of this many, so that there is progress to show.
const STAGES: Power = 6;
/// A jump that takes more results than this is slow.
const QUICK_JUMP: u64 = 1 << 22;

pub struct HashLife {
    rule: Rule,
    leaves: Leaves,
    pub(super) cache: Cache,
    /// The bytes that the cache may take.
    limit: usize,
    /// The root, and then the nodes that a jump was in the middle of when it stopped.
    needed: Vec<Id>,
    /// The root's level.
    level: u32,
    remaining: u64,
    /// The longest jump to make now, and one that is a stage of the whole run.
    pace: Power,
    stage: Power,
    /// The results that the present jump has taken so far.
    results: u64,
    /// How often the cache has been full.
    times_full: u64,
}

impl HashLife {
    /// The rule must have radius 1 and no chance, and leave empty space empty.
    pub fn new(tree: &Quadtree, rule: &Rule, generations: u64) -> Result<Self> {
        Self::with_limit(tree, rule, generations, memory::share())
    }

    pub(super) fn with_limit(tree: &Quadtree, rule: &Rule, generations: u64, limit: usize) -> Result<Self> {
        let leaves = Leaves::new(rule)?;
        let mut cache = memory::take_cache(rule, limit);
        let root = transfer::import(tree, &mut cache, &leaves, limit)?;
        let level = tree.root_level();
        let stage = generations.max(1).ilog2().saturating_sub(STAGES);
        Ok(Self {
            rule: rule.clone(),
            leaves,
            cache,
            limit,
            needed: vec![root],
            level,
            remaining: generations,
            // In a shorter jump, the results of the larger nodes are of no use to any other.
            pace: stage.min(level - 2),
            stage,
            results: 0,
            times_full: 0,
        })
    }

    /// The generations that are still to go.
    pub fn remaining(&self) -> u64 {
        self.remaining
    }

    /// Whether the cache has been full far more often than it takes to grow to any size.
    pub fn is_short_of_memory(&self) -> bool {
        self.times_full > 32
    }

    /// Works for a few milliseconds at most, and charges that to the budget. There must be generations to go.
    pub fn advance(&mut self) -> Result<()> {
        if self.cache.is_full() {
            self.times_full += 1;
            self.cache.make_room(&mut self.needed, self.limit)?;
        }
        // The odd generations come first, while the pattern is small.
        let generations = self.pace.min(self.remaining.trailing_zeros());
        let (result, results) = self.try_jump(generations);
        self.results += results;
        if let Some((root, level)) = result {
            self.needed = vec![root];
            self.level = level;
            self.remaining -= 1 << generations;
            if generations == self.pace && (self.pace < self.stage || self.results < QUICK_JUMP) {
                self.pace += 1;
            }
            self.results = 0;
        }
        budget::spend(1 + self.leaves.units_per_result() * results)
    }

    /// The root after a jump with its level, unless the jump had to stop; and how many results it worked out.
    fn try_jump(&mut self, generations: Power) -> (Option<(Id, u32)>, u64) {
        let (root, level) = self.padded_root(generations);
        self.needed.truncate(1);
        let leaf_level = self.leaves.level();
        let Self { leaves, cache, needed, .. } = self;
        let mut outcome = (None, 0);
        leaves.lend(&mut |step| {
            let mut jump = Jump { cache, step, leaf_level, generations, results_left: SLICE, unfinished: needed };
            outcome = (jump.result(root, level).map(|result| (result, level - 1)), SLICE - jump.results_left);
        });
        outcome
    }

    /// The smallest root whose middle holds all that the pattern could become in a jump, and its level.
    fn padded_root(&mut self, generations: Power) -> (Id, u32) {
        let mut quadrants = self.cache.branch(self.needed[0]).quadrants;
        let mut level = self.level;
        while level > Quadtree::LEAST_LEVEL {
            let sixteen = self.cache.grandchildren(quadrants);
            let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != EMPTY).count();
            let middle = four_at(&sixteen, 1, 1);
            if occupied(&middle) < occupied(sixteen.as_flattened()) {
                break;
            }
            quadrants = middle;
            level -= 1;
        }
        // Cells spread by at most a square a generation, and there is then an eighth of the side to spread into.
        let padded_level = (level + 2).max(generations + 3);
        for _ in level..padded_level {
            for (at, quadrant) in quadrants.iter_mut().enumerate() {
                let mut inner = [EMPTY; 4];
                inner[3 - at] = *quadrant;
                *quadrant = self.cache.join(inner);
            }
        }
        (self.cache.join(quadrants), padded_level)
    }

    /// The cells after the last whole jump.
    pub fn cells(&self) -> Result<Quadtree> {
        transfer::export(self.needed[0], self.level, &self.cache, &self.leaves)
    }
}

impl Drop for HashLife {
    fn drop(&mut self) {
        // One that has no room may have failed to make any.
        if !self.cache.is_full() {
            memory::leave_cache(&self.rule, std::mem::take(&mut self.cache));
        }
    }
}
