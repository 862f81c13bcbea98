//! Statistics of one column.

use super::{Value, brief};
use crate::Result;
use crate::error::{invalid, quoted};

/// The numbers among some values, and how many were missing.
pub struct Sample {
    pub numbers: Vec<f64>,
    pub missing: usize,
}

/// A value as a number, unless it is missing or NaN. Text and the like are an error, which names the `column`.
pub fn number_in(column: &str, value: &Value) -> Result<Option<f64>> {
    match value.number() {
        None if *value != Value::Missing => {
            Err(invalid!("the column {} holds {}, which is not a number", quoted(column), quoted(&brief(value))))
        }
        number => Ok(number.filter(|number| !number.is_nan())),
    }
}

impl Sample {
    pub fn new(column: &str, values: impl ExactSizeIterator<Item = Value>) -> Result<Self> {
        let mut sample = Self { numbers: Vec::new(), missing: 0 };
        sample.numbers.try_reserve_exact(values.len())?;
        for value in values {
            match number_in(column, &value)? {
                Some(number) => sample.numbers.push(number),
                None => sample.missing += 1,
            }
        }
        Ok(sample)
    }

    pub fn mean(&self) -> Option<f64> {
        // A second pass over what is left makes up for the rounding in the first.
        let count = self.numbers.len() as f64;
        let rough = self.numbers.iter().sum::<f64>() / count;
        let rest =
            if rough.is_finite() { self.numbers.iter().map(|number| number - rough).sum::<f64>() / count } else { 0.0 };
        (count > 0.0).then_some(rough + rest)
    }

    /// The standard deviation, with n − 1 below the line.
    pub fn sd(&self) -> Option<f64> {
        if self.numbers.len() < 2 {
            return None;
        }
        let mean = self.mean()?;
        let squares: f64 = self.numbers.iter().map(|number| (number - mean).powi(2)).sum();
        Some((squares / (self.numbers.len() - 1) as f64).sqrt())
    }

    /// Student's 95% interval for the mean.
    pub fn interval(&self) -> Option<(f64, f64)> {
        let mean = self.mean()?;
        let half = self.sd()? * student_975(self.numbers.len() - 1) / (self.numbers.len() as f64).sqrt();
        Some((mean - half, mean + half))
    }

    /// The value that `share` of the way up the sorted numbers has, between two of them if need be.
    pub fn quantile(&mut self, share: f64) -> Option<f64> {
        let place = share * self.numbers.len().checked_sub(1)? as f64;
        let (_, &mut low, above) = self.numbers.select_nth_unstable_by(place as usize, f64::total_cmp);
        match above.iter().copied().min_by(f64::total_cmp) {
            Some(high) if place.fract() > 0.0 => Some(low + (high - low) * place.fract()),
            _ => Some(low),
        }
    }
}

/// The 97.5% point of Student's t: tabulated at first, and then by Fisher's series, good to 1 in 10⁵.
pub fn student_975(freedom: usize) -> f64 {
    const FIRST: [f64; 9] =
        [12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582, 2.446_912, 2.364_624, 2.306_004, 2.262_157];
    const SERIES: [f64; 5] = [1.959_963_985, 2.372_271_230, 2.822_498_616, 2.555_849_680, 1.589_534_053];
    FIRST
        .get(freedom - 1)
        .copied()
        .unwrap_or_else(|| SERIES.iter().rev().fold(0.0, |sum, term| sum / freedom as f64 + term))
}

#[cfg(test)]
mod tests {
    #[test]
    fn students_t_matches_the_published_table() {
        for (freedom, published) in [(1, 12.706), (9, 2.262), (10, 2.228), (20, 2.086), (30, 2.042), (120, 1.980)] {
            assert!((super::student_975(freedom) - published).abs() < 5e-4);
        }
    }
}
