//! How a board is cut up, which depends on its size and on the cores. Any plan gives the same cells.

use super::weave::MAX_FOLDS;
use crate::engine::threads;
use crate::grid::Grid;

/// With fewer words, a pass is over before a thread would help.
const WORDS_PER_THREAD: usize = 1 << 14;
/// Parts are freed one by one as their cells are copied out, so small ones keep the peak of memory down.
const WORDS_PER_PART: usize = 1 << 20;
/// With fewer rows to a lane, too much of a part would be ghosts.
const LEAST_ROWS_PER_LANE: usize = 64;
/// In words, of all lanes together. Longer lines would crowd the nearest cache.
const LONGEST_FOLDED_LINE: usize = 512;
/// A board of this size stays in the caches of any core, so a deeper pass saves it nothing.
const SURELY_CACHED_WORDS: usize = 1 << 16;
/// A board of this size comes from beyond the core's own caches in each pass.
const LEAST_UNCACHED_WORDS: usize = 1 << 18;
/// A deeper pass would no longer fit those caches.
const MAX_GHOSTS: usize = 16;
/// In words and generations. A part's pass must be this long to repay being open to help.
const LEAST_HELPED_PASS: usize = 1 << 19;

#[derive(Clone, Copy)]
pub struct Plan {
    pub parts: usize,
    pub folds: usize,
    /// The ghost lines at each end of a part, and so the generations in a pass.
    pub ghosts: usize,
    pub threads: usize,
    /// Whether a thread that is through with its part helps with another.
    pub has_help: bool,
}

impl Plan {
    pub fn new(grid: &Grid, lanes: usize) -> Self {
        let words = grid.plane(0).len();
        let most_parts = (grid.rows() / lanes / LEAST_ROWS_PER_LANE).max(1);
        let threads = (words / WORDS_PER_THREAD).clamp(1, most_parts);
        let threads = if threads > 1 { threads.min(threads::free()) } else { 1 };
        let parts = words.div_ceil(WORDS_PER_PART).next_multiple_of(threads).min(most_parts);
        let line = grid.strips() * lanes;
        let folds = [MAX_FOLDS, 2].into_iter().find(|folds| folds * line <= LONGEST_FOLDED_LINE).unwrap_or(1);
        let ghosts = ghosts_for(grid.rows() / parts / lanes / folds, words, parts);
        Self { parts, folds, ghosts, threads, has_help: threads > 1 && words / parts * ghosts >= LEAST_HELPED_PASS }
    }

    pub fn has_threads(self) -> bool {
        self.threads > 1
    }

    /// How many parts are copied out together. All those of a large board would take a third bit for each square.
    pub fn copied_at_once(self, words: usize) -> usize {
        if words > 2 * WORDS_PER_PART { self.threads.min(self.parts.div_ceil(2)) } else { self.parts }
    }

    /// The lines beyond each end of a part's bands. Help takes a spare one for each ghost.
    pub fn margin(self) -> usize {
        if self.has_help { 2 * self.ghosts } else { self.ghosts }
    }
}

/// How many ghost lines suit bands of some depth. More of them are more work, but fewer passes over the memory.
fn ghosts_for(depth: usize, words: usize, parts: usize) -> usize {
    if parts == 1 && words <= SURELY_CACHED_WORDS {
        return 1;
    }
    // A power of two leaves no short pass at the end of a leg.
    let ghosts = if words >= LEAST_UNCACHED_WORDS { (depth / 32).next_power_of_two() } else { depth.isqrt() / 4 };
    ghosts.clamp(2, MAX_GHOSTS)
}
