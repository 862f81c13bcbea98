//! The connected groups of the squares that are in some states.
//!
//! One pass down the rows joins each run of such squares to the runs that it touches in the row above. On a doughnut,
//! that gives pieces, which are then joined across the seams.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::World;
use super::disjoint_sets::DisjointSets;
use crate::grid::{Grid, State, Stretch, Word};
use crate::rule::Neighbors;
use crate::{Boundary, Bounds, Result, Shape, budget};

#[derive(Clone, Copy, Debug)]
pub struct Cluster {
    /// Its number of squares.
    pub size: u64,
    /// Across a doughnut's seam, they stick out at the bottom or on the right.
    pub bounds: Bounds,
}

impl Cluster {
    fn absorb(&mut self, other: Self) {
        *self = Self { size: self.size + other.size, bounds: self.bounds.hull(other.bounds) };
    }
}

impl World {
    /// The clusters of some states together, in the reading order of their first squares. Only those within the bounds are empty.
    pub(crate) fn clusters(&self, states: &[State], shape: Shape) -> Result<Vec<Cluster>> {
        let neighbors = Neighbors::new(shape, 1)?;
        let bounds = self.bounds();
        let mut pass = Pass::new(neighbors, (self.boundary() == Some(Boundary::Doughnut)).then_some(bounds))?;
        match self {
            Self::Board(board) => pass.read(stretches(board.grid(), states))?,
            Self::Pattern(pattern) if !states.contains(&State::EMPTY) => {
                pass.read(
                    pattern
                        .cell_set()?
                        .words()
                        .map(|word| Stretch { live: squares_of(word, states), ..word.stretch() }),
                )?;
            }
            Self::Pattern(_) if bounds.area() == 0 => {}
            Self::Pattern(_) => {
                pass.read(stretches(&self.grid_of(bounds)?, states))?;
                pass.parts.iter_mut().for_each(|part| part.bounds = part.bounds.shifted(bounds.top, bounds.left));
            }
        }
        pass.finish()
    }
}

fn squares_of(word: Word, states: &[State]) -> u64 {
    states.iter().fold(0, |squares, &state| squares | word.squares_of(state))
}

/// The squares of a grid that are in some states.
fn stretches(grid: &Grid, states: &[State]) -> impl Iterator<Item = Stretch> {
    let words = (0..grid.rows()).flat_map(move |row| (0..grid.strips()).map(move |strip| grid.word(row, strip)));
    words.map(move |word| Stretch { live: squares_of(word, states) & grid.mask(word.strip as usize), ..word.stretch() })
}

/// Some squares side by side, and the number of the part that they were added to.
struct Run {
    cols: Range<i64>,
    part: usize,
}

struct Pass {
    neighbors: Neighbors,
    doughnut: Option<Bounds>,
    /// A run that touches none above it starts a part.
    parts: Vec<Cluster>,
    joined: DisjointSets,
    /// The part of each square on a doughnut's edges.
    rim: FxHashMap<(i64, i64), usize>,
}

impl Pass {
    fn new(neighbors: Neighbors, doughnut: Option<Bounds>) -> Result<Self> {
        Ok(Self { neighbors, doughnut, parts: Vec::new(), joined: DisjointSets::new(0)?, rim: FxHashMap::default() })
    }

    /// The stretches must be in reading order.
    fn read(&mut self, stretches: impl Iterator<Item = Stretch>) -> Result<()> {
        let mut stretches = stretches.peekable();
        let (mut above, mut runs) = (Vec::new(), Vec::<Run>::new());
        let mut row_above = None;
        while let Some(&Stretch { row, .. }) = stretches.peek() {
            while let Some(stretch) = stretches.next_if(|stretch| stretch.row == row) {
                budget::spend(4)?;
                runs.try_reserve(32)?;
                for cols in stretch.runs() {
                    match runs.last_mut() {
                        Some(last) if last.cols.end == cols.start => last.cols.end = cols.end,
                        _ => runs.push(Run { cols, part: 0 }),
                    }
                }
            }
            self.add_row(row, &mut runs, if row_above == Some(row - 1) { &above } else { &[] })?;
            self.note_rim(row, &runs);
            row_above = Some(row);
            std::mem::swap(&mut above, &mut runs);
            runs.clear();
        }
        Ok(())
    }

