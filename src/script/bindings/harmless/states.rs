use rhai::plugin::*;
use rhai::{Array, FnPtr, Map};

use crate::error::{invalid, quoted};
use crate::grid::check_states;
use crate::script::Fallible;
use crate::script::convert::{self, Options, as_board, at_least, mismatch};
use crate::script::exploring::{self, ask};
use crate::script::host::Host;
use crate::{Result, Rule, RuleBuilder, World};

const COMPASS: [&str; 9] = ["nw", "n", "ne", "w", "", "e", "sw", "s", "se"];

fn builder(states: &Dynamic, options: Map) -> Result<RuleBuilder> {
    let options = Options::new(options, &["neighborhood", "radius", "colors"])?;
    let text = |what: &str, value: &Dynamic| value.clone().into_string().map_err(|_| mismatch(what, "a string", value));
    let mut builder = match (states.as_int(), states.as_array_ref()) {
        (Ok(count), _) => RuleBuilder::new(check_states(at_least("the number of states", 2, count)?)?),
        (_, Ok(names)) => {
            RuleBuilder::named(names.iter().map(|name| text("a state's name", name)).collect::<Result<Vec<_>>>()?)
        }
        _ => return Err(mismatch("a rule's states", "their number, or an array of their names", states)),
    };
    builder = builder.shape(options.shape()?);
    if let Some(radius) = options.positive("radius")? {
        builder = builder.radius(radius as usize);
    }
    if let Some(colors) = options.get::<Array>("colors", "an array")? {
        builder =
            builder.colors(colors.iter().map(|value| color(&text("a color", value)?)).collect::<Result<Vec<_>>>()?);
    }
    Ok(builder)
}

fn color(text: &str) -> Result<[u8; 3]> {
    let is_hex = |digits: &&str| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let number = text.strip_prefix('#').filter(is_hex).and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let [_, rgb @ ..] =
        number.ok_or_else(|| invalid!("a color is written as #rrggbb, not {}", quoted(text)))?.to_be_bytes();
    Ok(rgb)
}

#[export_module]
pub mod functions {
    pub type Surroundings = exploring::Surroundings;

    /// A rule of 2 to 256 `states`, which are a count or an array of names. The closure is given a cell, and returns its
    /// next state. It sees names if there are names, and else numbers. The options are `neighborhood` (`"moore"`,
    /// `"von neumann"`, `"hexagonal"` or `"circular"`), `radius` (1 to 500) and `colors` (a `"#rrggbb"` for each state).
    /// The closure is run once for each way of answering its questions, never for each cell.
    /// ```rhai
    /// let brain = rule(["off", "on", "dying"], |c| switch c.state {
    ///     "off" => if c.count("on") == 2 { "on" } else { "off" },
    ///     "on" => "dying",
    ///     "dying" => "off",
    /// });
    /// print(brain); // => /2/3
    /// print(rule(2, #{ radius: 4 }, |c| if c.count(1) + c.state > 40 { 1 } else { 0 })); // => R4,C0,M1,S41..81,B41..80,NM
    /// ```
    #[rhai_fn(name = "rule", return_raw)]
    pub fn rule_with(context: NativeCallContext, states: Dynamic, options: Map, next: FnPtr) -> Fallible<Rule> {
        exploring::rule(&context, &builder(&states, options)?, &next)
    }

    #[rhai_fn(return_raw)]
    pub fn rule(context: NativeCallContext, states: Dynamic, next: FnPtr) -> Fallible<Rule> {
        rule_with(context, states, Map::new(), next)
    }

    /// How many states a rule has, the empty one included.
    /// ```rhai
    /// print(rule("wireworld").states); // => 4
    /// ```
    #[rhai_fn(get = "states", pure)]
    pub fn states(rule: &mut Rule) -> i64 {
        rule.states() as i64
    }

    /// In a rule's closure, `c.state` is the cell's own state. `world.state(row, col)` is the number of a square's.
    /// ```rhai
    /// let clock = rule(12, |c| (c.state + 1) % 12);
    /// print(board(1, 1).with_rule(clock).after(17).state(0, 0)); // => 5
    /// ```
    #[rhai_fn(get = "state", return_raw)]
    pub fn own_state(_c: Surroundings) -> Fallible<Dynamic> {
        Ok(ask(|cell| Ok(cell.at(0, 0)))?)
    }

