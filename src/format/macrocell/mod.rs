//! Golly's macrocell format: a quadtree with a line for each node, which names its quadrants by their lines.
//!
//! Under a rule of two states the smallest nodes are pictures of 8×8 squares. Under any other they are four states.

mod nodes;
mod read;
mod write;

pub use read::read;
pub use write::write;

/// How a file begins.
pub const HEADER: &str = "[M2]";

/// Golly takes nothing but nodes and comments, so each line of a rule's sections is a comment that begins with this.
const SECTION_LINE: &str = "#S ";

/// A comment that is followed by the number of nodes. What is left of a file that is cut off may be a whole tree.
const NODE_COUNT: &str = "#C nodes ";
