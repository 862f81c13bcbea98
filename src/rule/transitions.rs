//! Turning a list of transitions, of which the first that matches counts, into a diagram.
//!
//! Once some squares are known, what is left of a transition is a *remainder*: the sets of states that the other squares
//! must be in. Many transitions leave the same one. A node of the diagram is the list of remainders that can still match.

use rustc_hash::FxHashMap;

use super::diagram::{Diagram, DiagramBuilder, Link};
use super::ordered::CANONICAL_ORDER;
use super::state_set::StateSet;
use crate::error::invalid;
use crate::grid::State;
use crate::{Result, budget, limits};

/// Remainders looked at, which is a few seconds' work.
const MAX_WORK: usize = 1 << 28;

/// The sets for the squares that are left, last square first, by their numbers; and the next state.
type Key = (Vec<u32>, State);

struct Remainder {
    /// Each set that the next square may be in, with the remainder that is then left.
    ways: Vec<(StateSet, u32)>,
    next: State,
    /// Whether it matches whatever the squares hold, so that none after it matters.
    is_certain: bool,
}

pub struct Transitions {
    states: usize,
    /// The cell and its neighbors in the canonical order, each with its place in a transition.
    squares: Vec<(usize, (i64, i64))>,
    /// Whether the neighbors may match their sets in any order.
    is_permuted: bool,
    sets: Vec<StateSet>,
    set_numbers: FxHashMap<StateSet, u32>,
    remainders: Vec<Remainder>,
    remainder_numbers: FxHashMap<Key, u32>,
    /// The whole transitions.
    listed: Vec<u32>,
}

impl Transitions {
    /// A transition will have a set for each of the `squares`, which begin with the cell's own.
    pub fn new(states: usize, squares: &[(i64, i64)], is_permuted: bool) -> Self {
        let place = |square: (i64, i64)| Some((squares.iter().position(|&listed| listed == square)?, square));
        Self {
            states,
            squares: CANONICAL_ORDER.into_iter().filter_map(place).collect(),
            is_permuted,
            sets: Vec::new(),
            set_numbers: FxHashMap::default(),
            remainders: Vec::new(),
            remainder_numbers: FxHashMap::default(),
            listed: Vec::new(),
        }
    }

    pub fn add(&mut self, sets: &[StateSet], next: State) -> Result<()> {
        budget::spend(8)?;
        if self.listed.len().max(self.remainders.len()) > limits::RULE_TRANSITIONS {
            return Err(invalid!(
                "with its variables and symmetries, the table stands for over {} transitions",
                limits::RULE_TRANSITIONS
            ));
        }
        let mut numbers = Vec::new();
        for &(place, _) in self.squares.iter().rev() {
            numbers.push(*self.set_numbers.entry(sets[place]).or_insert_with(|| {
                self.sets.push(sets[place]);
                self.sets.len() as u32 - 1
            }));
        }
        if self.is_permuted {
            numbers[..self.squares.len() - 1].sort_unstable();
        }
        let whole = self.remainder((numbers, next));
        self.listed.push(whole);
        Ok(())
    }

    fn remainder(&mut self, key: Key) -> u32 {
        if let Some(&known) = self.remainder_numbers.get(&key) {
            return known;
        }
        let (sets, next) = &key;
        let may_take_any = self.is_permuted && sets.len() < self.squares.len();
        let first = if may_take_any { 0 } else { sets.len().saturating_sub(1) };
        let mut ways = Vec::new();
        for taken in first..sets.len() {
            let mut rest = sets.clone();
            let set = self.sets[rest.remove(taken) as usize];
            ways.push((set, self.remainder((rest, *next))));
        }
        ways.dedup();
        let is_certain = sets.iter().all(|&set| self.sets[set as usize] == StateSet::all(self.states));
        let number = self.remainders.len() as u32;
        self.remainders.push(Remainder { ways, next: *next, is_certain });
        self.remainder_numbers.insert(key, number);
        number
    }

    /// The diagram, under which a cell that no transition matches stays as it is.
    pub fn finish(mut self) -> Result<Diagram> {
        let mut sets = vec![StateSet::all(self.states); self.squares.len()];
        for state in State::all(self.states) {
            sets[0] = StateSet::of(state);
            self.add(&sets, state)?;
        }
        let mut search = Search {
            transitions: &self,
            diagram: DiagramBuilder::default(),
            known: FxHashMap::default(),
            last_seen: vec![0; self.remainders.len()],
            work: 0,
        };
        let root = search.node(self.listed.clone(), 0)?;
        Ok(search.diagram.finish(root))
    }
}

struct Search<'a> {
    transitions: &'a Transitions,
    diagram: DiagramBuilder,
    known: FxHashMap<Vec<u32>, Link>,
    /// For each remainder, the `work` that had been done when it was last put in a list.
    last_seen: Vec<usize>,
    work: usize,
}

impl Search<'_> {
    /// The node for the remainders that are `open` once `level` squares are known.
    fn node(&mut self, open: Vec<u32>, level: usize) -> Result<Link> {
        let first = &self.transitions.remainders[open[0] as usize];
        if first.is_certain {
            return Ok(Link::State(first.next));
        }
        if let Some(&known) = self.known.get(&open) {
            return Ok(known);
        }
        let mut links = Vec::new();
        for state in State::all(self.transitions.states) {
            let rest = self.after(&open, state)?;
            links.push(self.node(rest, level + 1)?);
        }
        let link = self.diagram.square(self.transitions.squares[level].1, &links)?;
        self.known.insert(open, link);
        Ok(link)
    }

    /// The remainders that are left, each once, when the next square holds `state`.
    fn after(&mut self, open: &[u32], state: State) -> Result<Vec<u32>> {
        budget::spend(1 + open.len() as u64 / 8)?;
        // A list costs about this many remainders to make and look up.
        self.work += 32 + open.len();
        if self.work > MAX_WORK {
            return Err(invalid!("the table tells apart too many neighborhoods to compile"));
        }
        let remainders = &self.transitions.remainders;
        let mut rest = Vec::new();
        for &(set, left) in open.iter().flat_map(|&remainder| &remainders[remainder as usize].ways) {
            if set.contains(state) && std::mem::replace(&mut self.last_seen[left as usize], self.work) != self.work {
                rest.push(left);
                if remainders[left as usize].is_certain {
                    break;
                }
            }
        }
        Ok(rest)
    }
}
