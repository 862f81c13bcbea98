//! What can be said of a pattern because it repeats.

use super::Pattern;
use super::motion::{self, Motion, Periodic};
use crate::error::invalid;
use crate::grid::NEIGHBORS;
use crate::{Result, Rule, budget, limits};

impl Pattern {
    /// Its motion. It is an error if it has none.
    fn known_motion(&self) -> Result<Motion> {
        let limit = limits::LOOKAHEAD;
        self.motion(&self.look_ahead(limit, &mut 0)?.end)?.ok_or_else(|| {
            invalid!(
                "this needs a still life, an oscillator or a spaceship, and the pattern does not come back to its own \
                 shape within {limit} generations under the rule {}",
                self.rule()
            )
        })
    }

    /// Each generation of one period, beginning with this one.
    pub(crate) fn phases(&self) -> Result<Vec<Self>> {
        (0..)
            .zip(motion::phases(self.cell_set()?, self.rule(), self.known_motion()?.period)?)
            .map(|(later, phase)| self.advanced_to(phase?, later))
            .collect()
    }

    /// What becomes this pattern in so many generations, having repeated all along. Its generation number stops at 0.
    pub(crate) fn rewound(&self, generations: u64) -> Result<Self> {
        let periodic = Periodic::new(self.cell_set()?, self.known_motion()?);
        let cells = periodic.after(self.rule(), -(generations as i64))?.cells()?;
        self.with_cells(cells)?.with_generation(self.generation().saturating_sub(generations))
    }

    /// The B/S rules with the fewest and with the most counts under which it runs as under its own.
    pub(crate) fn rule_range(&self) -> Result<(Rule, Rule)> {
        let shape = self.colorless()?;
        let own = shape.rule().counts()?;
        // By whether a square is alive, and its number of neighbors. A square far away is empty and has none.
        let mut occurs = [[false; 9]; 2];
        occurs[0][0] = true;
        for phase in shape.phases()? {
            phase.note_cases(&mut occurs)?;
        }
        let rule = |otherwise: bool| {
            Rule::from_counts(|alive, count| {
                let (alive, count) = (usize::from(alive), count as usize);
                if occurs[alive][count] { own[alive] >> count & 1 == 1 } else { otherwise }
            })
        };
        Ok((rule(false), rule(true)))
    }

    /// Marks the case of each square that is on or beside a cell.
    fn note_cases(&self, occurs: &mut [[bool; 9]; 2]) -> Result<()> {
        for (row, col, _) in self.cells() {
            budget::spend(16)?;
            for (row, col) in NEIGHBORS.into_iter().chain([(0, 0)]).map(|(down, right)| (row + down, col + right)) {
                occurs[usize::from(self.get(row, col).is_alive())][self.neighbors(row, col)] = true;
            }
        }
        Ok(())
    }
}
