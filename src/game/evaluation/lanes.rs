//! Many variants of one board, stepped together.
//!
//! The board is cut into strips of 16 columns, so that a row of a strip is one `u16`. A vector holds that same row of
//! as many boards as it has lanes, each with its own move made. The rows above and below are then simply other
//! vectors, no operation crosses lanes, and a count comes out as one number a board.

use fearless_simd::prelude::*;

use super::feature::{MINE, THEIRS};
use crate::engine::{Row, Rows, tally, two_or_more, two_or_three};
use crate::game::{Position, Side, Square};
use crate::{Boundary, limits};

pub const STRIP: usize = 16;
/// The lanes of the widest vector.
pub const MOST_LANES: usize = 32;

pub type Vector<S> = <S as Simd>::u16s;

/// A move, or half of one, in few bytes: a search lists hundreds for each position.
#[derive(Clone, Copy)]
pub struct Edits {
    add: Option<[u8; 2]>,
    remove: Option<[u8; 2]>,
}

const _: () = assert!(limits::GAME_SIDE <= 1 << u8::BITS);

impl Edits {
    #[inline]
    pub fn new(add: Option<Square>, remove: Option<Square>) -> Self {
        let [add, remove] = [add, remove].map(|square| square.map(|(row, col)| [row as u8, col as u8]));
        Self { add, remove }
    }

    /// The add of this, with the removal of another.
    #[inline]
    pub fn crossed(self, other: Self) -> Self {
        Self { add: self.add, remove: other.remove }
    }

    /// The squares to add on and to remove from.
    #[inline]
    pub fn squares(self) -> [Option<Square>; 2] {
        [self.add, self.remove].map(|square| square.map(|[row, col]| (row.into(), col.into())))
    }
}

/// One row of one strip, on every board.
#[derive(Clone, Copy)]
pub struct Stretch<S: Simd> {
    /// The cells of each color before any edit.
    start: [u16; 2],
    /// The squares that are on the board.
    pub squares: Vector<S>,
    pub live: Vector<S>,
    pub mine: Vector<S>,
    /// The cells that have lived ever since the edits took effect.
    pub still: Vector<S>,
    pub neighbors: Neighbors<Vector<S>>,
}

/// What is known of each square's neighbors, once they have been counted.
#[derive(Clone, Copy)]
pub struct Neighbors<V> {
    pub odd: V,
    pub two_or_more: V,
    /// Only on the board, since this is where cells may live.
    pub two_or_three: V,
    pub mine_odd: V,
    pub mine_two_or_more: V,
}

impl<S: Simd> Stretch<S> {
    #[inline(always)]
    pub fn empty(&self) -> Vector<S> {
        self.squares & !self.live
    }

    /// The next generation's cells, and which of them are mine. A newborn has three parents, so two are a majority.
    #[inline(always)]
    pub fn next(&self) -> [Vector<S>; 2] {
        let live = self.neighbors.two_or_three & (self.neighbors.odd | self.live);
        [live, live & (self.mine | !self.live & self.neighbors.mine_two_or_more)]
    }
}

/// Where a strip finds the squares beside it: the first stretch of their strip, and their bit.
#[derive(Clone, Copy)]
struct Borders {
    west: Option<(usize, u32)>,
    east: Option<(usize, u32)>,
    /// The bit of its own last column.
    last: u32,
}

pub struct Lanes<S: Simd> {
    pub simd: S,
    rows: usize,
    cols: usize,
    boundary: Boundary,
    /// Strip by strip, each from the top.
    pub stretches: Vec<Stretch<S>>,
}

impl<S: Simd> Lanes<S> {
    /// The position in every lane, with the cells of `side` as mine.
    #[inline(always)]
    pub fn new(simd: S, position: &Position, side: Side) -> Self {
        let (rows, cols, boundary) = position.cells.shape();
        let mut stretches = Vec::with_capacity(rows * cols.div_ceil(STRIP));
        let zero = Vector::<S>::splat(simd, 0);
        let neighbors =
            Neighbors { odd: zero, two_or_more: zero, two_or_three: zero, mine_odd: zero, mine_two_or_more: zero };
        for left in (0..cols).step_by(STRIP) {
            let squares = zero | u16::MAX >> (left + STRIP).saturating_sub(cols);
            for row in 0..rows {
                let start = [side, side.other()].map(|side| position.cells.squares_of(side.cell(), row, left) as u16);
                let live = zero | (start[MINE] | start[THEIRS]);
                stretches.push(Stretch { start, squares, live, mine: zero | start[MINE], still: live, neighbors });
            }
        }
        Self { simd, rows, cols, boundary, stretches }
    }

    #[inline]
    pub fn first_square(&self, stretch: usize) -> Square {
        (stretch % self.rows, stretch / self.rows * STRIP)
    }

