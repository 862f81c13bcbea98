//! What stored trials depend on, besides their script, seed and parameters.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::error::quoted;

/// Something that a script has read. A log stores it as text, such as `file:soups.csv`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Input {
    File(String),
    /// The list of the files in it.
    Folder(String),
    /// The list of the folders in it.
    Folders(String),
    /// Whether there is a file of this name.
    Exists(String),
    Import(String),
    /// To this prompt.
    Answer(String),
}

/// The digest of each.
pub type Inputs = BTreeMap<Input, String>;

impl From<Input> for String {
    fn from(input: Input) -> Self {
        match input {
            Input::File(path) => format!("file:{path}"),
            Input::Folder(path) => format!("folder:{path}"),
            Input::Folders(path) => format!("folders:{path}"),
            Input::Exists(path) => format!("exists:{path}"),
            Input::Import(name) => format!("import:{name}"),
            Input::Answer(prompt) => format!("answer:{prompt}"),
        }
    }
}

impl TryFrom<String> for Input {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.split_once(':') {
            Some(("file", path)) => Ok(Self::File(path.to_owned())),
            Some(("folder", path)) => Ok(Self::Folder(path.to_owned())),
            Some(("folders", path)) => Ok(Self::Folders(path.to_owned())),
            Some(("exists", path)) => Ok(Self::Exists(path.to_owned())),
            Some(("import", name)) => Ok(Self::Import(name.to_owned())),
            Some(("answer", prompt)) => Ok(Self::Answer(prompt.to_owned())),
            _ => Err("an unknown kind of input"),
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => write!(f, "input file {path}"),
            Self::Folder(path) => write!(f, "list of files in {path}"),
            Self::Folders(path) => write!(f, "list of folders in {path}"),
            Self::Exists(path) => write!(f, "answer to whether {path} exists"),
            Self::Import(name) => write!(f, "import {name}"),
            Self::Answer(prompt) => write!(f, "answer to {}", quoted(prompt)),
        }
    }
}

pub fn digest(content: &[u8]) -> String {
    format!("{:032x}", xxh3_128(content))
}
