//! A board of up to 16×16 in two vectors, which is what makes searching fast.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};

use super::Square;
use crate::engine::{Row, immigration};
use crate::grid::{Grid, Planes, Word};
use crate::{Board, Boundary, Cell, Result};

pub const SIDE: usize = 16;

/// One row in each element, with column 0 in its lowest bit.
type Plane = [u16; SIDE];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboard {
    /// The live cells, and which of them are O.
    planes: [Plane; 2],
    rows: u8,
    cols: u8,
    boundary: Boundary,
}

impl Bitboard {
    pub fn new(board: &Board) -> Self {
        let plane = |plane: usize| {
            std::array::from_fn(|row| {
                if row < board.rows() { board.grid().word(row, 0).planes.plane(plane) as u16 } else { 0 }
            })
        };
        Self {
            planes: [plane(0), plane(1)],
            rows: board.rows() as u8,
            cols: board.cols() as u8,
            boundary: board.boundary(),
        }
    }

    pub fn to_board(self) -> Result<Board> {
        let mut grid = Grid::new(self.rows.into(), self.cols.into())?;
        (0..self.rows.into()).try_for_each(|row| grid.paint(self.row(row)))?;
        Ok(Board::from_grid(grid).with_boundary(self.boundary))
    }

    pub fn shape(&self) -> (usize, usize, Boundary) {
        (self.rows.into(), self.cols.into(), self.boundary)
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self.planes.as_flattened())
    }

    #[inline]
    pub fn squares_of(&self, cell: Cell, row: usize) -> u16 {
        let [live, o] = [self.planes[0][row], self.planes[1][row]];
        match cell {
            Cell::Empty => !live & u16::MAX >> (16 - self.cols),
            Cell::X => live & !o,
            Cell::O => o,
        }
    }

    fn row(&self, row: usize) -> Word {
        let planes = Planes::new(self.planes[0][row].into(), [self.planes[1][row].into()]);
        Word { row: row as i64, strip: 0, planes }
    }

    /// The board one generation after the `edits`, and its numbers of X and O.
    #[inline(never)]
    pub fn after(&self, edits: [Option<(Square, Cell)>; 2]) -> (Self, [u32; 2]) {
        dispatch!(Level::new(), simd => {
            let mut planes = self.load(simd);
            for ((row, col), cell) in edits.into_iter().flatten() {
                // Done in the vector: changing one element in memory would stall the load.
                let is_row = u16x16::load_array(simd, ROW_NUMBERS).simd_eq(row as u16);
                let square = is_row.select(u16x16::splat(simd, 1 << col), u16x16::splat(simd, 0));
                let [live, o] = [cell.is_alive(), cell == Cell::O].map(|is_set| u16::MAX * u16::from(is_set));
                planes = [planes[0] & !square | square & live, planes[1] & !square | square & o];
            }
            let planes = self.step(simd, planes);
            (Self { planes: [planes[0].to_array(), planes[1].to_array()], ..*self }, counts(planes))
        })
    }

    /// Fills `history` with the numbers of X and O in each of the next generations, if nobody moves.
    #[inline(never)]
    pub fn count_ahead(&self, history: &mut [[u32; 2]]) {
        dispatch!(Level::new(), simd => {
            let mut planes = self.load(simd);
            for generation in history {
                planes = self.step(simd, planes);
                *generation = counts(planes);
            }
        });
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> [u16x16<S>; 2] {
        [u16x16::load_array(simd, self.planes[0]), u16x16::load_array(simd, self.planes[1])]
    }

    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, [live, o]: [u16x16<S>; 2]) -> [u16x16<S>; 2] {
        let [live, o] = immigration(&[self.around(simd, live), self.around(simd, o)]);
        let on_board = u16x16::load_array(simd, ROW_NUMBERS).simd_lt(u16::from(self.rows));
        let mask = on_board.select(u16x16::splat(simd, u16::MAX >> (16 - self.cols)), u16x16::splat(simd, 0));
        [live & mask, o & mask]
    }

    #[inline(always)]
    fn around<S: Simd>(&self, simd: S, plane: u16x16<S>) -> [Row<u16x16<S>>; 3] {
        if self.boundary == Boundary::Classic {
            let (above, below) = (plane.shift_elements_right::<1>(0), plane.shift_elements_left::<1>(0));
            return [
                Row::new(above << 1, above, above >> 1),
                Row::new(plane << 1, plane, plane >> 1),
                Row::new(below << 1, below, below >> 1),
            ];
        }
        let beyond = |index: i64, len: u8| self.boundary.resolve(index, len.into()).unwrap_or(0);
        let is_last = u16x16::load_array(simd, ROW_NUMBERS).simd_eq(u16::from(self.rows - 1));
        let above = plane.shift_elements_right::<1>(plane[beyond(-1, self.rows)]);
        let below = is_last
            .select(u16x16::splat(simd, plane[beyond(self.rows.into(), self.rows)]), plane.shift_elements_left::<1>(0));
        let west = beyond(-1, self.cols) as u32;
        let east = beyond(self.cols.into(), self.cols) as u32;
        let last = u32::from(self.cols - 1);
        let mut rows = [Row::new(plane, plane, plane); 3];
        for (row, center) in rows.iter_mut().zip([above, plane, below]) {
            *row = Row::new(center << 1 | center >> west & 1, center, center >> 1 | (center >> east & 1) << last);
        }
        rows
    }
}

const ROW_NUMBERS: Plane = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

#[inline(always)]
fn counts<S: Simd>([live, o]: [u16x16<S>; 2]) -> [u32; 2] {
    #[inline(always)]
    fn count(plane: Plane) -> u32 {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(plane);
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }
    let os = count(o.to_array());
    [count(live.to_array()) - os, os]
}
