//! Listing a tree's cells in reading order, lazily, since there may be no end to them.

use super::node::{Node, NodeId};
use super::tree::{Placed, Quadtree, WORD_LEVEL};
use crate::Bounds;
use crate::grid::{Planes, Word};

/// The most nodes that are kept for a band.
const WIDEST_BAND: usize = 1 << 12;

impl Quadtree {
    /// The occupied words that reach into `window`.
    pub fn words(&self, window: Bounds) -> impl Iterator<Item = Word> {
        Words { tree: self, window, row: window.top, next_row: window.top, waiting: Vec::new(), band: Band::default() }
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

/// Walks once for each row, through the nodes that the row crosses.
struct Words<'a> {
    tree: &'a Quadtree,
    window: Bounds,
    row: i64,
    /// No cell that this row's walk has passed by is between the two.
    next_row: i64,
    /// What is left of the walk, the leftmost last.
    waiting: Vec<Placed>,
    band: Band,
}

/// Where the walks of 64 rows begin, so that they need not each come all the way down from the root.
#[derive(Default)]
struct Band {
    /// The row below its last.
    bottom: i64,
    /// Side by side, they hold all its cells. The leftmost is last.
    nodes: Vec<Placed>,
    /// No cell is between the band and this row.
    next_row: i64,
}

impl Band {
    /// The band from a row on. Its nodes are as small as they can be without being too many.
    fn new(tree: &Quadtree, window: Bounds, row: i64) -> Self {
        let bottom = row + 64 - (row - Quadtree::CENTER.0).rem_euclid(64);
        let rest = Bounds { top: row, rows: window.bottom() - row, ..window };
        let root = Some(tree.placed_root()).filter(|root| root.id != Node::EMPTY);
        let mut band = Self { bottom, nodes: Vec::from_iter(root), next_row: i64::MAX };
        let mut parents = Vec::new();
        for _ in WORD_LEVEL..tree.root_level() {
            if band.nodes.len() > WIDEST_BAND / 2 {
                break;
            }
            std::mem::swap(&mut parents, &mut band.nodes);
            for node in parents.drain(..).flat_map(|parent| tree.placed_quadrants(parent).into_iter().rev()) {
                let bounds = tree.bounds_of(node);
                if node.id == Node::EMPTY || !bounds.overlaps(rest) {
                    continue;
                }
                if bounds.top < bottom {
                    band.nodes.push(node);
                } else {
                    band.next_row = band.next_row.min(bounds.top);
                }
            }
        }
        band
    }
}

impl Iterator for Words<'_> {
    type Item = Word;

    fn next(&mut self) -> Option<Word> {
        loop {
            let node = match self.waiting.pop() {
                Some(node) => node,
                None if self.next_row >= self.window.bottom() => return None,
                None => {
                    self.begin_row();
                    continue;
                }
            };
            if let Some(word) = self.enter(node) {
                return Some(word);
            }
        }
    }
}

impl Words<'_> {
    fn begin_row(&mut self) {
        self.row = self.next_row;
        if self.band.nodes.is_empty() || self.row >= self.band.bottom {
            self.band = Band::new(self.tree, self.window, self.row);
        }
        self.next_row = self.band.next_row;
        self.waiting.clone_from(&self.band.nodes);
    }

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
