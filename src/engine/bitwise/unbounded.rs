//! A pattern while it runs: tiles of 64×32 squares, kept only where there is life.

use std::mem;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::kernel::{self, Column, Edges, Kernel, Line, MAX_LANES, Task, Vector, any_lane, load};
use super::logic::Logic;
use crate::engine::stepper::{PatternStepper, Stepper};
use crate::error::invalid;
use crate::grid::{CellSet, CellSetBuilder, Planes, Word, ones};
use crate::{Result, Rule, budget, limits};

/// Rows of squares in a tile. Each lane holds an equal band of them.
const ROWS: usize = 32;
/// The tile that stands in for all those that do not exist, and stays empty.
const EMPTY_TILE: usize = 0;
/// A tile's own place among the nine around it, which are in reading order.
const CENTER: usize = 4;

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Its row of tiles and its strip.
    place: (i64, i64),
    around: [u32; 9],
    is_awake: bool,
}

pub struct Unbounded {
    kernel: Kernel,
    lanes: usize,
    planes: usize,
    tiles: Vec<Tile>,
    index: FxHashMap<(i64, i64), u32>,
    now: Vec<Line>,
    /// The generation before `now`, to be overwritten by the one after.
    next: Vec<Line>,
    /// The tiles to step next.
    awake: Vec<u32>,
    /// The tiles that the last step changed, each with a bit for the tiles around that can see it.
    changed: Vec<(u32, u16)>,
    /// Whether `next` is still blank, rather than a generation.
    is_fresh: bool,
    /// Ships leave empty tiles behind. They are cleared out when there are more than this many tiles in all.
    rebuild_at: usize,
}

impl Unbounded {
    /// The rule must leave empty space empty.
    pub fn new(cells: &CellSet, rule: &Rule) -> Result<Self> {
        Self::with_kernel(cells, Kernel::new(rule))
    }

    pub(super) fn with_kernel(cells: &CellSet, kernel: Kernel) -> Result<Self> {
        let mut world = Self {
            lanes: kernel.lanes(),
            planes: kernel.planes(),
            kernel,
            tiles: Vec::new(),
            index: FxHashMap::default(),
            now: Vec::new(),
            next: Vec::new(),
            awake: Vec::new(),
            changed: Vec::new(),
            is_fresh: true,
            rebuild_at: 0,
        };
        // A tile holds one word of a row at most, so a row that is too long need not be laid out to be refused.
        check_tiles(cells.stretches().chunk_by(|a, b| a.row == b.row).map(<[_]>::len).max().unwrap_or(0))?;
        world.grow(Tile::default())?;
        for word in cells.words() {
            let tile = world.tile_at((word.row.div_euclid(ROWS as i64), word.strip))?;
            let row = word.row.rem_euclid(ROWS as i64) as usize;
            for plane in 0..world.planes {
                let index = world.word(tile, row, plane);
                bytemuck::cast_slice_mut(&mut world.now)[index] = word.planes.plane(plane);
            }
            let top = if row == 0 { word.live() } else { 0 };
            let bottom = if row == ROWS - 1 { word.live() } else { 0 };
            world.wake(tile, reach(top, word.live(), bottom))?;
        }
        world.rebuild_at = 2 * world.tiles.len() + 256;
        Ok(world)
    }

    /// Words in a tile.
    fn size(&self) -> usize {
        ROWS * self.planes
    }

    /// Where a word is in `now` and in `next`.
    fn word(&self, tile: usize, row: usize, plane: usize) -> usize {
        // The depth is a power of two, and division is slow.
        let depth = ROWS.ilog2() - self.lanes.ilog2();
        tile * self.size() + ((row & ((1 << depth) - 1)) * self.planes + plane) * self.lanes + (row >> depth)
    }

    fn grow(&mut self, tile: Tile) -> Result<()> {
        check_tiles(self.tiles.len())?;
        let lines = self.size() / MAX_LANES;
        for buffer in [&mut self.now, &mut self.next] {
            buffer.try_reserve(if buffer.is_empty() { 4 * lines } else { lines })?;
            buffer.resize(buffer.len() + lines, Line::zeroed());
        }
        self.tiles.try_reserve(1)?;
        self.index.try_reserve(1)?;
        self.tiles.push(tile);
        Ok(())
    }

    /// The tile at a place, made and linked to its neighbors if it is new.
    fn tile_at(&mut self, place: (i64, i64)) -> Result<usize> {
        if let Some(&tile) = self.index.get(&place) {
            return Ok(tile as usize);
        }
        let tile = self.tiles.len();
        self.grow(Tile { place, ..Tile::default() })?;
        self.index.insert(place, tile as u32);
        for direction in 0..9 {
            if let Some(&neighbor) = self.index.get(&toward(place, direction)) {
                self.tiles[tile].around[direction] = neighbor;
                self.tiles[neighbor as usize].around[8 - direction] = tile as u32;
            }
        }
        Ok(tile)
    }

    /// Wakes those of the nine tiles around `tile` that have a bit in `directions`.
    #[inline(always)]
    fn wake(&mut self, tile: usize, directions: u16) -> Result<()> {
        for direction in ones(directions.into()) {
            let woken = match self.tiles[tile].around[direction as usize] as usize {
                EMPTY_TILE => self.tile_at(toward(self.tiles[tile].place, direction as usize))?,
                neighbor => neighbor,
            };
            if !mem::replace(&mut self.tiles[woken].is_awake, true) {
                self.awake.push(woken as u32);
            }
        }
        Ok(())
    }
}

