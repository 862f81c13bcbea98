//! The full-screen viewer and game, and the terminal that they share.

mod camera;
mod dialog;
mod game_layout;
mod game_screen;
#[cfg(test)]
mod tests;
mod timeline;
mod viewer;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::{Mutex, Once};
use std::time::Duration;

use ratatui::Frame;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEventKind, KeyModifiers, MouseEvent,
};
use ratatui::crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use ratatui::crossterm::{cursor, execute};
use ratatui::style::{Color, Style};

pub use game_screen::Players;

use crate::error::invalid;
use crate::format::screen::is_color_welcome;
use crate::game::Game;
use crate::parallel::lock;
use crate::{Cell, Error, Result, World, budget};
use dialog::Dialog;

/// What a screen is told of.
#[derive(Clone, Copy)]
enum Input {
    Key(KeyCode),
    Mouse(MouseEvent),
}

/// What is on the whole terminal, apart from the questions that every screen may ask.
trait Screen {
    /// Each key, and what it does.
    fn keys(&self) -> &'static [(&'static str, &'static str)];

    fn draw(&mut self, frame: &mut Frame<'_>);

    /// Returns something to tell the person, or an error to show them.
    fn handle(&mut self, input: Input) -> Result<String>;

    /// Does whatever is due, and says how soon there may be more: `None` for not until there is input.
    fn tick(&mut self) -> Result<Option<Duration>>;

    fn is_unsaved(&self) -> bool;

    /// The name to offer for a file.
    fn file_name(&self) -> String;

    /// Saves, with a notice if the file leaves something out.
    fn save(&mut self, path: &std::path::Path) -> Result<Option<String>>;
}

/// The style of a cell, which is plain if color is not wanted. Shapes tell X from O either way.
fn tint(cell: Cell, in_color: bool) -> Style {
    match cell {
        Cell::X if in_color => Style::new().fg(Color::Cyan),
        Cell::O if in_color => Style::new().fg(Color::Yellow),
        _ => Style::new(),
    }
}

/// `Some` while the terminal is ours, with the last notice that came meanwhile.
static TAKEN: Mutex<Option<String>> = Mutex::new(None);

/// Keeps a notice for the message line, if printing it would spoil a screen.
pub fn intercept(line: &str) -> bool {
    lock(&TAKEN).as_mut().map(|notice| line.clone_into(notice)).is_some()
}

/// Gives the terminal back as it was, if it is ours.
pub fn restore() {
    if lock(&TAKEN).take().is_some() {
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
}

/// Refuses to go on without a terminal, and names the `plain` alternative.
pub fn check_terminal(plain: &str) -> Result<()> {
    if io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|kind| kind != "dumb") {
        return Ok(());
    }
    Err(invalid!("the full screen needs a terminal; {plain}"))
}

pub fn view(world: World, plain: &str) -> Result<World> {
    let mut viewer = viewer::Viewer::new(world, is_color_welcome());
    show(&mut viewer, plain).map(|()| viewer.into_world())
}

/// Plays a game, or with no `players` steps through it.
pub fn play(game: Game, players: Option<Players>, save: Option<PathBuf>, plain: &str) -> Result<()> {
    // A name that cannot be used should not come to light only after the game.
    save.iter().try_for_each(|path| game.save(path))?;
    show(&mut game_screen::GameScreen::new(game, players, save, is_color_welcome()), plain)
}

fn show(screen: &mut dyn Screen, plain: &str) -> Result<()> {
    static HOOK: Once = Once::new();
    check_terminal(plain)?;
    HOOK.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
    });
    *lock(&TAKEN) = Some(String::new());
    let outcome = enable_raw_mode()
        .and_then(|()| execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture))
        .and_then(|()| run(screen));
    restore();
    outcome.map_err(|cause| Error::io("cannot use the terminal", cause))
}

/// Whether a key was pressed with Ctrl. Windows reports AltGr, which types `@` or `\` on many keyboards, as Ctrl and Alt.
fn is_control(modifiers: KeyModifiers) -> bool {
    modifiers.contains(KeyModifiers::CONTROL) && !modifiers.contains(KeyModifiers::ALT)
}

fn run(screen: &mut dyn Screen) -> io::Result<()> {
    let mut terminal = ratatui::Terminal::new(CrosstermBackend::new(io::BufWriter::new(io::stdout())))?;
    let mut dialog = Dialog::default();
    loop {
        budget::spend(0).map_err(io::Error::other)?;
        let mut patience = dialog.tick(screen);
        lock(&TAKEN)
            .as_mut()
            .map(std::mem::take)
            .filter(|notice| !notice.is_empty())
            .inspect(|notice| dialog.tell(notice));
        terminal.draw(|frame| dialog.draw(screen, frame))?;
        // All waiting input is taken before the next frame, so that a slow one does not make keys lag.
        while patience.map_or(Ok(true), event::poll)? {
            let input = match event::read()? {
                Event::Mouse(mouse) => Some(Input::Mouse(mouse)),
                Event::Key(key) if key.kind == KeyEventKind::Release => None,
                Event::Key(key) if is_control(key.modifiers) => {
                    if key.code == KeyCode::Char('c') && dialog.interrupt(screen) {
                        return Err(io::Error::other(Error::Interrupted));
                    }
                    None
                }
                Event::Key(key) => Some(Input::Key(key.code)),
                _ => None,
            };
            if input.is_some_and(|input| dialog.handle(screen, input)) {
                return Ok(());
            }
            patience = Some(Duration::ZERO);
        }
    }
}
