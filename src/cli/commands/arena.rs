//! `arena`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value as Json, json};

use crate::cli::args::{self, Effort};
use crate::cli::terminal;
use crate::game::{Arena, Player, Side, Standing};
use crate::lab::{Row, Table, Value};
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
    effort: Effort,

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
        let budget = self.effort.budget();
        let mut arena = Arena::new(players, seed).with_games(self.games).with_budget(budget);
        if let Some(path) = &self.start {
            arena = arena.with_start(args::game(path, Side::X)?.position().board()?);
        }
        let standings = self.records.into_iter().fold(arena, Arena::with_records).run(terminal::progress)?;
        if let Some(notice) = standings.notice() {
            terminal::notice(&notice);
        }
        let players = standings.players;

        // Times vary, so they stay out of results that are otherwise the same on every run.
        let all = json!({ "seed": seed, "games": self.games, "players": to_json(&players, matches!(budget, Budget::Time(_))) });
        terminal::output(|out| if self.json { writeln!(out, "{all}") } else { print(&players, out) })?;
        let times: Vec<String> =
            players.iter().map(|player| format!("{} {:.2} ms", player.name, millis(player))).collect();
        terminal::notice(&format!("Time per move: {}", times.join(", ")));
        Ok(())
    }
}

fn millis(player: &Standing) -> f64 {
    player.time_per_move.as_secs_f64() * 1e3
}

fn to_json(players: &[Standing], is_timed: bool) -> Json {
    let entry = |player: &Standing| {
        let mut entry: Json = player.to_row().into_iter().map(|(name, value)| (name, value.to_json())).collect();
        entry["against"] =
            players.iter().zip(&player.against).filter_map(|(other, &share)| Some((&other.name, share?))).collect();
        entry["ms_per_move"] = is_timed.then(|| millis(player)).into();
        entry
    };
    players.iter().map(entry).collect()
}

/// The standings and the cross table, best first.
fn print(players: &[Standing], out: &mut dyn Write) -> io::Result<()> {
    let mut order: Vec<usize> = (0..players.len()).collect();
    order.sort_by(|&a, &b| players[b].elo.total_cmp(&players[a].elo));
    let text = |text: String| Value::Text(text.into());
    let percent = |share: f64| Value::Int((100.0 * share).round() as i64);
    let row = |(rank, &index): (i64, &usize)| -> Row {
        let player = &players[index];
        let (low, high) = (player.elo_low, player.elo_high);
        let counts =
            [("wins", player.wins), ("draws", player.draws), ("losses", player.losses), ("forfeits", player.forfeits)];
        let own = [
            ("#", Value::Int(rank)),
            ("player", text(player.name.clone())),
            ("elo", Value::Int(player.elo.round() as i64)),
        ];
        let own = own
            .into_iter()
            .chain([("95% interval", text(format!("{} to {}", low.round() as i64, high.round() as i64)))]);
        let own = own
            .chain(counts.map(|(name, count)| (name, Value::Int(count as i64))))
            .chain([("score %", percent(player.score()))]);
        let against = (1..).zip(&order).map(|(rank, &other)| {
            (format!("vs {rank}").into(), player.against[other].map(percent).unwrap_or_default())
        });
        own.map(|(name, value)| (name.into(), value)).chain(against).collect()
    };
    writeln!(out, "{:#}", Table::from_rows((1..).zip(&order).map(row)).map_err(io::Error::other)?)?;
    players.iter().try_for_each(|player| {
        player.first_forfeit.iter().try_for_each(|reason| writeln!(out, "{}'s first forfeit: {reason}", player.name))
    })
}
