use crate::grid::{CellSet, CellSetBuilder, State};
use crate::{Bounds, Result};

/// Cells without their place: the corner of their bounds is at the origin.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Shape {
    /// One color in few rows and columns, as nearly every object is. That is quick to make and to look up.
    Small(SmallRows),
    Other(CellSet),
}

/// The first column is the lowest bit.
pub type SmallRows = [u16; 16];

impl Shape {
    /// With the corner that they had.
    pub fn of(cells: &CellSet) -> Result<(Self, (i64, i64))> {
        let bounds = cells.bounds();
        let corner = (bounds.top, bounds.left);
        if !Self::fits_small(bounds) || cells.highest_state() != State::X {
            return Ok((Self::Other(cells.shifted(-bounds.top, -bounds.left)?), corner));
        }
        let mut rows = SmallRows::default();
        for stretch in cells.stretches() {
            rows[(stretch.row - bounds.top) as usize] |= Self::small_row(stretch.live, bounds.left);
        }
        Ok((Self::Small(rows), corner))
    }

    fn fits_small(bounds: Bounds) -> bool {
        bounds.rows.max(bounds.cols) <= u16::BITS.into()
    }

    /// The cells of a stretch, in a small shape whose first column is `left`. That may be in the strip before.
    fn small_row(live: u64, left: i64) -> u16 {
        live.rotate_right((left & 63) as u32) as u16
    }

    pub fn cells(&self) -> Result<CellSet> {
        let rows = match self {
            Self::Small(rows) => rows,
            Self::Other(cells) => return Ok(cells.clone()),
        };
        let mut builder = CellSetBuilder::default();
        for (row, &bits) in (0..).zip(rows).filter(|&(_, &bits)| bits != 0) {
            builder.push_squares(row, 0, bits.into(), std::iter::empty())?;
        }
        builder.finish()
    }
}
