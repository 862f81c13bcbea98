//! What the files of a checkpoint hold. Released checkpoints must go on opening, so no name here may change.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::inputs::Inputs;
use crate::lab::{Outcome, Row, Table, Value};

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

/// The index of a trial, and its row or an array of its rows.
#[derive(Serialize, Deserialize)]
pub struct Trial(u64, Json);

impl Trial {
    pub fn pack(index: u64, outcome: &Outcome) -> Self {
        let pack = |row: &Row| row.iter().map(|(name, value)| (&**name, value.pack())).collect::<Json>();
        match outcome {
            Outcome::Row(row) => Self(index, pack(row)),
            Outcome::Rows(table) => Self(index, table.rows().map(|row| pack(&row)).collect()),
        }
    }

    pub fn unpack(&self) -> Option<(u64, Outcome)> {
        let unpack = |row: &Json| -> Option<Row> {
            row.as_object()?.iter().map(|(name, json)| Some((name.as_str().into(), Value::unpack(json)?))).collect()
        };
        let Some(rows) = self.1.as_array() else { return Some((self.0, Outcome::Row(unpack(&self.1)?))) };
        let rows: Vec<Row> = rows.iter().map(unpack).collect::<Option<_>>()?;
        Some((self.0, Outcome::Rows(Table::from_rows(rows).ok()?)))
    }
}
