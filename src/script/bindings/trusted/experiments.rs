use rhai::plugin::*;
use rhai::{Array, FnPtr, Map};

use crate::error::invalid;
use crate::lab::{Row, Table, Value};
use crate::script::convert::{self, Options, at_least};
use crate::script::host::Host;
use crate::script::{Fallible, trials, values};
use crate::world::Cluster;
use crate::{Bounds, Result, World, limits};

/// A history, with the `columns` of each generation.
fn tabulate(
    context: &NativeCallContext<'_>,
    world: &World,
    generations: i64,
    columns: &dyn Fn(World) -> Fallible<Row>,
) -> Fallible<Table> {
    Host::of(context).check_noise(world);
    let generations = at_least("the number of generations", 0, generations)?;
    if generations > limits::ARRAY {
        return Err(format!("a history has at most {} generations, not {generations}", limits::ARRAY).into());
    }
    let mut table = Table::default();
    for world in world.run(generations, 1) {
        let world = world?;
        let mut row = vec![("generation".into(), Value::Int(world.generation() as i64))];
        row.extend(columns(world)?);
        table.push(row)?;
    }
    Ok(table)
}

/// The population, and that of each live state.
fn counts(world: &World) -> Result<Row> {
    let palette = world.rule().palette();
    let population = convert::count(world.population())?;
    let counts = world.counts_by_state();
    let mut row: Row = vec![("population".into(), Value::Int(population))];
    for state in palette.live() {
        let name = if palette.names().is_some() { palette.name(state) } else { palette.name(state).to_lowercase() };
        if ["generation", "population"].contains(&name.as_str()) {
            return Err(invalid!("a history has a column `{name}` of its own, so no state can have that name"));
        }
        row.push((name.into(), Value::Int(counts[state.index()] as i64)));
    }
    Ok(row)
}

#[export_module]
pub mod functions {
    /// Calls a closure with each index from 0, on all cores, and makes a table of what it returns: a map for one row,
    /// or an array of maps or a table for several. Each trial has its own random stream. What it captures is read-only, and
    /// what it prints goes to stderr.
    /// ```rhai
    /// print(trials(4, |index| #{ square: index * index }).sum("square")); // => 14
    /// print(trials(3, |index| soup(8, 8, 0.5).history(9)).len()); // => 30
    /// ```
    #[rhai_fn(name = "trials", return_raw)]
    pub fn plain_trials(context: NativeCallContext, count: i64, trial: FnPtr) -> Fallible<Table> {
        trials::run(&context, None, at_least("the number of trials", 0, count)?, trial)
    }

    /// Runs `count` trials for each combination of some parameters, each of which has an array or any range of values.
    /// The closure is given one combination. A row has the parameters and then the results, each in alphabetical order.
    /// ```rhai
    /// let table = sweep(#{ size: [8, 16], density: [0.25, 0.5] }, 10, |p| #{ alive: soup(p.size, p.size, p.density).population });
    /// print(`${table.len()} ${table.columns} ${table.max("alive")}`); // => 40 ["density", "size", "alive"] 128
    /// ```
    #[rhai_fn(return_raw)]
    pub fn sweep(context: NativeCallContext, parameters: Map, count: i64, trial: FnPtr) -> Fallible<Table> {
        trials::run(&context, Some(parameters), at_least("the number of trials", 0, count)?, trial)
    }

    /// A row for now and for each of the next `generations`, with the `generation` and the map that a closure makes of the
    /// world. With no closure it has the `population`, and the count of each live state: `x`, `o`, `3` and so on, or their names.
    /// ```rhai
    /// print(pattern("r-pentomino").history(3).column("population")); // => [5, 6, 7, 9]
    /// print(pattern("blinker").history(2, |world| #{ width: world.cols }).column("width")); // => [3, 1, 3]
    /// ```
    #[rhai_fn(name = "history", return_raw)]
    pub fn history_of(context: NativeCallContext, world: World, generations: i64, columns: FnPtr) -> Fallible<Table> {
        tabulate(&context, &world, generations, &|world| {
            let returned = columns.call_raw(&context, None, [Dynamic::from(world)])?;
            Ok(values::to_row("what a history's closure returns", returned)?)
        })
    }

    #[rhai_fn(return_raw)]
    pub fn history(context: NativeCallContext, world: World, generations: i64) -> Fallible<Table> {
        tabulate(&context, &world, generations, &|world| Ok(counts(&world)?))
    }

    /// A row for each connected group of squares in a state, or in any of an array of states: its `size`, and the `top`,
    /// `left`, `rows` and `cols` of its bounding box. The option `neighborhood` says what connects: `"moore"`, unless it is
    /// `"von neumann"` or `"hexagonal"`.
    /// A cluster across a doughnut's seam is one, and its box sticks out below or on the right.
    /// ```rhai
    /// let world = parse("XX-X\n--X-");
    /// print(world.clusters("X").column("size")); // => [4]
    /// print(world.clusters("X", #{ neighborhood: "von neumann" }).column("size")); // => [2, 1, 1]
    /// ```
    #[rhai_fn(name = "clusters", return_raw)]
    pub fn clusters_with(world: World, state: Dynamic, options: Map) -> Fallible<Table> {
        let shape = Options::new(options, &["neighborhood"])?.shape()?;
        let palette = world.rule().palette();
        let states = state.try_cast_result::<Array>().unwrap_or_else(|one| vec![one]);
        let states: Vec<_> = states.iter().map(|state| convert::state(&palette, state)).collect::<Result<_>>()?;
        let clusters = world.clusters(&states, shape)?;
        let mut table = Table::blank(clusters.len());
        for (index, name) in ["size", "top", "left", "rows", "cols"].into_iter().enumerate() {
            table = table.with_column::<crate::Error>(name, |row| {
                let Cluster { size, bounds: Bounds { top, left, rows, cols } } = clusters[row];
                Ok(Value::Int([size as i64, top, left, rows, cols][index]))
            })?;
        }
        Ok(table)
    }

    #[rhai_fn(return_raw)]
    pub fn clusters(world: World, state: Dynamic) -> Fallible<Table> {
        clusters_with(world, state, Map::new())
    }
}
