//! A first look for objects, among the cells that are near each other in one generation.

use std::mem;

use super::MAX_PERIOD;
use super::apart::apart;
use crate::grid::CellSet;
use crate::world::clusters::clusters;
use crate::world::motion::Motion;
use crate::{Bounds, Result, Rule};

/// The gaps across which cells are tried together, nearest first.
const REACHES: [i64; 5] = [2, 3, 5, 9, 16];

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

/// The pieces that repeat, and the clusters of what is left.
pub fn find(cells: &CellSet, rule: &Rule) -> Result<Vec<Piece>> {
    let (mut repeating, mut loose) = (Vec::new(), Vec::new());
    for island in clusters(cells, 1)? {
        let island = Piece::new(island, rule)?;
        if island.motion.is_some() { repeating.push(island) } else { loose.push(island.cells) }
    }
    for reach in REACHES {
        if loose.is_empty() {
            break;
        }
        let mut nearby = Nearby::new(mem::take(&mut repeating));
        for group in clusters(&CellSet::union(&mem::take(&mut loose))?, reach)? {
            let mut piece = Piece::new(group.clone(), rule)?;
            let mut props = Vec::new();
            if piece.motion.is_none() {
                // It may lean on something that would also be stable without it.
                props = nearby.around(group.bounds().grown(reach));
                if !props.is_empty() {
                    piece = Piece::new(
                        CellSet::union(props.iter().map(|&prop| nearby.cells(prop)).chain([&group]))?,
                        rule,
                    )?;
                }
            }
            match piece.motion {
                Some(motion) => {
                    props.into_iter().for_each(|prop| nearby.remove(prop));
                    repeating.extend(piece.taken_apart(motion, rule)?);
                }
                None => loose.push(group),
            }
        }
        repeating.extend(nearby.into_remaining());
    }
    repeating.extend(clusters(&CellSet::union(&loose)?, 2)?.into_iter().map(|cells| Piece { cells, motion: None }));
    Ok(repeating)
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
