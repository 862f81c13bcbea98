//! A board while it runs.

use std::mem;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::kernel::Kernel;
use super::layout::{Layout, MAX_HEIGHT};
use super::pass::{MIN_RUN, passes};
use super::slab::{Slab, StepAlone};
use crate::grid::Grid;
use crate::{Boundary, Result, Rule, budget};

/// With fewer words awake, a generation stays in the cache and is over before threads would help.
const BUSY_WORDS: usize = 1 << 15;
/// Words stepped in one unit of a budget.
const WORDS_PER_UNIT: u64 = 32;

pub struct Bounded {
    layout: Layout,
    now: Vec<Slab>,
    /// The generation before `now`, to be overwritten by the one after.
    next: Vec<Slab>,
    /// Whether `next` is not yet that, so that changes from it mean nothing.
    fresh: bool,
}

/// The cells of a [`Bounded`] at some generation.
pub struct Snapshot(Vec<u64>);

impl Bounded {
    pub fn new(grid: &Grid, rule: &Rule, boundary: Boundary) -> Result<Self> {
        Self::with_layout(grid, Layout::new(Kernel::new(rule), boundary, grid.rows(), grid.cols(), tile_height(grid)))
    }

    pub(super) fn with_layout(grid: &Grid, layout: Layout) -> Result<Self> {
        let mut now = slabs(&layout)?;
        for (index, slab) in now.iter_mut().enumerate() {
            for plane in (0..layout.planes).filter(|&plane| !grid.plane(plane).is_empty()) {
                for (word, row) in rows_in_tile(&layout, index, plane) {
                    let row = &grid.plane(plane)[row * layout.strips..][..layout.strips];
                    slab.across_mut(word).zip(row).for_each(|(to, &from)| *to = from);
                }
            }
        }
        Ok(Self { layout, now, next: Vec::new(), fresh: true })
    }

    /// Frees the second buffer first, so that two copies of the cells are the most there ever are.
    pub fn into_grid(mut self) -> Result<Grid> {
        self.next = Vec::new();
        self.to_grid()
    }

    pub fn to_grid(&self) -> Result<Grid> {
        let layout = &self.layout;
        let mut grid = Grid::new(layout.rows, layout.cols)?;
        for plane in 0..layout.planes {
            let words = grid.plane_mut(plane)?;
            for (index, slab) in self.now.iter().enumerate() {
                for (word, row) in rows_in_tile(layout, index, plane) {
                    let row = &mut words[row * layout.strips..][..layout.strips];
                    slab.across(word).zip(row).for_each(|(&from, to)| *to = from);
                }
            }
        }
        Ok(grid)
    }

    pub fn step(&mut self, mut generations: u64) -> Result<()> {
        let cost = ((self.layout.rows * self.layout.strips) as u64).div_ceil(WORDS_PER_UNIT);
        while generations > 0 {
            // Charged by size and not by the work done, so that it is the same on every CPU.
            let batch = generations.min(((1 << 18) / cost).max(8));
            budget::spend(batch * cost)?;
            self.advance(batch, |board| (board.awake_words() >= BUSY_WORDS).then(rayon::current_num_threads))?;
            generations -= batch;
        }
        Ok(())
    }

    /// Steps in passes whenever `threads` gives a number for them, else a generation at a time.
    pub(super) fn advance(&mut self, mut generations: u64, threads: impl Fn(&Self) -> Option<usize>) -> Result<()> {
        if self.next.is_empty() {
            self.next = slabs(&self.layout)?;
        }
        if let ([now], [next], 1) = (&mut self.now[..], &mut self.next[..], self.layout.strips) {
            self.layout.kernel.run(StepAlone { layout: &self.layout, now, next, generations });
            return Ok(());
        }
        while generations > 0 {
            let fresh = mem::take(&mut self.fresh);
            if fresh {
                self.wake_all();
            }
            let runs = threads(self).map_or(0, |threads| threads.min(self.layout.slabs / MIN_RUN));
            let taken = if fresh || runs == 0 { 1 } else { generations };
            if runs == 0 {
                self.sweep();
            } else {
                passes(&self.layout, &mut self.now, &mut self.next, taken, runs);
            }
            if taken % 2 == 1 {
                mem::swap(&mut self.now, &mut self.next);
            }
            if fresh {
                self.wake_all();
            }
            generations -= taken;
        }
        Ok(())
    }

