//! A small spaceship that is far from everything else, and so is moved instead of worked out.
//!
//! Nothing is assumed about the rule. A ship *takes off* from the tiles when it has been seen to come back, moved, in one
//! full visit with nothing near it. It *lands* on them again before anything could touch it. Two cells can affect the same
//! square in a visit only if they are within 8 of each other. A ship is at most 5 across, so any such cell, or the corner
//! of its flight, is within 12 of this one's corner. That is to say within three bands, in the two nearest tiles abreast.

use super::super::block::DEPTH;
use super::escape::REACH;
use super::layout::{Bands, FULL_PACE, Layout, MARGIN, PAGE_ROWS, WIDTH, band_of, group, offset_of, window};
use super::ship::{MAX_SIDE, Rows, Ship};
use super::tile::Tile;
use super::tiles::{Buffer, Tiles};
use crate::Result;
use crate::grid::ones;

const _: () = assert!(REACH as usize <= WIDTH / 2);
/// The bands that a ship may be on, before and after a visit together.
const SHIP_BANDS: usize = 3;
/// Those that must be clear above and below its corner.
const CLEAR_BANDS: usize = WIDTH / 2 / DEPTH;

/// A row and a column in a tile, or a move.
type Offset = [isize; 2];

pub struct Flight {
    pub rows: Rows,
    tile: usize,
    corner: Offset,
    /// In a full visit.
    displacement: Offset,
}

impl Flight {
    /// The bands of a tile that have changed, and begin a ship's worth between clear ones.
    #[inline]
    pub fn likely_bands(tiles: &Tiles, tile: usize) -> Bands {
        let (Tile { occupied, changed: [_, changed, _], .. }, crowd) = (tiles.all[tile], crowd(tiles, tile, 1));
        let is_any_of_three = crowd | crowd >> 1 | crowd >> 2;
        let within_tile = group(0, tiles.layout.bands() + 2 - SHIP_BANDS);
        changed & occupied & within_tile & !is_any_of_three & !(is_any_of_three >> (CLEAR_BANDS + SHIP_BANDS))
    }

    /// If there is a ship from one of those on, takes it off the tiles.
    #[inline(never)]
    pub fn take_off(tiles: &mut Tiles, tile: usize, band: usize) -> Option<Self> {
        let (bands, near) = (group(band, SHIP_BANDS), group(band, 2 * CLEAR_BANDS + SHIP_BANDS));
        let is_clear = [0, 2].map(|side| crowd(tiles, tile, side) & near == 0);
        if !(is_clear[0] | is_clear[1]) || tiles.all[tile].flown & bands != 0 {
            return None;
        }
        let (rows, corner) = ship_on(&tiles.now, tiles.layout, tile, band)?;
        let (rows_before, from) = ship_on(&tiles.next, tiles.layout, tile, band)?;
        let displacement = [corner[0] - from[0], corner[1] - from[1]];
        // What turns up any further away has come from something else.
        let has_moved = (1..=FULL_PACE as isize).contains(&displacement[0].abs().max(displacement[1].abs()));
        if !(rows == rows_before && has_moved && is_clear[half(from)] && is_clear[half(corner)]) {
            return None;
        }
        let flight = Self { rows, tile, corner, displacement };
        flight.toggle(tiles);
        for plane in 0..tiles.layout.planes {
            for row in ship_rows(band) {
                let at = tiles.layout.start(tile) + plane * PAGE_ROWS + offset_of(row);
                (tiles.now.rows_mut()[at], tiles.next.rows_mut()[at]) = (0, 0);
            }
        }
        tiles.stale.add([tile as u32], [bands]);
        tiles.undo.forget();
        Some(flight)
    }

    pub fn end(self, tiles: &mut Tiles) -> Ship {
        self.toggle(tiles);
        self.ship(tiles)
    }

    pub fn ship(&self, tiles: &Tiles) -> Ship {
        let (top, left) = tiles.layout.corner(tiles.all[self.tile].place);
        let corner = [top + self.corner[0] as i64, left + self.corner[1] as i64];
        Ship { rows: self.rows, corner, displacement: self.displacement.map(|squares| squares as i64) }
    }

    #[inline]
    fn band(&self) -> usize {
        band_of(self.corner[0] as usize)
    }

