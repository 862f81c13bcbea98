//! Working out from a table what a chart shows.

use super::plot::{Chart, Mark, Plot, Series, Tile};
use crate::Result;
use crate::error::{invalid, quoted};
use crate::lab::print::{brief, one_line};
use crate::lab::stats::number_in;
use crate::lab::summary::Group;
use crate::lab::{Table, Value, sort_by};

/// More series, labels or bins than these could not be told apart.
const MAX_SERIES: usize = 24;
const MAX_LABELS: usize = 200;
const MAX_BINS: usize = 1000;

impl Table {
    /// The rows of each distinct value of a column: numbers in order, and anything else as it first appears.
    fn distinct(&self, name: &str, most: usize) -> Result<Vec<Group>> {
        let mut groups = self.groups(&[name.to_owned()])?;
        if groups.len() > most {
            let count = groups.len();
            return Err(invalid!(
                "the column {} has {count} different values, and a chart can show {most}",
                quoted(name)
            ));
        }
        if self.column(name)?.is_numeric() {
            sort_by(&mut groups, |a, b| a.key[0].compare(&b.key[0]));
        }
        Ok(groups)
    }

    /// The labels of a column's distinct values, and the index among them of each row's.
    fn categories(&self, name: &str) -> Result<(Vec<String>, Vec<usize>)> {
        let groups = self.distinct(name, MAX_LABELS)?;
        let mut indices = vec![0; self.len()];
        for (index, group) in groups.iter().enumerate() {
            group.rows.iter().for_each(|&row| indices[row] = index);
        }
        Ok((groups.iter().map(|group| brief(&group.key[0])).collect(), indices))
    }

    /// A series for each of the columns `ys`, and each value of `by`.
    pub fn chart(&self, mark: Mark, x: &str, ys: &[String], by: Option<&str>) -> Result<Chart> {
        let groups = match by {
            Some(by) => self.distinct(by, MAX_SERIES)?,
            None => vec![Group { key: Vec::new(), rows: (0..self.len()).collect() }],
        };
        if ys.is_empty() || ys.len() * groups.len() > MAX_SERIES {
            return Err(invalid!("a chart shows from 1 to {MAX_SERIES} series, not {}", ys.len() * groups.len()));
        }
        let x_values = self.column(x)?;
        let has_categories = mark == Mark::Bar || mark == Mark::Line && !x_values.is_numeric();
        let (categories, indices) = if has_categories { self.categories(x)? } else { Default::default() };
        let place =
            |row: usize| if has_categories { Ok(Some(indices[row] as f64)) } else { drawable(x, &x_values.get(row)) };

        let mut series = Vec::new();
        for y in ys {
            let y_values = self.column(y)?;
            let first = series.len();
            for Group { key, rows } in &groups {
                let mut points = Vec::new();
                points.try_reserve_exact(rows.len())?;
                for &row in rows {
                    points.extend(place(row)?.zip(drawable(y, &y_values.get(row))?).map(<[f64; 2]>::from));
                }
                if mark != Mark::Dot {
                    sort_by(&mut points, |a, b| a[0].total_cmp(&b[0]));
                }
                let column = (ys.len() > 1).then(|| one_line(y));
                let group = by.zip(key.first()).map(|(by, value)| format!("{} = {}", one_line(by), brief(value)));
                series.push(Series { name: column.into_iter().chain(group).reduce(|a, b| a + ", " + &b), points });
            }
            if series[first..].iter().all(|series| series.points.is_empty()) {
                return Err(no_numbers(y));
            }
        }
        Ok(Chart::new(x, &ys.join(", "), Plot::Series { mark, series, categories }))
    }

    /// How many values of a column fall into each of `bins` equal ranges. Without a number, they get round edges.
    pub fn histogram(&self, name: &str, bins: Option<usize>) -> Result<Chart> {
        if let Some(bins) = bins.filter(|bins| !(1..=MAX_BINS).contains(bins)) {
            return Err(invalid!("a histogram has from 1 to {MAX_BINS} bins, not {bins}"));
        }
        let numbers = self.sample(name)?.numbers;
        numbers.iter().try_for_each(|&number| check_drawable(name, number))?;
        if numbers.is_empty() {
            return Err(no_numbers(name));
        }
        Ok(Chart::new(name, "count", Plot::Histogram { numbers, bins }))
    }

    /// The mean of `value` for each combination of `x` and `y`, as a color.
    pub fn heat_map(&self, x: &str, y: &str, value: &str) -> Result<Chart> {
        let ((xs, x_of), (ys, y_of)) = (self.categories(x)?, self.categories(y)?);
        let mut tiles = Vec::new();
        for Group { rows, .. } in self.groups(&[x.to_owned(), y.to_owned()])? {
            if let Some(mean) = self.sample_of(value, &rows)?.mean() {
                check_drawable(value, mean)?;
                tiles.push(Tile { x: x_of[rows[0]], y: y_of[rows[0]], value: mean });
            }
        }
        if tiles.is_empty() {
            return Err(no_numbers(value));
        }
        Ok(Chart::new(x, y, Plot::Heat { xs, ys, tiles, legend: value.to_owned() }))
    }
}

/// A value of a column as a number, unless it is missing.
fn drawable(column: &str, value: &Value) -> Result<Option<f64>> {
    let number = number_in(column, value)?;
    number.map_or(Ok(()), |number| check_drawable(column, number))?;
    Ok(number)
}

fn no_numbers(column: &str) -> crate::Error {
    invalid!("the column {} has no numbers to chart", quoted(column))
}

fn check_drawable(column: &str, number: f64) -> Result<()> {
    if number.is_nan() || number.abs() > 1e100 {
        return Err(invalid!("the column {} comes to {number:e}, which a chart cannot show", quoted(column)));
    }
    Ok(())
}
