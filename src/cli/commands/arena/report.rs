//! The standings, as a table for people and as JSON.

use std::io::{self, Write};

use serde_json::{Map, Value as Json, json};
use unicode_width::UnicodeWidthStr;

use crate::game::{Sprt, Standing, Verdict};
use crate::lab::{Row, Table, Value, sort_by};

/// The columns that the table keeps within.
const WIDTH: usize = 100;
/// So many opponents fit side by side in a cross table.
const OPPONENTS_PER_BLOCK: usize = 13;
const CUT: &str = "...";

pub struct Report<'a> {
    /// In the order of entry. After Ctrl-C some may have played no game, and those are left out.
    pub players: &'a [Standing],
    pub sprt: Option<&'a Sprt>,
}

fn millis(player: &Standing) -> f64 {
    player.time_per_move.as_secs_f64() * 1e3
}

fn percent(share: f64) -> Value {
    Value::Int((100.0 * share).round() as i64)
}

fn text(rows: impl Iterator<Item = Row>) -> io::Result<String> {
    Ok(format!("{:#}", Table::from_rows(rows).map_err(io::Error::other)?))
}

fn width(text: &str) -> usize {
    text.lines().map(UnicodeWidthStr::width).max().unwrap_or(0)
}

/// A name in so many columns: its end, or else the part around where it first differs from all the `others`.
fn shortened(name: &str, others: &[Standing], columns: usize) -> String {
    if name.width() <= columns {
        return name.to_owned();
    }
    let shared = |other: &Standing| name.chars().zip(other.name.chars()).take_while(|(a, b)| a == b).count();
    let differs = others.iter().filter(|other| other.name != name).map(shared).max().unwrap_or(0);
    let mut endings =
        name.char_indices().map(|(at, _)| if at == 0 { name.to_owned() } else { format!("{CUT}{}", &name[at..]) });
    let last_start = differs.saturating_sub(columns / 3);
    let mut shown = endings
        .by_ref()
        .take(last_start)
        .find(|it| it.width() <= columns)
        .or_else(|| endings.next())
        .unwrap_or_default();
    if shown.width() > columns {
        while shown.width() + CUT.len() > columns && shown.pop().is_some() {}
        shown += CUT;
    }
    shown
}

impl Report<'_> {
    fn active(&self) -> impl Iterator<Item = (usize, &Standing)> {
        self.players.iter().enumerate().filter(|(_, player)| player.games() > 0)
    }

    /// Times vary, so unless it `is_timed` they stay out of results that are otherwise the same on every run.
    pub fn to_json(&self, seed: u64, games: u64, is_timed: bool) -> Json {
        let report = |(_, player): (usize, &Standing)| {
            let mut fields: Map<_, _> =
                player.to_row().into_iter().map(|(name, value)| (name.into(), value.to_json())).collect();
            let shares = self.players.iter().zip(&player.against);
            fields.insert("against".into(), shares.filter_map(|(other, &share)| Some((&other.name, share?))).collect());
            fields.insert("ms_per_move".into(), is_timed.then(|| millis(player)).into());
            fields
        };
        let mut json = json!({ "seed": seed, "games": games, "players": self.active().map(report).collect::<Json>() });
        if let Some(sprt) = self.sprt {
            let llr = (sprt.llr * 1e3).round() / 1e3 + 0.0;
            json["sprt"] = json!({ "verdict": sprt.verdict().name(), "llr": llr, "games": sprt.games });
        }
        json
    }

    pub fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.tables()?.join("\n\n"))?;
        for player in self.players {
            if let Some(reason) = &player.first_forfeit {
                writeln!(out, "{}'s first forfeit: {reason}", player.name)?;
            }
        }
        self.sprt.map_or(Ok(()), |sprt| writeln!(out, "{}", self.conclusion(sprt)))
    }

    /// The standings, best first, and the cross table: beside them if it fits, and else below them in blocks.
    fn tables(&self) -> io::Result<Vec<String>> {
        let mut order: Vec<usize> = self.active().map(|(index, _)| index).collect();
        sort_by(&mut order, |&a, &b| self.players[b].elo.total_cmp(&self.players[a].elo));
        let ranked: Vec<(i64, usize)> = (1..).zip(order).collect();
        let table = |name_columns: Option<usize>, opponents: &[(i64, usize)]| {
            text(ranked.iter().map(|&(rank, index)| {
                let player = &self.players[index];
                let mut row: Row = vec![("#".into(), Value::Int(rank))];
                row.extend(
                    name_columns
                        .into_iter()
                        .flat_map(|columns| summary(player, &shortened(&player.name, self.players, columns))),
                );
                let against = |other: usize| player.against[other].map(percent).unwrap_or_default();
                row.extend(opponents.iter().map(|&(rank, other)| (format!("vs {rank}").into(), against(other))));
                row
            }))
        };
        let whole = table(Some(usize::MAX), &ranked)?;
        if width(&whole) <= WIDTH {
            return Ok(vec![whole]);
        }
        let name_columns = WIDTH.saturating_sub(width(&table(Some(0), &[])?) - "player".len());
        let blocks = ranked.chunks(OPPONENTS_PER_BLOCK).map(|opponents| table(None, opponents));
        std::iter::once(table(Some(name_columns), &[])).chain(blocks).collect()
    }

    fn conclusion(&self, sprt: &Sprt) -> String {
        let Sprt { leads: [low, high], llr, games, .. } = sprt;
        let [first, second] = [&self.players[0].name, &self.players[1].name];
        let finding = match sprt.verdict() {
            Verdict::Better => {
                format!("{first} is better than {second}: a lead of {high} Elo is far likelier than {low}")
            }
            Verdict::NotBetter => {
                format!("{first} is not better than {second}: a lead of {low} Elo is far likelier than {high}")
            }
            Verdict::Undecided => format!("It is undecided whether {first} leads {second} by {low} Elo or by {high}"),
        };
        format!("{finding} ({games} games, llr {llr:.2}, bounds ±{:.2}).", Sprt::bound())
    }

    pub fn times(&self) -> String {
        let times: Vec<String> =
            self.active().map(|(_, player)| format!("{} {:.2} ms", player.name, millis(player))).collect();
        format!("Time per move: {}", times.join(", "))
    }
}

fn summary(player: &Standing, name: &str) -> Row {
    let interval = format!("{} to {}", player.elo_low.round() as i64, player.elo_high.round() as i64);
    let mut row: Row = vec![
        ("player".into(), Value::Text(name.into())),
        ("elo".into(), Value::Int(player.elo.round() as i64)),
        ("95% interval".into(), Value::Text(interval.into())),
    ];
    row.extend(player.count_fields());
    row.push(("score %".into(), percent(player.score())));
    row
}
