//! Whether some answers about a cell can all be true. Eight neighbors cannot be five trees and four fires.

use std::ops::RangeInclusive;

use super::diagram::Question;
use super::shape::Neighbors;
use super::state_set::StateSet;
use crate::grid::State;

/// Bounds nearly always stop moving in two rounds, but may creep for a million.
const MAX_ROUNDS: usize = 16;
/// Guesses after which the search for a neighborhood gives up.
const MAX_GUESSES: usize = 100_000;

/// States that no answer tells apart, and how many neighbors can be in them.
#[derive(Clone, Copy)]
struct Group {
    states: StateSet,
    least: u64,
    most: u64,
}

/// What is known of the neighbors that have not been asked about one by one.
#[derive(Clone)]
pub struct Tally {
    groups: Vec<Group>,
    /// How many are in each of some sets of states. The first set is of all states.
    counts: Vec<(StateSet, u64)>,
    sum: Option<u64>,
    /// The sum of the other neighbors.
    known_sum: u64,
}

impl Tally {
    /// It is `None` for most answers that contradict each other, and never for those that do not.
    pub fn new(
        states: usize,
        neighbors: Neighbors,
        answers: impl Iterator<Item = (Question, u64)> + Clone,
    ) -> Option<Self> {
        let known = answers.clone().filter_map(|(question, answer)| match question {
            Question::Square(row, col) if (row, col) != (0, 0) => Some(State(answer as u8)),
            _ => None,
        });
        let known_part = |total: Question| known.clone().map(|state| total.weight(state)).sum::<u64>();
        let unknown = neighbors.len - known.clone().count() as u64;
        let all = StateSet::all(states);
        let mut tally = Self {
            groups: vec![Group { states: all, least: 0, most: unknown }],
            counts: vec![(all, unknown)],
            sum: None,
            known_sum: known_part(Question::Sum),
        };
        for (question, answer) in answers {
            match question {
                Question::Count(states) => {
                    tally.counts.push((states, answer.checked_sub(known_part(question))?));
                    tally.split(states);
                }
                Question::Sum => tally.sum = Some(answer.checked_sub(tally.known_sum)?),
                Question::Square(..) | Question::Draw(_) => {}
            }
        }
        tally.narrow().then_some(tally)
    }

    /// Divides each group that has states both in and out of a set.
    fn split(&mut self, states: StateSet) {
        for index in 0..self.groups.len() {
            let group = self.groups[index];
            let [inside, outside] = [group.states & states, group.states - states];
            if !inside.is_empty() && !outside.is_empty() {
                self.groups[index] = Group { states: inside, least: 0, ..group };
                self.groups.push(Group { states: outside, least: 0, ..group });
            }
        }
    }

    /// Narrows each group's bounds by what the others leave it, and returns whether there is still room.
    fn narrow(&mut self) -> bool {
        for _ in 0..MAX_ROUNDS {
            let mut has_moved = false;
            for &(states, count) in &self.counts {
                let is_counted = |group: &Group| !(group.states & states).is_empty();
                let counted = self.groups.iter().copied().filter(is_counted);
                let least: u64 = counted.clone().map(|group| group.least).sum();
                let most: u64 = counted.map(|group| group.most).sum();
                if !(least..=most).contains(&count) {
                    return false;
                }
                for group in self.groups.iter_mut().filter(|group| is_counted(group)) {
                    let new_least = group.least.max(count.saturating_sub(most - group.most));
                    let new_most = group.most.min(count - (least - group.least));
                    has_moved |= (new_least, new_most) != (group.least, group.most);
                    (group.least, group.most) = (new_least, new_most);
                }
            }
            if !has_moved {
                break;
            }
        }
        self.sum.is_none_or(|sum| self.sums().contains(&(self.known_sum + sum)))
    }

    /// Bounds on the sum of all the neighbors' states.
    pub fn sums(&self) -> RangeInclusive<u64> {
        let unplaced = self.counts[0].1.saturating_sub(self.groups.iter().map(|group| group.least).sum());
        let with_room = self.groups.iter().filter(|group| group.least < group.most);
        let number = |state: Option<State>| u64::from(state.unwrap_or_default().0);
        let mut lowest = unplaced * number(with_room.clone().filter_map(|group| group.states.lowest()).min());
        let mut highest = unplaced * number(with_room.filter_map(|group| group.states.highest()).max());
        for group in &self.groups {
            lowest += group.least * number(group.states.lowest());
            highest += group.least * number(group.states.highest());
        }
        self.known_sum + lowest..=self.known_sum + highest
    }

    /// Whether a search, which is slow, shows that no neighborhood gives the answers.
    pub fn is_impossible(&self) -> bool {
        let mut start = self.clone();
        if self.sum.is_some() {
            for state in self.counts[0].0.iter() {
                start.split(StateSet::of(state));
            }
        }
        let mut guesses = vec![start];
        for _ in 0..MAX_GUESSES {
            let Some(mut fewer) = guesses.pop() else { return true };
            if !fewer.narrow() {
                continue;
            }
            let Some(open) = fewer.groups.iter().rposition(|group| group.least < group.most) else { return false };
            let middle = fewer.groups[open].least.midpoint(fewer.groups[open].most);
            let mut more = fewer.clone();
            fewer.groups[open].most = middle;
            more.groups[open].least = middle + 1;
            guesses.extend([more, fewer]);
        }
        false
    }
}
