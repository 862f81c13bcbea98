//! Dividing cells that repeat into the smallest groups that would do the same alone.
//!
//! Cells belong together if they touch, or if one is a parent of the other, in any phase. That leaves one way for two
//! groups to matter to each other: between them, they crowd a square on which one alone would give birth.
//!
//! This looks at the 3×3 around a square, so it holds for rules of radius 1. Under a wider one, nothing is divided.

use rustc_hash::FxHashSet;

use super::labels::{Labeled, Labels, Square, Surroundings};
use crate::grid::{CellSet, NEIGHBORS, Placed, State, ones};
use crate::world::disjoint_sets::DisjointSets;
use crate::world::memo::Memo;
use crate::world::motion::{Motion, Periodic, phases};
use crate::world::nearby::groups_within;
use crate::world::shape::Shape;
use crate::{Result, Rule, budget};

pub fn apart(cells: &CellSet, motion: Motion, rule: &Rule) -> Result<Vec<CellSet>> {
    if rule.radius() > 1 {
        return Ok(vec![cells.clone()]);
    }
    thread_local!(static KNOWN: Memo<Vec<CellSet>> = Memo::default());
    let (shape, (top, left)) = Shape::of(cells)?;
    let work_out = |cells: &CellSet| {
        let islands = groups_within(cells, 1)?;
        if islands.len() == 1 || are_side_by_side(&islands, &Periodic::new(cells, motion), rule)? {
            return Ok(islands);
        }
        divide(cells, &islands, motion, rule)
    };
    let groups = KNOWN.with(|known| known.get(&shape, rule, |_| true, work_out))?;
    groups.iter().map(|group| group.shifted(top, left)).collect()
}

/// Whether it is plain that each island is a group: it has a period of one or two, touches no other in either phase, and
/// does just what it does alone. That is the commonest case by far, and much quicker to see.
pub fn are_side_by_side(islands: &[CellSet], whole: &Periodic, rule: &Rule) -> Result<bool> {
    if rule.radius() > 1 || whole.motion.period > 2 || whole.motion.travels() {
        return Ok(false);
    }
    let mut alone = Vec::new();
    for island in islands {
        match Periodic::of(island, rule, 2)? {
            Some(periodic) if !periodic.motion.travels() => alone.push(periodic.after(rule, 1)?),
            _ => return Ok(false),
        }
    }
    // The envelope of a still life is its islands.
    Ok(Placed::union(&alone)? == whole.after(rule, 1)?.cells()?
        && (whole.motion.period == 1 || groups_within(&whole.envelope(rule)?, 1)?.len() == islands.len()))
}

fn divide(cells: &CellSet, islands: &[CellSet], motion: Motion, rule: &Rule) -> Result<Vec<CellSet>> {
    let mut groups = DisjointSets::new(islands.len())?;
    let crowded = follow(cells, islands, motion, rule, &mut groups)?;
    join_crowders(&crowded, rule, &mut groups)?;
    let mut members = Vec::new();
    for (island, number) in islands.iter().zip(groups.into_numbers()) {
        if number == members.len() {
            members.push(Vec::new());
        }
        members[number].push(island);
    }
    members.into_iter().map(CellSet::union).collect()
}

/// Follows the islands through a period, and joins those that meet. It returns the surroundings of each empty square on
/// which some of the groups beside it would give birth without the others.
fn follow(
    cells: &CellSet,
    islands: &[CellSet],
    motion: Motion,
    rule: &Rule,
    groups: &mut DisjointSets,
) -> Result<FxHashSet<Surroundings>> {
    let mut labels = Labels::of_islands(cells, islands)?;
    let mut crowded = FxHashSet::default();
    // The first phase comes again at the end, and is searched then.
    for phase in phases(cells, rule, motion.period + 1)?.skip(1) {
        budget::spend(8 * labels.cells().len() as u64)?;
        labels = inherited(&phase?, &labels, groups)?;
        join_touching(&labels, groups);
        let mut scan = labels.scan();
        for square in squares_between(&labels, groups)? {
            let around = scan.surroundings(square);
            if is_crowded(&around, rule, groups) {
                crowded.try_reserve(1)?;
                crowded.insert(around);
            }
        }
    }
    // After a period, an island may stand where another began.
    let (down, right) = motion.displacement;
    for (number, island) in islands.iter().enumerate() {
        if let Some((row, col)) = island.first_square() {
            groups.join(number, labels.island_at((row + down, col + right)));
        }
    }
    Ok(crowded)
}

