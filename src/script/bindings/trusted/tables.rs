use rhai::plugin::*;
use rhai::{Array, FnPtr};

use crate::error::{invalid, quoted};
use crate::lab::Sample;
use crate::script::Fallible;
use crate::script::convert::{self, optional, size};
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

/// A column's numbers. If any are missing, a notice says how many.
fn sample(context: &NativeCallContext<'_>, table: &crate::lab::Table, column: &str) -> crate::Result<Sample> {
    let sample = table.sample(column)?;
    if sample.missing > 0 {
        Host::of(context).notice(&format!(
            "{} of the {} values of {} are missing, and left out",
            sample.missing,
            table.len(),
            quoted(column)
        ));
    }
    Ok(sample)
}

fn first(table: &crate::lab::Table, column: &str, count: i64, descending: bool) -> crate::Result<crate::lab::Table> {
    let order = table.order(column, descending)?;
    table.picked(&order[..size("the number of rows", count)?.min(order.len())])
}

fn extreme(table: &crate::lab::Table, column: &str, largest: bool) -> Fallible<Dynamic> {
    Ok(optional(first(table, column, 1, largest)?.values(column)?.next().map(|value| from_value(&value))))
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
        Ok(Table::from_rows(
            rows.into_iter().map(|row| values::to_row("a row", row)).collect::<crate::Result<Vec<_>>>()?,
        )?)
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
        Ok(first(&table, column, i64::MAX, false)?)
    }

    /// The `count` rows with the largest values in a column, largest first.
    /// ```rhai
    /// print(trials(9, |i| #{ n: i }).best("n", 2).column("n")); // => [8, 7]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn best(table: Table, column: &str, count: i64) -> Fallible<Table> {
        Ok(first(&table, column, count, true)?)
    }

    /// The first `count` rows.
    /// ```rhai
    /// print(trials(9, |i| #{ n: i }).head(2).column("n")); // => [0, 1]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn head(table: Table, count: i64) -> Fallible<Table> {
        Ok(table.picked(&(0..size("the number of rows", count)?.min(table.len())).collect::<Vec<_>>())?)
    }

    /// A row for each numeric column and each group `by` one column or several: `column`, `count`, `missing`, `mean`,
    /// `sd`, `ci_low` and `ci_high` (Student's 95% interval), `min`, `q25`, `median`, `q75` and `max`. True counts as 1.
    /// ```rhai
    /// let summary = trials(6, |i| #{ odd: i % 2, n: i }).summary("odd");
    /// print(`${summary.column("mean")} ${summary.column("sd")}`); // => [2.0, 3.0] [2.0, 2.0]
    /// ```
    #[rhai_fn(name = "summary", return_raw)]
    pub fn summary_by(context: NativeCallContext, table: Table, by: Dynamic) -> Fallible<Table> {
        let by = convert::names(&by)?;
        let others: Vec<String> = table.names().map(String::from).filter(|name| !by.contains(name)).collect();
        for notice in table.select(&others)?.mixed_columns() {
            Host::of(&context).notice(&format!("{notice}, so the summary leaves it out"));
        }
        Ok(table.summary(&by)?)
    }

    #[rhai_fn(return_raw)]
    pub fn summary(context: NativeCallContext, table: Table) -> Fallible<Table> {
        summary_by(context, table, Array::new().into())
    }

    /// A row for each distinct `value` of a column, or each key of its maps, with its `count` and `share`, commonest first.
    /// ```rhai
    /// let found = trials(3, |i| #{ census: #{ block: 3, boat: 1 } }).tally("census");
    /// print(found[0]); // => #{"value": "block", "count": 9, "share": 0.75}
    /// ```
    #[rhai_fn(return_raw)]
    pub fn tally(table: Table, column: &str) -> Fallible<Table> {
        Ok(table.tally(column)?)
    }

    /// The sum of a column. For a column of maps, such as censuses, it is a map of sums.
    /// ```rhai
    /// print(trials(3, |i| #{ census: #{ block: i } }).sum("census")); // => #{"block": 3}
    /// ```
    #[rhai_fn(return_raw)]
    pub fn sum(table: Table, column: &str) -> Fallible<Dynamic> {
        Ok(from_value(&table.sum(column)?))
    }

    /// The mean of a column, or `()` if it has no numbers. Missing values are left out, with a notice.
    /// ```rhai
    /// print(trials(4, |i| #{ n: i }).mean("n")); // => 1.5
    /// ```
    #[rhai_fn(return_raw)]
    pub fn mean(context: NativeCallContext, table: Table, column: &str) -> Fallible<Dynamic> {
        Ok(optional(sample(&context, &table, column)?.mean()))
    }

    /// Its standard deviation, with n − 1 below the line.
    /// ```rhai
    /// print(trials(3, |i| #{ n: i }).sd("n")); // => 1.0
    /// ```
    #[rhai_fn(return_raw)]
    pub fn sd(context: NativeCallContext, table: Table, column: &str) -> Fallible<Dynamic> {
        Ok(optional(sample(&context, &table, column)?.sd()))
    }

    /// The value that is `share` of the way up the sorted column, interpolated as numpy does.
    /// ```rhai
    /// print(trials(4, |i| #{ n: i }).quantile("n", 0.5)); // => 1.5
    /// ```
    #[rhai_fn(return_raw)]
    pub fn quantile(context: NativeCallContext, table: Table, column: &str, share: Dynamic) -> Fallible<Dynamic> {
        let fraction = convert::decimal("a share", &share)?;
        if !(0.0..=1.0).contains(&fraction) {
            return Err(convert::mismatch("a share", "from 0 to 1", &share).into());
        }
        Ok(optional(sample(&context, &table, column)?.quantile(fraction)))
    }

    /// The smallest value of a column.
    /// ```rhai
    /// print(trials(4, |i| #{ n: i }).min("n")); // => 0
    /// ```
    #[rhai_fn(return_raw)]
    pub fn min(table: Table, column: &str) -> Fallible<Dynamic> {
        extreme(&table, column, false)
    }

    /// The largest.
    /// ```rhai
    /// print(trials(4, |i| #{ n: i }).max("n")); // => 3
    /// ```
    #[rhai_fn(return_raw)]
    pub fn max(table: Table, column: &str) -> Fallible<Dynamic> {
        extreme(&table, column, true)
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
