//! Turning a closure into a diagram, by running it once for each way that its questions can be answered.
//!
//! A run gets the answers of the run before, but for the last question that has another answer left. Any question after
//! that gets its first answer. So the runs go through the closure's tree of decisions depth first, and a node is made
//! as its last answer is done with.

use std::ops::RangeInclusive;

use super::diagram::{Branch, Diagram, DiagramBuilder, Link, Question};
use super::shape::Neighbors;
use super::state_set::StateSet;
use super::tally::Tally;
use crate::error::invalid;
use crate::grid::State;
use crate::{Error, Result, budget, limits};

const FICKLE: &str = "the closure asked different questions after the same answers; it may depend only on the cell, \
                      its neighbors and `chance`";

pub fn check_probability(probability: f64) -> Result<f64> {
    if !(0.0..=1.0).contains(&probability) {
        return Err(invalid!("a probability is from 0 to 1, not {probability}"));
    }
    Ok(probability)
}

/// After so many questions, a closure is refused at once if it is on course for a hopeless number.
const REVIEW_AT: u64 = limits::RULE_QUESTIONS / 20;
const HOPELESS: u64 = limits::RULE_QUESTIONS * 10;

/// A question that the closure asks in this run.
struct Asked {
    question: Question,
    first_answer: u64,
    answer: u64,
    last_answer: u64,
    /// Where the earlier answers led.
    branches: Vec<Branch>,
}

/// A cell and its surroundings, as a rule's closure sees them. See [`RuleBuilder`](crate::RuleBuilder).
///
/// A question that makes no sense, such as one about a state that the rule lacks, makes the building of the rule fail.
pub struct Around {
    states: usize,
    neighbors: Neighbors,
    path: Vec<Asked>,
    /// How many questions of the path this run has come to.
    reached: usize,
    /// How often this run has asked for a chance.
    draws: u64,
    /// Questions in all runs.
    questions: u64,
    fault: Option<Error>,
    diagram: DiagramBuilder,
}

impl Around {
    pub(super) fn new(states: usize, neighbors: Neighbors) -> Self {
        let diagram = DiagramBuilder::default();
        Self { states, neighbors, path: Vec::new(), reached: 0, draws: 0, questions: 0, fault: None, diagram }
    }

    /// The cell's own state.
    pub fn state(&mut self) -> u8 {
        self.at(0, 0)
    }

    /// The state of the neighbor that is `rows` down and `cols` to the right.
    pub fn at(&mut self, rows: i64, cols: i64) -> u8 {
        if (rows, cols) != (0, 0) && !self.neighbors.contains(rows, cols) {
            let Neighbors { shape, radius, .. } = self.neighbors;
            self.fail(invalid!(
                "the square at ({rows}, {cols}) is outside the {shape} neighborhood of radius {radius}"
            ));
        }
        self.ask(Question::Square(rows, cols), self.states as u64 - 1) as u8
    }

    /// How many neighbors are in any of some states. The cell itself is left out.
    pub fn count(&mut self, states: impl IntoIterator<Item = u8>) -> u32 {
        self.count_among(states.into_iter().map(State).collect()) as u32
    }

    pub(crate) fn count_among(&mut self, states: StateSet) -> u64 {
        let all = StateSet::all(self.states);
        if let Some(State(lacking)) = (states - all).lowest() {
            self.fail(invalid!("the rule has the states 0 to {}, so it cannot count {lacking}", self.states - 1));
        }
        if states.is_empty() {
            0
        } else if states.contains(State::EMPTY) {
            self.neighbors.len - self.count_among(all - states)
        } else {
            self.ask(Question::Count(states), self.neighbors.len)
        }
    }

    /// The sum of the neighbors' states.
    pub fn sum(&mut self) -> u32 {
        if self.states == 2 {
            return self.count([1]);
        }
        self.ask(Question::Sum, self.neighbors.len * (self.states as u64 - 1)) as u32
    }

