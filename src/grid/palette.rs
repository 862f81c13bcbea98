//! The one table of how states look: in text, in pictures and on a terminal.

use super::{MAX_STATES, State};

/// How the squares of one state are shown.
#[derive(Clone, Copy)]
pub struct Appearance {
    /// Its character in a transcript.
    pub symbol: u8,
    /// Its red, green and blue in a picture.
    pub rgb: [u8; 3],
    /// Its number among a terminal's eight colors, if it has one.
    pub ansi: Option<u8>,
    /// Whether it is drawn as a ring where there is room, so that it can be told apart without color.
    pub is_hollow: bool,
}

const YELLOW: u8 = 3;
const CYAN: u8 = 6;

/// X is much darker than O, so that they differ in gray too.
const APPEARANCES: [Appearance; MAX_STATES] = [
    Appearance { symbol: b'-', rgb: [0xfb, 0xfa, 0xf7], ansi: None, is_hollow: false },
    Appearance { symbol: b'X', rgb: [0x1b, 0x3a, 0x6b], ansi: Some(CYAN), is_hollow: false },
    Appearance { symbol: b'O', rgb: [0xe8, 0x83, 0x1a], ansi: Some(YELLOW), is_hollow: true },
];

/// An appearance for each state of a world. [`Rule::palette`](crate::Rule::palette) gives it.
#[derive(Clone, Copy)]
pub struct Palette(&'static [Appearance]);

impl Palette {
    /// Empty, X and O: the palette of the two assignments.
    pub const TWO_COLORS: Self = Self::of(3);

    /// The palette for so many states. It always has O, which a world of one color may gain at any time.
    pub const fn of(states: usize) -> Self {
        Self(APPEARANCES.split_at(if states < 3 { 3 } else { states }).0)
    }

    pub fn get(self, state: State) -> Appearance {
        self.0[state.index()]
    }

    /// The states of live cells.
    pub fn live(self) -> impl Iterator<Item = State> + Clone {
        State::live(self.0.len())
    }

    pub fn symbol(self, state: State) -> char {
        self.get(state).symbol.into()
    }

    /// The symbol of each state, in order.
    pub fn symbols(self) -> Vec<u8> {
        self.0.iter().map(|appearance| appearance.symbol).collect()
    }

    /// Reads a symbol as people type it: in either case, and with `.` for an empty square too.
    pub fn state_of(self, symbol: char) -> Option<State> {
        if symbol == '.' {
            return Some(State::EMPTY);
        }
        let number = self.0.iter().position(|known| char::from(known.symbol) == symbol.to_ascii_uppercase())?;
        Some(State(number as u8))
    }
}
