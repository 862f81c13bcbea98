use std::sync::Arc;

use crate::grid::{CellSet, Placed};
use crate::world::apgcode;
use crate::{Result, Rule};

/// The longest period by which an object is recognized.
pub const MAX_PERIOD: u64 = 256;

/// A group of cells, and its apgcode if it repeats on its own.
pub struct Object {
    pub cells: Placed,
    pub apgcode: Option<Arc<str>>,
}

impl Object {
    /// From cells that repeat on their own.
    pub fn repeating(cells: CellSet, rule: &Rule) -> Result<Self> {
        Ok(Self { apgcode: apgcode::of(&cells, rule, MAX_PERIOD)?.map(Into::into), cells: cells.into() })
    }

    /// Its first live square in reading order.
    pub fn first_square(&self) -> Option<(i64, i64)> {
        self.cells.shape.first_square().map(|(row, col)| (row + self.cells.down, col + self.cells.right))
    }

    pub fn moved(&self, down: i64, right: i64) -> Self {
        Self { cells: self.cells.moved(down, right), apgcode: self.apgcode.clone() }
    }
}
