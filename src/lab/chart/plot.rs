//! What a chart shows, before it is drawn.

use std::sync::Arc;

use crate::Result;
use crate::error::{invalid, quoted};
use crate::lab::{Fit, Model, Sample};

#[derive(Clone, Debug)]
pub struct Chart {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub(super) plot: Arc<Plot>,
    /// Of x and of y.
    pub(super) is_log: [bool; 2],
    /// One for each series, or none.
    pub(super) fits: Vec<Fit>,
}

#[derive(Debug)]
pub enum Plot {
    /// With `categories`, each x is an index into them.
    Series {
        mark: Mark,
        series: Vec<Series>,
        categories: Vec<String>,
    },
    Histogram {
        numbers: Vec<f64>,
        bins: Option<usize>,
    },
    Heat {
        xs: Vec<String>,
        ys: Vec<String>,
        tiles: Vec<Tile>,
        legend: String,
    },
}

/// How a series is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Through the mean at each x.
    Line,
    /// Up to the mean at each x.
    Bar,
    /// For each point.
    Dot,
}

#[derive(Debug)]
pub struct Series {
    pub name: Option<String>,
    pub points: Vec<[f64; 2]>,
}

/// What one mark stands for: a point, or a mean with the ends of its 95% interval.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub x: f64,
    pub y: f64,
    pub low: f64,
    pub high: f64,
}

/// The value at one column and row of a heat map.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub x: usize,
    pub y: usize,
    pub value: f64,
}

impl Series {
    /// But for dots, the points must be in the order of x.
    pub fn estimates(&self, mark: Mark) -> impl Iterator<Item = Estimate> {
        self.points.chunk_by(move |a, b| mark != Mark::Dot && a[0] == b[0]).map(|points| {
            let [x, y] = points[0];
            if points.len() == 1 {
                return Estimate { x, y, low: y, high: y };
            }
            let sample = Sample { numbers: points.iter().map(|&[_, y]| y).collect(), missing: 0 };
            let (low, high) = sample.interval().unwrap_or((y, y));
            Estimate { x, y: sample.mean().unwrap_or(y), low, high }
        })
    }
}

impl Chart {
    pub(super) fn new(x: &str, y: &str, plot: Plot) -> Self {
        let (x_label, y_label) = (x.to_owned(), y.to_owned());
        Self { title: String::new(), x_label, y_label, plot: Arc::new(plot), is_log: [false; 2], fits: Vec::new() }
    }

    /// Whether its x axis has labels in place of numbers.
    pub fn has_categories(&self) -> bool {
        matches!(&*self.plot, Plot::Series { categories, .. } if !categories.is_empty())
    }

    /// Whether its axes have a place for a point.
    pub(super) fn shows(&self, x: f64, y: f64) -> bool {
        (!self.is_log[0] || x > 0.0) && (!self.is_log[1] || y > 0.0)
    }

    /// Makes the axes `x`, `y` or `xy` logarithmic, and returns how many points that leaves out.
    pub fn set_log(&mut self, axes: &str) -> Result<usize> {
        if !["x", "y", "xy"].contains(&axes) {
            return Err(invalid!("the logarithmic axes are \"x\", \"y\" or \"xy\", not {}", quoted(axes)));
        }
        self.is_log = [self.is_log[0] || axes.contains('x'), self.is_log[1] || axes.contains('y')];
        let is_shown: Vec<bool> = match &*self.plot {
            Plot::Heat { .. } => return Err(invalid!("a heat map has no axis that could be logarithmic")),
            _ if self.is_log[0] && self.has_categories() => {
                return Err(invalid!("the x axis has labels, not numbers, so only \"y\" can be logarithmic"));
            }
            Plot::Series { mark, series, .. } => {
                series.iter().flat_map(|series| series.estimates(*mark)).map(|it| self.shows(it.x, it.y)).collect()
            }
            Plot::Histogram { numbers, .. } => numbers.iter().map(|&number| self.shows(number, 1.0)).collect(),
        };
        if !is_shown.contains(&true) {
            return Err(invalid!("a logarithmic axis shows only what is above 0, and none of the points is"));
        }
        Ok(is_shown.into_iter().filter(|is_shown| !is_shown).count())
    }

    /// Fits a model to the points of each series, and returns how many those leave out.
    pub fn set_fit(&mut self, model: Model) -> Result<usize> {
        let series = match &*self.plot {
            Plot::Series { series, .. } if !self.has_categories() => series,
            _ => return Err(invalid!("a fit needs a line chart or a scatter chart with numbers on both axes")),
        };
        let fit = |Series { name, points }: &Series| {
            Fit::new(points, model).map_err(|error| match name {
                Some(name) => invalid!("for {}, {error}", quoted(name)),
                None => error,
            })
        };
        self.fits = series.iter().map(fit).collect::<Result<_>>()?;
        Ok(self.fits.iter().map(|fit| fit.left_out).sum())
    }
}
