use rhai::plugin::*;
use rhai::{Array, Identifier, Map};

use crate::World;
use crate::script::lint::LOST_CHANGE;
use crate::script::{Fallible, values};

pub fn module() -> Module {
    let mut module = exported_module!(functions);
    FuncRegistration::new_index_setter().with_purity(true).set_into_module(&mut module, check_write_back);
    for name in ["fate", "lifespan", "period", "result"] {
        functions::Fields::add_getter(&mut module, name.into());
    }
    // Rhai gives every value a `tag` of its own, which would hide a field of that name.
    functions::Fields::add_getter(&mut module, "tag".into());
    let set_tag = |fields: &mut functions::Fields, tag: i64| check_write_back(fields, "tag", tag.into());
    FuncRegistration::new_setter("tag").with_purity(true).set_into_module(&mut module, set_tag);
    module
}

/// Rhai writes a field back after any method is called on it. That is harmless, unless the method changed it.
fn check_write_back(fields: &mut functions::Fields, name: &str, value: Dynamic) -> Fallible {
    let old = fields.get(name)?;
    match (old.read_lock::<World>(), value.read_lock::<World>()) {
        (Some(old), Some(new)) if *old == *new && old.generation() == new.generation() => Ok(()),
        (Some(_), _) => Err(LOST_CHANGE.into()),
        _ if old.to_string() == value.to_string() => Ok(()),
        _ => Err(format!("the field `{name}` is read-only; `to_map` makes a copy that can be changed").into()),
    }
}

#[export_module]
pub mod functions {
    pub type Fields = crate::script::fields::Fields;

    /// A field of what `settle`, `identify` or `duel` returns, of a sweep's parameters or of a table's row.
    /// It is read as in a map, but a name that is not there is an error.
    /// ```rhai
    /// let end = pattern("diehard").settle();
    /// print(end.lifespan + end["period"]); // => 131
    /// ```
    #[rhai_fn(index_get, pure, return_raw)]
    pub fn field(fields: &mut Fields, name: &str) -> Fallible<Dynamic> {
        Ok(fields.get(name)?.clone())
    }

    /// The names of the fields.
    /// ```rhai
    /// print(board(1, 1).settle().keys()); // => ["fate", "lifespan", "period", "result"]
    /// ```
    pub fn keys(fields: Fields) -> Array {
        fields.0.into_iter().map(|(name, _)| name.into()).collect()
    }

    /// Whether there is a field of this name.
    /// ```rhai
    /// print("fate" in board(1, 1).settle()); // => true
    /// ```
    pub fn contains(fields: Fields, name: &str) -> bool {
        fields.get(name).is_ok()
    }

    /// The fields as an ordinary map.
    /// ```rhai
    /// print(pattern("block").identify().to_map().period); // => 1
    /// ```
    pub fn to_map(fields: Fields) -> Map {
        fields.to_map()
    }

    /// The fields as a map is printed, in their own order.
    /// ```rhai
    /// print(parse("-").settle()); // => #{"fate": "empty", "lifespan": 0, "period": 1, "result": 1x1, 0 alive}
    /// ```
    #[rhai_fn(name = "to_string", name = "to_debug", return_raw)]
    pub fn to_string(context: NativeCallContext, fields: Fields) -> Fallible<String> {
        let field = |(name, value): (Identifier, Dynamic)| {
            let shown = if value.is::<World>() {
                crate::lab::brief(&values::to_value(&value)?)
            } else {
                context.call_fn("to_debug", (value,))?
            };
            Ok(format!("{name:?}: {shown}"))
        };
        Ok(format!("#{{{}}}", fields.0.into_iter().map(field).collect::<Fallible<Vec<_>>>()?.join(", ")))
    }
}
