//! Live cells as a quadtree in which equal squares are one node, so that a regular pattern is small however far it goes.

mod builder;
mod node;
mod shift;
mod tree;
mod words;

pub use builder::TreeBuilder;
pub use node::{Leaf, Node, NodeId, four_at, grandchildren};
pub use tree::Quadtree;
