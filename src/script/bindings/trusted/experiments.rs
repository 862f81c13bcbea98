use rhai::plugin::*;
use rhai::{FnPtr, Map};

use crate::error::invalid;
use crate::grid::Word;
use crate::lab::{Row, Table, Value};
use crate::script::convert::{self, at_least};
use crate::script::host::Host;
use crate::script::{Fallible, trials};
use crate::{Result, World, limits};

/// A row of a history. Each live state has a column.
fn counts(world: &World) -> Result<Row> {
    let palette = world.rule().palette();
    let population = convert::count(world.population())?;
    let mut by_state = vec![0; palette.states()];
    if world.as_tree().is_some() {
        palette.live().for_each(|state| by_state[state.index()] = world.count_state(state.0) as i64);
    } else {
        for (state, squares) in world.words(world.bounds()).flat_map(Word::by_state) {
            by_state[state.index()] += i64::from(squares.count_ones());
        }
    }
    let mut row: Row = vec![
        ("generation".into(), Value::Int(world.generation() as i64)),
        ("population".into(), Value::Int(population)),
    ];
    for state in palette.live() {
        let name = if palette.names().is_some() { palette.name(state) } else { palette.name(state).to_lowercase() };
        if row[..2].iter().any(|(taken, _)| **taken == name) {
            return Err(invalid!("a history has a column `{name}` of its own, so no state can have that name"));
        }
        row.push((name.into(), Value::Int(by_state[state.index()])));
    }
    Ok(row)
}

#[export_module]
pub mod functions {
    /// Calls a closure with each index from 0, on all cores, and makes a table of the maps that it returns. Each trial
    /// has its own random stream. What it captures is read-only, and what it prints goes to stderr.
    /// ```rhai
    /// print(trials(4, |index| #{ square: index * index }).sum("square")); // => 14
    /// ```
    #[rhai_fn(name = "trials", return_raw)]
    pub fn plain_trials(context: NativeCallContext, count: i64, trial: FnPtr) -> Fallible<Table> {
        trials::run(&context, None, at_least("the number of trials", 0, count)?, trial)
    }

    /// Runs `count` trials for each combination of some parameters, each of which has an array or a range of values.
    /// The closure is given one combination. A row has the parameters and then the results, each in alphabetical order.
    /// ```rhai
    /// let table = sweep(#{ size: [8, 16], density: [0.25, 0.5] }, 10, |p| #{ alive: soup(p.size, p.size, p.density).population });
    /// print(`${table.len()} ${table.columns} ${table.max("alive")}`); // => 40 ["density", "size", "alive"] 128
    /// ```
    #[rhai_fn(return_raw)]
    pub fn sweep(context: NativeCallContext, parameters: Map, count: i64, trial: FnPtr) -> Fallible<Table> {
        trials::run(&context, Some(parameters), at_least("the number of trials", 0, count)?, trial)
    }

    /// A table of the `generation`, the `population` and the counts `x` and `o`, now and for the next `generations`.
    /// Under a rule of more states, the third and later ones have their numbers for columns; or all have their names.
    /// ```rhai
    /// print(pattern("r-pentomino").history(3).column("population")); // => [5, 6, 7, 9]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn history(context: NativeCallContext, world: World, generations: i64) -> Fallible<Table> {
        Host::of(&context).check_noise(&world);
        let generations = at_least("the number of generations", 0, generations)?;
        let mut table = Table::default();
        if generations > limits::ARRAY {
            return Err(format!("a history has at most {} generations, not {generations}", limits::ARRAY).into());
        }
        for world in world.run(generations, 1) {
            table.push(counts(&world?)?)?;
        }
        Ok(table)
    }
}