    fn add_row(&mut self, row: i64, runs: &mut [Run], mut above: &[Run]) -> Result<()> {
        let [northwest, northeast] = [-1, 1].map(|col| i64::from(self.neighbors.contains(-1, col)));
        self.parts.try_reserve(runs.len())?;
        for Run { cols, part } in runs {
            while above.first().is_some_and(|other| other.cols.end <= cols.start - northwest) {
                above = &above[1..];
            }
            let mut touched = above.iter().take_while(|other| other.cols.start < cols.end + northeast);
            let bounds = Bounds { top: row, left: cols.start, rows: 1, cols: cols.end - cols.start };
            let own = Cluster { size: bounds.area(), bounds };
            if let Some(first) = touched.next() {
                *part = first.part;
                self.parts[*part].absorb(own);
                touched.for_each(|other| self.joined.join(*part, other.part));
            } else {
                *part = self.joined.add()?;
                self.parts.push(own);
            }
        }
        Ok(())
    }

    fn note_rim(&mut self, row: i64, runs: &[Run]) {
        let Some(board) = self.doughnut else { return };
        if row == 0 || row == board.rows - 1 {
            self.rim.extend(runs.iter().flat_map(|run| run.cols.clone().map(|col| ((row, col), run.part))));
        }
        for (run, col) in [(runs.first(), 0), (runs.last(), board.cols - 1)] {
            self.rim.extend(run.filter(|run| run.cols.contains(&col)).map(|run| ((row, col), run.part)));
        }
    }

    fn finish(self) -> Result<Vec<Cluster>> {
        let piece_of = self.joined.into_numbers();
        let pieces = merged(self.parts, &piece_of);
        let Some(board) = self.doughnut else { return Ok(pieces) };

        let mut joined = DisjointSets::new(pieces.len())?;
        for (&(row, col), &part) in &self.rim {
            for (down, right) in self.neighbors.offsets() {
                let neighbor = ((row + down).rem_euclid(board.rows), (col + right).rem_euclid(board.cols));
                if let Some(&other) = self.rim.get(&neighbor) {
                    joined.join(piece_of[part], piece_of[other]);
                }
            }
        }
        let cluster_of = joined.into_numbers();
        let mut on_rim: FxHashMap<usize, Vec<Bounds>> = FxHashMap::default();
        for piece in self.rim.values().map(|&part| piece_of[part]) {
            on_rim.entry(cluster_of[piece]).or_default().push(pieces[piece].bounds);
        }
        let mut clusters = merged(pieces, &cluster_of);
        for (cluster, pieces) in on_rim {
            let (top, rows) = arc(pieces.iter().map(|piece| (piece.top, piece.bottom())).collect(), board.rows);
            let (left, cols) = arc(pieces.iter().map(|piece| (piece.left, piece.right())).collect(), board.cols);
            clusters[cluster].bounds = Bounds { top, left, rows, cols };
        }
        Ok(clusters)
    }
}

/// One cluster for all the parts that have the same number. Numbers first appear in rising order.
fn merged(mut parts: Vec<Cluster>, numbers: &[usize]) -> Vec<Cluster> {
    let mut count = 0;
    for (index, &number) in numbers.iter().enumerate() {
        let part = parts[index];
        if number == count {
            parts[count] = part;
            count += 1;
        } else {
            parts[number].absorb(part);
        }
    }
    parts.truncate(count);
    parts
}

/// The start and the length of the arc that some spans make together on a circle. They leave at most one gap.
fn arc(mut spans: Vec<(i64, i64)>, circle: i64) -> (i64, i64) {
    spans.sort_unstable();
    let (first, mut reached) = spans[0];
    for (start, end) in spans {
        if start > reached {
            return (start, circle - start + reached);
        }
        reached = reached.max(end);
    }
    (first, reached - first)
}
