//! A world while it runs: which areas are awake, and the sharing of them among threads.

use std::sync::Arc;

use fearless_simd::Level;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::kernel::{Job, Kernel, Workspace};
use super::program::Program;
use super::tiles::{Bytes, Place, Tiles};
use crate::engine::stepper::Noise;
use crate::grid::zeros;
use crate::{Bounds, Result, budget};

/// With fewer cells awake, a generation is over before threads would help.
const BUSY_CELLS: u64 = 1 << 17;
/// Cells stepped in one unit of a budget, at radius 1.
const CELLS_PER_UNIT: u64 = 128;

pub struct Run {
    pub level: Level,
    pub program: Arc<Program>,
    pub noise: Noise,
    pub tiles: Tiles,
    /// The area of each tile that may change in the next generation.
    awake: FxHashMap<Place, Bounds>,
    /// Room for the results of jobs.
    pub spare: Vec<Bytes>,
    workspaces: Vec<Workspace>,
}

impl Run {
    pub fn new(program: Arc<Program>, noise: Noise, tiles: Tiles) -> Self {
        let awake = FxHashMap::default();
        Self { level: Level::new(), program, noise, tiles, awake, spare: Vec::new(), workspaces: Vec::new() }
    }

    /// Wakes all that is within the radius of some squares.
    fn wake_around(&mut self, squares: Bounds) -> Result<()> {
        let near = squares.grown(self.program.radius);
        for rows in self.tiles.rows.spans(near.top..near.bottom()) {
            for cols in self.tiles.cols.spans(near.left..near.right()) {
                let place = (rows.tile, cols.tile);
                let whole = self.tiles.bounds(place);
                let (top, left) = (whole.top + rows.first as i64, whole.left + cols.first as i64);
                let part = Bounds { top, left, rows: rows.len as i64, cols: cols.len as i64 };
                // Under chance, a cell may change though none near it has.
                self.wake(place, if self.program.has_chance { whole } else { part })?;
            }
        }
        Ok(())
    }

    pub fn wake(&mut self, place: Place, area: Bounds) -> Result<()> {
        self.awake.try_reserve(1)?;
        let awake = self.awake.entry(place).or_default();
        *awake = awake.hull(area);
        Ok(())
    }

    pub fn wake_around_life(&mut self) -> Result<()> {
        self.tiles.places().into_iter().try_for_each(|place| self.wake_around(self.tiles.bounds(place)))
    }

    /// Whether no cell can change any more.
    pub fn is_frozen(&self) -> bool {
        self.awake.is_empty()
    }

    pub fn step_once(&mut self) -> Result<()> {
        let radius = self.program.radius;
        let cells: u64 = self.awake.values().map(|area| area.grown(radius).area()).sum();
        budget::spend(self.awake.len() as u64 + cells * self.program.inputs.len().max(8) as u64 / CELLS_PER_UNIT)?;
        let mut jobs = Vec::new();
        jobs.try_reserve_exact(self.awake.len())?;
        for (place, area) in self.awake.drain() {
            let cells = self.spare.pop().map_or_else(|| zeros(self.tiles.words_per_tile()), Ok)?;
            jobs.push(Job { place, area, cells, changed: Bounds::default(), may_change: false });
        }

        let threads = if cells < BUSY_CELLS { 1 } else { rayon::current_num_threads() };
        self.workspaces.resize_with(threads.max(self.workspaces.len()), Workspace::default);
        let kernel = Kernel { level: self.level, program: &self.program, tiles: &self.tiles, noise: self.noise };
        let work = |(jobs, workspace): (&mut [Job], &mut Workspace)| {
            jobs.iter_mut().try_for_each(|job| kernel.run(job, workspace))
        };
        if threads == 1 {
            work((&mut jobs, &mut self.workspaces[0]))?;
        } else {
            let share = jobs.len().div_ceil(threads);
            jobs.par_chunks_mut(share).zip(&mut self.workspaces).try_for_each(work)?;
        }

        for mut job in jobs {
            if job.changed.area() > 0 {
                self.tiles.write(job.place, job.area, &mut job.cells)?;
                self.wake_around(job.changed)?;
            } else if job.may_change {
                self.wake(job.place, job.area)?;
            }
            self.spare.push(job.cells);
        }
        self.noise.generation += 1;
        Ok(())
    }
}
