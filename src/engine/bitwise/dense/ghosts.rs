//! The lines above and below the bands, which are copies of other rows.
//!
//! Most bands go on in the band beside them. So a ghost line is a line from the other end of the part, moved over by a
//! band, and only the *exceptions* are copied one by one.

use std::cell::Cell;

use super::part::Part;
use super::weave::{MAX_FOLDS, Quarter, Weave};
use crate::Boundary;

/// Where a row is kept.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    part: usize,
    line: isize,
    band: usize,
}

pub struct Ghosts {
    /// At each end of each part.
    pub count: usize,
    /// Each with the row that it copies, unless it is empty.
    exceptions: Vec<(Place, Option<Place>)>,
}

impl Ghosts {
    pub fn new(weave: &Weave, parts: &[Part], count: usize) -> Self {
        let mut exceptions = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            for (line, other_end) in lines(part, count) {
                for band in 0..weave.bands {
                    let ghost = Place { part: index, line, band };
                    let source = shown_row(weave, part.first_row(band) as isize + line).map(|row| find(parts, row));
                    let beside = band.wrapping_add_signed(line.signum());
                    if source != Some(Place { line: other_end, band: beside, ..ghost }) {
                        exceptions.push((ghost, source));
                    }
                }
            }
        }
        Self { count, exceptions }
    }

    /// Brings them up to date.
    pub fn copy(&self, weave: &Weave, parts: &mut [Part]) {
        let width = weave.quarters(0).len();
        let start = |part: &Part, line: isize| MAX_FOLDS * part.span(weave, line).start;
        let len = MAX_FOLDS * weave.line_len();
        for part in &mut *parts {
            for (line, other_end) in lines(part, self.count) {
                let (from, to) = (start(part, other_end), start(part, line));
                let (from, to) = if line < 0 { (from, to + width) } else { (from + width, to) };
                part.quarters_mut().copy_within(from..from + len - width, to);
            }
        }

        let first = |Place { part, line, band }: Place| (part, start(&parts[part], line) + band * width);
        let copies: Vec<_> = self.exceptions.iter().map(|&(ghost, source)| (first(ghost), source.map(first))).collect();
        let rings: Vec<&[Cell<Quarter>]> =
            parts.iter_mut().map(|part| Cell::from_mut(part.quarters_mut()).as_slice_of_cells()).collect();
        for (ghost, source) in copies {
            for quarter in 0..width {
                let row = |(part, first): (usize, usize)| {
                    rings[part][first + quarter..][..len].chunks_exact(weave.bands * width)
                };
                match source {
                    Some(source) => row(ghost).zip(row(source)).for_each(|(to, from)| to[0].set(from[0].get())),
                    None => row(ghost).for_each(|to| to[0].set(0)),
                }
            }
        }
    }
}

/// Each ghost line, and the line that is a band's depth from it.
fn lines(part: &Part, count: usize) -> impl Iterator<Item = (isize, isize)> + use<> {
    let depth = part.depth as isize;
    (0..count as isize).flat_map(move |line| [(-1 - line, depth - 1 - line), (depth + line, line)])
}

/// The row of the board that a ghost copies, so that it goes on as that row does.
fn shown_row(weave: &Weave, row: isize) -> Option<usize> {
    match weave.boundary {
        Boundary::Mirror => Some(row.max(-1 - row).min(2 * weave.rows as isize - 1 - row) as usize),
        boundary => boundary.resolve(row as i64, weave.rows),
    }
}

fn find(parts: &[Part], row: usize) -> Place {
    let index = parts.partition_point(|part| part.rows.end <= row);
    let part = &parts[index];
    let band = (row - part.rows.start) / part.depth;
    Place { part: index, line: (row - part.first_row(band)) as isize, band }
}
