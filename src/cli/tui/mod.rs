//! The full-screen viewer and game, and the terminal that they share.

mod camera;
mod dialog;
mod event_loop;
mod game_layout;
mod game_screen;
mod glyphs;
mod journey;
mod screen;
#[cfg(test)]
mod tests;
mod timeline;
mod viewer;

use std::path::PathBuf;

pub use event_loop::{check_terminal, intercept, is_showing, restore};
pub use game_screen::Players;

use crate::format::screen::is_color_welcome;
use crate::game::{Game, Reviewed};
use crate::{Result, World};
use event_loop::show;

/// Shows a world, and returns it as it was left. `plain` names the alternative for someone with no terminal.
pub fn view(world: World, plain: &str) -> Result<World> {
    let mut viewer = viewer::Viewer::new(world, is_color_welcome());
    show(&mut viewer, plain).map(|()| viewer.into_world())
}

pub fn play(game: Game, players: Players, save: Option<PathBuf>, plain: &str) -> Result<()> {
    // A name that cannot be used should not come to light only after the game.
    if let Some(path) = &save {
        game.save(path)?;
    }
    show(&mut game_screen::GameScreen::new(game, Some(players), save, is_color_welcome()), plain)
}

/// Steps through a game, with what a `review` says of its turns, unless that is empty.
pub fn replay(game: Game, review: Vec<Reviewed>, plain: &str) -> Result<()> {
    show(&mut game_screen::GameScreen::new(game, None, None, is_color_welcome()).with_review(review), plain)
}
