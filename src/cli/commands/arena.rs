//! `arena`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Map, Value as Json};

use crate::cli::args::{self, BudgetArgs};
use crate::cli::terminal;
use crate::game::{Arena, Player, Side, Standing};
use crate::lab::{Row, Table, Value, sort_by};
use crate::script::{Runtime, Script, enter, short_names};
use crate::{Budget, Result};

#[derive(clap::Args)]
pub struct Args {
    /// Built-in names or scripts' paths
    #[arg(required = true, num_args = 2.., value_name = "STRATEGY")]
    entries: Vec<String>,

    /// Games for each pair. Each start is played from both sides
    #[arg(long, value_name = "N", default_value_t = Arena::GAMES, value_parser = args::count)]
    games: u64,

    #[command(flatten)]
    budget: BudgetArgs,

    /// Play every game on this board, instead of on seeded symmetric ones
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,

    /// Save a record of every game in this folder, which must not hold any yet
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, runtime: &Runtime) -> anyhow::Result<()> {
        let named = short_names(&self.entries).into_iter().zip(&self.entries);
        let players: Vec<Player> =
            named.map(|(name, entry)| enter(runtime, &name, entry, Script::find(entry))).collect::<Result<_>>()?;
        let seed = if self.start.is_some() { runtime.seed.unreported() } else { runtime.seed.reported() };
        let budget = self.budget.budget();
        let mut arena = Arena::new(players, seed).with_games(self.games).with_budget(budget);
        if let Some(path) = &self.start {
            arena = arena.with_start(args::game(path, Side::X)?.position().board()?);
        }
        if let Some(folder) = self.records {
            arena = arena.with_records(folder);
        }
        let standings = arena.run(terminal::progress)?;
        if let Some(notice) = standings.notice() {
            terminal::notice(&notice);
        }
        let players = standings.players;

        if self.json {
            // Times vary, so they stay out of results that are otherwise the same on every run.
            let is_timed = matches!(budget, Budget::Time(_));
            let reports = players.iter().map(|player| PlayerReport::new(player, &players, is_timed)).collect();
            let report = serde_json::to_string(&Report { seed, games: self.games, players: reports })?;
            terminal::output(|out| writeln!(out, "{report}"))?;
        } else {
            terminal::output(|out| print(&players, out))?;
        }
        let times: Vec<String> =
            players.iter().map(|player| format!("{} {:.2} ms", player.name, millis(player))).collect();
        terminal::notice(&format!("Time per move: {}", times.join(", ")));
        Ok(())
    }
}

fn millis(player: &Standing) -> f64 {
    player.time_per_move.as_secs_f64() * 1e3
}

/// What `--json` prints.
#[derive(Serialize)]
struct Report {
    seed: u64,
    games: u64,
    players: Vec<PlayerReport>,
}

#[derive(Serialize)]
struct PlayerReport {
    /// The same fields as a script's `arena` gives.
    #[serde(flatten)]
    row: Map<String, Json>,
    /// Its share of the points, by the opponent's name.
    against: Map<String, Json>,
    ms_per_move: Option<f64>,
}

impl PlayerReport {
    fn new(player: &Standing, all: &[Standing], is_timed: bool) -> Self {
        let shares = all.iter().zip(&player.against);
        Self {
            row: player.to_row().into_iter().map(|(name, value)| (name.into(), value.to_json())).collect(),
            against: shares.filter_map(|(other, &share)| Some((other.name.clone(), share?.into()))).collect(),
            ms_per_move: is_timed.then(|| millis(player)),
        }
    }
}

/// The standings and the cross table, best first.
fn print(players: &[Standing], out: &mut dyn Write) -> io::Result<()> {
    let mut order: Vec<usize> = (0..players.len()).collect();
    sort_by(&mut order, |&a, &b| players[b].elo.total_cmp(&players[a].elo));
    let rows = (1..).zip(&order).map(|(rank, &index)| row(rank, &players[index], &order));
    writeln!(out, "{:#}", Table::from_rows(rows).map_err(io::Error::other)?)?;
    for player in players {
        if let Some(reason) = &player.first_forfeit {
            writeln!(out, "{}'s first forfeit: {reason}", player.name)?;
        }
    }
    Ok(())
}

/// A player's line of the table. `order` lists the players, best first.
fn row(rank: i64, player: &Standing, order: &[usize]) -> Row {
    let percent = |share: f64| Value::Int((100.0 * share).round() as i64);
    let interval = format!("{} to {}", player.elo_low.round() as i64, player.elo_high.round() as i64);
    let mut row: Row = vec![
        ("#".into(), Value::Int(rank)),
        ("player".into(), Value::Text(player.name.as_str().into())),
        ("elo".into(), Value::Int(player.elo.round() as i64)),
        ("95% interval".into(), Value::Text(interval.into())),
    ];
    row.extend(player.count_fields());
    row.push(("score %".into(), percent(player.score())));
    for (other_rank, &other) in (1..).zip(order) {
        row.push((format!("vs {other_rank}").into(), player.against[other].map(percent).unwrap_or_default()));
    }
    row
}
