//! `info`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use crate::cli::{args, terminal};
use crate::{Budget, Format, Identity, Result, World, limits};

#[derive(clap::Args)]
pub struct Args {
    /// A file in any format, `-` for stdin, or a pattern's name
    file: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// How many generations of a pattern to look ahead [default: up to 100000, in about a second]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
}

/// What is printed, in this order.
#[derive(Serialize)]
struct Facts {
    #[serde(flatten)]
    present: Present,
    #[serde(flatten)]
    future: Future,
}

/// What is known at once.
#[derive(Serialize)]
struct Present {
    format: String,
    rows: i64,
    cols: i64,
    population: u128,
    rule: String,
    boundary: Option<String>,
    generation: u64,
}

/// What is found out about a pattern by running it.
#[derive(Default, Serialize)]
struct Future {
    kind: Option<String>,
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    apgcode: Option<String>,
    lifespan: Option<u64>,
    growth: Option<Growth>,
    /// The generations that were looked at, if it did not settle in them.
    looked_ahead: Option<u64>,
}

#[derive(Serialize)]
struct Growth {
    period: u64,
    cells: u64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (world, format) = args::world(&self.file)?;
        let present = Present::of(&world, format);
        if self.json {
            let facts = serde_json::to_string(&Facts { present, future: self.future(&world)? })?;
            return Ok(terminal::output(|out| writeln!(out, "{facts}"))?);
        }
        terminal::output(|out| present.print(out))?;
        let future = self.future(&world)?;
        Ok(terminal::output(|out| future.print(out))?)
    }

    fn future(&self, world: &World) -> Result<Future> {
        let World::Pattern(pattern) = world else { return Ok(Future::default()) };
        if let Err(too_large) = world.check_listable() {
            terminal::notice(&format!("Nothing more is looked for, since {too_large}."));
            return Ok(Future { looked_ahead: Some(0), ..Future::default() });
        }
        let (identity, looked_ahead) = match self.limit {
            Some(limit) => (pattern.identify(limit)?, limit),
            None => pattern.identify_within(limits::LOOKAHEAD, Budget::Time(limits::INFO_TIME))?,
        };
        let Identity { kind, period, displacement, apgcode, lifespan, growth } = identity;
        Ok(Future {
            // Of a pattern that was too large to run, not even that is known.
            kind: (looked_ahead > 0 || self.limit.is_some()).then(|| kind.to_string()),
            period,
            displacement,
            apgcode,
            lifespan,
            growth: growth.map(|crate::Growth { period, cells }| Growth { period, cells }),
            looked_ahead: lifespan.is_none().then_some(looked_ahead),
        })
    }
}

impl Present {
    fn of(world: &World, format: Format) -> Self {
        Self {
            format: format.to_string(),
            rows: world.bounds().rows,
            cols: world.bounds().cols,
            population: world.exact_population(),
            rule: world.rule().to_string(),
            boundary: world.boundary().map(|boundary| boundary.to_string()),
            generation: world.generation(),
        }
    }

    fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        let facts = [
            ("format", Some(self.format.clone())),
            ("rows", Some(self.rows.to_string())),
            ("cols", Some(self.cols.to_string())),
            ("population", Some(self.population.to_string())),
            ("rule", Some(self.rule.clone())),
            ("boundary", self.boundary.clone()),
            ("generation", Some(self.generation.to_string())),
        ];
        print(&facts, out)
    }
}

impl Future {
    fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        let facts = [
            ("kind", self.kind.clone()),
            ("period", self.period.map(|period| period.to_string())),
            ("displacement", self.displacement.map(|(rows, cols)| format!("[{rows},{cols}]"))),
            ("apgcode", self.apgcode.clone()),
            ("lifespan", self.lifespan.map(|lifespan| lifespan.to_string())),
            ("growth", self.growth.as_ref().map(|it| format!("{} cells every {} generations", it.cells, it.period))),
            ("looked ahead", self.looked_ahead.map(|generations| format!("{generations} generations"))),
        ];
        print(&facts, out)
    }
}

/// A line for each fact that is known.
fn print(facts: &[(&str, Option<String>)], out: &mut dyn Write) -> io::Result<()> {
    facts.iter().try_for_each(|(name, fact)| fact.as_ref().map_or(Ok(()), |fact| writeln!(out, "{name:13} {fact}")))
}
