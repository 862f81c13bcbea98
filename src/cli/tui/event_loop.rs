//! Taking over the terminal, feeding a screen its input, and giving the terminal back.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, Once};
use std::time::Duration;

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEventKind, KeyModifiers,
};
use ratatui::crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use ratatui::crossterm::{cursor, execute};

use super::dialog::Dialog;
use super::screen::{Input, Screen};
use crate::error::invalid;
use crate::parallel::lock;
use crate::{Error, Result, interrupt};

/// `Some` while the terminal is ours, with the last notice that came meanwhile.
static TAKEN: Mutex<Option<String>> = Mutex::new(None);

/// Keeps a notice for the message line, if printing it would spoil a screen.
pub fn intercept(line: &str) -> bool {
    let mut taken = lock(&TAKEN);
    if taken.is_some() {
        *taken = Some(line.to_owned());
    }
    taken.is_some()
}

pub fn is_showing() -> bool {
    lock(&TAKEN).is_some()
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

pub fn show(screen: &mut dyn Screen, plain: &str) -> Result<()> {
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
pub fn is_control(modifiers: KeyModifiers) -> bool {
    modifiers.contains(KeyModifiers::CONTROL) && !modifiers.contains(KeyModifiers::ALT)
}

fn run(screen: &mut dyn Screen) -> io::Result<()> {
    let mut terminal = ratatui::Terminal::new(CrosstermBackend::new(io::BufWriter::new(io::stdout())))?;
    let mut dialog = Dialog::default();
    loop {
        interrupt::check().map_err(io::Error::other)?;
        // How long to wait for input: for ever, if it is `None`.
        let mut timeout = dialog.tick(screen);
        let notice = lock(&TAKEN).as_mut().map(std::mem::take).unwrap_or_default();
        if !notice.is_empty() {
            dialog.tell(&notice);
        }
        terminal.draw(|frame| dialog.draw(screen, frame))?;
        // All waiting input is taken before the next frame, so that a slow one does not make keys lag.
        while timeout.map_or(Ok(true), event::poll)? {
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
            timeout = Some(Duration::ZERO);
        }
    }
}
