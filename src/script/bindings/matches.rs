use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rhai::plugin::*;
use rhai::{Array, Map};

use crate::error::invalid;
use crate::game::{Arena, Player, Standings};
use crate::lab::Table;
use crate::script::convert::{self, Options, at_least, mismatch};
use crate::script::fields::Fields;
use crate::script::host::Host;
use crate::script::{BUILT_IN, Fallible, Script, current};
use crate::{Budget, World};

/// A player as scripts hold it. Its clones are the same player.
pub type Entry = Arc<Player>;

pub fn budget_of(options: &Options) -> crate::Result<Budget> {
    match (options.positive("budget")?, options.positive("time")?) {
        (Some(_), Some(_)) => Err(invalid!("give a `budget` or a `time`, not both")),
        (_, Some(millis)) => Ok(Budget::Time(Duration::from_millis(millis))),
        (units, _) => Ok(units.map_or_else(Budget::default, Budget::Work)),
    }
}

fn load(host: &Host, name: &str, params: Map) -> crate::Result<Entry> {
    let script = Script::find(name)?;
    if !script.is_built_in() {
        host.note_read(name, script.text());
    }
    let short = crate::script::strategy::short_names(&[name.to_owned()]).concat();
    crate::script::strategy::player(&host.runtime, &short, &script, convert::to_value(&params.into())?).map(Arc::new)
}

fn tournament(
    context: &NativeCallContext<'_>,
    entries: &[Dynamic],
    games: i64,
    options: Map,
) -> crate::Result<Standings> {
    let (host, options) = (Host::of(context), Options::new(options, &["budget", "time", "start", "records"])?);
    let player = |entry: &Dynamic| match entry.clone().try_cast::<Entry>() {
        Some(entry) => Ok(entry),
        None => load(
            &host,
            &entry.clone().into_string().map_err(|_| mismatch("a player", "a strategy, or its name or path", entry))?,
            Map::new(),
        ),
    };
    let players = entries.iter().map(|entry| player(entry).map(Arc::unwrap_or_clone)).collect::<crate::Result<_>>()?;
    let mut arena = Arena::new(players, host.with_random(crate::Random::bits));
    (arena.games, arena.budget) = (at_least("the number of games", 1, games)?, budget_of(&options)?);
    arena.start = options.get::<World>("start", "a board")?.map(World::into_board).transpose()?;
    arena.records = options.get::<ImmutableString>("records", "a string")?.map(|folder| Path::new(&*folder).to_owned());
    // Trials have a progress bar of their own.
    let has_bar = !current::is_in_trial();
    arena.run(|done, total| {
        if has_bar {
            host.console().progress(done, total);
        }
    })
}

#[export_module]
pub mod functions {
    pub type Strategy = Entry;

    /// A player from a built-in strategy's name or a script's path. The strategy sees the map as `game.params`.
    /// ```rhai
    /// print(strategy("lookahead", #{ generations: 2 }).name); // => lookahead
    /// ```
    #[rhai_fn(name = "strategy", return_raw)]
    pub fn strategy_with(context: NativeCallContext, name: &str, params: Map) -> Fallible<Strategy> {
        Ok(load(&Host::of(&context), name, params)?)
    }

    #[rhai_fn(return_raw)]
    pub fn strategy(context: NativeCallContext, name: &str) -> Fallible<Strategy> {
        strategy_with(context, name, Map::new())
    }

    /// The names of the built-in strategies, weakest first.
    /// ```rhai
    /// print(strategy_names()); // => ["random", "greedy", "lookahead", "alphabeta", "expert"]
    /// ```
    pub fn strategy_names() -> Array {
        BUILT_IN.iter().filter_map(|(path, _)| path.strip_prefix("strategies/")).map(Dynamic::from).collect()
    }

    /// A strategy's name.
    /// ```rhai
    /// print(strategy("greedy").name); // => greedy
    /// ```
    #[rhai_fn(get = "name", name = "to_string", name = "to_debug", pure)]
    pub fn name(strategy: &mut Strategy) -> String {
        strategy.name().to_owned()
    }

    /// Plays `games` between two strategies, or their names, each seeded start from both sides. It returns how the
    /// first did, in the fields of a row of `arena`, and it has the same options.
    /// ```rhai
    /// print(duel("greedy", "random", 10, #{ budget: 50_000 }).score > 0.8); // => true
    /// ```
    #[rhai_fn(name = "duel", return_raw)]
    pub fn duel_with(context: NativeCallContext, a: Dynamic, b: Dynamic, games: i64, options: Map) -> Fallible<Fields> {
        Ok(convert::from_row(&tournament(&context, &[a, b], games, options)?.players[0].to_row()))
    }

    #[rhai_fn(return_raw)]
    pub fn duel(context: NativeCallContext, a: Dynamic, b: Dynamic, games: i64) -> Fallible<Fields> {
        duel_with(context, a, b, games, Map::new())
    }

    /// A round robin of `games` for each pair. Its table has each player's `name`, `wins`, `draws`, `losses`, `forfeits`,
    /// `score`, `elo`, `elo_low`, `elo_high` and `first_forfeit`. The options are a `budget` in units or a `time` in
    /// milliseconds, a `start` board, and a folder for `records`.
    /// ```rhai
    /// print(arena(["random", "greedy"], 10).best("elo", 1)[0].name); // => greedy
    /// ```
    #[rhai_fn(name = "arena", return_raw)]
    pub fn arena_with(context: NativeCallContext, players: Array, games: i64, options: Map) -> Fallible<Table> {
        Ok(Table::from_rows(
            tournament(&context, &players, games, options)?.players.iter().map(|player| player.to_row()),
        )?)
    }

    #[rhai_fn(return_raw)]
    pub fn arena(context: NativeCallContext, players: Array, games: i64) -> Fallible<Table> {
        arena_with(context, players, games, Map::new())
    }
}
