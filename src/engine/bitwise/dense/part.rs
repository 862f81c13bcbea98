//! Some rows of a dense board, and the way into them from a grid, and out again.

use std::ops::Range;

use super::super::isa::{Isa, Line, MAX_LANES, Work};
use super::weave::{Mask, Weave};
use crate::grid::{Grid, zeros};
use crate::{Boundary, Result};

/// Squares of each bit that are looked at to tell how busy a part is: as many as a tile has.
const SAMPLED_SQUARES: usize = 2048;
/// What is busy is seldom lower than this, so one line stands for so many.
const LINES_PER_SAMPLE: usize = 4;

/// There is one copy of the cells. The next generation of a line is written over the line above it, which nothing needs
/// any more. So the lines drift upward, and are kept in a ring.
pub struct Part {
    pub rows: Range<usize>,
    /// Rows in a band. The last bands overlap rather than leave a gap.
    pub depth: usize,
    ring: Vec<Line>,
    slots: usize,
    /// The slot of the bands' first line.
    pub first: usize,
    /// The ghost lines and bands that hold the rows just beyond a classic boundary. Those must be kept empty.
    pub outside: Vec<(isize, Mask)>,
}

impl Part {
    pub fn new(weave: &Weave, grid: &Grid, rows: Range<usize>, ghosts: usize) -> Result<Self> {
        let depth = rows.len().div_ceil(weave.bands);
        let slots = depth + 2 * ghosts;
        let ring = zeros((slots * weave.line_len()).div_ceil(MAX_LANES))?;
        let mut part = Self { rows, depth, ring, slots, first: 0, outside: Vec::new() };
        if weave.boundary == Boundary::Classic {
            for band in 0..weave.bands {
                let mut mask = Mask::default();
                weave.mark(&mut mask, band);
                let lines = [-1, weave.rows as isize].map(|row| (row - part.first_row(band) as isize, mask));
                let is_near =
                    |&(line, _): &(isize, Mask)| (-(ghosts as isize)..(depth + ghosts) as isize).contains(&line);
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

    /// Its lines in order, from one on.
    #[inline(always)]
    pub fn lines_from(&mut self, weave: &Weave, line: isize) -> Vec<&mut [u64]> {
        let (len, first, slots) = (weave.line_len(), self.slot(line), self.slots);
        let (later, earlier) = self.words_mut()[..slots * len].split_at_mut(first * len);
        let mut lines = Vec::with_capacity(slots);
        for words in [earlier, later] {
            lines.extend(words.chunks_exact_mut(len));
        }
        lines
    }

    #[inline(always)]
    pub fn line(&self, weave: &Weave, line: isize) -> &[u64] {
        &bytemuck::cast_slice(&self.ring)[self.span(weave, line)]
    }

    #[inline(always)]
    pub fn line_mut(&mut self, weave: &Weave, line: isize) -> &mut [u64] {
        let span = self.span(weave, line);
        &mut self.words_mut()[span]
    }

    /// A line to write, and a way to read any other.
    #[inline(always)]
    pub fn line_and_others<'a>(
        &'a mut self,
        weave: &Weave,
        line: isize,
    ) -> (&'a mut [u64], impl Fn(isize) -> &'a [u64]) {
        let (len, slot, first, slots) = (weave.line_len(), self.slot(line), self.first, self.slots);
        let (before, rest) = self.words_mut().split_at_mut(slot * len);
        let (written, after) = rest.split_at_mut(len);
        let (before, after) = (&*before, &*after);
        (written, move |other: isize| match around_ring(first, other, slots) {
            other if other < slot => &before[other * len..][..len],
            other => &after[(other - slot - 1) * len..][..len],
        })
    }

    /// Where a line is in the ring. Those before 0 and from the depth on are ghosts.
    #[inline(always)]
    fn span(&self, weave: &Weave, line: isize) -> Range<usize> {
        let start = self.slot(line) * weave.line_len();
        start..start + weave.line_len()
    }

    #[inline(always)]
    pub fn slot(&self, line: isize) -> usize {
        around_ring(self.first, line, self.slots)
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.ring)
    }

    pub fn middle_lines(&self, weave: &Weave) -> impl Iterator<Item = &[u64]> {
        let count = SAMPLED_SQUARES.div_ceil(weave.words).min(self.depth);
        let first = (self.depth - count) / 2;
        (first..first + count).step_by(LINES_PER_SAMPLE).map(|line| self.line(weave, line as isize))
    }

    /// Writes its rows of each plane of a grid.
    pub fn copy_to(&self, weave: &Weave, planes: &mut [&mut [u64]]) {
        weave.kernel.instructions.run(CopyTo { weave, part: self, planes });
    }
}

/// The slot some steps from another, which is less than once around. A remainder would take a division.
#[inline(always)]
fn around_ring(from: usize, steps: isize, slots: usize) -> usize {
    let slot = from.wrapping_add_signed(if steps < 0 { steps + slots as isize } else { steps });
    if slot < slots { slot } else { slot - slots }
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
                    || weave.weave(isa, &plain, part.line_mut(weave, line as isize), plane, &mut square),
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
                    || weave.unweave(isa, part.line(weave, line as isize), plane, &mut plain, &mut square),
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
