//! What replaces some functions of Rhai's standard package.
//!
//! Its `sort`, `order` and `dedup` pass over whatever goes wrong in a closure, its mathematics takes no integers, and
//! some functions that only read refuse a constant.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FnPtr, FuncRegistration, Module, NativeCallContext};

use super::Fallible;
use super::convert::{self, mismatch};
use crate::error::invalid;

pub fn module() -> Module {
    let mut module = Module::new();
    replace_sorting(&mut module);
    accept_integers(&mut module);
    accept_constants(&mut module);
    module
}

fn accept_constants(module: &mut Module) {
    let reading = |name: &str| FuncRegistration::new(name).with_purity(true);
    reading("get").set_into_module(module, |items: &mut Array, index: i64| {
        let index = if index < 0 { index + items.len() as i64 } else { index };
        convert::optional(usize::try_from(index).ok().and_then(|index| items.get(index)).cloned())
    });
    reading("contains").set_into_module(module, |range: &mut Range<i64>, n: i64| range.contains(&n));
    reading("contains").set_into_module(module, |range: &mut RangeInclusive<i64>, n: i64| range.contains(&n));
}

fn replace_sorting(module: &mut Module) {
    let changing = |name: &str| FuncRegistration::new(name).with_purity(false);
    for name in ["sort", "sort_by"] {
        changing(name).set_into_module(module, sort);
    }
    for name in ["order", "order_by"] {
        module.set_native_fn(name, |context: NativeCallContext<'_>, mut items: Array, comparer: FnPtr| {
            sort(context, &mut items, comparer).map(|()| items)
        });
    }
    changing("dedup").set_into_module(module, dedup);
    // A function may also be given by its name.
    for (name, change) in [("sort", sort as fn(NativeCallContext<'_>, &mut Array, FnPtr) -> Fallible), ("dedup", dedup)]
    {
        let by_name = move |context: NativeCallContext<'_>, items: &mut Array, function: &str| {
            change(context, items, FnPtr::new(function)?)
        };
        changing(name).set_into_module(module, by_name);
    }
    for (suffix, is_descending) in [("", false), ("_desc", true)] {
        changing(&format!("sort{suffix}"))
            .set_into_module(module, move |items: &mut Array| sort_by_value(items, is_descending));
        module.set_native_fn(format!("order{suffix}"), move |mut items: Array| {
            sort_by_value(&mut items, is_descending).map(|()| items)
        });
    }
}

/// Sorts by the sign of what `comparer` returns, or by whether it is true. After an error the array is as it was.
fn sort(context: NativeCallContext<'_>, items: &mut Array, comparer: FnPtr) -> Fallible {
    let mut precedes = |a: &Dynamic, b: &Dynamic| {
        let answer = comparer.call_raw(&context, None, [a.clone(), b.clone()])?;
        // An `if` with no `else` gives this for a tie.
        if answer.is_unit() {
            return Ok(false);
        }
        match (answer.as_bool(), convert::number(&answer)) {
            (Ok(precedes), _) => Ok(precedes),
            (_, Some(sign)) if !sign.is_nan() => Ok(sign < 0.0),
            _ => Err(mismatch("what a comparer returns", "a number, or true or false", &answer).into()),
        }
    };
    *items = merge_sorted(items.clone(), &mut precedes)?;
    Ok(())
}

/// The standard library's sort cannot stop at an error, and panics if the answers contradict each other.
fn merge_sorted(mut items: Array, precedes: &mut dyn FnMut(&Dynamic, &Dynamic) -> Fallible<bool>) -> Fallible<Array> {
    if items.len() < 2 {
        return Ok(items);
    }
    let mut merged = Array::with_capacity(items.len());
    let second_half = items.split_off(items.len() / 2);
    let mut left = merge_sorted(items, precedes)?.into_iter().peekable();
    let mut right = merge_sorted(second_half, precedes)?.into_iter().peekable();
    while let (Some(earlier), Some(later)) = (left.peek(), right.peek()) {
        merged.extend(if precedes(later, earlier)? { right.next() } else { left.next() });
    }
    merged.extend(left.chain(right));
    Ok(merged)
}

fn sort_by_value(items: &mut Array, is_descending: bool) -> Fallible {
    let wanted = if is_descending { Ordering::Greater } else { Ordering::Less };
    *items = merge_sorted(items.clone(), &mut |a, b| Ok(compare(a, b)? == wanted))?;
    Ok(())
}

/// The order of two numbers, or of two plain values of one type.
fn compare(a: &Dynamic, b: &Dynamic) -> crate::Result<Ordering> {
    fn both<T: Ord, E>(a: Result<T, E>, b: Result<T, E>) -> Option<Ordering> {
        Some(a.ok()?.cmp(&b.ok()?))
    }
    let order = both(a.as_int(), b.as_int())
        .or_else(|| convert::number(a)?.partial_cmp(&convert::number(b)?))
        .or_else(|| both(a.clone().into_immutable_string(), b.clone().into_immutable_string()))
        .or_else(|| both(a.as_char(), b.as_char()))
        .or_else(|| both(a.as_bool(), b.as_bool()))
        .or_else(|| both(a.as_unit(), b.as_unit()));
    order.ok_or_else(|| {
        let [a, b] = [a, b].map(convert::described);
        invalid!("{a} and {b} have no order; sort with a closure, or use `sort_by_key`")
    })
}

/// Drops each item that `is_same` as the last one kept.
fn dedup(context: NativeCallContext<'_>, items: &mut Array, is_same: FnPtr) -> Fallible {
    let mut kept = Array::new();
    for item in items.iter() {
        let answer = match kept.last() {
            Some(last) => is_same.call_raw(&context, None, [last.clone(), item.clone()])?,
            None => Dynamic::FALSE,
        };
        if answer.is_unit() || !convert::truth("what a comparer returns", &answer)? {
            kept.push(item.clone());
        }
    }
    *items = kept;
    Ok(())
}

type OfOne<T> = (&'static str, fn(f64) -> T);
type OfTwo = (&'static str, fn(f64, f64) -> f64);

const FUNCTIONS: [OfOne<f64>; 18] = [
    ("sqrt", f64::sqrt),
    ("exp", f64::exp),
    ("ln", f64::ln),
    ("log", f64::log10),
    ("sin", f64::sin),
    ("cos", f64::cos),
    ("tan", f64::tan),
    ("asin", f64::asin),
    ("acos", f64::acos),
    ("atan", f64::atan),
    ("sinh", f64::sinh),
    ("cosh", f64::cosh),
    ("tanh", f64::tanh),
    ("asinh", f64::asinh),
    ("acosh", f64::acosh),
    ("atanh", f64::atanh),
    ("to_radians", f64::to_radians),
    ("to_degrees", f64::to_degrees),
];

const FUNCTIONS_OF_TWO: [OfTwo; 3] = [("log", f64::log), ("atan", f64::atan2), ("hypot", f64::hypot)];

/// These are properties too, as in `x.floor`.
const PROPERTIES: [OfOne<Dynamic>; 8] = [
    ("floor", Dynamic::from_float),
    ("ceiling", Dynamic::from_float),
    ("round", Dynamic::from_float),
    ("int", Dynamic::from_float),
    ("fraction", |_| Dynamic::from_float(0.0)),
    ("is_nan", |_| Dynamic::FALSE),
    ("is_finite", |_| Dynamic::TRUE),
    ("is_infinite", |_| Dynamic::FALSE),
];

/// Lets each function of decimals take integers, and give what it would for the same decimals.
fn accept_integers(module: &mut Module) {
    for (name, function) in FUNCTIONS {
        module.set_native_fn(name, move |x: i64| Ok(function(x as f64)));
    }
    for (name, function) in FUNCTIONS_OF_TWO {
        module.set_native_fn(name, move |x: Dynamic, y: Dynamic| {
            Ok(function(convert::decimal("an argument", &x)?, convert::decimal("an argument", &y)?))
        });
    }
    for (name, property) in PROPERTIES {
        module.set_native_fn(name, move |x: i64| Ok(property(x as f64)));
        module.set_getter_fn(name, move |x: &mut i64| Ok(property(*x as f64)));
    }
    // This is reached only when the arguments are not all of one type.
    module.set_native_fn("range", |context: NativeCallContext<'_>, from: Dynamic, to: Dynamic, step: Dynamic| {
        let [from, to, step] = [from, to, step].map(|number| convert::decimal("each part of a range", &number));
        context.call_native_fn::<Dynamic>("range", (from?, to?, step?))
    });
}
