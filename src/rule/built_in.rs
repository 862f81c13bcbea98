//! The built-in rules that have no notation. They have Golly's names, and number their states as it does.

use std::sync::{Arc, OnceLock};

use super::automaton::{Automaton, Name};
use super::explore::Around;
use super::shape::Neighbors;
use crate::Result;
use crate::budget::{self, Budget};

pub struct BuiltIn {
    pub name: &'static str,
    pub states: usize,
    next: fn(&mut Around) -> u8,
    compiled: OnceLock<Arc<Automaton>>,
}

pub static BUILT_IN: [BuiltIn; 3] = [
    BuiltIn { name: "WireWorld", states: 4, next: wireworld, compiled: OnceLock::new() },
    BuiltIn { name: "LifeHistory", states: 7, next: life_history, compiled: OnceLock::new() },
    BuiltIn { name: "Langtons-Ant", states: 10, next: langtons_ant, compiled: OnceLock::new() },
];

impl BuiltIn {
    pub fn automaton(&self) -> Result<Arc<Automaton>> {
        if let Some(automaton) = self.compiled.get() {
            return Ok(automaton.clone());
        }
        // It costs a strategy nothing, or the cost would depend on who had asked before.
        let mut automaton = budget::within(Budget::Work(u64::MAX), || {
            let diagram = Around::new(self.states, Neighbors::MOORE).explore(&mut |around| (self.next)(around))?;
            Automaton::new(self.states, Neighbors::MOORE, diagram)
        })?;
        automaton.name = Name::Notation(self.name.to_owned());
        Ok(self.compiled.get_or_init(|| Arc::new(automaton)).clone())
    }
}

/// Brian Silverman's wires, along which electrons run.
fn wireworld(around: &mut Around) -> u8 {
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;
    match around.state() {
        HEAD => TAIL,
        TAIL => WIRE,
        WIRE if matches!(around.count([HEAD]), 1 | 2) => HEAD,
        other => other,
    }
}

/// Conway's Life, in which the odd states are alive and the even ones remember what has been.
fn life_history(around: &mut Around) -> u8 {
    const ALIVE: u8 = 1;
    const ONCE_ALIVE: u8 = 2;
    const MARKED_ALIVE: u8 = 3;
    const MARKED_DEAD: u8 = 4;
    const FIRST_ALIVE: u8 = 5;
    const WALL: u8 = 6;
    let state = around.state();
    let neighbors = around.count([ALIVE, MARKED_ALIVE, FIRST_ALIVE]);
    let survives = matches!(neighbors, 2 | 3) && around.count([WALL]) == 0;
    match state {
        ALIVE if !survives => ONCE_ALIVE,
        MARKED_ALIVE | FIRST_ALIVE if !survives => MARKED_DEAD,
        0 | ONCE_ALIVE if neighbors == 3 => ALIVE,
        MARKED_DEAD if neighbors == 3 => MARKED_ALIVE,
        other => other,
    }
}

/// An ant turns right on color 0 and left on color 1, flips the color, and steps on. Ants that meet vanish.
///
/// States 0 and 1 are bare squares. An ant that faces north, east, south or west is 2 to 5 on color 0, and 6 to 9 on 1.
fn langtons_ant(around: &mut Around) -> u8 {
    /// Where an ant comes from, by the way that it faces when it arrives.
    const BEHIND: [(i64, i64); 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];
    let heading_after_turn = |state: u8| match state {
        0 | 1 => None,
        2..6 => Some((state - 2 + 1) % 4),
        _ => Some((state - 6 + 3) % 4),
    };
    let color = u8::from(matches!(around.state(), 1..6));
    let mut arriving =
        (0..).zip(BEHIND).filter(|&(way, (row, col))| heading_after_turn(around.at(row, col)) == Some(way));
    match (arriving.next(), arriving.next()) {
        (Some((way, _)), None) => 2 + 4 * color + way,
        _ => color,
    }
}
