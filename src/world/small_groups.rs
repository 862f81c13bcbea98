//! The groups of ordinary ash, found quickly. Each is flooded from its first cell, a row at a time.

use super::nearby::groups_within;
use super::shape::{Shape, SmallRows};
use crate::Result;
use crate::grid::{CellSet, State, Stretch};

/// That of any rule of radius 1.
const REACH: usize = 2;
const SIDE: usize = u16::BITS as usize;
/// The bit of a group's first cell, in the 64 columns that are looked at.
const FIRST_BIT: i64 = 32;

/// The [groups](groups_within) as shapes with their corners. Each is compared with all that is in its rows, so the cells
/// must be few.
pub fn shapes_within(cells: &CellSet, reach: i64) -> Result<Vec<(Shape, (i64, i64))>> {
    find(cells, reach).map_or_else(|| groups_within(cells, reach)?.iter().map(Shape::of).collect(), Ok)
}

/// The quick way, which needs all to be [small](Shape::Small).
fn find(cells: &CellSet, reach: i64) -> Option<Vec<(Shape, (i64, i64))>> {
    if reach != REACH as i64 || cells.highest_state() != State::X {
        return None;
    }
    let mut left = cells.stretches().to_vec();
    let mut shapes = Vec::with_capacity(left.len() / 2);
    for first in 0..left.len() {
        while left[first].live != 0 {
            shapes.push(take_first_group(&mut left[first..])?);
        }
    }
    Some(shapes)
}

fn take_first_group(stretches: &mut [Stretch]) -> Option<(Shape, (i64, i64))> {
    let (top, origin) = (stretches[0].row, stretches[0].col(stretches[0].live.trailing_zeros()) - FIRST_BIT);
    // Both have empty rows at each end, so that every row has some above and below it.
    let (mut others, mut group) = ([0u64; SIDE + 3 * REACH], [0u64; SIDE + 3 * REACH]);
    group[REACH] = 1 << FIRST_BIT;
    let (mut row, mut last, mut read, mut cols) = (REACH, REACH, 0, 0);
    while row <= last + REACH {
        while let Some(stretch) = stretches.get(read).filter(|stretch| stretch.row - top == (row - REACH) as i64) {
            others[row] |= moved(stretch.live, 64 * stretch.strip - origin);
            read += 1;
        }
        let mut found = spread(group[row - REACH..=row + REACH].iter().fold(0, |all, bits| all | bits)) & others[row];
        while found != 0 {
            (group[row], others[row], last) = (group[row] | found, others[row] & !found, last.max(row));
            found = spread(found) & others[row];
        }
        cols |= group[row];
        if last >= REACH + SIDE {
            return None;
        }
        // Now and then the way to some cells leads up again.
        let has_missed = spread(group[row]) & (others[row - 1] | others[row - 2]) != 0;
        row = if has_missed { REACH.max(row - REACH) } else { row + 1 };
    }
    let left = cols.trailing_zeros();
    if cols >> left >> SIDE != 0 {
        return None;
    }
    for stretch in &mut stretches[..read] {
        stretch.live &= !moved(group[REACH + (stretch.row - top) as usize], origin - 64 * stretch.strip);
    }
    let rows: SmallRows = std::array::from_fn(|row| (group[REACH + row] >> left) as u16);
    Some((Shape::Small(rows), (top, origin + i64::from(left))))
}

/// Squares moved to the right, or to the left. Those that leave the word are lost.
fn moved(squares: u64, right: i64) -> u64 {
    let shifted =
        if right < 0 { squares.wrapping_shr(right.wrapping_neg() as u32) } else { squares.wrapping_shl(right as u32) };
    shifted & u64::from(right.unsigned_abs() < 64).wrapping_neg()
}

/// With the squares within reach in the same row.
fn spread(squares: u64) -> u64 {
    let once = squares << 1 | squares | squares >> 1;
    once << 1 | once | once >> 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn it_finds_what_the_general_way_finds_unless_one_is_large() {
        let (random, mut found) = (&mut Random::new(1), [0; 2]);
        for count in 0..600 {
            let [top, left] = [(); 2].map(|()| random.below(200) as i64 - 150);
            let cell = |_| (top + random.below(24) as i64, left + random.below(100) as i64, State::X);
            let cells = CellSet::from_cells((0..count / 2).map(cell)).unwrap();
            let expected: Vec<_> = groups_within(&cells, 2).unwrap().iter().map(|it| Shape::of(it).unwrap()).collect();
            let are_small = expected.iter().all(|(shape, _)| matches!(shape, Shape::Small(_)));
            assert!(find(&cells, 2) == are_small.then_some(expected), "{count}");
            found[usize::from(are_small)] += 1;
        }
        assert!(found[0] > 50 && found[1] > 300, "{found:?}");
    }
}
