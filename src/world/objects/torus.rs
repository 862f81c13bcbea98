//! The objects of a doughnut, with each cell in exactly one.

use super::object::{MAX_PERIOD, Object};
use crate::grid::{CellSet, Grid, SetOperation, State, Word};
use crate::{Board, Pattern, Result, budget};

/// How far a board is repeated around itself, in units of the rule's radius, for objects whose region goes all the way around.
const MARGIN: i64 = 48;

pub fn inventory(board: &Board) -> Result<Vec<Object>> {
    let pattern = board.to_pattern()?;
    let mut rest = Torus(board.grid().try_clone()?);
    let mut objects = Vec::new();
    for find in [unwrapped_regions, repeated_around] {
        for object in find(board, &rest, &pattern)? {
            if object.apgcode().is_some() && rest.take_all(&object.cells()?)? {
                objects.push(object);
            }
        }
    }
    // What does not repeat may go all the way around, so it is followed on the doughnut itself.
    for (row, col, _) in pattern.cells() {
        objects.extend(rest.take_cluster(row, col, board.rule().reach())?.map(Object::loose));
    }
    Ok(objects)
}

/// The objects of each region that can be lifted off the doughnut in one piece, however large it is.
fn unwrapped_regions(board: &Board, rest: &Torus, like: &Pattern) -> Result<Vec<Object>> {
    let home = board.bounds();
    let reach = board.rule().reach();
    let mut envelope = Torus(envelope(board)?);
    let mut objects = Vec::new();
    for (row, col, _) in board.cells() {
        let Some(region) = envelope.take_cluster(row as i64, col as i64, reach)? else { continue };
        let size = region.bounds();
        let may_touch_itself = size.rows + reach > home.rows || size.cols + reach > home.cols;
        if may_touch_itself {
            continue;
        }
        let cells = CellSet::from_cells(region.cells().map(|(row, col, _)| (row, col, rest.get(row, col))))?;
        for object in like.with_cells(cells)?.inventory()? {
            // Each is put where it begins on the board.
            let (row, col) = object.first_square().unwrap_or_default();
            let (home_row, home_col) = board.grid().wrapped(row, col);
            objects.push(object.moved(home_row as i64 - row, home_col as i64 - col));
        }
    }
    Ok(objects)
}

/// Every square that the board occupies until it is back as it was, or for the longest period.
fn envelope(board: &Board) -> Result<Grid> {
    let mut envelope = board.grid().try_clone()?;
    let mut stepper = board.stepper()?;
    for _ in 0..MAX_PERIOD {
        stepper.step(1)?;
        let phase = stepper.cells()?;
        if phase == *board.grid() {
            break;
        }
        envelope = envelope.combined(&phase, SetOperation::Union)?;
    }
    Ok(envelope)
}

/// The objects that begin on the board, when the `rest` of its cells are repeated around it.
fn repeated_around(board: &Board, rest: &Torus, like: &Pattern) -> Result<Vec<Object>> {
    let home = board.bounds();
    let margin = MARGIN * board.rule().radius();
    let copies = |at: i64, len: i64| ((at + margin) % len - margin..len + margin).step_by(len as usize);
    let cells = rest.0.words(home).flat_map(Word::cells).flat_map(|(row, col, cell)| {
        copies(row, home.rows).flat_map(move |row| copies(col, home.cols).map(move |col| (row, col, cell)))
    });
    let mut objects = like.with_cells(CellSet::from_cells(cells)?)?.inventory()?;
    objects.retain(|object| object.first_square().is_some_and(|(row, col)| home.contains(row, col)));
    Ok(objects)
}

/// The cells that are not yet taken. Every square of the plane leads to one of the grid.
struct Torus(Grid);

impl Torus {
    fn get(&self, row: i64, col: i64) -> State {
        let (row, col) = self.0.wrapped(row, col);
        self.0.get(row, col)
    }

    /// Takes the cells on these squares, if each has one of its own.
    fn take_all(&mut self, cells: &CellSet) -> Result<bool> {
        let mut squares: Vec<_> = cells.cells().map(|(row, col, _)| self.0.wrapped(row, col)).collect();
        squares.sort_unstable();
        let are_distinct = squares.is_sorted_by(|a, b| a < b);
        let are_there = are_distinct && squares.iter().all(|&(row, col)| self.0.get(row, col).is_alive());
        if are_there {
            squares.into_iter().try_for_each(|(row, col)| self.0.set(row, col, State::EMPTY))?;
        }
        Ok(are_there)
    }

    /// Takes the cell on a square, if it is still there, and all that are linked to it by steps of at most `reach` squares.
    fn take_cluster(&mut self, row: i64, col: i64, reach: i64) -> Result<Option<CellSet>> {
        let mut found = Vec::new();
        let mut visited = 0;
        self.take(row, col, &mut found)?;
        while let Some(&(row, col, _)) = found.get(visited) {
            budget::spend(4)?;
            for (down, right) in (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |right| (down, right))) {
                self.take(row + down, col + right, &mut found)?;
            }
            visited += 1;
        }
        (!found.is_empty()).then(|| CellSet::from_cells(found)).transpose()
    }

    fn take(&mut self, row: i64, col: i64, found: &mut Vec<(i64, i64, State)>) -> Result<()> {
        let square = self.0.wrapped(row, col);
        let cell = self.0.get(square.0, square.1);
        if cell.is_alive() {
            found.try_reserve(1)?;
            found.push((row, col, cell));
            self.0.set(square.0, square.1, State::EMPTY)?;
        }
        Ok(())
    }
}
