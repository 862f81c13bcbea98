//! The rows, or the columns, of a world that is cut into tiles.

use std::ops::Range;

use crate::Boundary;

#[derive(Clone, Copy)]
pub struct Axis {
    /// The squares in a tile: a power of two, since division is slow.
    pub tile: usize,
    /// The squares on a board, and what lies beyond them. The plane has no end.
    pub board: Option<(usize, Boundary)>,
}

/// Squares in a row that lead to as many in a row within one tile.
#[derive(Clone, Copy)]
pub struct Span {
    /// How far along the range that was asked for they begin.
    pub at: usize,
    pub tile: i64,
    /// Where they begin in the tile.
    pub first: usize,
    pub len: usize,
}

impl Axis {
    /// Where some squares lead. Those beyond a classic boundary lead nowhere.
    pub fn spans(self, squares: Range<i64>) -> impl Iterator<Item = Span> {
        let start = squares.start;
        let mut rest = match self.board {
            Some((len, Boundary::Classic)) => start.max(0)..squares.end.min(len as i64),
            _ => squares,
        };
        std::iter::from_fn(move || {
            if rest.is_empty() {
                return None;
            }
            let (found, in_a_row) = self.resolve(rest.start)?;
            let (tile, first) = self.locate(found);
            let len = in_a_row.min(self.tile - first).min((rest.end - rest.start) as usize);
            let span = Span { at: (rest.start - start) as usize, tile, first, len };
            rest.start += len as i64;
            Some(span)
        })
    }

    /// The tile of a square, and its place there.
    pub fn locate(self, square: i64) -> (i64, usize) {
        (square >> self.tile.ilog2(), square as usize & (self.tile - 1))
    }

    /// Where a square leads, and how many from there on lead to squares in a row.
    fn resolve(self, square: i64) -> Option<(i64, usize)> {
        let Some((len, boundary)) = self.board else { return Some((square, usize::MAX)) };
        let found = boundary.resolve(square, len)?;
        let is_reflected = boundary == Boundary::Mirror && found as i64 != square;
        Some((found as i64, if is_reflected { 1 } else { len - found }))
    }

    /// The first square of a tile, and how many it has that are on the board.
    pub fn extent(self, tile: i64) -> (i64, i64) {
        let first = tile * self.tile as i64;
        (first, self.board.map_or(i64::MAX, |(len, _)| len as i64 - first).min(self.tile as i64))
    }

    /// How many tiles a board has.
    pub fn tiles(self) -> usize {
        self.board.map_or(0, |(len, _)| len.div_ceil(self.tile))
    }
}
