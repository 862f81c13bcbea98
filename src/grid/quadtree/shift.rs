//! Moving a tree. Each new node is a window on four old ones, and the same four are looked through only once.

use rustc_hash::FxHashMap;

use super::builder::TreeBuilder;
use super::node::{Leaf, Node, NodeId, four_at, grandchildren};
use super::tree::Quadtree;
use crate::Result;
use crate::grid::check_coordinate;

impl Quadtree {
    /// Moved down and to the right. It must have a cell.
    pub fn shifted(&self, rows: i64, cols: i64) -> Result<Self> {
        check_coordinate(i128::from(self.bounds().top) + i128::from(rows))?;
        check_coordinate(i128::from(self.bounds().left) + i128::from(cols))?;
        // The new root has room for the old one wherever it goes, and is a window on a node twice its size.
        let level = self.root_level().max(rows.abs().max(cols.abs()).max(1).ilog2() + 2) + 1;
        let mut builder = TreeBuilder::from_tree(self)?;
        let mut around = self.root();
        for _ in self.root_level()..=level {
            around = builder.padded(around)?;
        }
        let half = 1 << (level - 1);
        let four = builder.node(around).quadrants();
        let mut windows = Windows { builder, down: half - rows, right: half - cols, known: FxHashMap::default() };
        let root = windows.on(four, level)?;
        windows.builder.finish(root, level)
    }
}

struct Windows {
    builder: TreeBuilder,
    /// How far the root's window is from the corner. A lower level has the lower bits of these.
    down: i64,
    right: i64,
    known: FxHashMap<[NodeId; 4], NodeId>,
}

impl Windows {
    /// The window on four nodes of a level, which is as large as one of them.
    fn on(&mut self, four: [NodeId; 4], level: u32) -> Result<NodeId> {
        let [down, right] = [self.down, self.right].map(|distance| distance & ((1 << level) - 1));
        if (down, right) == (0, 0) || four == [Node::EMPTY; 4] {
            return Ok(four[0]);
        }
        if let Some(&window) = self.known.get(&four) {
            return Ok(window);
        }
        let window = if level == Leaf::LEVEL {
            self.builder.leaf(self.on_leaves(four, down, right))?
        } else {
            let rows = grandchildren(four.map(|id| self.builder.node(id).quadrants()));
            let mut quadrants = [Node::EMPTY; 4];
            for (at, quadrant) in quadrants.iter_mut().enumerate() {
                let row = (down >> (level - 1)) as usize + at / 2;
                let col = (right >> (level - 1)) as usize + at % 2;
                *quadrant = self.on(four_at(&rows, row, col), level - 1)?;
            }
            self.builder.branch(quadrants)?
        };
        self.known.try_reserve(1)?;
        self.known.insert(four, window);
        Ok(window)
    }

    fn on_leaves(&self, four: [NodeId; 4], down: i64, right: i64) -> Leaf {
        let from_west = u64::from_le_bytes([0xff >> right; 8]);
        let mut window = Leaf::default();
        for (at, id) in four.into_iter().enumerate() {
            let Node::Leaf(leaf) = self.builder.node(id) else { continue };
            window.0.merge(&leaf.0, |bits| {
                let bits = if at % 2 == 0 { bits >> right & from_west } else { bits << (8 - right) & !from_west };
                if at < 2 { bits >> (8 * down) } else { bits.unbounded_shl(64 - 8 * down as u32) }
            });
        }
        window
    }
}
