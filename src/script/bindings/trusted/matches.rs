use rhai::plugin::*;
use rhai::{Array, Map};

use crate::game::{self, Arena, Standings};
use crate::lab::Table;
use crate::script::convert::{Options, at_least, mismatch};
use crate::script::fields::Fields;
use crate::script::host::Host;
use crate::script::strategy::{Entry, short_names};
use crate::script::{BUILT_IN, Fallible, current, values};
use crate::{Random, World};

fn find(host: &Host, name: &str) -> crate::Result<Entry> {
    let entry = Entry::find(name)?;
    if let Entry::Script { script: Ok(script), .. } = &entry
        && !script.is_built_in()
    {
        host.note_read(script.name(), script.text());
    }
    Ok(entry)
}

/// Each entry is a player already, or else a strategy's name or path.
fn players(host: &Host, entries: &[Dynamic]) -> crate::Result<Vec<game::Player>> {
    let paths: Vec<String> = entries.iter().map(path_of).collect::<crate::Result<_>>()?;
    let mut players = Vec::new();
    for (index, name) in short_names(&paths).iter().enumerate() {
        players.push(match entries[index].read_lock::<game::Player>() {
            Some(player) => player.clone().renamed(name),
            None => find(host, &paths[index])?.enter(&host.runtime, name),
        });
    }
    Ok(players)
}

/// The name or path that an entry is, or that it was made from.
fn path_of(entry: &Dynamic) -> crate::Result<String> {
    if let Some(player) = entry.read_lock::<game::Player>() {
        return Ok(player.entry.clone());
    }
    entry
        .clone()
        .into_string()
        .map_err(|_| mismatch("a player", "made by `strategy`, or a strategy's name or path", entry))
}

fn tournament(
    context: &NativeCallContext<'_>,
    entries: &[Dynamic],
    games: i64,
    options: Map,
) -> crate::Result<Standings> {
    let host = Host::of(context);
    let options = Options::new(options, &["budget", "time", "start", "boundary", "records", "seed"])?;
    let seed = options.get("seed", "an integer")?.map(|seed| at_least("seed", 0, seed)).transpose()?;
    let start = options.get::<World>("start", "a board")?;
    let draw_seed = || if start.is_some() { host.seed_for_players() } else { host.with_random(Random::bits) };
    let mut arena = Arena::new(players(&host, entries)?, seed.unwrap_or_else(draw_seed))
        .with_games(at_least("the number of games", 1, games)?)
        .with_budgets(options.budgets()?);
    if let Some(start) = start {
        arena = arena.with_start(start.to_board()?);
    }
    if let Some(boundary) = options.get::<ImmutableString>("boundary", "a string")? {
        arena = arena.with_boundary(boundary.parse()?);
    }
    if let Some(folder) = options.get::<ImmutableString>("records", "a string")? {
        arena = arena.with_records(folder.as_str());
    }
    // Trials have a progress bar of their own.
    let has_bar = !current::is_in_trial();
    let standings = arena.run(|done, total| {
        if has_bar {
            host.console().progress(done, total);
        }
    })?;
    if let Some(notice) = standings.notice() {
        host.notice_once(&notice);
    }
    Ok(standings)
}

#[export_module]
pub mod functions {
    pub type Player = game::Player;

    /// A player from a built-in strategy's name or a script's path, or from a program as `cmd:python3 bot.py`.
    /// A strategy sees the map as `game.params`, over any that follow its name as in `mine.rhai@depth=4`.
    /// ```rhai
    /// print(strategy("lookahead", #{ generations: 2 }).name); // => lookahead
    /// ```
    #[rhai_fn(name = "strategy", return_raw)]
    pub fn strategy_with(context: NativeCallContext, name: &str, params: Map) -> Fallible<Player> {
        let host = Host::of(&context);
        let entry = find(&host, name)?.with_params(values::to_value(&Dynamic::from_map(params))?)?;
        let mut player = entry.into_player(&host.runtime, &short_names(&[name.to_owned()]).concat())?;
        player.entry = name.to_owned();
        Ok(player)
    }

    #[rhai_fn(return_raw)]
    pub fn strategy(context: NativeCallContext, name: &str) -> Fallible<Player> {
        strategy_with(context, name, Map::new())
    }

    /// The names of the built-in strategies, weakest first.
    /// ```rhai
    /// print(strategy_names()); // => ["random", "greedy", "lookahead", "mcts", "alphabeta", "expert"]
    /// ```
    pub fn strategy_names() -> Array {
        BUILT_IN.iter().filter_map(|(path, _)| path.strip_prefix("strategies/")).map(Dynamic::from).collect()
    }

    /// A player's name.
    /// ```rhai
    /// print(strategy("greedy").name); // => greedy
    /// print(strategy("greedy")); // => greedy
    /// ```
    #[rhai_fn(get = "name", name = "to_string", name = "to_debug", pure)]
    pub fn name(player: &mut Player) -> String {
        player.name().to_owned()
    }

    /// Plays `games` between two players, or strategies' names or paths, each seeded start from both sides. It returns how the
    /// first did, in the fields of a row of `arena`, and it has the same options. It adds the 95% interval of
    /// the score, `score_low` to `score_high`, and the whole difference in rating, `elo_gap`.
    /// ```rhai
    /// print(duel("greedy", "random", 10, #{ budget: 50_000 }).score > 0.8); // => true
    /// ```
    #[rhai_fn(name = "duel", return_raw)]
    pub fn duel_with(context: NativeCallContext, a: Dynamic, b: Dynamic, games: i64, options: Map) -> Fallible<Fields> {
        Ok(values::from_row(&tournament(&context, &[a, b], games, options)?.duel_row()))
    }

    #[rhai_fn(return_raw)]
    pub fn duel(context: NativeCallContext, a: Dynamic, b: Dynamic, games: i64) -> Fallible<Fields> {
        duel_with(context, a, b, games, Map::new())
    }

    /// A round robin of `games` for each pair. Its table has each player's `name`, `wins`, `draws`, `losses`, `forfeits`,
    /// `score`, `elo`, `elo_low`, `elo_high` and `first_forfeit`. The options are a `budget` in units or a `time` in
    /// milliseconds, either of which may be an array with one for each player; a `start` board, a `boundary`, a new folder for `records`, and a `seed` as the command's.
    /// ```rhai
    /// print(arena(["random", "greedy"], 10).best("elo", 1)[0].name); // => greedy
    /// ```
    #[rhai_fn(name = "arena", return_raw)]
    pub fn arena_with(context: NativeCallContext, players: Array, games: i64, options: Map) -> Fallible<Table> {
        Ok(tournament(&context, &players, games, options)?.to_table()?)
    }

    #[rhai_fn(return_raw)]
    pub fn arena(context: NativeCallContext, players: Array, games: i64) -> Fallible<Table> {
        arena_with(context, players, games, Map::new())
    }
}
