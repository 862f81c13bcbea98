//! Working out from a table what a chart shows.

use super::plot::{Bar, Chart, Line, Plot, Point, Tile};
use crate::Result;
use crate::error::{invalid, quoted};
use crate::lab::print::{brief, one_line};
use crate::lab::{Table, Value, sort_by};

/// More lines, labels, bars or squares than these could not be told apart.
const MAX_LINES: usize = 24;
const MAX_LABELS: usize = 200;
const MAX_BINS: usize = 1000;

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
            sort_by(&mut values, Value::compare);
        }
        Ok(values)
    }

    /// The mean of `y` at each `x` with its 95% interval, as one line for each value of `by`.
    pub fn line_chart(&self, x: &str, y: &str, by: Option<&str>) -> Result<Chart> {
        let categories = if self.column(x)?.is_numeric() { Vec::new() } else { self.distinct(x, MAX_LABELS)? };
        let mut group_by = vec![x.to_owned()];
        let mut names = Vec::new();
        let mut lines = vec![Line { name: None, points: Vec::new() }];
        if let Some(by) = by {
            group_by.push(by.to_owned());
            names = self.distinct(by, MAX_LINES)?;
            let line =
                |name: &Value| Line { name: Some(format!("{} = {}", one_line(by), brief(name))), points: Vec::new() };
            lines = names.iter().map(line).collect();
        }
        for group in self.groups(&group_by)? {
            let place = if categories.is_empty() {
                group.key[0].number()
            } else {
                Some(index_of(&group.key[0], &categories) as f64)
            };
            let sample = self.sample_of(y, &group.rows)?;
            let (Some(place), Some(mean)) = (place, sample.mean()) else { continue };
            let (low, high) = sample.interval().unwrap_or((mean, mean));
            check_drawable(x, &[place])?;
            check_drawable(y, &[low, high])?;
            let line = group.key.get(1).map_or(0, |name| index_of(name, &names));
            lines[line].points.push(Point { x: place, y: mean, low, high });
        }
        for line in &mut lines {
            sort_by(&mut line.points, |a, b| a.x.total_cmp(&b.x));
        }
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
        check_drawable(name, &[min, max])?;
        let span = if max - min > 1e-9 * max.abs().max(1e-90) { max - min } else { max.abs().max(1.0) };
        let (start, width, bins) = match bins {
            Some(bins) => (min, span / bins as f64, bins),
            None => {
                let width = round_bin_width(span, &sample.numbers);
                let start = (min / width).floor() * width;
                (start, width, ((max - start) / width) as usize + 1)
            }
        };
        let edge = |bin: usize| start + bin as f64 * width;
        let mut bars: Vec<Bar> =
            (0..bins).map(|bin| Bar { left: edge(bin), right: edge(bin + 1), height: 0.0 }).collect();
        for number in &sample.numbers {
            let bin = ((number - start) / width) as usize;
            bars[bin.min(bins - 1)].height += 1.0;
        }
        Ok(Chart::new(name, "count", Plot::Bars(bars)))
    }

    /// The mean of `value` for each combination of `x` and `y`, as a color.
    pub fn heat_map(&self, x: &str, y: &str, value: &str) -> Result<Chart> {
        let xs = self.distinct(x, MAX_LABELS)?;
        let ys = self.distinct(y, MAX_LABELS)?;
        let mut tiles = Vec::new();
        for group in self.groups(&[x.to_owned(), y.to_owned()])? {
            if let Some(mean) = self.sample_of(value, &group.rows)?.mean() {
                check_drawable(value, &[mean])?;
                tiles.push(Tile { x: index_of(&group.key[0], &xs), y: index_of(&group.key[1], &ys), value: mean });
            }
        }
        if tiles.is_empty() {
            return Err(no_numbers(value));
        }
        let [xs, ys] = [xs, ys].map(|values| values.iter().map(brief).collect());
        Ok(Chart::new(x, y, Plot::Heat { xs, ys, tiles, legend: value.to_owned() }))
    }
}

/// A width of 1, 2 or 5 times a power of ten, which cuts the `span` of some numbers into about the root of their count.
fn round_bin_width(span: f64, numbers: &[f64]) -> f64 {
    let rough = span / (numbers.len() as f64).sqrt().clamp(5.0, 60.0);
    let decade = 10f64.powf(rough.log10().floor());
    let widths = [1.0, 2.0, 5.0, 10.0].map(|times| times * decade);
    let width = widths.into_iter().find(|&width| width >= rough).unwrap_or(rough);
    // Bins narrower than 1 would leave gaps between whole numbers.
    if numbers.iter().all(|number| number.fract() == 0.0) { width.max(1.0) } else { width }
}

fn index_of(value: &Value, among: &[Value]) -> usize {
    among.iter().position(|other| value.compare(other).is_eq()).unwrap_or(0)
}

fn no_numbers(column: &str) -> crate::Error {
    invalid!("the column {} has no numbers to chart", quoted(column))
}

fn check_drawable(column: &str, numbers: &[f64]) -> Result<()> {
    match numbers.iter().find(|number| number.is_nan() || number.abs() > 1e100) {
        Some(number) => Err(invalid!("the column {} comes to {number:e}, which a chart cannot show", quoted(column))),
        None => Ok(()),
    }
}
