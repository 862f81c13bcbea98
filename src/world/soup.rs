//! Random boards. What a seed gives is promised for good, so the order of draws here must not change.

use super::{Board, Random};
use crate::error::invalid;
use crate::grid::{Grid, State, Word, ones};
use crate::rule::check_probability;
use crate::{Result, budget, interrupt};

/// Between two looks for Ctrl-C.
const ROWS_PER_FILL: usize = 64;

impl Board {
    /// A random board with exactly `density` × its squares alive, rounded half up, and at least one.
    ///
    /// ```
    /// use lifeloom::{Board, Cell, Random};
    ///
    /// let random = &mut Random::new(7);
    /// let board = Board::soup(10, 10, 0.4, random)?.mixed(0.25, random)?;
    /// assert_eq!((board.count(Cell::X), board.count(Cell::O)), (30, 10));
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn soup(rows: usize, cols: usize, density: f64, random: &mut Random) -> Result<Self> {
        let mut grid = Grid::new(rows, cols)?;
        let squares = grid.bounds().area();
        let wanted = share(check_density(density)?, squares).max(1);
        budget::spend(squares / 256)?;

        // First a toss for every square, with odds in 256ths that are rounded away from even.
        let odds = if 2 * wanted < squares { 256 * wanted / squares } else { (256 * wanted).div_ceil(squares) };
        for first in (0..rows).step_by(ROWS_PER_FILL) {
            interrupt::check()?;
            grid.fill_rows(first..rows.min(first + ROWS_PER_FILL), || tosses(odds, random));
        }
        // Then single squares until the count is exact. No square is favored, so no board is.
        let population = grid.population();
        let mut changes_left = population.abs_diff(wanted);
        while changes_left > 0 {
            interrupt::check()?;
            let row = random.below(rows as u64) as usize;
            let col = random.below(cols as u64) as usize;
            changes_left -= u64::from(grid.set_alive(row, col, population < wanted));
        }
        Ok(Self::from_grid(grid))
    }

    /// The board with exactly `o_share` of its live cells O, rounded half up and picked at random, and the rest X.
    pub fn mixed(&self, o_share: f64, random: &mut Random) -> Result<Self> {
        if !(0.0..=1.0).contains(&o_share) {
            return Err(invalid!("a share is from 0 to 1, not {o_share}"));
        }
        let mut cells_left = self.population();
        let mut os_left = share(o_share, cells_left);
        self.redrawn(|_, _, state| {
            if !state.is_alive() {
                return state;
            }
            let is_o = random.below(cells_left) < os_left;
            cells_left -= 1;
            if is_o {
                os_left -= 1;
                State::O
            } else {
                State::X
            }
        })
    }

    /// The board with each empty square put in a state with some probability, independently of the others.
    pub fn sprinkled(&self, state: u8, probability: f64, random: &mut Random) -> Result<Self> {
        check_probability(probability)?;
        let choice = self.choice.admitting(State(state))?;
        let mut grid = self.grid().try_clone()?;
        for row in 0..self.rows() {
            budget::spend(self.cols() as u64 / 8)?;
            for strip in 0..grid.strips() {
                let empty = ones(grid.word(row, strip).squares_of(State::EMPTY) & grid.mask(strip));
                let squares = empty.map(|bit| u64::from(random.fraction() < probability) << bit).sum();
                grid.paint(Word::new(row as i64, strip as i64, squares, State(state)))?;
            }
        }
        Ok(Self::assemble(grid, choice, self.boundary(), self.generation()))
    }

    /// The board with each square given a state by its row, its column and what it holds now.
    pub(super) fn redrawn(&self, mut state: impl FnMut(usize, usize, State) -> State) -> Result<Self> {
        let mut grid = Grid::new(self.rows(), self.cols())?;
        for row in 0..self.rows() {
            budget::spend(self.cols() as u64 / 8)?;
            for col in 0..self.cols() {
                grid.set(row, col, state(row, col, self.grid().get(row, col)))?;
            }
        }
        let choice = self.choice.admitting(grid.highest_state())?;
        Ok(Self::assemble(grid, choice, self.boundary(), self.generation()))
    }
}

/// Refuses a density that no random board can have.
pub fn check_density(density: f64) -> Result<f64> {
    if density > 0.0 && density <= 1.0 {
        return Ok(density);
    }
    Err(invalid!("a density is greater than 0 and at most 1, not {density}"))
}

/// 64 bits, each set with a chance of `odds` in 256.
fn tosses(odds: u64, random: &mut Random) -> u64 {
    if odds == 256 {
        return u64::MAX;
    }
    // Each draw halves the chance so far, and adds a half if its bit of the odds is set.
    let mut word = 0;
    for bit in odds.trailing_zeros()..8 {
        if odds >> bit & 1 == 1 {
            word |= random.bits();
        } else {
            word &= random.bits();
        }
    }
    word
}

/// `fraction × whole`, rounded half up on the decimal as written: in binary, 0.58 × 25 falls short of 14.5.
fn share(fraction: f64, whole: u64) -> u64 {
    let product = fraction * whole as f64;
    // Only next to a half can its error matter.
    if (product.fract() - 0.5).abs() > 0.001 {
        return product.round() as u64;
    }
    let decimal = fraction.abs().to_string();
    let places = decimal.split_once('.').map_or(0, |(_, places)| places.len());
    let digits = decimal.bytes().filter(u8::is_ascii_digit).fold(0, |sum, digit| 10 * sum + u128::from(digit - b'0'));
    // It fits: half a square of the largest board is a fraction with fewer than 30 places.
    let scale = 10u128.pow(places as u32);
    ((digits * u128::from(whole) + scale / 2) / scale) as u64
}

#[cfg(test)]
mod tests {
    use super::share;

    #[test]
    fn a_share_is_rounded_as_whole_numbers_would_be() {
        for whole in (0..300).chain((1 << 32) - 300..=1 << 32) {
            for thousandths in 0..=1000 {
                assert_eq!(share(thousandths as f64 / 1000.0, whole), (thousandths * whole + 500) / 1000);
            }
        }
        assert_eq!([1e-300, 0.5 / (1u64 << 32) as f64 * 1.0001].map(|tiny| share(tiny, 1 << 32)), [0, 1]);
    }
}
