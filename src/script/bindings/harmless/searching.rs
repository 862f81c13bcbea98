use rhai::plugin::*;
use rhai::{Array, FnPtr, Map};

use crate::game::{self, Analysis, Evaluation, Request, Weights};
use crate::script::Fallible;
use crate::script::convert::{self, Options, at_least, decimal, mismatch};
use crate::script::fields::Fields;
use crate::script::host::Host;

fn run(
    context: &NativeCallContext<'_>,
    root: &game::Position,
    [depth, width]: [i64; 2],
    score: &Dynamic,
    options: Map,
) -> Fallible<Analysis> {
    let [depth, width] = [at_least("a depth", 1, depth)?, at_least("a width", 1, width)?]
        .map(|count| count.try_into().unwrap_or(usize::MAX));
    let moves = Options::new(options, &["moves"])?.get("moves", "an array of moves")?.map(moves).transpose()?;
    let past = Host::of(context).state().past.clone();
    let request = Request { root, past: &past, depth, width, moves: moves.as_deref() };
    let Some(closure) = score.read_lock::<FnPtr>().map(|closure| closure.clone()) else {
        return game::analyze(request, Evaluation::Weights(&weights(score)?));
    };
    let mut evaluate = |position: &game::Position| {
        let value = closure.call_raw(context, None, [Dynamic::from(position.clone())])?;
        let hint = if value.is_int() { "a decimal (use `to_float` before dividing integers)" } else { "a decimal" };
        match value.as_float() {
            Ok(score) if !score.is_nan() => Ok(score),
            _ => Err(mismatch("a score", hint, &value).into()),
        }
    };
    game::analyze(request, Evaluation::Custom(&mut evaluate))
}

fn moves(items: Array) -> crate::Result<Vec<game::Move>> {
    let one =
        |item: Dynamic| item.flatten().try_cast_result().map_err(|item| mismatch("each of `moves`", "a move", &item));
    items.into_iter().map(one).collect()
}

fn weights(given: &Dynamic) -> crate::Result<Weights> {
    if let Ok(balances) = given.as_array_ref() {
        let balances = balances.iter().map(|weight| decimal("a weight", weight));
        Weights::of_balances(&balances.collect::<crate::Result<Vec<_>>>()?)
    } else if let Ok(named) = given.as_map_ref() {
        let named = named.iter().map(|(name, weight)| Ok((name.as_str(), decimal("a weight", weight)?)));
        Weights::of_features(named.collect::<crate::Result<Vec<_>>>()?)
    } else {
        Err(mismatch("what scores a position", "a closure, or a map or an array of weights", given))
    }
}

fn to_map<'a>(named: impl Iterator<Item = (&'a str, f64)>) -> Map {
    convert::map(named.map(|(name, value)| (name.into(), value.into())))
}

fn to_fields(Analysis { line, score, depth, positions }: Analysis) -> Fields {
    Fields::new([
        ("move", Dynamic::from(line[0])),
        ("score", score.into()),
        ("depth", (depth as i64).into()),
        ("line", line.into_iter().map(Dynamic::from).collect::<Array>().into()),
        ("positions", (positions as i64).into()),
    ])
}

#[export_module]
pub mod functions {
    use crate::game::{Move, Position};

    /// The best move that alpha-beta finds, a turn deeper at a time up to `depth`, among the `width` most promising
    /// moves of each position, and twice as many at the root. It stops before the budget ends.
    ///
    /// `score` is a closure that gives an unfinished position a decimal for its side to move. Far faster is a map of
    /// weights for some of the `features`, or an array of weights for the balance now and in the idle generations that
    /// follow: five ones are `outlook(4)`. The option `moves` is an array of the only moves to choose from.
    /// ```rhai
    /// let game = position(parse("XX-O-"), "X");
    /// print(game.search(2, 8, |position| position.outlook(4)) == game.search(2, 8, [1, 1, 1, 1, 1])); // => true
    /// print(game.search(2, 8, #{ balance_1: 1 }, #{ moves: [move([0, 4], [0, 3])] })); // => add 1 5 remove 1 4
    /// ```
    #[rhai_fn(name = "search", return_raw)]
    pub fn search_with(
        context: NativeCallContext,
        game: Position,
        depth: i64,
        width: i64,
        score: Dynamic,
        options: Map,
    ) -> Fallible<Move> {
        Ok(run(&context, &game, [depth, width], &score, options)?.line[0])
    }

    #[rhai_fn(return_raw)]
    pub fn search(context: NativeCallContext, game: Position, depth: i64, width: i64, score: FnPtr) -> Fallible<Move> {
        search_with(context, game, depth, width, score.into(), Map::new())
    }

    #[rhai_fn(name = "search", return_raw)]
    pub fn search_by_balances(
        context: NativeCallContext,
        game: Position,
        depth: i64,
        width: i64,
        weights: Array,
    ) -> Fallible<Move> {
        search_with(context, game, depth, width, weights.into(), Map::new())
    }

    #[rhai_fn(name = "search", return_raw)]
    pub fn search_by_features(
        context: NativeCallContext,
        game: Position,
        depth: i64,
        width: i64,
        weights: Map,
    ) -> Fallible<Move> {
        search_with(context, game, depth, width, weights.into(), Map::new())
    }

    /// As `search`, with all that it found: the `move`; its `score` for the side to move, where a win is 1,000,000 less
    /// the turns to it; the `depth` that it reached; the `line` of best play, from that move on; and how many
    /// `positions` it scored.
    /// ```rhai
    /// let found = position(parse("XX-O-"), "X").analyze(4, 8, learned_weights());
    /// print(`${found.move}: ${found.score}`); // => add 1 3 remove 1 4: 999999.0
    /// ```
    #[rhai_fn(name = "analyze", return_raw)]
    pub fn analyze_with(
        context: NativeCallContext,
        game: Position,
        depth: i64,
        width: i64,
        score: Dynamic,
        options: Map,
    ) -> Fallible<Fields> {
        Ok(to_fields(run(&context, &game, [depth, width], &score, options)?))
    }

    #[rhai_fn(return_raw)]
    pub fn analyze(
        context: NativeCallContext,
        game: Position,
        depth: i64,
        width: i64,
        score: Dynamic,
    ) -> Fallible<Fields> {
        analyze_with(context, game, depth, width, score, Map::new())
    }

    /// The measures that `search` can weigh natively, by name, for the side to move.
    /// [Write an opponent](opponents.md#the-features) lists them.
    /// ```rhai
    /// print(position(parse("XXXXXO"), "X").features().my_cells_0); // => 0.3125
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn features(game: &mut Position) -> Fallible<Map> {
        Ok(to_map(game::features(game)?.into_iter()))
    }

    /// The weights of `expert`, by their features' names. With them a score is the logarithm of the odds of winning.
    /// They may change from one release to the next.
    /// ```rhai
    /// print(learned_weights().tempo > 0); // => true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn learned_weights() -> Fallible<Map> {
        crate::budget::spend(100)?;
        Ok(to_map(Weights::learned()))
    }
}
