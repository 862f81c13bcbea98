//! A board while it runs.

use std::sync::Arc;

use super::program::Program;
use super::run::Run;
use super::tiles::{Place, Tiles};
use crate::engine::stepper::{BoardStepper, Noise, Snapshot, Stepper};
use crate::grid::Grid;
use crate::rule::Automaton;
use crate::{Boundary, Result};

pub struct Bounded {
    pub(super) run: Run,
    size: (usize, usize),
}

impl Bounded {
    pub fn new(grid: &Grid, automaton: &Arc<Automaton>, boundary: Boundary, noise: Noise) -> Result<Self> {
        Self::with_program(grid, Program::of(automaton), boundary, noise)
    }

    pub(super) fn with_program(grid: &Grid, program: Arc<Program>, boundary: Boundary, noise: Noise) -> Result<Self> {
        let mut tiles = Tiles::new(program.radius, Some((grid.rows(), grid.cols(), boundary)));
        tiles.fill(grid.words(grid.bounds()))?;
        Self::start(Run::new(program, noise, tiles), (grid.rows(), grid.cols()))
    }

    fn start(run: Run, size: (usize, usize)) -> Result<Self> {
        let mut board = Self { run, size };
        // Life may arise anywhere, by chance or under B0.
        for place in (0..).map_while(|index| board.place(index)).collect::<Vec<Place>>() {
            board.run.wake(place, board.run.tiles.bounds(place))?;
        }
        Ok(board)
    }

    /// The place of a tile, by its number in reading order.
    fn place(&self, index: usize) -> Option<Place> {
        let across = self.run.tiles.cols.tiles();
        (index / across < self.run.tiles.rows.tiles()).then_some(((index / across) as i64, (index % across) as i64))
    }
}

impl Stepper for Bounded {
    type Cells = Grid;

    fn step(&mut self, generations: u64) -> Result<()> {
        self.run.step(generations)
    }

    fn cells(&self) -> Result<Grid> {
        let mut grid = Grid::new(self.size.0, self.size.1)?;
        for place in self.run.tiles.places() {
            self.run.tiles.words(&[place], &mut |word| grid.paint(word))?;
        }
        Ok(grid)
    }
}

impl BoardStepper for Bounded {
    fn block(&self, index: usize) -> Option<&[u64]> {
        Some(self.run.tiles.get(self.place(index)?))
    }

    fn restored(&self, snapshot: &Snapshot) -> Result<Box<dyn BoardStepper>> {
        let mut tiles = self.run.tiles.emptied();
        for (place, block) in (0..).map_while(|index| self.place(index)).zip(snapshot.chunks(tiles.words_per_tile())) {
            if block != tiles.get(place) {
                tiles.get_mut(place)?.copy_from_slice(block);
            }
        }
        Ok(Box::new(Self::start(Run::new(self.run.program.clone(), self.run.noise, tiles), self.size)?))
    }

    fn into_cells(self: Box<Self>) -> Result<Grid> {
        self.cells()
    }

    fn is_frozen(&self) -> bool {
        self.run.is_frozen()
    }
}
