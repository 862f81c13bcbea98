//! A board while it runs.

use std::mem;

use super::charge::{in_batches, units_per_generation};
use super::kernel::Kernel;
use super::layout::{Layout, MAX_HEIGHT};
use super::pass::{MIN_RUN, passes};
use super::slab::{Slab, StepAlone};
use crate::engine::stepper::{BoardStepper, STRIDE, Snapshot, Stepper};
use crate::engine::threads;
use crate::grid::Grid;
use crate::{Boundary, Result, Rule, budget};

/// With fewer words awake, a generation stays in the cache and is over before threads would help.
const BUSY_WORDS: usize = 1 << 15;

pub struct Bounded {
    layout: Layout,
    now: Vec<Slab>,
    /// The generation before `now`, to be overwritten by the one after.
    next: Vec<Slab>,
    /// Whether `next` is still blank, so that what a step changes in it does not tell which tiles may sleep.
    is_fresh: bool,
}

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
        Ok(Self { layout, now, next: Vec::new(), is_fresh: true })
    }

    /// Takes some generations: in passes whenever `threads` gives a number of threads for them, and else one at a time.
    pub(super) fn advance(&mut self, mut generations: u64, threads: impl Fn(&Self) -> Option<usize>) -> Result<()> {
        if self.next.is_empty() {
            self.next = slabs(&self.layout)?;
        }
        if self.is_one_tile() {
            self.step_alone(generations, false);
            return Ok(());
        }
        while generations > 0 {
            let is_first_step = mem::take(&mut self.is_fresh);
            if is_first_step {
                self.wake_all();
            }
            let runs = threads(self).map_or(0, |threads| threads.min(self.layout.slabs / MIN_RUN));
            let taken = if is_first_step || runs == 0 { 1 } else { generations };
            if runs == 0 {
                self.sweep();
            } else {
                passes(&self.layout, &mut self.now, &mut self.next, taken, runs);
            }
            if taken % 2 == 1 {
                mem::swap(&mut self.now, &mut self.next);
            }
            if is_first_step {
                self.wake_all();
            }
            generations -= taken;
        }
        Ok(())
    }

    fn is_one_tile(&self) -> bool {
        self.now.len() == 1 && self.layout.strips == 1
    }

    fn step_alone(&mut self, generations: u64, stops_asleep: bool) -> Option<u64> {
        let Self { layout, now, next, .. } = self;
        layout.kernel.run(StepAlone { layout, now: &mut now[0], next: &mut next[0], generations, stops_asleep })
    }

    /// Takes one generation, into `next`.
    fn sweep(&mut self) {
        let last = self.now.len() - 1;
        for (index, slab) in self.next.iter_mut().enumerate() {
            let above = if index == 0 { last } else { index - 1 };
            let below = if index == last { 0 } else { index + 1 };
            slab.step(&self.layout, [&self.now[above], &self.now[index], &self.now[below]]);
        }
    }

    fn wake_all(&mut self) {
        self.now.iter_mut().for_each(|slab| slab.wake_all(self.layout.strips));
    }

    fn awake_words(&self) -> usize {
        self.now.iter().map(Slab::awake_words).sum()
    }
}

impl Stepper for Bounded {
    type Cells = Grid;

    fn step(&mut self, generations: u64) -> Result<()> {
        in_batches(self.layout.rows * self.layout.strips, generations, |batch| {
            self.advance(batch, |board| (board.awake_words() >= BUSY_WORDS).then(threads::free))
        })
    }

    fn cells(&self) -> Result<Grid> {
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
}

impl BoardStepper for Bounded {
    fn block(&self, index: usize) -> Option<&[u64]> {
        self.now.get(index).map(Slab::words)
    }

    fn restored(&self, snapshot: &Snapshot) -> Result<Box<dyn BoardStepper>> {
        let mut now = slabs(&self.layout)?;
        let mut rest = snapshot;
        for slab in &mut now {
            let (block, later) = rest.split_at(slab.words().len());
            slab.words_mut().copy_from_slice(block);
            rest = later;
        }
        Ok(Box::new(Self { layout: self.layout.clone(), now, next: Vec::new(), is_fresh: true }))
    }

    fn longest_stride(&self) -> u64 {
        if self.is_one_tile() { 64 } else { STRIDE }
    }

    fn step_until_asleep(&mut self, generations: u64) -> Result<Option<u64>> {
        if !self.is_one_tile() {
            return self.step(generations).map(|()| None);
        }
        budget::spend(generations * units_per_generation(self.layout.rows))?;
        Ok(self.step_alone(generations, true))
    }

    /// Frees the second buffer first, so that two copies of the cells are the most there ever are.
    fn into_cells(mut self: Box<Self>) -> Result<Grid> {
        self.next = Vec::new();
        self.cells()
    }
}

/// Low tiles skip quiet regions more closely, and tall ones cost less where it is busy, while their slabs fit the cache.
fn tile_height(grid: &Grid) -> usize {
    let words = grid.plane(0);
    let is_sparse = || words.iter().filter(|&&word| word != 0).count() < words.len() / 16;
    if grid.strips() > 1 && is_sparse() {
        MAX_HEIGHT / 4
    } else if grid.strips() <= 16 {
        MAX_HEIGHT
    } else {
        MAX_HEIGHT / 2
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
