//! Dividing cells that repeat into the smallest groups that would do the same alone.
//!
//! Cells belong together if they touch, or if one is a parent of the other, in any phase. That leaves one way for two
//! groups to matter to each other: between them, they crowd a square on which one alone would give birth.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{AROUND, CellSet};
use crate::world::clusters::{DisjointSets, clusters};
use crate::world::motion::{Memo, Motion, phases};
use crate::{Bounds, Cell, Result, Rule, budget};

/// Each live square of one phase, with its cell and the number of an island of the first phase that it comes from.
type Labels = FxHashMap<(i64, i64), (Cell, usize)>;
/// The same for an empty square's 3×3, in reading order.
type Surroundings = [Option<(Cell, usize)>; 9];

pub fn apart(cells: &CellSet, motion: Motion, rule: &Rule) -> Result<Vec<CellSet>> {
    thread_local!(static KNOWN: Memo<Vec<CellSet>> = Memo::default());
    let Bounds { top, left, .. } = cells.bounds();
    let shape = cells.at(0, 0)?;
    let groups = KNOWN.with(|known| known.get(&shape, rule, |_| true, || divide(&shape, motion, rule)))?;
    groups.iter().map(|group| group.shifted(top, left)).collect()
}

fn divide(cells: &CellSet, motion: Motion, rule: &Rule) -> Result<Vec<CellSet>> {
    let islands = clusters(cells, 1)?;
    let mut groups = DisjointSets::new(islands.len())?;
    let crowded = follow(cells, &islands, motion, rule, &mut groups)?;
    join_crowders(&crowded, rule, &mut groups)?;
    let mut members: Vec<(usize, &CellSet)> =
        (0..).zip(&islands).map(|(index, island)| (groups.first(index), island)).collect();
    members.sort_by_key(|&(group, _)| group);
    members.chunk_by(|a, b| a.0 == b.0).map(|group| CellSet::union(group.iter().map(|&(_, island)| island))).collect()
}

/// Follows the islands through a period, and joins those that meet. It returns the surroundings of each empty square
/// that had more than one group beside it.
fn follow(
    cells: &CellSet,
    islands: &[CellSet],
    motion: Motion,
    rule: &Rule,
    groups: &mut DisjointSets,
) -> Result<FxHashSet<Surroundings>> {
    let mut first = Labels::default();
    for (label, island) in islands.iter().enumerate() {
        first.extend(island.cells().map(|(row, col, cell)| ((row, col), (cell, label))));
    }
    let mut crowded = FxHashSet::default();
    let mut labels = first.clone();
    for phase in phases(cells, rule, motion.period + 1)?.skip(1) {
        budget::spend(8 * labels.len() as u64)?;
        let mut next = Labels::default();
        for island in clusters(&phase?, 1)? {
            let parents = island.cells().flat_map(|(row, col, _)| surroundings(&labels, row, col)).flatten();
            let label = parents.map(|(_, label)| label).reduce(|a, b| {
                groups.join(a, b);
                a
            });
            next.extend(island.cells().map(|(row, col, cell)| ((row, col), (cell, label.unwrap_or_default()))));
        }
        let beside = labels.keys().flat_map(|&(row, col)| AROUND.map(|(down, right)| (row + down, col + right)));
        for (row, col) in beside.filter(|square| !labels.contains_key(square)).collect::<FxHashSet<_>>() {
            let around = surroundings(&labels, row, col);
            if groups_in(&around, groups).len() > 1 {
                crowded.insert(around);
            }
        }
        labels = next;
    }
    let (down, right) = motion.displacement;
    for (&(row, col), &(_, label)) in &first {
        groups.join(label, labels[&(row + down, col + right)].1);
    }
    Ok(crowded)
}

fn surroundings(labels: &Labels, row: i64, col: i64) -> Surroundings {
    std::array::from_fn(|index| labels.get(&(row + index as i64 / 3 - 1, col + index as i64 % 3 - 1)).copied())
}

fn groups_in(around: &Surroundings, groups: &mut DisjointSets) -> Vec<usize> {
    let mut found: Vec<usize> = around.iter().flatten().map(|&(_, label)| groups.first(label)).collect();
    found.sort_unstable();
    found.dedup();
    found
}

/// Joins groups until none alone gives birth on a crowded square. Each round does all that it finds at once, so the
/// result does not depend on the order, and so not on the phase or the orientation.
fn join_crowders(crowded: &FxHashSet<Surroundings>, rule: &Rule, groups: &mut DisjointSets) -> Result<()> {
    loop {
        budget::spend(crowded.len() as u64)?;
        let mut needy = Vec::new();
        for around in crowded {
            let present = groups_in(around, groups);
            let mut alone = |group: usize| {
                around.map(|square| {
                    square.filter(|&(_, label)| groups.first(label) == group).map_or(Cell::Empty, |(cell, _)| cell)
                })
            };
            if present.len() > 1 && present.iter().any(|&group| rule.gives_birth(alone(group))) {
                needy.push(present);
            }
        }
        // Two at a square have no choice. Of more, some may not be needed once those are joined.
        let Some(fewest) = needy.iter().map(Vec::len).min() else { return Ok(()) };
        for present in needy.iter().filter(|present| present.len() == fewest) {
            present.iter().for_each(|&group| groups.join(present[0], group));
        }
    }
}
