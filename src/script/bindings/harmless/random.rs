use rhai::Array;
use rhai::plugin::*;

use crate::Random;
use crate::error::invalid;
use crate::script::Fallible;
use crate::script::host::Host;

#[export_module]
pub mod functions {
    /// A decimal from 0 up to but not including 1. Like all that is random, it follows from the seed.
    /// ```rhai
    /// print(random() < 1); // => true
    /// ```
    pub fn random(context: NativeCallContext) -> f64 {
        Host::of(&context).with_random(Random::fraction)
    }

    /// An integer from `low` to `high`, both included.
    /// ```rhai
    /// print(random_int(1, 6) in 1..=6); // => true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn random_int(context: NativeCallContext, low: i64, high: i64) -> Fallible<i64> {
        if low > high {
            return Err(invalid!("there is no integer from {low} to {high}").into());
        }
        let draw = |random: &mut Random| match high.abs_diff(low).checked_add(1) {
            Some(count) => random.below(count),
            None => random.bits(),
        };
        Ok(low.wrapping_add_unsigned(Host::of(&context).with_random(draw)))
    }

    /// One of the items, each as likely as any other.
    /// ```rhai
    /// print(["heads", "tails"].pick().len()); // => 5
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn pick(context: NativeCallContext, items: &mut Array) -> Fallible<Dynamic> {
        let index = Host::of(&context).with_random(|random| random.below(items.len() as u64));
        Ok(items.get(index as usize).cloned().ok_or_else(|| invalid!("cannot pick from an empty array"))?)
    }

    /// The items in a random order.
    /// ```rhai
    /// print([1, 2, 3].shuffled().len()); // => 3
    /// ```
    pub fn shuffled(context: NativeCallContext, mut items: Array) -> Array {
        Host::of(&context).with_random(|random| random.shuffle(&mut items));
        items
    }
}
