//! Listing a tree's cells in reading order, lazily, since there may be no end to them.

use super::node::{Node, NodeId};
use super::tree::{Placed, Quadtree, WORD_LEVEL};
use crate::Bounds;
use crate::grid::{Planes, Word};

impl Quadtree {
    /// The occupied words that reach into `window`.
    pub fn words(&self, window: Bounds) -> impl Iterator<Item = Word> {
        Words { tree: self, window, row: window.top, next_row: window.top, waiting: Vec::new() }
    }

    /// Adds one row of a node to a word, from a bit on.
    fn copy_row(&self, id: NodeId, row: i64, first_bit: i64, word: &mut Planes) {
        match self.node(id) {
            _ if id == Node::EMPTY => {}
            Node::Leaf(leaf) => word.merge(&leaf.0, |bits| (bits >> (8 * row) & 0xff) << first_bit),
            Node::Branch(quadrants) => {
                let half = 1 << (self.level(id) - 1);
                let west = if row < half { 0 } else { 2 };
                self.copy_row(quadrants[west], row & (half - 1), first_bit, word);
                self.copy_row(quadrants[west + 1], row & (half - 1), first_bit + half, word);
            }
        }
    }
}

/// Walks from the root once for each row, through the nodes that the row crosses.
struct Words<'a> {
    tree: &'a Quadtree,
    window: Bounds,
    row: i64,
    /// No cell that this row's walk has passed by is between the two.
    next_row: i64,
    /// What is left of the walk, the leftmost last.
    waiting: Vec<Placed>,
}

impl Iterator for Words<'_> {
    type Item = Word;

    fn next(&mut self) -> Option<Word> {
        loop {
            let node = match self.waiting.pop() {
                Some(node) => node,
                None if self.next_row >= self.window.bottom() => return None,
                None => {
                    self.row = std::mem::replace(&mut self.next_row, i64::MAX);
                    self.tree.placed_root()
                }
            };
            if let Some(word) = self.enter(node) {
                return Some(word);
            }
        }
    }
}

impl Words<'_> {
    /// The word of a node that is one word wide. Of a wider one, the quadrants are left to wait.
    fn enter(&mut self, node: Placed) -> Option<Word> {
        let bounds = self.tree.bounds_of(node);
        let rest = Bounds { top: self.row, rows: self.window.bottom() - self.row, ..self.window };
        if node.id == Node::EMPTY || !bounds.overlaps(rest) {
            return None;
        }
        if bounds.top > self.row {
            self.next_row = self.next_row.min(bounds.top);
            return None;
        }
        if self.tree.level(node.id) > WORD_LEVEL {
            self.waiting.extend(self.tree.placed_quadrants(node).into_iter().rev());
            return None;
        }
        if bounds.bottom() > self.row + 1 {
            self.next_row = self.row + 1;
        }
        let mut planes = Planes::default();
        self.tree.copy_row(node.id, self.row - node.top, 0, &mut planes);
        (planes.live() != 0).then_some(Word { row: self.row, strip: node.left >> 6, planes })
    }
}
