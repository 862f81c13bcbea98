//! Which engine runs a world. No other code decides that.

use super::bitwise::{Bounded, Unbounded};
use super::{BoardStepper, PatternStepper};
use crate::grid::{CellSet, Grid};
use crate::{Boundary, Result, Rule};

/// Starts running a board.
pub fn for_board(grid: &Grid, rule: &Rule, boundary: Boundary) -> Result<Box<dyn BoardStepper>> {
    Ok(Box::new(Bounded::new(grid, rule, boundary)?))
}

/// Starts running cells on the unbounded plane. The rule must leave empty space empty.
pub fn for_pattern(cells: &CellSet, rule: &Rule) -> Result<Box<dyn PatternStepper>> {
    Ok(Box::new(Unbounded::new(cells, rule)?))
}
