use std::iter::zip;

use super::node::{Leaf, Node, NodeId};
use crate::grid::{State, check_coordinate};
use crate::{Bounds, Result};

/// The level of a square that is one word wide.
pub const WORD_LEVEL: u32 = 6;

/// The same cells always make the same tree: its root is as small as it can be, and its nodes are in the order in which a
/// walk from the root leaves them.
#[derive(Debug)]
pub struct Quadtree {
    /// The empty node is the first, and the root the last.
    nodes: Vec<Node>,
    summaries: Vec<Summary>,
}

/// What is in a node, so that nothing need walk down to its cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub population: u128,
    /// Measured from its corner.
    pub bounds: Bounds,
    /// Below the level of a word, a bit for each row that has a cell. From there on, the number of occupied words.
    occupied: u64,
    level: u8,
    /// The commonest in its most populous leaf, of its most populous quadrant at each level.
    pub state: State,
}

/// A node at one of the places where it occurs.
#[derive(Clone, Copy)]
pub struct Placed {
    pub id: NodeId,
    pub top: i64,
    pub left: i64,
}

impl Quadtree {
    /// The first square of the root's last quadrant. Golly has it there, so macrocell files need no shifting.
    pub const CENTER: (i64, i64) = (1, 0);
    /// The level of the smallest root, whose quadrants are made of whole words.
    pub const LEAST_LEVEL: u32 = WORD_LEVEL + 1;

    /// Refuses cells that are too far out. The root's level must be low enough for its corners to fit an `i64`.
    pub(super) fn new(nodes: Vec<Node>) -> Result<Self> {
        let mut summaries = Vec::new();
        summaries.try_reserve_exact(nodes.len())?;
        summaries.push(Summary::default());
        for node in &nodes[1..] {
            summaries.push(match node {
                Node::Leaf(leaf) => Summary::of_leaf(leaf),
                Node::Branch(quadrants) => Summary::of_branch(quadrants.map(|id| &summaries[id as usize])),
            });
        }
        let tree = Self { nodes, summaries };
        let bounds = tree.bounds();
        for edge in [bounds.top, bounds.left, bounds.bottom() - 1, bounds.right() - 1] {
            check_coordinate(edge)?;
        }
        Ok(tree)
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn root(&self) -> NodeId {
        self.nodes.len() as NodeId - 1
    }

    /// That of the empty node is 0.
    pub fn level(&self, id: NodeId) -> u32 {
        self.summary(id).level.into()
    }

    pub fn root_level(&self) -> u32 {
        self.level(self.root()).max(Self::LEAST_LEVEL)
    }

    pub(super) fn summary(&self, id: NodeId) -> &Summary {
        &self.summaries[id as usize]
    }

    pub fn population(&self) -> u128 {
        self.summary(self.root()).population
    }

    /// How many words a list of the cells would take. More than a `u64` holds count as its largest.
    pub fn word_count(&self) -> u64 {
        self.summary(self.root()).occupied
    }

    /// The smallest rectangle around the live cells: an empty one at the origin if there are none.
    pub fn bounds(&self) -> Bounds {
        if self.root() == Node::EMPTY { Bounds::default() } else { self.bounds_of(self.placed_root()) }
    }

    pub(super) fn placed_root(&self) -> Placed {
        let half = 1 << (self.root_level() - 1);
        Placed { id: self.root(), top: Self::CENTER.0 - half, left: Self::CENTER.1 - half }
    }

    pub(super) fn bounds_of(&self, Placed { id, top, left }: Placed) -> Bounds {
        self.summary(id).bounds.shifted(top, left)
    }

    /// The node must not be empty.
    pub(super) fn placed_quadrants(&self, Placed { id, top, left }: Placed) -> [Placed; 4] {
        let half = 1 << (self.level(id) - 1);
        let ids = self.node(id).quadrants();
        [0, 1, 2, 3].map(|at| Placed { id: ids[at as usize], top: top + at / 2 * half, left: left + at % 2 * half })
    }

    pub fn get(&self, row: i64, col: i64) -> State {
        let holds_square = |&node: &Placed| self.bounds_of(node).contains(row, col);
        let mut next = Some(self.placed_root()).filter(holds_square);
        while let Some(node) = next {
            if let Node::Leaf(leaf) = self.node(node.id) {
                return leaf.0.get((8 * (row - node.top) + col - node.left) as u32);
            }
            next = self.placed_quadrants(node).into_iter().find(holds_square);
        }
        State::EMPTY
    }

    /// How many cells are in a live state.
    pub fn count(&self, state: State) -> u128 {
        let mut counts = vec![0; self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate() {
            counts[id] = match node {
                Node::Leaf(leaf) => leaf.0.squares_of(state).count_ones().into(),
                Node::Branch(quadrants) => quadrants.iter().map(|&id| counts[id as usize]).sum(),
            };
        }
        counts[self.root() as usize]
    }

    /// The highest state of any cell, and at least X.
    pub fn highest_state(&self) -> State {
        let of = |node: &Node| if let Node::Leaf(leaf) = node { leaf.0.highest_state() } else { State::X };
        self.nodes.iter().map(of).fold(State::X, State::max)
    }

    /// Tells `visit` of each occupied square of a `level` that reaches into the `window`: a square that is in it, its
    /// population, and a state that is common there. The level must be at least that of a leaf.
    pub fn survey(&self, window: Bounds, level: u32, visit: &mut dyn FnMut((i64, i64), u128, State)) {
        let mut waiting = vec![self.placed_root()];
        while let Some(node) = waiting.pop() {
            if node.id == Node::EMPTY || !self.bounds_of(node).overlaps(window) {
                continue;
            }
            // The root lies across four squares of its level.
            if self.level(node.id) > level || node.id == self.root() {
                waiting.extend(self.placed_quadrants(node));
            } else {
                let Summary { population, state, .. } = *self.summary(node.id);
                let half = 1 << (self.level(node.id) - 1);
                let row = (node.top + half).clamp(window.top, window.bottom() - 1);
                visit((row, (node.left + half).clamp(window.left, window.right() - 1)), population, state);
            }
        }
    }
}

impl PartialEq for Quadtree {
    fn eq(&self, other: &Self) -> bool {
        self.nodes == other.nodes
    }
}

impl Summary {
    fn of_leaf(leaf: &Leaf) -> Self {
        Self {
            population: leaf.live().count_ones().into(),
            bounds: leaf.bounds(),
            occupied: leaf.occupied_rows().into(),
            level: Leaf::LEVEL as u8,
            state: leaf.commonest(),
        }
    }

    fn of_branch(quadrants: [&Self; 4]) -> Self {
        let largest = quadrants.into_iter().max_by_key(|quadrant| quadrant.population).unwrap_or(quadrants[0]);
        let level = largest.level + 1;
        let half = 1 << largest.level;
        let corners = [(0, 0), (0, half), (half, 0), (half, half)];
        let bounds = zip(quadrants, corners).map(|(quadrant, (top, left))| quadrant.bounds.shifted(top, left));
        let [nw, ne, sw, se] = quadrants.map(|quadrant| quadrant.occupied);
        let rows = || nw | ne | (sw | se) << half;
        Self {
            population: quadrants.iter().map(|quadrant| quadrant.population).sum(),
            bounds: bounds.fold(Bounds::default(), Bounds::hull),
            occupied: match u32::from(level) {
                ..WORD_LEVEL => rows(),
                WORD_LEVEL => rows().count_ones().into(),
                _ => [nw, ne, sw, se].into_iter().fold(0, u64::saturating_add),
            },
            level,
            state: largest.state,
        }
    }
}
