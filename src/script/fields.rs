use rhai::{Dynamic, FuncRegistration, Identifier, Map, Module};

use super::{Fallible, convert};
use crate::Result;
use crate::error::{invalid, quoted, suggestion};

/// Named values in a fixed order. Unlike in a map, a mistyped name is an error and not `()`.
#[derive(Clone, Debug)]
pub struct Fields(pub Vec<(Identifier, Dynamic)>);

impl Fields {
    pub fn new<const N: usize>(fields: [(&str, Dynamic); N]) -> Self {
        Self(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    pub fn get(&self, name: &str) -> Result<&Dynamic> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value).ok_or_else(|| {
            let names = || self.0.iter().map(|(name, _)| name.as_str());
            invalid!(
                "there is no field {}, only {}{}",
                quoted(name),
                names().collect::<Vec<_>>().join(", "),
                suggestion(name, names())
            )
        })
    }

    /// Makes one name quick to read. Rhai tries the indexer only after it has made an error for the missing getter.
    pub fn add_getter(module: &mut Module, name: Identifier) {
        let registration = FuncRegistration::new_getter(&name);
        registration
            .set_into_module(module, move |fields: &mut Self| -> Fallible<Dynamic> { Ok(fields.get(&name)?.clone()) });
    }

    pub fn to_map(&self) -> Map {
        convert::map(self.0.iter().map(|(name, value)| (name.clone(), value.clone())))
    }
}
