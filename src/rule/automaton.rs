//! A rule in its most general form.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;

use super::diagram::{Diagram, Question};
use super::ordered::{CANONICAL_ORDER, ordered};
use super::shape::{Neighbors, Shape};
use crate::error::invalid;
use crate::grid::{State, Transform};
use crate::{Error, Result, limits};

/// The branches that are spent on the canonical form of a diagram with totals, which may be far larger than it is.
const EFFORT_WITH_TOTALS: usize = 1 << 18;

/// What a rule is printed as.
#[derive(Clone, Debug)]
pub enum Name {
    /// A notation or a built-in name, which reads back.
    Notation(String),
    /// The name of a rule file, or one that is made up. It does not say what the rule does.
    Label(String),
}

#[derive(Clone)]
pub struct Automaton {
    pub states: usize,
    /// The squares of its totals. No square that it asks for is beyond their radius.
    pub neighbors: Neighbors,
    pub diagram: Diagram,
    /// The diagram in the canonical order, if it has radius 1 and no chance, and that is not too large.
    pub canonical: Option<Diagram>,
    pub has_chance: bool,
    pub name: Name,
}

impl Automaton {
    pub fn new(states: usize, mut neighbors: Neighbors, diagram: Diagram) -> Result<Self> {
        check_variety(&diagram)?;
        let has_totals = diagram.questions().any(Question::is_total);
        if !has_totals {
            let distance = |question: Question| match question {
                Question::Square(row, col) => row.abs().max(col.abs()) as u64,
                _ => 0,
            };
            neighbors = Neighbors::new(Shape::Moore, diagram.questions().map(distance).fold(1, u64::max))?;
        }
        let has_chance = diagram.questions().any(|question| matches!(question, Question::Draw(_)));
        let name = Name::Label(String::new());
        let mut automaton = Self { states, neighbors, diagram, canonical: None, has_chance, name };
        if neighbors.radius == 1 && !has_chance {
            let effort = if has_totals { EFFORT_WITH_TOTALS } else { limits::RULE_BRANCHES };
            automaton.canonical = automaton.ordered(&CANONICAL_ORDER, effort)?;
        }
        Ok(automaton)
    }

    /// The diagram in an order, unless that takes more than so many branches. It must have radius 1 and no chance.
    pub fn ordered(&self, order: &[(i64, i64)], effort: usize) -> Result<Option<Diagram>> {
        match ordered(&self.diagram, self.states, self.neighbors, order, effort) {
            Err(Error::Invalid(_)) => Ok(None),
            other => other.map(Some),
        }
    }

    /// The next state of a cell with this `state` at each offset from it, when every draw is 0.
    pub fn next(&self, state: &dyn Fn(i64, i64) -> State) -> State {
        self.diagram.next(&|question| match question {
            Question::Square(row, col) => state(row, col).0.into(),
            Question::Draw(_) => 0,
            total => self.neighbors.offsets().map(|(row, col)| total.weight(state(row, col))).sum(),
        })
    }

    /// The turns and reflections that are known to leave the rule the same.
    pub fn symmetries(&self) -> Result<Vec<Transform>> {
        let is_neighbor = |question: Question| matches!(question, Question::Square(row, col) if (row, col) != (0, 0));
        if self.diagram.questions().any(is_neighbor) {
            let mut kept = vec![Transform::IDENTITY];
            for &transform in &Transform::SQUARE[1..] {
                kept.extend(self.is_kept_by(transform)?.then_some(transform));
            }
            return Ok(kept);
        }
        if self.neighbors.shape != Shape::Hexagonal {
            return Ok(Transform::SQUARE.to_vec());
        }
        let hexagon = Neighbors { radius: 1, ..self.neighbors };
        let keeps_hexagon = |transform: &Transform| {
            hexagon.offsets().map(|(row, col)| transform.apply(row, col)).all(|(row, col)| hexagon.contains(row, col))
        };
        Ok(Transform::all().filter(keeps_hexagon).collect())
    }

    fn is_kept_by(&self, transform: Transform) -> Result<bool> {
        let Some(canonical) = &self.canonical else { return Ok(false) };
        let mut turned = canonical.clone();
        for node in &mut turned.nodes {
            if let Question::Square(row, col) = &mut node.question {
                (*row, *col) = transform.apply(*row, *col);
            }
        }
        Ok(Self::new(self.states, Neighbors::MOORE, turned)? == *self)
    }

    /// What two automata that are known to do the same have in common.
    pub fn identity(&self) -> (usize, Neighbors, &Diagram) {
        match &self.canonical {
            Some(canonical) => (self.states, Neighbors::MOORE, canonical),
            None => (self.states, self.neighbors, &self.diagram),
        }
    }
}

/// Refuses a diagram with so many different totals and chances that each generation would take very long.
fn check_variety(diagram: &Diagram) -> Result<()> {
    let mut different = FxHashSet::default();
    for node in &diagram.nodes {
        match node.question {
            Question::Square(..) => {}
            Question::Draw(_) => different.extend(node.branches[1..].iter().map(|branch| (node.question, branch.from))),
            total => different.extend([(total, 0)]),
        }
    }
    if different.len() > limits::RULE_VARIETY {
        return Err(invalid!("a rule may have at most {} different counts and chances", limits::RULE_VARIETY));
    }
    Ok(())
}

impl PartialEq for Automaton {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Automaton {}

impl Hash for Automaton {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
