//! What the files of a checkpoint hold. Released checkpoints must go on opening, so no name here may change.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::inputs::Inputs;
use crate::lab::{Row, Value};

pub const VERSION: u64 = 1;

/// What all the trials of a checkpoint were run with.
#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    #[serde(rename = "lifeloom_checkpoint")]
    pub version: u64,
    pub seed: u64,
    /// The digest of the script.
    #[serde(default)]
    pub script: String,
    #[serde(default)]
    pub params: Json,
}

/// The first line of a log.
#[derive(Serialize, Deserialize)]
pub struct Header {
    /// Repeated here, since logs are copied between folders, and such a copy replaces the folder's own manifest.
    pub manifest: Manifest,
    /// The digest of the sweep's parameters and their values.
    pub plan: String,
    /// What the script had read before the sweep.
    pub inputs: Inputs,
}

/// Any other line of a log.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    /// What trials have read since the line before.
    pub inputs: Inputs,
    pub trials: Vec<Trial>,
}

/// The index of a trial, and its row.
#[derive(Serialize, Deserialize)]
pub struct Trial(u64, Map<String, Json>);

impl Trial {
    pub fn pack(index: u64, row: &Row) -> Self {
        Self(index, row.iter().map(|(name, value)| (name.to_string(), value.pack())).collect())
    }

    pub fn unpack(&self) -> Option<(u64, Row)> {
        let row = self.1.iter().map(|(name, json)| Some((name.as_str().into(), Value::unpack(json)?)));
        Some((self.0, row.collect::<Option<_>>()?))
    }
}
