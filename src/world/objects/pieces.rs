//! A first look for objects, among the cells that are near each other in one generation.

use std::mem;

use super::apart::apart;
use super::object::MAX_PERIOD;
use crate::grid::CellSet;
use crate::world::motion::Motion;
use crate::world::nearby::groups_within;
use crate::{Bounds, Result, Rule};

/// The distances across which cells are tried together, nearest first, in units of the rule's radius.
const DISTANCES: [i64; 5] = [2, 3, 5, 9, 16];

/// A group of cells, and its motion if it repeats on its own. One that does not is *loose*.
pub struct Piece {
    pub cells: CellSet,
    pub motion: Option<Motion>,
}

impl Piece {
    pub fn new(cells: CellSet, rule: &Rule) -> Result<Self> {
        Ok(Self { motion: Motion::of(&cells, rule, MAX_PERIOD)?, cells })
    }

    /// The smallest pieces that repeat, of one that does.
    pub fn taken_apart(&self, motion: Motion, rule: &Rule) -> Result<Vec<Self>> {
        apart(&self.cells, motion, rule)?.into_iter().map(|cells| Self::new(cells, rule)).collect()
    }
}

/// The pieces that repeat, and the groups of what is left.
pub fn find(cells: &CellSet, rule: &Rule) -> Result<Vec<Piece>> {
    let mut repeating = Vec::new();
    let mut loose = Vec::new();
    for island in groups_within(cells, rule.radius())? {
        let island = Piece::new(island, rule)?;
        if island.motion.is_some() {
            repeating.push(island);
        } else {
            loose.push(island.cells);
        }
    }
    for distance in DISTANCES.map(|radii| radii * rule.radius()) {
        if loose.is_empty() {
            break;
        }
        let mut nearby = Nearby::new(mem::take(&mut repeating));
        for group in groups_within(&CellSet::union(&mem::take(&mut loose))?, distance)? {
            match repeating_pieces(&group, &mut nearby, distance, rule)? {
                Some(pieces) => repeating.extend(pieces),
                None => loose.push(group),
            }
        }
        repeating.extend(nearby.into_remaining());
    }
    let still_loose = groups_within(&CellSet::union(&loose)?, rule.reach())?;
    repeating.extend(still_loose.into_iter().map(|cells| Piece { cells, motion: None }));
    Ok(repeating)
}

/// The pieces of a group, if it repeats alone or with the pieces within `distance`. Those are then taken from `nearby`.
fn repeating_pieces(group: &CellSet, nearby: &mut Nearby, distance: i64, rule: &Rule) -> Result<Option<Vec<Piece>>> {
    let alone = Piece::new(group.clone(), rule)?;
    if let Some(motion) = alone.motion {
        return alone.taken_apart(motion, rule).map(Some);
    }
    // It may depend on something that would also be stable without it.
    let neighbors = nearby.around(group.bounds().grown(distance));
    if neighbors.is_empty() {
        return Ok(None);
    }
    let cells = CellSet::union(neighbors.iter().map(|&neighbor| nearby.cells(neighbor)).chain([group]))?;
    let together = Piece::new(cells, rule)?;
    let Some(motion) = together.motion else { return Ok(None) };
    for neighbor in neighbors {
        nearby.remove(neighbor);
    }
    together.taken_apart(motion, rule).map(Some)
}

/// Pieces in order of their top rows, to be looked up by place.
struct Nearby {
    pieces: Vec<(Bounds, Piece)>,
    tallest: i64,
}

impl Nearby {
    fn new(pieces: Vec<Piece>) -> Self {
        let mut pieces: Vec<_> = pieces.into_iter().map(|piece| (piece.cells.bounds(), piece)).collect();
        pieces.sort_by_key(|(bounds, _)| bounds.top);
        Self { tallest: pieces.iter().map(|(bounds, _)| bounds.rows).max().unwrap_or(0), pieces }
    }

    /// The numbers of those that have a cell in `window`.
    fn around(&self, window: Bounds) -> Vec<usize> {
        let first = |row: i64| self.pieces.partition_point(|(bounds, _)| bounds.top < row);
        let reaches_in = |(bounds, piece): &(Bounds, Piece)| {
            bounds.left < window.right()
                && bounds.right() > window.left
                && piece.cells.cells().any(|(row, col, _)| window.contains(row, col))
        };
        (first(window.top - self.tallest)..first(window.bottom()))
            .filter(|&index| reaches_in(&self.pieces[index]))
            .collect()
    }

    fn cells(&self, index: usize) -> &CellSet {
        &self.pieces[index].1.cells
    }

    fn remove(&mut self, index: usize) {
        self.pieces[index].1.cells = CellSet::default();
    }

    fn into_remaining(self) -> impl Iterator<Item = Piece> {
        self.pieces.into_iter().map(|(_, piece)| piece).filter(|piece| !piece.cells.is_empty())
    }
}
