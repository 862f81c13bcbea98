//! The engine for any rule: up to 256 states, any radius, and chance. A cell is a byte, in [`tiles`].
//!
//! Each generation, the part of a tile that is *awake* is copied into a *window* with a rim of the rule's radius around it.
//! Boundaries and other tiles matter only to that copying. In the window, any neighbor of any cell lies at a fixed
//! distance, so the [`kernel`] works on whole vectors of cells, in two steps:
//!
//! 1. Each question of the rule's diagram gets an array of answers. For a square, that is the window itself, a little
//!    further along. Counts and sums come from [`totals`], and draws from [`draws`].
//! 2. The diagram is followed: a small one [`by_batch`], and a large one [`by_tree`] if it has a canonical form, or
//!    else [`by_cell`].
//!
//! Only what is within the radius of a change is awake in the next generation, so quiet regions cost nothing.

mod axis;
mod bounded;
mod by_batch;
mod by_cell;
mod by_tree;
mod changes;
mod draws;
mod kernel;
mod lane;
mod program;
mod question;
mod run;
#[cfg(test)]
mod tests;
mod tiles;
mod totals;
mod unbounded;
mod window;

pub use bounded::Bounded;
pub use unbounded::Unbounded;
