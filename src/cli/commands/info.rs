//! `info`.

use std::path::PathBuf;

use serde_json::{Value as Json, json};

use crate::cli::{args, terminal};
use crate::{Document, World, limits};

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

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let Document { world, format, .. } = args::document(&self.file)?;
        let identity = if let World::Pattern(pattern) = &world { Some(pattern.identify(self.limit)?) } else { None };
        let identity = identity.as_ref();
        let facts = json!({
            "format": format.to_string(),
            "rows": world.bounds().rows,
            "cols": world.bounds().cols,
            "population": world.population(),
            "rule": world.rule().to_string(),
            "boundary": world.boundary().map(|boundary| boundary.to_string()),
            "generation": world.generation(),
            "kind": identity.map(|identity| identity.kind.to_string()),
            "period": identity.and_then(|identity| identity.period),
            "displacement": identity.and_then(|identity| identity.displacement),
            "apgcode": identity.and_then(|identity| identity.apgcode.as_ref()),
            "lifespan": identity.and_then(|identity| identity.lifespan),
        });
        Ok(terminal::output(|out| {
            if self.json {
                return writeln!(out, "{facts}");
            }
            facts.as_object().into_iter().flatten().try_for_each(|(name, fact)| match fact {
                Json::Null => Ok(()),
                Json::String(text) => writeln!(out, "{name:13} {text}"),
                other => writeln!(out, "{name:13} {other}"),
            })
        })?)
    }
}
