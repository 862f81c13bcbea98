//! Following a diagram for one cell at a time.

use super::lane::Lane;
use super::program::Program;
use super::window::Window;
use crate::rule::diagram::Question;

/// For each input of a program, its answers from the area's first cell on.
pub type Answers<'a, T> = [&'a [T]];

/// Makes only the tests that each cell needs.
pub fn decide<T: Lane>(program: &Program, table: &[u32], answers: &Answers<'_, T>, window: Window, next: &mut [u8]) {
    for row in 0..window.area.rows as usize {
        let first = row * window.stride;
        for (cell, next) in (first..).zip(&mut next[first..][..window.area.cols as usize]) {
            let mut outcome = program.root as usize;
            while let Some(number) = outcome.checked_sub(program.states) {
                let test = &program.tests[number];
                let answer: u32 = answers[test.input][cell].into();
                let is_listed = (answer as usize) < program.states;
                outcome = if is_listed { table[number * program.states + answer as usize] } else { test.follow(answer) }
                    as usize;
            }
            *next = outcome as u8;
        }
    }
}

/// Whether some draws would change any cell of the area. Its own `states` are like an array of answers.
pub fn may_change<T: Lane>(program: &Program, answers: &Answers<'_, T>, states: &[u8], window: Window) -> bool {
    let mut last_cell_at = vec![usize::MAX; program.tests.len()];
    let mut reached = Vec::new();
    for row in 0..window.area.rows as usize {
        for cell in (row * window.stride..).take(window.area.cols as usize) {
            reached.push(program.root);
            while let Some(outcome) = reached.pop() {
                let Some(number) = (outcome as usize).checked_sub(program.states) else {
                    if outcome != u32::from(states[cell]) {
                        return true;
                    }
                    continue;
                };
                if std::mem::replace(&mut last_cell_at[number], cell) == cell {
                    continue;
                }
                let test = &program.tests[number];
                match program.inputs[test.input].question {
                    Question::Draw(_) => reached.extend(test.branches.iter().map(|&(_, outcome)| outcome)),
                    _ => reached.push(test.follow(answers[test.input][cell].into())),
                }
            }
        }
    }
    false
}
