//! A diagram's questions and nodes, by their numbers.

use crate::rule::diagram::Question;

/// A question, whose answers are worked out for all cells before any is decided.
pub struct Input {
    pub question: Question,
    /// For a draw, the numbers that it is compared with, in order. The answer is how many of them it reaches.
    pub thresholds: Vec<u64>,
}

/// A node of the diagram. The *outcomes* are numbered: first the states, and then the tests.
pub struct Test {
    pub input: usize,
    /// The first answer and the outcome of each.
    pub branches: Vec<(u32, u32)>,
}

impl Test {
    pub fn follow(&self, answer: u32) -> u32 {
        self.branches[self.branches.partition_point(|&(from, _)| from <= answer) - 1].1
    }
}
