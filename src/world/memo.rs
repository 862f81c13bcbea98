use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::grid::CellSet;
use crate::{Result, Rule, budget};

const MAX_WORDS: usize = 16;
const MAX_SHAPES: usize = 1 << 14;

/// Answers about small shapes, under the rule last asked about. The same few shapes make up nearly all ash.
pub struct Memo<T>(RefCell<Answers<T>>);

struct Answers<T> {
    rule: Rule,
    by_shape: FxHashMap<CellSet, T>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(RefCell::new(Answers { rule: Rule::CONWAY, by_shape: FxHashMap::default() }))
    }
}

impl<T: Clone> Memo<T> {
    /// The answer that was kept, if it `is_enough`; or else a new one from `work`.
    pub fn get(
        &self,
        shape: &CellSet,
        rule: &Rule,
        is_enough: impl Fn(&T) -> bool,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        // On a budget, the cost must not depend on what this thread happened to do before.
        if shape.stretches().len() > MAX_WORDS || budget::is_limited() {
            return work();
        }
        let answers = &mut *self.0.borrow_mut();
        if answers.rule != *rule || answers.by_shape.len() == MAX_SHAPES {
            answers.rule = rule.clone();
            answers.by_shape.clear();
        }
        if let Some(answer) = answers.by_shape.get(shape)
            && is_enough(answer)
        {
            return Ok(answer.clone());
        }
        let answer = work()?;
        answers.by_shape.insert(shape.clone(), answer.clone());
        Ok(answer)
    }
}
