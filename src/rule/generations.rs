//! Generations rules: a two-state rule whose cells, instead of dying, pass through all the higher states.

use super::automaton::Automaton;
use super::diagram::{Branch, DiagramBuilder, Link, Question};
use super::ordered::CANONICAL_ORDER;
use super::shape::Neighbors;
use super::state_set::StateSet;
use super::{Compiled, Neighborhood, Rule};
use crate::Result;
use crate::grid::State;

/// What becomes of a cell of a rule with so many states, when it is not born and does not survive.
pub fn aged(state: State, states: usize) -> State {
    if state.is_alive() { State(((state.index() + 1) % states) as u8) } else { state }
}

/// The root of a diagram in which cells age, but for what the first two states lead to.
pub fn with_aging(diagram: &mut DiagramBuilder, states: usize, if_empty: Link, if_x: Link) -> Result<Link> {
    let aging = State::all(states).skip(2).map(|state| Link::State(aged(state, states)));
    diagram.square((0, 0), &[if_empty, if_x].into_iter().chain(aging).collect::<Vec<Link>>())
}

pub struct Generations {
    /// The rule by which cells in state 1 are born and survive. It sees every other state as empty.
    pub base: Rule,
    pub states: usize,
}

impl Generations {
    /// The only one that an automaton of radius 1 without chance could be.
    pub fn like(automaton: &Automaton) -> Self {
        let next = |around: Neighborhood| automaton.next(&|row, col| State(around.get(row, col).into()));
        Self { base: Rule::from_3x3(|around| next(around) == State::X), states: automaton.states }
    }

    pub fn automaton(&self) -> Result<Automaton> {
        let mut diagram = DiagramBuilder::default();
        let if_empty = self.outcome(&mut diagram, false)?;
        let if_x = self.outcome(&mut diagram, true)?;
        let root = with_aging(&mut diagram, self.states, if_empty, if_x)?;
        Automaton::new(self.states, Neighbors::MOORE, diagram.finish(root))
    }

    fn outcome(&self, diagram: &mut DiagramBuilder, is_x: bool) -> Result<Link> {
        // Each bit of a number says whether one of the neighbors is an X, with the last to be asked for in the lowest.
        let neighbors = &CANONICAL_ORDER[1..];
        let end = |xs: u64| {
            let around =
                Neighborhood::from_fn(|row, col| match neighbors.iter().rev().position(|&at| at == (row, col)) {
                    Some(bit) => xs >> bit & 1 == 1,
                    None => is_x,
                });
            Link::State(if self.base.lives(around) { State::X } else { aged(State(is_x.into()), self.states) })
        };
        if !matches!(self.base.compiled, Compiled::Shapes(..)) {
            let by_count = (0..=8).map(|from| Branch { from, to: end((1 << from) - 1) });
            return diagram.node(Question::Count(StateSet::of(State::X)), by_count.collect());
        }
        let mut links: Vec<Link> = (0..256).map(end).collect();
        for &square in neighbors.iter().rev() {
            let node = |pair: &[Link]| diagram.square(square, &[pair[0], pair[1], pair[0]]);
            links = links.chunks(2).map(node).collect::<Result<_>>()?;
        }
        Ok(links[0])
    }

    /// As Golly writes it: `345/2/4`, `12/2/3V` or `MAP.../5`.
    pub fn notation(&self) -> String {
        let states = self.states;
        let base = self.base.to_string();
        let Some((birth, rest)) = base.strip_prefix('B').and_then(|halves| halves.split_once("/S")) else {
            return format!("{base}/{states}");
        };
        let (survival, suffix) = rest.split_at(rest.trim_end_matches(['V', 'H']).len());
        format!("{survival}/{birth}/{states}{suffix}")
    }
}
