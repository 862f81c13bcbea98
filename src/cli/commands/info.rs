//! `info`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value as Json;

use crate::cli::{args, terminal};
use crate::{World, limits};

#[derive(clap::Args)]
pub struct Args {
    /// A file in any format, `-` for stdin, or a pattern's name
    file: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// How many generations of a pattern to look ahead
    #[arg(long, value_name = "N", default_value_t = limits::LOOKAHEAD)]
    limit: u64,
}

/// What is printed, in this order. The last five are about a pattern.
#[derive(Serialize)]
struct Facts {
    format: String,
    rows: i64,
    cols: i64,
    population: u64,
    rule: String,
    boundary: Option<String>,
    generation: u64,
    kind: Option<String>,
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    apgcode: Option<String>,
    lifespan: Option<u64>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let facts = serde_json::to_value(self.facts()?)?;
        terminal::output(|out| if self.json { writeln!(out, "{facts}") } else { print(&facts, out) })?;
        Ok(())
    }

    fn facts(&self) -> crate::Result<Facts> {
        let (world, format) = args::world(&self.file)?;
        let identity = match &world {
            World::Pattern(pattern) => Some(pattern.identify(self.limit)?),
            World::Board(_) => None,
        };
        let identity = identity.as_ref();
        Ok(Facts {
            format: format.to_string(),
            rows: world.bounds().rows,
            cols: world.bounds().cols,
            population: world.population(),
            rule: world.rule().to_string(),
            boundary: world.boundary().map(|boundary| boundary.to_string()),
            generation: world.generation(),
            kind: identity.map(|identity| identity.kind.to_string()),
            period: identity.and_then(|identity| identity.period),
            displacement: identity.and_then(|identity| identity.displacement),
            apgcode: identity.and_then(|identity| identity.apgcode.clone()),
            lifespan: identity.and_then(|identity| identity.lifespan),
        })
    }
}

/// A line for each fact that is known.
fn print(facts: &Json, out: &mut dyn Write) -> io::Result<()> {
    for (name, fact) in facts.as_object().into_iter().flatten() {
        match fact {
            Json::Null => {}
            Json::String(text) => writeln!(out, "{name:13} {text}")?,
            other => writeln!(out, "{name:13} {other}")?,
        }
    }
    Ok(())
}
