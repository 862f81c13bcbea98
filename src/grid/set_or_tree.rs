use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::{CellSet, CellSetBuilder, EditableSet, Quadtree, State, Word, check_coordinate};
use crate::error::invalid;
use crate::{Bounds, Result, budget, limits};

/// The words that go into a hash, beside the population and the bounds. A tree may have no end of them.
const HASHED_WORDS: usize = 1 << 12;

/// The cells of a pattern. How they are kept shows only in what is quick, and in what is too large to do.
#[derive(Clone, Debug)]
pub enum SetOrTree {
    Set(EditableSet),
    Tree(Arc<Tree>),
}

#[derive(Debug)]
pub struct Tree {
    nodes: Quadtree,
    /// The same cells, once something has needed them listed.
    listed: OnceLock<CellSet>,
}

impl Default for SetOrTree {
    fn default() -> Self {
        Self::Set(EditableSet::default())
    }
}

impl From<CellSet> for SetOrTree {
    fn from(cells: CellSet) -> Self {
        Self::Set(cells.into())
    }
}

impl From<Quadtree> for SetOrTree {
    fn from(nodes: Quadtree) -> Self {
        if nodes.population() == 0 {
            return Self::default();
        }
        Self::Tree(Arc::new(Tree { nodes, listed: OnceLock::new() }))
    }
}

impl SetOrTree {
    pub fn as_tree(&self) -> Option<&Quadtree> {
        if let Self::Tree(tree) = self { Some(&tree.nodes) } else { None }
    }

    /// Lends the cells as a tree, which is made if need be.
    pub fn with_tree<T>(&self, work: impl FnOnce(&Quadtree) -> Result<T>) -> Result<T> {
        match self {
            Self::Set(set) => work(&Quadtree::from_set(set.whole())?),
            Self::Tree(tree) => work(&tree.nodes),
        }
    }

    /// Refuses cells that are too many for anything that goes through them one by one.
    pub fn check_listable(&self) -> Result<()> {
        let limit = limits::PATTERN_WORDS as u64;
        if self.as_tree().is_some_and(|tree| tree.word_count() > limit) {
            return Err(invalid!(
                "the pattern's {} cells are too many to list: the limit is {limit} stretches of 64 squares; it can \
                 still be stepped, moved, cropped, and saved as .mc or .png",
                self.population()
            ));
        }
        Ok(())
    }

    pub fn listed(&self) -> Result<&CellSet> {
        let tree = match self {
            Self::Set(set) => return Ok(set.whole()),
            Self::Tree(tree) => tree,
        };
        if let Some(listed) = tree.listed.get() {
            return Ok(listed);
        }
        self.check_listable()?;
        let mut builder = CellSetBuilder::default();
        for word in tree.nodes.words(self.bounds()) {
            budget::spend(4)?;
            builder.push(word)?;
        }
        let listed = builder.finish()?;
        Ok(tree.listed.get_or_init(|| listed))
    }

    pub fn editable(&mut self) -> Result<&mut EditableSet> {
        match self {
            Self::Set(set) => Ok(set),
            Self::Tree(_) => {
                *self = self.listed()?.clone().into();
                self.editable()
            }
        }
    }

    /// The occupied words in reading order: all that reach into `window`, and maybe others beside it.
    pub fn words(&self, window: Bounds) -> Box<dyn Iterator<Item = Word> + Send + Sync + '_> {
        match self {
            Self::Set(set) => Box::new(set.whole().words_beside(window)),
            Self::Tree(tree) => Box::new(tree.nodes.words(window)),
        }
    }

    pub fn population(&self) -> u128 {
        match self {
            Self::Set(set) => set.population().into(),
            Self::Tree(tree) => tree.nodes.population(),
        }
    }

    /// How many cells are in a live state.
    pub fn count(&self, state: State) -> u128 {
        match self {
            Self::Set(set) => set.whole().count(state).into(),
            Self::Tree(tree) => tree.nodes.count(state),
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Set(set) => set.whole().bounds(),
            Self::Tree(tree) => tree.nodes.bounds(),
        }
    }

    pub fn get(&self, row: i64, col: i64) -> State {
        match self {
            Self::Set(set) => set.get(row, col),
            Self::Tree(tree) => tree.nodes.get(row, col),
        }
    }

    /// The highest state of any cell, and at least X.
    pub fn highest_state(&self) -> State {
        match self {
            Self::Set(set) => set.whole().highest_state(),
            Self::Tree(tree) => tree.nodes.highest_state(),
        }
    }

    pub fn shifted(&self, rows: i64, cols: i64) -> Result<Self> {
        match self {
            Self::Set(set) => set.whole().shifted(rows, cols).map(Self::from),
            Self::Tree(tree) => tree.nodes.shifted(rows, cols).map(Self::from),
        }
    }

    /// The same cells with the corner of their bounds at a square.
    pub fn at(&self, row: i64, col: i64) -> Result<Self> {
        let Bounds { top, left, .. } = self.bounds();
        self.shifted(check_coordinate(row)? - top, check_coordinate(col)? - left)
    }
}

impl PartialEq for SetOrTree {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Set(ours), Self::Set(theirs)) => ours.whole() == theirs.whole(),
            (Self::Tree(ours), Self::Tree(theirs)) => ours.nodes == theirs.nodes,
            _ => self.words(self.bounds()).eq(other.words(other.bounds())),
        }
    }
}

impl Hash for SetOrTree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let bounds = self.bounds();
        (self.population(), bounds).hash(state);
        self.words(bounds).take(HASHED_WORDS).for_each(|word| word.hash(state));
    }
}
