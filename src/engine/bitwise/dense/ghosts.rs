//! The lines above and below the bands, which are copies of other rows.
//!
//! Most bands go on in the band beside them. So a ghost line is a line from the other end of the part, turned by a band.
//! At a mirror, a band goes on in its own reflection instead. Any other row is an *exception*, and is copied alone. The part
//! that has it *sends* it, packed, so that no thread reads another's lines. That would move them whole from core to core.

use std::mem;

use super::super::isa::{Isa, Work};
use super::lines::Lines;
use super::part::Part;
use super::weave::{Mask, Weave};
use crate::Boundary;

/// Where a row is kept in its part.
#[derive(Clone, Copy)]
struct Place {
    line: isize,
    band: usize,
}

/// The rows that a part sends, end to end, each in the lowest bits of its words.
pub type Sent = Vec<u64>;

/// Some bands of a line.
#[derive(Clone, Copy)]
struct Source {
    line: isize,
    /// Where they go in the ghost line.
    mask: Mask,
}

/// A ghost line. A band that is in neither source is empty, or an exception.
#[derive(Clone)]
struct Ghost {
    line: isize,
    turned: Source,
    reflected: Source,
}

/// Those of one part.
#[derive(Clone, Default)]
pub struct Ghosts {
    lines: Vec<Ghost>,
    /// Each with the part that sends its row, and the row's number there.
    exceptions: Vec<(Place, usize, usize)>,
    sends: Vec<Place>,
}

impl Ghosts {
    /// With `count` lines at each end.
    pub fn of_each(weave: &Weave, parts: &[Part], count: usize) -> Vec<Self> {
        let mut all = vec![Self::default(); parts.len()];
        for (index, part) in parts.iter().enumerate() {
            let depth = part.depth as isize;
            for line in (-(count as isize)..0).chain(depth..depth + count as isize) {
                let sources = if line < 0 { [line + depth, -1 - line] } else { [line - depth, 2 * depth - 1 - line] };
                let [mut turned, mut reflected] = sources.map(|line| Source { line, mask: Mask::default() });
                for band in 0..weave.bands {
                    let Some(row) = shown_row(weave, part.first_row(band) as isize + line) else { continue };
                    let has_row = |source: Source, band: usize| {
                        (0..depth).contains(&source.line) && part.first_row(band) + source.line as usize == row
                    };
                    if has_row(turned, (band + weave.bands).wrapping_add_signed(line.signum()) % weave.bands) {
                        weave.mark(&mut turned.mask, band);
                    } else if has_row(reflected, band) {
                        weave.mark(&mut reflected.mask, band);
                    } else {
                        let (sender, place) = find(parts, row);
                        let number = all[sender].sends.len();
                        all[sender].sends.push(place);
                        all[index].exceptions.push((Place { line, band }, sender, number));
                    }
                }
                // A source of nothing is still read, so it had best be in the cache.
                if reflected.mask == Mask::default() {
                    reflected.line = turned.line;
                }
                all[index].lines.push(Ghost { line, turned, reflected });
            }
        }
        all
    }

    pub fn send(&self, weave: &Weave, lines: &Lines, sent: &mut Sent) {
        sent.clear();
        for &Place { line, band } in &self.sends {
            let (lane, bits) = weave.bits(band);
            let vectors = lines[line].chunks_exact(weave.lanes);
            sent.extend(vectors.map(|vector| (vector[lane] & bits) >> bits.trailing_zeros()));
        }
    }

    /// Brings them up to date, given what each part has sent.
    pub fn receive(&self, weave: &Weave, lines: &mut Lines, sent: &[Sent]) {
        weave.kernel.instructions.run(Copies { weave, lines, ghosts: &self.lines });
        for &(Place { line, band }, sender, number) in &self.exceptions {
            let (lane, bits) = weave.bits(band);
            let vectors = lines[line].chunks_exact_mut(weave.lanes);
            let row = &sent[sender][number * vectors.len()..];
            vectors.zip(row).for_each(|(vector, word)| vector[lane] |= word << bits.trailing_zeros());
        }
    }
}

/// Fills ghost lines from their sources.
struct Copies<'a, 'b> {
    weave: &'a Weave,
    lines: &'a mut Lines<'b>,
    ghosts: &'a [Ghost],
}

impl Work for Copies<'_, '_> {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        let Self { weave, lines, ghosts } = self;
        for ghost in ghosts {
            let line = mem::take(&mut lines[ghost.line]);
            let sources = [&*lines[ghost.turned.line], &*lines[ghost.reflected.line]];
            isa.enter(
                #[inline(always)]
                || ghost.fill(isa, line, sources, 64 / weave.folds as u32),
            );
            lines[ghost.line] = line;
        }
    }
}

impl Ghost {
    /// A band has `width` bits of a word.
    #[inline(always)]
    fn fill<I: Isa>(&self, isa: I, line: &mut [u64], [turned, reflected]: [&[u64]; 2], width: u32) {
        let masks = [isa.load(&self.turned.mask), isa.load(&self.reflected.mask)];
        let is_above = self.line < 0;
        let sources = turned.chunks_exact(I::LANES).zip(reflected.chunks_exact(I::LANES));
        for (vector, (turned, reflected)) in line.chunks_exact_mut(I::LANES).zip(sources) {
            let bands = isa.load(turned);
            let turned = match (is_above, width) {
                (true, 64) => I::rotate_forward(bands),
                (false, 64) => I::rotate_back(bands),
                (true, _) => bands << width | I::rotate_forward(bands) >> (64 - width),
                (false, _) => bands >> width | I::rotate_back(bands) << (64 - width),
            };
            I::store(turned & masks[0] | isa.load(reflected) & masks[1], vector);
        }
    }
}

/// The row of the board that a ghost copies, so that it goes on as that row does.
fn shown_row(weave: &Weave, row: isize) -> Option<usize> {
    match weave.boundary {
        Boundary::Mirror => Some(row.max(-1 - row).min(2 * weave.rows as isize - 1 - row) as usize),
        boundary => boundary.resolve(row as i64, weave.rows),
    }
}

/// The part that has a row, and its place there.
fn find(parts: &[Part], row: usize) -> (usize, Place) {
    let index = parts.partition_point(|part| part.rows.end <= row);
    let part = &parts[index];
    let band = (row - part.rows.start) / part.depth;
    (index, Place { line: (row - part.first_row(band)) as isize, band })
}
