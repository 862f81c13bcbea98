use rhai::plugin::*;
use rhai::{Array, FnPtr, FuncArgs};

use crate::Cell;
use crate::grid::ones;
use crate::script::convert::{self, mismatch};
use crate::script::host::Host;
use crate::script::{Fallible, current};

/// Calls a script's closure for each case of a rule, and keeps its first failure.
struct Cases<'a> {
    context: NativeCallContext<'a>,
    closure: FnPtr,
    outcome: Fallible,
}

impl<'a> Cases<'a> {
    fn compile(
        context: NativeCallContext<'a>,
        closure: FnPtr,
        make: impl FnOnce(&mut Self) -> crate::Rule,
    ) -> Fallible<crate::Rule> {
        let mut cases = Self { context, closure, outcome: Ok(()) };
        let (rule, has_drawn) = current::noting_draws(|| make(&mut cases));
        cases.outcome?;
        if has_drawn {
            Host::of(&cases.context).notice_once(
                "A rule's closure drew random numbers, but it is sampled once for each case and never for each cell. \
                 The result is one fixed rule, with no chance in it; print it to see which. \
                 `rule(2, |c| ...)` can use `chance(p)`.",
            );
        }
        Ok(rule)
    }

    /// The answer for one case. After a failure it is only a stand-in, since the rule will be thrown away.
    fn call<T: Default>(&mut self, arguments: impl FuncArgs, read: impl FnOnce(Dynamic) -> crate::Result<T>) -> T {
        if self.outcome.is_err() {
            return T::default();
        }
        let returned = self.closure.call_within_context(&self.context, arguments);
        returned.and_then(|returned| Ok(read(returned)?)).unwrap_or_else(|error| {
            self.outcome = Err(error);
            T::default()
        })
    }

    fn lives(&mut self, arguments: impl FuncArgs) -> bool {
        self.call(arguments, |returned| convert::truth("what a rule returns", &returned))
    }
}

fn listed(counts: u16) -> Array {
    ones(counts.into()).map(|count| i64::from(count).into()).collect()
}

#[export_module]
pub mod functions {
    pub type Rule = crate::Rule;
    pub type Neighborhood = crate::Neighborhood;

    /// A rule from its name, its notation or the path of a `.rule` file; or from a closure that is given whether a cell is alive and how many of its
    /// neighbors are, and says whether it will be. The closure is called once for each case, never for each cell,
    /// so one that uses `random` gives some fixed rule, with a notice.
    /// ```rhai
    /// print(rule("highlife")); // => B36/S23
    /// print(rule(|alive, n| n == 3 || (alive && n == 2))); // => B3/S23
    /// ```
    #[rhai_fn(return_raw)]
    pub fn rule(context: NativeCallContext, text: &str) -> Fallible<Rule> {
        Ok(Host::of(&context).rule(&text.into())?)
    }

    #[rhai_fn(name = "rule", return_raw)]
    pub fn rule_of_counts(context: NativeCallContext, lives: FnPtr) -> Fallible<Rule> {
        Cases::compile(context, lives, |cases| Rule::from_counts(|alive, n| cases.lives((alive, i64::from(n)))))
    }

    /// A rule from a closure that is given a square's whole neighborhood.
    /// ```rhai
    /// let east = rule_3x3(|c| c.w);
    /// print(pattern("X").with_rule(east).after(5).left); // => 5
    /// ```
    #[rhai_fn(return_raw)]
    pub fn rule_3x3(context: NativeCallContext, lives: FnPtr) -> Fallible<Rule> {
        Cases::compile(context, lives, |cases| Rule::from_3x3(|around| cases.lives((around,))))
    }

    /// A rule from a closure that is given a cell and its numbers of X and O neighbors, and returns the next cell.
    /// ```rhai
    /// let aging = rule_two_color(|cell, xs, os| if cell == "X" { "O" } else { "-" });
    /// print(parse("XO").with_rule(aging).after(1)); // => O-
    /// ```
    #[rhai_fn(return_raw)]
    pub fn rule_two_color(context: NativeCallContext, next: FnPtr) -> Fallible<Rule> {
        let read = |returned: Dynamic| {
            returned
                .to_string()
                .parse()
                .map_err(|_| mismatch("what a two-color rule returns", "\"-\", \"X\" or \"O\"", &returned))
        };
        let make = |cases: &mut Cases<'_>| {
            Rule::from_two_color(|cell: Cell, xs, os| {
                cases.call((cell.to_string(), i64::from(xs), i64::from(os)), read)
            })
        };
        Cases::compile(context, next, make)
    }

    /// Whether `center`, `n`, `ne`, `e`, `se`, `s`, `sw`, `w` or `nw` is alive; or the `count` of live neighbors.
    /// ```rhai
    /// print(rule_3x3(|c| c.count == 3 || (c.center && c.count == 2))); // => B3/S23
    /// ```
    #[rhai_fn(index_get, pure, return_raw)]
    pub fn square(neighborhood: &mut Neighborhood, name: &str) -> Fallible<Dynamic> {
        match ["nw", "n", "ne", "w", "center", "e", "sw", "s", "se"].iter().position(|&known| known == name) {
            Some(index) => Ok(neighborhood.get(index as i64 / 3 - 1, index as i64 % 3 - 1).into()),
            None if name == "count" => Ok(i64::from(neighborhood.count()).into()),
            None => {
                Err(mismatch("a part of a neighborhood", "center, n, ne, e, se, s, sw, w, nw or count", &name.into())
                    .into())
            }
        }
    }

    /// The numbers of live neighbors at which a cell is born, under a B/S rule.
    /// ```rhai
    /// print(rule("highlife").births); // => [3, 6]
    /// ```
    #[rhai_fn(get = "births", pure, return_raw)]
    pub fn births(rule: &mut Rule) -> Fallible<Array> {
        Ok(listed(rule.counts()?[0]))
    }

    /// Those at which a cell survives.
    /// ```rhai
    /// print(rule("highlife").survivals); // => [2, 3]
    /// ```
    #[rhai_fn(get = "survivals", pure, return_raw)]
    pub fn survivals(rule: &mut Rule) -> Fallible<Array> {
        Ok(listed(rule.counts()?[1]))
    }

    /// Whether two rules do the same, whatever their states' names and colors. One of them may be a name or a notation.
    /// ```rhai
    /// print(rule("23/36") == "highlife"); // => true
    /// ```
    #[rhai_fn(name = "==", return_raw)]
    pub fn equal(context: NativeCallContext, a: Rule, b: Dynamic) -> Fallible<bool> {
        Ok(!b.is_unit() && a.does_same_as(&Host::of(&context).rule(&b)?))
    }

    #[rhai_fn(name = "!=", return_raw)]
    pub fn unequal(context: NativeCallContext, a: Rule, b: Dynamic) -> Fallible<bool> {
        equal(context, a, b).map(|equal| !equal)
    }

    /// The canonical notation, which `rule` reads back. A rule that has none prints as its file's name, or a made-up one.
    /// ```rhai
    /// print(rule("b2cekin/s21").to_string()); // => B2-a/S12
    /// ```
    #[rhai_fn(name = "to_string", name = "to_debug", pure)]
    pub fn to_string(rule: &mut Rule) -> String {
        rule.to_string()
    }
}
