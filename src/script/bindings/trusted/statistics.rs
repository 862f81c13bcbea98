use rhai::Array;
use rhai::plugin::*;

use crate::error::quoted;
use crate::lab::{Fit, Sample, Table};
use crate::script::Fallible;
use crate::script::convert::{self, optional};
use crate::script::fields::Fields;
use crate::script::host::Host;
use crate::script::values::from_value;

/// A column's numbers. If any are missing, a notice says how many.
fn sample(context: &NativeCallContext<'_>, table: &Table, column: &str) -> crate::Result<Sample> {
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

fn extreme(table: &Table, column: &str, largest: bool) -> Fallible<Dynamic> {
    Ok(optional(table.first_by(column, 1, largest)?.values(column)?.next().map(|value| from_value(&value))))
}

/// Says how many rows lack a value in some columns, if any do.
pub fn note_missing(context: &NativeCallContext<'_>, table: &Table, columns: &[&str]) -> crate::Result<()> {
    let missing = table.rows_lacking(columns)?;
    if missing > 0 {
        let names = columns.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(" or ");
        Host::of(context).notice(&format!("{missing} of the {} rows lack {names}, and are left out", table.len()));
    }
    Ok(())
}

/// Says how many points a fit has left out, if any.
pub fn note_unfitted(context: &NativeCallContext<'_>, left_out: usize) {
    if left_out > 0 {
        Host::of(context)
            .notice(&format!("The fit leaves out {left_out} of the points: 0 and less have no logarithm."));
    }
}

#[export_module]
pub mod functions {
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

    /// The sum of a column. For a column of maps, such as censuses, it is a map of sums. Missing values are left out.
    /// ```rhai
    /// print(trials(3, |i| #{ census: #{ block: i } }).sum("census")); // => #{"block": 3}
    /// print(table([#{ m: #{ n: 2 } }, #{ m: #{ n: () } }]).sum("m")); // => #{"n": 2}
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

    /// The least-squares line through the rows, as the fields `slope`, `intercept`, `r2`, and `slope_low` and `slope_high`
    /// (Student's 95% interval, which takes the rows to be independent). The `model` is `"linear"`, unless it is `"power"`,
    /// for y = e^intercept × x^slope, or `"exponential"`, for y = e^(intercept + slope × x). Those two are fitted to logarithms,
    /// and leave out 0 and less with a notice.
    /// ```rhai
    /// let cubes = trials(9, |i| #{ side: i + 1, volume: (i + 1) ** 3 });
    /// print(cubes.fit("side", "volume", "power").slope.round()); // => 3.0
    /// ```
    #[rhai_fn(name = "fit", return_raw)]
    pub fn fit_model(context: NativeCallContext, table: Table, x: &str, y: &str, model: &str) -> Fallible<Fields> {
        let Fit { slope, intercept, r2, margin, left_out, .. } = Fit::new(&table.points(x, y)?, model.parse()?)?;
        note_missing(&context, &table, &[x, y])?;
        note_unfitted(&context, left_out);
        Ok(Fields::new([
            ("slope", slope.into()),
            ("intercept", intercept.into()),
            ("r2", optional(r2)),
            ("slope_low", (slope - margin).into()),
            ("slope_high", (slope + margin).into()),
        ]))
    }

    #[rhai_fn(return_raw)]
    pub fn fit(context: NativeCallContext, table: Table, x: &str, y: &str) -> Fallible<Fields> {
        fit_model(context, table, x, y, "linear")
    }
}
