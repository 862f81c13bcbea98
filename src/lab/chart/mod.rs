//! Charts of a table. This file works out what to show, and `draw` makes SVG of it.

mod draw;

use std::path::Path;

use super::print::{brief, one_line};
use super::{Table, Value};
use crate::error::{invalid, quoted};
use crate::{Result, format};

/// More lines, labels, bars or squares than these could not be told apart.
const MAX_LINES: usize = 24;
const MAX_LABELS: usize = 200;
const MAX_BINS: usize = 1000;

#[derive(Clone, Debug)]
pub struct Chart {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    plot: Plot,
}

#[derive(Clone, Debug)]
enum Plot {
    /// With `categories`, each x is an index into them.
    Lines { lines: Vec<Line>, categories: Vec<String> },
    /// The left and right edge and the height of each bar.
    Bars(Vec<(f64, f64, f64)>),
    /// The value at each column and row that has one.
    Heat { xs: Vec<String>, ys: Vec<String>, squares: Vec<(usize, usize, f64)>, legend: String },
}

#[derive(Clone, Debug)]
struct Line {
    name: Option<String>,
    points: Vec<Point>,
}

/// A mean, and the ends of its 95% interval.
#[derive(Clone, Copy, Debug)]
struct Point {
    x: f64,
    y: f64,
    low: f64,
    high: f64,
}

impl Chart {
    fn new(x: &str, y: &str, plot: Plot) -> Self {
        Self { title: String::new(), x_label: x.to_owned(), y_label: y.to_owned(), plot }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        if format::extension(path) != "svg" {
            return Err(invalid!("a chart is saved as .svg, not as {}", quoted(&path.to_string_lossy())));
        }
        let svg = draw::svg(self).map_err(|error| invalid!("cannot draw the chart: {error}"))?;
        format::replace(path, &mut |out| out.write_all(svg.as_bytes()))
    }
}

impl Table {
    /// The distinct values of a column: numbers in order, and anything else as it first appears.
    fn distinct(&self, name: &str, most: usize) -> Result<Vec<Value>> {
        let mut values: Vec<Value> = self.groups(&[name.to_owned()])?.into_iter().flat_map(|group| group.key).collect();
        if values.len() > most {
            return Err(invalid!(
                "the column {} has {} different values, and a chart can show {most}",
                quoted(name),
                values.len()
            ));
        }
        if self.column(name)?.is_numeric() {
            values.sort_by(Value::compare);
        }
        Ok(values)
    }

    /// The mean of `y` at each `x` with its 95% interval, as one line for each value of `by`.
    pub fn line_chart(&self, x: &str, y: &str, by: Option<&str>) -> Result<Chart> {
        let categories = if self.column(x)?.is_numeric() { Vec::new() } else { self.distinct(x, MAX_LABELS)? };
        let names = by.map_or(Ok(vec![Value::Missing]), |by| self.distinct(by, MAX_LINES))?;
        let mut lines: Vec<Line> = names
            .iter()
            .map(|name| Line { name: by.map(|by| format!("{} = {}", one_line(by), brief(name))), points: Vec::new() })
            .collect();
        for group in self.groups(&[x].into_iter().chain(by).map(String::from).collect::<Vec<_>>())? {
            let place = if categories.is_empty() {
                group.key[0].number()
            } else {
                Some(index_of(&group.key[0], &categories) as f64)
            };
            let sample = self.sample_of(y, &group.rows)?;
            if let Some((place, mean)) = place.zip(sample.mean()) {
                let (low, high) = sample.interval().unwrap_or((mean, mean));
                check_drawable(x, [place])?;
                check_drawable(y, [low, high])?;
                lines[group.key.get(1).map_or(0, |name| index_of(name, &names))].points.push(Point {
                    x: place,
                    y: mean,
                    low,
                    high,
                });
            }
        }
        lines.iter_mut().for_each(|line| line.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
        if lines.iter().all(|line| line.points.is_empty()) {
            return Err(no_numbers(y));
        }
        Ok(Chart::new(x, y, Plot::Lines { lines, categories: categories.iter().map(brief).collect() }))
    }

    /// How many values of a column fall into each of `bins` equal ranges. Without a number, they get round edges.
    pub fn histogram(&self, name: &str, bins: Option<usize>) -> Result<Chart> {
        if let Some(bins) = bins.filter(|bins| !(1..=MAX_BINS).contains(bins)) {
            return Err(invalid!("a histogram has from 1 to {MAX_BINS} bins, not {bins}"));
        }
        let mut sample = self.sample(name)?;
        let (min, max) = sample.quantile(0.0).zip(sample.quantile(1.0)).ok_or_else(|| no_numbers(name))?;
        check_drawable(name, [min, max])?;
        let span = if max - min > 1e-9 * max.abs().max(1e-90) { max - min } else { max.abs().max(1.0) };
        let (start, width, bins) = match bins {
            Some(bins) => (min, span / bins as f64, bins),
            None => {
                let rough = span / (sample.numbers.len() as f64).sqrt().clamp(5.0, 60.0);
                let decade = 10f64.powf(rough.log10().floor());
                let round = [1.0, 2.0, 5.0, 10.0]
                    .into_iter()
                    .map(|times| times * decade)
                    .find(|&width| width >= rough)
                    .unwrap_or(rough);
                // Bins narrower than 1 would leave gaps between whole numbers.
                let width =
                    if sample.numbers.iter().all(|number| number.fract() == 0.0) { round.max(1.0) } else { round };
                let start = (min / width).floor() * width;
                (start, width, ((max - start) / width) as usize + 1)
            }
        };
        let mut bars: Vec<_> =
            (0..bins).map(|bin| (start + bin as f64 * width, start + (bin + 1) as f64 * width, 0.0)).collect();
        sample.numbers.iter().for_each(|number| bars[(((number - start) / width) as usize).min(bins - 1)].2 += 1.0);
        Ok(Chart::new(name, "count", Plot::Bars(bars)))
    }

    /// The mean of `value` for each combination of `x` and `y`, as a color.
    pub fn heat_map(&self, x: &str, y: &str, value: &str) -> Result<Chart> {
        let (xs, ys, mut squares) = (self.distinct(x, MAX_LABELS)?, self.distinct(y, MAX_LABELS)?, Vec::new());
        for group in self.groups(&[x.to_owned(), y.to_owned()])? {
            let mean = self.sample_of(value, &group.rows)?.mean();
            check_drawable(value, mean)?;
            squares.extend(mean.map(|mean| (index_of(&group.key[0], &xs), index_of(&group.key[1], &ys), mean)));
        }
        if squares.is_empty() {
            return Err(no_numbers(value));
        }
        let [xs, ys] = [xs, ys].map(|values| values.iter().map(brief).collect());
        Ok(Chart::new(x, y, Plot::Heat { xs, ys, squares, legend: value.to_owned() }))
    }
}

fn index_of(value: &Value, among: &[Value]) -> usize {
    among.iter().position(|other| value.compare(other).is_eq()).unwrap_or(0)
}

fn no_numbers(column: &str) -> crate::Error {
    invalid!("the column {} has no numbers to chart", quoted(column))
}

fn check_drawable(column: &str, numbers: impl IntoIterator<Item = f64>) -> Result<()> {
    match numbers.into_iter().find(|number| number.is_nan() || number.abs() > 1e100) {
        Some(number) => Err(invalid!("the column {} comes to {number:e}, which a chart cannot show", quoted(column))),
        None => Ok(()),
    }
}
