//! Allocations that fail with an error where `Vec` would abort the program.

use crate::{Error, Result};

pub fn zeros<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory)
}

/// Makes it at least so long, with default items.
#[inline]
pub fn grow<T: Copy + Default>(items: &mut Vec<T>, len: usize) -> Result<()> {
    if items.len() < len {
        items.try_reserve(len - items.len())?;
        items.resize(len, T::default());
    }
    Ok(())
}

pub fn copy<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}
