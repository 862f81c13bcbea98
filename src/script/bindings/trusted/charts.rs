use std::path::Path;

use rhai::plugin::*;

use super::statistics::{note_missing, note_unfitted};
use crate::lab::{Mark, Table};
use crate::script::Fallible;
use crate::script::convert::{names, size};
use crate::script::host::Host;

fn chart(
    context: &NativeCallContext<'_>,
    table: &Table,
    mark: Mark,
    x: &str,
    ys: &Dynamic,
    by: Option<&str>,
) -> Fallible<crate::lab::Chart> {
    let ys = names(ys)?;
    let chart = table.chart(mark, x, &ys, by)?;
    // A label may be missing, and is then shown as such.
    let x = (!chart.has_categories()).then_some(x);
    for y in &ys {
        note_missing(context, table, &Vec::from_iter(x.into_iter().chain([y.as_str()])))?;
    }
    Ok(chart)
}

#[export_module]
pub mod functions {
    pub type Chart = crate::lab::Chart;

    /// The mean of `y` at each `x`, in a band of its 95% interval. There is a line for each value of `by`, and if `y` is an
    /// array, for each of those columns. The next two take the same. Any chart leaves out missing values, with a notice.
    /// ```rhai
    /// soup(64, 64, 0.4).mixed(0.5).history(300).line_chart("generation", ["x", "o"]).save("colors.svg");
    /// ```
    #[rhai_fn(name = "line_chart", return_raw)]
    pub fn line_chart_by(context: NativeCallContext, table: Table, x: &str, y: Dynamic, by: &str) -> Fallible<Chart> {
        chart(&context, &table, Mark::Line, x, &y, Some(by))
    }

    #[rhai_fn(return_raw)]
    pub fn line_chart(context: NativeCallContext, table: Table, x: &str, y: Dynamic) -> Fallible<Chart> {
        chart(&context, &table, Mark::Line, x, &y, None)
    }

    /// A dot for each row. More than 5,000 become small squares, darker the more points they hold, and in the color of the
    /// series that has the most.
    /// ```rhai
    /// soup(64, 64, 0.3).clusters("X").scatter_chart("rows", "size").save("shapes.svg");
    /// ```
    #[rhai_fn(name = "scatter_chart", return_raw)]
    pub fn scatter_chart_by(
        context: NativeCallContext,
        table: Table,
        x: &str,
        y: Dynamic,
        by: &str,
    ) -> Fallible<Chart> {
        chart(&context, &table, Mark::Dot, x, &y, Some(by))
    }

    #[rhai_fn(return_raw)]
    pub fn scatter_chart(context: NativeCallContext, table: Table, x: &str, y: Dynamic) -> Fallible<Chart> {
        chart(&context, &table, Mark::Dot, x, &y, None)
    }

    /// A bar for the mean `value` of each `label`, with its 95% interval. Numbers are in order, and words as they first appear.
    /// ```rhai
    /// table([#{ ash: pattern("acorn").settle().result.census() }]).tally("ash").bar_chart("value", "count").save("ash.svg");
    /// ```
    #[rhai_fn(name = "bar_chart", return_raw)]
    pub fn bar_chart_by(
        context: NativeCallContext,
        table: Table,
        label: &str,
        value: Dynamic,
        by: &str,
    ) -> Fallible<Chart> {
        chart(&context, &table, Mark::Bar, label, &value, Some(by))
    }

    #[rhai_fn(return_raw)]
    pub fn bar_chart(context: NativeCallContext, table: Table, label: &str, value: Dynamic) -> Fallible<Chart> {
        chart(&context, &table, Mark::Bar, label, &value, None)
    }

