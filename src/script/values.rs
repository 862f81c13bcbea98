//! Between the values of scripts and those of tables.

use std::sync::Arc;

use rhai::{Array, Dynamic, Map};

use super::convert::{self, mismatch};
use super::fields::Fields;
use crate::error::invalid;
use crate::game::Move;
use crate::lab::{Outcome, Row, Table, Value};
use crate::{Result, Rule, World, limits};

pub fn to_value(value: &Dynamic) -> Result<Value> {
    nested_value(value.flatten_clone(), 0)
}

fn nested_value(value: Dynamic, depth: usize) -> Result<Value> {
    if depth > limits::VALUE_DEPTH {
        return Err(invalid!("a value in a table is nested at most {} deep", limits::VALUE_DEPTH));
    }
    let value = value.flatten();
    Ok(if let Ok(int) = value.as_int() {
        Value::Int(int)
    } else if let Ok(float) = value.as_float() {
        Value::Float(float)
    } else if let Ok(truth) = value.as_bool() {
        Value::Bool(truth)
    } else if value.is_unit() {
        Value::Missing
    } else if value.is_string() || value.is_char() {
        Value::Text(value.to_string().into())
    } else if value.is_array() {
        Value::List(value.cast::<Array>().into_iter().map(|item| nested_value(item, depth + 1)).collect::<Result<_>>()?)
    } else if value.is::<World>() {
        let world: World = value.cast();
        // A table keeps it as RLE.
        world.check_listable()?;
        Value::World(Arc::new(world))
    } else if value.is::<Rule>() {
        Value::Text(value.cast::<Rule>().to_string().into())
    } else if value.is::<Move>() {
        Value::Text(value.cast::<Move>().to_string().into())
    } else {
        let expected = "a number, a string, a truth value, a world, an array or a map";
        let map = into_map(value).map_err(|other| mismatch("a value in a table", expected, &other))?;
        Value::Map(entries_of(map, depth + 1)?.into())
    })
}

/// A map, or fields as one. Anything else comes back as the error.
fn into_map(value: Dynamic) -> Result<Map, Dynamic> {
    value.try_cast_result::<Map>().or_else(|other| other.try_cast_result().map(|fields: Fields| fields.to_map()))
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
            Dynamic::from_map(convert::map(entries.iter().map(|(key, value)| (key.clone(), from_value(value)))))
        }
    }
}

/// A row from a map. `what` is its name in an error.
pub fn to_row(what: &str, value: Dynamic) -> Result<Row> {
    let map = into_map(value).map_err(|other| mismatch(what, "a map, such as #{ lifespan: 5 }", &other))?;
    entries_of(map, 0)
}

fn entries_of(map: Map, depth: usize) -> Result<Row> {
    map.into_iter().map(|(name, value)| Ok((name, nested_value(value, depth)?))).collect()
}

/// A table from an array of maps.
pub fn to_table(rows: Array) -> Result<Table> {
    Table::from_rows(rows.into_iter().map(|row| to_row("a row", row)).collect::<Result<Vec<_>>>()?)
}

/// From what a trial returns.
pub fn to_outcome(value: Dynamic) -> Result<Outcome> {
    let expected = "a map, such as #{ lifespan: 5 }, an array of maps or a table";
    match into_map(value.flatten()) {
        Ok(map) => entries_of(map, 0).map(Outcome::Row),
        Err(rows) if rows.is_array() => to_table(rows.cast()).map(Outcome::rows),
        Err(other) => other
            .try_cast_result()
            .map(Outcome::rows)
            .map_err(|other| mismatch("what a trial returns", expected, &other)),
    }
}

pub fn from_row(row: &Row) -> Fields {
    Fields(row.iter().map(|(name, value)| (name.clone(), from_value(value))).collect())
}
