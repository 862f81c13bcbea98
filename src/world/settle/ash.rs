use crate::engine::{AtRest, PatternStepper};
use crate::grid::{CellSet, Placed};
use crate::world::motion::Periodic;
use crate::world::nearby::marked_groups_within;
use crate::world::trajectory::{Trajectory, are_clear, are_few_and_apart};
use crate::{Result, Rule};

/// A pattern that has settled: parts that each repeat on their own, of which no two with different velocities can ever
/// meet. What it is at one generation tells what it is at any other.
pub struct Ash {
    pub generation: u64,
    pub parts: Vec<Periodic>,
    /// The generation at which the pattern became this ash, if that is known.
    pub since: Option<u64>,
}

impl Ash {
    /// The ash that `before` is at `generation`, if it has settled and that is how it became `after` in a `period`.
    pub fn find(before: &CellSet, after: &CellSet, rule: &Rule, generation: u64, period: u64) -> Result<Option<Self>> {
        let moved = before.difference(after)?;
        // The cells of most ships are close together. A few are loose fleets, which need a second try.
        for gap in [rule.reach(), 8 * rule.reach()] {
            let Some(parts) = split(before, &moved, rule, period, gap)? else { continue };
            let ash = Self { generation, parts, since: None };
            let has_settled = ash.is_clear(rule)? && ash.at(rule, generation + period)? == *after;
            return Ok(has_settled.then_some(ash));
        }
        Ok(None)
    }

    /// The same from the `ships` that a stepper gave up, and the `rest` that it still has. That is run for up to a `period`.
    pub fn at_rest(
        AtRest { ships, generations }: &AtRest,
        rest: &CellSet,
        stepper: &mut dyn PatternStepper,
        rule: &Rule,
        generation: u64,
        period: u64,
    ) -> Result<Option<Self>> {
        let mut parts: Vec<_> = ships.iter().map(|ship| Periodic::of(ship, rule, period)).collect::<Result<_>>()?;
        if !rest.is_empty() {
            parts.push(Periodic::find(rest, stepper, rule, period)?);
        }
        let Some(parts) = parts.into_iter().collect() else { return Ok(None) };
        let ash = Self { generation, parts, since: generations.map(|at_rest| generation - at_rest) };
        Ok(ash.is_clear(rule)?.then_some(ash))
    }

    /// Whether no two of its parts with different velocities can ever meet.
    fn is_clear(&self, rule: &Rule) -> Result<bool> {
        are_clear(self.trajectories(self.generation)?, rule)
    }

    /// From a generation that is whole periods away.
    fn trajectories(&self, generation: u64) -> Result<Vec<Trajectory>> {
        let periods = |part: &Periodic| (generation as i64 - self.generation as i64) / part.motion.period as i64;
        self.parts.iter().map(|part| Ok(Trajectory::new(part.corner_after(periods(part))?, &part.motion))).collect()
    }

    /// The cells at a generation. For an earlier one, they are what they would have been had it settled by then.
    pub fn at(&self, rule: &Rule, generation: u64) -> Result<CellSet> {
        Placed::union(&self.parts_at(rule, generation)?)
    }

    pub fn parts_at(&self, rule: &Rule, generation: u64) -> Result<Vec<Placed>> {
        self.parts.iter().map(|part| part.after(rule, generation as i64 - self.generation as i64)).collect()
    }

    /// The sum of its parts' populations then, if it is at hand.
    pub fn population_at(&self, generation: u64) -> Option<u64> {
        self.parts.iter().map(|part| part.population_after(generation as i64 - self.generation as i64)).sum()
    }

    /// Whether it is plain that no two of its parts would touch from a generation on. Then what is this ash stays so.
    pub fn is_apart_from(&self, rule: &Rule, generation: u64) -> Result<bool> {
        let is_in_phase = self.generation.abs_diff(generation).is_multiple_of(self.period());
        Ok(is_in_phase && are_few_and_apart(&self.trajectories(generation)?, rule))
    }

    pub fn period(&self) -> u64 {
        self.parts.iter().map(|part| part.motion.period).fold(1, least_common_multiple)
    }

    pub fn has_ships(&self) -> bool {
        self.parts.iter().any(|part| part.motion.travels())
    }
}

/// Each cluster that has `moved` cells, and then all the rest, if each repeats with the `period`.
fn split(cells: &CellSet, moved: &CellSet, rule: &Rule, period: u64, gap: i64) -> Result<Option<Vec<Periodic>>> {
    let (mut groups, rest) =
        if moved.is_empty() { (Vec::new(), cells.clone()) } else { marked_groups_within(cells, gap, moved)? };
    if !rest.is_empty() {
        groups.push(rest);
    }
    let mut parts = Vec::new();
    for cells in groups {
        match Periodic::of(&cells, rule, period)? {
            Some(part) if period.is_multiple_of(part.motion.period) => parts.push(part),
            _ => return Ok(None),
        }
    }
    Ok(Some(parts))
}

fn least_common_multiple(a: u64, b: u64) -> u64 {
    a / greatest_common_divisor(a, b) * b
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
