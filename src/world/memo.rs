use std::cell::RefCell;
use std::mem;

use rustc_hash::FxHashMap;

use super::shape::Shape;
use crate::grid::CellSet;
use crate::{Result, Rule, budget};

const MAX_WORDS: usize = 16;
/// An answer takes a kilobyte or two, and each thread has its own.
const MAX_SHAPES: usize = 1 << 12;

/// Answers about small shapes, under the rule last asked about. The same few shapes make up nearly all ash.
pub struct Memo<T>(RefCell<Answers<T>>);

struct Answers<T> {
    rule: Rule,
    /// Each with whether it has been of use since room was last made.
    by_shape: FxHashMap<Shape, (T, bool)>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(RefCell::new(Answers { rule: Rule::CONWAY, by_shape: FxHashMap::default() }))
    }
}

impl<T: Clone> Memo<T> {
    /// The answer that was kept, if it `is_enough`; or else a new one from `work` on its cells.
    pub fn get(
        &self,
        shape: &Shape,
        rule: &Rule,
        is_enough: impl Fn(&T) -> bool,
        work: impl FnOnce(&CellSet) -> Result<T>,
    ) -> Result<T> {
        // On a budget, the cost must not depend on what this thread happened to do before.
        if matches!(shape, Shape::Other(cells) if cells.stretches().len() > MAX_WORDS) || budget::is_limited() {
            return work(&shape.cells()?);
        }
        let answers = &mut *self.0.borrow_mut();
        if answers.rule != *rule {
            answers.rule = rule.clone();
            answers.by_shape.clear();
        }
        if let Some((answer, was_used)) = answers.by_shape.get_mut(shape)
            && is_enough(answer)
        {
            *was_used = true;
            return Ok(answer.clone());
        }
        let answer = work(&shape.cells()?)?;
        if answers.by_shape.len() >= MAX_SHAPES {
            answers.by_shape.retain(|_, (_, was_used)| mem::take(was_used));
        }
        answers.by_shape.insert(shape.clone(), (answer.clone(), false));
        Ok(answer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::State;

    #[test]
    fn it_stays_small_and_keeps_what_is_in_use() {
        let memo = Memo::default();
        let ask = |col: i64, answer: i64| {
            let (shape, _) = Shape::of(&CellSet::from_cells([(0, 0, State::X), (0, col, State::X)]).unwrap()).unwrap();
            memo.get(&shape, &Rule::CONWAY, |_| true, |_| Ok(answer)).unwrap()
        };
        for col in 0..3 * MAX_SHAPES as i64 {
            assert_eq!((ask(col, col), ask(0, -1)), (col, 0));
            assert!(memo.0.borrow().by_shape.len() <= MAX_SHAPES);
        }
        assert_eq!(ask(1, -1), -1);
    }
}