    /// True with a probability from 0 to 1, afresh for each cell, generation and call.
    pub fn chance(&mut self, probability: f64) -> bool {
        if let Err(fault) = check_probability(probability) {
            self.fail(fault);
        }
        // A draw below this is a yes. Only one answer on each side of it need be tried.
        let threshold = (probability * 2f64.powi(64)) as u64;
        if probability == 1.0 || threshold == 0 {
            return threshold > 0;
        }
        self.draws += 1;
        self.ask(Question::Draw(self.draws - 1), threshold) == 0
    }

    fn fail(&mut self, fault: Error) {
        self.fault.get_or_insert(fault);
    }

    /// Why the rule cannot be built, if that is known. A closure that can fail should stop at it.
    pub(crate) fn check(&mut self) -> Result<()> {
        self.fault.take().map_or(Ok(()), Err)
    }

    fn ask(&mut self, question: Question, last_answer: u64) -> u64 {
        self.charge();
        if self.reached == limits::RULE_DEPTH {
            self.fail(invalid!("a rule may ask at most {} different questions about a cell", limits::RULE_DEPTH));
        }
        if self.fault.is_some() {
            // The answers alternate, so that a closure that waits for either of them ends.
            return self.questions % 2;
        }
        if let Some(earlier) = self.path[..self.reached].iter().find(|asked| asked.question == question) {
            return earlier.answer;
        }
        match self.path.get(self.reached) {
            None => self.begin(question, last_answer),
            Some(asked) if asked.question != question => self.fail(invalid!("{FICKLE}")),
            Some(_) => {}
        }
        self.reached += 1;
        self.path[self.reached - 1].answer
    }

    fn charge(&mut self) {
        // A long path takes longer to look through.
        let before = self.questions;
        self.questions += 1 + self.reached as u64 / 32;
        let is_under_review = (before..self.questions).contains(&REVIEW_AT);
        let is_hopeless = is_under_review && REVIEW_AT as f64 / self.progress() > HOPELESS as f64;
        if is_hopeless || self.questions > limits::RULE_QUESTIONS && self.fault.is_none() {
            self.fail(invalid!(
                "the closure asks too much: it is run for every way of answering it, and may ask {} questions in all \
                 those runs; ask for a count rather than for each neighbor, and only where it matters",
                limits::RULE_QUESTIONS
            ));
        }
    }

    /// The share of the runs that are done, if every answer to a question takes as many. Many rules ask nothing in most
    /// of their states, so those to come are left out.
    fn progress(&self) -> f64 {
        self.path.iter().rfold(1.0, |within, asked| {
            let (done, all) = match asked.question {
                Question::OWN_STATE => (asked.answer, asked.answer + 1),
                Question::Draw(_) => (asked.answer.min(1), 2),
                _ => (asked.answer - asked.first_answer, asked.last_answer - asked.first_answer + 1),
            };
            (done as f64 + within) / all as f64
        })
    }

    /// Adds a question to the path, with its first answer.
    fn begin(&mut self, question: Question, last_answer: u64) {
        let bounds = if question == Question::Sum { self.tally().map(|tally| tally.sums()) } else { None };
        let (answer, last_answer) = bounds.map_or((0, last_answer), |sums| sums.into_inner());
        self.path.push(Asked { question, first_answer: answer, answer, last_answer, branches: Vec::new() });
        if !self.may_be_true() {
            self.next_answer();
        }
    }

    /// Moves the last question on to an answer that does not contradict the others, and returns whether it had one.
    fn next_answer(&mut self) -> bool {
        while let Some(asked) = self.path.last_mut().filter(|asked| asked.answer < asked.last_answer) {
            let is_draw = matches!(asked.question, Question::Draw(_));
            asked.answer = if is_draw { asked.last_answer } else { asked.answer + 1 };
            if is_draw || self.may_be_true() {
                return true;
            }
            self.charge();
        }
        false
    }

