use rhai::{Dynamic, ImmutableString, Map};

use super::convert;
use crate::Result;
use crate::error::{invalid, quoted, suggestion};

/// Named values in a fixed order. Unlike in a map, a mistyped name is an error and not `()`.
#[derive(Clone, Debug)]
pub struct Fields(pub Vec<(ImmutableString, Dynamic)>);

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

    pub fn to_map(&self) -> Map {
        convert::map(self.0.iter().map(|(name, value)| (name.as_str().into(), value.clone())))
    }
}
