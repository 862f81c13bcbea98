//! Groups of rows, and what they come to.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Name, Row, Sample, Table, Value, sort_by};
use crate::error::{invalid, quoted};
use crate::{Result, budget};

/// The rows that share some values.
pub struct Group {
    pub key: Vec<Value>,
    pub rows: Vec<usize>,
}

impl Table {
    /// The groups by some columns, in the order in which they first appear.
    pub(super) fn groups(&self, by: &[String]) -> Result<Vec<Group>> {
        let keys = self.select(by)?;
        let mut groups: Vec<Group> = Vec::new();
        let mut index = FxHashMap::default();
        let mut current = 0;
        for row in 0..self.len() {
            budget::spend(1)?;
            let key = || keys.columns.iter().map(|(_, column)| column.get(row));
            // Rows of a group mostly come together, so the last group is tried first.
            if !groups.get(current).is_some_and(|group| key().zip(&group.key).all(|(a, b)| a == *b)) {
                let key_text = Value::List(key().map(as_integer_if_whole).collect()).pack().to_string();
                current = *index.entry(key_text).or_insert(groups.len());
                if current == groups.len() {
                    groups.push(Group { key: key().collect(), rows: Vec::new() });
                }
            }
            groups[current].rows.try_reserve(1)?;
            groups[current].rows.push(row);
        }
        Ok(groups)
    }

    pub(super) fn sample_of(&self, name: &str, rows: &[usize]) -> Result<Sample> {
        let column = self.column(name)?;
        Sample::new(name, rows.iter().map(|&row| column.get(row)))
    }

    pub fn sample(&self, name: &str) -> Result<Sample> {
        Sample::new(name, self.values(name)?)
    }

    /// A row of statistics for each numeric column and each group.
    pub fn summary(&self, by: &[String]) -> Result<Self> {
        const HEADS: [&str; 12] =
            ["column", "count", "missing", "mean", "sd", "ci_low", "ci_high", "min", "q25", "median", "q75", "max"];
        let groups = self.groups(by)?;
        let numeric =
            self.columns.iter().filter(|(name, column)| column.is_numeric() && !by.iter().any(|key| **key == **name));
        // A key with the name of a statistic gets another, so that neither is lost.
        let heads: Vec<Name> = by
            .iter()
            .map(|key| if HEADS.contains(&key.as_str()) { format!("by_{key}").into() } else { key.as_str().into() })
            .chain(HEADS.map(Name::from))
            .collect();
        let mut summary = Self::default();
        for (name, _) in numeric {
            for Group { key, rows } in &groups {
                let mut values = key.clone();
                values.push(Value::Text((&**name).into()));
                values.extend(statistics(self.sample_of(name, rows)?));
                summary.push(heads.iter().cloned().zip(values).collect())?;
            }
        }
        Ok(summary)
    }

    /// The sum of a column: a number, or for maps such as censuses a map of sums.
    pub fn sum(&self, name: &str) -> Result<Value> {
        let mut total = None;
        let mut totals = BTreeMap::<Name, Value>::new();
        let mut has_maps = false;
        for value in self.values(name)? {
            match value {
                Value::Missing => {}
                Value::Map(entries) if total.is_none() => {
                    has_maps = true;
                    for (key, value) in entries.iter().filter(|(_, value)| !matches!(value, Value::Missing)) {
                        match totals.get_mut(key) {
                            Some(sum) => *sum = add(name, Some(sum), value)?,
                            None => drop(totals.insert(key.clone(), add(name, None, value)?)),
                        }
                    }
                }
                _ if has_maps => return Err(invalid!("the column {} has both maps and other values", quoted(name))),
                value => total = Some(add(name, total.as_ref(), &value)?),
            }
        }
        Ok(if has_maps { Value::from_map(totals) } else { total.unwrap_or(Value::Int(0)) })
    }

    /// A row for each distinct value of a column, or each key of its maps, with its count and share. The commonest is first.
    pub fn tally(&self, name: &str) -> Result<Self> {
        let mut counts: Vec<(Value, Value)> = if self.values(name)?.any(|value| matches!(value, Value::Map(_))) {
            let Value::Map(sums) = self.sum(name)? else { return Ok(Self::default()) };
            sums.iter().map(|(key, sum)| (Value::Text(key.as_str().into()), sum.clone())).collect()
        } else {
            self.groups(&[name.to_owned()])?
                .into_iter()
                .map(|group| (group.key[0].clone(), Value::Int(group.rows.len() as i64)))
                .collect()
        };
        sort_by(&mut counts, |a, b| b.1.compare(&a.1));
        let total: f64 = counts.iter().filter_map(|(_, count)| count.number()).sum();
        let row = |(value, count): (Value, Value)| -> Row {
            let share = Value::Float(count.number().unwrap_or(0.0) / total);
            vec![("value".into(), value), ("count".into(), count), ("share".into(), share)]
        };
        Self::from_rows(counts.into_iter().map(row))
    }
}

/// So that 1 and 1.0 fall into one group.
fn as_integer_if_whole(value: Value) -> Value {
    match value {
        Value::Float(float) if float == float as i64 as f64 => Value::Int(float as i64),
        other => other,
    }
}

/// The figures of a row of a summary, from its `count` on.
fn statistics(mut sample: Sample) -> Vec<Value> {
    let (low, high) = sample.interval().unzip();
    let mut figures = vec![sample.mean(), sample.sd(), low, high];
    figures.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(|share| sample.quantile(share)));
    let mut values = vec![Value::Int(sample.numbers.len() as i64), Value::Int(sample.missing as i64)];
    values.extend(figures.into_iter().map(|figure| figure.map_or(Value::Missing, Value::Float)));
    values
}

/// Integers stay exact for as long as they can.
fn add(column: &str, sum: Option<&Value>, value: &Value) -> Result<Value> {
    let number = value.number().ok_or_else(|| {
        invalid!("the column {} holds {}, which cannot be added up", quoted(column), quoted(&value.to_string()))
    })?;
    let sum = sum.unwrap_or(&Value::Int(0));
    let exact = match (sum, value) {
        (Value::Int(sum), Value::Int(int)) => sum.checked_add(*int),
        (Value::Int(sum), Value::Bool(truth)) => sum.checked_add(i64::from(*truth)),
        _ => None,
    };
    Ok(exact.map_or_else(|| Value::Float(sum.number().unwrap_or(0.0) + number), Value::Int))
}
