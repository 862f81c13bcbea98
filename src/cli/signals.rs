//! Ctrl-C, and the signals that act as it does: Ctrl-\, `kill`, and a terminal that is closed.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::time::Duration;

use super::{orphans, terminal, tui};
use crate::{format, interrupt};

/// The number of Ctrl-C's signal.
const CTRL_C: u8 = 2;
/// Time for work to stop by itself.
const GRACE: Duration = Duration::from_millis(250);

static SIGNAL: AtomicU8 = AtomicU8::new(CTRL_C);
static IS_IGNORED: AtomicBool = AtomicBool::new(false);
/// Set once there is a line editor, with the way to undo what that does to the terminal.
static LINE_EDITOR: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// The exit status of an interrupted program, as shells report it.
pub fn status() -> u8 {
    128 + SIGNAL.load(Ordering::Relaxed)
}

fn stop(signal: u8) {
    if IS_IGNORED.load(Ordering::Relaxed) {
        return;
    }
    let stops_work_only = LINE_EDITOR.get().is_some() && signal == CTRL_C && !interrupt::is_set();
    SIGNAL.store(signal, Ordering::Relaxed);
    interrupt::set_interrupted(true);
    if stops_work_only {
        return;
    }
    // Whatever is still running by then is waiting for input.
    std::thread::sleep(GRACE);
    tui::restore();
    if let Some(restore) = LINE_EDITOR.get() {
        restore();
    }
    terminal::notice("");
    orphans::kill_all();
    format::exit_between_drafts(status());
}

/// For a worker. A signal to every process of a job must not look like its failure; it ends when its parent does.
pub fn ignore() {
    IS_IGNORED.store(true, Ordering::Relaxed);
}

/// From now on Ctrl-C stops only the work in hand, unless it is pressed twice.
pub fn begin_line_editing() {
    LINE_EDITOR.get_or_init(|| Box::new(system::terminal_restorer()));
}

/// If this fails, a signal still ends the program, only less tidily.
pub fn install() {
    let _ = system::install(stop);
}

#[cfg(unix)]
mod system {
    use std::io::{self, IsTerminal, Write};
    use std::sync::Barrier;

    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    pub fn install(stop: fn(u8)) -> io::Result<()> {
        let hangup = (!is_under_nohup()).then_some(SIGHUP);
        // The handlers are set on the thread, so that none is set if there can be no thread to wait for its signal.
        static ARE_SET: Barrier = Barrier::new(2);
        std::thread::Builder::new().spawn(move || -> io::Result<()> {
            let signals = Signals::new([SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hangup));
            ARE_SET.wait();
            for signal in signals?.forever() {
                stop(signal as u8);
            }
            Ok(())
        })?;
        ARE_SET.wait();
        Ok(())
    }

    /// Whether the program was started to outlive its terminal, which a handler would undo.
    fn is_under_nohup() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        // Only Linux lists the signals that are ignored. Anywhere, `nohup` takes stderr off the terminal.
        mask.map_or_else(|| !io::stderr().is_terminal(), |ignored| ignored >> (SIGHUP - 1) & 1 == 1)
    }

    /// A way to put the terminal back as it is now.
    pub fn terminal_restorer() -> impl Fn() {
        const BRACKETED_PASTE_OFF: &[u8] = b"\x1b[?2004l";
        let modes = tcgetattr(io::stdin());
        move || {
            if let Ok(modes) = &modes {
                let _ = tcsetattr(io::stdin(), OptionalActions::Now, modes);
                let _ = io::stderr().write_all(BRACKETED_PASTE_OFF);
            }
        }
    }
}

#[cfg(not(unix))]
mod system {
    pub fn install(stop: fn(u8)) -> Result<(), ctrlc::Error> {
        ctrlc::set_handler(move || stop(super::CTRL_C))
    }

    /// Here no signal comes while a line is being edited.
    pub fn terminal_restorer() -> impl Fn() {
        || ()
    }
}
