//! One generation of an area of a tile.
//!
//! Only inlined code is compiled for the chosen instruction set, so the loops that this calls are `#[inline(always)]`.

use fearless_simd::{Level, Simd, dispatch};

use super::lane::{Lane, batch_len};
use super::program::{Method, Program};
use super::tiles::{Bytes, Place, Tiles};
use super::window::{SPARE, Window};
use super::{by_cell, changes, draws, totals};
use crate::engine::stepper::Noise;
use crate::grid::grow;
use crate::rule::diagram::Question;
use crate::{Bounds, Result, interrupt};

/// An area to step, and what came of it.
pub struct Job {
    pub place: Place,
    pub area: Bounds,
    /// The area's next generation, in rows as long as a tile's.
    pub cells: Bytes,
    /// The smallest rectangle around the cells that changed.
    pub changed: Bounds,
    /// Whether a cell was left as it was only by chance.
    pub may_change: bool,
}

/// What a thread works in.
#[derive(Default)]
pub struct Workspace {
    cells: Vec<u8>,
    next: Vec<u8>,
    narrow: Arrays<u8>,
    wide: Arrays<u32>,
}

#[derive(Default)]
struct Arrays<T> {
    cells: Vec<T>,
    weights: Vec<T>,
    table: Vec<T>,
    /// For each input that is not a square.
    answers: Vec<Vec<T>>,
    slots: Vec<T>,
    ties: Vec<draws::Ties>,
}

/// What all the jobs of a generation share.
#[derive(Clone, Copy)]
pub struct Kernel<'a> {
    pub level: Level,
    pub program: &'a Program,
    pub tiles: &'a Tiles,
    pub noise: Noise,
}

impl Kernel<'_> {
    pub fn run(self, job: &mut Job, workspace: &mut Workspace) -> Result<()> {
        interrupt::check()?;
        let window = Window::new(job.area, self.program.radius);
        let cells = sized(&mut workspace.cells, window.len())?;
        let next = sized(&mut workspace.next, window.area_len() + SPARE)?;
        self.tiles.read(window, cells);
        if self.program.is_wide {
            dispatch!(self.level, simd => self.step(simd, job, window, cells, &mut workspace.wide, next))
        } else {
            dispatch!(self.level, simd => self.step(simd, job, window, cells, &mut workspace.narrow, next))
        }
    }

    #[inline(always)]
    fn step<S: Simd, T: Lane>(
        self,
        simd: S,
        job: &mut Job,
        window: Window,
        bytes: &[u8],
        arrays: &mut Arrays<T>,
        next: &mut [u8],
    ) -> Result<()> {
        let program = self.program;
        let cells = T::of_bytes(bytes, sized(&mut arrays.cells, window.len())?);
        arrays.answers.resize_with(program.inputs.len(), Vec::new);
        let mut answers: Vec<&[T]> = Vec::with_capacity(program.inputs.len());
        for (input, array) in program.inputs.iter().zip(&mut arrays.answers) {
            answers.push(match input.question {
                Question::Square(row, col) => &cells[window.offset(row, col)..],
                Question::Draw(draw) => {
                    let ranks = sized(array, next.len())?;
                    // Nothing is in `next` yet.
                    let strips = window.area.rows as usize * (window.area.cols as usize).div_ceil(64);
                    let room = (sized(&mut arrays.ties, strips)?, &mut *next);
                    draws::ranks(simd, draws::key(self.noise, draw), &input.thresholds, window, room, ranks);
                    ranks
                }
                total => {
                    let totals = sized(array, next.len())?;
                    let weights = match total {
                        Question::Count(states) if program.states > 2 => {
                            totals::weigh(states, bytes, sized(&mut arrays.weights, window.len())?)
                        }
                        // In a sum, or a count of the only live state, a square weighs what its state is.
                        _ => cells,
                    };
                    program.stencil.apply(simd, window, weights, sized(&mut arrays.table, window.len())?, totals);
                    totals
                }
            });
        }
        match &program.method {
            Method::Batch(batched) => {
                let slots = sized(&mut arrays.slots, batched.slots() * batch_len::<S, T>())?;
                batched.decide(simd, &answers, slots, next);
            }
            Method::Tree(tree) => tree.decide(window, bytes, next),
            Method::Cell(table) => by_cell::decide(program, table, &answers, window, next),
        }
        let own = window.offset(0, 0);
        let kept = bytemuck::cast_slice_mut(&mut job.cells);
        job.changed = changes::keep(simd, window, &bytes[own..], next, kept, self.tiles.cols.tile);
        job.may_change = program.has_chance
            && job.changed.area() == 0
            && by_cell::may_change(program, &answers, &bytes[own..], window);
        Ok(())
    }
}

/// Part of an array, which grows if it must. What it holds is left over from other work.
///
/// Where it can, it begins at a cache line, so that no vector that is written straddles two.
fn sized<T: Copy + Default>(array: &mut Vec<T>, len: usize) -> Result<&mut [T]> {
    const LINE: usize = 64;
    grow(array, len + LINE)?;
    let start = array.as_ptr().align_offset(LINE).min(LINE);
    Ok(&mut array[start..][..len])
}
