//! A pattern while it runs.

use std::sync::Arc;

use super::program::Program;
use super::run::Run;
use super::tiles::Tiles;
use crate::Result;
use crate::engine::stepper::{Noise, PatternStepper, Saved, Stepper};
use crate::grid::{CellSet, CellSetBuilder};
use crate::rule::Automaton;

pub struct Unbounded {
    automaton: Arc<Automaton>,
    run: Run,
}

impl Unbounded {
    /// The rule must leave empty space empty, and have no chance.
    pub fn new(cells: &CellSet, automaton: &Arc<Automaton>) -> Result<Self> {
        let program = Program::of(automaton);
        let mut tiles = Tiles::new(program.radius, None);
        tiles.fill(cells.words())?;
        let mut run = Run::new(program, Noise::default(), tiles);
        run.clear_at = Some(0);
        run.wake_around_life()?;
        Ok(Self { automaton: automaton.clone(), run })
    }
}

impl Stepper for Unbounded {
    type Cells = CellSet;

    fn step(&mut self, generations: u64) -> Result<()> {
        self.run.step(generations)
    }

    fn cells(&self) -> Result<CellSet> {
        let mut builder = CellSetBuilder::default();
        for abreast in self.run.tiles.places().chunk_by(|a, b| a.0 == b.0) {
            self.run.tiles.words(abreast, &mut |word| builder.push(word))?;
        }
        builder.finish()
    }
}

impl PatternStepper for Unbounded {
    fn population(&self) -> u64 {
        self.run.tiles.population()
    }

    fn repeats_after(&self) -> Option<u64> {
        self.run.is_frozen().then_some(1)
    }

    fn saved(&self) -> Result<Saved> {
        let (cells, automaton) = (self.cells()?, self.automaton.clone());
        Ok(Box::new(move || Ok(Box::new(Self::new(&cells, &automaton)?))))
    }
}
