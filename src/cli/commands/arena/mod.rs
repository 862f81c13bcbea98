//! `arena`.

mod report;
mod stored;

use std::path::PathBuf;

use serde_json::{Value as Json, json};

use crate::cli::args::{self, usage};
use crate::cli::terminal;
use crate::game::{Arena, Results, Side, Sprt, Standings};
use crate::lab::Table;
use crate::script::{Entry, Runtime, Selection, short_names};
use crate::{Board, Boundary, Budget, Error, Result, interrupt};
use report::Report;
use stored::Stored;

const SPRT_GAMES: u64 = 20_000;

#[derive(clap::Args)]
pub struct Args {
    /// Built-in names or scripts' paths, with any parameters as in mine.rhai@depth=4; or programs, as 'cmd:python3 bot.py'
    #[arg(required = true, num_args = 2.., value_name = "STRATEGY")]
    entries: Vec<String>,

    /// Games for each pair. Each start is played from both sides [default: 40, or at most 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = args::count)]
    games: Option<u64>,

    /// Play until it is 95% sure that the first of two leads by HIGH Elo rather than LOW, or the reverse
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,

    /// Units of work for each move, which makes results repeat exactly: one number, or one for each entry [default: 1000000]
    #[arg(long, value_name = "N", value_parser = args::work, value_delimiter = ',')]
    budget: Vec<Budget>,

    /// Milliseconds for each move, instead: one number, or one for each entry
    #[arg(long, value_name = "MS", value_parser = args::time, value_delimiter = ',', conflicts_with = "budget")]
    time: Vec<Budget>,

    /// Play every game on this board, instead of on seeded symmetric ones
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,

    /// The boundary of the starts: classic, doughnut or mirror
    #[arg(long, value_name = "B")]
    boundary: Option<Boundary>,

    /// Save a record of every game in this folder, which must not hold any yet
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,

    /// Save the standings as .csv or .jsonl
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Store finished games in this folder, and take up those that are there
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,

    /// Play only the Ith of N shares of the games. It needs --checkpoint and --seed
    #[arg(long, value_name = "I/N", value_parser = args::shard)]
    shard: Option<Selection>,
}

impl Args {
    pub fn run(self, runtime: &Runtime) -> anyhow::Result<()> {
        self.check(runtime)?;
        let entries: Vec<Entry> = self.entries.iter().map(|entry| Entry::find(entry)).collect::<Result<_>>()?;
        let start = self.start.as_ref().map(|path| args::game(path, Side::X)?.position().board()).transpose()?;
        let open = |folder: &PathBuf| Stored::open(folder, self.settings(start.as_ref()), &entries, &runtime.seed);
        let mut stored = self.checkpoint.as_ref().map(open).transpose()?;

        let seed = if start.is_some() { runtime.seed.unreported() } else { runtime.seed.reported() };
        let players =
            entries.into_iter().zip(short_names(&self.entries)).map(|(entry, name)| entry.enter(runtime, &name));
        let arena = self.set_up(Arena::new(players, seed), start);
        let mut results = stored.as_mut().map(|stored| stored.resume(&arena)).transpose()?.unwrap_or_default();
        if !results.is_empty() {
            runtime.seed.report();
        }

        let mut sprt = self.sprt.clone();
        let selection = self.shard.unwrap_or(Selection::All);
        let played =
            arena.play(&mut results, &|number| selection.has(number), sprt.as_mut(), &mut |batch, done, total| {
                terminal::progress(done, total);
                stored.as_mut().map_or(Ok(()), |stored| stored.append(batch))
            });
        match (played, selection) {
            (Err(Error::Interrupted), _) if !results.is_empty() => {
                // All work has stopped, and printing is work too.
                interrupt::set_interrupted(false);
                terminal::notice(&format!("\nStopped after {} games. The standings so far:", results.len()));
                self.report(seed, &arena.standings(&results), sprt.as_ref())?;
                if let Some(path) = &self.output {
                    terminal::notice(&format!("{} is written only when all games are played.", path.display()));
                }
                Err(Error::Interrupted.into())
            }
            (Err(error), _) => Err(error.into()),
            (Ok(()), Selection::Shard { index, of }) => {
                terminal::notice(&format!("Shard {index}/{of} is stored. When all are, run again without --shard."));
                Ok(())
            }
            (Ok(()), _) => Ok(self.finish(seed, &arena, &results, sprt.as_ref())?),
        }
    }

    fn check(&self, runtime: &Runtime) -> anyhow::Result<()> {
        let (entries, budgets) = (self.entries.len(), self.budgets().len());
        if self.sprt.is_some() && entries != 2 {
            return Err(usage(&format!("--sprt compares two strategies, not {entries}")));
        }
        if budgets != 1 && budgets != entries {
            return Err(usage(&format!(
                "give one --time or --budget, or one for each of the {entries} entries, not {budgets}"
            )));
        }
        if self.shard.is_some() && (self.checkpoint.is_none() || runtime.seed.given().is_none()) {
            return Err(usage(args::SHARD_NEEDS));
        }
        Ok(self.output.as_deref().map_or(Ok(()), Table::check_name)?)
    }

    fn games(&self) -> u64 {
        self.games.unwrap_or(if self.sprt.is_some() { SPRT_GAMES } else { Arena::GAMES })
    }

    fn budgets(&self) -> Vec<Budget> {
        let given = [&self.time[..], &self.budget].concat();
        if given.is_empty() { vec![Budget::default()] } else { given }
    }

    /// All that the games depend on, besides the seed and the entries' files. Checkpoints store this.
    fn settings(&self, start: Option<&Board>) -> Json {
        let budget = |budget: Budget| match budget {
            Budget::Work(units) => json!(units),
            Budget::Time(time) => json!(format!("{} ms", time.as_millis())),
        };
        json!({
            "entries": self.entries,
            "games": self.games(),
            "budgets": self.budgets().into_iter().cycle().take(self.entries.len()).map(budget).collect::<Json>(),
            "boundary": self.boundary.or(start.map(Board::boundary)).unwrap_or_default().to_string(),
            "start": start.map(|board| crate::lab::digest(board.to_string().as_bytes())),
        })
    }

    fn set_up(&self, arena: Arena, start: Option<Board>) -> Arena {
        let mut arena = arena.with_games(self.games()).with_budgets(self.budgets());
        if let Some(start) = start {
            arena = arena.with_start(start);
        }
        if let Some(boundary) = self.boundary {
            arena = arena.with_boundary(boundary);
        }
        match &self.records {
            Some(folder) if self.checkpoint.is_some() => arena.with_records(folder).resumable(),
            Some(folder) => arena.with_records(folder),
            None => arena,
        }
    }

    fn finish(&self, seed: u64, arena: &Arena, results: &Results, sprt: Option<&Sprt>) -> Result<()> {
        let standings = arena.standings(results);
        // Each is done even if the other fails, since the games may have taken hours.
        let saved = self.output.as_ref().map_or(Ok(()), |path| standings.to_table()?.save(path));
        self.report(seed, &standings, sprt).and(saved)
    }

    fn report(&self, seed: u64, standings: &Standings, sprt: Option<&Sprt>) -> Result<()> {
        if let Some(notice) = standings.notice() {
            terminal::notice(&notice);
        }
        let report = Report { players: &standings.players, sprt };
        let games = sprt.map_or(self.games(), |sprt| sprt.games);
        terminal::output(|out| match self.json {
            true => writeln!(out, "{}", report.to_json(seed, games, !self.time.is_empty())),
            false => report.print(out),
        })?;
        terminal::notice(&report.times());
        Ok(())
    }
}
