//! Doughnuts of 32² and 64² squares, on which most soups are studied. They fit in registers, or nearly.

mod history;
mod layout;
mod step;

use bytemuck::Zeroable;

use super::charge::{in_batches, units_per_generation};
use super::isa::TallBlocks;
use super::kernel::Kernel;
use crate::engine::stepper::{BoardStepper, Snapshot, Stepper};
use crate::grid::Grid;
use crate::rule::Compiled;
use crate::{Boundary, Result, Rule, budget};
use history::History;
use layout::Layout;
use step::Step;

#[derive(Clone)]
pub struct Doughnut {
    kernel: Kernel,
    /// For side 64, if the CPU has them.
    tall_blocks: Option<TallBlocks>,
    layout: Layout,
    history: Box<History>,
}

impl Doughnut {
    pub fn fits(grid: &Grid, rule: &Rule, boundary: Boundary) -> bool {
        // Under other B/S rules, so much of the larger one spills from the registers that a tile is faster.
        let case = (grid.rows(), grid.cols(), &rule.compiled);
        boundary == Boundary::Doughnut
            && matches!(case, (32, 32, Compiled::Conway | Compiled::Counts { .. }) | (64, 64, Compiled::Conway))
    }

    /// The board must be one that [fits](Self::fits).
    pub fn new(grid: &Grid, rule: &Rule) -> Self {
        Self::with_kernel(grid, Kernel::new(rule))
    }

    pub(super) fn with_kernel(grid: &Grid, kernel: Kernel) -> Self {
        let side = grid.rows();
        let tall_blocks = TallBlocks::of(kernel.instructions).filter(|_| side == 64);
        let layout =
            Layout { side, bands: if tall_blocks.is_some() { 16 } else { 8 }, instructions: kernel.instructions };
        let mut history = Box::new(History::zeroed());
        layout.pack(grid.plane(0), history.next());
        Self { kernel, tall_blocks, layout, history }
    }

    fn advance(&mut self, generations: u64, stops_asleep: bool) -> Option<u64> {
        let step = Step { side: self.layout.side, history: &mut self.history, generations, stops_asleep };
        let taken = match self.tall_blocks {
            Some(tall_blocks) => tall_blocks.run(step),
            None => self.kernel.run(step),
        }?;
        Some(taken - self.history.rewind(taken - 1))
    }

    fn words(&self) -> &[u64] {
        &bytemuck::cast_slice(self.history.ago(0))[..self.layout.side.pow(2) / 64]
    }
}

impl Stepper for Doughnut {
    type Cells = Grid;

    fn step(&mut self, generations: u64) -> Result<()> {
        in_batches(self.layout.side, generations, |generations| {
            self.advance(generations, false);
            Ok(())
        })
    }

    fn cells(&self) -> Result<Grid> {
        let mut grid = Grid::new(self.layout.side, self.layout.side)?;
        self.layout.unpack(self.history.ago(0), grid.plane_mut(0)?);
        Ok(grid)
    }
}

impl BoardStepper for Doughnut {
    fn block(&self, index: usize) -> Option<&[u64]> {
        (index == 0).then(|| self.words())
    }

    fn restored(&self, snapshot: &Snapshot) -> Result<Box<dyn BoardStepper>> {
        let mut restored = Box::new(self.clone());
        bytemuck::cast_slice_mut(restored.history.next())[..snapshot.len()].copy_from_slice(snapshot);
        Ok(restored)
    }

    /// A sum is a poor hash, but there is so little to compare where it fails.
    fn fingerprint(&self) -> u64 {
        self.words().iter().fold(0, |sum, &word| sum.wrapping_add(word))
    }

    /// Under Life, one soup of side 64 in 170 has a period above two. At side 32 it is one in 55, and they end sooner.
    fn longest_stride(&self) -> u64 {
        if self.layout.side == 64 { 256 } else { 64 }
    }

    fn step_until_asleep(&mut self, generations: u64) -> Result<Option<u64>> {
        let taken = self.advance(generations, true);
        budget::spend(taken.unwrap_or(generations) * units_per_generation(self.layout.side))?;
        Ok(taken)
    }

    fn into_cells(self: Box<Self>) -> Result<Grid> {
        self.cells()
    }
}
