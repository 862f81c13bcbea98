//! Dividing cells that repeat into the smallest groups that would do the same alone.
//!
//! Cells belong together if they touch, or if one is a parent of the other, in any phase. That leaves one way for two
//! groups to matter to each other: between them, they crowd a square on which one alone would give birth.
//!
//! This looks at the 3×3 around a square, so it holds for rules of radius 1. Under a wider one, nothing is divided.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{CellSet, State, ones};
use crate::world::disjoint_sets::DisjointSets;
use crate::world::memo::Memo;
use crate::world::motion::{Motion, phases};
use crate::world::nearby::groups_within;
use crate::world::shape::Shape;
use crate::{Result, Rule, budget};

/// A square's 3×3, in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Surroundings {
    states: [State; 9],
    /// For each live cell, the number of an island of the first phase that it comes from.
    islands: [u32; 9],
}

impl Surroundings {
    fn island_at(&self, at: usize) -> Option<usize> {
        self.states[at].is_alive().then_some(self.islands[at] as usize)
    }

    fn islands(&self) -> impl Iterator<Item = usize> {
        (0..9).filter_map(|at| self.island_at(at))
    }
}

/// Those of each square of one phase that is on or beside a cell.
type Labels = FxHashMap<(i64, i64), Surroundings>;
const MIDDLE: usize = 4;

pub fn apart(cells: &CellSet, motion: Motion, rule: &Rule) -> Result<Vec<CellSet>> {
    if rule.radius() > 1 {
        return Ok(vec![cells.clone()]);
    }
    thread_local!(static KNOWN: Memo<Vec<CellSet>> = Memo::default());
    let (shape, (top, left)) = Shape::of(cells)?;
    let groups = KNOWN.with(|known| known.get(&shape, rule, |_| true, |shape| divide(shape, motion, rule)))?;
    groups.iter().map(|group| group.shifted(top, left)).collect()
}

fn divide(cells: &CellSet, motion: Motion, rule: &Rule) -> Result<Vec<CellSet>> {
    let islands = groups_within(cells, 1)?;
    if islands.len() == 1 {
        return Ok(islands);
    }
    let mut groups = DisjointSets::new(islands.len())?;
    let crowded = follow(cells, &islands, motion, rule, &mut groups)?;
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
    let mut labels = Labels::default();
    for (number, island) in islands.iter().enumerate() {
        label(&mut labels, island, number)?;
    }
    let mut crowded = FxHashSet::default();
    for phase in phases(cells, rule, motion.period + 1)?.skip(1) {
        let phase = phase?;
        budget::spend(2 * labels.len() as u64)?;
        let mut next = Labels::default();
        next.try_reserve(labels.len())?;
        for island in groups_within(&phase, 1)? {
            let mut numbers =
                island.cells().flat_map(|(row, col, _)| labels.get(&(row, col))).flat_map(Surroundings::islands);
            let first = numbers.next().unwrap_or_default();
            numbers.for_each(|number| groups.join(first, number));
            label(&mut next, &island, first)?;
        }
        for &around in labels.values().filter(|around| is_between_islands(around)) {
            let present = groups_in(&around, groups);
            // The bits of `choice` say which of the groups are there. Every choice but none and all is tried.
            let gives_birth = |choice: u32| {
                let is_chosen = |group: usize| ones(choice.into()).any(|index| present[index as usize] == group);
                rule.gives_birth(only(&around, groups, is_chosen))
            };
            if (1..(1 << present.len()) - 1).any(gives_birth) {
                crowded.try_reserve(1)?;
                crowded.insert(around);
            }
        }
        labels = next;
    }
    // After a period, an island may stand where another began.
    let (down, right) = motion.displacement;
    for (number, island) in islands.iter().enumerate() {
        if let Some(later) =
            island.first_square().and_then(|(row, col)| labels[&(row + down, col + right)].island_at(MIDDLE))
        {
            groups.join(number, later);
        }
    }
    Ok(crowded)
}

fn label(labels: &mut Labels, island: &CellSet, number: usize) -> Result<()> {
    for (row, col, state) in island.cells() {
        labels.try_reserve(9)?;
        for at in 0..9 {
            let around = labels.entry((row + 1 - at as i64 / 3, col + 1 - at as i64 % 3)).or_default();
            (around.states[at], around.islands[at]) = (state, number as u32);
        }
    }
    Ok(())
}

/// Whether a square is empty, and beside cells that come from more than one island.
fn is_between_islands(around: &Surroundings) -> bool {
    let mut islands = around.islands();
    around.island_at(MIDDLE).is_none() && islands.next().is_some_and(|first| islands.any(|other| other != first))
}

/// The cells around a square, if only the chosen groups were there.
fn only(around: &Surroundings, groups: &mut DisjointSets, is_chosen: impl Fn(usize) -> bool) -> [State; 9] {
    std::array::from_fn(|at| match around.island_at(at) {
        Some(island) if is_chosen(groups.first(island)) => around.states[at],
        _ => State::EMPTY,
    })
}

fn groups_in(around: &Surroundings, groups: &mut DisjointSets) -> Vec<usize> {
    let mut found: Vec<usize> = around.islands().map(|island| groups.first(island)).collect();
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
