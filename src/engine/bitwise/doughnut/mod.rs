//! Doughnuts of 32² and 64² squares, on which most soups are studied. They fit in registers, or nearly.

mod layout;
mod step;

use bytemuck::Zeroable;

use super::charge::{in_batches, units_per_generation};
use super::kernel::Kernel;
use crate::engine::stepper::{BoardStepper, Snapshot, Stepper};
use crate::grid::Grid;
use crate::rule::Compiled;
use crate::{Boundary, Result, Rule, budget};
use layout::{Buffer, Layout};
use step::Step;

#[derive(Clone)]
pub struct Doughnut {
    kernel: Kernel,
    side: usize,
    /// This generation and the one before it, which take turns.
    buffers: [Buffer; 2],
    now: usize,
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
        let (side, mut buffer) = (grid.rows(), Buffer::zeroed());
        Layout::of(side, kernel.lanes()).pack(grid.plane(0), &mut buffer);
        Self { kernel, side, buffers: [buffer, Buffer::zeroed()], now: 0 }
    }

    fn advance(&mut self, generations: u64, stops_asleep: bool) -> Option<u64> {
        let Self { kernel, side, buffers: [first, second], now } = self;
        let buffers = if *now == 0 { [first, second] } else { [second, first] };
        let asleep_at = kernel.run(Step { side: *side, buffers, generations, stops_asleep });
        *now ^= asleep_at.unwrap_or(generations) as usize % 2;
        asleep_at
    }
}

impl Stepper for Doughnut {
    type Cells = Grid;

    fn step(&mut self, generations: u64) -> Result<()> {
        in_batches(self.side, generations, |generations| {
            self.advance(generations, false);
            Ok(())
        })
    }

    fn cells(&self) -> Result<Grid> {
        let mut grid = Grid::new(self.side, self.side)?;
        Layout::of(self.side, self.kernel.lanes()).unpack(&self.buffers[self.now], grid.plane_mut(0)?);
        Ok(grid)
    }
}

impl BoardStepper for Doughnut {
    fn block(&self, index: usize) -> Option<&[u64]> {
        (index == 0).then(|| &bytemuck::cast_slice(&self.buffers[self.now])[..self.side * self.side / 64])
    }

    fn restored(&self, snapshot: &Snapshot) -> Result<Box<dyn BoardStepper>> {
        let mut restored = Box::new(self.clone());
        bytemuck::cast_slice_mut(&mut restored.buffers[self.now])[..snapshot.len()].copy_from_slice(snapshot);
        Ok(restored)
    }

    fn notices_sleep(&self) -> bool {
        true
    }

    fn step_until_asleep(&mut self, generations: u64) -> Result<Option<u64>> {
        budget::spend(generations * units_per_generation(self.side))?;
        Ok(self.advance(generations, true))
    }

    fn into_cells(self: Box<Self>) -> Result<Grid> {
        self.cells()
    }
}
