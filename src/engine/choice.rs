//! Which engine runs a world. No other code decides that.

use super::{BoardStepper, Noise, PatternStepper, bitwise, bytewise};
use crate::grid::{CellSet, Grid};
use crate::rule::Compiled;
use crate::{Boundary, Result, Rule};

/// Starts running a board.
pub fn for_board(grid: &Grid, rule: &Rule, boundary: Boundary, noise: Noise) -> Result<Box<dyn BoardStepper>> {
    Ok(match &rule.compiled {
        Compiled::Automaton(automaton) => Box::new(bytewise::Bounded::new(grid, automaton, boundary, noise)?),
        _ => Box::new(bitwise::Bounded::new(grid, rule, boundary)?),
    })
}

/// Starts running cells on the unbounded plane. The rule must leave empty space empty, and have no chance.
pub fn for_pattern(cells: &CellSet, rule: &Rule) -> Result<Box<dyn PatternStepper>> {
    Ok(match &rule.compiled {
        Compiled::Automaton(automaton) => Box::new(bytewise::Unbounded::new(cells, automaton)?),
        _ => Box::new(bitwise::Unbounded::new(cells, rule)?),
    })
}
