//! A rule's diagram, made ready for the kernel.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::by_batch::Batched;
use super::by_tree::Tree;
use super::question::{Input, Test};
use super::totals::Stencil;
use crate::grid::State;
use crate::rule::Automaton;
use crate::rule::diagram::{Branch, Diagram, Link, Node, Question};

/// What a total costs to work out, in picks.
const COST_OF_TOTAL: usize = 6;
/// Beyond this cost, following the diagram cell by cell is quicker.
const MAX_BATCH_COST: usize = 800;
/// Beyond this one a tree is, where there is one.
const MAX_BATCH_COST_BESIDE_TREE: usize = 200;

pub enum Method {
    Batch(Batched),
    Tree(Tree),
    /// Each cell makes its own tests. For an answer below the number of states, the outcome is listed, test after test.
    Cell(Vec<u32>),
}

pub struct Program {
    pub states: usize,
    pub radius: i64,
    pub has_chance: bool,
    /// Whether some answer does not fit a byte.
    pub is_wide: bool,
    pub stencil: Stencil,
    pub inputs: Vec<Input>,
    pub tests: Vec<Test>,
    pub root: u32,
    pub method: Method,
}

impl Program {
    /// The last one is kept, since a large rule takes longer to make ready than to step.
    pub fn of(automaton: &Arc<Automaton>) -> Arc<Self> {
        thread_local!(static LAST: RefCell<Option<(Arc<Automaton>, Arc<Program>)>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|(known, _)| !Arc::ptr_eq(known, automaton));
            last.get_or_insert_with(|| (automaton.clone(), Arc::new(Self::quickest(automaton)))).1.clone()
        })
    }

    fn quickest(automaton: &Automaton) -> Self {
        let Some(canonical) = &automaton.canonical else {
            return Self::new(automaton, &automaton.diagram, MAX_BATCH_COST);
        };
        let own = Self::new(automaton, &automaton.diagram, MAX_BATCH_COST_BESIDE_TREE);
        if matches!(own.method, Method::Batch(_)) { own } else { Self::as_tree(automaton, canonical) }
    }

    pub fn as_tree(automaton: &Automaton, canonical: &Diagram) -> Self {
        let method = Method::Tree(Tree::new(canonical, automaton.states));
        // A tree needs no answers worked out, which is so for a diagram that asks nothing.
        Self { method, ..Self::new(automaton, &Diagram { nodes: Vec::new(), root: Link::State(State::EMPTY) }, 0) }
    }

    pub fn new(automaton: &Automaton, diagram: &Diagram, max_batch_cost: usize) -> Self {
        let Automaton { states, neighbors, has_chance, .. } = *automaton;
        let (inputs, numbers) = inputs(diagram);
        let outcome = |link: Link| match link {
            Link::State(state) => state.0.into(),
            Link::Node(index) => states as u32 + index,
        };
        let test = |node: &Node| {
            let input = numbers[&node.question];
            let answer = |from: u64| match node.question {
                Question::Draw(_) => inputs[input].thresholds.partition_point(|&threshold| threshold <= from) as u32,
                _ => from as u32,
            };
            Test {
                input,
                branches: node.branches.iter().map(|&Branch { from, to }| (answer(from), outcome(to))).collect(),
            }
        };
        let tests: Vec<Test> = diagram.nodes.iter().map(test).collect();

        let highest_answer = |input: &Input| match input.question {
            Question::Count(_) => neighbors.len,
            Question::Sum => neighbors.len * (states as u64 - 1),
            Question::Square(..) => states as u64 - 1,
            Question::Draw(_) => input.thresholds.len() as u64,
        };
        let highest_answers: Vec<u64> = inputs.iter().map(highest_answer).collect();
        let is_wide = highest_answers.iter().any(|&highest| highest > 255);
        let batched = Batched::new(&tests, states, &highest_answers);
        let cost = batched.cost() + COST_OF_TOTAL * inputs.iter().filter(|input| input.question.is_total()).count();
        let method = if !tests.is_empty() && cost * if is_wide { 4 } else { 1 } <= max_batch_cost {
            Method::Batch(batched)
        } else {
            let row = |test| (0..states as u32).map(move |answer| Test::follow(test, answer));
            Method::Cell(tests.iter().flat_map(row).collect())
        };
        let stencil = Stencil::new(neighbors);
        let root = outcome(diagram.root);
        Self { states, radius: neighbors.radius, has_chance, is_wide, stencil, inputs, tests, root, method }
    }
}

/// The different questions of a diagram, and the number of each.
fn inputs(diagram: &Diagram) -> (Vec<Input>, FxHashMap<Question, usize>) {
    let mut inputs = Vec::new();
    let mut numbers = FxHashMap::default();
    for node in &diagram.nodes {
        let number = *numbers.entry(node.question).or_insert_with(|| {
            inputs.push(Input { question: node.question, thresholds: Vec::new() });
            inputs.len() - 1
        });
        if let Question::Draw(_) = node.question {
            let thresholds = &mut inputs[number].thresholds;
            for branch in &node.branches[1..] {
                if let Err(place) = thresholds.binary_search(&branch.from) {
                    thresholds.insert(place, branch.from);
                }
            }
        }
    }
    (inputs, numbers)
}
