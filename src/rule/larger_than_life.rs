//! Larger than Life: birth and survival on one range of counts each, in a wide neighborhood, with aging as in Generations.

use std::fmt;
use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, u64 as number};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::automaton::Automaton;
use super::diagram::{Branch, DiagramBuilder, Link, Question};
use super::generations::{aged, with_aging};
use super::shape::{Neighbors, Shape};
use super::state_set::StateSet;
use crate::Result;
use crate::error::invalid;
use crate::grid::{State, check_states};

const SHAPES: [(char, Shape); 3] = [('M', Shape::Moore), ('N', Shape::VonNeumann), ('C', Shape::Circular)];

pub struct LargerThanLife {
    neighbors: Neighbors,
    states: usize,
    /// Counts of the neighbors in state 1, without the cell itself.
    birth: Range<u64>,
    survival: Range<u64>,
}

/// A notation as it is written.
struct Fields {
    radius: u64,
    states: u64,
    counts_itself: bool,
    survival: (u64, u64),
    birth: (u64, u64),
    shape: char,
}

/// `R5,C0,M1,S34..58,B34..45,NM`, or the same as Kellie Evans writes it: `5,34,45,34,58`.
fn fields(input: &str) -> IResult<&str, Fields, ()> {
    let limits = || separated_pair(number, tag(".."), number);
    let by_letter = (
        preceded(tag("R"), number),
        preceded(tag(",C"), number),
        preceded(tag(",M"), one_of("01")),
        preceded(tag(",S"), limits()),
        preceded(tag(",B"), limits()),
        opt(preceded(tag(",N"), one_of("MNC"))),
    )
        .map(|(radius, states, middle, survival, birth, shape)| Fields {
            radius,
            states,
            counts_itself: middle == '1',
            survival,
            birth,
            shape: shape.unwrap_or('M'),
        });
    let pair = || (preceded(char(','), number), preceded(char(','), number));
    let by_place = (number, pair(), pair()).map(|(radius, birth, survival)| Fields {
        radius,
        states: 2,
        counts_itself: true,
        survival,
        birth,
        shape: 'M',
    });
    all_consuming(alt((by_letter, by_place))).parse(input)
}

impl LargerThanLife {
    /// Whether a text is meant as such a rule.
    pub fn is_meant(text: &str) -> bool {
        let start: IResult<_, _, ()> = (opt(one_of("Rr")), number, char(',')).parse(text);
        start.is_ok()
    }

    pub fn parse(text: &str) -> Result<Self> {
        let text = text.to_ascii_uppercase().replace(' ', "");
        let malformed =
            |_| invalid!("expected Larger than Life as in R5,C0,M1,S34..58,B34..45,NM, ending in NM, NN or NC");
        let (_, fields) = fields(&text).map_err(malformed)?;
        let shape =
            SHAPES.iter().find(|&&(letter, _)| letter == fields.shape).map_or(Shape::Moore, |&(_, shape)| shape);
        let neighbors = Neighbors::new(shape, fields.radius)?;
        let size = neighbors.len + 1;
        let range = |(least, most): (u64, u64), own: u64| {
            if least > most || most > size {
                return Err(invalid!("{least}..{most} is not a range of counts from 0 to {size}"));
            }
            Ok(least.saturating_sub(own)..size.min(most + 1 - own))
        };
        Ok(Self {
            neighbors,
            states: check_states(fields.states.max(2))?,
            birth: range(fields.birth, 0)?,
            survival: range(fields.survival, fields.counts_itself.into())?,
        })
    }

    /// The rule that an automaton is, if it is of this family.
    pub fn of(automaton: &Automaton) -> Option<Self> {
        let Automaton { states, neighbors, ref diagram, .. } = *automaton;
        let count = Question::Count(StateSet::of(State::X));
        let asks_nothing_else = diagram.questions().all(|question| [Question::OWN_STATE, count].contains(&question));
        if !asks_nothing_else || neighbors.shape == Shape::Hexagonal {
            return None;
        }
        // The outcome can change only at these counts.
        let counting = diagram.nodes.iter().filter(|node| node.question == count);
        let steps: Vec<u64> = counting.flat_map(|node| &node.branches).map(|branch| branch.from).chain([0]).collect();
        let next = |state: State, xs: u64| diagram.next(&|asked| if asked == count { xs } else { state.0.into() });
        let living = |state: State| {
            let end = neighbors.len + 1;
            let first = steps.iter().copied().filter(|&xs| next(state, xs) == State::X).min().unwrap_or(end);
            first..steps.iter().copied().filter(|&xs| xs > first && next(state, xs) != State::X).min().unwrap_or(end)
        };
        let guess = Self { neighbors, states, birth: living(State::EMPTY), survival: living(State::X) };
        let agrees = |state: State| steps.iter().all(|&xs| next(state, xs) == guess.next(state, xs));
        State::all(states).all(agrees).then_some(guess)
    }

    fn next(&self, state: State, xs: u64) -> State {
        match state {
            State::EMPTY if self.birth.contains(&xs) => State::X,
            State::X if self.survival.contains(&xs) => State::X,
            _ => aged(state, self.states),
        }
    }

    pub fn automaton(&self) -> Result<Automaton> {
        let mut diagram = DiagramBuilder::default();
        let mut by_count = |state: State, living: &Range<u64>| {
            let steps = [0, living.start, living.end].into_iter().filter(|&xs| xs <= self.neighbors.len);
            let branches = steps.map(|from| Branch { from, to: Link::State(self.next(state, from)) });
            diagram.node(Question::Count(StateSet::of(State::X)), branches.collect())
        };
        let if_empty = by_count(State::EMPTY, &self.birth)?;
        let if_x = by_count(State::X, &self.survival)?;
        let root = with_aging(&mut diagram, self.states, if_empty, if_x)?;
        Automaton::new(self.states, self.neighbors, diagram.finish(root))
    }
}

/// Always with `M1`. A cell that counts itself never has 0 to survive on, nor a full neighborhood to be born of.
impl fmt::Display for LargerThanLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Neighbors { shape, radius, len } = self.neighbors;
        let states = if self.states == 2 { 0 } else { self.states };
        let survival = if self.survival.is_empty() { (0, 0) } else { (self.survival.start + 1, self.survival.end) };
        let birth = if self.birth.is_empty() { (len + 1, len + 1) } else { (self.birth.start, self.birth.end - 1) };
        let letter = SHAPES.iter().find(|&&(_, known)| known == shape).map_or('M', |&(letter, _)| letter);
        write!(f, "R{radius},C{states},M1,S{}..{},B{}..{},N{letter}", survival.0, survival.1, birth.0, birth.1)
    }
}
