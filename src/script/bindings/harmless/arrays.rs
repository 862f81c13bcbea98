use rhai::plugin::*;
use rhai::{Array, FnPtr};

use crate::lab::Value;
use crate::script::{Fallible, convert, values};

fn has_order(key: &Value) -> bool {
    match key {
        Value::Float(float) => !float.is_nan(),
        Value::Bool(_) | Value::Int(_) | Value::Text(_) | Value::List(_) => true,
        Value::Missing | Value::Map(_) | Value::World(_) => false,
    }
}

/// Each item's key.
fn keys(context: &NativeCallContext<'_>, items: &Array, key: &FnPtr) -> Fallible<Vec<Value>> {
    let key = |item: &Dynamic| {
        let key = key.call_raw(context, None, [item.clone()])?;
        match values::to_value(&key) {
            Ok(value) if has_order(&value) => Ok(value),
            _ => Err(convert::mismatch("a key", "a number, a string or an array of those", &key).into()),
        }
    };
    items.iter().map(key).collect()
}

/// The number a `share` of the way from one to another. One that only rounding keeps from being short, as
/// 0.30000000000000004 is, becomes short, so that it equals what a user types.
fn between(low: f64, high: f64, share: f64) -> f64 {
    let number = low * (1.0 - share) + high * share;
    let size = low.abs().max(high.abs());
    let places = (10.0 - size.log10()).clamp(0.0, 300.0) as usize;
    let short = format!("{number:.places$}").parse().unwrap_or(number) + 0.0;
    let is_inside = 0.0 < share && share < 1.0;
    if is_inside && (short - number).abs() <= 2.0 * f64::EPSILON * size { short } else { number }
}

#[export_module]
pub mod functions {
    /// `count` evenly spaced decimals, from `low` to `high` with both included.
    /// ```rhai
    /// print(linspace(0.1, 0.5, 5)); // => [0.1, 0.2, 0.3, 0.4, 0.5]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn linspace(low: Dynamic, high: Dynamic, count: i64) -> Fallible<Array> {
        let end = |value: &Dynamic| {
            let number = convert::number(value).filter(|number| number.is_finite());
            number.ok_or_else(|| convert::mismatch("an end of a `linspace`", "a finite number", value))
        };
        let (low, high, count) = (end(&low)?, end(&high)?, convert::at_least("the number of values", 0, count)?);
        let value = |index: u64| between(low, high, index as f64 / (count - 1).max(1) as f64).into();
        Ok(convert::array(count, (0..count).map(value))?)
    }

    /// Sorts an array by what a closure makes of each item, smallest first, and also returns it. Ties keep their order.
    /// ```rhai
    /// print(["ccc", "a", "bb"].sort_by_key(|word| word.len())); // => ["a", "bb", "ccc"]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn sort_by_key(context: NativeCallContext, items: &mut Array, key: FnPtr) -> Fallible<Array> {
        let mut keyed: Vec<_> = keys(&context, items, &key)?.into_iter().zip(items.drain(..)).collect();
        keyed.sort_by(|a, b| a.0.compare(&b.0));
        items.extend(keyed.into_iter().map(|(_, item)| item));
        Ok(items.clone())
    }

    /// The first item with the largest key, or `()` if there is no item.
    /// ```rhai
    /// print([3, -7, 5].max_by_key(|n| n * n)); // => -7
    /// ```
    #[rhai_fn(return_raw)]
    pub fn max_by_key(context: NativeCallContext, items: Array, key: FnPtr) -> Fallible<Dynamic> {
        let best = keys(&context, &items, &key)?.into_iter().zip(items).min_by(|a, b| b.0.compare(&a.0));
        Ok(best.map_or(Dynamic::UNIT, |(_, item)| item))
    }

    /// The first item with the smallest key, or `()` if there is no item.
    /// ```rhai
    /// print([3, -7, 5].min_by_key(|n| n * n)); // => 3
    /// ```
    #[rhai_fn(return_raw)]
    pub fn min_by_key(context: NativeCallContext, items: Array, key: FnPtr) -> Fallible<Dynamic> {
        let best = keys(&context, &items, &key)?.into_iter().zip(items).min_by(|a, b| a.0.compare(&b.0));
        Ok(best.map_or(Dynamic::UNIT, |(_, item)| item))
    }
}
