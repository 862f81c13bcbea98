//! Least squares.

use std::str::FromStr;

use super::stats::{number_in, student_975};
use super::{Sample, Table};
use crate::error::{invalid, quoted};
use crate::{Error, Result};

/// What is taken to be a straight line. Logarithms are natural ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    Linear,
    /// The logarithm of y against that of x.
    Power,
    /// The logarithm of y against x.
    Exponential,
}

impl FromStr for Model {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "linear" => Ok(Self::Linear),
            "power" => Ok(Self::Power),
            "exponential" => Ok(Self::Exponential),
            _ => Err(invalid!("a model is linear, power or exponential, not {}", quoted(text))),
        }
    }
}

impl Model {
    /// The point as the line is fitted to it, unless it has no logarithm.
    fn straightened(self, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
        match self {
            Self::Linear => Some([x, y]),
            Self::Power => (x > 0.0 && y > 0.0).then(|| [x.ln(), y.ln()]),
            Self::Exponential => (y > 0.0).then(|| [x, y.ln()]),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub model: Model,
    pub slope: f64,
    pub intercept: f64,
    /// The share of the variance that the line explains, if there is any.
    pub r2: Option<f64>,
    /// Half of Student's 95% interval for the slope.
    pub margin: f64,
    /// How many points had no logarithm.
    pub left_out: usize,
}

impl Fit {
    pub fn new(points: &[[f64; 2]], model: Model) -> Result<Self> {
        let (xs, ys): (Vec<f64>, Vec<f64>) =
            points.iter().filter_map(|&point| model.straightened(point)).map(|[x, y]| (x, y)).unzip();
        let (count, left_out) = (xs.len(), points.len() - xs.len());
        if count < 3 {
            let besides = if left_out > 0 { format!(", besides {left_out} with no logarithm") } else { String::new() };
            return Err(invalid!("a fit needs at least 3 points, and there are {count}{besides}"));
        }
        if xs.iter().all(|&x| x == xs[0]) {
            return Err(invalid!("a fit needs more than one value of x, and all {count} points have the same"));
        }
        let ((mean_x, xs), (mean_y, ys)) = (centered(xs), centered(ys));
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let (spread_x, spread_y) = (dot(&xs, &xs), dot(&ys, &ys));
        let slope = dot(&xs, &ys) / spread_x;
        let unexplained: f64 = xs.iter().zip(&ys).map(|(x, y)| (y - slope * x).powi(2)).sum();
        let margin = student_975(count - 2) * (unexplained / (count - 2) as f64 / spread_x).sqrt();
        if ![spread_x, spread_y, margin].into_iter().all(f64::is_finite) {
            return Err(invalid!("the numbers are too large, or too close together, to fit a line to"));
        }
        let r2 = (spread_y > 0.0).then(|| (1.0 - unexplained / spread_y).max(0.0));
        Ok(Self { model, slope, intercept: mean_y - slope * mean_x, r2, margin, left_out })
    }

    /// The y that it gives at `x`.
    pub fn at(&self, x: f64) -> f64 {
        match self.model {
            Model::Linear => self.intercept + self.slope * x,
            Model::Power => (self.intercept + self.slope * x.ln()).exp(),
            Model::Exponential => (self.intercept + self.slope * x).exp(),
        }
    }
}

/// The mean of some numbers, and how far each is from it. Sums of these lose no digits to a large mean.
fn centered(numbers: Vec<f64>) -> (f64, Vec<f64>) {
    let sample = Sample { numbers, missing: 0 };
    let mean = sample.mean().unwrap_or_default();
    (mean, sample.numbers.into_iter().map(|number| number - mean).collect())
}

impl Table {
    /// The numbers of two columns, from the rows that have both.
    pub fn points(&self, x: &str, y: &str) -> Result<Vec<[f64; 2]>> {
        let mut points = Vec::new();
        points.try_reserve_exact(self.len())?;
        for (x_value, y_value) in self.values(x)?.zip(self.values(y)?) {
            if let (Some(x), Some(y)) = (number_in(x, &x_value)?, number_in(y, &y_value)?) {
                points.push([x, y]);
            }
        }
        Ok(points)
    }
}