    /// How a column's values are spread, over `bins` equal ranges or over round ones.
    /// ```rhai
    /// trials(1000, |i| #{ sum: random() + random() }).histogram("sum").save("sums.svg");
    /// ```
    #[rhai_fn(name = "histogram", return_raw)]
    pub fn histogram_of_bins(context: NativeCallContext, table: Table, column: &str, bins: i64) -> Fallible<Chart> {
        note_missing(&context, &table, &[column])?;
        Ok(table.histogram(column, Some(size("the number of bins", bins)?))?)
    }

    #[rhai_fn(return_raw)]
    pub fn histogram(context: NativeCallContext, table: Table, column: &str) -> Fallible<Chart> {
        note_missing(&context, &table, &[column])?;
        Ok(table.histogram(column, None)?)
    }

    /// The mean of `value` for each combination of `x` and `y`, as a color.
    /// ```rhai
    /// sweep(#{ a: 1..=9, b: 1..=9 }, 1, |p| #{ product: p.a * p.b }).heat_map("a", "b", "product").save("times.svg");
    /// ```
    #[rhai_fn(return_raw)]
    pub fn heat_map(context: NativeCallContext, table: Table, x: &str, y: &str, value: &str) -> Fallible<Chart> {
        note_missing(&context, &table, &[value])?;
        Ok(table.heat_map(x, y, value)?)
    }

    /// The chart with logarithmic axes: `"x"`, `"y"` or `"xy"`. Zero and less are left out, with a notice. A histogram gets
    /// bins that are equal on its axis, and still shows their counts, not a density.
    /// ```rhai
    /// soup(256, 256, 0.35).clusters("X").histogram("size").with_log("xy").save("sizes.svg");
    /// ```
    #[rhai_fn(return_raw)]
    pub fn with_log(context: NativeCallContext, mut chart: Chart, axes: &str) -> Fallible<Chart> {
        let left_out = chart.set_log(axes)?;
        if left_out > 0 {
            Host::of(&context)
                .notice(&format!("A logarithmic axis leaves out {left_out} of the points, which are 0 or less."));
        }
        Ok(chart)
    }

    /// A line chart or a scatter chart with what `fit` gives for the rows of each series: a dashed line, and its equation.
    /// Where a line shows the means of rows that vary widely, a fit to their logarithms lies apart from it.
    /// ```rhai
    /// pattern("gosper glider gun").history(600).scatter_chart("generation", "population").with_fit("linear").save("gun.svg");
    /// ```
    #[rhai_fn(name = "with_fit", return_raw)]
    pub fn with_fit_of(context: NativeCallContext, mut chart: Chart, model: &str) -> Fallible<Chart> {
        note_unfitted(&context, chart.set_fit(model.parse()?)?);
        Ok(chart)
    }

    #[rhai_fn(return_raw)]
    pub fn with_fit(context: NativeCallContext, chart: Chart) -> Fallible<Chart> {
        with_fit_of(context, chart, "linear")
    }

    /// The chart with a title.
    /// ```rhai
    /// trials(9, |i| #{ n: i }).histogram("n").with_title("Nine & no more").save("titled.svg");
    /// print(read_text("titled.svg").contains("Nine &amp; no more")); // => true
    /// ```
    pub fn with_title(mut chart: Chart, title: &str) -> Chart {
        chart.title = title.to_owned();
        chart
    }

    /// The chart with labels for its axes, in place of the columns' names.
    /// ```rhai
    /// trials(9, |i| #{ n: i }).histogram("n").with_labels("Lifespan", "Soups").save("labeled.svg");
    /// ```
    pub fn with_labels(mut chart: Chart, x: &str, y: &str) -> Chart {
        chart.x_label = x.to_owned();
        chart.y_label = y.to_owned();
        chart
    }

    /// Saves a chart as `.svg`.
    /// ```rhai
    /// trials(9, |i| #{ n: i }).histogram("n").save("chart.svg");
    /// ```
    #[rhai_fn(return_raw)]
    pub fn save(chart: Chart, path: &str) -> Fallible {
        Ok(chart.save(Path::new(path))?)
    }
}
