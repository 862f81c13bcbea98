//! A rule of one color that looks at where the neighbors are.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Neighborhood, TruthTable};
use crate::grid::{NEIGHBORS, Transform};

#[derive(PartialEq, Eq, Hash)]
pub struct Shapes {
    /// Its outputs are birth and survival.
    pub table: TruthTable,
    /// Whether no turn or reflection changes the rule. Then the table's inputs are the neighbors turned [`upright`],
    /// rather than as they are in reading order.
    pub is_isotropic: bool,
}

impl Shapes {
    /// From whether a square lives, for each index of a [`Neighborhood`].
    pub fn new(lives: &[bool]) -> Self {
        let is_kept_by = |transform: Transform| Neighborhood::live_alike(transform, |around| lives[around.index()]);
        let is_isotropic = Transform::SQUARE.into_iter().all(is_kept_by);
        let mut cases = [None; 256];
        for around in Neighborhood::all() {
            let outputs = cases[usize::from(index(around, is_isotropic))].get_or_insert([false; 2]);
            outputs[usize::from(around.center())] = lives[around.index()];
        }
        let cases = (0..=u8::MAX).zip(cases).filter_map(|(index, outputs)| Some((index, outputs?)));
        Self { table: TruthTable::new(cases), is_isotropic }
    }

    pub fn lives(&self, around: Neighborhood) -> bool {
        self.table.get(index(around, self.is_isotropic))[usize::from(around.center())]
    }
}

fn index(around: Neighborhood, is_isotropic: bool) -> u8 {
    let neighbors = NEIGHBORS.map(|(row, col)| around.get(row, col));
    let inputs = if is_isotropic {
        upright(neighbors, |is_swapped, a, b| if is_swapped { [b, a] } else { [a, b] })
    } else {
        neighbors
    };
    inputs.into_iter().rfold(0, |index, is_set| index << 1 | u8::from(is_set))
}

/// Eight neighbors, reflected so that the north is as full as any side, and the west as full as the east. That leaves the
/// four corners, and one of just six ways to fill the sides, so the table has three eighths of the terms.
///
/// They may be truth values, or vectors of them. Two are to be `swapped` where a condition holds.
#[inline(always)]
pub fn upright<V>([nw, n, ne, w, e, sw, s, se]: [V; 8], swapped: impl Fn(V, V, V) -> [V; 2]) -> [V; 8]
where
    V: Copy + BitAnd<Output = V> + BitOr<Output = V> + BitXor<Output = V> + Not<Output = V>,
{
    let ([nw, sw], [ne, se]) = (swapped(s & !n, nw, sw), swapped(s & !n, ne, se));
    let ([nw, ne], [sw, se]) = (swapped(e & !w, nw, ne), swapped(e & !w, sw, se));
    let is_odd = n ^ s ^ w ^ e;
    let (n, s, w, e) = (n | s, n & s, w | e, w & e);
    let [ne, sw] = swapped(w & !n | e & !s, ne, sw);
    [nw, ne, sw, se, n & w, is_odd, (s | e) & !is_odd, is_odd & !is_odd]
}
