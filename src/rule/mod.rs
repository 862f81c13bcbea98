//! Rules, and their notations.

mod circuit;
mod hensel;
mod neighborhood;
mod parse;
mod print;
mod symmetry;

use std::sync::Arc;

pub use circuit::Circuit;
pub use neighborhood::Neighborhood;

use crate::Cell;
use crate::grid::{Palette, State};

/// What becomes of each cell in the next generation.
///
/// Rules that do the same are equal, print alike and run equally fast, however they were made.
///
/// ```
/// use lifeloom::Rule;
///
/// let highlife = Rule::from_counts(|alive, n| n == 3 || n == if alive { 2 } else { 6 });
/// assert_eq!(highlife, "23/36".parse()?);
/// assert_eq!(highlife.to_string(), "B36/S23");
/// # Ok::<(), lifeloom::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule(pub(crate) Compiled);

/// A rule in the narrowest form that holds it, which is also the fastest to run.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Compiled {
    Conway,
    Immigration,
    /// Bit `n` of each says whether `n` live neighbors give a live cell.
    Counts {
        birth: u16,
        survival: u16,
    },
    /// Input `i` is bit `i` of a [`Neighborhood`]'s index, and the output is whether the square lives.
    Shapes(Arc<Circuit>),
    /// The inputs are the bits of a [`color_index`], and the outputs are whether the square lives and whether it is an O.
    Colors(Arc<Circuit>),
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const CONWAY: Self = Self(Compiled::Conway);
    /// Conway's Life in two colors: a newborn takes the color of most of its parents.
    pub const IMMIGRATION: Self = Self(Compiled::Immigration);

    /// A rule from whether a cell is alive, and how many of its neighbors are.
    pub fn from_counts(mut lives: impl FnMut(bool, u32) -> bool) -> Self {
        let mut counts = |alive: bool| (0..=8).map(|n| u16::from(lives(alive, n)) << n).sum();
        match (counts(false), counts(true)) {
            (0b1000, 0b1100) => Self::CONWAY,
            (birth, survival) => Self(Compiled::Counts { birth, survival }),
        }
    }

    /// A rule from the whole 3×3 neighborhood of a cell.
    ///
    /// ```
    /// use lifeloom::{Board, Rule};
    ///
    /// let eastward = Rule::from_3x3(|around| around.get(0, -1));
    /// assert_eq!("XX--".parse::<Board>()?.with_rule(eastward)?.after(2)?.to_string(), "--XX");
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn from_3x3(lives: impl FnMut(Neighborhood) -> bool) -> Self {
        let table: Vec<bool> = Neighborhood::all().map(lives).collect();
        let mut by_count = [[false; 9]; 2];
        for (around, &lives) in Neighborhood::all().zip(&table) {
            by_count[usize::from(around.center())][around.count() as usize] = lives;
        }
        let counted = Self::from_counts(|alive, n| by_count[usize::from(alive)][n as usize]);
        if Neighborhood::all().all(|around| counted.lives(around) == table[around.index()]) {
            return counted;
        }
        let table: Vec<Option<bool>> = table.into_iter().map(Some).collect();
        Self(Compiled::Shapes(Arc::new(Circuit::new(&[table]))))
    }

    /// A two-color rule from a cell and its numbers of X and O neighbors.
    ///
    /// ```
    /// use lifeloom::{Board, Cell, Rule};
    ///
    /// let aging = Rule::from_two_color(|cell, _, _| if cell == Cell::X { Cell::O } else { Cell::Empty });
    /// assert_eq!("XO".parse::<Board>()?.with_rule(aging)?.after(1)?.to_string(), "O-");
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn from_two_color(mut next: impl FnMut(Cell, u32, u32) -> Cell) -> Self {
        let mut is_alive = vec![None; 1 << 10];
        let mut is_o = vec![None; 1 << 10];
        let mut is_immigration = true;
        for (cell, xs, os) in color_cases() {
            let next = next(cell, xs, os);
            is_immigration &= next == Self::IMMIGRATION.next_color(cell, xs, os);
            is_alive[color_index(cell, xs, os)] = Some(next.is_alive());
            is_o[color_index(cell, xs, os)] = Some(next == Cell::O);
        }
        if is_immigration {
            Self::IMMIGRATION
        } else {
            Self(Compiled::Colors(Arc::new(Circuit::new(&[is_alive, is_o]))))
        }
    }

    /// How many colors of live cell the rule knows: 1 or 2.
    pub fn colors(&self) -> usize {
        self.states() - 1
    }

    /// How many states a square can be in, empty included.
    pub(crate) fn states(&self) -> usize {
        match self.0 {
            Compiled::Conway | Compiled::Counts { .. } | Compiled::Shapes(_) => 2,
            Compiled::Immigration | Compiled::Colors(_) => 3,
        }
    }

    /// How many rows and columns away a square can be, and still matter to a cell's next state.
    pub(crate) fn radius(&self) -> i64 {
        1
    }

    /// How many rows and columns apart two cells can be, and still both matter to one square.
    pub(crate) fn reach(&self) -> i64 {
        2 * self.radius()
    }

    /// How its states are shown.
    pub(crate) fn palette(&self) -> Palette {
        Palette::of(self.states())
    }

    /// Whether a square lives on, where every live cell is an X.
    pub(crate) fn lives(&self, around: Neighborhood) -> bool {
        let alive = around.center();
        let n = around.count();
        match &self.0 {
            Compiled::Conway => n == 3 || alive && n == 2,
            Compiled::Counts { birth, survival } => (if alive { survival } else { birth }) >> n & 1 == 1,
            Compiled::Shapes(circuit) => circuit.output(0, around.index()),
            Compiled::Immigration | Compiled::Colors(_) => {
                self.next_color(if alive { Cell::X } else { Cell::Empty }, n, 0).is_alive()
            }
        }
    }

    /// What a two-color rule makes of a cell.
    pub(crate) fn next_color(&self, cell: Cell, xs: u32, os: u32) -> Cell {
        if let Compiled::Colors(circuit) = &self.0 {
            let index = color_index(cell, xs, os);
            return match (circuit.output(0, index), circuit.output(1, index)) {
                (false, _) => Cell::Empty,
                (true, false) => Cell::X,
                (true, true) => Cell::O,
            };
        }
        match (cell, xs + os) {
            (Cell::Empty, 3) if xs > os => Cell::X,
            (Cell::Empty, 3) => Cell::O,
            (_, 2 | 3) => cell,
            _ => Cell::Empty,
        }
    }

    /// Whether cells are born with no neighbors (B0), which would fill the unbounded plane.
    pub(crate) fn has_b0(&self) -> bool {
        self.lives(Neighborhood::EMPTY)
    }

    /// What someone who chooses this rule may not expect.
    pub(crate) fn notice(&self) -> Option<String> {
        const B0: &str = "A rule with B0 runs here as it is written. Golly inverts the cells of some or all \
                          generations instead, so its boards will differ.";
        self.has_b0().then(|| B0.to_owned())
    }

    /// Whether a cell is born on an empty square that has these nine, itself included, around it in reading order.
    pub(crate) fn gives_birth(&self, nine: [State; 9]) -> bool {
        if self.colors() == 1 {
            return self.lives(Neighborhood::of(nine.map(State::is_alive)));
        }
        let count = |color: State| nine.iter().filter(|&&state| state == color).count() as u32;
        self.next_color(Cell::Empty, count(State::X), count(State::O)).is_alive()
    }
}

/// Every cell with every possible count of X and O neighbors.
fn color_cases() -> impl Iterator<Item = (Cell, u32, u32)> {
    [Cell::Empty, Cell::X, Cell::O]
        .into_iter()
        .flat_map(|cell| (0..=8).flat_map(move |xs| (0..=8 - xs).map(move |os| (cell, xs, os))))
}

/// From the lowest bit: whether the cell is alive, whether it is an O, four bits of `xs` and four of `os`.
fn color_index(cell: Cell, xs: u32, os: u32) -> usize {
    (u32::from(cell.is_alive()) | u32::from(cell == Cell::O) << 1 | xs << 2 | os << 6) as usize
}
