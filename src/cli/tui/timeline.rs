//! The world in the viewer: where it has been, and where it is going.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use crate::error::invalid;
use crate::{Result, World};

/// Bytes, roughly, of the earlier generations that are kept to step back to.
const MEMORY: u64 = 128 << 20;
const PATTERN_BYTES_PER_CELL: u64 = 16;
const MAX_KEPT: u64 = 1024;

pub struct Timeline {
    pub world: World,
    /// The world as it was opened or last edited. Any generation since can be worked out from it.
    origin: World,
    kept: VecDeque<World>,
    /// The generation and population of each recent frame.
    pub populations: VecDeque<(u64, u64)>,
    /// How many generations from the origin a cycle has been looked for, or is being. It is 0 after an edit.
    searched: u64,
    search: Option<Search>,
    cycle: Option<Cycle>,
}

/// What a search has found, once it is over.
type Search = Arc<OnceLock<Option<Cycle>>>;

#[derive(Clone, Copy)]
struct Cycle {
    first_generation: u64,
    period: u64,
}

impl Timeline {
    pub fn new(world: World) -> Self {
        let populations = [(world.generation(), world.population())].into();
        Self {
            origin: world.clone(),
            world,
            kept: VecDeque::new(),
            populations,
            searched: 0,
            search: None,
            cycle: None,
        }
    }

    pub fn population(&self) -> u64 {
        self.populations.back().map_or(0, |&(_, population)| population)
    }

    /// Starts again from an edited world.
    pub fn restart(&mut self, world: World) {
        // A search that is still running is waited out, so that drawing cannot pile them up.
        *self = Self { search: self.search.take(), ..Self::new(world) };
    }

    fn arrive(&mut self, world: World) {
        self.populations.retain(|&(generation, _)| generation < world.generation());
        self.populations.push_back((world.generation(), world.population()));
        self.populations.drain(..self.populations.len().saturating_sub(MAX_KEPT as usize));
        self.world = world;
    }

    pub fn step(&mut self, generations: u64) -> Result<()> {
        let next = self.world.after(generations)?;
        let bytes = match &next {
            World::Board(board) => board.bounds().area() * u64::from(board.rule().states().ilog2() + 2) / 8,
            World::Pattern(_) => PATTERN_BYTES_PER_CELL * self.population(),
        };
        self.kept.push_back(self.world.clone());
        self.kept.drain(..self.kept.len().saturating_sub((MEMORY / bytes.max(1)).min(MAX_KEPT) as usize));
        self.arrive(next);
        Ok(())
    }

    pub fn step_back(&mut self) -> Result<()> {
        if self.world.generation() == self.origin.generation() {
            return Err(invalid!("There is nothing earlier: this is how it was opened or last changed."));
        }
        let wanted = self.world.generation() - 1;
        self.kept.retain(|world| world.generation() <= wanted);
        let from = self.kept.back().unwrap_or(&self.origin);
        let earlier = from.after(wanted - from.generation())?;
        self.arrive(earlier);
        Ok(())
    }

    /// The period, once the world has reached its final cycle.
    pub fn period(&self) -> Option<u64> {
        self.cycle.filter(|cycle| self.world.generation() >= cycle.first_generation).map(|cycle| cycle.period)
    }

    /// Looks for the cycle on another thread, a little ahead of what has been shown. It is true while that goes on.
    pub fn keep_searching(&mut self) -> bool {
        if let Some(search) = &self.search {
            let Some(&found) = search.get() else { return true };
            // After an edit, what it found is about another world.
            if self.searched > 0 {
                self.cycle = found;
            }
        }
        let shown = self.world.generation() - self.origin.generation();
        self.search = None;
        if self.cycle.is_none() && shown >= self.searched / 2 {
            self.searched = shown.saturating_mul(4).max(128);
            self.search = Some(start_search(self.origin.clone(), self.searched));
        }
        self.search.is_some()
    }
}

fn start_search(origin: World, limit: u64) -> Search {
    let find = move || {
        let end = origin.settle(limit).ok()?;
        Some(Cycle { first_generation: end.result.generation(), period: end.period? })
    };
    // A pool of one, so that the search leaves the other cores to the frames.
    let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(1).build() else { return Arc::new(None.into()) };
    let search = Search::default();
    let found = search.clone();
    pool.spawn(move || {
        found.get_or_init(find);
    });
    search
}
