//! Cells and the two ways of storing them. Plain values, with no rules and no I/O.
//!
//! Both stores pack 64 squares of a row into a word, leftmost in bit 0. A *strip* is a column of
//! such words. The first *plane* of words marks the live cells, and a second marks which are O.

mod boundary;
mod bounds;
mod cell;
mod cell_set;
mod dense;
mod editable;
mod transform;

pub use boundary::Boundary;
pub use bounds::Bounds;
pub use cell::Cell;
pub use cell_set::{CellSet, CellSetBuilder, Word, check_coordinate};
pub use dense::Grid;
pub use editable::EditableSet;
pub use transform::Transform;

use crate::{Error, Result};

/// The offsets of a square's eight neighbors, in reading order.
pub const AROUND: [(i64, i64); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// The positions of the set bits of `word`, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}

/// `len` zeros, or an error where `vec!` would abort the program.
pub fn zeros<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory)
}

/// A copy of `items`, or an error where `to_vec` would abort the program.
pub fn copy<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}
