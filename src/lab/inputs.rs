//! What stored trials depend on, besides their script, seed and parameters.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value as Json;
use xxhash_rust::xxh3::xxh3_128;

use crate::error::quoted;

/// Something that a script has read.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    File(String),
    /// The list of the files in it.
    Folder(String),
    /// Whether there is a file of this name.
    Exists(String),
    Import(String),
    /// To this prompt.
    Answer(String),
}

/// The digest of each.
pub type Inputs = BTreeMap<Input, String>;

impl Input {
    /// Its key in a log.
    fn key(&self) -> String {
        match self {
            Self::File(path) => format!("file:{path}"),
            Self::Folder(path) => format!("folder:{path}"),
            Self::Exists(path) => format!("exists:{path}"),
            Self::Import(name) => format!("import:{name}"),
            Self::Answer(prompt) => format!("answer:{prompt}"),
        }
    }

    fn from_key(key: &str) -> Option<Self> {
        let name = key.split_once(':')?.1;
        let all =
            [Self::File, Self::Folder, Self::Exists, Self::Import, Self::Answer].map(|kind| kind(name.to_owned()));
        all.into_iter().find(|input| input.key() == key)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => write!(f, "input file {path}"),
            Self::Folder(path) => write!(f, "list of files in {path}"),
            Self::Exists(path) => write!(f, "answer to whether {path} exists"),
            Self::Import(name) => write!(f, "import {name}"),
            Self::Answer(prompt) => write!(f, "answer to {}", quoted(prompt)),
        }
    }
}

pub fn pack(inputs: &Inputs) -> Json {
    inputs.iter().map(|(input, digest)| (input.key(), digest.as_str())).collect()
}

pub fn unpack(json: &Json) -> Option<Inputs> {
    json.as_object()?.iter().map(|(key, digest)| Some((Input::from_key(key)?, digest.as_str()?.to_owned()))).collect()
}

pub fn digest(content: &[u8]) -> String {
    format!("{:032x}", xxh3_128(content))
}
