use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::node::{Leaf, Node, NodeId};
use super::tree::Quadtree;
use crate::error::invalid;
use crate::grid::{CellSet, Planes};
use crate::{Result, budget, limits};

/// The level of a root that holds every square within the limit on coordinates.
const HIGHEST_LEVEL: u32 = limits::COORDINATE.ilog2() + 2;

/// Makes a tree from its leaves up to its root, and merges what is alike.
pub struct TreeBuilder {
    nodes: Vec<Node>,
    known: FxHashMap<Node, NodeId>,
}

impl Default for TreeBuilder {
    fn default() -> Self {
        Self { nodes: vec![Node::Branch([Node::EMPTY; 4])], known: FxHashMap::default() }
    }
}

impl TreeBuilder {
    /// Begins with the nodes of a tree, under the same ids.
    pub(super) fn from_tree(tree: &Quadtree) -> Result<Self> {
        let mut builder = Self::default();
        for node in &tree.nodes()[1..] {
            builder.add(node.clone())?;
        }
        Ok(builder)
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn leaf(&mut self, leaf: Leaf) -> Result<NodeId> {
        if leaf.live() == 0 { Ok(Node::EMPTY) } else { self.add(Node::Leaf(Box::new(leaf))) }
    }

    /// The quadrants must be of one level.
    pub fn branch(&mut self, quadrants: [NodeId; 4]) -> Result<NodeId> {
        if quadrants == [Node::EMPTY; 4] { Ok(Node::EMPTY) } else { self.add(Node::Branch(quadrants)) }
    }

    fn add(&mut self, node: Node) -> Result<NodeId> {
        budget::spend(1)?;
        self.known.try_reserve(1)?;
        match self.known.entry(node) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(_) if self.nodes.len() > limits::TREE_NODES => Err(invalid!(
                "the pattern is too large: its quadtree may have at most {} different nodes",
                limits::TREE_NODES
            )),
            Entry::Vacant(new) => {
                self.nodes.try_reserve(1)?;
                self.nodes.push(new.key().clone());
                Ok(*new.insert(self.nodes.len() as NodeId - 1))
            }
        }
    }

    /// The next larger node, with a branch in its middle.
    pub(super) fn padded(&mut self, branch: NodeId) -> Result<NodeId> {
        let mut quadrants = self.node(branch).quadrants();
        for (at, quadrant) in quadrants.iter_mut().enumerate() {
            let mut inner = [Node::EMPTY; 4];
            inner[3 - at] = *quadrant;
            *quadrant = self.branch(inner)?;
        }
        self.branch(quadrants)
    }

    /// The quadrants of a node's middle, unless it has cells outside that.
    fn unpadded(&self, id: NodeId) -> Option<[NodeId; 4]> {
        let mut quadrants = self.node(id).quadrants();
        for (at, quadrant) in quadrants.iter_mut().enumerate() {
            let mut inner = self.node(*quadrant).quadrants();
            *quadrant = std::mem::replace(&mut inner[3 - at], Node::EMPTY);
            if inner != [Node::EMPTY; 4] {
                return None;
            }
        }
        Some(quadrants)
    }

    /// The tree of a branch that is centered on the plane.
    pub fn finish(mut self, mut root: NodeId, mut level: u32) -> Result<Quadtree> {
        while level < Quadtree::LEAST_LEVEL {
            root = self.padded(root)?;
            level += 1;
        }
        while root != Node::EMPTY && level > Quadtree::LEAST_LEVEL {
            let Some(middle) = self.unpadded(root) else { break };
            root = self.branch(middle)?;
            level -= 1;
        }
        if root != Node::EMPTY && level > HIGHEST_LEVEL {
            let limit = limits::COORDINATE;
            return Err(invalid!("cells are too far out: a pattern stays within {limit} squares of the origin"));
        }
        drop(self.known);
        let mut kept = Vec::new();
        kept.try_reserve_exact(self.nodes.len())?;
        kept.push(self.nodes[0].clone());
        let mut new_ids = vec![Node::EMPTY; self.nodes.len()];
        keep(root, &mut self.nodes, &mut new_ids, &mut kept);
        kept.shrink_to_fit();
        Quadtree::new(kept)
    }
}

/// Moves a node to the end of those that are `kept`, after its quadrants, and returns its id there.
fn keep(id: NodeId, nodes: &mut [Node], new_ids: &mut [NodeId], kept: &mut Vec<Node>) -> NodeId {
    let index = id as usize;
    if id != Node::EMPTY && new_ids[index] == Node::EMPTY {
        let mut node = std::mem::replace(&mut nodes[index], Node::Branch([Node::EMPTY; 4]));
        if let Node::Branch(quadrants) = &mut node {
            *quadrants = quadrants.map(|quadrant| keep(quadrant, nodes, new_ids, kept));
        }
        new_ids[index] = kept.len() as NodeId;
        kept.push(node);
    }
    new_ids[index]
}

/// The occupied nodes of one level, by their row and column of nodes from the center.
type Layer = Vec<((i64, i64), NodeId)>;

impl Quadtree {
    pub fn from_set(cells: &CellSet) -> Result<Self> {
        let mut builder = TreeBuilder::default();
        let mut layer = leaves(cells, &mut builder)?;
        let mut level = Leaf::LEVEL;
        let is_at_center = |&((row, col), _): &((i64, i64), NodeId)| matches!((row, col), (-1..=0, -1..=0));
        while !layer.iter().all(is_at_center) {
            layer = parents(&layer, &mut builder)?;
            level += 1;
        }
        let mut quadrants = [Node::EMPTY; 4];
        for ((row, col), id) in layer {
            quadrants[(2 * (row + 1) + col + 1) as usize] = id;
        }
        let root = builder.branch(quadrants)?;
        builder.finish(root, level + 1)
    }
}

fn leaves(cells: &CellSet, builder: &mut TreeBuilder) -> Result<Layer> {
    let mut layer = Layer::new();
    let mut words = cells.words().peekable();
    let mut abreast: FxHashMap<i64, Planes> = FxHashMap::default();
    while let Some(first) = words.peek() {
        let band = (first.row - Quadtree::CENTER.0) >> 3;
        while let Some(word) = words.next_if(|word| (word.row - Quadtree::CENTER.0) >> 3 == band) {
            let row = (word.row - Quadtree::CENTER.0) & 7;
            for eighth in (0..8).filter(|eighth| word.live() >> (8 * eighth) & 0xff != 0) {
                let leaf = abreast.entry(8 * word.strip + eighth).or_default();
                leaf.merge(&word.planes, |bits| (bits >> (8 * eighth) & 0xff) << (8 * row));
            }
        }
        layer.try_reserve(abreast.len())?;
        for (col, planes) in std::mem::take(&mut abreast) {
            layer.push(((band, col), builder.leaf(Leaf(planes))?));
        }
    }
    Ok(layer)
}

fn parents(layer: &Layer, builder: &mut TreeBuilder) -> Result<Layer> {
    let mut families: FxHashMap<(i64, i64), [NodeId; 4]> = FxHashMap::default();
    families.try_reserve(layer.len() / 2)?;
    for &((row, col), id) in layer {
        families.entry((row >> 1, col >> 1)).or_default()[(2 * (row & 1) + (col & 1)) as usize] = id;
    }
    families.into_iter().map(|(place, quadrants)| Ok((place, builder.branch(quadrants)?))).collect()
}
