//! Finding the notation of a rule that was made in some other way, so that it is equal, prints alike and runs as fast.

use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

use super::automaton::{Automaton, Name};
use super::built_in::BUILT_IN;
use super::diagram::{Link, Question};
use super::explore::Around;
use super::generations::Generations;
use super::larger_than_life::LargerThanLife;
use super::shape::Neighbors;
use super::spelling::Spelling;
use super::{Compiled, Neighborhood, Rule};
use crate::grid::{NEIGHBORS, State};
use crate::{Cell, Result};

impl Rule {
    /// The rule that an automaton is. If it has no notation, it goes by the `label` or by one that is made up.
    pub(crate) fn recognize(mut automaton: Automaton, label: Option<&str>) -> Result<Self> {
        let known = if automaton.canonical.is_some() { of_radius_1(&automaton)? } else { wider(&automaton)? };
        if let Some(rule) = known {
            return Ok(rule);
        }
        automaton.name = Name::Label(label.map_or_else(|| made_up_label(&automaton), str::to_owned));
        Ok(Self::new(Compiled::Automaton(Arc::new(automaton))))
    }

    /// The reverse of [`Rule::recognize`].
    pub(crate) fn automaton(&self) -> Result<Arc<Automaton>> {
        let next = &mut |around: &mut Around| match self.states() {
            2 => {
                let nine = std::array::from_fn(|index| around.at(index as i64 / 3 - 1, index as i64 % 3 - 1) == 1);
                self.lives(Neighborhood::of(nine)).into()
            }
            _ => self.next_color(State(around.state()).cell(), around.count([1]), around.count([2])) as u8,
        };
        if let Compiled::Automaton(automaton) = &self.compiled {
            return Ok(automaton.clone());
        }
        let diagram = Around::new(self.states(), Neighbors::MOORE).explore(next)?;
        Automaton::new(self.states(), Neighbors::MOORE, diagram).map(Arc::new)
    }
}

fn with_notation(mut automaton: Automaton, notation: String) -> Rule {
    automaton.name = Name::Notation(notation);
    Rule::new(Compiled::Automaton(Arc::new(automaton)))
}

fn wider(automaton: &Automaton) -> Result<Option<Rule>> {
    let Some(rule) = LargerThanLife::of(automaton) else { return Ok(None) };
    Ok(Some(with_notation(rule.automaton()?, rule.to_string())))
}

fn of_radius_1(automaton: &Automaton) -> Result<Option<Rule>> {
    let generations = Generations::like(automaton);
    if automaton.states == 2 {
        return Ok(Some(generations.base));
    }
    let as_generations = Some(generations.automaton()?).filter(|guess| guess == automaton);
    if let Some(mut rule) = two_colors(automaton)? {
        if let Compiled::Colors(_, spelling) = &mut rule.compiled {
            *spelling = Spelling(as_generations.map(|_| generations.notation().into()));
        }
        return Ok(Some(rule));
    }
    if let Some(automaton) = as_generations {
        return Ok(Some(with_notation(automaton, generations.notation())));
    }
    for built_in in BUILT_IN.iter().filter(|built_in| built_in.states == automaton.states) {
        let guess = built_in.automaton()?;
        if *guess == *automaton {
            return Ok(Some(Rule::new(Compiled::Automaton(guess))));
        }
    }
    Ok(None)
}

/// The two-color rule that an automaton is, if it has three states and only counts its eight neighbors.
fn two_colors(automaton: &Automaton) -> Result<Option<Rule>> {
    if automaton.states != 3 {
        return Ok(None);
    }
    let guess = Rule::from_two_color(|cell: Cell, xs, os| {
        let state = |row: i64, col: i64| match NEIGHBORS.iter().position(|&neighbor| neighbor == (row, col)) {
            None => cell.into(),
            Some(index) if index < xs as usize => State::X,
            Some(index) if index < (xs + os) as usize => State::O,
            Some(_) => State::EMPTY,
        };
        automaton.next(&state).cell()
    });
    Ok((*guess.automaton()? == *automaton).then_some(guess))
}

/// A name that is the same for equal rules on every machine, and that Golly accepts.
fn made_up_label(automaton: &Automaton) -> String {
    let (states, neighbors, diagram) = automaton.identity();
    let mut digest = Xxh3::new();
    let mut add = |number: u64| digest.update(&number.to_le_bytes());
    let number = |link: Link| match link {
        Link::State(state) => u64::from(state.0),
        Link::Node(index) => 256 + u64::from(index),
    };
    [states as u64, neighbors.shape as u64, neighbors.len, number(diagram.root)].into_iter().for_each(&mut add);
    for node in &diagram.nodes {
        let question = match node.question {
            Question::Square(row, col) => vec![0, row as u64, col as u64],
            Question::Count(states) => [1].into_iter().chain(states.iter().map(|state| state.0.into())).collect(),
            Question::Sum => vec![2],
            Question::Draw(draw) => vec![3, draw],
        };
        question.into_iter().for_each(&mut add);
        node.branches.iter().flat_map(|branch| [branch.from, number(branch.to)]).for_each(&mut add);
    }
    format!("Rule-{:012x}", digest.digest() >> 16)
}
