//! Following a small diagram for a whole batch of cells at once.
//!
//! Every test is made for every cell, from the ends of the diagram back to its root. Each leaves the next states that
//! it would give in a *slot*, and picks them from the slots of the tests that it leads to.

use fearless_simd::prelude::*;

use super::lane::{Lane, add, batch_len, load, splat, store};
use super::question::Test;

/// What a step's own slot is first given, for the answers that lead straight to a state.
enum Direct {
    /// The state for each answer, where those are few.
    Listed([u8; 16]),
    /// The answer plus a number, which may wrap around. This stands for the many branches of aging.
    Plus(u32),
}

struct Step {
    input: usize,
    direct: Option<Direct>,
    /// The first answer of each branch, and the slot that it picks from.
    picks: Vec<(u32, usize)>,
}

/// A slot for each step, and then one for each of the `constants`.
pub struct Batched {
    steps: Vec<Step>,
    constants: Vec<u32>,
}

impl Batched {
    /// The last of the tests is the root.
    pub fn new(tests: &[Test], states: usize, highest_answers: &[u64]) -> Self {
        let mut constants = Vec::new();
        let mut steps = Vec::new();
        for (own_slot, test) in tests.iter().enumerate() {
            let direct = direct(test, states, highest_answers[test.input]);
            let mut picks = Vec::new();
            for (index, &(from, outcome)) in test.branches.iter().enumerate() {
                let slot = match ((outcome as usize).checked_sub(states), &direct) {
                    (Some(earlier), _) => earlier,
                    (None, Some(Direct::Listed(_))) => own_slot,
                    (None, &Some(Direct::Plus(plus))) if plus_of(test, index) == Some(plus) => own_slot,
                    (None, _) => tests.len() + position_or_push(&mut constants, outcome),
                };
                picks.push((from, slot));
            }
            picks.dedup_by_key(|&mut (_, slot)| slot);
            steps.push(Step { input: test.input, direct, picks });
        }
        Self { steps, constants }
    }

    /// The picks for a batch.
    pub fn cost(&self) -> usize {
        self.steps.iter().map(|step| step.picks.len()).sum()
    }

    pub fn slots(&self) -> usize {
        self.steps.len() + self.constants.len()
    }

    /// Gives each cell its `next` state. There is room for a batch in each of the `slots`.
    #[inline(always)]
    pub fn decide<S: Simd, T: Lane>(&self, simd: S, answers: &[&[T]], slots: &mut [T], next: &mut [u8]) {
        let len = batch_len::<S, T>();
        for (slot, &state) in (self.steps.len()..).zip(&self.constants) {
            store::<S, T>(splat::<S, T>(simd, state), slots, slot * len);
        }
        for (index, next) in next.chunks_exact_mut(len).enumerate() {
            for (slot, step) in self.steps.iter().enumerate() {
                step.run(simd, &answers[step.input][index * len..][..len], slots, slot * len);
            }
            for (next, &state) in next.iter_mut().zip(&slots[(self.steps.len() - 1) * len..][..len]) {
                *next = state.into() as u8;
            }
        }
    }
}

impl Step {
    #[inline(always)]
    fn run<S: Simd, T: Lane>(&self, simd: S, answers: &[T], slots: &mut [T], own: usize) {
        let len = batch_len::<S, T>();
        match &self.direct {
            None => {}
            Some(Direct::Plus(plus)) => {
                store::<S, T>(add::<S, T>(load(simd, answers, 0), splat::<S, T>(simd, *plus)), slots, own);
            }
            Some(Direct::Listed(table)) => {
                let mut states = load(simd, answers, 0);
                for vector in &mut states {
                    *vector = T::look_up(simd, table, *vector);
                }
                store::<S, T>(states, slots, own);
            }
        }
        // With one pick, every answer leads straight to a state.
        let [(_, first_slot), later @ ..] = &self.picks[..] else { return };
        if later.is_empty() {
            return;
        }
        // Each pick overrules those before it, for the answers that reach it.
        let lanes = T::Vector::<S>::LEN;
        let mut picked = load(simd, slots, first_slot * len);
        for &(from, slot) in later {
            let offered = &slots[slot * len..][..len];
            let from = T::Vector::<S>::splat(simd, T::new(from));
            for (index, picked) in picked.iter_mut().enumerate() {
                let answers = T::Vector::<S>::from_slice(simd, &answers[index * lanes..][..lanes]);
                let offered = T::Vector::<S>::from_slice(simd, &offered[index * lanes..][..lanes]);
                *picked = answers.simd_ge(from).select(offered, *picked);
            }
        }
        store::<S, T>(picked, slots, own);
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

fn position_or_push(items: &mut Vec<u32>, item: u32) -> usize {
    items.iter().position(|&known| known == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}
