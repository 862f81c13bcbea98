//! Which ships have left all else behind, so that nothing can come near them before the next look.
//!
//! Nothing spreads faster than a square a generation. So a ship *escapes* if it is well to one side of the columns in
//! which anything else may happen, does not head back, and draws no nearer to another that escapes.

use super::layout::{FULL_PACE, WIDTH};
use super::ship::{MAX_SIDE, Ship};
use super::tiles::Tiles;
use crate::grid::ones;

/// Looking for ships takes a survey, and costs more than a few visits to those that it finds.
pub const ROUNDS_PER_LOOK: u64 = 6;
/// Each is compared with every other. Where there are more ships, none escapes.
pub const MAX_SHIPS: usize = 16;
/// Corners that are further apart than this leave no square that both ships could affect in a visit.
pub const REACH: i64 = 2 * FULL_PACE as i64 + MAX_SIDE as i64 - 1;
const CLEARANCE: i64 = REACH + (ROUNDS_PER_LOOK * FULL_PACE) as i64;

/// A bit for each of the `ships` that escapes, of which the first so many `escaped` at the last look. There must have
/// been a survey since the last visit.
pub fn escaping(ships: &[Ship], escaped: usize, tiles: &Tiles) -> u64 {
    let [mut west, last] = tiles.span.map(|col| tiles.layout.corner((0, col)).1);
    let (mut east, mut escaping) = (last + WIDTH as i64, (1 << ships.len()) - 1);
    loop {
        let is_leaving = |&Ship { corner: [_, col], displacement: [_, right], .. }: &Ship| {
            (col < west - CLEARANCE) & (right <= 0) | (col > east + CLEARANCE) & (right >= 0)
        };
        let mut held = escaping & !ships.iter().rfold(0, |leaving, ship| leaving << 1 | u64::from(is_leaving(ship)));
        if held == 0 {
            let ship = |index: u32| &ships[index as usize];
            let may_meet = |&new: &u32| ones(escaping ^ 1 << new).any(|other| !stay_apart(ship(new), ship(other)));
            let Some(new) = ones(escaping >> escaped << escaped).find(may_meet) else { return escaping };
            held = 1 << new;
        }
        // They may land, and then anything can come of them.
        for col in ones(held).map(|index| ships[index as usize].corner[1]) {
            (west, east) = (west.min(col), east.max(col));
        }
        escaping ^= held;
    }
}

fn stay_apart(a: &Ship, b: &Ship) -> bool {
    let along = |axis: usize| {
        let (gap, gain) = (a.corner[axis] - b.corner[axis], a.displacement[axis] - b.displacement[axis]);
        (gap > REACH) & (gain >= 0) | (gap < -REACH) & (gain <= 0)
    };
    along(0) | along(1)
}
