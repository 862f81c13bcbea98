//! Whether things that repeat on their own will ever run into each other.

use super::motion::{Motion, Velocity};
use crate::{Result, Rule, budget};

/// A box that moves at a steady velocity, and always has some cells inside it.
#[derive(Clone, Copy)]
pub struct Trajectory {
    /// Along the rows, and along the columns.
    spans: [Span; 2],
    velocity: Velocity,
}

/// Where a box is now along one axis, and how many squares it moves in a generation.
#[derive(Clone, Copy)]
struct Span {
    first: i64,
    last: i64,
    speed: f64,
}

impl Span {
    /// Cells move in jerks and the box smoothly, so it is made longer by the `displacement` of a period.
    fn new(first: i64, len: i64, displacement: i64, speed: f64) -> Self {
        Self { first: first - displacement.max(0), last: first + len - 1 - displacement.min(0), speed }
    }

    fn hull(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last), ..self }
    }
}

impl Trajectory {
    /// That of cells whose bounds have this corner.
    pub fn new((top, left): (i64, i64), motion: &Motion) -> Self {
        let envelope = motion.envelope;
        let (down, right) = motion.displacement;
        let [row_speed, col_speed] = motion.speeds();
        let spans = [
            Span::new(top + envelope.top, envelope.rows, down, row_speed),
            Span::new(left + envelope.left, envelope.cols, right, col_speed),
        ];
        Self { spans, velocity: motion.velocity() }
    }

    /// The box around two that have one velocity.
    fn hull(self, other: Self) -> Self {
        Self { spans: [0, 1].map(|axis| self.spans[axis].hull(other.spans[axis])), ..self }
    }

    /// Whether the two may still come within `reach` of each other.
    fn may_meet(self, other: Self, reach: i64) -> bool {
        // Along each axis the gap changes steadily, so it is small during one stretch of time at most.
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for (ours, theirs) in self.spans.into_iter().zip(other.spans) {
            // They are within reach once ours has gained at least this much on theirs, and at most this much.
            let least_gain = (theirs.first - ours.last - reach) as f64;
            let most_gain = (theirs.last - ours.first + reach) as f64;
            let closing_speed = ours.speed - theirs.speed;
            if closing_speed != 0.0 {
                let [a, b] = [least_gain, most_gain].map(|gain| gain / closing_speed);
                from = a.min(b).max(from);
                until = a.max(b).min(until);
            } else if least_gain > 0.0 || most_gain < 0.0 {
                return false;
            }
        }
        from <= until
    }
}

/// Whether no two trajectories with different velocities can ever come close enough to affect a square together.
pub fn are_clear(mut trajectories: Vec<Trajectory>, rule: &Rule) -> Result<bool> {
    trajectories.sort_by_key(|trajectory| trajectory.velocity);
    let fleets: Vec<&[Trajectory]> = trajectories.chunk_by(|a, b| a.velocity == b.velocity).collect();
    for (index, fleet) in fleets.iter().enumerate() {
        for other in &fleets[..index] {
            if fleets_may_meet(fleet, other, rule.reach())? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// The same for any two at all, if they are few.
pub fn are_few_and_apart(trajectories: &[Trajectory], rule: &Rule) -> bool {
    let is_apart =
        |index: usize| !trajectories[..index].iter().any(|other| other.may_meet(trajectories[index], rule.reach()));
    trajectories.len() <= 16 && (0..trajectories.len()).all(is_apart)
}

/// Whether any of one fleet may meet any of another. A fleet is halved only while the box around it may meet the other's.
fn fleets_may_meet(a: &[Trajectory], b: &[Trajectory], reach: i64) -> Result<bool> {
    budget::spend(1 + (a.len() + b.len()) as u64 / 8)?;
    let hull = |fleet: &[Trajectory]| fleet.iter().copied().fold(fleet[0], Trajectory::hull);
    if !hull(a).may_meet(hull(b), reach) {
        return Ok(false);
    }
    let (larger, smaller) = if a.len() < b.len() { (b, a) } else { (a, b) };
    if larger.len() == 1 {
        return Ok(true);
    }
    let (front, back) = larger.split_at(larger.len() / 2);
    Ok(fleets_may_meet(front, smaller, reach)? || fleets_may_meet(back, smaller, reach)?)
}
