//! The built-in patterns and boards.

use crate::Result;
use crate::error::{invalid, quoted, suggestion};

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
    pub fn named(name: &str) -> Option<&'static Self> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_', '\''], "");
        let typed = plain(name);
        let wanted =
            ALIASES.iter().find(|(alias, _)| plain(alias) == typed).map_or(typed.clone(), |(_, name)| plain(name));
        PATTERNS.iter().find(|entry| plain(entry.name()) == wanted)
    }

    pub fn suggestion(name: &str) -> String {
        suggestion(name, PATTERNS.iter().map(Self::name).chain(ALIASES.map(|(alias, _)| alias)))
    }

    pub fn find(name: &str) -> Result<&'static Self> {
        Self::named(name).ok_or_else(|| invalid!("no pattern is named {}{}", quoted(name), Self::suggestion(name)))
    }
}
