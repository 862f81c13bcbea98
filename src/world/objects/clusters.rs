//! The objects of ordinary ash, in which each cluster of cells repeats and leaves the others alone. Then it has the
//! objects that it would have anywhere, and those can be remembered.

use std::rc::Rc;

use super::apart::are_side_by_side;
use super::object::{MAX_PERIOD, Object};
use super::pieces::Piece;
use super::regions;
use crate::grid::{CellSet, Placed};
use crate::world::memo::Memo;
use crate::world::motion::{Motion, Periodic};
use crate::world::nearby::{are_within, groups_within};
use crate::world::shape::Shape;
use crate::world::small_groups::shapes_within;
use crate::world::trajectory::{Trajectory, are_clear};
use crate::{Bounds, Result, Rule, budget, engine};

/// Each cluster is compared with all others in its rows, so they must not be many.
const MAX_CELLS: u64 = 4096;
/// A cluster is worked out again each time that it grows, so it must not grow far.
const MAX_JOINED_CELLS: u64 = 128;

/// What a shape does alone.
struct Known {
    cells: CellSet,
    motion: Motion,
    /// Every square that it occupies in a period.
    envelope: CellSet,
    objects: Vec<Object>,
}

struct Cluster {
    corner: (i64, i64),
    known: Rc<Known>,
    /// Those of its envelope, and as far beyond as its cells have an effect.
    bounds: Bounds,
}

/// The objects, if this is such ash.
pub fn objects(cells: &CellSet, rule: &Rule) -> Result<Option<Vec<Object>>> {
    // On a budget nothing is remembered.
    if cells.population() > MAX_CELLS || budget::is_limited() {
        return Ok(None);
    }
    let mut waiting = shapes_within(cells, rule.reach())?;
    let mut clusters: Vec<Cluster> = Vec::with_capacity(waiting.len());
    while let Some((shape, corner)) = waiting.pop() {
        let Some(cluster) = Cluster::new(&shape, corner, rule)? else { return Ok(None) };
        // They come from the bottom up, and are kept in that order. So only the last few can be near.
        let first_above = |row: i64| clusters.iter().rposition(|other| other.bounds.top >= row).map_or(0, |at| at + 1);
        let mut beside = first_above(cluster.bounds.bottom())..clusters.len();
        match beside.find(|&other| cluster.comes_near(&clusters[other], rule.reach())) {
            Some(other) => {
                let joined = Placed::union(&[cluster.placed(), clusters.remove(other).placed()])?;
                if joined.population() > MAX_JOINED_CELLS {
                    return Ok(None);
                }
                waiting.push(Shape::of(&joined)?);
            }
            None => clusters.insert(first_above(cluster.bounds.top), cluster),
        }
    }
    if !ships_fly_free(&clusters, rule)? {
        return Ok(None);
    }
    let mut objects = Vec::with_capacity(2 * clusters.len());
    for Cluster { corner: (down, right), known, .. } in &clusters {
        objects.extend(known.objects.iter().map(|object| object.moved(*down, *right)));
    }
    Ok(Some(objects))
}

fn ships_fly_free(clusters: &[Cluster], rule: &Rule) -> Result<bool> {
    let trajectory = |cluster: &Cluster| Trajectory::new(cluster.corner, &cluster.known.motion);
    if !clusters.iter().any(|cluster| cluster.known.motion.travels())
        || are_clear(clusters.iter().map(trajectory).collect(), rule)?
    {
        return Ok(true);
    }
    let piece = |cluster: &Cluster| Ok(Piece { cells: cluster.placed().cells()?, motion: Some(cluster.known.motion) });
    regions::ships_fly_free(&clusters.iter().map(piece).collect::<Result<Vec<_>>>()?, rule)
}

impl Cluster {
    /// If its shape repeats alone.
    fn new(shape: &Shape, corner: (i64, i64), rule: &Rule) -> Result<Option<Self>> {
        thread_local!(static KNOWN: Memo<Option<Rc<Known>>> = Memo::default());
        let work_out = |cells: &CellSet| {
            let Some(periodic) = Periodic::find(cells, &mut *engine::for_pattern(cells, rule)?, rule, MAX_PERIOD)?
            else {
                return Ok(None);
            };
            let islands = groups_within(cells, 1)?;
            let objects = if are_side_by_side(&islands, &periodic, rule)? {
                islands.into_iter().map(|cells| Object::repeating(cells, rule)).collect::<Result<_>>()?
            } else {
                regions::objects(cells, rule)?
            };
            let (motion, envelope) = (periodic.motion, periodic.envelope(rule)?);
            Ok(Some(Rc::new(Known { cells: cells.clone(), motion, envelope, objects })))
        };
        let known = KNOWN.with(|known| known.get(shape, rule, |_| true, work_out))?;
        let bounds = |known: &Known| known.motion.envelope.shifted(corner.0, corner.1).grown(rule.radius());
        Ok(known.map(|known| Self { bounds: bounds(&known), corner, known }))
    }

    fn placed(&self) -> Placed {
        Placed { shape: self.known.cells.clone(), down: self.corner.0, right: self.corner.1 }
    }

    /// Whether the two keep pace, with their envelopes within reach of each other.
    fn comes_near(&self, other: &Self, reach: i64) -> bool {
        let apart = (self.corner.0 - other.corner.0, self.corner.1 - other.corner.1);
        self.bounds.overlaps(other.bounds)
            && self.known.motion.speeds() == other.known.motion.speeds()
            && are_within(&self.known.envelope, apart, &other.known.envelope, reach)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Random};

    #[test]
    fn remembered_objects_are_those_that_a_full_look_finds() {
        let listed = |objects: Vec<Object>| {
            let mut listed: Vec<_> =
                objects.into_iter().map(|it| (it.cells().unwrap(), it.apgcode().map(str::to_owned))).collect();
            listed.sort();
            listed
        };
        let (random, mut ordinary) = (&mut Random::new(3), 0);
        for soup in 0..400 {
            let rule: Rule =
                ["B3/S23", "B3/S23", "B36/S125", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"][soup % 4].parse().unwrap();
            let start =
                Board::soup(16, 16, 0.5, random).unwrap().to_pattern().unwrap().with_rule(rule.clone()).unwrap();
            // Some are caught before they have settled, with ships on their way to a collision.
            let end = start.settle(if soup % 3 == 0 { 200 } else { 2000 }).unwrap().result;
            let cells = end.cell_set().unwrap();
            if let Some(quick) = objects(cells, &rule).unwrap() {
                assert_eq!(listed(quick), listed(regions::objects(cells, &rule).unwrap()), "soup {soup}");
                ordinary += 1;
            }
        }
        assert!(ordinary > 200, "{ordinary}");
    }

    #[test]
    fn the_work_on_a_field_whose_envelopes_touch_grows_with_its_area() {
        for (name, gap) in [("glider", 2), ("lwss", 2), ("pulsar", 3)] {
            let work = |side: u64| {
                let field = name.parse::<crate::Pattern>().unwrap().tiled(side, side, gap).unwrap();
                let meter = budget::Meter::start();
                assert_eq!(field.census().unwrap()[name], side * side);
                meter.spent()
            };
            let (small, large) = (work(4), work(8));
            assert!(large < 6 * small, "{name}: {small}, {large}");
        }
    }
}
