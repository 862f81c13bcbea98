//! A world while it runs: which areas are awake, and the sharing of them among threads.

use std::sync::Arc;

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::kernel::{Job, Kernel, Workspace};
use super::program::Program;
use super::tiles::{Bytes, Place, Tiles};
use crate::engine::stepper::Noise;
use crate::engine::threads::{self, keep_awake, map};
use crate::grid::zeros;
use crate::{Bounds, Result, budget};

/// With fewer cells awake, a generation is over before threads would help.
const BUSY_CELLS: u64 = 1 << 17;
/// Cells stepped in one unit of a budget, at radius 1.
const CELLS_PER_UNIT: u64 = 128;
/// Of the tiles that each thread steps in one wave.
const WAVE_BYTES: usize = 1 << 22;

pub struct Run {
    pub level: Level,
    pub wave_bytes: usize,
    pub program: Arc<Program>,
    pub noise: Noise,
    pub tiles: Tiles,
    /// On the plane, ships leave empty tiles behind. They are cleared out when there are more than this many tiles in all.
    pub clear_at: Option<usize>,
    /// The area of each tile that may change in the next generation.
    awake: FxHashMap<Place, Bounds>,
    /// Room for the results of jobs.
    spare: Vec<Bytes>,
    workspaces: Vec<Workspace>,
}

impl Run {
    pub fn new(program: Arc<Program>, noise: Noise, tiles: Tiles) -> Self {
        Self {
            level: Level::new(),
            wave_bytes: WAVE_BYTES,
            program,
            noise,
            tiles,
            clear_at: None,
            awake: FxHashMap::default(),
            spare: Vec::new(),
            workspaces: Vec::new(),
        }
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

    /// Takes some generations, or fewer if it freezes.
    pub fn step(&mut self, mut generations: u64) -> Result<()> {
        while generations > 0 && !self.is_frozen() {
            let cells = self.awake_cells();
            if cells < BUSY_CELLS {
                self.step_once(cells, 1)?;
                generations -= 1;
            } else {
                let threads = threads::free();
                generations -= keep_awake(threads, || self.step_while_busy(generations, threads))?;
            }
        }
        Ok(())
    }

    /// Takes up to the `most` generations, and says how many.
    fn step_while_busy(&mut self, most: u64, threads: usize) -> Result<u64> {
        for taken in 0..most {
            let cells = self.awake_cells();
            if cells < BUSY_CELLS {
                return Ok(taken);
            }
            self.step_once(cells, threads)?;
        }
        Ok(most)
    }

    fn awake_cells(&self) -> u64 {
        self.awake.values().map(|area| area.grown(self.program.radius).area()).sum()
    }

    fn step_once(&mut self, awake_cells: u64, threads: usize) -> Result<()> {
        if self.clear_at.is_some_and(|tiles| self.tiles.len() > tiles) {
            self.tiles.remove_empty();
            self.clear_at = Some(5 * self.tiles.len() / 4 + 16);
        }
        let inputs = self.program.inputs.len().max(8) as u64;
        budget::spend(self.awake.len() as u64 + awake_cells * inputs / CELLS_PER_UNIT)?;
        let mut areas: Vec<(Place, Bounds)> = Vec::new();
        areas.try_reserve_exact(self.awake.len())?;
        areas.extend(self.awake.drain());
        areas.sort_unstable_by_key(|&(place, _)| place);

        // Tiles are stepped in waves from the top, so that there is no second copy of them all. A result waits for
        // the row of tiles below it to have read the old cells, and the top row for the last, as a doughnut needs.
        let mut waiting: Vec<Job> = Vec::new();
        for wave in areas.chunks(threads * self.wave_bytes.div_ceil(8 * self.tiles.words_per_tile())) {
            let (top_row, this_row) = (areas[0].0.0, wave[0].0.0);
            let first = waiting.partition_point(|job| job.place.0 == top_row);
            let ready = waiting[first..].partition_point(|job| job.place.0 + 1 < this_row);
            waiting.drain(first..first + ready).try_for_each(|job| self.keep(job))?;

            waiting.try_reserve(wave.len())?;
            let start = waiting.len();
            for &(place, area) in wave {
                let cells = self.spare.pop().map_or_else(|| zeros(self.tiles.words_per_tile()), Ok)?;
                waiting.push(Job { place, area, cells, changed: Bounds::default(), may_change: false });
            }
            self.work(&mut waiting[start..], threads)?;
        }
        waiting.into_iter().try_for_each(|job| self.keep(job))?;
        self.noise.generation += 1;
        Ok(())
    }

    fn work(&mut self, jobs: &mut [Job], threads: usize) -> Result<()> {
        self.workspaces.resize_with(threads.max(self.workspaces.len()), Workspace::default);
        let kernel = Kernel { level: self.level, program: &self.program, tiles: &self.tiles, noise: self.noise };
        let work = |(jobs, workspace): (&mut [Job], &mut Workspace)| {
            jobs.iter_mut().try_for_each(|job| kernel.run(job, workspace))
        };
        let shares = jobs.chunks_mut(jobs.len().div_ceil(threads)).zip(&mut self.workspaces);
        map(shares, threads > 1, &work).into_iter().collect()
    }

    /// Writes a job's result to its tile, and wakes what may change next.
    fn keep(&mut self, mut job: Job) -> Result<()> {
        if job.changed.area() > 0 {
            self.tiles.write(job.place, job.area, &mut job.cells)?;
            self.wake_around(job.changed)?;
        } else if job.may_change {
            self.wake(job.place, job.area)?;
        }
        self.spare.push(job.cells);
        Ok(())
    }
}
