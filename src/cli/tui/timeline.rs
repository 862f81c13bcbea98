//! The world in the viewer: where it has been, and where it is going.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::journey::Journey;
use crate::error::invalid;
use crate::{Budget, Result, World, budget};

/// Bytes, roughly, of the earlier generations that are kept to step back to.
const MEMORY: u64 = 128 << 20;
const PATTERN_BYTES_PER_CELL: u64 = 16;
const BYTES_PER_NODE: u64 = 128;
const MAX_KEPT: u64 = 1024;
/// The work after which the search for a pattern's cycle gives up. Steps may go far beyond where it could follow.
const SEARCH_WORK: u64 = 1 << 28;

pub struct Timeline {
    pub world: World,
    /// The world as it was opened or last edited. Any generation since can be worked out from it.
    origin: World,
    kept: VecDeque<World>,
    /// The generation and population of each recent frame.
    pub populations: VecDeque<(u64, u128)>,
    /// The step that is under way.
    pub journey: Option<Journey>,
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
        let populations = [(world.generation(), world.exact_population())].into();
        Self {
            origin: world.clone(),
            world,
            kept: VecDeque::new(),
            populations,
            journey: None,
            searched: 0,
            search: None,
            cycle: None,
        }
    }

    pub fn population(&self) -> u128 {
        self.populations.back().map_or(0, |&(_, population)| population)
    }

    /// Starts again from an edited world.
    pub fn restart(&mut self, world: World) {
        // A search that is still running is waited out, so that drawing cannot pile them up.
        *self = Self { search: self.search.take(), ..Self::new(world) };
    }

    fn arrive(&mut self, world: World) {
        self.populations.retain(|&(generation, _)| generation < world.generation());
        self.populations.push_back((world.generation(), world.exact_population()));
        self.populations.drain(..self.populations.len().saturating_sub(MAX_KEPT as usize));
        let room = (MEMORY / bytes(&world).max(1)).min(MAX_KEPT) as usize;
        let generation = world.generation();
        self.kept.push_back(std::mem::replace(&mut self.world, world));
        while self.kept.back().is_some_and(|kept| kept.generation() >= generation) {
            self.kept.pop_back();
        }
        self.kept.drain(..self.kept.len().saturating_sub(room));
    }

    /// The generation that it is at, or on its way to.
    fn target(&self) -> u64 {
        self.journey.as_ref().map_or(self.world.generation(), |journey| journey.target)
    }

    /// Sets out for a later generation. [`Timeline::travel`] gets there.
    pub fn step(&mut self, generations: u64) -> Result<()> {
        self.set_out_for(self.target().saturating_add(generations))
    }

    pub fn step_back(&mut self, generations: u64) -> Result<()> {
        if self.target() == self.origin.generation() {
            return Err(invalid!("There is nothing earlier: this is how it was opened or last changed."));
        }
        self.set_out_for(self.target().saturating_sub(generations).max(self.origin.generation()))
    }

    fn set_out_for(&mut self, target: u64) -> Result<()> {
        // Ended first, so that the next finds the cache that it leaves.
        self.journey = None;
        let from = self.kept.iter().chain([&self.world]).rfind(|world| world.generation() <= target);
        self.journey = Some(Journey::new(from.unwrap_or(&self.origin), target)?);
        Ok(())
    }

    /// Goes on with any step, for about so long at most.
    pub fn travel(&mut self, time: Duration) -> Result<()> {
        let began = Instant::now();
        while let Some(mut journey) = self.journey.take() {
            match journey.advance()? {
                Some(world) => self.arrive(world),
                None => self.journey = Some(journey),
            }
            if began.elapsed() >= time {
                break;
            }
        }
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

/// Roughly what a world takes.
fn bytes(world: &World) -> u64 {
    match (world, world.as_tree()) {
        (World::Board(board), _) => board.bounds().area() * u64::from(board.rule().states().ilog2() + 2) / 8,
        (_, Some(tree)) => BYTES_PER_NODE * tree.nodes().len() as u64,
        (pattern, None) => PATTERN_BYTES_PER_CELL * pattern.population(),
    }
}

fn start_search(origin: World, limit: u64) -> Search {
    let find = move || {
        let end = match origin {
            World::Board(_) => origin.settle(limit).ok()?,
            World::Pattern(_) => budget::within(Budget::Work(SEARCH_WORK), || origin.settle(limit)).ok()?,
        };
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
