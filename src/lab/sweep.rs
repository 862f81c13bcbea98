//! The plan of a sweep: which trial has which parameters. Seeded trials depend on it, so it must not change.

use super::{Name, Row, Table, Value, sort_by};
use crate::error::{invalid, quoted};
use crate::{Result, limits};

/// So many trials for each combination of parameters. The last parameter varies fastest.
pub struct Sweep {
    /// Each parameter with its values, in alphabetical order.
    axes: Vec<(Name, Vec<Value>)>,
    repeats: u64,
    pub total: u64,
}

impl Sweep {
    pub fn new(axes: Vec<(Name, Vec<Value>)>, repeats: u64) -> Result<Self> {
        if let Some((name, _)) = axes.iter().find(|(_, values)| values.is_empty()) {
            return Err(invalid!("the parameter {} has no values", quoted(name)));
        }
        let total = axes.iter().fold(repeats, |total, (_, values)| total.saturating_mul(values.len() as u64));
        let limit = limits::TRIALS;
        if total > limit {
            return Err(invalid!("a sweep has at most {limit} trials, not {total}"));
        }
        Ok(Self { axes, repeats, total })
    }

    /// Which of its values each parameter has in a trial.
    pub fn choices(&self, trial: u64) -> impl Iterator<Item = usize> {
        let mut stride = self.total;
        self.axes.iter().map(move |(_, values)| {
            stride /= values.len() as u64;
            (trial / stride) as usize % values.len()
        })
    }

    pub fn parameters(&self, trial: u64) -> Row {
        self.axes
            .iter()
            .zip(self.choices(trial))
            .map(|((name, values), choice)| (name.clone(), values[choice].clone()))
            .collect()
    }

    /// Refuses a result that has the name of a parameter.
    pub fn check(&self, is_returned: impl Fn(&str) -> bool) -> Result<()> {
        match self.axes.iter().find(|(name, _)| is_returned(name)) {
            Some((name, _)) => Err(invalid!("{} is a parameter, so a trial cannot return it too", quoted(name))),
            None => Ok(()),
        }
    }

    /// The parameters of each row's trial, and then the `results` in alphabetical order.
    pub fn table(&self, mut results: Table, trial_of: &dyn Fn(usize) -> u64) -> Result<Table> {
        let mut table = Table::blank(results.len());
        for (axis, (name, values)) in self.axes.iter().enumerate() {
            let value = |row: usize| Ok(values[self.choices(trial_of(row)).nth(axis).unwrap_or(0)].clone());
            table = table.with_column::<crate::Error>(name, value)?;
        }
        sort_by(&mut results.columns, |a, b| a.0.cmp(&b.0));
        table.columns.append(&mut results.columns);
        Ok(table)
    }

    /// A text that differs between any two plans.
    pub fn signature(&self) -> String {
        let axes: serde_json::Value = self
            .axes
            .iter()
            .map(|(name, values)| (&**name, values.iter().map(Value::pack).collect::<Vec<_>>()))
            .collect();
        format!("{} {axes}", self.repeats)
    }
}