/// Labels each cell like one of its `parents`, and joins all of those.
fn inherited(cells: &CellSet, parents: &Labels, groups: &mut DisjointSets) -> Result<Labels> {
    let mut scan = parents.scan();
    Labels::new(cells, |(row, col)| {
        let mut first = None;
        scan.visit((row - 1, col - 1), 3, |_, Labeled { island, .. }| {
            groups.join(*first.get_or_insert(island as usize), island as usize);
        });
        first.map_or(0, |island| groups.first(island))
    })
}

fn join_touching(labels: &Labels, groups: &mut DisjointSets) {
    let mut scan = labels.scan();
    for &((row, col), cell) in labels.cells() {
        scan.visit((row - 1, col - 1), 3, |_, other| groups.join(cell.island as usize, other.island as usize));
    }
}

/// In reading order, some squares among which are all that are beside two groups.
fn squares_between(labels: &Labels, groups: &mut DisjointSets) -> Result<Vec<Square>> {
    let (mut scan, mut squares) = (labels.scan(), Vec::new());
    for &((row, col), cell) in labels.cells() {
        let (own, mut is_near_another) = (groups.first(cell.island as usize), false);
        scan.visit((row, col - 2), 5, |_, other| is_near_another |= groups.first(other.island as usize) != own);
        if is_near_another {
            squares.try_reserve(NEIGHBORS.len())?;
            squares.extend(NEIGHBORS.map(|(down, right)| (row + down, col + right)));
        }
    }
    squares.sort_unstable();
    squares.dedup();
    Ok(squares)
}

/// Whether some of the groups around a square would give birth on it without the others.
fn is_crowded(around: &Surroundings, rule: &Rule, groups: &mut DisjointSets) -> bool {
    let present = groups_in(around, groups);
    // The bits of `choice` say which of the groups are there. Every choice but none and all is tried.
    (1..(1u32 << present.len()) - 1).any(|choice| {
        let is_chosen = |group: usize| ones(choice.into()).any(|index| present[index as usize] == group);
        rule.gives_birth(only(around, groups, is_chosen))
    })
}

/// The cells around a square, if only the chosen groups were there.
fn only(around: &Surroundings, groups: &mut DisjointSets, is_chosen: impl Fn(usize) -> bool) -> [State; 9] {
    around.map(|square| match square {
        Some(Labeled { state, island }) if is_chosen(groups.first(island as usize)) => state,
        _ => State::EMPTY,
    })
}

fn groups_in(around: &Surroundings, groups: &mut DisjointSets) -> Vec<usize> {
    let mut found: Vec<usize> = around.iter().flatten().map(|square| groups.first(square.island as usize)).collect();
    found.sort_unstable();
    found.dedup();
    found
}

/// Joins groups until none alone gives birth on a crowded square. Each round does all that it finds at once, so the
/// result does not depend on the order, and so not on the phase or the orientation.
fn join_crowders(crowded: &FxHashSet<Surroundings>, rule: &Rule, groups: &mut DisjointSets) -> Result<()> {
    loop {
        budget::spend(crowded.len() as u64)?;
        let mut to_join = Vec::new();
        for around in crowded {
            let present = groups_in(around, groups);
            let gives_birth_alone = |&group: &usize| rule.gives_birth(only(around, groups, |other| other == group));
            if present.len() > 1 && present.iter().any(gives_birth_alone) {
                to_join.push(present);
            }
        }
        // Two groups at a square must be joined. Where there are more, some may not be needed once those are.
        let Some(fewest) = to_join.iter().map(Vec::len).min() else { return Ok(()) };
        for present in to_join.iter().filter(|present| present.len() == fewest) {
            for &group in present {
                groups.join(present[0], group);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Random};

    #[test]
    fn islands_that_are_side_by_side_are_the_groups_that_a_full_look_finds() {
        let (random, mut counts) = (&mut Random::new(5), [0; 2]);
        for soup in 0..600 {
            let rule: Rule = ["B3/S23", "B36/S125", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"][soup % 3].parse().unwrap();
            let start =
                Board::soup(16, 16, 0.5, random).unwrap().to_pattern().unwrap().with_rule(rule.clone()).unwrap();
            let end = start.settle(2000).unwrap().result;
            for cells in groups_within(end.cell_set().unwrap(), 3).unwrap() {
                let islands = groups_within(&cells, 1).unwrap();
                let Some(whole) = Periodic::of(&cells, &rule, 2).unwrap().filter(|_| islands.len() > 1) else {
                    continue;
                };
                let is_plain = are_side_by_side(&islands, &whole, &rule).unwrap();
                assert!(!is_plain || divide(&cells, &islands, whole.motion, &rule).unwrap() == islands, "soup {soup}");
                counts[usize::from(is_plain)] += 1;
            }
        }
        assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
    }
}
