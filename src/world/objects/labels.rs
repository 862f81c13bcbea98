//! The cells of one phase, each with the island of the first phase that it comes from.

use crate::Result;
use crate::grid::{CellSet, State};

pub type Square = (i64, i64);

/// A live cell, and the number of an island that it comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Labeled {
    pub state: State,
    pub island: u32,
}

/// A square's 3×3, in reading order.
pub type Surroundings = [Option<Labeled>; 9];

/// In reading order.
pub struct Labels(Vec<(Square, Labeled)>);

impl Labels {
    /// Asks for the `island` of each square, in reading order.
    pub fn new(cells: &CellSet, mut island: impl FnMut(Square) -> usize) -> Result<Self> {
        let mut labels = Vec::new();
        labels.try_reserve_exact(cells.population() as usize)?;
        for (row, col, state) in cells.cells() {
            labels.push(((row, col), Labeled { state, island: island((row, col)) as u32 }));
        }
        Ok(Self(labels))
    }

    /// From all the `islands` of some cells.
    pub fn of_islands(cells: &CellSet, islands: &[CellSet]) -> Result<Self> {
        let mut labels = Self::new(cells, |_| 0)?;
        for (number, island) in (0..).zip(islands) {
            for (row, col, _) in island.cells() {
                let index = labels.index_of((row, col));
                labels.0[index].1.island = number;
            }
        }
        Ok(labels)
    }

    fn index_of(&self, square: Square) -> usize {
        self.0.partition_point(|&(other, _)| other < square)
    }

    /// That of a live square.
    pub fn island_at(&self, square: Square) -> usize {
        self.0[self.index_of(square)].1.island as usize
    }

    pub fn cells(&self) -> &[(Square, Labeled)] {
        &self.0
    }

    pub fn scan(&self) -> Scan<'_> {
        Scan { rows: [&self.0; 3] }
    }
}

/// Looks at three rows at a time. It never goes back, so it need not search.
pub struct Scan<'a> {
    /// For each, the cells that it has not passed.
    rows: [&'a [(Square, Labeled)]; 3],
}

impl Scan<'_> {
    /// Visits the cells of the rows from a `corner` on, in so many `cols`. The corners must come in reading order.
    pub fn visit(&mut self, (top, left): Square, cols: i64, mut visit: impl FnMut(Square, Labeled)) {
        for (row, ahead) in (top..).zip(&mut self.rows) {
            *ahead = &ahead[ahead.iter().take_while(|(square, _)| *square < (row, left)).count()..];
            let within = ahead.iter().take_while(|(square, _)| *square < (row, left + cols));
            within.for_each(|&(square, cell)| visit(square, cell));
        }
    }

    /// Those of squares that come in reading order.
    pub fn surroundings(&mut self, (row, col): Square) -> Surroundings {
        let (mut around, top, left) = ([None; 9], row - 1, col - 1);
        self.visit((top, left), 3, |(row, col), cell| around[(3 * (row - top) + col - left) as usize] = Some(cell));
        around
    }
}
