//! The arguments and results of our functions. Errors say what is allowed and what came.

use std::collections::BTreeMap;
use std::time::Duration;

use rhai::{Array, Dynamic, ImmutableString, Map};

use crate::error::{invalid, quoted, suggestion};
use crate::format::picture::Style;
use crate::grid::{Palette, State};
use crate::{Board, Budget, Error, Pattern, Result, Shape, World, budget, limits};

/// Says that `what` should have been `expected`.
pub fn mismatch(what: &str, expected: &str, found: &Dynamic) -> Error {
    invalid!("{what} must be {expected}, not {}", described(found))
}

/// A value as a message speaks of it.
pub fn described(value: &Dynamic) -> String {
    match value.type_name() {
        "()" => "`()`".to_owned(),
        "string" => format!("the string {}", quoted(&value.to_string())),
        "i64" | "f64" | "bool" | "char" => quoted(&value.to_string()),
        other => format!("a value of type {}", other.rsplit(':').next().unwrap_or(other)),
    }
}

pub fn truth(what: &str, value: &Dynamic) -> Result<bool> {
    value.as_bool().map_err(|_| mismatch(what, "true or false", value))
}

/// A decimal or an integer, as a decimal.
pub fn number(value: &Dynamic) -> Option<f64> {
    value.as_float().or_else(|_| value.as_int().map(|int| int as f64)).ok()
}

pub fn decimal(what: &str, value: &Dynamic) -> Result<f64> {
    number(value).ok_or_else(|| mismatch(what, "a number", value))
}

pub fn at_least(what: &str, least: u64, value: i64) -> Result<u64> {
    u64::try_from(value)
        .ok()
        .filter(|&value| value >= least)
        .ok_or_else(|| invalid!("{what} must be at least {least}, not {value}"))
}

/// A count or an index. One too large for this machine is too large for any use, and is refused there.
pub fn size(what: &str, value: i64) -> Result<usize> {
    at_least(what, 0, value).map(|value| value.try_into().unwrap_or(usize::MAX))
}

/// A count as an integer of a script. A `u64` that is full stands for more, and is refused too.
pub fn count(count: u64) -> Result<i64> {
    count.try_into().map_err(|_| invalid!("there are more squares than an integer can count, which is {}", i64::MAX))
}

/// A value, or `()` for none.
pub fn optional(value: Option<impl Into<Dynamic>>) -> Dynamic {
    value.map_or(Dynamic::UNIT, Into::into)
}

pub fn pair(row: i64, col: i64) -> Dynamic {
    vec![Dynamic::from(row), col.into()].into()
}

pub fn square(value: &Dynamic) -> Result<(i64, i64)> {
    if let Ok(items) = value.as_array_ref()
        && let [row, col] = &items[..]
        && let (Ok(row), Ok(col)) = (row.as_int(), col.as_int())
    {
        return Ok((row, col));
    }
    Err(mismatch("a square", "an array of two integers, [row, col]", value))
}

/// An array of `len` items, if that is within the limit and the budget.
pub fn array(len: u64, items: impl Iterator<Item = Dynamic>) -> Result<Array> {
    if len > limits::ARRAY {
        return Err(invalid!("the array would have {len} items, and the limit is {}", limits::ARRAY));
    }
    budget::spend(len / 2)?;
    let mut array = Array::new();
    array.try_reserve_exact(len as usize)?;
    array.extend(items);
    Ok(array)
}

/// In place of `collect`, which would compile a sort of its own for each caller.
pub fn map<K: Ord>(entries: impl Iterator<Item = (K, Dynamic)>) -> BTreeMap<K, Dynamic> {
    let mut map = BTreeMap::new();
    map.extend(entries);
    map
}

/// A map that is returned as it is. Rhai builds a `Map` anew, which a quick trial notices.
pub type DynamicMap = Dynamic;

/// One name, or an array of them.
pub fn names(value: &Dynamic) -> Result<Vec<String>> {
    let name = |item: &Dynamic| item.clone().into_string().map_err(|_| mismatch("a column's name", "a string", item));
    match value.as_array_ref() {
        Ok(items) => items.iter().map(name).collect(),
        Err(_) => Ok(vec![name(value)?]),
    }
}

