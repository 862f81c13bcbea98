//! The kernel, which steps one tile, and the choice of instructions to run it with.
//!
//! Everything between [`Kernel::run`] and the vector operations is `#[inline(always)]`, and uses
//! plain loops rather than closures: only inlined code is compiled for the chosen instruction set.
//!
//! So each call of [`walk`] is compiled again for every rule family and instruction set, and those copies are a large
//! part of the build. A caller makes a second call for a special case only where [`Logic::IS_BRIEF`] says that it pays.

use std::slice::ChunksExactMut;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::gates::Gates;
use super::logic::{Conway, Counts, Immigration, Logic, Row, Sink};
use crate::Rule;
use crate::grid::Planes;
use crate::rule::Compiled;

/// The widest vector of words that an instruction set has.
pub type Vector<S> = <S as Simd>::u64s;

/// The most lanes that any vector has.
pub const MAX_LANES: usize = 8;

/// The most planes that any of its rules has.
pub const MAX_PLANES: usize = 2;

/// A cache line. Tiles are stored in these so that no vector straddles two.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line([u64; MAX_LANES]);

/// Work that needs the kernel, written once for all instruction sets and rules.
pub trait Task {
    type Output;

    fn run<S: Simd, L: Logic<Vector<S>, PLANES>, const PLANES: usize>(self, simd: S, logic: L) -> Self::Output;
}

/// A rule, and the instruction set to run it with.
#[derive(Clone)]
pub struct Kernel {
    pub level: Level,
    pub rule: Rule,
}

impl Kernel {
    /// The best that this CPU can do.
    pub fn new(rule: &Rule) -> Self {
        Self { level: Level::new(), rule: rule.clone() }
    }

    pub fn planes(&self) -> usize {
        Planes::needed_for(self.rule.states())
    }

    pub fn lanes(&self) -> usize {
        fn of<S: Simd>(_: S) -> usize {
            Vector::<S>::LEN
        }
        dispatch!(self.level, simd => of(simd))
    }

    pub fn run<T: Task>(&self, task: T) -> T::Output {
        dispatch!(self.level, simd => self.run_at(simd, task))
    }

    #[inline(always)]
    fn run_at<S: Simd, T: Task>(&self, simd: S, task: T) -> T::Output {
        // SSE4.2 adds nothing that the kernel needs, so it shares the copies for SSE2.
        #[cfg(target_arch = "x86_64")]
        if const { Vector::<S>::LEN == 2 } {
            return self.run_rule(self.level.as_sse2().expect("every x86-64 has SSE2"), task);
        }
        self.run_rule(simd, task)
    }

    #[inline(always)]
    fn run_rule<S: Simd, T: Task>(&self, simd: S, task: T) -> T::Output {
        match self.rule.compiled {
            Compiled::Conway => run_logic(simd, task, Conway),
            Compiled::Immigration => run_logic(simd, task, Immigration),
            Compiled::Counts { birth, survival } => run_logic(simd, task, Counts::new(zero(simd), birth, survival)),
            Compiled::Shapes(ref circuit, _) => run_logic::<_, _, 1>(simd, task, Gates::new(simd, circuit)),
            Compiled::Colors(ref circuit, _) => run_logic::<_, _, 2>(simd, task, Gates::new(simd, circuit)),
            Compiled::Automaton(_) => unreachable!("`choice` gives these to the other engine"),
        }
    }
}

/// Not inlined, because one function with every rule in it takes far longer to compile.
#[inline(never)]
fn run_logic<S: Simd, T: Task, const PLANES: usize>(
    simd: S,
    task: T,
    logic: impl Logic<Vector<S>, PLANES>,
) -> T::Output {
    simd.vectorize(
        #[inline(always)]
        || task.run(simd, logic),
    )
}

#[inline(always)]
pub fn zero<S: Simd>(simd: S) -> Vector<S> {
    Vector::<S>::splat(simd, 0)
}

/// One row of a tile, which is stored as a vector of each plane in turn.
#[inline(always)]
pub fn load<S: Simd, const PLANES: usize>(simd: S, words: &[u64]) -> [Vector<S>; PLANES] {
    let lanes = Vector::<S>::LEN;
    let mut planes = [zero(simd); PLANES];
    for (plane, vector) in planes.iter_mut().enumerate() {
        *vector = Vector::<S>::from_slice(simd, &words[plane * lanes..][..lanes]);
    }
    planes
}

/// A tile with the row above it and the row below it.
#[derive(Clone, Copy)]
pub struct Column<'a, S: Simd, const PLANES: usize> {
    pub above: [Vector<S>; PLANES],
    pub tile: &'a [u64],
    pub below: [Vector<S>; PLANES],
}

/// How a tile meets the tiles to its west and east.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Edges {
    /// The bit of the western tile that lies beside our first.
    pub west: u32,
    /// The bit of the eastern tile that lies beside our last.
    pub east: u32,
    /// Our last bit.
    pub last: u32,
}

impl Edges {
    /// Whole tiles side by side.
    pub const PLAIN: Self = Self { west: 63, east: 0, last: 63 };

