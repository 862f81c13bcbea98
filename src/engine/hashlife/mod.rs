//! Gosper's HashLife, for any rule of radius 1 without chance.
//!
//! The plane is a quadtree in which equal squares are one node. What a node of side 2ⁿ holds decides what its middle
//! will hold 2ⁿ⁻² generations later. That *result* is made from the results of thirteen nodes of half the side, and is
//! remembered, so whatever happens twice, anywhere and at any time, is worked out once.
//!
//! A *jump* takes the root a power of two generations on. It may stop anywhere, and is then begun again: all that it had
//! worked out is in the cache, so that takes it straight back to where it was. That is how the cache is grown or cleared
//! in the middle of a jump, and how Ctrl-C is answered.

mod cache;
mod jump;
mod leaves;
mod memory;
mod run;
mod table;
#[cfg(test)]
mod tests;
mod transfer;

pub use memory::{memory, set_memory};
pub use run::HashLife;