    /// Takes one generation, into `next`.
    fn sweep(&mut self) {
        let (now, last) = (&self.now, self.now.len() - 1);
        for (index, slab) in self.next.iter_mut().enumerate() {
            let (above, below) = (index.checked_sub(1).unwrap_or(last), if index == last { 0 } else { index + 1 });
            slab.step(&self.layout, [&now[above], &now[index], &now[below]]);
        }
    }

    fn wake_all(&mut self) {
        self.now.iter_mut().for_each(|slab| slab.wake_all(self.layout.strips));
    }

    fn awake_words(&self) -> usize {
        self.now.iter().map(Slab::awake_words).sum()
    }

    /// The size of a snapshot.
    pub fn bytes(&self) -> usize {
        self.now.iter().map(|slab| size_of_val(slab.words())).sum()
    }

    /// A hash of the cells. Equal boards have equal ones, but only [`Bounded::matches`] is proof.
    pub fn fingerprint(&self) -> u64 {
        self.now.iter().fold(0, |hash, slab| xxh3_64_with_seed(bytemuck::cast_slice(slab.words()), hash))
    }

    pub fn snapshot(&self) -> Result<Snapshot> {
        let mut words = Vec::new();
        words.try_reserve_exact(self.bytes() / size_of::<u64>())?;
        self.now.iter().for_each(|slab| words.extend_from_slice(slab.words()));
        Ok(Snapshot(words))
    }

    pub fn matches(&self, snapshot: &Snapshot) -> bool {
        let mut rest = snapshot.0.as_slice();
        self.now.iter().all(|slab| rest.split_off(..slab.words().len()) == Some(slab.words()))
    }

    /// A second board like this one, with the cells of a snapshot.
    pub fn restored(&self, snapshot: &Snapshot) -> Result<Self> {
        let (mut now, mut rest) = (slabs(&self.layout)?, snapshot.0.as_slice());
        for slab in &mut now {
            let words;
            (words, rest) = rest.split_at(slab.words().len());
            slab.words_mut().copy_from_slice(words);
        }
        Ok(Self { layout: self.layout.clone(), now, next: Vec::new(), fresh: true })
    }
}

impl PartialEq for Bounded {
    fn eq(&self, other: &Self) -> bool {
        self.now.iter().map(Slab::words).eq(other.now.iter().map(Slab::words))
    }
}

/// Low tiles skip quiet regions more closely, and tall ones cost less where it is busy, while their slabs fit the cache.
fn tile_height(grid: &Grid) -> usize {
    let words = grid.plane(0);
    match grid.strips() {
        2.. if words.iter().filter(|&&word| word != 0).count() < words.len() / 16 => MAX_HEIGHT / 4,
        ..=16 => MAX_HEIGHT,
        _ => MAX_HEIGHT / 2,
    }
}

fn slabs(layout: &Layout) -> Result<Vec<Slab>> {
    (0..layout.slabs).map(|index| Slab::new(layout, index)).collect()
}

/// Each word of one plane in a slab's tiles, with the row of the board that it holds.
fn rows_in_tile(layout: &Layout, slab: usize, plane: usize) -> impl Iterator<Item = (usize, usize)> {
    layout.span(slab).enumerate().flat_map(move |(vector, depth)| {
        let first = (vector * layout.planes + plane) * layout.lanes;
        (0..layout.lanes).map(move |lane| (first + lane, layout.band(lane) + depth))
    })
}
