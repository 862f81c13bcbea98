//! Where the squares of an area, and of the rim around it, lie in the kernel's arrays.

use crate::Bounds;

/// The most cells that go through a step of the kernel together. Every array has room for so many past its end.
pub const SPARE: usize = 512;

/// An array for the window has the area with its rim, row after row. One for the area begins with the area's first cell,
/// and has rows as long as the window's: what lands between them is worked out like the rest, and never read.
#[derive(Clone, Copy)]
pub struct Window {
    pub area: Bounds,
    pub radius: usize,
    /// From one row to the next.
    pub stride: usize,
}

impl Window {
    pub fn new(area: Bounds, radius: i64) -> Self {
        let cols = (area.cols + 2 * radius) as usize;
        // Summing down the columns is quickest where each row begins at a cache line.
        Self { area, radius: radius as usize, stride: if radius > 1 { cols.next_multiple_of(64) } else { cols } }
    }

    pub fn with_rim(self) -> Bounds {
        self.area.grown(self.radius as i64)
    }

    /// The length of an array for the window, which has a spare row too.
    pub fn len(self) -> usize {
        (self.with_rim().rows as usize + 1) * self.stride + SPARE
    }

    /// The entries of an array for the area, up to its last cell.
    pub fn area_len(self) -> usize {
        (self.area.rows as usize - 1) * self.stride + self.area.cols as usize
    }

    /// How much further along the window's array a cell's neighbor is, than the cell is along the area's.
    pub fn offset(self, row: i64, col: i64) -> usize {
        (self.radius as i64 + row) as usize * self.stride + (self.radius as i64 + col) as usize
    }
}