    #[rhai_fn(pure, return_raw)]
    pub fn state(world: &mut World, row: i64, col: i64) -> Fallible<i64> {
        Ok(convert::state_at(world, row, col)?.0.into())
    }

    /// How many neighbors are in a state, or in any of an array or a range of states. The cell itself is left out.
    /// ```rhai
    /// print(rule(2, |c| if c.count(1) == 2 && c.state == 0 { 1 } else { 0 }) == "seeds"); // => true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn count(_c: Surroundings, states: Dynamic) -> Fallible<i64> {
        Ok(ask(|cell| cell.count(&states))? as i64)
    }

    /// The sum of the neighbors' state numbers.
    /// ```rhai
    /// let blur = rule(9, |c| c.sum / 8);
    /// print(board(3, 3).with_rule(blur).sprinkled(8, 1).after(1).state(0, 1)); // => 5
    /// ```
    #[rhai_fn(get = "sum", return_raw)]
    pub fn sum(_c: Surroundings) -> Fallible<i64> {
        Ok(ask(|cell| Ok(cell.around.sum().into()))?)
    }

    /// The state of the neighbor to the `n`, `ne`, `e`, `se`, `s`, `sw`, `w` or `nw`.
    /// ```rhai
    /// print(parse("XO--").with_rule(rule(3, |c| c.w)).after(2)); // => --XO
    /// ```
    #[rhai_fn(index_get, return_raw)]
    pub fn neighbor(_c: Surroundings, direction: &str) -> Fallible<Dynamic> {
        let Some(index) = COMPASS.iter().position(|&known| known == direction && !known.is_empty()) else {
            let parts = "state, sum, n, ne, e, se, s, sw, w or nw, or the functions count(state) and at(rows, cols)";
            return Err(invalid!("a rule's cell has {parts}, and no {}", quoted(direction)).into());
        };
        Ok(ask(|cell| Ok(cell.at(index as i64 / 3 - 1, index as i64 % 3 - 1)))?)
    }

    /// The state of the neighbor that is `rows` down and `cols` to the right.
    /// ```rhai
    /// print(parse("X---").with_rule(rule(2, #{ radius: 3 }, |c| c.at(0, -3))).after(1)); // => ---X
    /// ```
    #[rhai_fn(return_raw)]
    pub fn at(_c: Surroundings, rows: i64, cols: i64) -> Fallible<Dynamic> {
        Ok(ask(|cell| Ok(cell.at(rows, cols)))?)
    }

    /// True with a probability from 0 to 1: afresh for each cell and generation in the closure of a rule of `states`, and
    /// once anywhere else.
    /// ```rhai
    /// let rain = rule(2, |c| if chance(0.25) { 1 } else { 0 });
    /// print(board(100, 100).with_rule(rain).after(1).population in 2300..2700); // => true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn chance(context: NativeCallContext, probability: Dynamic) -> Fallible<bool> {
        let probability = convert::decimal("a probability", &probability)?;
        if exploring::is_exploring() {
            return Ok(ask(|cell| Ok(cell.around.chance(probability)))?);
        }
        let probability = crate::rule::check_probability(probability)?;
        Ok(Host::of(&context).with_random(|random| random.fraction() < probability))
    }

    /// The board with each empty square put in a state with some probability, independently of the others.
    /// ```rhai
    /// print(parse("X---").with_rule("wireworld").sprinkled(3, 1)); // => X333
    /// ```
    #[rhai_fn(return_raw)]
    pub fn sprinkled(
        context: NativeCallContext,
        board: World,
        state: Dynamic,
        probability: Dynamic,
    ) -> Fallible<World> {
        let board = as_board("`sprinkled`", &board)?;
        let state = convert::state(&board.rule().palette(), &state)?;
        let probability = convert::decimal("a probability", &probability)?;
        Ok(Host::of(&context).with_random(|random| board.sprinkled(state.0, probability, random))?.into())
    }

    /// The same board with this seed for its rule's chances, in place of the one that `with_rule` draws.
    /// ```rhai
    /// let rain = board(9, 9).with_rule(rule(2, |c| if chance(0.5) { 1 } else { 0 }));
    /// print(rain.with_noise(7).after(10) == rain.with_noise(7).after(4).after(6)); // => true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn with_noise(board: World, seed: i64) -> Fallible<World> {
        Ok(as_board("`with_noise`", &board)?.clone().with_noise(seed as u64).into())
    }
}
