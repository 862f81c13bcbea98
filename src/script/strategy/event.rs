use std::sync::Arc;

/// What a strategy does besides moving.
pub enum Event<'a> {
    /// It printed this line.
    Printed(&'a str),
    /// It used something random, so its play depends on the seed.
    UsedRandom,
    /// It is built in, and had no budget left to choose its move.
    RanOutOfBudget,
}

pub type Listener = Arc<dyn Fn(Event<'_>) + Send + Sync>;
