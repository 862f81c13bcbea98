use std::hash::{Hash, Hasher};

use super::generation;
use super::rule_choice::RuleChoice;
use crate::error::invalid;
use crate::grid::{CellSet, NEIGHBORS, SetOrTree, State, Word};
use crate::{Bounds, Cell, Result, Rule};

/// Live cells on the unbounded plane, with a rule and a generation number.
///
/// Memory follows the live cells and time the changing ones, however far apart they are. Clones are
/// cheap. Patterns are equal when they have the same cells in the same places.
///
/// One from a far generation or a macrocell file may have too many cells to list. It can still be stepped, measured,
/// compared, moved, cropped and saved as `.mc` or `.png`. What would go through all its cells fails.
///
/// ```
/// use lifeloom::Pattern;
///
/// let glider: Pattern = "glider".parse()?;
/// assert_eq!(glider.after(4)?, glider.at(1, 1)?);
/// # Ok::<(), lifeloom::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub(crate) cells: SetOrTree,
    pub(super) choice: RuleChoice,
    generation: u64,
}

impl Pattern {
    /// A pattern from the row, column and color of each cell. Its rule is Conway's, or Immigration if it has an O.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64, Cell)>) -> Result<Self> {
        CellSet::from_cells(cells.into_iter().map(|(row, col, cell)| (row, col, cell.into()))).map(Self::from_set)
    }

    pub(crate) fn from_set(cells: impl Into<SetOrTree>) -> Self {
        let cells = cells.into();
        Self { choice: RuleChoice::default_for(cells.highest_state()), cells, generation: 0 }
    }

    pub(super) fn assemble(cells: SetOrTree, choice: RuleChoice, generation: u64) -> Result<Self> {
        let rule = &choice.rule;
        if rule.has_chance() {
            return Err(invalid!(
                "the rule has chance, so it runs only on a board, not on a pattern; and nothing repeats under it, so \
                 there is no census and nothing to identify"
            ));
        }
        if rule.has_b0() {
            return Err(invalid!(
                "the rule {rule} has B0, which would fill the unbounded plane, and so has no census; it runs only on \
                 a board: give `sim` or `view` a --size, call `to_board` in a script, or end a file's rule in a grid \
                 such as `:T64,64`"
            ));
        }
        Ok(Self { choice: choice.admitting(cells.highest_state())?, cells, generation })
    }

    /// Other cells under the same rule.
    pub(super) fn with_cells(&self, cells: impl Into<SetOrTree>) -> Result<Self> {
        self.advanced_to(cells, 0)
    }

    /// This pattern with the cells that it has some generations on.
    pub(super) fn advanced_to(&self, cells: impl Into<SetOrTree>, generations: u64) -> Result<Self> {
        Self::assemble(cells.into(), self.choice.clone(), generation::add(self.generation, generations)?)
    }

    /// The cells as a list, unless they are too many.
    pub(crate) fn cell_set(&self) -> Result<&CellSet> {
        self.cells.listed()
    }

    /// The row, column and color of each live cell, in reading order. They are found as they are asked for.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, Cell)> {
        self.cells.words(self.bounds()).flat_map(Word::cells).map(|(row, col, state)| (row, col, state.cell()))
    }

    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> Bounds {
        self.cells.bounds()
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.choice.rule
    }

    /// The generation number.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The same cells under another rule. B0 and chance are refused, and so is a rule that lacks a cell's state.
    pub fn with_rule(self, rule: Rule) -> Result<Self> {
        Self::assemble(self.cells.clone(), self.choice.with_rule(rule), self.generation)
    }

    /// The same cells with another generation number.
    pub fn with_generation(self, generation: u64) -> Result<Self> {
        Ok(Self { generation: generation::checked(generation)?, ..self })
    }

    /// The number of live cells. More than a `u64` holds count as its largest: see [`Pattern::exact_population`].
    pub fn population(&self) -> u64 {
        self.exact_population().try_into().unwrap_or(u64::MAX)
    }

    /// The number of live cells, however large.
    pub fn exact_population(&self) -> u128 {
        self.cells.population()
    }

    /// The number of squares within the bounds that hold `cell`. More than a `u64` holds count as its largest.
    pub fn count(&self, cell: Cell) -> u64 {
        self.count_state(cell as u8)
    }

    /// The same for any state.
    pub fn count_state(&self, state: u8) -> u64 {
        let count = if State(state).is_alive() {
            self.cells.count(State(state))
        } else {
            let Bounds { rows, cols, .. } = self.bounds();
            rows as u128 * cols as u128 - self.exact_population()
        };
        count.try_into().unwrap_or(u64::MAX)
    }

    /// What a square holds.
    pub fn get(&self, row: i64, col: i64) -> Cell {
        self.cells.get(row, col).cell()
    }

    /// The state of a square. Empty is 0, X is 1 and O is 2.
    pub fn state(&self, row: i64, col: i64) -> u8 {
        self.cells.get(row, col).0
    }

    /// Changes one square.
    pub fn set(&mut self, row: i64, col: i64, cell: Cell) -> Result<()> {
        self.set_state(row, col, cell as u8)
    }

    /// Gives one square a state that the rule has.
    pub fn set_state(&mut self, row: i64, col: i64, state: u8) -> Result<()> {
        let choice = self.choice.admitting(State(state))?;
        self.cells.editable()?.set(row, col, State(state))?;
        self.choice = choice;
        Ok(())
    }

    /// Adds the live cells of another pattern, with the corner of its bounds at a square. They follow this one's rule.
    pub fn place(&mut self, other: &Self, row: i64, col: i64) -> Result<()> {
        let cells = other.cell_set()?.at(row, col)?;
        let choice = self.choice.admitting(cells.highest_state())?;
        self.cells.editable()?.add(&cells)?;
        self.choice = choice;
        Ok(())
    }

    /// How many of a square's eight neighbors are alive.
    pub fn neighbors(&self, row: i64, col: i64) -> usize {
        let is_alive =
            |(down, right): &(i64, i64)| self.get(row.saturating_add(*down), col.saturating_add(*right)).is_alive();
        NEIGHBORS.into_iter().filter(is_alive).count()
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cells.hash(state);
    }
}