    #[inline(always)]
    fn line_up<S: Simd, const PLANES: usize>(
        self,
        [west, center, east]: [[Vector<S>; PLANES]; 3],
    ) -> [Row<Vector<S>>; PLANES] {
        let mut rows = [Row::new(west[0], center[0], east[0]); PLANES];
        for (plane, row) in rows.iter_mut().enumerate() {
            let from_west = west[plane] >> self.west & 1;
            let from_east = east[plane] << (self.last - self.east) & 1 << self.last;
            *row = Row::new(center[plane] << 1 | from_west, center[plane], center[plane] >> 1 | from_east);
        }
        rows
    }
}

/// The squares that a step changed from what its output held before.
pub struct Changes<V> {
    pub first_row: V,
    pub last_row: V,
    pub any_row: V,
}

/// Writes the next generation of the middle column's tile to `out`.
#[inline(always)]
pub fn step<S: Simd, L: Logic<Vector<S>, PLANES>, const PLANES: usize>(
    simd: S,
    logic: &mut L,
    columns: [Column<'_, S, PLANES>; 3],
    edges: Edges,
    out: &mut [u64],
) -> Changes<Vector<S>> {
    let last = out.len() - PLANES * Vector::<S>::LEN;
    let old = (load::<S, PLANES>(simd, out), load::<S, PLANES>(simd, &out[last..]));
    // Passing the constant lets the compiler drop the masks from the usual case.
    let any_row = if L::IS_BRIEF && edges == Edges::PLAIN {
        walk(simd, logic, columns, Edges::PLAIN, out)
    } else {
        walk(simd, logic, columns, edges, out)
    };
    let new = (load::<S, PLANES>(simd, out), load::<S, PLANES>(simd, &out[last..]));
    let mut changes = Changes { first_row: zero(simd), last_row: zero(simd), any_row };
    for plane in 0..PLANES {
        changes.first_row |= old.0[plane] ^ new.0[plane];
        changes.last_row |= old.1[plane] ^ new.1[plane];
    }
    changes
}

/// Goes down the tile with a window of three rows, and returns what changed in any of them.
#[inline(always)]
fn walk<S: Simd, const PLANES: usize>(
    simd: S,
    logic: &mut impl Logic<Vector<S>, PLANES>,
    [west, center, east]: [Column<'_, S, PLANES>; 3],
    edges: Edges,
    out: &mut [u64],
) -> Vector<S> {
    let size = PLANES * Vector::<S>::LEN;
    let len = out.len();
    let tiles = [&west.tile[..len], &center.tile[..len], &east.tile[..len]];
    let mut output = Output::<S> {
        simd,
        rows: out.chunks_exact_mut(size),
        mask: u64::MAX >> (63 - edges.last),
        changed: zero(simd),
    };
    let above = edges.line_up::<S, PLANES>([west.above, center.above, east.above]);
    let first = edges.line_up::<S, PLANES>([load(simd, tiles[0]), load(simd, tiles[1]), load(simd, tiles[2])]);
    let mut window = [[above[0]; 3]; PLANES];
    slide(&mut window, above);
    slide(&mut window, first);
    let [wests, centers, easts] =
        [tiles[0][size..].chunks_exact(size), tiles[1][size..].chunks_exact(size), tiles[2][size..].chunks_exact(size)];
    for ((west, center), east) in wests.zip(centers).zip(easts) {
        slide(&mut window, edges.line_up::<S, PLANES>([load(simd, west), load(simd, center), load(simd, east)]));
        logic.feed(&window, &mut output);
    }
    slide(&mut window, edges.line_up::<S, PLANES>([west.below, center.below, east.below]));
    logic.feed(&window, &mut output);
    logic.flush(&mut output);
    output.changed
}

#[inline(always)]
fn slide<V: Copy, const PLANES: usize>(window: &mut [[V; 3]; PLANES], next: [V; PLANES]) {
    for plane in 0..PLANES {
        window[plane] = [window[plane][1], window[plane][2], next[plane]];
    }
}

struct Output<'a, S: Simd> {
    simd: S,
    rows: ChunksExactMut<'a, u64>,
    mask: u64,
    changed: Vector<S>,
}

impl<S: Simd, const PLANES: usize> Sink<Vector<S>, PLANES> for Output<'_, S> {
    #[inline(always)]
    fn push(&mut self, planes: [Vector<S>; PLANES]) {
        let lanes = Vector::<S>::LEN;
        let row = self.rows.next().expect("a row comes out for each that goes in");
        let old = load::<S, PLANES>(self.simd, row);
        for plane in 0..PLANES {
            let new = planes[plane] & self.mask;
            self.changed |= new ^ old[plane];
            new.store_slice(&mut row[plane * lanes..][..lanes]);
        }
    }
}

/// The bits that are set in any lane.
#[inline(always)]
pub fn any_lane<S: Simd>(vector: Vector<S>) -> u64 {
    vector.as_slice().iter().fold(0, |all, lane| all | lane)
}

/// The number of set bits, counted with the CPU's own instruction if it has one.
pub fn count_ones(level: Level, words: &[u64]) -> u64 {
    dispatch!(level, _ => words.iter().map(|word| u64::from(word.count_ones())).sum())
}