    /// Starts again, with one of the opponent's moves made in each lane.
    #[inline(always)]
    pub fn play(&mut self, moves: &[Edits]) {
        let mut places = [[0; MOST_LANES]; 2];
        let mut bits = [[0; MOST_LANES]; 2];
        for (lane, edits) in moves.iter().enumerate() {
            for (half, square) in edits.squares().into_iter().enumerate() {
                if let Some((row, col)) = square {
                    places[half][lane] = (col / STRIP * self.rows + row) as u16;
                    bits[half][lane] = 1 << (col % STRIP);
                }
            }
        }
        let [add_place, remove_place] = [self.load(&places[0]), self.load(&places[1])];
        let [add_bit, remove_bit] = [self.load(&bits[0]), self.load(&bits[1])];
        let zero = Vector::<S>::splat(self.simd, 0);
        for (place, stretch) in (0u16..).zip(&mut self.stretches) {
            stretch.mine = remove_place.simd_eq(place).select(remove_bit, zero) ^ stretch.start[MINE];
            stretch.live = add_place.simd_eq(place).select(add_bit, zero) | stretch.start[THEIRS] | stretch.mine;
            stretch.still = stretch.squares;
        }
    }

    #[inline(always)]
    fn load(&self, lanes: &[u16; MOST_LANES]) -> Vector<S> {
        Vector::<S>::from_slice(self.simd, &lanes[..Vector::<S>::LEN])
    }

    #[inline(always)]
    pub fn count_neighbors(&mut self) {
        self.sweep(
            #[inline(always)]
            |stretch| [stretch.live, stretch.mine],
            #[inline(always)]
            |stretch, [live, mine]| {
                let (odd, twos) = tally(live);
                let (mine_odd, my_twos) = tally(mine);
                stretch.neighbors = Neighbors {
                    odd,
                    two_or_more: two_or_more(twos),
                    two_or_three: two_or_three(twos) & stretch.squares,
                    mine_odd,
                    mine_two_or_more: two_or_more(my_twos),
                };
            },
        );
    }

    /// Goes on to the next generation. The neighbors must have been counted.
    #[inline(always)]
    pub fn advance(&mut self) {
        for stretch in &mut self.stretches {
            [stretch.live, stretch.mine] = stretch.next();
            stretch.still &= stretch.live;
        }
    }

    /// Shows `visit` each stretch, with what `source` gives for it and for all the squares around it.
    #[inline(always)]
    pub fn sweep(
        &mut self,
        source: impl Fn(&Stretch<S>) -> [Vector<S>; 2],
        mut visit: impl FnMut(&mut Stretch<S>, [&Rows<Vector<S>>; 2]),
    ) {
        let [above, below] = [-1, self.rows as i64].map(|row| self.boundary.resolve(row, self.rows));
        for strip in 0..self.cols.div_ceil(STRIP) {
            let borders = self.borders(strip);
            let top = strip * self.rows;
            let mut before = self.lined_up(&source, top, above, borders);
            let mut here = self.lined_up(&source, top, Some(0), borders);
            for row in 0..self.rows {
                let after =
                    self.lined_up(&source, top, if row + 1 < self.rows { Some(row + 1) } else { below }, borders);
                let rows = [[before[0], here[0], after[0]], [before[1], here[1], after[1]]];
                visit(&mut self.stretches[top + row], [&rows[0], &rows[1]]);
                before = here;
                here = after;
            }
        }
    }

    #[inline]
    fn borders(&self, strip: usize) -> Borders {
        let left = strip * STRIP;
        let right = self.cols.min(left + STRIP);
        let find =
            |col: i64| self.boundary.resolve(col, self.cols).map(|col| (col / STRIP * self.rows, (col % STRIP) as u32));
        Borders { west: find(left as i64 - 1), east: find(right as i64), last: (right - left - 1) as u32 }
    }

    /// A row of the strip that begins at `top`, beside its neighbors. Off a classic board there is no row.
    #[inline(always)]
    fn lined_up(
        &self,
        source: &impl Fn(&Stretch<S>) -> [Vector<S>; 2],
        top: usize,
        row: Option<usize>,
        borders: Borders,
    ) -> [Row<Vector<S>>; 2] {
        let zero = Vector::<S>::splat(self.simd, 0);
        let Some(row) = row else { return [Row::new(zero, zero, zero); 2] };
        let center = source(&self.stretches[top + row]);
        let mut west = [center[0] << 1, center[1] << 1];
        let mut east = [center[0] >> 1, center[1] >> 1];
        for (side, border, place) in [(&mut west, borders.west, 0), (&mut east, borders.east, borders.last)] {
            if let Some((top, bit)) = border {
                let beyond = source(&self.stretches[top + row]);
                side[0] |= (beyond[0] >> bit & 1) << place;
                side[1] |= (beyond[1] >> bit & 1) << place;
            }
        }
        [Row::new(west[0], center[0], east[0]), Row::new(west[1], center[1], east[1])]
    }
}
