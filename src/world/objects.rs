//! Splitting ash into objects: the smallest groups of cells that repeat on their own, on the open plane.

use super::motion::Motion;
use super::torus::Torus;
use super::{Board, Pattern, World, apgcode};
use crate::grid::CellSet;
use crate::{Boundary, Bounds, Cell, Result, Rule, budget};

/// The longest period by which an object is recognized.
const MAX_PERIOD: u64 = 256;
/// The gaps across which pieces are tried together, nearest first.
const REACHES: [i64; 5] = [2, 3, 5, 9, 16];
/// With more pieces than this, a group is not searched for smaller objects inside.
const MAX_PIECES: usize = 32;

/// A group of cells, and its apgcode if it repeats on its own.
pub struct Object {
    pub cells: CellSet,
    pub apgcode: Option<String>,
}

impl Pattern {
    /// The objects, in reading order. Two that only sit side by side are separate, while the parts of
    /// a pulsar are one. Whatever does not repeat is split where it has a gap of two empty squares.
    pub fn objects(&self) -> Result<Vec<Self>> {
        self.colored_in(self.inventory()?, |row, col| self.get(row, col))
    }

    /// Each object as a pattern like this one, with the colors that its squares have.
    fn colored_in(&self, mut objects: Vec<Object>, color: impl Fn(i64, i64) -> Cell) -> Result<Vec<Self>> {
        objects.sort_by_key(|object| object.cells.cells().next());
        let colored =
            |cells: &CellSet| CellSet::from_cells(cells.cells().map(|(row, col, _)| (row, col, color(row, col))));
        objects.iter().map(|object| self.holding(colored(&object.cells)?, 0)).collect()
    }

    /// The objects with their apgcodes. Under Immigration the colors are left out, since shapes do not depend on them.
    pub(crate) fn inventory(&self) -> Result<Vec<Object>> {
        if *self.rule() == Rule::IMMIGRATION {
            return self.colored(Cell::X)?.with_rule(Rule::CONWAY)?.inventory();
        }
        let (repeating, other) = split(&self.cells, self.rule())?;
        let known = repeating
            .into_iter()
            .map(|cells| Ok(Object { apgcode: apgcode::of(&cells, self.rule(), MAX_PERIOD)?, cells }));
        known.chain(other.into_iter().map(|cells| Ok(Object { cells, apgcode: None }))).collect()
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
        self.to_pattern()?.colored_in(self.inventory()?, color)
    }

    /// The objects with their apgcodes, joined across the seams of a doughnut.
    pub(crate) fn inventory(&self) -> Result<Vec<Object>> {
        let (pattern, home) = (self.to_pattern()?, self.bounds());
        if self.boundary() != Boundary::Doughnut {
            return pattern.inventory();
        }
        // The board is repeated around itself, and each object counts where it begins.
        const MARGIN: i64 = 48;
        let copies = |at: i64, len: i64| ((at + MARGIN) % len - MARGIN..len + MARGIN).step_by(len as usize);
        let cells = pattern.cells().flat_map(|(row, col, cell)| {
            copies(row, home.rows).flat_map(move |row| copies(col, home.cols).map(move |col| (row, col, cell)))
        });
        let (mut objects, mut rest) = (Vec::new(), Torus(self.grid().try_clone()?));
        for object in pattern.holding(CellSet::from_cells(cells)?, 0)?.inventory()? {
            let begins_here = object.cells.cells().take(1).any(|(row, col, _)| home.contains(row, col));
            if begins_here && object.apgcode.is_some() && rest.take_all(&object.cells)? {
                objects.push(object);
            }
        }
        // What does not repeat may go all the way around, so it is followed on the doughnut itself.
        for (row, col, _) in pattern.cells() {
            objects.extend(rest.take_cluster(row, col)?.map(|cells| Object { cells, apgcode: None }));
        }
        Ok(objects)
    }
}

/// The objects, and the clusters of what is left.
fn split(cells: &CellSet, rule: &Rule) -> Result<(Vec<CellSet>, Vec<CellSet>)> {
    let (mut objects, mut loose) = (Vec::new(), Vec::new());
    for island in clusters(cells, 1)? {
        if repeats([&island], rule)? { &mut objects } else { &mut loose }.push(island);
    }
    for reach in REACHES {
        if loose.is_empty() {
            break;
        }
        let mut nearby = Nearby::new(std::mem::take(&mut objects));
        for group in clusters(&CellSet::union(&std::mem::take(&mut loose))?, reach)? {
            let mut pieces = clusters(&group, 1)?;
            if !repeats(&pieces, rule)? {
                // It may lean on something that would also be stable without it.
                let props = nearby.around(group.bounds().grown(reach));
                if props.is_empty()
                    || !repeats(pieces.iter().chain(props.iter().map(|&prop| &nearby.objects[prop].1)), rule)?
                {
                    loose.push(group);
                    continue;
                }
                pieces.extend(props.into_iter().map(|prop| std::mem::take(&mut nearby.objects[prop].1)));
            }
            separate(pieces, rule, &mut objects)?;
        }
        objects.extend(nearby.objects.into_iter().map(|(_, cells)| cells).filter(|cells| !cells.is_empty()));
    }
    Ok((objects, clusters(&CellSet::union(&loose)?, 2)?))
}

