//! Putting together the pieces that act on each other.
//!
//! The *envelope* of some cells is every square that they ever occupy. Where it has a gap beyond the rule's reach,
//! nothing on one side affects the other, so each cluster of it is a *region* with a life of its own.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::object::{MAX_PERIOD, Object};
use super::pieces::{self, Piece};
use crate::grid::{CellSet, CellSetBuilder, Placed};
use crate::world::motion::{Motion, Periodic, Velocity, displacement, evolved};
use crate::world::nearby::groups_within;
use crate::world::trajectory::{Trajectory, are_clear};
use crate::{Result, Rule, engine};

/// The objects of any cells: their pieces, with each region that repeats as a whole divided anew.
pub fn objects(cells: &CellSet, rule: &Rule) -> Result<Vec<Object>> {
    let pieces = pieces::find(cells, rule)?;
    // A ship stretches the envelope all along its path, so ships that hit nothing are looked at apart from the rest.
    let groups = if ships_fly_free(&pieces, rule)? { by_velocity(pieces) } else { vec![pieces] };
    let mut result = Vec::new();
    groups.into_iter().try_for_each(|group| regroup(group, rule, &mut result))?;
    let object = |Piece { cells, motion }: Piece| match motion {
        Some(_) => Object::repeating(cells, rule),
        None => Ok(Object::loose(cells)),
    };
    result.into_iter().map(object).collect()
}

fn regroup(pieces: Vec<Piece>, rule: &Rule, result: &mut Vec<Piece>) -> Result<()> {
    for region in regions(pieces, rule)? {
        if region.len() == 1 {
            result.extend(region);
            continue;
        }
        let whole = Piece::new(union(&region)?, rule)?;
        if let Some(motion) = whole.motion {
            result.extend(whole.taken_apart(motion, rule)?);
            continue;
        }
        // It may be an oscillator with ships going by, or else with something loose beside it.
        let mut groups = by_velocity(region);
        if groups.len() == 1 {
            let (loose, repeating) = groups.remove(0).into_iter().partition(|piece| piece.motion.is_none());
            groups = vec![loose, repeating];
            groups.retain(|group| !group.is_empty());
        }
        if groups.len() == 1 {
            result.append(&mut groups[0]);
        } else {
            groups.into_iter().try_for_each(|group| regroup(group, rule, result))?;
        }
    }
    Ok(())
}

fn union(pieces: &[Piece]) -> Result<CellSet> {
    CellSet::union(pieces.iter().map(|piece| &piece.cells))
}

/// Loose cells count as standing still.
fn velocity(piece: &Piece) -> Velocity {
    piece.motion.map(|motion| motion.velocity()).unwrap_or_default()
}

fn by_velocity(pieces: Vec<Piece>) -> Vec<Vec<Piece>> {
    let mut groups = BTreeMap::<Velocity, Vec<Piece>>::new();
    for piece in pieces {
        groups.entry(velocity(&piece)).or_default().push(piece);
    }
    groups.into_values().collect()
}

/// Whether every piece repeats, and none runs into another of a different velocity within the longest period.
pub fn ships_fly_free(pieces: &[Piece], rule: &Rule) -> Result<bool> {
    let trajectory = |piece: &Piece| {
        let bounds = piece.cells.bounds();
        Some(Trajectory::new((bounds.top, bounds.left), &piece.motion?))
    };
    let Some(trajectories) = pieces.iter().map(trajectory).collect() else { return Ok(false) };
    if are_clear(trajectories, rule)? {
        return Ok(true);
    }
    // Their boxes may meet, but most often their cells do not.
    let ships = pieces.iter().filter_map(|piece| Some((&piece.cells, piece.motion.filter(Motion::travels)?)));
    let all = union(pieces)?;
    let rest = all.difference(&CellSet::union(ships.clone().map(|(cells, _)| cells))?)?;
    let mut separately = vec![evolved(&rest, rule, MAX_PERIOD)?.into()];
    for (cells, motion) in ships {
        separately.push(Periodic::new(cells, motion).after(rule, MAX_PERIOD as i64)?);
    }
    Ok(evolved(&all, rule, MAX_PERIOD)? == Placed::union(&separately)?)
}

/// The pieces, grouped by the region that they begin in.
fn regions(pieces: Vec<Piece>, rule: &Rule) -> Result<Vec<Vec<Piece>>> {
    if pieces.len() == 1 {
        return Ok(vec![pieces]);
    }
    let (envelope, travels) = envelope(&union(&pieces)?, rule)?;
    // Part of a large ship may lie still for many periods, until the rest comes by.
    if travels && !pieces.iter().all(|piece| piece.motion.is_some_and(|motion| motion.travels())) {
        return Ok(vec![pieces]);
    }
    let mut unplaced: FxHashMap<_, Piece> =
        pieces.into_iter().map(|piece| (piece.cells.first_square(), piece)).collect();
    let mut regions = Vec::new();
    for squares in groups_within(&envelope, rule.reach())? {
        let region: Vec<Piece> =
            squares.cells().filter_map(|(row, col, _)| unplaced.remove(&Some((row, col)))).collect();
        if !region.is_empty() {
            regions.push(region);
        }
    }
    Ok(regions)
}

/// The envelope until the cells come back to their shape or settle, or for the longest period; and whether they came back
/// in another place.
fn envelope(cells: &CellSet, rule: &Rule) -> Result<(CellSet, bool)> {
    let population = cells.population();
    let mut envelope = CellSetBuilder::default();
    envelope.push_shifted(cells, 0, 0)?;
    let mut stepper = engine::for_pattern(cells, rule)?;
    for generation in 1..=MAX_PERIOD {
        stepper.step(1)?;
        stepper.push_new_squares(&mut envelope)?;
        if stepper.population() == population
            && let Some(moved) = displacement(cells, &stepper.cells()?)?
        {
            return Ok((envelope.finish()?, moved != (0, 0)));
        }
        if generation > 2 && stepper.repeats_after().is_some() {
            break;
        }
    }
    Ok((envelope.finish()?, false))
}
