use crate::error::invalid;
use crate::grid::State;
use crate::{Result, Rule};

/// A world's rule, and whether anyone chose it. If nobody did, it is Conway's until an O appears, and then Immigration.
#[derive(Clone, Debug)]
pub struct RuleChoice {
    pub rule: Rule,
    is_chosen: bool,
    /// The seed of a board's chances, and whether anyone chose that.
    pub noise: u64,
    pub is_noise_chosen: bool,
}

impl Default for RuleChoice {
    fn default() -> Self {
        Self::default_for(State::X)
    }
}

impl RuleChoice {
    /// The rule that cells up to the `highest` state get if nobody chooses one.
    pub fn default_for(highest: State) -> Self {
        let rule = if highest.index() < Rule::CONWAY.states() { Rule::CONWAY } else { Rule::IMMIGRATION };
        Self { rule, is_chosen: false, noise: 0, is_noise_chosen: false }
    }

    /// With a rule that someone chose.
    pub fn with_rule(&self, rule: Rule) -> Self {
        Self { rule, is_chosen: true, ..*self }
    }

    /// The rule once the world has cells up to the `highest` state. It is an error if a chosen rule lacks that state.
    pub fn admitting(&self, highest: State) -> Result<Self> {
        let rule = &self.rule;
        if highest.index() < rule.states() {
            Ok(self.clone())
        } else if highest > State::O {
            let last = rule.states() - 1;
            Err(invalid!("the rule {rule} has the states 0 to {last}, so it cannot run cells in state {}", highest.0))
        } else if self.is_chosen {
            Err(invalid!("the rule {rule} has one color, so it cannot run O cells; immigration can"))
        } else {
            Ok(Self { rule: Rule::IMMIGRATION, ..*self })
        }
    }

    /// The rule for two patterns put together.
    pub fn joined(&self, other: &Self) -> Result<Self> {
        if self.is_chosen && other.is_chosen && !self.rule.does_same_as(&other.rule) {
            return Err(invalid!("one pattern has the rule {} and the other has {}", self.rule, other.rule));
        }
        Ok(if self.is_chosen { self.clone() } else { other.clone() })
    }
}
