//! Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{terminal, tui};
use crate::budget;

pub const STATUS: u8 = 130;
/// Time for work to stop by itself, and so to clear away any half-written file.
const GRACE: Duration = Duration::from_millis(250);

static SPARES_PROGRAM: AtomicBool = AtomicBool::new(false);

pub fn install() {
    // Without the handler Ctrl-C still ends the program, only less tidily.
    let _ = ctrlc::set_handler(|| {
        let is_repeated = budget::interrupted();
        budget::set_interrupted(true);
        if is_repeated || !SPARES_PROGRAM.load(Ordering::Relaxed) {
            // Whatever is still running by then is waiting for input.
            std::thread::sleep(GRACE);
            tui::restore();
            terminal::notice("");
            std::process::exit(STATUS.into());
        }
    });
}

/// From now on Ctrl-C stops only the work in hand, unless it is pressed twice.
pub fn spare_program() {
    SPARES_PROGRAM.store(true, Ordering::Relaxed);
}
