//! Cells and the ways of storing them: a grid, a set and a quadtree. Plain values, with no rules and no I/O.
//!
//! The first two pack 64 squares of a row into a [`Word`]. A *strip* is a column of such words. How a word holds its
//! squares' states is told in [`planes`], and only this folder, the engines and the game's bitboard depend on it.

mod bits;
mod blit;
mod boundary;
mod bounds;
mod cell;
mod cell_set;
mod dense;
mod editable;
mod memory;
mod palette;
mod placed;
mod planes;
mod quadtree;
mod set_or_tree;
mod sparse;
mod state;
mod stretch;
mod transform;
mod word;

pub use bits::ones;
pub use blit::SetOperation;
pub use boundary::Boundary;
pub use bounds::Bounds;
pub use cell::Cell;
pub use cell_set::{CellSet, CellSetBuilder};
pub use dense::Grid;
pub use editable::EditableSet;
pub use memory::{grow, zeros};
pub use palette::{Legend, Palette};
pub use placed::Placed;
pub use planes::Planes;
pub use quadtree::{Leaf, Node, NodeId, Quadtree, TreeBuilder, four_at, grandchildren};
pub use set_or_tree::SetOrTree;
pub use sparse::check_coordinate;
pub use state::{State, check_states};
pub use stretch::Stretch;
pub use transform::{NEIGHBORS, Transform};
pub use word::Word;
