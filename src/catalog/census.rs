use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::PATTERNS;
use crate::world::Object;
use crate::{Board, Pattern, Result, World};

/// How many there are of each object, by its name, or its apgcode if it has no name. Groups of cells
/// that do not repeat on their own within 256 generations are counted as `other`.
pub type Census = BTreeMap<String, u64>;

static NAMES: LazyLock<FxHashMap<&str, &str>> =
    LazyLock::new(|| PATTERNS.iter().filter_map(|entry| Some((entry.apgcode()?, entry.name()))).collect());

fn tally(objects: Vec<Object>) -> Census {
    let mut census = Census::new();
    for Object { apgcode, .. } in objects {
        let name = apgcode.as_deref().map_or("other", |apgcode| NAMES.get(apgcode).unwrap_or(&apgcode));
        *census.entry(name.to_owned()).or_default() += 1;
    }
    census
}

impl Pattern {
    /// Counts the [objects](Pattern::objects) as they are now. Usually one settles the pattern first.
    ///
    /// ```
    /// let census = "XX-XX--XXX\nXX-XX-----".parse::<lifeloom::Pattern>()?.census()?;
    /// assert_eq!((census["block"], census["blinker"]), (2, 1));
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn census(&self) -> Result<Census> {
        self.inventory().map(tally)
    }
}

impl Board {
    /// Counts the objects as [`Pattern::census`] does, joining them across the seams of a doughnut.
    pub fn census(&self) -> Result<Census> {
        self.inventory().map(tally)
    }
}

impl World {
    /// Counts the objects: see [`Pattern::census`] and [`Board::census`].
    pub fn census(&self) -> Result<Census> {
        match self {
            Self::Board(board) => board.census(),
            Self::Pattern(pattern) => pattern.census(),
        }
    }
}
