use rhai::plugin::*;
use rhai::{Array, FnPtr};

use crate::error::invalid;
use crate::script::Fallible;
use crate::script::convert::{self, size};
use crate::script::fields::Fields;
use crate::script::host::Host;
use crate::script::values::{self, from_row, from_value};

pub fn module() -> Module {
    let mut module = exported_module!(functions);
    module.set_iter(TypeId::of::<crate::lab::Table>(), |table| {
        let table: crate::lab::Table = table.cast();
        Box::new((0..table.len()).map(move |index| row(&table, index)))
    });
    module
}

fn row(table: &crate::lab::Table, index: usize) -> Dynamic {
    Dynamic::from(from_row(&table.row(index)))
}

#[export_module]
pub mod functions {
    pub type Table = crate::lab::Table;

    /// A table from an array of maps. It can hold numbers, strings, truth values, worlds, arrays, maps and `()`.
    /// ```rhai
    /// for row in table([#{ n: 1 }, #{ n: 2 }]) { write(row.n); } // => 12
    /// ```
    #[rhai_fn(return_raw)]
    pub fn table(rows: Array) -> Fallible<Table> {
        Ok(values::to_table(rows)?)
    }

    /// The rows of both. Where one lacks a column, its rows have `()`.
    /// ```rhai
    /// print((table([#{ n: 1 }]) + table([#{ n: 2 }])).column("n")); // => [1, 2]
    /// ```
    #[rhai_fn(name = "+", return_raw)]
    pub fn joined(mut a: Table, b: Table) -> Fallible<Table> {
        a.append(&b)?;
        Ok(a)
    }

    /// The same in place, which is quicker in a loop.
    /// ```rhai
    /// let all = table([]);
    /// for name in ["acorn", "rabbits"] { all += pattern(name).history(9); }
    /// print(all.len()); // => 20
    /// ```
    #[rhai_fn(name = "+=", return_raw)]
    pub fn append(a: &mut Table, b: Table) -> Fallible {
        Ok(a.append(&b)?)
    }

    /// The table in a CSV or JSON Lines file.
    /// ```rhai
    /// write_text("in.csv", "name;share\nblock;0,31");
    /// print(load_table("in.csv")[0].share); // => 0.31
    /// ```
    #[rhai_fn(return_raw)]
    pub fn load_table(context: NativeCallContext, path: &str) -> Fallible<Table> {
        let host = Host::of(&context);
        let table = Table::from_source(&host.read(path)?)?;
        for notice in table.mixed_columns().into_iter().chain(table.odd_rows()) {
            host.notice(&format!("{path}: {notice}"));
        }
        Ok(table)
    }

    /// Saves a table as `.csv` or `.jsonl`. A world is written as RLE, and an array or a map as JSON.
    /// ```rhai
    /// table([#{ n: 1, ship: pattern("glider") }]).save("out.csv");
    /// print(load_table("out.csv")[0].ship.population); // => 5
    /// ```
    #[rhai_fn(return_raw)]
    pub fn save(context: NativeCallContext, table: Table, path: &str) -> Fallible {
        Ok(table.save(Host::of(&context).note_written(path))?)
    }

    /// The number of rows.
    /// ```rhai
    /// print(trials(3, |i| #{}).len()); // => 3
    /// ```
    #[rhai_fn(name = "len", get = "len", pure)]
    pub fn len(table: &mut Table) -> i64 {
        table.len() as i64
    }

    /// The names of the columns.
    /// ```rhai
    /// print(table([#{ b: 1, a: 2 }]).columns); // => ["a", "b"]
    /// ```
    #[rhai_fn(get = "columns", pure)]
    pub fn columns(table: &mut Table) -> Array {
        table.names().map(|name| name.into()).collect()
    }

    /// The fields of a row. A negative index counts from the end.
    /// ```rhai
    /// print(trials(3, |i| #{ n: i })[-1].n); // => 2
    /// ```
    #[rhai_fn(index_get, pure, return_raw)]
    pub fn get(table: &mut Table, index: i64) -> Fallible<Fields> {
        let len = table.len() as i64;
        if !(-len..len).contains(&index) {
            return Err(invalid!("there is no row {index} in a table of {len} rows").into());
        }
        Ok(from_row(&table.row(index.rem_euclid(len) as usize)))
    }

    /// The values of a column, as an array.
    /// ```rhai
    /// print(trials(3, |i| #{ n: i }).column("n")); // => [0, 1, 2]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn column(table: Table, column: &str) -> Fallible<Array> {
        Ok(convert::array(table.len() as u64, table.values(column)?.map(|value| from_value(&value)))?)
    }

    /// Only these columns, in this order.
    /// ```rhai
    /// print(table([#{ a: 1, b: 2, c: 3 }]).select(["c", "a"]).columns); // => ["c", "a"]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn select(table: Table, columns: Dynamic) -> Fallible<Table> {
        Ok(table.select(&convert::names(&columns)?)?)
    }

    /// With a column that a closure works out from each row. It takes the place of one of the same name.
    /// ```rhai
    /// print(trials(3, |i| #{ n: i }).with_column("twice", |row| 2 * row.n).column("twice")); // => [0, 2, 4]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn with_column(context: NativeCallContext, table: Table, column: &str, value: FnPtr) -> Fallible<Table> {
        table.with_column(column, |index| {
            Ok(values::to_value(&value.call_raw(&context, None, [row(&table, index)])?)?)
        })
    }

    /// The rows for which a closure is true.
    /// ```rhai
    /// print(trials(5, |i| #{ n: i }).filter(|row| row.n > 2).column("n")); // => [3, 4]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn filter(context: NativeCallContext, table: Table, keep: FnPtr) -> Fallible<Table> {
        let mut kept = Vec::new();
        for index in 0..table.len() {
            let verdict = keep.call_raw(&context, None, [row(&table, index)])?;
            if convert::truth("what a filter returns", &verdict)? {
                kept.push(index);
            }
        }
        Ok(table.picked(&kept)?)
    }

    /// The rows in the order of a column, smallest first. Ties keep their order, and `()` comes last.
    /// ```rhai
    /// print(trials(3, |i| #{ n: -i }).sorted("n").column("n")); // => [-2, -1, 0]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn sorted(table: Table, column: &str) -> Fallible<Table> {
        Ok(table.first_by(column, usize::MAX, false)?)
    }

    /// The `count` rows with the largest values in a column, largest first.
    /// ```rhai
    /// print(trials(9, |i| #{ n: i }).best("n", 2).column("n")); // => [8, 7]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn best(table: Table, column: &str, count: i64) -> Fallible<Table> {
        Ok(table.first_by(column, size("the number of rows", count)?, true)?)
    }

    /// The first `count` rows.
    /// ```rhai
    /// print(trials(9, |i| #{ n: i }).head(2).column("n")); // => [0, 1]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn head(table: Table, count: i64) -> Fallible<Table> {
        Ok(table.picked(&(0..size("the number of rows", count)?.min(table.len())).collect::<Vec<_>>())?)
    }

    /// The table in aligned columns, with decimals rounded to five digits. Of more than 200 rows, only the ends show.
    /// ```rhai
    /// print(table([#{ third: 1.0 / 3 }])); // => 0.33333
    /// ```
    #[rhai_fn(name = "to_string", name = "to_debug", pure)]
    pub fn to_string(table: &mut Table) -> String {
        table.to_string()
    }
}
