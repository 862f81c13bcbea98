use std::collections::BTreeMap;
use std::convert::identity;
use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Entry, PATTERNS};
use crate::error::{invalid, quoted};
use crate::world::Object;
use crate::{Board, Pattern, Result, World};

/// How many there are of each object, by its name, or its apgcode if it has no name. Groups of cells
/// that do not repeat on their own within 256 generations are counted as `other`.
pub type Census = BTreeMap<String, u64>;

static NAMES: LazyLock<FxHashMap<&str, &str>> =
    LazyLock::new(|| PATTERNS.iter().filter_map(|entry| Some((entry.apgcode()?, entry.name()))).collect());

const OTHER: &str = "other";

fn name_of(apgcode: &str) -> &str {
    NAMES.get(apgcode).unwrap_or(&apgcode)
}

/// What a census calls an object, from any of its names or its apgcode. A mistyped name must not count as none.
fn key(name: &str) -> Result<&str> {
    if name == OTHER || Pattern::is_apgcode(name) {
        return Ok(name_of(name));
    }
    let entry = Entry::find(name)?;
    let uncounted =
        || invalid!("a census counts still lifes, oscillators and spaceships, and {} is none", quoted(name));
    entry.apgcode().map(name_of).ok_or_else(uncounted)
}

fn tally<K: for<'a> From<&'a str> + Ord, V>(objects: Vec<Object>, value: fn(u64) -> V) -> BTreeMap<K, V> {
    // Most are of a few kinds, and each kind need be named only once.
    let mut counts = FxHashMap::<_, u64>::with_capacity_and_hasher(14, FxBuildHasher);
    objects.iter().for_each(|object| *counts.entry(object.apgcode()).or_default() += 1);
    let mut census = BTreeMap::new();
    census.extend(counts.into_iter().map(|(apgcode, count)| (apgcode.map_or(OTHER, name_of).into(), value(count))));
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
        Ok(tally(self.inventory()?, identity))
    }
}

impl Board {
    /// Counts the objects as [`Pattern::census`] does, joining them across the seams of a doughnut.
    pub fn census(&self) -> Result<Census> {
        Ok(tally(self.inventory()?, identity))
    }
}

impl World {
    /// Counts the objects: see [`Pattern::census`] and [`Board::census`].
    pub fn census(&self) -> Result<Census> {
        self.census_as(identity)
    }

    /// With other keys and values, so that a script need not convert them.
    pub(crate) fn census_as<K: for<'a> From<&'a str> + Ord, V>(&self, value: fn(u64) -> V) -> Result<BTreeMap<K, V>> {
        let objects = match self {
            Self::Board(board) => board.inventory(),
            Self::Pattern(pattern) => pattern.inventory(),
        };
        Ok(tally(objects?, value))
    }

    /// How many of one object there are.
    pub(crate) fn census_of(&self, name: &str) -> Result<u64> {
        let key = key(name)?;
        Ok(self.census()?.get(key).copied().unwrap_or(0))
    }
}
