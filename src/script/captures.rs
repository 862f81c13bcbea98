//! What a trial's closure captures. Each thread gets a read-only copy, so none waits for another or sees its changes.

use rhai::{Dynamic, FnPtr};

use crate::limits;

/// A copy of a closure that shares nothing with it. There is none if what it captures is nested too deeply.
pub fn frozen(closure: &FnPtr) -> Option<FnPtr> {
    frozen_value(&closure.clone().into(), 0).map(Dynamic::cast)
}

fn frozen_value(value: &Dynamic, depth: usize) -> Option<Dynamic> {
    let mut copy = value.flatten_clone();
    if depth >= limits::NESTING || copy.is_shared() {
        return None;
    }
    if let Ok(mut items) = copy.as_array_mut() {
        for item in items.iter_mut() {
            *item = frozen_value(item, depth + 1)?;
        }
    }
    if let Ok(mut entries) = copy.as_map_mut() {
        for item in entries.values_mut() {
            *item = frozen_value(item, depth + 1)?;
        }
    }
    if let Some(mut closure) = copy.write_lock::<FnPtr>() {
        for captured in closure.iter_curry_mut() {
            let own = frozen_value(captured, depth + 1)?;
            // Shared again, so that a large capture is not copied for each trial.
            *captured = if captured.is_shared() { own.into_read_only().into_shared() } else { own };
        }
    }
    Some(copy)
}

/// How many keys there are in the maps that a closure captures.
pub fn count_keys(closure: &FnPtr) -> usize {
    // To refuse what is no map, `as_map_ref` would work out the name of its type.
    let maps = closure.iter_curry().filter(|captured| captured.is_map());
    maps.filter_map(|captured| Some(captured.as_map_ref().ok()?.len())).sum()
}
