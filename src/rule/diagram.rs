//! Any rule as a decision diagram: each node asks a question about a cell, and its answer leads to another node or to
//! the next state. A forest fire's is:
//!
//! ```text
//! own state ─ empty ─ draw ─ below 1% ─ tree
//!           │              └ else ───── empty
//!           ├ tree ── count of fire ─ 0 ───────── tree
//!           │                       └ 1 or more ─ fire
//!           └ fire ── empty
//! ```

use rustc_hash::FxHashMap;

use super::state_set::StateSet;
use crate::error::invalid;
use crate::grid::State;
use crate::{Result, limits};

/// What a rule can ask about a cell. Every answer is a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// The state of the square so many rows down and columns to the right.
    Square(i64, i64),
    /// How many neighbors are in these states, none of which is the empty one.
    Count(StateSet),
    /// The sum of the neighbors' states.
    Sum,
    /// One of the cell's random numbers in this generation, which are uniform over a `u64`.
    Draw(u64),
}

impl Question {
    pub const OWN_STATE: Self = Self::Square(0, 0);

    /// Whether it is about all the neighbors at once.
    pub fn is_total(self) -> bool {
        matches!(self, Self::Count(_) | Self::Sum)
    }

    /// What a neighbor in a state adds to the answer, if this is a total.
    pub fn weight(self, state: State) -> u64 {
        match self {
            Self::Count(states) => states.contains(state).into(),
            Self::Sum => state.0.into(),
            Self::Square(..) | Self::Draw(_) => 0,
        }
    }
}

/// Where an answer leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    State(State),
    Node(u32),
}

/// The answers `from` this one up to the next branch's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Branch {
    pub from: u64,
    pub to: Link,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub question: Question,
    /// At least two, of which the first is from 0.
    pub branches: Vec<Branch>,
}

impl Node {
    pub fn follow(&self, answer: u64) -> Link {
        self.branches[self.branches.partition_point(|branch| branch.from <= answer) - 1].to
    }
}

/// No two nodes are alike, and each comes after those that it leads to, in an order that follows from the root.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub root: Link,
}

impl Diagram {
    /// The next state of a cell for which each question has this `answer`.
    pub fn next(&self, answer: &dyn Fn(Question) -> u64) -> State {
        let mut link = self.root;
        loop {
            match link {
                Link::State(state) => return state,
                Link::Node(index) => {
                    let node = &self.nodes[index as usize];
                    link = node.follow(answer(node.question));
                }
            }
        }
    }

    /// Where a link leads once a square's state is known, if that is what its node asks; and else the link itself.
    pub fn answered(&self, link: Link, square: Question, state: State) -> Link {
        match link {
            Link::Node(index) if self.nodes[index as usize].question == square => {
                self.nodes[index as usize].follow(state.0.into())
            }
            _ => link,
        }
    }

    /// Whether it asks for a square that is neither in the cell's row nor in its column.
    pub fn looks_at_corners(&self) -> bool {
        self.questions().any(|question| matches!(question, Question::Square(row, col) if row != 0 && col != 0))
    }

    pub fn questions(&self) -> impl Iterator<Item = Question> {
        self.nodes.iter().map(|node| node.question)
    }
}

/// Makes a diagram from its ends back to its root, and merges what is alike.
#[derive(Default)]
pub struct DiagramBuilder {
    nodes: Vec<Node>,
    /// The most questions on a way from each node to a state.
    depths: Vec<usize>,
    known: FxHashMap<Node, u32>,
    branches: usize,
}

impl DiagramBuilder {
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// A node with these branches, in order; or where they all lead, if the answer makes no difference.
    ///
    /// Of two branches from the same answer, the later counts. There must be at least one.
    pub fn node(&mut self, question: Question, mut branches: Vec<Branch>) -> Result<Link> {
        branches.dedup_by(|later, earlier| {
            let is_same_start = later.from == earlier.from;
            if is_same_start {
                earlier.to = later.to;
            }
            is_same_start
        });
        branches.dedup_by_key(|branch| branch.to);
        if let [only] = branches[..] {
            return Ok(only.to);
        }
        branches[0].from = 0;
        let node = Node { question, branches };
        match self.known.get(&node) {
            Some(&index) => Ok(Link::Node(index)),
            None => self.add(node),
        }
    }

    /// A node that asks for the state of a square, with a link for each state in turn.
    pub fn square(&mut self, (row, col): (i64, i64), links: &[Link]) -> Result<Link> {
        self.node(Question::Square(row, col), (0..).zip(links).map(|(from, &to)| Branch { from, to }).collect())
    }

    fn add(&mut self, mut node: Node) -> Result<Link> {
        let depth_of = |branch: &Branch| if let Link::Node(next) = branch.to { self.depths[next as usize] } else { 0 };
        let depth = 1 + node.branches.iter().map(depth_of).max().unwrap_or(0);
        if depth > limits::RULE_DEPTH {
            return Err(invalid!("a rule may ask at most {} different questions about a cell", limits::RULE_DEPTH));
        }
        self.branches += node.branches.len();
        if self.branches > limits::RULE_BRANCHES {
            return Err(invalid!("the rule tells apart too many cases: the limit is {}", limits::RULE_BRANCHES));
        }
        let index = self.nodes.len() as u32;
        node.branches.shrink_to_fit();
        self.known.insert(node.clone(), index);
        self.nodes.push(node);
        self.depths.push(depth);
        Ok(Link::Node(index))
    }

    /// The diagram of what `root` leads to.
    pub fn finish(&self, root: Link) -> Diagram {
        let mut nodes = Vec::new();
        let root = self.copy(root, &mut vec![None; self.nodes.len()], &mut nodes);
        Diagram { nodes, root }
    }

    fn copy(&self, link: Link, copies: &mut [Option<Link>], nodes: &mut Vec<Node>) -> Link {
        let Link::Node(index) = link else { return link };
        if let Some(copy) = copies[index as usize] {
            return copy;
        }
        let mut node = self.nodes[index as usize].clone();
        for branch in &mut node.branches {
            branch.to = self.copy(branch.to, copies, nodes);
        }
        let copy = Link::Node(nodes.len() as u32);
        nodes.push(node);
        copies[index as usize] = Some(copy);
        copy
    }
}
