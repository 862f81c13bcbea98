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

#[export_module]
pub mod functions {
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
