//! Some rows of a dense board, and the way into them from a grid, and out again.

use std::ops::Range;

use super::super::isa::{Isa, Line, MAX_LANES, Work};
use super::lines::Lines;
use super::weave::{Mask, Weave};
use crate::grid::{Grid, zeros};
use crate::{Boundary, Result};

/// Squares of each bit that are looked at to tell how busy a part is: as many as a tile has.
const SAMPLED_SQUARES: usize = 2048;
/// What is busy is seldom lower than this, so one line stands for so many.
const LINES_PER_SAMPLE: usize = 4;

pub struct Part {
    pub rows: Range<usize>,
    /// Rows in a band. The last bands overlap rather than leave a gap.
    pub depth: usize,
    /// The lines beyond each end of the bands: ghosts, and any spare ones.
    margin: usize,
    memory: Vec<Line>,
    /// The word of the memory at which each line starts. Passes change their order.
    starts: Vec<usize>,
    /// The ghost lines and bands that hold the rows just beyond a classic boundary. Those must be kept empty.
    outside: Vec<(isize, Mask)>,
}

impl Part {
    pub fn new(weave: &Weave, grid: &Grid, rows: Range<usize>, margin: usize) -> Result<Self> {
        let depth = rows.len().div_ceil(weave.bands);
        let (count, len) = (depth + 2 * margin, weave.line_len());
        let memory = zeros((count * len).div_ceil(MAX_LANES))?;
        let starts = (0..count).map(|line| line * len).collect();
        let mut part = Self { rows, depth, margin, memory, starts, outside: Vec::new() };
        if weave.boundary == Boundary::Classic {
            for band in 0..weave.bands {
                let mut mask = Mask::default();
                weave.mark(&mut mask, band);
                let lines = [-1, weave.rows as isize].map(|row| (row - part.first_row(band) as isize, mask));
                let is_near =
                    |&(line, _): &(isize, Mask)| (-(margin as isize)..(depth + margin) as isize).contains(&line);
                part.outside.extend(lines.into_iter().filter(is_near));
            }
        }
        weave.kernel.instructions.run(Fill { weave, part: &mut part, grid });
        Ok(part)
    }

    /// The row of the board at which a band begins.
    #[inline(always)]
    pub fn first_row(&self, band: usize) -> usize {
        self.rows.start + (band * self.depth).min(self.rows.len() - self.depth)
    }

    /// Lends them out, to be stepped.
    pub fn lines(&mut self, weave: &Weave) -> Lines<'_> {
        let memory = bytemuck::cast_slice_mut(&mut self.memory);
        Lines::new(memory, &mut self.starts, weave.line_len(), self.margin, &self.outside)
    }

    #[inline(always)]
    fn line(&self, weave: &Weave, line: usize) -> &[u64] {
        &bytemuck::cast_slice(&self.memory)[self.starts[self.margin + line]..][..weave.line_len()]
    }

    #[inline(always)]
    fn line_mut(&mut self, weave: &Weave, line: usize) -> &mut [u64] {
        &mut bytemuck::cast_slice_mut(&mut self.memory)[self.starts[self.margin + line]..][..weave.line_len()]
    }

    pub fn middle_lines(&self, weave: &Weave) -> impl Iterator<Item = &[u64]> {
        let count = SAMPLED_SQUARES.div_ceil(weave.words).min(self.depth);
        let first = (self.depth - count) / 2;
        (first..first + count).step_by(LINES_PER_SAMPLE).map(|line| self.line(weave, line))
    }

    /// Writes its rows of each plane of a grid.
    pub fn copy_to(&self, weave: &Weave, planes: &mut [&mut [u64]]) {
        weave.kernel.instructions.run(CopyTo { weave, part: self, planes });
    }
}

struct Fill<'a> {
    weave: &'a Weave,
    part: &'a mut Part,
    grid: &'a Grid,
}

impl Work for Fill<'_> {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        let Self { weave, part, grid } = self;
        let (strips, places) = (grid.strips(), weave.places());
        let mut plain = vec![0; weave.words * I::LANES];
        let mut square = [isa.zero(); 64];
        for plane in (0..weave.planes).filter(|&plane| !grid.plane(plane).is_empty()) {
            for line in 0..part.depth {
                for (band, &(lane, first)) in places.iter().enumerate() {
                    let row = &grid.plane(plane)[(part.first_row(band) + line) * strips..][..strips];
                    let vectors = plain[first * I::LANES..].chunks_exact_mut(I::LANES);
                    // The remainder only saves a check of the index.
                    vectors.zip(row).for_each(|(vector, &word)| vector[lane % I::LANES] = word);
                }
                isa.enter(
                    #[inline(always)]
                    || weave.weave(isa, &plain, part.line_mut(weave, line), plane, &mut square),
                );
            }
        }
    }
}

struct CopyTo<'a, 'b> {
    weave: &'a Weave,
    part: &'a Part,
    planes: &'a mut [&'b mut [u64]],
}

impl Work for CopyTo<'_, '_> {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        let Self { weave, part, planes } = self;
        let (strips, places) = (weave.cols.div_ceil(64), weave.places());
        let on_board = u64::MAX >> (64 * strips - weave.cols);
        let mut plain = vec![0; weave.words * I::LANES];
        let mut square = [isa.zero(); 64];
        for (plane, rows) in planes.iter_mut().enumerate() {
            for line in 0..part.depth {
                isa.enter(
                    #[inline(always)]
                    || weave.unweave(isa, part.line(weave, line), plane, &mut plain, &mut square),
                );
                for (band, &(lane, first)) in places.iter().enumerate() {
                    let row = &mut rows[(part.first_row(band) - part.rows.start + line) * strips..][..strips];
                    let vectors = plain[first * I::LANES..].chunks_exact(I::LANES);
                    vectors.zip(&mut *row).for_each(|(vector, word)| *word = vector[lane % I::LANES]);
                    row[strips - 1] &= on_board;
                }
            }
        }
    }
}
