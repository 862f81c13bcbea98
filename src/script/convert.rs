//! Between the values of scripts and ours. Errors say what is allowed and what came.

use std::sync::Arc;

use rhai::{Array, Dynamic, Map};

use super::fields::Fields;
use crate::error::{invalid, quoted, suggestion};
use crate::game::Move;
use crate::lab::{Row, Value};
use crate::{Error, Result, Rule, World, budget, limits};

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

/// A value, or `()` for none.
pub fn optional(value: Option<impl Into<Dynamic>>) -> Dynamic {
    value.map_or(Dynamic::UNIT, Into::into)
}

pub fn pair(row: i64, col: i64) -> Dynamic {
    vec![Dynamic::from(row), col.into()].into()
}

pub fn square(value: &Dynamic) -> Result<(i64, i64)> {
    let numbers = value
        .as_array_ref()
        .ok()
        .and_then(|items| if let [row, col] = &items[..] { row.as_int().ok().zip(col.as_int().ok()) } else { None });
    numbers.ok_or_else(|| mismatch("a square", "an array of two integers, [row, col]", value))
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

/// One name, or an array of them.
pub fn names(value: &Dynamic) -> Result<Vec<String>> {
    let name = |item: &Dynamic| item.clone().into_string().map_err(|_| mismatch("a column's name", "a string", item));
    value.as_array_ref().map_or_else(|_| Ok(vec![name(value)?]), |items| items.iter().map(name).collect())
}

/// A rule, or its name or notation.
pub fn rule(value: &Dynamic) -> Result<Rule> {
    let text = || value.as_immutable_string_ref().map_err(|_| mismatch("a rule", "a string, or made by `rule`", value));
    value.read_lock::<Rule>().map_or_else(|| text()?.parse(), |rule| Ok(rule.clone()))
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
}

pub fn to_value(value: &Dynamic) -> Result<Value> {
    nested_value(value.flatten_clone(), 0)
}

fn nested_value(value: Dynamic, depth: usize) -> Result<Value> {
    if depth > limits::VALUE_DEPTH {
        return Err(invalid!("a value in a table is nested at most {} deep", limits::VALUE_DEPTH));
    }
    let value = value.flatten();
    let entries = |map: Map| {
        map.into_iter()
            .map(|(key, value)| Ok((key.to_string(), nested_value(value, depth + 1)?)))
            .collect::<Result<_>>()
    };
    Ok(match (value.as_int(), value.as_float(), value.as_bool()) {
        (Ok(int), ..) => Value::Int(int),
        (_, Ok(float), _) => Value::Float(float),
        (.., Ok(truth)) => Value::Bool(truth),
        _ if value.is_unit() => Value::Missing,
        _ if value.is_string() || value.is_char() => Value::Text(value.to_string().into()),
        _ if value.is_array() => Value::List(
            value.cast::<Array>().into_iter().map(|item| nested_value(item, depth + 1)).collect::<Result<_>>()?,
        ),
        _ if value.is_map() => Value::Map(Arc::new(entries(value.cast())?)),
        _ if value.is::<Fields>() => Value::Map(Arc::new(entries(value.cast::<Fields>().to_map())?)),
        _ if value.is::<World>() => Value::World(Arc::new(value.cast())),
        _ if value.is::<Rule>() => Value::Text(value.cast::<Rule>().to_string().into()),
        _ if value.is::<Move>() => Value::Text(value.cast::<Move>().to_string().into()),
        _ => {
            return Err(mismatch(
                "a value in a table",
                "a number, a string, a truth value, a world, an array or a map",
                &value,
            ));
        }
    })
}

pub fn from_value(value: &Value) -> Dynamic {
    match value {
        Value::Missing => Dynamic::UNIT,
        Value::Bool(truth) => (*truth).into(),
        Value::Int(int) => (*int).into(),
        Value::Float(float) => (*float).into(),
        Value::Text(text) => Dynamic::from(text.to_string()),
        Value::World(world) => Dynamic::from(World::clone(world)),
        Value::List(items) => items.iter().map(from_value).collect::<Array>().into(),
        Value::Map(entries) => {
            entries.iter().map(|(key, value)| (key.into(), from_value(value))).collect::<Map>().into()
        }
    }
}

/// A row from a map. `what` is its name in an error.
pub fn to_row(what: &str, value: Dynamic) -> Result<Row> {
    let map =
        value.try_cast_result::<Map>().or_else(|other| other.try_cast_result().map(|fields: Fields| fields.to_map()));
    let map = map.map_err(|other| mismatch(what, "a map, such as #{ lifespan: 5 }", &other))?;
    map.into_iter().map(|(name, value)| Ok((name.as_str().into(), nested_value(value, 0)?))).collect()
}

pub fn from_row(row: &Row) -> Fields {
    Fields(row.iter().map(|(name, value)| ((&**name).into(), from_value(value))).collect())
}
