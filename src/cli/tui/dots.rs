use crate::grid::{Palette, State};
use crate::{Bounds, World};

/// How many cells of each live state there are in each *dot* of a window: a square of squares that is drawn as one.
pub struct Dots {
    across: usize,
    palette: Palette,
    /// A table of the dots, in reading order, for each live state.
    counts: Vec<Vec<u32>>,
}

impl Dots {
    /// The side of a dot is 2 to the power of `shift`, and the window begins and ends at whole dots.
    pub fn count(world: &World, window: Bounds, shift: u32) -> Self {
        let palette = world.rule().palette();
        let across = window.cols >> shift;
        let mut counts = vec![vec![0u32; ((window.rows >> shift) * across) as usize]; palette.live().count()];
        let squares_at_once: u32 = 1 << shift.min(6);
        for word in world.words(window) {
            let row = (word.row - window.top) >> shift;
            for (state, counts) in palette.live().zip(&mut counts) {
                let mut uncounted = word.squares_of(state);
                while uncounted != 0 {
                    let first = uncounted.trailing_zeros() & !(squares_at_once - 1);
                    let in_dot = uncounted & u64::MAX >> (64 - squares_at_once) << first;
                    uncounted &= !in_dot;
                    let col = (word.col(first) - window.left) >> shift;
                    if (0..across).contains(&col) {
                        let count = &mut counts[(row * across + col) as usize];
                        *count = count.saturating_add(in_dot.count_ones());
                    }
                }
            }
        }
        Self { across: across as usize, palette, counts }
    }

    fn population_at(&self, index: usize) -> u64 {
        self.counts.iter().map(|counts| u64::from(counts[index])).sum()
    }

    pub fn population(&self, row: usize, col: usize) -> u64 {
        self.population_at(row * self.across + col)
    }

    pub fn highest_population(&self) -> u64 {
        (0..self.counts[0].len()).map(|index| self.population_at(index)).max().unwrap_or(0)
    }

    /// The state that most live cells in a rectangle of dots have: the lowest in a tie, and empty if there are none.
    pub fn commonest(&self, (top, left): (usize, usize), (rows, cols): (usize, usize)) -> State {
        let mut commonest = State::EMPTY;
        let mut most = 0;
        for (state, counts) in self.palette.live().zip(&self.counts) {
            let dots = (top..top + rows).flat_map(|row| &counts[row * self.across + left..][..cols]);
            let count: u64 = dots.map(|&count| u64::from(count)).sum();
            if count > most {
                commonest = state;
                most = count;
            }
        }
        commonest
    }
}
