//! Where a square of the plane is kept: in which tile, and in which bit of that.
//!
//! A tile is 24 columns wide, with a margin of 4 on each side that is kept empty, so a row is a `u32`. Its rows form
//! bands of four, as those of a block do. The first rows of all its bands are in one array, the second rows in the next,
//! and so on, so that a block can be loaded from any band on. Band 0 and the band after the last are margin too.
//!
//! A *tall* tile has 54 bands, which lets blocks go just where they are needed. Where such tiles would be nearly empty,
//! they are *low* instead, with 6 bands, and eight share a *page*.

use std::ops::Range;

use super::super::block::DEPTH;
use super::super::kernel::MAX_PLANES;

pub const MARGIN: usize = DEPTH;
/// The generations in a visit, unless fewer are asked for.
pub const FULL_PACE: u64 = MARGIN as u64;
pub const WIDTH: usize = 32 - 2 * MARGIN;
/// The bits of a row that the western tile's blocks take in, those of the tile, and those that the eastern one's do.
pub const COLUMNS: [u32; 3] = [0xf << MARGIN, 0xff_ffff << MARGIN, 0xf << WIDTH];
/// The bands of a page, and so the distance from one row of a band to the next.
pub const PAGE_BANDS: usize = 64;
/// The rows of one plane of a page. The next plane follows it.
pub const PAGE_ROWS: usize = DEPTH * PAGE_BANDS;

/// A bit for each band of a tile.
pub type Bands = u64;
pub const FIRST_BAND: Bands = 1 << 1;
/// Some bands for each of the [`COLUMNS`].
pub type Edges = [Bands; 3];
/// A tile's row and column among tiles. That of `(0, 0)` has the origin at the corner of its middle 16×16, so that a
/// small shape there is far enough from the others not to need them.
pub type Place = (i64, i64);

#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub planes: usize,
    pub is_tall: bool,
}

impl Layout {
    const TALL: usize = 54;
    const LOW: usize = 6;

    /// The same, in a form of which the compiler knows more: only tall tiles have room for tall blocks.
    #[inline(always)]
    pub fn for_blocks(self, bands: usize, planes: usize) -> Self {
        Self { planes, is_tall: self.is_tall || bands > Self::LOW + 2 }
    }

    /// Those of a tile, which is also the number of the last.
    #[inline(always)]
    pub fn bands(self) -> usize {
        if self.is_tall { Self::TALL } else { Self::LOW }
    }

    #[inline(always)]
    pub fn last_band(self) -> Bands {
        1 << self.bands()
    }

    /// Some bands, with those next to them in the same tile.
    #[inline(always)]
    pub fn with_adjacent(self, bands: Bands) -> Bands {
        (bands << 1 | bands | bands >> 1) & (2 * self.last_band() - FIRST_BAND)
    }

    #[inline(always)]
    pub fn height(self) -> usize {
        DEPTH * self.bands()
    }

    /// The bands that come before a tile in all pages.
    #[inline(always)]
    pub fn bands_before(self, tile: usize) -> usize {
        tile << if self.is_tall { 6 } else { 3 }
    }

    /// Where the first row of a tile's band 0 is kept.
    #[inline(always)]
    pub fn start(self, tile: usize) -> usize {
        let bands = self.bands_before(tile);
        bands / PAGE_BANDS * PAGE_ROWS * self.planes + bands % PAGE_BANDS
    }

    /// Where all of its rows are, among those of any other tiles of its page.
    #[inline(always)]
    pub fn rows(self, tile: usize) -> Range<usize> {
        window(self.start(tile), (self.planes - 1) * PAGE_ROWS + self.bands() + 2)
    }

    /// The top left square of a tile.
    #[inline]
    pub fn corner(self, (row, col): Place) -> (i64, i64) {
        let height = self.height() as i64;
        (row * height - before_origin(height), col * WIDTH as i64 - before_origin(WIDTH as i64))
    }

    /// The pieces of 64 squares from one on, where they have cells.
    #[inline]
    pub fn pieces(self, row: i64, first_col: i64, mut planes: [u64; MAX_PLANES]) -> impl Iterator<Item = Piece> {
        let (tile_row, row) =
            if self.is_tall { split::<{ DEPTH * Self::TALL }>(row) } else { split::<{ DEPTH * Self::LOW }>(row) };
        std::iter::from_fn(move || {
            let first = (planes[0] != 0).then(|| planes[0].trailing_zeros())?;
            let (tile_col, col) = split::<WIDTH>(first_col + i64::from(first));
            let width = (1 << (WIDTH - col)) - 1;
            let taken = planes.map(|bits| ((bits >> first & width) << (MARGIN + col)) as u32);
            planes[0] &= !(width << first);
            Some(Piece { place: (tile_row, tile_col), row, planes: taken })
        })
    }
}

/// What one tile has of a row.
pub struct Piece {
    pub place: Place,
    pub row: usize,
    pub planes: [u32; MAX_PLANES],
}

/// The band of one of a tile's rows.
#[inline(always)]
pub fn band_of(row: usize) -> usize {
    1 + row / DEPTH
}

/// How far from its tile's start a row is kept.
#[inline(always)]
pub fn offset_of(row: usize) -> usize {
    row % DEPTH * PAGE_BANDS + band_of(row)
}

/// The rows from the `first` on, up to the last of so many `bands`.
#[inline(always)]
pub fn window(first: usize, bands: usize) -> Range<usize> {
    first..first + PAGE_ROWS - PAGE_BANDS + bands
}

/// The first band of each group of a `size` that has some of the `bands`.
#[inline(always)]
pub fn groups(mut bands: Bands, size: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (bands != 0).then(|| bands.trailing_zeros() as usize / size * size)?;
        bands &= !group(first, size);
        Some(first)
    })
}

/// Some bands in a row.
#[inline(always)]
pub fn group(first: usize, size: usize) -> Bands {
    ((1 << size) - 1) << first
}

/// The place of one of the nine tiles around a tile.
#[inline]
pub fn toward((row, col): Place, direction: usize) -> Place {
    (row + direction as i64 / 3 - 1, col + direction as i64 % 3 - 1)
}

/// The rows or columns that the middle tile has before the origin.
fn before_origin(side: i64) -> i64 {
    (side - 16) / 2
}

/// A row or a column, as that of its tile and that within the tile.
#[inline]
fn split<const SIDE: usize>(coordinate: i64) -> (i64, usize) {
    let from_corner = coordinate + before_origin(SIDE as i64);
    (from_corner.div_euclid(SIDE as i64), from_corner.rem_euclid(SIDE as i64) as usize)
}
