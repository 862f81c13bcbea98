use rhai::plugin::*;
use rhai::{Array, Map};

use crate::script::Fallible;
use crate::script::convert::{self, as_board, as_pattern, at_least, optional};
use crate::script::fields::Fields;
use crate::script::host::Host;
use crate::{Growth, World, limits};

/// What `until_repeat` returns.
#[derive(Clone)]
pub struct Run(crate::UntilRepeat);

impl Iterator for Run {
    type Item = Fallible<World>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|board| Ok(board?.into()))
    }
}

pub fn module() -> Module {
    let mut module = exported_module!(functions);
    module.set_iterator_result::<Run, World>();
    module
}

/// Looking up the host would slow every step, and nearly no rule has chance.
fn check_noise(context: &NativeCallContext<'_>, world: &World) {
    if world.rule().has_chance() {
        Host::of(context).check_noise(world);
    }
}

fn int(count: Option<u64>) -> Dynamic {
    optional(count.map(|count| count as i64))
}

fn growth(Growth { period, cells }: Growth) -> Map {
    convert::map(
        [("period", period), ("cells", cells)].into_iter().map(|(name, count)| (name.into(), int(Some(count)))),
    )
}

#[export_module]
pub mod functions {
    pub type UntilRepeat = Run;

    /// Moves on by one generation or by several, in place.
    /// ```rhai
    /// let world = pattern("r-pentomino");
    /// world.step(1103);
    /// print(world.population); // => 116
    /// ```
    #[rhai_fn(return_raw)]
    pub fn step(context: NativeCallContext, world: &mut World, generations: i64) -> Fallible {
        check_noise(&context, world);
        Ok(world.step(at_least("the number of generations", 0, generations)?)?)
    }

    #[rhai_fn(name = "step", return_raw)]
    pub fn step_once(context: NativeCallContext, world: &mut World) -> Fallible {
        step(context, world, 1)
    }

    /// The world some generations later. Any number of them is quick once it has settled, or for a pattern that is regular.
    /// ```rhai
    /// print(pattern("glider").after(4_000_000_000).left); // => 1000000000
    /// ```
    #[rhai_fn(return_raw)]
    pub fn after(context: NativeCallContext, mut world: World, generations: i64) -> Fallible<World> {
        step(context, &mut world, generations)?;
        Ok(world)
    }

    /// For a loop: every generation of a board, from this one to the last before the first repeat.
    /// ```rhai
    /// let count = 0;
    /// for world in pattern("pulsar").to_board().until_repeat() { count += 1; }
    /// print(count); // => 3
    /// ```
    #[rhai_fn(return_raw)]
    pub fn until_repeat(board: World) -> Fallible<UntilRepeat> {
        Ok(Run(as_board("`until_repeat`", &board)?.until_repeat()))
    }

    /// What becomes of the world within `limit` generations, or 100,000. The fields are `fate` (`"empty"`,
    /// `"still"`, `"cycle"`, `"escaping"` or `"running"`), `lifespan` (the generations until the final cycle
    /// starts), `period`, and `result` (the world then). While it is running, the middle two are `()`.
    /// ```rhai
    /// let end = pattern("acorn").settle();
    /// print(`${end.fate} ${end.lifespan} ${end.result.population}`); // => escaping 5206 633
    /// ```
    #[rhai_fn(return_raw)]
    pub fn settle(context: NativeCallContext, world: World, limit: i64) -> Fallible<Fields> {
        check_noise(&context, &world);
        let end = world.settle(at_least("a limit", 0, limit)?)?;
        Ok(Fields::new([
            ("fate", end.fate.to_string().into()),
            ("lifespan", int(end.lifespan)),
            ("period", int(end.period)),
            ("result", Dynamic::from(end.result)),
        ]))
    }

    #[rhai_fn(name = "settle", return_raw)]
    pub fn settle_as_usual(context: NativeCallContext, world: World) -> Fallible<Fields> {
        settle(context, world, limits::LOOKAHEAD as i64)
    }

    /// What the cells are on the unbounded plane, as the fields `rows`, `cols`, `population`, `rule`, `kind` (`"empty"`,
    /// `"still life"`, `"oscillator"`, `"spaceship"` or `"evolving"`), `period`, `displacement`, `apgcode`, `lifespan` and
    /// `growth`. Whatever comes back within `limit` generations, or 100,000, is known. An apgcode ignores color. The growth
    /// of a gun or a puffer is the `cells` that it gains in each `period` of its population.
    /// ```rhai
    /// let it = pattern("glider").identify();
    /// print(`${it.kind} ${it.period} ${it.displacement} ${it.apgcode}`); // => spaceship 4 [1, 1] xq4_153
    /// print(pattern("gosper glider gun").identify().growth); // => #{"cells": 5, "period": 30}
    /// ```
    #[rhai_fn(return_raw)]
    pub fn identify(world: World, limit: i64) -> Fallible<Fields> {
        let pattern = world.to_pattern()?;
        let identity = pattern.identify(at_least("a limit", 0, limit)?)?;
        Ok(Fields::new([
            ("rows", pattern.bounds().rows.into()),
            ("cols", pattern.bounds().cols.into()),
            ("population", int(Some(pattern.population()))),
            ("rule", pattern.rule().to_string().into()),
            ("kind", identity.kind.to_string().into()),
            ("period", int(identity.period)),
            ("displacement", optional(identity.displacement.map(|(rows, cols)| convert::pair(rows, cols)))),
            ("apgcode", optional(identity.apgcode)),
            ("lifespan", int(identity.lifespan)),
            ("growth", optional(identity.growth.map(growth))),
        ]))
    }

    #[rhai_fn(name = "identify", return_raw)]
    pub fn identify_as_usual(world: World) -> Fallible<Fields> {
        identify(world, limits::LOOKAHEAD as i64)
    }

    /// Each generation of one period of a still life, an oscillator or a spaceship, beginning with this one.
    /// ```rhai
    /// print(pattern("lwss").phases().map(|phase| phase.population)); // => [9, 12, 9, 12]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn phases(pattern: World) -> Fallible<Array> {
        Ok(convert::patterns(as_pattern(&pattern)?.phases()?))
    }

    /// Such a pattern as it was some generations earlier. Its generation number goes no lower than 0.
    /// ```rhai
    /// let glider = pattern("glider");
    /// print(`${glider.rewound(40).top} ${glider.rewound(41).after(41) == glider}`); // => -10 true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn rewound(pattern: World, generations: i64) -> Fallible<World> {
        Ok(as_pattern(&pattern)?.rewound(at_least("the number of generations", 0, generations)?)?.into())
    }

    /// The B/S rules under which such a pattern runs as under its own: those that have all the births and survivals of
    /// the field `min`, and none but those of `max`.
    /// ```rhai
    /// let range = pattern("glider").rule_range();
    /// print(`${range.min} to ${range.max}`); // => B3/S23 to B3678/S0235678
    /// ```
    #[rhai_fn(return_raw)]
    pub fn rule_range(pattern: World) -> Fallible<Fields> {
        let (min, max) = as_pattern(&pattern)?.rule_range()?;
        Ok(Fields::new([("min", Dynamic::from(min)), ("max", Dynamic::from(max))]))
    }
}
