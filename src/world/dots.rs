use super::World;
use crate::Bounds;
use crate::grid::{Leaf, State, Word};

/// The cells in each *dot* of a window: a square of squares that is drawn as one.
pub struct Dots {
    across: usize,
    /// In reading order.
    dots: Vec<Dot>,
}

/// Cells of different states cancel in pairs, which leaves any state that most of them have, with no count for each.
#[derive(Clone, Copy, Default)]
struct Dot {
    population: u128,
    leader: State,
    lead: u128,
}

impl Dot {
    fn joined(self, other: Self) -> Self {
        let population = self.population + other.population;
        if self.leader == other.leader {
            return Self { population, leader: self.leader, lead: self.lead + other.lead };
        }
        let strength = |dot: Self| (dot.lead, dot.leader.is_alive(), std::cmp::Reverse(dot.leader));
        let leader = if strength(self) > strength(other) { self.leader } else { other.leader };
        Self { population, leader, lead: self.lead.abs_diff(other.lead) }
    }
}

impl Dots {
    /// The side of a dot is 2 to the power of `shift`, and the window begins and ends at whole dots.
    pub fn count(world: &World, window: Bounds, shift: u32) -> Self {
        let across = window.cols >> shift;
        let mut dots = vec![Dot::default(); ((window.rows >> shift) * across) as usize];
        let mut add = |(row, col): (i64, i64), population: u128, state: State| {
            let (row, col) = ((row - window.top) >> shift, (col - window.left) >> shift);
            if (0..across).contains(&col) {
                let dot = &mut dots[(row * across + col) as usize];
                *dot = dot.joined(Dot { population, leader: state, lead: population });
            }
        };
        match world.as_tree() {
            // Its nodes are a row lower than the dots, which does not show at this scale.
            Some(tree) if shift >= Leaf::LEVEL => tree.survey(window, shift, &mut add),
            _ => world.words(window).for_each(|word| count_word(word, shift, &mut add)),
        }
        Self { across: across as usize, dots }
    }

    pub fn population(&self, row: usize, col: usize) -> u128 {
        self.dots[row * self.across + col].population
    }

    pub fn highest_population(&self) -> u128 {
        self.dots.iter().map(|dot| dot.population).max().unwrap_or(0)
    }

    /// The state that most live cells in a rectangle of dots have, or else one that some have. It is empty if none do.
    pub fn commonest(&self, (top, left): (usize, usize), (rows, cols): (usize, usize)) -> State {
        let dots = (top..top + rows).flat_map(|row| &self.dots[row * self.across + left..][..cols]);
        dots.copied().fold(Dot::default(), Dot::joined).leader
    }
}

/// Tells `add` of a word's cells, by their dots and states.
fn count_word(word: Word, shift: u32, add: &mut impl FnMut((i64, i64), u128, State)) {
    let squares_at_once: u32 = 1 << shift.min(6);
    for (state, mut uncounted) in word.by_state() {
        while uncounted != 0 {
            let first = uncounted.trailing_zeros() & !(squares_at_once - 1);
            let in_dot = uncounted & u64::MAX >> (64 - squares_at_once) << first;
            uncounted &= !in_dot;
            add((word.row, word.col(first)), in_dot.count_ones().into(), state);
        }
    }
}