impl Stepper for Unbounded {
    type Cells = CellSet;

    fn step(&mut self, generations: u64) -> Result<()> {
        for _ in 0..generations {
            budget::spend(1 + self.awake.len() as u64)?;
            if self.tiles.len() > self.rebuild_at {
                *self = Self::with_kernel(&self.cells()?, self.kernel.clone())?;
            }
            let Self { kernel, tiles, now, next, awake, changed, .. } = self;
            let (from, to) = (bytemuck::cast_slice(now), bytemuck::cast_slice_mut(next));
            kernel.run(StepTiles { tiles, awake, now: from, next: to, changed });
            mem::swap(now, next);
            // A tile that dies out in the first step matches the blank buffer, but has changed.
            if !mem::take(&mut self.is_fresh) {
                for tile in awake.drain(..) {
                    tiles[tile as usize].is_awake = false;
                }
            }
            while let Some((tile, directions)) = self.changed.pop() {
                self.wake(tile as usize, directions)?;
            }
        }
        Ok(())
    }

    fn cells(&self) -> Result<CellSet> {
        let words: &[u64] = bytemuck::cast_slice(&self.now);
        let occupied = |&tile: &usize| words[tile * self.size()..][..self.size()].iter().any(|&word| word != 0);
        let mut tiles: Vec<usize> = (0..self.tiles.len()).filter(occupied).collect();
        tiles.sort_unstable_by_key(|&tile| self.tiles[tile].place);
        let mut builder = CellSetBuilder::default();
        for abreast in tiles.chunk_by(|&a, &b| self.tiles[a].place.0 == self.tiles[b].place.0) {
            for row in 0..ROWS {
                let within_tile = self.word(0, row, 0);
                for &tile in abreast {
                    let first = tile * self.size() + within_tile;
                    if words[first] == 0 {
                        continue;
                    }
                    let (band, strip) = self.tiles[tile].place;
                    let upper = (1..self.planes).map(|plane| words[first + plane * self.lanes]);
                    let planes = Planes::new(words[first], upper);
                    builder.push(Word { row: band * ROWS as i64 + row as i64, strip, planes })?;
                }
            }
        }
        builder.finish()
    }
}

impl PatternStepper for Unbounded {
    fn population(&self) -> u64 {
        let words: &[u64] = bytemuck::cast_slice(&self.now);
        let count = |words: &[u64]| kernel::count_ones(self.kernel.level, words);
        if self.planes == 1 { count(words) } else { words.chunks(self.lanes).step_by(self.planes).map(count).sum() }
    }

    fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }
}

fn check_tiles(count: usize) -> Result<()> {
    let limit = limits::PATTERN_TILES;
    if count > limit {
        return Err(invalid!("the pattern is too large: it may run on at most {limit} tiles of 64x{ROWS} squares"));
    }
    Ok(())
}

/// The place of one of the nine tiles around a tile.
fn toward((band, strip): (i64, i64), direction: usize) -> (i64, i64) {
    (band + direction as i64 / 3 - 1, strip + direction as i64 % 3 - 1)
}

/// Which of the nine tiles around can see these squares of a tile's top row, any row and bottom row.
#[inline(always)]
fn reach(top: u64, any: u64, bottom: u64) -> u16 {
    let three = |word: u64| (word & 1) as u16 | u16::from(word != 0) << 1 | ((word >> 63) as u16) << 2;
    three(top) | three(any) << 3 | three(bottom) << 6
}

struct StepTiles<'a> {
    tiles: &'a [Tile],
    awake: &'a [u32],
    now: &'a [u64],
    next: &'a mut [u64],
    changed: &'a mut Vec<(u32, u16)>,
}

/// The tile at one of the middle three places `around`, with the rows above and below each of its bands.
#[inline(always)]
fn column<'a, S: Simd, const PLANES: usize>(
    simd: S,
    words: &'a [u64],
    around: &[u32; 9],
    direction: usize,
) -> Column<'a, S, PLANES> {
    let lanes = Vector::<S>::LEN;
    let size = ROWS * PLANES;
    let tile_at = |direction: usize| &words[around[direction] as usize * size..][..size];
    let north = tile_at(direction - 3);
    let tile = tile_at(direction);
    let south = tile_at(direction + 3);
    let last_row = size - PLANES * lanes;
    let (mut above, mut below) = (load::<S, PLANES>(simd, &tile[last_row..]), load::<S, PLANES>(simd, tile));
    for plane in 0..PLANES {
        above[plane] = above[plane].shift_elements_right::<1>(north[last_row + plane * lanes + lanes - 1]);
        below[plane] = below[plane].shift_elements_left::<1>(south[plane * lanes]);
    }
    Column { above, tile, below }
}

impl Task for StepTiles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, L: Logic<Vector<S>, PLANES>, const PLANES: usize>(self, simd: S, mut logic: L) {
        let now = self.now;
        let size = ROWS * PLANES;
        for &tile in self.awake {
            let around = &self.tiles[tile as usize].around;
            let columns = [
                column(simd, now, around, CENTER - 1),
                column(simd, now, around, CENTER),
                column(simd, now, around, CENTER + 1),
            ];
            let changes =
                kernel::step(simd, &mut logic, columns, Edges::PLAIN, &mut self.next[tile as usize * size..][..size]);
            let directions =
                reach(changes.first_row[0], any_lane::<S>(changes.any_row), changes.last_row[Vector::<S>::LEN - 1]);
            self.changed.push((tile, directions));
        }
    }
}
