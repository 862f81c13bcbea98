//! Generation numbers, which have a limit.

use crate::error::invalid;
use crate::{Result, limits};

/// Refuses a generation number beyond the limit.
pub fn checked(generation: u64) -> Result<u64> {
    let limit = limits::GENERATION;
    if generation > limit {
        return Err(invalid!("a generation number is at most {limit}"));
    }
    Ok(generation)
}

/// The generation number that many generations on.
pub fn add(generation: u64, generations: u64) -> Result<u64> {
    checked(generation.saturating_add(generations))
}