    /// Marks the band under it, or unmarks that. Two flights land long before they could share one.
    #[inline]
    fn toggle(&self, tiles: &mut Tiles) {
        tiles.all[self.tile].flown ^= 1 << self.band();
    }

    #[inline]
    pub fn advance(&mut self, tiles: &mut Tiles) -> Result<()> {
        self.toggle(tiles);
        self.corner = [self.corner[0] + self.displacement[0], self.corner[1] + self.displacement[1]];
        let ([row, col], height, width) = (self.corner, tiles.layout.height() as isize, WIDTH as isize);
        if !((0..height).contains(&row) & (0..width).contains(&col)) {
            let [down, right] =
                [(row, height), (col, width)].map(|(at, side)| isize::from(at >= side) - isize::from(at < 0));
            self.tile = tiles.neighbor(self.tile, (4 + 3 * down + right) as usize, true)?;
            self.corner = [row - down * height, col - right * width];
        }
        self.toggle(tiles);
        Ok(())
    }

    #[inline]
    pub fn is_alone(&self, tiles: &Tiles) -> bool {
        let (band, side, own) = (self.band(), 2 * half(self.corner), &tiles.all[self.tile]);
        let beside = &tiles.all[own.around[3 + side] as usize];
        let mut crowd = (own.occupied | own.flown ^ 1 << band | beside.occupied | beside.flown) << CLEAR_BANDS;
        if !(CLEAR_BANDS + 1..=tiles.layout.bands() - CLEAR_BANDS).contains(&band) {
            crowd |= beyond_ends(tiles, self.tile, 1) | beyond_ends(tiles, self.tile, side);
        }
        crowd >> band & group(0, 2 * CLEAR_BANDS + 1) == 0
    }
}

/// The half of a tile that a square is in: 0 for the western.
#[inline]
fn half([_, col]: Offset) -> usize {
    usize::from(col >= WIDTH as isize / 2)
}

/// The bands with cells or flights in one of three tiles abreast, and at the ends of those above and below it. Bit `n`
/// is the first band that must be clear for something in band `n`.
#[inline]
fn crowd(tiles: &Tiles, tile: usize, side: usize) -> Bands {
    taken(tiles, tile, 3 + side) << CLEAR_BANDS | beyond_ends(tiles, tile, side)
}

/// The part of a [`crowd`] that is in the tiles above and below.
#[inline]
fn beyond_ends(tiles: &Tiles, tile: usize, side: usize) -> Bands {
    let bands = tiles.layout.bands();
    taken(tiles, tile, side) >> (bands - CLEAR_BANDS) | taken(tiles, tile, 6 + side) << (bands + CLEAR_BANDS)
}

#[inline]
fn taken(tiles: &Tiles, tile: usize, direction: usize) -> Bands {
    let neighbor = &tiles.all[tiles.all[tile].around[direction] as usize];
    neighbor.occupied | neighbor.flown
}

fn ship_rows(band: usize) -> std::ops::Range<usize> {
    DEPTH * (band - 1)..DEPTH * (band - 1 + SHIP_BANDS)
}

/// All that is on a ship's worth of bands, and where its corner is, unless it is too large for a ship.
fn ship_on(buffer: &Buffer, layout: Layout, tile: usize, band: usize) -> Option<(Rows, Offset)> {
    let (all, first_row) = (&buffer.rows()[layout.start(tile) + band - 1..], ship_rows(band).start);
    let bits = |plane: usize, row: usize| all[plane * PAGE_ROWS + offset_of(row)] >> MARGIN;
    let (live, mut occupied, mut cols) = (&all[window(0, 1 + SHIP_BANDS)], 0u32, 0);
    for row in 0..DEPTH * SHIP_BANDS {
        let cells = live[offset_of(row)];
        (occupied, cols) = (occupied | u32::from(cells != 0) << row, cols | cells >> MARGIN);
    }
    let (top, left) = (occupied.trailing_zeros(), cols.trailing_zeros());
    if (occupied.checked_shr(top)? | cols >> left) >> MAX_SIDE != 0 {
        return None;
    }
    let mut rows = Rows::default();
    for row in ones(occupied.into()) {
        for (plane, cells) in rows[(row - top) as usize].iter_mut().enumerate().take(layout.planes) {
            *cells = (bits(plane, row as usize) >> left) as u8;
        }
    }
    Some((rows, [(first_row + top as usize) as isize, left as isize]))
}
