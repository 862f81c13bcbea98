//! What an engine offers. A stepper keeps the cells in a layout of its own, which may be slow to convert from, so it also
//! answers the questions that settling asks every few generations.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::Result;
use crate::grid::{CellSet, CellSetBuilder, Grid, Placed};

/// The usual generations between two looks for a board's repeat, and the fewest.
pub const STRIDE: u64 = 32;

/// What the chances of a board's cells follow from, besides their squares.
#[derive(Clone, Copy, Default)]
pub struct Noise {
    pub seed: u64,
    pub generation: u64,
}

/// A world while it runs.
pub trait Stepper {
    /// How the rest of the crate stores its cells.
    type Cells;

    /// Works out some generations, and charges them to the budget.
    fn step(&mut self, generations: u64) -> Result<()>;

    fn cells(&self) -> Result<Self::Cells>;
}

/// A pattern while it runs.
pub trait PatternStepper: Stepper<Cells = CellSet> {
    fn population(&self) -> u64;

    /// One or two, if this generation is known to be like the one so many before it. Then so is every later one.
    fn repeats_after(&self) -> Option<u64>;

    fn saved(&self) -> Result<Saved>;

    /// After a single step, adds its occupied squares. It may leave out any that were occupied a step or two before.
    fn push_new_squares(&self, builder: &mut CellSetBuilder) -> Result<()> {
        builder.push_shifted(&self.cells()?, 0, 0)
    }

    /// If all else has come to rest, takes out its ships.
    fn take_ships(&mut self) -> Result<Option<AtRest>> {
        Ok(None)
    }

    /// Whether its cells are just those of some parts.
    fn is_made_of(&mut self, parts: &[Placed]) -> Result<bool> {
        Ok(self.cells()? == Placed::union(parts)?)
    }
}

/// What is known of a pattern in which only ships move.
pub struct AtRest {
    /// Each repeats, and none acts on another of its velocity.
    pub ships: Vec<CellSet>,
    /// For just how long it has been so, if the stepper can tell.
    pub generations: Option<u64>,
}

/// A pattern at some generation, in little memory. Each call starts a stepper from there.
pub type Saved = Box<dyn Fn() -> Result<Box<dyn PatternStepper>>>;

/// A board while it runs. An engine writes the first three methods, and the rest follow from them.
pub trait BoardStepper: Stepper<Cells = Grid> {
    /// One of the blocks of memory that hold the cells, or `None` past the last. Two generations of a board must have
    /// the same blocks exactly when they have the same cells.
    fn block(&self, index: usize) -> Option<&[u64]>;

    /// A second stepper like this one, with the cells of a snapshot.
    fn restored(&self, snapshot: &Snapshot) -> Result<Box<dyn BoardStepper>>;

    /// As [`Stepper::cells`], but free to give up its own memory first.
    fn into_cells(self: Box<Self>) -> Result<Grid>;

    /// The most generations that should pass between two looks for a repeat: a power of two. It can be longer where the
    /// stepper notices sleep by itself, which leaves those looks only rare periods.
    fn longest_stride(&self) -> u64 {
        STRIDE
    }

    /// Takes some generations. It may notice *sleep*: the first that is like the one two before it. Then it stops there,
    /// and says how many it took. It must have taken one before, to have something to compare with.
    fn step_until_asleep(&mut self, generations: u64) -> Result<Option<u64>> {
        self.step(generations).map(|()| None)
    }

    /// Whether the last step showed that no cell can change, whatever the chances. An engine that runs no rule with
    /// chance need not tell.
    fn is_frozen(&self) -> bool {
        false
    }

    /// A hash of the cells. Equal boards have equal ones, but only [`BoardStepper::matches`] is proof.
    fn fingerprint(&self) -> u64 {
        blocks(self).fold(0, |hash, block| xxh3_64_with_seed(bytemuck::cast_slice(block), hash))
    }

    fn snapshot_len(&self) -> usize {
        blocks(self).map(<[u64]>::len).sum()
    }

    fn snapshot(&self) -> Result<Vec<u64>> {
        let mut words = Vec::new();
        words.try_reserve_exact(self.snapshot_len())?;
        self.append_snapshot(&mut words);
        Ok(words)
    }

    /// Adds one to some words, which should have room for it.
    fn append_snapshot(&self, words: &mut Vec<u64>) {
        blocks(self).for_each(|block| words.extend_from_slice(block));
    }

    fn matches(&self, snapshot: &Snapshot) -> bool {
        let mut rest = snapshot;
        blocks(self).all(|block| rest.split_off(..block.len()) == Some(block))
    }

    /// Whether it has the same cells as another stepper of the same board.
    fn equals(&self, other: &dyn BoardStepper) -> bool {
        blocks(self).eq(blocks(other))
    }
}

/// The blocks of a [`BoardStepper`] at some generation, one after another.
pub type Snapshot = [u64];

fn blocks(stepper: &(impl BoardStepper + ?Sized)) -> impl Iterator<Item = &[u64]> {
    (0..).map_while(|index| stepper.block(index))
}
