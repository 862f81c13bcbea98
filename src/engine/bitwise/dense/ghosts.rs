//! The lines above and below the bands, which are copies of other rows.
//!
//! Most bands go on in the band beside them. So a ghost line is a line from the other end of the part, moved over by a
//! band, and only the *exceptions* are copied one by one. The part that has such a row *sends* it, packed, so that no thread
//! reads another's lines. That would move them whole from core to core, for the sake of one band.

use super::part::Part;
use super::weave::{MAX_FOLDS, Quarter, Weave};
use crate::Boundary;

/// Where a row is kept in its part.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    line: isize,
    band: usize,
}

/// The rows that a part sends, end to end.
pub type Sent = Vec<Quarter>;

/// Those of one part.
#[derive(Clone)]
pub struct Ghosts {
    /// At each end.
    count: usize,
    /// Each with the part that sends its row and the row's number there, unless it is empty.
    exceptions: Vec<(Place, Option<(usize, usize)>)>,
    sends: Vec<Place>,
}

impl Ghosts {
    pub fn of_each(weave: &Weave, parts: &[Part], count: usize) -> Vec<Self> {
        let mut all = vec![Self { count, exceptions: Vec::new(), sends: Vec::new() }; parts.len()];
        for (index, part) in parts.iter().enumerate() {
            for (line, other_end) in lines(part, count) {
                for band in 0..weave.bands {
                    let source = shown_row(weave, part.first_row(band) as isize + line).map(|row| find(parts, row));
                    let beside = Place { line: other_end, band: band.wrapping_add_signed(line.signum()) };
                    if source != Some((index, beside)) {
                        let sent = source.map(|(sender, place)| {
                            all[sender].sends.push(place);
                            (sender, all[sender].sends.len() - 1)
                        });
                        all[index].exceptions.push((Place { line, band }, sent));
                    }
                }
            }
        }
        all
    }

    pub fn send(&self, weave: &Weave, part: &Part) -> Sent {
        let mut sent = Sent::with_capacity(self.sends.len() * row_len(weave));
        for &Place { line, band } in &self.sends {
            let line: &[Quarter] = bytemuck::cast_slice(part.line(weave, line));
            for quarter in weave.quarters(band) {
                sent.extend(line.chunks_exact(weave.vector_len()).map(|vector| vector[quarter]));
            }
        }
        sent
    }

    /// Brings them up to date, given what each part has sent.
    pub fn receive(&self, weave: &Weave, part: &mut Part, sent: &[Sent]) {
        let width = weave.quarters(0).len();
        let start = |part: &Part, line: isize| MAX_FOLDS * part.span(weave, line).start;
        let (len, row_len) = (MAX_FOLDS * weave.line_len(), row_len(weave));
        for (line, other_end) in lines(part, self.count) {
            let (from, to) = (start(part, other_end), start(part, line));
            let (from, to) = if line < 0 { (from, to + width) } else { (from + width, to) };
            part.quarters_mut().copy_within(from..from + len - width, to);
        }
        for &(Place { line, band }, source) in &self.exceptions {
            let start = start(part, line);
            let line = &mut part.quarters_mut()[start..][..len];
            let Some((sender, row)) = source else {
                weave.clear(line, band);
                continue;
            };
            for (index, quarter) in weave.quarters(band).enumerate() {
                let vectors = line.chunks_exact_mut(weave.vector_len());
                let row = &sent[sender][row * row_len + index * vectors.len()..];
                vectors.zip(row).for_each(|(vector, &bits)| vector[quarter] = bits);
            }
        }
    }
}

/// In quarters.
fn row_len(weave: &Weave) -> usize {
    MAX_FOLDS * weave.line_len() / weave.bands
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

/// The part that has a row, and its place there.
fn find(parts: &[Part], row: usize) -> (usize, Place) {
    let index = parts.partition_point(|part| part.rows.end <= row);
    let part = &parts[index];
    let band = (row - part.rows.start) / part.depth;
    (index, Place { line: (row - part.first_row(band)) as isize, band })
}
