//! Counting each [`Measure`] on all the boards in the lanes.

use fearless_simd::prelude::*;

use super::feature::Measure;
use super::lanes::{Lanes, Stretch, Vector};
use crate::engine::{Bits, Rows, tally, two_or_more};

/// A count for each board: mine, and then theirs.
pub type Counts<S> = [Vector<S>; 2];

/// Counts the squares that one expression of a stretch picks out. Those in the other are mine, and the rest theirs.
macro_rules! count {
    ($lanes:expr, |$stretch:ident| $picked:expr, $mine:expr) => {{
        let mut all = Vector::<S>::splat($lanes.simd, 0);
        let mut mine = all;
        for $stretch in &$lanes.stretches {
            let picked = $picked;
            all += picked.count_ones();
            mine += (picked & $mine).count_ones();
        }
        [mine, all - mine]
    }};
}

impl Measure {
    pub(super) fn needs_neighbors(self) -> bool {
        !matches!(self, Self::Cells | Self::Still)
    }

    /// About how long it takes, where a generation takes 8.
    pub(super) fn cost(self) -> usize {
        if matches!(self, Self::Props | Self::Openings | Self::Targets) { 6 } else { 2 }
    }
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn measure(&mut self, measure: Measure) -> Counts<S> {
        match measure {
            Measure::Cells => count!(self, |it| it.live, it.mine),
            Measure::Still => count!(self, |it| it.still, it.mine),
            Measure::Lone => count!(self, |it| it.live & !it.neighbors.two_or_more & !it.neighbors.odd, it.mine),
            Measure::Starving => count!(self, |it| it.live & !it.neighbors.two_or_more, it.mine),
            Measure::Sturdy => count!(self, |it| it.live & it.neighbors.two_or_three & it.neighbors.odd, it.mine),
            Measure::Seeds => {
                count!(self, |it| it.nearly_born() & !it.neighbors.mine_odd, it.neighbors.mine_two_or_more)
            }
            Measure::Room => {
                count!(self, |it| it.empty() & it.neighbors.odd & !it.neighbors.two_or_more, it.neighbors.mine_odd)
            }
            Measure::Props => self.count_beside(
                // A birth needs all three of its neighbors, and a cell with two needs both.
                #[inline(always)]
                |it| it.next_among(it.live ^ it.neighbors.odd),
                #[inline(always)]
                |it, [mine, theirs]| [it.mine & any(mine), it.live & !it.mine & any(theirs)],
            ),
            Measure::Openings => self.count_beside(
                // The add is a third parent, so one more of its color makes a majority.
                #[inline(always)]
                |it| {
                    let (seeds, neighbors) = (it.nearly_born(), it.neighbors);
                    [seeds & (neighbors.mine_odd | neighbors.mine_two_or_more), seeds & !neighbors.mine_two_or_more]
                },
                #[inline(always)]
                |it, [mine, theirs]| [it.empty() & any(mine), it.empty() & any(theirs)],
            ),
            Measure::Targets => self.count_beside(
                #[inline(always)]
                |it| it.next_among(it.neighbors.odd),
                #[inline(always)]
                |it, [mine, theirs]| {
                    [it.empty() & two_or_more(tally(mine).1), it.empty() & two_or_more(tally(theirs).1)]
                },
            ),
        }
    }

    /// Counts the squares that `pick` chooses for each color, from what `source` marks around them.
    #[inline(always)]
    fn count_beside(
        &mut self,
        source: impl Fn(&Stretch<S>) -> [Vector<S>; 2],
        pick: impl Fn(&Stretch<S>, [&Rows<Vector<S>>; 2]) -> [Vector<S>; 2],
    ) -> Counts<S> {
        let mut counts = [Vector::<S>::splat(self.simd, 0); 2];
        self.sweep(
            source,
            #[inline(always)]
            |stretch, around| {
                let [mine, theirs] = pick(stretch, around);
                counts = [counts[0] + mine.count_ones(), counts[1] + theirs.count_ones()];
            },
        );
        counts
    }
}

impl<S: Simd> Stretch<S> {
    /// The empty squares with two neighbors.
    #[inline(always)]
    fn nearly_born(&self) -> Vector<S> {
        !self.live & self.neighbors.two_or_three & !self.neighbors.odd
    }

    /// My cells and theirs in the next generation, among some squares.
    #[inline(always)]
    fn next_among(&self, squares: Vector<S>) -> [Vector<S>; 2] {
        let [live, mine] = self.next();
        [squares & mine, squares & live & !mine]
    }
}

/// The squares with a marked neighbor.
#[inline(always)]
pub fn any<V: Bits>([above, here, below]: &Rows<V>) -> V {
    above.west | above.center | above.east | here.west | here.east | below.west | below.center | below.east
}
