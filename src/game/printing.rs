use std::sync::atomic::{AtomicUsize, Ordering};

use crate::limits;

/// How much a player has printed in one game, which is limited.
#[derive(Default)]
pub struct Printed(AtomicUsize);

impl Printed {
    pub fn reset(&self) {
        self.0.store(0, Ordering::Relaxed);
    }

    /// Passes on the lines that there is still room for, and says so once when there is no more.
    pub fn admit(&self, text: &[u8], show: impl Fn(&str)) {
        let before = self.0.fetch_add(text.len(), Ordering::Relaxed);
        let Some(room) = limits::STRATEGY_OUTPUT.checked_sub(before) else { return };
        String::from_utf8_lossy(&text[..room.min(text.len())]).lines().for_each(&show);
        if text.len() > room {
            show("(the rest of what it prints in this game is dropped)");
        }
    }
}
