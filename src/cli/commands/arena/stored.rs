//! A tournament's checkpoint. It is that of a script with one sweep, whose trials are the games.

use std::path::Path;
use std::time::Duration;

use serde_json::Value as Json;

use crate::cli::terminal;
use crate::error::{invalid, quoted};
use crate::game::{self, Arena, Played, Results, Thinking};
use crate::lab::{Checkpoint, Input, Inputs, Log, Outcome, Row, Value, digest};
use crate::script::{Entry, Seed};
use crate::{Error, Random, Result};

/// What the checkpoint has in place of a script, and of a sweep's plan.
const KIND: &str = "lifeloom arena";
/// The names of a row's fields for X and for O. Released checkpoints must go on opening, so none may change.
const FORFEITS: [&str; 2] = ["x_forfeit", "o_forfeit"];
const NANOS: [&str; 2] = ["x_nanos", "o_nanos"];
const MOVES: [&str; 2] = ["x_moves", "o_moves"];

pub struct Stored {
    checkpoint: Checkpoint,
    /// The entries' files.
    inputs: Inputs,
    log: Option<Log>,
}

impl Stored {
    /// Unless a seed was given, that of the checkpoint is adopted.
    pub fn open(folder: &Path, settings: Json, entries: &[Entry], seed: &Seed) -> Result<Self> {
        let input = |path: &str| {
            let content =
                std::fs::read(path).map_err(|cause| Error::io(format_args!("cannot read {}", quoted(path)), cause))?;
            Ok((Input::File(path.to_owned()), digest(&content)))
        };
        let inputs = entries.iter().flat_map(Entry::files).map(input).collect::<Result<_>>()?;
        let checkpoint = Checkpoint::open(folder, KIND, settings, seed.given(), Random::draw_seed())?;
        seed.adopt(checkpoint.seed());
        Ok(Self { checkpoint, inputs, log: None })
    }

    pub fn resume(&mut self, arena: &Arena) -> Result<Results> {
        let mut results = Results::new();
        let mut take_up = |number: u64, outcome: Outcome| {
            let played = outcome.into_rows().first().and_then(|row| from_row(arena, number, row));
            results.insert(
                number,
                played.ok_or_else(|| invalid!("the checkpoint's game {number} is not of this tournament"))?,
            );
            Ok(())
        };
        self.log = Some(self.checkpoint.resume(1, KIND, &self.inputs, &|_| None, &mut take_up)?);
        if !results.is_empty() {
            terminal::notice(&format!("{} of {} games are in the checkpoint.", results.len(), arena.total_games()));
        }
        if let lacking @ 1.. = arena.unrecorded(&results) {
            terminal::notice(&format!(
                "{lacking} of them have no record in that folder, and a checkpoint keeps no moves."
            ));
        }
        Ok(results)
    }

    pub fn append(&mut self, games: &[(u64, Played)]) -> Result<()> {
        let rows: Vec<_> = games.iter().map(|(number, played)| (*number, Outcome::Row(to_row(played)))).collect();
        self.log.as_mut().map_or(Ok(()), |log| log.append(&rows, Inputs::new()))
    }
}

fn to_row(played: &Played) -> Row {
    let text = |text: Option<String>| text.map_or(Value::Missing, |text| Value::Text(text.into()));
    let winner = if let game::Outcome::Win(side) = played.outcome { Some(side.to_string()) } else { None };
    let mut row: Row =
        vec![("winner".into(), text(winner)), ("fingerprint".into(), Value::Int(played.fingerprint as i64))];
    for side in 0..2 {
        let Thinking { time, moves } = played.thinking[side];
        row.push((FORFEITS[side].into(), text(played.forfeits[side].clone())));
        row.push((NANOS[side].into(), Value::Int(time.as_nanos() as i64)));
        row.push((MOVES[side].into(), Value::Int(moves.into())));
    }
    row
}

fn from_row(arena: &Arena, number: u64, row: &Row) -> Option<Played> {
    let field = |name: &str| row.iter().find(|(own, _)| **own == *name).map(|(_, value)| value);
    let text = |name: &str| if let Some(Value::Text(text)) = field(name) { Some(text.to_string()) } else { None };
    let integer = |name: &str| if let Some(&Value::Int(integer)) = field(name) { Some(integer as u64) } else { None };
    let thinking = |side: usize| {
        Some(Thinking {
            time: Duration::from_nanos(integer(NANOS[side])?),
            moves: u8::try_from(integer(MOVES[side])?).ok()?.into(),
        })
    };
    let fixture = arena.fixture(number)?;
    Some(Played {
        fixture,
        fingerprint: integer("fingerprint")?,
        outcome: match text("winner") {
            Some(side) => game::Outcome::Win(side.parse().ok()?),
            None => game::Outcome::Draw,
        },
        forfeits: FORFEITS.map(text),
        thinking: [thinking(0)?, thinking(1)?],
    })
}
