use std::path::Path;
use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, MouseEvent};

use crate::Result;

#[derive(Clone, Copy)]
pub enum Input {
    Key(KeyCode),
    Mouse(MouseEvent),
}

/// What is on the whole terminal, apart from the questions that every screen may ask.
pub trait Screen {
    /// Each key, and what it does.
    fn keys(&self) -> &'static [(&'static str, &'static str)];

    fn draw(&mut self, frame: &mut Frame<'_>);

    /// An error is shown to the person, and ends nothing.
    fn handle(&mut self, input: Input) -> Result<()>;

    /// Does whatever is due, and says how soon there may be more: `None` for not until there is input.
    fn tick(&mut self) -> Result<Option<Duration>>;

    fn is_unsaved(&self) -> bool;

    /// The name to offer for a file.
    fn file_name(&self) -> String;

    /// Saves, with a notice if the file leaves something out.
    fn save(&mut self, path: &Path) -> Result<Option<String>>;
}
