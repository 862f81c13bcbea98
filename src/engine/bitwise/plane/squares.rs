//! Where a square of the plane is kept: in which tile, and in which bit of that.

use super::super::block::DEPTH;
use super::super::kernel::MAX_PLANES;

/// A tile is the middle of a block. The margin around it is a band deep.
pub const MARGIN: usize = DEPTH;
pub const SIDE: usize = 32 - 2 * MARGIN;
/// The bits of a row that the western tile's block takes in, those of the tile, and those that the eastern one's does.
pub const COLUMNS: [u32; 3] = [0xf << MARGIN, 0xff_ffff << MARGIN, 0xf << SIDE];

/// One plane of a tile, as the vectors of a block whose margin is empty.
pub type Squares = [[u32; 8]; DEPTH];
/// The same, a row at a time.
type Rows = [u32; 32];
/// A bit for each of the nine tiles around one, in reading order.
pub type Directions = u16;
/// A tile's row and column among tiles. That of `(0, 0)` has the origin at the corner of its middle 16×16, so that a
/// small shape there is far enough from the others not to need them.
pub type Place = (i64, i64);

/// Where one of a tile's rows is among the [`Rows`].
#[inline(always)]
const fn index_of(row: usize) -> usize {
    8 * (row % DEPTH) + 1 + row / DEPTH
}

#[inline(always)]
pub fn rows(squares: &Squares) -> &Rows {
    bytemuck::must_cast_ref(squares)
}

#[inline(always)]
pub fn rows_mut(squares: &mut Squares) -> &mut Rows {
    bytemuck::must_cast_mut(squares)
}

/// A row of a tile, with its first column in the lowest bit.
#[inline]
pub fn row_of(squares: &Squares, row: usize) -> u32 {
    rows(squares)[index_of(row)] >> MARGIN
}

/// A bit for each row that has cells.
pub fn occupied_rows(squares: &Squares) -> u64 {
    const BITS: Rows = {
        let (mut bits, mut row) = ([0; 32], 0);
        while row < SIDE {
            bits[index_of(row)] = 1 << row;
            row += 1;
        }
        bits
    };
    let bit = |(&cells, bit): (&u32, u32)| if cells == 0 { 0 } else { bit };
    rows(squares).iter().zip(BITS).map(bit).fold(0, |all, bit| all | bit).into()
}

/// The top left square of a tile.
pub fn corner((row, col): Place) -> (i64, i64) {
    (row * SIDE as i64 - MARGIN as i64, col * SIDE as i64 - MARGIN as i64)
}

/// The place of one of the nine tiles around a tile.
pub fn toward((row, col): Place, direction: usize) -> Place {
    (row + direction as i64 / 3 - 1, col + direction as i64 % 3 - 1)
}

/// What one tile has of a row.
pub struct Piece {
    pub place: Place,
    /// Among the [`Rows`].
    pub index: usize,
    pub planes: [u32; MAX_PLANES],
}

/// The pieces of 64 squares from one on, where they have cells.
#[inline]
pub fn pieces(row: i64, first_col: i64, mut planes: [u64; MAX_PLANES]) -> impl Iterator<Item = Piece> {
    let (tile_row, row) = split(row);
    std::iter::from_fn(move || {
        let first = (planes[0] != 0).then(|| planes[0].trailing_zeros())?;
        let (tile_col, col) = split(first_col + i64::from(first));
        let width = (1 << (SIDE - col)) - 1;
        let taken = planes.map(|bits| ((bits >> first & width) << (MARGIN + col)) as u32);
        planes[0] &= !(width << first);
        Some(Piece { place: (tile_row, tile_col), index: index_of(row) % 32, planes: taken })
    })
}

/// A row or a column, as that of its tile and that within the tile.
#[inline]
fn split(coordinate: i64) -> (i64, usize) {
    let from_corner = coordinate + MARGIN as i64;
    (from_corner.div_euclid(SIDE as i64), from_corner.rem_euclid(SIDE as i64) as usize)
}

/// The tiles whose blocks take in some of a tile's cells.
pub fn reach_of(squares: &Squares) -> Directions {
    let mut bands = [0; 8];
    for vector in squares {
        bands.iter_mut().zip(vector).for_each(|(band, row)| *band |= row);
    }
    let [north, all, south] = [bands[1], bands.iter().fold(0, |all, band| all | band), bands[6]];
    let abreast =
        |cells: u32| (0..3).map(|side| Directions::from(cells & COLUMNS[side] != 0) << side).sum::<Directions>();
    abreast(north) | abreast(all) << 3 | abreast(south) << 6
}

/// The tiles whose blocks take in some squares, given the bands in which those lie in each of the [`COLUMNS`].
#[inline(always)]
pub fn reach([west, middle, east]: [u8; 3]) -> Directions {
    const WESTERN: [Directions; 256] = {
        let mut table = [0; 256];
        let mut bands = 1;
        while bands < 256 {
            table[bands] = (bands >> 1 & 1 | 1 << 3 | bands & 1 << 6) as Directions;
            bands += 1;
        }
        table
    };
    WESTERN[usize::from(west)] | WESTERN[usize::from(middle)] << 1 | WESTERN[usize::from(east)] << 2
}
