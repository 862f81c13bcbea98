//! Following a small diagram for a whole batch of cells at once.
//!
//! Every test is made for every cell, from the ends of the diagram back to its root. Each leaves the next states that
//! it would give in a *slot*, and picks them from the slots of the tests that it leads to.

use fearless_simd::prelude::*;

use super::lane::{Batch, Lane, VECTORS, add, batch_len, load, narrow, splat, store};
use super::question::Test;

/// What a step's own slot is first given, for the answers that lead straight to a state.
enum Direct {
    /// The state for each answer, where those are few.
    Listed([u8; 16]),
    /// The answer plus a number, which may wrap around. This stands for the many branches of aging.
    Plus(u32),
}

/// Where a branch gets its next states.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Slot(usize),
    State(u32),
}

struct Step {
    input: usize,
    direct: Option<Direct>,
    /// The first answer of each branch, and what it picks.
    picks: Vec<(u32, Source)>,
}

/// Each step has a slot.
pub struct Batched {
    steps: Vec<Step>,
}

impl Batched {
    /// The last of the tests is the root.
    pub fn new(tests: &[Test], states: usize, highest_answers: &[u64]) -> Self {
        let mut steps = Vec::new();
        for (own_slot, test) in tests.iter().enumerate() {
            let direct = direct(test, states, highest_answers[test.input]);
            let mut picks = Vec::new();
            for (index, &(from, outcome)) in test.branches.iter().enumerate() {
                let source = match ((outcome as usize).checked_sub(states), &direct) {
                    (Some(earlier), _) => Source::Slot(earlier),
                    (None, Some(Direct::Listed(_))) => Source::Slot(own_slot),
                    (None, &Some(Direct::Plus(plus))) if plus_of(test, index) == Some(plus) => Source::Slot(own_slot),
                    (None, _) => Source::State(outcome),
                };
                picks.push((from, source));
            }
            picks.dedup_by_key(|&mut (_, source)| source);
            steps.push(Step { input: test.input, direct, picks });
        }
        Self { steps }
    }

    /// The picks for a batch.
    pub fn cost(&self) -> usize {
        self.steps.iter().map(|step| step.picks.len()).sum()
    }

    pub fn slots(&self) -> usize {
        self.steps.len()
    }

    /// Gives each cell its `next` state. There is room for a batch in each of the `slots`.
    #[inline(always)]
    pub fn decide<S: Simd, T: Lane>(&self, simd: S, answers: &[&[T]], slots: &mut [T], next: &mut [u8]) {
        let len = batch_len::<S, T>();
        let lanes = T::Vector::<S>::LEN;
        for (index, next) in next.chunks_exact_mut(len).enumerate() {
            for (slot, step) in self.steps.iter().enumerate() {
                let states = step.run(simd, &answers[step.input][index * len..][..len], slots, slot * len);
                if slot + 1 < self.steps.len() {
                    store::<S, T>(states, slots, slot * len);
                    continue;
                }
                for (index, states) in states.iter().enumerate() {
                    narrow(states.as_slice(), &mut next[index * lanes..][..lanes]);
                }
            }
        }
    }
}

impl Step {
    #[inline(always)]
    fn run<S: Simd, T: Lane>(&self, simd: S, answers: &[T], slots: &mut [T], own: usize) -> Batch<S, T> {
        let len = batch_len::<S, T>();
        let (first, later) = (self.picks[0].1, &self.picks[1..]);
        if let Some(direct) = &self.direct {
            let states = direct.states(simd, answers);
            // With one pick, every answer leads straight to a state.
            if later.is_empty() {
                return states;
            }
            store::<S, T>(states, slots, own);
        }
        // Each pick overrules those before it, for the answers that reach it.
        let mut picked = match first {
            Source::Slot(slot) => load(simd, slots, slot * len),
            Source::State(state) => splat::<S, T>(simd, state),
        };
        for &(from, source) in later {
            picked = match source {
                Source::Slot(slot) => overrule(simd, picked, (answers, from), load(simd, slots, slot * len)),
                Source::State(state) => overrule(simd, picked, (answers, from), splat::<S, T>(simd, state)),
            };
        }
        picked
    }
}

/// Takes what is `offered` wherever the answer is at least `from`.
#[inline(always)]
fn overrule<S: Simd, T: Lane>(
    simd: S,
    mut picked: Batch<S, T>,
    (answers, from): (&[T], u32),
    offered: Batch<S, T>,
) -> Batch<S, T> {
    let (answers, from) = (load(simd, answers, 0), T::Vector::<S>::splat(simd, T::new(from)));
    for vector in 0..VECTORS {
        picked[vector] = answers[vector].simd_ge(from).select(offered[vector], picked[vector]);
    }
    picked
}

impl Direct {
    #[inline(always)]
    fn states<S: Simd, T: Lane>(&self, simd: S, answers: &[T]) -> Batch<S, T> {
        let mut states = load(simd, answers, 0);
        match self {
            Self::Plus(plus) => states = add::<S, T>(states, splat::<S, T>(simd, *plus)),
            Self::Listed(table) => {
                for vector in &mut states {
                    *vector = T::look_up(simd, table, *vector);
                }
            }
        }
        states
    }
}

fn direct(test: &Test, states: usize, highest_answer: u64) -> Option<Direct> {
    let to_states = (0..test.branches.len()).filter(|&index| (test.branches[index].1 as usize) < states);
    if to_states.clone().count() < 2 {
        None
    } else if highest_answer < 16 {
        Some(Direct::Listed(std::array::from_fn(|answer| test.follow(answer as u32) as u8)))
    } else {
        let pluses: Vec<u32> = to_states.filter_map(|index| plus_of(test, index)).collect();
        pluses.get(pluses.len() / 2).map(|&plus| Direct::Plus(plus))
    }
}

/// How far above its answer the outcome of a branch is, if it has just one answer.
fn plus_of(test: &Test, index: usize) -> Option<u32> {
    let (from, outcome) = test.branches[index];
    test.branches.get(index + 1).filter(|&&(next, _)| next == from + 1).map(|_| outcome.wrapping_sub(from))
}
