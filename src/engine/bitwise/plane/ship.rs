//! A small spaceship that is off the tiles.

use super::super::kernel::MAX_PLANES;
use super::layout::{Bands, COLUMNS, Layout, band_of};
use super::tiles::Tiles;
use crate::Result;
use crate::grid::CellSetBuilder;

pub const MAX_SIDE: usize = 5;

/// Each plane of each row of a ship, from the corner of its bounds.
pub type Rows = [[u8; MAX_PLANES]; MAX_SIDE];

#[derive(Clone, Copy)]
pub struct Ship {
    pub rows: Rows,
    /// The row and the column of its bounds, on the plane.
    pub corner: [i64; 2],
    /// In a full visit.
    pub displacement: [i64; 2],
}

pub fn population(rows: &Rows) -> u64 {
    rows.iter().map(|planes| u64::from(planes[0].count_ones())).sum()
}

impl Ship {
    /// Puts it on the tiles, and wakes what it could affect.
    #[inline(never)]
    pub fn land(&self, tiles: &mut Tiles) -> Result<()> {
        tiles.undo.forget();
        let ([top, left], layout) = (self.corner, tiles.layout);
        for (row, planes) in (top..).zip(self.rows) {
            for piece in layout.pieces(row, left, planes.map(u64::from)) {
                let tile = tiles.paint(&piece)?;
                let squares = COLUMNS.map(|columns| Bands::from(piece.planes[0] & columns != 0) << band_of(piece.row));
                tiles.wake_around(tile, squares)?;
            }
        }
        Ok(())
    }

    pub fn push_cells(&self, layout: Layout, builder: &mut CellSetBuilder) -> Result<()> {
        let [top, left] = self.corner;
        (top..).zip(&self.rows).try_for_each(|(row, planes)| {
            builder.push_squares(row, left, planes[0].into(), planes[1..layout.planes].iter().map(|&bits| bits.into()))
        })
    }
}
