//! Running a script's closure to make a rule of many states.
//!
//! `chance` is a plain function, which is not handed the cell. So the cell that is being explored belongs to the thread.

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};

use rhai::{Dynamic, FnPtr, ImmutableString, NativeCallContext};

use super::convert::{self, described};
use super::{Fallible, current};
use crate::error::invalid;
use crate::grid::{Palette, State};
use crate::rule::StateSet;
use crate::{Around, Result, Rule, RuleBuilder};

/// What the closure is given. It only stands for the thread's [`Explored`].
#[derive(Clone, Copy)]
pub struct Surroundings;

pub struct Explored {
    pub around: Around,
    palette: Palette,
    /// The names of the states, ready to be handed out; or none if they go by their numbers.
    names: Vec<ImmutableString>,
}

thread_local!(static EXPLORED: RefCell<Option<Explored>> = const { RefCell::new(None) });

pub fn is_exploring() -> bool {
    EXPLORED.with_borrow(Option::is_some)
}

/// Puts a question to the cell.
pub fn ask<T>(question: impl FnOnce(&mut Explored) -> Result<T>) -> Result<T> {
    EXPLORED.with_borrow_mut(|explored| {
        let explored =
            explored.as_mut().ok_or_else(|| invalid!("a cell can be asked only within its rule's closure"))?;
        let answer = question(explored)?;
        explored.around.check().map(|()| answer)
    })
}

impl Explored {
    /// The state of a square, as the closure knows it.
    pub fn at(&mut self, rows: i64, cols: i64) -> Dynamic {
        let state = self.around.at(rows, cols);
        self.names.get(usize::from(state)).map_or(i64::from(state).into(), |name| name.clone().into())
    }

    /// How many neighbors are in a state, or in any of an array or a range of them.
    pub fn count(&mut self, given: &Dynamic) -> Result<u64> {
        let state = |value: &Dynamic| convert::state(&self.palette, value);
        let between = |first: i64, last: i64| -> Result<StateSet> {
            if first > last {
                return Ok(StateSet::default());
            }
            Ok(StateSet::all(state(&last.into())?.index() + 1) - StateSet::all(state(&first.into())?.index()))
        };
        let states = if let Ok(items) = given.as_array_ref() {
            items.iter().map(state).collect::<Result<StateSet>>()?
        } else if let Some(range) = given.read_lock::<Range<i64>>() {
            between(range.start, range.end.saturating_sub(1))?
        } else if let Some(range) = given.read_lock::<RangeInclusive<i64>>() {
            between(*range.start(), *range.end())?
        } else {
            StateSet::of(state(given)?)
        };
        Ok(self.around.count_among(states))
    }

    /// The state that the closure has returned.
    fn next_state(&self, returned: &Dynamic, states: usize) -> Result<State> {
        convert::state(&self.palette, returned).ok().filter(|state| state.index() < states).ok_or_else(|| {
            let (name, all): (&dyn Fn(State) -> String, String) = match self.palette.names() {
                Some(_) => (&|state| format!("{:?}", self.palette.name(state)), self.palette.choices()),
                None => (&|state| state.0.to_string(), format!("a number from 0 to {}", states - 1)),
            };
            invalid!(
                "the rule's closure gives {} {}, but a state is {all}",
                described(returned),
                self.around.case(name)
            )
        })
    }
}

pub fn rule(context: &NativeCallContext<'_>, builder: &RuleBuilder, closure: &FnPtr) -> Fallible<Rule> {
    let around = builder.start()?;
    let palette = builder.palette();
    let names = palette.names().unwrap_or_default().iter().map(Into::into).collect();
    let outer = EXPLORED.replace(Some(Explored { around, palette, names }));
    let rule = run_all(context, builder, closure);
    EXPLORED.set(outer);
    rule
}

fn run_all(context: &NativeCallContext<'_>, builder: &RuleBuilder, closure: &FnPtr) -> Fallible<Rule> {
    let states = builder.palette().states();
    loop {
        let (returned, has_drawn) = current::noting_draws(|| closure.call_within_context(context, (Surroundings,)));
        if has_drawn {
            return Err(
                invalid!("a rule's closure does not run for each cell, so its only randomness is `chance(p)`").into()
            );
        }
        let next = match returned.and_then(|returned| Ok(ask(|cell| cell.next_state(&returned, states))?)) {
            Ok(state) => Some(state),
            Err(error) if error.is_catchable() && ask(|cell| Ok(cell.around.is_impossible()))? => None,
            Err(error) => return Err(error),
        };
        if let Some(diagram) = ask(|cell| cell.around.end_run(next))? {
            return Ok(builder.finish(diagram)?);
        }
    }
}
