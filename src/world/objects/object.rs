use std::rc::Rc;

use crate::grid::CellSet;
use crate::world::apgcode;
use crate::world::memo::Memo;
use crate::world::shape::Shape;
use crate::{Result, Rule};

/// The longest period by which an object is recognized.
pub const MAX_PERIOD: u64 = 256;

/// A group of cells, and its apgcode if it repeats on its own.
#[derive(Clone)]
pub struct Object {
    /// Shared with all those that are moved from it.
    original: Rc<Original>,
    down: i64,
    right: i64,
}

struct Original {
    cells: CellSet,
    apgcode: Option<String>,
}

impl Object {
    /// From cells that repeat on their own. Those of one shape share an original, which saves most of their memory.
    pub fn repeating(cells: CellSet, rule: &Rule) -> Result<Self> {
        thread_local!(static KNOWN: Memo<Object> = Memo::default());
        let (shape, (top, left)) = Shape::of(&cells)?;
        let name = |cells: &CellSet| {
            Ok(Self::new(Original { cells: cells.clone(), apgcode: apgcode::of(cells, rule, MAX_PERIOD)? }))
        };
        Ok(KNOWN.with(|known| known.get(&shape, rule, |_| true, name))?.moved(top, left))
    }

    /// From cells that do not.
    pub fn loose(cells: CellSet) -> Self {
        Self::new(Original { cells, apgcode: None })
    }

    fn new(original: Original) -> Self {
        Self { original: Rc::new(original), down: 0, right: 0 }
    }

    pub fn cells(&self) -> Result<CellSet> {
        self.original.cells.shifted(self.down, self.right)
    }

    pub fn apgcode(&self) -> Option<&str> {
        self.original.apgcode.as_deref()
    }

    /// Its first live square in reading order.
    pub fn first_square(&self) -> Option<(i64, i64)> {
        self.original.cells.first_square().map(|(row, col)| (row + self.down, col + self.right))
    }

    pub fn moved(&self, down: i64, right: i64) -> Self {
        Self { original: self.original.clone(), down: self.down + down, right: self.right + right }
    }
}
