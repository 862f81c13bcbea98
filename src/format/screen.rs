//! A game's board as it is shown to a person.

use std::io::{self, Write};

use super::transcript;
use crate::World;
use crate::grid::Palette;

/// Whether the user has not asked for `NO_COLOR`.
pub fn is_color_welcome() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Writes one generation of a game, with spaces for empty squares. On a screen it gets rulers and color.
pub fn write_game(world: &World, is_screen: bool, out: &mut dyn Write) -> io::Result<()> {
    if !is_screen {
        return transcript::write(world, "", b' ', out);
    }
    // Old Windows consoles print the codes rather than obey them.
    let is_capable = std::env::var_os("TERM").map_or(std::env::var_os("WT_SESSION").is_some(), |kind| kind != "dumb");
    let cols = world.bounds().cols;
    let in_color = is_capable && is_color_welcome();
    writeln!(out, "{}", world.generation())?;
    // Each column's number reads downward.
    for unit in (0..=cols.max(1).ilog10()).rev().map(|place| 10i64.pow(place)) {
        let digit = |col: i64| char::from_digit((col / unit % 10) as u32, 10).filter(|_| col >= unit).unwrap_or(' ');
        writeln!(out, "     {}", (1..=cols).map(digit).collect::<String>())?;
    }
    let edge = format!("    +{}+", "-".repeat(cols as usize));
    let mut row = 0;
    writeln!(out, "{edge}")?;
    world.transcript_lines(b' ', &mut |line| {
        let mut shown = String::from_utf8_lossy(line).into_owned();
        if in_color {
            shown = shown.chars().map(colored).collect();
        }
        row += 1;
        writeln!(out, "{row:>3} |{shown}| {row}")
    })?;
    writeln!(out, "{edge}")
}

/// A symbol with the codes that make it bold and give it its state's color.
fn colored(symbol: char) -> String {
    match Palette::two_color_state(symbol).and_then(|state| Palette::TWO_COLORS.ansi(state)) {
        Some(color) => format!("\x1b[1;3{color}m{symbol}\x1b[0m"),
        None => symbol.to_string(),
    }
}