    fn may_be_true(&self) -> bool {
        let is_about_neighbors = |asked: &&Asked| !matches!(asked.question, Question::OWN_STATE | Question::Draw(_));
        let mut relevant = self.path.iter().filter(is_about_neighbors);
        let may_conflict = relevant.clone().count() > 1 && relevant.any(|asked| asked.question.is_total());
        !may_conflict || self.tally().is_some()
    }

    fn tally(&self) -> Option<Tally> {
        Tally::new(self.states, self.neighbors, self.answers())
    }

    /// The questions of this run, with their answers.
    fn answers(&self) -> impl Iterator<Item = (Question, u64)> + Clone {
        self.path.iter().map(|asked| (asked.question, asked.answer))
    }

    /// Whether no cell has the answers of this run, so that it is no matter if the closure failed on them.
    pub(crate) fn is_impossible(&self) -> bool {
        self.tally().is_none_or(|tally| tally.is_impossible())
    }

    /// Ends a run with the state that it gave, or with none if it was impossible. After the last run there is a diagram.
    pub(crate) fn end_run(&mut self, next: Option<State>) -> Result<Option<Diagram>> {
        budget::spend(1 + self.reached as u64)?;
        self.check()?;
        if self.reached < self.path.len() {
            return Err(invalid!("{FICKLE}"));
        }
        self.reached = 0;
        self.draws = 0;
        let mut outcome = next.map(Link::State);
        while let Some(asked) = self.path.last_mut() {
            if let Some(to) = outcome
                && asked.branches.last().is_none_or(|last| last.to != to)
            {
                asked.branches.push(Branch { from: asked.answer, to });
            }
            if self.next_answer() {
                return Ok(None);
            }
            let done = self.path.pop().filter(|asked| !asked.branches.is_empty());
            outcome = done.map(|asked| self.diagram.node(asked.question, asked.branches)).transpose()?;
        }
        Ok(outcome.map(|root| self.diagram.finish(root)))
    }

    /// Makes all the runs of a closure.
    pub(super) fn explore(mut self, next: &mut dyn FnMut(&mut Self) -> u8) -> Result<Diagram> {
        loop {
            let state = next(&mut self);
            if usize::from(state) >= self.states {
                let case = self.case(&|state| state.0.to_string());
                self.fail(invalid!("the closure gives {state} {case}, but the states are 0 to {}", self.states - 1));
            }
            let outcome = match self.check() {
                Ok(()) => Some(State(state)),
                Err(_) if self.is_impossible() => None,
                Err(fault) => return Err(fault),
            };
            if let Some(diagram) = self.end_run(outcome)? {
                return Ok(diagram);
            }
        }
    }

    /// The answers of this run in words, such as "when the state is 1 and the sum is 3".
    pub(crate) fn case(&self, name: &dyn Fn(State) -> String) -> String {
        let fact = |(question, answer): (Question, u64)| match question {
            Question::OWN_STATE => format!("the state is {}", name(State(answer as u8))),
            Question::Square(row, col) => format!("the neighbor at ({row}, {col}) is {}", name(State(answer as u8))),
            Question::Count(states) => {
                let range = |range: RangeInclusive<u8>| match [*range.start(), *range.end()].map(State) {
                    [first, last] if first == last => name(first),
                    [first, last] => format!("{} to {}", name(first), name(last)),
                };
                let ranges: Vec<String> = states.ranges().map(range).collect();
                format!("the count of {} is {answer}", ranges.join(" or "))
            }
            Question::Sum => format!("the sum is {answer}"),
            Question::Draw(draw) => format!("chance {} is {}", draw + 1, answer == 0),
        };
        let facts: Vec<String> = self.answers().map(fact).collect();
        if facts.is_empty() { "for every cell".to_owned() } else { format!("when {}", facts.join(" and ")) }
    }
}
