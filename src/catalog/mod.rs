//! The named patterns, and the names in a census.

mod census;
mod find;

use std::str::FromStr;

pub use census::Census;
pub use find::find;

use crate::error::{invalid, quoted, suggestion};
use crate::{Board, Document, Error, Pattern, Result};

/// A built-in pattern: a plaintext file that begins with its name, a description and maybe its apgcode.
pub struct Entry(pub &'static str);

macro_rules! entries {
    ($($file:literal),*) => { &[$(Entry(include_str!(concat!("../../patterns/", $file, ".cells")))),*] };
}

/// Still lifes, oscillators, spaceships, guns and methuselahs, in that order.
pub const PATTERNS: &[Entry] = entries![
    "block",
    "beehive",
    "loaf",
    "boat",
    "ship",
    "tub",
    "pond",
    "long-boat",
    "barge",
    "mango",
    "snake",
    "aircraft-carrier",
    "ship-tie",
    "long-barge",
    "long-ship",
    "half-bakery",
    "paperclip",
    "boat-tie",
    "hat",
    "shillelagh",
    "integral-sign",
    "eater",
    "blinker",
    "toad",
    "beacon",
    "clock",
    "pulsar",
    "mold",
    "octagon-2",
    "unix",
    "figure-eight",
    "koks-galaxy",
    "tumbler",
    "pentadecathlon",
    "queen-bee-shuttle",
    "twin-bees-shuttle",
    "glider",
    "lwss",
    "mwss",
    "hwss",
    "loafer",
    "copperhead",
    "gosper-glider-gun",
    "simkin-glider-gun",
    "r-pentomino",
    "acorn",
    "diehard",
    "rabbits",
    "b-heptomino",
    "pi-heptomino",
    "thunderbird",
    "herschel",
    "century"
];

/// The boards of the two assignments, by their file names.
pub const BOARDS: [(&str, &str); 2] = [
    ("example.map", include_str!("../../patterns/example.map")),
    ("game.dat", include_str!("../../patterns/game.dat")),
];

const ALIASES: [(&str, &str); 7] = [
    ("eater 1", "eater"),
    ("fishhook", "eater"),
    ("galaxy", "kok's galaxy"),
    ("gosper gun", "gosper glider gun"),
    ("lightweight spaceship", "lwss"),
    ("middleweight spaceship", "mwss"),
    ("heavyweight spaceship", "hwss"),
];

impl Entry {
    fn field(&self, line: usize, prefix: &str) -> Option<&'static str> {
        self.0.lines().nth(line)?.strip_prefix(prefix)
    }

    pub fn name(&self) -> &'static str {
        self.field(0, "!Name: ").unwrap_or_default()
    }

    pub fn description(&self) -> &'static str {
        self.field(1, "!").unwrap_or_default()
    }

    pub fn apgcode(&self) -> Option<&'static str> {
        self.field(2, "!apgcode: ")
    }

    /// The entry of a name, whatever its case, spaces and punctuation.
    fn named(name: &str) -> Option<&'static Self> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_', '\''], "");
        let typed = plain(name);
        let wanted =
            ALIASES.iter().find(|(alias, _)| plain(alias) == typed).map_or(typed.clone(), |(_, name)| plain(name));
        PATTERNS.iter().find(|entry| plain(entry.name()) == wanted)
    }

    fn suggestion(name: &str) -> String {
        suggestion(name, Pattern::names().chain(ALIASES.map(|(alias, _)| alias)))
    }

    pub fn find(name: &str) -> Result<&'static Self> {
        Self::named(name).ok_or_else(|| invalid!("no pattern is named {}{}", quoted(name), Self::suggestion(name)))
    }
}

impl Pattern {
    /// The names of the built-in patterns.
    pub fn names() -> impl Iterator<Item = &'static str> {
        PATTERNS.iter().map(Entry::name)
    }

    /// Parses a pattern, and passes any notice about it to `tell`.
    pub(crate) fn read(text: &str, tell: impl FnOnce(&str)) -> Result<Self> {
        let word = text.trim();
        if Self::is_apgcode(word) {
            return Self::from_apgcode(word);
        }
        let could_be_name = word.len() < 100
            && !word.contains(['\n', '$', '!', '='])
            && word.contains(|c: char| c.is_alphabetic() && !"xXoObAB".contains(c));
        let text = if could_be_name { Entry::find(word)?.0 } else { text };
        Document::parse("text", text)?.told(tell).world.to_pattern()
    }
}

/// From a name, an apgcode, or text in any format, such as a picture or RLE.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, |_| ())
    }
}

impl Board {
    /// The opening position of the two-color game.
    pub fn opening() -> Self {
        BOARDS[1].1.parse().expect("the built-in board is well formed")
    }
}
