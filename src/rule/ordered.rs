//! A diagram of radius 1 without chance, rewritten to ask for nothing but the nine squares, in a fixed order.
//!
//! Such a diagram is the same for all rules that do the same, so it tells whether two are equal. In Golly's order it is a
//! rule tree.

use rustc_hash::FxHashMap;

use super::diagram::{Branch, Diagram, DiagramBuilder, Link, Node, Question};
use super::shape::Neighbors;
use crate::error::invalid;
use crate::grid::State;
use crate::{Result, budget};

/// The order of Golly's trees. One for four neighbors has the last five.
pub const TREE_ORDER: [(i64, i64); 9] = [(-1, -1), (-1, 1), (1, -1), (1, 1), (-1, 0), (0, -1), (0, 1), (1, 0), (0, 0)];

/// The same with the cell first, since what a rule looks for around a cell so often depends on that.
pub const CANONICAL_ORDER: [(i64, i64); 9] =
    [(0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1), (-1, 0), (0, -1), (0, 1), (1, 0)];

/// The diagram in an `order` that has every square that it depends on. It fails after `effort` branches.
pub fn ordered(
    diagram: &Diagram,
    states: usize,
    neighbors: Neighbors,
    order: &[(i64, i64)],
    effort: usize,
) -> Result<Diagram> {
    let mut ordering = Ordering {
        states,
        neighbors,
        order,
        effort,
        partial: DiagramBuilder::default(),
        depends_on: Vec::new(),
        restricted: FxHashMap::default(),
        result: DiagramBuilder::default(),
        done: FxHashMap::default(),
    };
    for node in &diagram.nodes {
        ordering.partial_node(node.clone())?;
    }
    let root = ordering.from(diagram.root, 0)?;
    Ok(ordering.result.finish(root))
}

/// A *level* is a square's place in the order.
struct Ordering<'a> {
    states: usize,
    neighbors: Neighbors,
    order: &'a [(i64, i64)],
    effort: usize,
    /// The diagram, and what is left of it once some squares are known. Its totals are then over the other neighbors.
    partial: DiagramBuilder,
    /// For each of those nodes, a bit for each level that it may depend on.
    depends_on: Vec<u16>,
    restricted: FxHashMap<(u32, usize, State), Link>,
    result: DiagramBuilder,
    done: FxHashMap<(u32, usize), Link>,
}

impl Ordering<'_> {
    /// The ordered form of what is left of the diagram when the squares before a `level` are known.
    fn from(&mut self, link: Link, level: usize) -> Result<Link> {
        let Link::Node(index) = link else { return Ok(link) };
        if level == self.order.len() {
            // No neighbor is left to add to a total.
            return self.from(self.partial.nodes()[index as usize].follow(0), level);
        }
        if !self.depends(index, level) {
            return self.from(link, level + 1);
        }
        if let Some(&done) = self.done.get(&(index, level)) {
            return Ok(done);
        }
        self.spend(self.states)?;
        let mut links = Vec::with_capacity(self.states);
        for state in State::all(self.states) {
            let rest = self.restrict(link, level, state)?;
            links.push(self.from(rest, level + 1)?);
        }
        let done = self.result.square(self.order[level], &links)?;
        self.done.insert((index, level), done);
        Ok(done)
    }

    /// What is left of a node once the square of a `level` is known to hold `state`.
    fn restrict(&mut self, link: Link, level: usize, state: State) -> Result<Link> {
        let index = match link {
            Link::Node(index) if self.depends(index, level) => index,
            _ => return Ok(link),
        };
        let (row, col) = self.order[level];
        let node = &self.partial.nodes()[index as usize];
        if node.question == Question::Square(row, col) {
            return self.restrict(node.follow(state.0.into()), level, state);
        }
        if let Some(&known) = self.restricted.get(&(index, level, state)) {
            return Ok(known);
        }
        let mut node = node.clone();
        self.spend(node.branches.len())?;
        let weight = if self.neighbors.contains(row, col) { node.question.weight(state) } else { 0 };
        for branch in &mut node.branches {
            *branch = Branch { from: branch.from.saturating_sub(weight), to: self.restrict(branch.to, level, state)? };
        }
        let rest = self.partial_node(node)?;
        self.restricted.insert((index, level, state), rest);
        Ok(rest)
    }

    fn partial_node(&mut self, node: Node) -> Result<Link> {
        let mut depends_on = 0;
        for (level, &(row, col)) in self.order.iter().enumerate() {
            let is_in_total = node.question.is_total() && self.neighbors.contains(row, col);
            depends_on |= u16::from(is_in_total || node.question == Question::Square(row, col)) << level;
        }
        for branch in &node.branches {
            if let Link::Node(next) = branch.to {
                depends_on |= self.depends_on[next as usize];
            }
        }
        let link = self.partial.node(node.question, node.branches)?;
        self.depends_on.resize(self.partial.nodes().len(), depends_on);
        Ok(link)
    }

    fn depends(&self, node: u32, level: usize) -> bool {
        self.depends_on[node as usize] >> level & 1 == 1
    }

    fn spend(&mut self, branches: usize) -> Result<()> {
        budget::spend(branches as u64)?;
        let too_large = || invalid!("the rule tells apart too many neighborhoods to list them square by square");
        self.effort = self.effort.checked_sub(branches).ok_or_else(too_large)?;
        Ok(())
    }
}