/// A state by its name or its number.
pub fn state(palette: &Palette, value: &Dynamic) -> Result<State> {
    if let Ok(name) = value.as_immutable_string_ref() {
        return palette.state_named(&name);
    }
    let number = value.as_int().map_err(|_| mismatch("a state", "its name or its number", value))?;
    let state = u8::try_from(number).ok().map(State).filter(|state| state.index() < palette.states());
    state.ok_or_else(|| invalid!("the rule has no state {number}; `with_rule` gives a world a rule of more states"))
}

/// The state of a square, which on a board must be on it.
pub fn state_at(world: &World, row: i64, col: i64) -> Result<State> {
    if let World::Board(board) = world {
        board.check_square(row, col)?;
    }
    Ok(State(world.state(row, col).unwrap_or_default()))
}

/// The board that a world is. `what` needs one.
pub fn as_board<'a>(what: &str, world: &'a World) -> Result<&'a Board> {
    match world {
        World::Board(board) => Ok(board),
        World::Pattern(_) => Err(invalid!("{what} needs a board, and this is a pattern; `to_board` makes one of it")),
    }
}

/// The pattern that a world is. A board is refused, since its size and boundary would be lost without a word.
pub fn as_pattern(world: &World) -> Result<&Pattern> {
    match world {
        World::Pattern(pattern) => Ok(pattern),
        World::Board(_) => Err(invalid!("this works on a pattern, not on a board; `to_pattern` makes one of it")),
    }
}

pub fn patterns(patterns: Vec<Pattern>) -> Array {
    patterns.into_iter().map(|pattern| Dynamic::from(World::from(pattern))).collect()
}

/// A map of settings, none of which may go unnoticed.
pub struct Options(Map);

impl Options {
    pub fn new(map: Map, known: &[&str]) -> Result<Self> {
        match map.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(invalid!(
                "there is no option {}, only {}{}",
                quoted(key),
                known.join(", "),
                suggestion(key, known.iter().copied())
            )),
            None => Ok(Self(map)),
        }
    }

    pub fn get<T: Clone + 'static>(&self, name: &str, expected: &str) -> Result<Option<T>> {
        self.0
            .get(name)
            .map(|value| value.clone().try_cast().ok_or_else(|| mismatch(name, expected, value)))
            .transpose()
    }

    pub fn positive(&self, name: &str) -> Result<Option<u64>> {
        self.get(name, "a whole number")?.map(|value| at_least(name, 1, value)).transpose()
    }

    pub fn decimal(&self, name: &str) -> Result<Option<f64>> {
        self.0.get(name).map(|value| decimal(name, value)).transpose()
    }

    /// From a `neighborhood`.
    pub fn shape(&self) -> Result<Shape> {
        self.get::<ImmutableString>("neighborhood", "a string")?.map_or(Ok(Shape::default()), |name| name.parse())
    }

    /// From a `budget` in units, or a `time` in milliseconds.
    pub fn budget(&self) -> Result<Budget> {
        match self.budgets()?[..] {
            [budget] => Ok(budget),
            _ => Err(invalid!("give one `budget` or `time`, not an array")),
        }
    }

    /// The same, where either may be an array.
    pub fn budgets(&self) -> Result<Vec<Budget>> {
        let (name, given, budget): (_, _, fn(u64) -> Budget) = match (self.0.get("budget"), self.0.get("time")) {
            (Some(_), Some(_)) => return Err(invalid!("give a `budget` or a `time`, not both")),
            (Some(units), None) => ("budget", units, Budget::Work),
            (None, Some(millis)) => ("time", millis, |millis| Budget::Time(Duration::from_millis(millis))),
            (None, None) => return Ok(vec![Budget::default()]),
        };
        let one = |value: &Dynamic| {
            at_least(name, 1, value.as_int().map_err(|_| mismatch(name, "a whole number", value))?).map(budget)
        };
        given.clone().try_cast().unwrap_or_else(|| vec![given.clone()]).iter().map(one).collect()
    }

    /// From a `cell_size` and a `delay`.
    pub fn style(&self, usual: Style) -> Result<Style> {
        Ok(Style { cell_size: self.positive("cell_size")?, delay: self.decimal("delay")?.unwrap_or(usual.delay) })
    }
}
