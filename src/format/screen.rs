//! A game's board as it is shown to a person.

use std::io::{self, Write};

use super::transcript;
use crate::World;
use crate::grid::Palette;

const SCREEN_WIDTH: usize = 80;
/// The columns beside a board: its row numbers and edges, and a gap.
const MARGINS: usize = 13;

/// Whether the user has not asked for `NO_COLOR`.
pub fn is_color_welcome() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Writes one generation of a game, with spaces for empty squares. On a screen it gets rulers and color.
pub fn write_game(world: &World, is_screen: bool, out: &mut dyn Write) -> io::Result<()> {
    if !is_screen {
        return transcript::write(world, "", b' ', out);
    }
    ruled(world)?.iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// As [`write_game`], but a screen also gets the generation `before` on the left, if the two fit side by side.
pub fn write_game_after(before: &World, world: &World, is_screen: bool, out: &mut dyn Write) -> io::Result<()> {
    let width = MARGINS + world.bounds().cols as usize;
    if !is_screen || 2 * width > SCREEN_WIDTH || before.bounds() != world.bounds() {
        return write_game(world, is_screen, out);
    }
    for (left, right) in ruled(before)?.iter().zip(ruled(world)?) {
        // The codes for color take no room, so the padding must not count them.
        let codes: usize = left.split('\x1b').skip(1).map(|code| 2 + code.find('m').unwrap_or(0)).sum();
        writeln!(out, "{left:padded$}{right}", padded = width + codes)?;
    }
    Ok(())
}

/// The lines of a generation on a screen.
fn ruled(world: &World) -> io::Result<Vec<String>> {
    // Old Windows consoles print the codes rather than obey them.
    let is_capable = std::env::var_os("TERM").map_or(std::env::var_os("WT_SESSION").is_some(), |kind| kind != "dumb");
    let cols = world.bounds().cols;
    let in_color = is_capable && is_color_welcome();
    let mut lines = vec![world.generation().to_string()];
    // Each column's number reads downward.
    for unit in (0..=cols.max(1).ilog10()).rev().map(|place| 10i64.pow(place)) {
        let digit = |col: i64| char::from_digit((col / unit % 10) as u32, 10).filter(|_| col >= unit).unwrap_or(' ');
        lines.push(format!("     {}", (1..=cols).map(digit).collect::<String>()));
    }
    let edge = format!("    +{}+", "-".repeat(cols as usize));
    let mut row = 0;
    lines.push(edge.clone());
    world.transcript_lines(b' ', &mut |line| {
        let mut shown = String::from_utf8_lossy(line).into_owned();
        if in_color {
            shown = shown.chars().map(colored).collect();
        }
        row += 1;
        lines.push(format!("{row:>3} |{shown}| {row}"));
        io::Result::Ok(())
    })?;
    lines.push(edge);
    Ok(lines)
}

/// A symbol with the codes that make it bold and give it its state's color.
fn colored(symbol: char) -> String {
    match Palette::two_color_state(symbol).and_then(|state| Palette::TWO_COLORS.ansi(state)) {
        Some(color) => format!("\x1b[1;3{color}m{symbol}\x1b[0m"),
        None => symbol.to_string(),
    }
}
