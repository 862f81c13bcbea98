//! The baseline's own board, so that no change to the library can move the yardstick.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};

/// A row in each element, with column 0 in its lowest bit.
pub type Plane = [u16; 16];
pub type Square = (usize, usize);

/// The cells of the side to move, and those of its opponent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub mine: Plane,
    pub theirs: Plane,
}

/// Either half may be left out.
#[derive(Clone, Copy, Default)]
pub struct Move {
    pub add: Option<Square>,
    pub remove: Option<Square>,
}

/// The size of the board, and what lies beyond its edges.
pub struct Shape {
    level: Level,
    rows: usize,
    cols: usize,
    pub squares: Plane,
    is_classic: bool,
    is_doughnut: bool,
    around: Vec<Plane>,
}

pub fn squares(plane: Plane) -> impl Iterator<Item = Square> {
    let mut words: [u64; 4] = bytemuck::cast(plane);
    let mut word = 0;
    std::iter::from_fn(move || {
        while *words.get(word)? == 0 {
            word += 1;
        }
        let index = 64 * word + words[word].trailing_zeros() as usize;
        words[word] &= words[word] - 1;
        Some((index / 16, index % 16))
    })
}

pub fn combine(a: Plane, b: Plane, operation: impl Fn(u16, u16) -> u16) -> Plane {
    std::array::from_fn(|row| operation(a[row], b[row]))
}

#[inline(always)]
pub fn count(plane: Plane) -> u32 {
    bytemuck::cast::<Plane, [u64; 4]>(plane).iter().map(|word| word.count_ones()).sum()
}

const ROWS: Plane = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

impl Shape {
    pub fn new(rows: usize, cols: usize, boundary: &str) -> Self {
        let squares = std::array::from_fn(|row| if row < rows { u16::MAX >> (16 - cols) } else { 0 });
        let (is_classic, is_doughnut) = (boundary == "classic", boundary == "doughnut");
        let near = |at: usize, len: usize| {
            let is_near = |other: &usize| at.abs_diff(*other) <= 1 || is_doughnut && at.abs_diff(*other) == len - 1;
            (0..len).filter(is_near).fold(0, |bits: u16, other| bits | 1 << other)
        };
        let around = |index: usize| {
            let (down, across) = (near(index / 16, rows), near(index % 16, cols));
            std::array::from_fn(|row| (down >> row & 1) * across)
        };
        Self {
            level: Level::new(),
            rows,
            cols,
            squares,
            is_classic,
            is_doughnut,
            around: (0..256).map(around).collect(),
        }
    }

    /// The squares within one of a square.
    pub fn around(&self, (row, col): Square) -> Plane {
        self.around[16 * row + col]
    }

    /// The board after a move and its generation, as the opponent sees it.
    pub fn after(&self, board: &Board, choice: Move) -> Board {
        dispatch!(self.level, simd => {
            let [mine, theirs] = self.step(simd, edited(simd, board, choice));
            Board { mine: theirs.to_array(), theirs: mine.to_array() }
        })
    }

    /// `outlook(4)` after a move, for the side that makes it.
    pub fn outlook(&self, board: &Board, choice: Move) -> f32 {
        dispatch!(self.level, simd => {
            let mut planes = edited(simd, board, choice);
            let mut sum = 0.0;
            for _ in 0..5 {
                planes = self.step(simd, planes);
                let (mine, theirs) = (count(planes[0].to_array()) as f32, count(planes[1].to_array()) as f32);
                sum += (mine - theirs) / (mine + theirs + 10.0);
            }
            sum
        })
    }

    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, [mine, theirs]: [u16x16<S>; 2]) -> [u16x16<S>; 2] {
        let live = mine | theirs;
        let [odd, a, b, c, d] = self.neighbors(simd, live);
        let next = (a ^ b ^ c ^ d) & !(a & b | c & d) & (odd | live) & u16x16::load_array(simd, self.squares);
        let [_, a, b, c, d] = self.neighbors(simd, mine);
        let next_mine = next & (mine | !live & (a | b | c | d));
        [next_mine, next ^ next_mine]
    }

    /// The number of neighbors, as its lowest bit and four bits that are each worth two.
    #[inline(always)]
    fn neighbors<S: Simd>(&self, simd: S, plane: u16x16<S>) -> [u16x16<S>; 5] {
        let (mut west, mut east) = (plane << 1, plane >> 1);
        if !self.is_classic {
            let last = self.cols as u32 - 1;
            let (from_west, from_east) = if self.is_doughnut { (last, 0) } else { (0, last) };
            west |= plane >> from_west & 1;
            east |= (plane >> from_east & 1) << last;
        }
        let (side_ones, side_twos) = (west ^ east, west & east);
        let [ones_above, ones_below] = self.beside(simd, side_ones ^ plane);
        let [twos_above, twos_below] = self.beside(simd, side_twos | side_ones & plane);
        let carry = ones_above & ones_below | (ones_above ^ ones_below) & side_ones;
        [ones_above ^ ones_below ^ side_ones, carry, side_twos, twos_above, twos_below]
    }

    /// The row above each row, and the row below.
    #[inline(always)]
    fn beside<S: Simd>(&self, simd: S, plane: u16x16<S>) -> [u16x16<S>; 2] {
        if self.is_classic {
            return [plane.shift_elements_right::<1>(0), plane.shift_elements_left::<1>(0)];
        }
        let last = self.rows - 1;
        let (top, bottom) = if self.is_doughnut { (last, 0) } else { (0, last) };
        let is_last = u16x16::load_array(simd, ROWS).simd_eq(last as u16);
        let below = is_last.select(u16x16::splat(simd, plane[bottom]), plane.shift_elements_left::<1>(0));
        [plane.shift_elements_right::<1>(plane[top]), below]
    }
}

#[inline(always)]
fn edited<S: Simd>(simd: S, board: &Board, choice: Move) -> [u16x16<S>; 2] {
    let mut planes = [u16x16::load_array(simd, board.mine), u16x16::load_array(simd, board.theirs)];
    for (plane, square) in planes.iter_mut().zip([choice.add, choice.remove]) {
        if let Some((row, col)) = square {
            *plane = u16x16::load_array(simd, ROWS).simd_eq(row as u16).select(*plane ^ 1 << col, *plane);
        }
    }
    planes
}
