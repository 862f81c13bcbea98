use std::path::Path;

use rhai::plugin::*;

use crate::lab::Table;
use crate::script::Fallible;
use crate::script::convert::size;

#[export_module]
pub mod functions {
    pub type Chart = crate::lab::Chart;

    /// The mean of `y` at each `x`, in a band of its 95% interval, with one line for each value of `by`.
    /// ```rhai
    /// pattern("r-pentomino").history(1200).line_chart("generation", "population").save("growth.svg");
    /// ```
    #[rhai_fn(name = "line_chart", return_raw)]
    pub fn line_chart_by(table: Table, x: &str, y: &str, by: &str) -> Fallible<Chart> {
        Ok(table.line_chart(x, y, Some(by))?)
    }

    #[rhai_fn(return_raw)]
    pub fn line_chart(table: Table, x: &str, y: &str) -> Fallible<Chart> {
        Ok(table.line_chart(x, y, None)?)
    }

    /// How a column's values are spread, over `bins` equal ranges or over round ones.
    /// ```rhai
    /// trials(1000, |i| #{ sum: random() + random() }).histogram("sum").save("sums.svg");
    /// ```
    #[rhai_fn(name = "histogram", return_raw)]
    pub fn histogram_of_bins(table: Table, column: &str, bins: i64) -> Fallible<Chart> {
        Ok(table.histogram(column, Some(size("the number of bins", bins)?))?)
    }

    #[rhai_fn(return_raw)]
    pub fn histogram(table: Table, column: &str) -> Fallible<Chart> {
        Ok(table.histogram(column, None)?)
    }

    /// The mean of `value` for each combination of `x` and `y`, as a color.
    /// ```rhai
    /// sweep(#{ a: 1..=9, b: 1..=9 }, 1, |p| #{ product: p.a * p.b }).heat_map("a", "b", "product").save("times.svg");
    /// ```
    #[rhai_fn(return_raw)]
    pub fn heat_map(table: Table, x: &str, y: &str, value: &str) -> Fallible<Chart> {
        Ok(table.heat_map(x, y, value)?)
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
