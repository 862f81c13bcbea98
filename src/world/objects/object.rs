use crate::grid::CellSet;

/// The longest period by which an object is recognized.
pub const MAX_PERIOD: u64 = 256;

/// A group of cells, and its apgcode if it repeats on its own.
pub struct Object {
    pub cells: CellSet,
    pub apgcode: Option<String>,
}
