use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde_json::Value as Json;

use crate::{Format, World};

/// That of a column, or a key of a map. Each trial makes its own, so a short one is kept without an allocation.
pub type Name = compact_str::CompactString;

/// The named values of one trial.
pub type Row = Vec<(Name, Value)>;

/// What a table can hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Missing,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<str>),
    World(Arc<World>),
    List(Arc<[Value]>),
    /// In the order of the keys. A tree would take twice the memory, and a table may keep millions.
    Map(Arc<[(Name, Value)]>),
}

impl Value {
    /// The value for arithmetic, where true and false are 1 and 0.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Bool(truth) => Some(f64::from(truth)),
            Self::Int(int) => Some(int as f64),
            Self::Float(float) => Some(float),
            _ => None,
        }
    }

    pub fn from_map(map: BTreeMap<Name, Self>) -> Self {
        Self::Map(map.into_iter().collect())
    }

    /// A value from text in a file. A world that was written as text becomes one again.
    pub fn from_text(text: &str) -> Self {
        if text.starts_with("#CXRLE")
            && let Ok(world) = text.parse()
        {
            return Self::World(Arc::new(world));
        }
        Self::Text(text.into())
    }

    /// A total order: numbers by size, lists by their items, the rest as text, and missing values last.
    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) => a
                .iter()
                .zip(b.iter())
                .map(|(a, b)| a.compare(b))
                .find(|order| order.is_ne())
                .unwrap_or(a.len().cmp(&b.len())),
            // Adding zero makes -0.0 and 0.0 one number.
            _ => match (self.number(), other.number()) {
                (Some(a), Some(b)) => {
                    (a + 0.0).total_cmp(&(b + 0.0)).then_with(|| self.exact_int().cmp(&other.exact_int()))
                }
                _ => self.rank().cmp(&other.rank()).then_with(|| self.to_string().cmp(&other.to_string())),
            },
        }
    }

    /// Breaks a tie between integers that are too large for a decimal to hold exactly.
    fn exact_int(&self) -> i128 {
        if let Self::Int(int) = *self { int.into() } else { self.number().unwrap_or(0.0) as i128 }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Bool(_) | Self::Int(_) | Self::Float(_) => 0,
            Self::Text(_) => 1,
            Self::List(_) => 2,
            Self::Map(_) => 3,
            Self::World(_) => 4,
            Self::Missing => 5,
        }
    }

    /// As other programs expect it. JSON has no NaN or infinity, so those become null.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Missing => Json::Null,
            Self::Bool(truth) => (*truth).into(),
            Self::Int(int) => (*int).into(),
            Self::Float(float) => (*float).into(),
            Self::Text(_) | Self::World(_) => self.to_string().into(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Map(entries) => entries.iter().map(|(key, value)| (key.as_str(), value.to_json())).collect(),
        }
    }

    pub fn from_json(json: &Json) -> Self {
        match json {
            Json::Null => Self::Missing,
            Json::Bool(truth) => Self::Bool(*truth),
            Json::Number(number) => {
                number.as_i64().map_or_else(|| Self::Float(number.as_f64().unwrap_or(f64::NAN)), Self::Int)
            }
            Json::String(text) => Self::from_text(text),
            Json::Array(items) => Self::List(items.iter().map(Self::from_json).collect()),
            Json::Object(entries) => {
                let mut map = BTreeMap::new();
                for (key, value) in entries {
                    map.insert(key.into(), Self::from_json(value));
                }
                Self::from_map(map)
            }
        }
    }

    /// As JSON that [`Value::unpack`] turns into exactly this value. What is not plain gets a tag.
    pub fn pack(&self) -> Json {
        let tagged = |tag: &str, content: Json| Json::from_iter([(tag, content)]);
        match self {
            Self::Float(float) if !float.is_finite() => tagged("float", float.to_string().into()),
            Self::World(_) => tagged("world", self.to_json()),
            Self::List(items) => items.iter().map(Self::pack).collect(),
            Self::Map(entries) => tagged("map", entries.iter().map(|(key, value)| (&**key, value.pack())).collect()),
            _ => self.to_json(),
        }
    }

    pub fn unpack(json: &Json) -> Option<Self> {
        Some(match json {
            Json::String(text) => Self::Text(text.as_str().into()),
            Json::Array(items) => Self::List(items.iter().map(Self::unpack).collect::<Option<_>>()?),
            Json::Object(tagged) => match tagged.iter().next().map(|(tag, content)| (tag.as_str(), content))? {
                ("float", Json::String(text)) => Self::Float(text.parse().ok()?),
                ("world", Json::String(text)) => Self::World(Arc::new(text.parse().ok()?)),
                ("map", Json::Object(entries)) => {
                    let mut map = BTreeMap::new();
                    for (key, value) in entries {
                        map.insert(key.into(), Self::unpack(value)?);
                    }
                    Self::from_map(map)
                }
                _ => return None,
            },
            plain => Self::from_json(plain),
        })
    }
}

/// In full: a decimal with all its digits, a world as RLE, and a list or map as JSON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => Ok(()),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Int(int) => write!(f, "{int}"),
            Self::Float(float) => write!(f, "{float:?}"),
            Self::Text(text) => f.write_str(text),
            Self::World(world) => f.write_str(world.to_text(Format::Rle).map_err(|_| fmt::Error)?.trim_end()),
            Self::List(_) | Self::Map(_) => write!(f, "{}", self.to_json()),
        }
    }
}
