//! `@COLORS`: a state and its red, green and blue on each line; or two colors, between which the live states are spread.

use std::io::{self, Write};

use nom::Parser;
use nom::bytes::complete::take_while;
use nom::character::complete::u8 as number;
use nom::multi::many_m_n;
use nom::sequence::terminated;

use super::lines::{Parsed, Section};
use crate::Result;
use crate::format::source::is_separator;
use crate::grid::{Palette, State};

/// What Golly shows behind the cells, and so what a file's colors were chosen to stand out from.
const GOLLYS_BACKGROUND: [u8; 3] = [48, 48, 48];

/// As in Golly, words after the numbers are passed over, and so is a state that the rule lacks.
pub fn read(section: Section<'_>, states: usize) -> Result<Vec<[u8; 3]>> {
    let usual = Palette::new(states, None);
    let mut colors: Vec<[u8; 3]> = State::all(states).map(|state| usual.color(state)).collect();
    colors[0] = GOLLYS_BACKGROUND;
    for line in section.lines() {
        let parsed: Parsed<'_, Vec<u8>> = many_m_n(4, 6, terminated(number, take_while(is_separator))).parse(line);
        let (_, numbers) =
            parsed.map_err(|_| section.expected(line, "a state and its red, green and blue, each from 0 to 255"))?;
        let color = |first: usize| [0, 1, 2].map(|part| numbers[first + part]);
        if numbers.len() == 6 {
            for (above_x, live) in colors[1..].iter_mut().enumerate() {
                *live = Palette::blend(color(0), color(3), above_x as f64 / (states - 2).max(1) as f64);
            }
        } else if let Some(given) = colors.get_mut(usize::from(numbers[0])) {
            *given = color(1);
        }
    }
    Ok(colors)
}

pub fn write(colors: &[[u8; 3]], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "@COLORS")?;
    colors.iter().enumerate().try_for_each(|(state, [red, green, blue])| writeln!(out, "{state} {red} {green} {blue}"))
}
