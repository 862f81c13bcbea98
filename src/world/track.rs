//! Whether things that repeat on their own will ever run into each other.

use super::motion::Motion;
use crate::{Bounds, Result, budget};

/// For each axis: the first and last square of a box that moves smoothly, and its speed.
#[derive(Clone, Copy)]
pub struct Track([(i64, i64, f64); 2]);

impl Track {
    /// Of cells that now have these `bounds`.
    pub fn new(bounds: Bounds, Motion { period, displacement, envelope }: Motion) -> Self {
        let axis =
            |low: i64, len: i64, by: i64| (low - by.max(0), low + len - 1 - by.min(0), by as f64 / period as f64);
        Self([
            axis(bounds.top + envelope.top, envelope.rows, displacement.0),
            axis(bounds.left + envelope.left, envelope.cols, displacement.1),
        ])
    }

    fn velocity(self) -> [u64; 2] {
        self.0.map(|(_, _, speed)| speed.to_bits())
    }

    /// The box around two that have one velocity.
    fn hull(self, other: Self) -> Self {
        Self(
            [0, 1]
                .map(|axis| (self.0[axis].0.min(other.0[axis].0), self.0[axis].1.max(other.0[axis].1), self.0[axis].2)),
        )
    }

    /// Whether the two may still come close enough to affect a square together.
    fn may_meet(self, other: Self) -> bool {
        // Along each axis the gap changes steadily, so it is small during one stretch of time at most.
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for ((low, high, speed), (their_low, their_high, their_speed)) in self.0.into_iter().zip(other.0) {
            let (near, far, closing) =
                ((their_low - high - 2) as f64, (their_high - low + 2) as f64, speed - their_speed);
            if closing != 0.0 {
                let (a, b) = (near / closing, far / closing);
                (from, until) = (a.min(b).max(from), a.max(b).min(until));
            } else if near > 0.0 || far < 0.0 {
                return false;
            }
        }
        from <= until
    }
}

/// Whether any of one fleet may meet any of another. Fleets that are clear as wholes are not looked into.
fn fleets_may_meet(a: &[Track], b: &[Track]) -> Result<bool> {
    budget::spend(1 + (a.len() + b.len()) as u64 / 8)?;
    let [whole_a, whole_b] = [a, b].map(|fleet| fleet.iter().copied().fold(fleet[0], Track::hull));
    let (large, small) = if a.len() < b.len() { (b, a) } else { (a, b) };
    let (front, back) = large.split_at(large.len() / 2);
    Ok(whole_a.may_meet(whole_b)
        && (front.is_empty() || fleets_may_meet(front, small)? || fleets_may_meet(back, small)?))
}

/// Whether no two tracks with different velocities can ever meet.
pub fn are_clear(mut tracks: Vec<Track>) -> Result<bool> {
    tracks.sort_by_key(|track| track.velocity());
    let fleets: Vec<&[Track]> = tracks.chunk_by(|a, b| a.velocity() == b.velocity()).collect();
    for (index, fleet) in fleets.iter().enumerate() {
        for other in &fleets[..index] {
            if fleets_may_meet(fleet, other)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
