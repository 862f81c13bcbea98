//! How states look, and what they are called: in text, in pictures and on a terminal.

use std::sync::Arc;

use super::State;
use crate::Result;
use crate::error::{invalid, quoted, suggestion};

/// The characters of a transcript, for up to ten states.
pub const SYMBOLS: &[u8] = b"-XO3456789";

/// For up to ten states. X is much darker than O, so that they differ in gray too. Six of the rest are from Okabe and
/// Ito's set for the color-blind.
const COLORS: [[u8; 3]; 10] = [
    [0xfb, 0xfa, 0xf7],
    [0x1b, 0x3a, 0x6b],
    [0xe8, 0x83, 0x1a],
    [0x56, 0xb4, 0xe9],
    [0x00, 0x9e, 0x73],
    [0xcc, 0x79, 0xa7],
    [0xf0, 0xe4, 0x42],
    [0x00, 0x72, 0xb2],
    [0x7a, 0x2e, 0x0e],
    [0x99, 0x99, 0x99],
];

/// The live states of a larger rule are spread along these, which grow steadily lighter.
const RAMP: [[u8; 3]; 4] = [[0x1b, 0x3a, 0x6b], [0x2a, 0x86, 0x9c], [0x7c, 0xc2, 0x7a], [0xf5, 0xd8, 0x2e]];

/// What the author of a rule calls its states, and how they color them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Legend {
    pub names: Option<Vec<String>>,
    pub colors: Option<Vec<[u8; 3]>>,
}

impl Legend {
    /// Refuses one that does not suit so many states.
    pub fn check(&self, states: usize) -> Result<()> {
        let lens = [("names", self.names.as_ref().map(Vec::len)), ("colors", self.colors.as_ref().map(Vec::len))];
        for (what, len) in lens {
            if let Some(len) = len.filter(|&len| len != states) {
                return Err(invalid!("a rule of {states} states needs {states} {what}, not {len}"));
            }
        }
        let names = self.names.as_deref().unwrap_or_default();
        for (index, name) in names.iter().enumerate() {
            if name.is_empty() || name.trim() != name || name.contains(char::is_control) {
                return Err(invalid!("a state's name is one line with no spaces at its ends, not {}", quoted(name)));
            }
            if names[..index].contains(name) {
                return Err(invalid!("two states have the name {}", quoted(name)));
            }
        }
        Ok(())
    }
}

/// A name, a symbol and a color for each state of a world. `Rule::palette` gives it.
#[derive(Clone)]
pub struct Palette {
    states: usize,
    legend: Option<Arc<Legend>>,
}

impl Palette {
    /// Empty, X and O: the palette of the two assignments.
    pub const TWO_COLORS: Self = Self { states: 3, legend: None };

    /// Without a legend it always has O, which a world of one color may gain at any time.
    pub fn new(states: usize, legend: Option<Arc<Legend>>) -> Self {
        Self { states: if legend.is_some() { states } else { states.max(3) }, legend }
    }

    /// Reads `-`, `X` or `O` as people type them: in either case, and with `.` for an empty square too.
    pub fn two_color_state(symbol: char) -> Option<State> {
        match symbol {
            '-' | '.' => Some(State::EMPTY),
            'X' | 'x' => Some(State::X),
            'O' | 'o' => Some(State::O),
            _ => None,
        }
    }

    pub fn states(&self) -> usize {
        self.states
    }

    /// The states of live cells.
    pub fn live(&self) -> impl Iterator<Item = State> + Clone + use<> {
        State::live(self.states)
    }

    /// What stands for a state in a transcript.
    pub fn symbol(&self, state: State) -> String {
        if self.states <= SYMBOLS.len() { char::from(SYMBOLS[state.index()]).into() } else { state.letters() }
    }

    pub fn names(&self) -> Option<&[String]> {
        self.legend.as_ref()?.names.as_deref()
    }

    /// The name that it was given; or else `-`, `X`, `O` or its number.
    pub fn name(&self, state: State) -> String {
        match self.names() {
            Some(names) => names[state.index()].clone(),
            None if state <= State::O => char::from(SYMBOLS[state.index()]).into(),
            None => state.0.to_string(),
        }
    }

    /// The reverse of [`Palette::name`]. A state that was given a name has the other one too.
    pub fn state_named(&self, name: &str) -> Result<State> {
        let names = self.names().unwrap_or_default();
        let given = names.iter().position(|known| known == name).map(|number| State(number as u8));
        let symbol = || name.parse().ok().and_then(Self::two_color_state);
        let number = || name.parse().ok().map(State).filter(|&state| state > State::O);
        given.or_else(symbol).or_else(number).filter(|state| state.index() < self.states).ok_or_else(|| {
            let hint = suggestion(name, names.iter().map(String::as_str));
            invalid!("a cell is {}, not {}{hint}", self.choices(), quoted(name))
        })
    }

    /// The names in a sentence, shortened if they are many.
    pub fn choices(&self) -> String {
        let shown = |state: State| format!("{:?}", self.name(state));
        let last = State((self.states - 1) as u8);
        let first: Vec<String> = State::all(last.index().min(6)).map(shown).collect();
        format!("{}{} or {}", first.join(", "), if last.index() > 6 { ", ..." } else { "" }, shown(last))
    }

    /// Whether the colors are those of the rule's author.
    pub fn has_own_colors(&self) -> bool {
        self.own_colors().is_some()
    }

    fn own_colors(&self) -> Option<&[[u8; 3]]> {
        self.legend.as_ref()?.colors.as_deref()
    }

    /// The red, green and blue of a state.
    pub fn color(&self, state: State) -> [u8; 3] {
        if let Some(colors) = self.own_colors() {
            return colors[state.index()];
        }
        if self.states <= COLORS.len() || !state.is_alive() {
            return COLORS[state.index()];
        }
        let along = (state.index() - 1) as f64 / (self.states - 2) as f64 * (RAMP.len() - 1) as f64;
        let stop = (along as usize).min(RAMP.len() - 2);
        Self::blend(RAMP[stop], RAMP[stop + 1], along - stop as f64)
    }

    /// The color that is a `share` of the way from one to another.
    pub fn blend(from: [u8; 3], to: [u8; 3], share: f64) -> [u8; 3] {
        std::array::from_fn(|part| (f64::from(from[part]) * (1.0 - share) + f64::from(to[part]) * share).round() as u8)
    }

    /// A color as SVG writes it.
    pub fn hex([red, green, blue]: [u8; 3]) -> String {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// Whether a state is drawn as a ring where there is room, so that two colors can be told apart without color.
    pub fn is_hollow(&self, state: State) -> bool {
        state == State::O && self.states == 3 && !self.has_own_colors()
    }

    /// The number of X or O among a terminal's eight colors, unless the rule has its own. They suit any background.
    pub fn ansi(&self, state: State) -> Option<u8> {
        const YELLOW: u8 = 3;
        const CYAN: u8 = 6;
        match state {
            _ if self.has_own_colors() || self.states > 3 => None,
            State::X => Some(CYAN),
            State::O => Some(YELLOW),
            _ => None,
        }
    }
}
