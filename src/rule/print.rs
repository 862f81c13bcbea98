//! The canonical notation of a rule, which reads back equal; or the label of one that has none.

use std::collections::BTreeMap;
use std::fmt;

use super::neighborhood::{HEXAGONAL, MOORE, VON_NEUMANN};
use super::spelling::Spelling;
use super::{Compiled, Name, Neighborhood, Rule, color_cases, hensel};

pub const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match &self.compiled {
            Compiled::Immigration => "immigration".to_owned(),
            Compiled::Automaton(automaton) => {
                let (Name::Notation(name) | Name::Label(name)) = &automaton.name;
                name.clone()
            }
            Compiled::Shapes(_, Spelling(Some(text))) | Compiled::Colors(_, Spelling(Some(text))) => text.to_string(),
            Compiled::Colors(..) => {
                let cells = color_cases().map(|(cell, xs, os)| self.next_color(cell, xs, os) as u8);
                format!("DUO{}", base64(cells.flat_map(|cell| [cell & 2 != 0, cell & 1 != 0])))
            }
            _ => (self.birth_and_survival(MOORE, "", |_| None))
                .or_else(|| self.birth_and_survival(VON_NEUMANN, "V", |_| None))
                .or_else(|| self.birth_and_survival(HEXAGONAL, "H", |_| None))
                .or_else(|| self.birth_and_survival(MOORE, "", hensel::letter))
                .unwrap_or_else(|| format!("MAP{}", base64(Neighborhood::all().map(|around| self.lives(around))))),
        })
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

impl Rule {
    /// The B/S notation, if the rule depends only on the count within `mask` and on the letter.
    fn birth_and_survival(&self, mask: u16, suffix: &str, letter: fn(Neighborhood) -> Option<char>) -> Option<String> {
        let mut outcomes: [[BTreeMap<Option<char>, bool>; 9]; 2] = Default::default();
        for around in Neighborhood::all() {
            let shapes = &mut outcomes[usize::from(around.center())][around.within(mask).count() as usize];
            if *shapes.entry(letter(around)).or_insert(self.lives(around)) != self.lives(around) {
                return None;
            }
        }
        let [birth, survival] = outcomes.map(|half| half.iter().enumerate().map(term).collect::<String>());
        Some(format!("B{birth}/S{survival}{suffix}"))
    }
}

/// A count with the letters that live or, if that is shorter, a minus and those that do not.
fn term((count, shapes): (usize, &BTreeMap<Option<char>, bool>)) -> String {
    let letters = |wanted: bool| -> String {
        shapes.iter().filter(|&(_, &lives)| lives == wanted).filter_map(|(&letter, _)| letter).collect()
    };
    let living = letters(true);
    let dying = letters(false);
    if !shapes.values().any(|&lives| lives) {
        String::new()
    } else if dying.is_empty() {
        count.to_string()
    } else if living.len() <= dying.len() + 1 {
        format!("{count}{living}")
    } else {
        format!("{count}-{dying}")
    }
}

fn base64(bits: impl Iterator<Item = bool>) -> String {
    let digit = |six: &[bool]| (0..6).fold(0, |digit, bit| digit << 1 | usize::from(six.get(bit) == Some(&true)));
    bits.collect::<Vec<bool>>().chunks(6).map(|six| char::from(BASE64.as_bytes()[digit(six)])).collect()
}
