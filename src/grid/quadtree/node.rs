//! A node of *level* n is a square with 2ⁿ squares on a side.

use std::cmp::Reverse;

use crate::Bounds;
use crate::grid::{Planes, State};

/// A node's place in its tree. It comes after those of its quadrants.
pub type NodeId = u32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Leaf(Box<Leaf>),
    /// Its four quadrants, in reading order.
    Branch([NodeId; 4]),
}

impl Node {
    /// The node without cells, at any level.
    pub const EMPTY: NodeId = 0;

    /// Those of a leaf count as empty.
    pub fn quadrants(&self) -> [NodeId; 4] {
        if let Self::Branch(quadrants) = self { *quadrants } else { [Self::EMPTY; 4] }
    }
}

/// The quadrants of four quadrants, as four rows.
#[inline]
pub fn grandchildren<T: Copy>([nw, ne, sw, se]: [[T; 4]; 4]) -> [[T; 4]; 4] {
    [
        [nw[0], nw[1], ne[0], ne[1]],
        [nw[2], nw[3], ne[2], ne[3]],
        [sw[0], sw[1], se[0], se[1]],
        [sw[2], sw[3], se[2], se[3]],
    ]
}

/// The square of four nodes whose first is at a row and column.
#[inline(always)]
pub fn four_at<T: Copy, const N: usize>(rows: &[[T; N]; N], row: usize, col: usize) -> [T; 4] {
    [rows[row][col], rows[row][col + 1], rows[row + 1][col], rows[row + 1][col + 1]]
}

/// Eight rows of eight squares, in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Leaf(pub(super) Planes);

impl Leaf {
    pub const LEVEL: u32 = 3;

    /// With an X for each bit of `live`.
    pub fn from_live(live: u64) -> Self {
        Self(Planes::filled(live, State::X))
    }

    pub fn from_states(states: &[u8; 64]) -> Self {
        Self(Planes::from_states(states))
    }

    /// A byte for each row, the first in the lowest.
    pub fn live(&self) -> u64 {
        self.0.live()
    }

    pub fn states(&self) -> [u8; 64] {
        self.0.to_states()
    }

    /// A bit for each row that has a cell.
    pub(super) fn occupied_rows(&self) -> u8 {
        self.live().to_le_bytes().iter().rev().fold(0, |rows, &row| rows << 1 | u8::from(row != 0))
    }

    /// It must have a cell.
    pub(super) fn bounds(&self) -> Bounds {
        let span = |bits: u8| (i64::from(bits.trailing_zeros()), i64::from(bits.ilog2() + 1 - bits.trailing_zeros()));
        let (top, rows) = span(self.occupied_rows());
        let (left, cols) = span(self.live().to_le_bytes().iter().fold(0, |cols, row| cols | row));
        Bounds { top, left, rows, cols }
    }

    /// The state that most of its cells have.
    pub(super) fn commonest(&self) -> State {
        let commonest = self.0.by_state().min_by_key(|(_, squares)| Reverse(squares.count_ones()));
        commonest.map_or(State::EMPTY, |(state, _)| state)
    }
}
