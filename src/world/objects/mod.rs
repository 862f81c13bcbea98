//! Splitting ash into objects: the smallest groups of cells that repeat on their own, on the open plane.
//!
//! A first look at one generation finds [`pieces`]. But the parts of an oscillator may lie far apart, or each look
//! stable, in most of its phases. So the pieces are run to see which [`regions`] they form, and a region that repeats is
//! taken [`apart`] by what happens in all of its phases.
//!
//! That takes a while, and most ash is the same few [`clusters`] again and again. So their objects are remembered.

mod apart;
mod clusters;
mod labels;
mod object;
mod pieces;
mod regions;
mod torus;

pub use object::Object;

use super::{Board, Pattern, World};
use crate::grid::{CellSet, State};
use crate::{Boundary, Cell, Result, Rule};

impl Pattern {
    /// The objects, in reading order. Two that only sit side by side are separate, while the parts of
    /// a pulsar are one, in every phase. Whatever does not repeat is split where it has a gap of two empty squares.
    pub fn objects(&self) -> Result<Vec<Self>> {
        let cells = self.cell_set()?;
        self.colored_in(self.inventory()?, &|row, col| cells.get(row, col))
    }

    /// Each object as a pattern like this one, with the colors that its squares have.
    fn colored_in(&self, mut objects: Vec<Object>, color: &dyn Fn(i64, i64) -> State) -> Result<Vec<Self>> {
        objects.sort_by_key(Object::first_square);
        let colored =
            |cells: &CellSet| CellSet::from_cells(cells.cells().map(|(row, col, _)| (row, col, color(row, col))));
        objects.iter().map(|object| self.with_cells(colored(&object.cells()?)?)).collect()
    }

    /// The pattern in one color, if its rule is Immigration, under which shapes do not depend on colors.
    pub(super) fn colorless(&self) -> Result<Self> {
        if self.rule().does_same_as(&Rule::IMMIGRATION) {
            self.colored(Cell::X)?.with_rule(Rule::CONWAY)
        } else {
            Ok(self.clone())
        }
    }

    /// The objects with their apgcodes, and maybe without their colors.
    pub(crate) fn inventory(&self) -> Result<Vec<Object>> {
        let shape = self.colorless()?;
        let (cells, rule) = (shape.cell_set()?, shape.rule());
        match clusters::objects(cells, rule)? {
            Some(objects) => Ok(objects),
            None => regions::objects(cells, rule),
        }
    }
}

impl World {
    /// The objects: see [`Pattern::objects`] and [`Board::objects`].
    pub fn objects(&self) -> Result<Vec<Pattern>> {
        match self {
            Self::Board(board) => board.objects(),
            Self::Pattern(pattern) => pattern.objects(),
        }
    }
}

impl Board {
    /// The objects, as [`Pattern::objects`] finds them. One that crosses a doughnut's seam is whole, and sticks out.
    pub fn objects(&self) -> Result<Vec<Pattern>> {
        let color = |row: i64, col: i64| {
            let (row, col) = self.grid().wrapped(row, col);
            self.grid().get(row, col)
        };
        self.to_pattern()?.colored_in(self.inventory()?, &color)
    }

    /// The objects with their apgcodes, joined across the seams of a doughnut.
    pub(crate) fn inventory(&self) -> Result<Vec<Object>> {
        if self.boundary() == Boundary::Doughnut { torus::inventory(self) } else { self.to_pattern()?.inventory() }
    }
}
