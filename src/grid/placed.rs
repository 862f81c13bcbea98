use super::{CellSet, CellSetBuilder};
use crate::Result;

/// Cells that are moved somewhere, without the work of moving them.
#[derive(Clone)]
pub struct Placed {
    pub shape: CellSet,
    pub down: i64,
    pub right: i64,
}

impl Placed {
    pub fn cells(&self) -> Result<CellSet> {
        self.shape.shifted(self.down, self.right)
    }

    /// Where they overlap, the later one's cells win.
    pub fn union(parts: &[Self]) -> Result<CellSet> {
        if let [only] = parts {
            return only.cells();
        }
        let mut builder = CellSetBuilder::default();
        builder.reserve(parts.iter().map(|part| part.shape.stretches().len()).sum())?;
        parts.iter().try_for_each(|part| builder.push_shifted(&part.shape, part.down, part.right))?;
        builder.finish()
    }
}

impl From<CellSet> for Placed {
    fn from(shape: CellSet) -> Self {
        Self { shape, down: 0, right: 0 }
    }
}
