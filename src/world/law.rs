//! What boards and patterns have in common besides cells: a rule, and a count of generations.

use crate::error::invalid;
use crate::{Result, Rule, limits};

/// A rule, and whether anyone asked for it. One that nobody did gives way to Immigration when an O appears.
#[derive(Clone, Debug)]
pub struct Law {
    pub rule: Rule,
    pub chosen: bool,
}

impl Default for Law {
    fn default() -> Self {
        Self::usual(false)
    }
}

impl Law {
    pub fn usual(has_o: bool) -> Self {
        Self { rule: if has_o { Rule::IMMIGRATION } else { Rule::CONWAY }, chosen: false }
    }

    pub fn chosen(rule: Rule, has_o: bool) -> Result<Self> {
        Self { rule, chosen: true }.admitting(has_o)
    }

    /// The law for cells that may now include an O.
    pub fn admitting(&self, has_o: bool) -> Result<Self> {
        match self {
            _ if !has_o || self.rule.colors() == 2 => Ok(self.clone()),
            Self { chosen: false, .. } => Ok(Self::usual(true)),
            Self { rule, .. } => {
                Err(invalid!("the rule {rule} has one color, so it cannot run O cells; immigration can"))
            }
        }
    }

    /// The law for two patterns put together.
    pub fn joined(&self, other: &Self) -> Result<Self> {
        if self.chosen && other.chosen && self.rule != other.rule {
            return Err(invalid!("one pattern has the rule {} and the other has {}", self.rule, other.rule));
        }
        Ok(if self.chosen { self } else { other }.clone())
    }
}

/// The generation number that many generations on, if it is within the limit.
pub fn later(generation: u64, generations: u64) -> Result<u64> {
    let limit = limits::GENERATION;
    let sum = generation.checked_add(generations).filter(|&sum| sum <= limit);
    sum.ok_or_else(|| invalid!("a generation number is at most {limit}"))
}
