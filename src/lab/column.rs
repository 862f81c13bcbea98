use super::Value;
use crate::Result;
use crate::grid::zeros;

const MISSING: u8 = 0;
const BOOL: u8 = 1;
const INT: u8 = 2;
const FLOAT: u8 = 3;
const OTHER: u8 = 4;

/// The values under one name, at nine bytes a number, since there can be many millions.
#[derive(Clone, Debug, Default)]
pub struct Column {
    kinds: Vec<u8>,
    /// A number's bits, or an index into `others`.
    bits: Vec<u64>,
    others: Vec<Value>,
}

impl Column {
    /// `len` missing values.
    pub fn new(len: usize) -> Result<Self> {
        Ok(Self { kinds: zeros(len)?, bits: zeros(len)?, others: Vec::new() })
    }

    pub fn from_values(values: impl ExactSizeIterator<Item = Value>) -> Result<Self> {
        let mut column = Self::new(values.len())?;
        values.enumerate().try_for_each(|(row, value)| column.set(row, value))?;
        Ok(column)
    }

    /// Adds missing values until there are `len`.
    pub fn grow(&mut self, len: usize) -> Result<()> {
        let more = len.saturating_sub(self.kinds.len());
        self.kinds.try_reserve(more)?;
        self.bits.try_reserve(more)?;
        self.kinds.resize(self.kinds.len() + more, MISSING);
        self.bits.resize(self.kinds.len(), 0);
        Ok(())
    }

    pub fn get(&self, row: usize) -> Value {
        let bits = self.bits[row];
        match self.kinds[row] {
            BOOL => Value::Bool(bits != 0),
            INT => Value::Int(bits as i64),
            FLOAT => Value::Float(f64::from_bits(bits)),
            OTHER => self.others[bits as usize].clone(),
            _ => Value::Missing,
        }
    }

    /// NaN counts as missing.
    pub fn is_missing(&self, row: usize) -> bool {
        self.kinds[row] == MISSING || self.kinds[row] == FLOAT && f64::from_bits(self.bits[row]).is_nan()
    }

    pub fn set(&mut self, row: usize, value: Value) -> Result<()> {
        let (kind, bits) = match value {
            Value::Missing => (MISSING, 0),
            Value::Bool(truth) => (BOOL, truth.into()),
            Value::Int(int) => (INT, int as u64),
            Value::Float(float) => (FLOAT, float.to_bits()),
            other => {
                // A parameter is the same for a long stretch of trials, which can all share it.
                if !matches!(other, Value::Text(_)) || self.others.last() != Some(&other) {
                    self.others.try_reserve(1)?;
                    self.others.push(other);
                }
                (OTHER, self.others.len() as u64 - 1)
            }
        };
        self.kinds[row] = kind;
        self.bits[row] = bits;
        Ok(())
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = Value> {
        (0..self.kinds.len()).map(|row| self.get(row))
    }

    /// Whether it holds nothing but numbers, truth values and gaps.
    pub fn is_numeric(&self) -> bool {
        self.others.is_empty()
    }
}