fn repeats<'a>(pieces: impl IntoIterator<Item = &'a CellSet>, rule: &Rule) -> Result<bool> {
    Ok(Motion::of(&CellSet::union(pieces)?, rule, MAX_PERIOD)?.is_some())
}

/// Takes out of a repeating group each piece, or pair, that neither needs the rest nor is needed by it.
fn separate(mut pieces: Vec<CellSet>, rule: &Rule, objects: &mut Vec<CellSet>) -> Result<()> {
    'again: while pieces.len() <= MAX_PIECES {
        let count = pieces.len();
        for (a, b) in (0..count).map(|a| (a, a)).chain((0..count).flat_map(|a| (0..a).map(move |b| (a, b)))) {
            let rest = (0..count).filter(|&index| index != a && index != b).map(|index| &pieces[index]);
            if rest.clone().count() > 0 && repeats([&pieces[a], &pieces[b]], rule)? && repeats(rest.clone(), rule)? {
                objects.push(CellSet::union([&pieces[a], &pieces[b]])?);
                pieces = rest.cloned().collect();
                continue 'again;
            }
        }
        break;
    }
    objects.push(CellSet::union(&pieces)?);
    Ok(())
}

/// Objects in order of their top rows, to be looked up by place.
struct Nearby {
    objects: Vec<(Bounds, CellSet)>,
    tallest: i64,
}

impl Nearby {
    fn new(objects: Vec<CellSet>) -> Self {
        let mut objects: Vec<_> = objects.into_iter().map(|cells| (cells.bounds(), cells)).collect();
        objects.sort_by_key(|(bounds, _)| bounds.top);
        Self { tallest: objects.iter().map(|(bounds, _)| bounds.rows).max().unwrap_or(0), objects }
    }

    fn around(&self, window: Bounds) -> Vec<usize> {
        let first = |row: i64| self.objects.partition_point(|(bounds, _)| bounds.top < row);
        let reaches_in = |(bounds, cells): &(Bounds, CellSet)| {
            bounds.left < window.right()
                && bounds.right() > window.left
                && cells.cells().any(|(row, col, _)| window.contains(row, col))
        };
        (first(window.top - self.tallest)..first(window.bottom()))
            .filter(|&index| reaches_in(&self.objects[index]))
            .collect()
    }
}

/// The groups of cells that are linked by steps of at most `reach` rows and columns.
pub fn clusters(cells: &CellSet, reach: i64) -> Result<Vec<CellSet>> {
    let mut list = Vec::new();
    list.try_reserve_exact(cells.population() as usize)?;
    list.extend(cells.cells().enumerate().map(|(index, cell)| (cell, index)));
    // A union-find forest, in which each cell points to an earlier one or to itself.
    let root = |list: &mut [(_, usize)], mut index: usize| {
        while list[index].1 != index {
            list[index].1 = list[list[index].1].1;
            index = list[index].1;
        }
        index
    };
    // For each row within reach, the first cell that is not too far to the left.
    let mut starts = vec![0; reach as usize + 1];
    for index in 0..list.len() {
        budget::spend(1)?;
        let (row, col, _) = list[index].0;
        for (up, start) in starts.iter_mut().enumerate() {
            let place =
                |list: &[((i64, i64, Cell), usize)], index: usize| (list[index].0.0 + up as i64, list[index].0.1);
            while place(&list, *start) < (row, col - reach) {
                *start += 1;
            }
            let mut other = *start;
            while other < index && place(&list, other) <= (row, col + reach) {
                let (a, b) = (root(&mut list, index), root(&mut list, other));
                list[a.max(b)].1 = a.min(b);
                other += 1;
            }
        }
    }
    for index in 0..list.len() {
        list[index].1 = root(&mut list, index);
    }
    list.sort_unstable_by_key(|&(cell, root)| (root, cell));
    list.chunk_by(|a, b| a.1 == b.1).map(|cluster| CellSet::from_cells(cluster.iter().map(|&(cell, _)| cell))).collect()
}
