//! The ways of turning and reflecting a pattern that leave its behavior the same.

use super::{Compiled, Neighborhood, Rule};
use crate::Result;
use crate::grid::{NEIGHBORS, Transform};

impl Rule {
    /// All eight of a square for most rules, twelve for a hexagonal one, and for a lopsided one maybe just the identity.
    pub(crate) fn symmetries(&self) -> Result<Vec<Transform>> {
        match &self.compiled {
            Compiled::Shapes(..) => Ok(self.symmetries_of_shapes()),
            Compiled::Automaton(automaton) => automaton.symmetries(),
            _ => Ok(Transform::SQUARE.to_vec()),
        }
    }

    fn symmetries_of_shapes(&self) -> Vec<Transform> {
        let relevant: Vec<(i64, i64)> = NEIGHBORS.into_iter().filter(|&neighbor| self.depends_on(neighbor)).collect();
        // A rule that looks along one line only stays the same under any shear along it, which is no turn.
        let spans_plane = relevant.iter().any(|a| relevant.iter().any(|b| a.0 * b.1 != a.1 * b.0));
        let candidates = Transform::all().filter(|transform| spans_plane || Transform::SQUARE.contains(transform));
        candidates.filter(|&transform| Neighborhood::live_alike(transform, |around| self.lives(around))).collect()
    }

    /// Whether a neighbor ever makes a difference.
    fn depends_on(&self, neighbor: (i64, i64)) -> bool {
        Neighborhood::all().any(|around| {
            let without = Neighborhood::from_fn(|row, col| (row, col) != neighbor && around.get(row, col));
            self.lives(without) != self.lives(around)
        })
    }
}
