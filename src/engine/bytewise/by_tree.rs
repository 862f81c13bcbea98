//! Following a large diagram in the canonical order, as a tree that asks for every square.
//!
//! All cells then take the same few steps, with no branch to mispredict, and the CPU overlaps the steps of many.

use rustc_hash::FxHashMap;

use super::window::Window;
use crate::grid::State;
use crate::rule::CANONICAL_ORDER;
use crate::rule::diagram::{Diagram, Link, Question};

pub struct Tree {
    /// The five or the nine squares that it asks for.
    squares: Vec<(i64, i64)>,
    /// A node has an entry for each state, which is where the next node begins; or for the last square, the next state.
    entries: Vec<u32>,
    root: u32,
}

impl Tree {
    pub fn new(canonical: &Diagram, states: usize) -> Self {
        let is_needed = |&(row, col): &(i64, i64)| row == 0 || col == 0 || canonical.looks_at_corners();
        let mut tree =
            Self { squares: CANONICAL_ORDER.into_iter().filter(is_needed).collect(), entries: Vec::new(), root: 0 };
        tree.root = tree.node(canonical, states, (0, canonical.root), &mut FxHashMap::default());
        tree
    }

    /// The entry that does what a link does, once the squares before a level are known.
    fn node(
        &mut self,
        diagram: &Diagram,
        states: usize,
        (level, link): (usize, Link),
        known: &mut FxHashMap<(usize, Link), u32>,
    ) -> u32 {
        let Some(&(row, col)) = self.squares.get(level) else {
            return if let Link::State(state) = link { state.0.into() } else { unreachable!("every square is known") };
        };
        if let Some(&first) = known.get(&(level, link)) {
            return first;
        }
        let first = self.entries.len();
        self.entries.resize(first + states, 0);
        for state in State::all(states) {
            let rest = diagram.answered(link, Question::Square(row, col), state);
            self.entries[first + state.index()] = self.node(diagram, states, (level + 1, rest), known);
        }
        known.insert((level, link), first as u32);
        first as u32
    }

    /// Fills the area's array of `next` states from the window's of `cells`.
    pub fn decide(&self, window: Window, cells: &[u8], next: &mut [u8]) {
        if self.squares.len() == 5 { self.walk::<5>(window, cells, next) } else { self.walk::<9>(window, cells, next) }
    }

    fn walk<const SQUARES: usize>(&self, window: Window, cells: &[u8], next: &mut [u8]) {
        let next = &mut next[..window.area_len()];
        let answers: [&[u8]; SQUARES] = std::array::from_fn(|level| {
            let (row, col) = self.squares[level];
            &cells[window.offset(row, col)..][..next.len()]
        });
        for (cell, next) in next.iter_mut().enumerate() {
            *next =
                answers.iter().fold(self.root, |node, states| self.entries[node as usize + usize::from(states[cell])])
                    as u8;
        }
    }
}
