//! What the lanes are used for: scoring moves, listing a position's features, and telling which adds do anything.
//!
//! Every lane does the same arithmetic in the same order on any CPU, so a seed gives the same games everywhere.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::feature::{ANY_PADDING, FEATURES, Feature, LAST_GENERATION, MINE, Measure, SHARE_PADDING, Scale, THEIRS};
use super::lanes::{Edits, Lanes, MOST_LANES, STRIP, Vector};
use super::measure::any;
use super::weights::{Term, Weights};
use crate::game::{Position, Square};
use crate::grid::ones;
use crate::{Boundary, Result, budget};

/// What a generation costs for one stretch of a full batch, beside [`Measure::cost`]; and how much of that is a unit.
const GENERATION_COST: usize = 8;
const COST_PER_UNIT: usize = 64;

/// For each move, what the position after it is worth to the side that made it.
pub fn scores(position: &Position, moves: &[Edits], weights: &Weights) -> Result<Vec<f32>> {
    let units = units_per_batch(position, weights);
    let mut scores = Vec::with_capacity(moves.len());
    dispatch!(Level::new(), simd => {
        let mut lanes = Lanes::new(simd, position, position.side().other());
        // The charge is for the widest vector, so that a budget lasts as long on any CPU.
        for batch in moves.chunks(MOST_LANES) {
            budget::spend(units)?;
            for moves in batch.chunks(lanes.len()) {
                lanes.play(moves);
                let values = lanes.values(weights);
                scores.extend(values[..moves.len()].iter().map(|value| -value));
            }
        }
        Ok(scores)
    })
}

fn units_per_batch(position: &Position, weights: &Weights) -> u64 {
    let (rows, cols) = position.size();
    let terms = weights.generations.iter().flat_map(|generation| &generation.terms);
    let cost = GENERATION_COST * (1 + weights.generations.len()) + terms.map(|term| term.measure.cost()).sum::<usize>();
    (1 + rows * cols.div_ceil(STRIP) * cost / COST_PER_UNIT) as u64
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    fn len(&self) -> usize {
        Vector::<S>::LEN
    }

    /// What each board is worth to me, once the generation after its move has passed.
    #[inline(always)]
    fn values(&mut self, weights: &Weights) -> [f32; MOST_LANES] {
        let mut values = [weights.tempo; MOST_LANES];
        let mut per_cell = [0.0; MOST_LANES];
        self.count_neighbors();
        for (index, generation) in weights.generations.iter().enumerate() {
            self.advance();
            let is_last = index + 1 == weights.generations.len();
            if !is_last || generation.terms.iter().any(|term| term.measure.needs_neighbors()) {
                self.count_neighbors();
            }
            let cells = self.measure(Measure::Cells);
            for lane in 0..self.len() {
                let (mine, theirs) = (f32::from(cells[MINE][lane]), f32::from(cells[THEIRS][lane]));
                let share = 1.0 / (mine + theirs + SHARE_PADDING);
                values[lane] += generation.balance * (mine - theirs) * share;
                if index == 0 {
                    per_cell[lane] = share;
                }
            }
            for term in &generation.terms {
                let counts = if term.measure == Measure::Cells { cells } else { self.measure(term.measure) };
                for lane in 0..self.len() {
                    values[lane] += term.value(counts[MINE][lane].into(), counts[THEIRS][lane].into(), per_cell[lane]);
                }
            }
        }
        values
    }
}

impl Term {
    #[inline(always)]
    fn value(&self, mine: f32, theirs: f32, per_cell: f32) -> f32 {
        let shares = (self.share[MINE] * mine + self.share[THEIRS] * theirs) * per_cell;
        // Over one denominator, since a division is slow.
        let (my_base, their_base) = (mine + ANY_PADDING, theirs + ANY_PADDING);
        shares + (self.any[MINE] * mine * their_base + self.any[THEIRS] * theirs * my_base) / (my_base * their_base)
    }
}

/// The name and value of every feature, for the side to move.
pub fn features(position: &Position) -> Result<Vec<(&'static str, f64)>> {
    let (rows, cols) = position.size();
    budget::spend((FEATURES.len() + rows * cols.div_ceil(STRIP) / 2) as u64)?;
    let mut counts = [[[0.0; 2]; Measure::ALL.len()]; LAST_GENERATION + 1];
    dispatch!(Level::new(), simd => {
        let mut lanes = Lanes::new(simd, position, position.side());
        for counts in &mut counts {
            lanes.count_neighbors();
            for measure in Measure::ALL {
                let [mine, theirs] = lanes.measure(measure);
                counts[measure as usize] = [f64::from(mine[0]), f64::from(theirs[0])];
            }
            lanes.advance();
        }
    });
    let cells = |generation: usize| counts[generation][Measure::Cells as usize];
    let share = |count: f64, [mine, theirs]: [f64; 2]| count / (mine + theirs + f64::from(SHARE_PADDING));
    let value = |feature: Feature| match feature {
        Feature::Tempo => 1.0,
        Feature::Balance { generation } => {
            share(cells(generation)[MINE] - cells(generation)[THEIRS], cells(generation))
        }
        Feature::Count { measure, generation, color, scale } => {
            let count = counts[generation][measure as usize][color];
            if scale == Scale::Share { share(count, cells(0)) } else { count / (count + f64::from(ANY_PADDING)) }
        }
    };
    Ok(FEATURES.iter().map(|(name, feature)| (name.as_str(), value(*feature))).collect())
}

/// The adds that may change the next generation, and one of those that cannot, whatever is removed. A full board has `None`.
pub fn distinct_adds(position: &Position) -> Vec<Option<Square>> {
    let (rows, cols, boundary) = position.cells.shape();
    // There an add can be a square's neighbor more than once.
    if position.is_full() || boundary == Boundary::Mirror || boundary == Boundary::Doughnut && rows.min(cols) < 3 {
        return position.adds();
    }
    let mut active = Vec::with_capacity(rows * cols.div_ceil(STRIP));
    let mut adds = Vec::with_capacity(256);
    let mut idle = None;
    dispatch!(Level::new(), simd => {
        let mut lanes = Lanes::new(simd, position, position.side());
        lanes.count_neighbors();
        lanes.sweep(
            // One more neighbor matters only to a square that has two, or to a cell that has one.
            #[inline(always)]
            |it| [it.squares & it.neighbors.two_or_more | it.live & it.neighbors.odd; 2],
            #[inline(always)]
            |it, [around, _]| active.push(((any(around) | around[1].center)[0], it.empty()[0])),
        );
        for (stretch, (active, empty)) in active.into_iter().enumerate() {
            let (row, left) = lanes.first_square(stretch);
            adds.extend(ones((active & empty).into()).map(|bit| Some((row, left + bit as usize))));
            idle = idle.or_else(|| ones((!active & empty).into()).next().map(|bit| (row, left + bit as usize)));
        }
    });
    adds.extend(idle.map(Some));
    adds
}
