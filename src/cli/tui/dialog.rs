//! What every screen shares: the message line, the list of keys, saving and quitting.

use std::path::PathBuf;
use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Paragraph};

use super::screen::{Input, Screen};
use crate::error::printable;
use crate::script::{overwrite_question, parse_path};

const SHARED_KEYS: [(&str, &str); 3] = [("s", "save"), ("?", "these keys"), ("q", "quit")];

#[derive(Default)]
enum Question {
    #[default]
    None,
    Keys,
    /// What has been typed. If that is nothing, the screen's own name for the file is meant.
    FileName(String),
    Overwrite(PathBuf),
    Quit,
}

#[derive(Default)]
pub struct Dialog {
    question: Question,
    message: String,
}

impl Dialog {
    pub fn tell(&mut self, message: &str) {
        self.message = printable(message.lines().next().unwrap_or_default());
    }

    pub fn tick(&mut self, screen: &mut dyn Screen) -> Option<Duration> {
        screen.tick().unwrap_or_else(|error| {
            self.tell(&error.to_string());
            None
        })
    }

    /// Whether Ctrl-C may end the program. If there is unsaved work, it must be pressed twice.
    pub fn interrupt(&mut self, screen: &dyn Screen) -> bool {
        let was_asked = matches!(self.question, Question::Quit);
        self.question = Question::Quit;
        was_asked || !screen.is_unsaved()
    }

    /// Takes some input, and says whether to quit.
    pub fn handle(&mut self, screen: &mut dyn Screen, input: Input) -> bool {
        use KeyCode::{Backspace, Char, Enter, Esc};

        let Input::Key(key) = input else {
            if matches!(self.question, Question::None) {
                self.pass_on(screen, input);
            }
            return false;
        };
        self.message.clear();
        self.question = match (std::mem::take(&mut self.question), key) {
            (Question::None, Char('q')) if screen.is_unsaved() => Question::Quit,
            (Question::None, Char('q')) | (Question::Quit, Char('y')) => return true,
            (Question::None, Char('?')) => Question::Keys,
            (Question::None | Question::Quit, Char('s')) => Question::FileName(String::new()),
            (Question::None, _) => {
                self.pass_on(screen, input);
                Question::None
            }
            (Question::FileName(typed), Enter) => {
                match parse_path(&if typed.is_empty() { screen.file_name() } else { typed }) {
                    Ok(path) if path.exists() => Question::Overwrite(path),
                    path => self.save(screen, path),
                }
            }
            (Question::FileName(typed), Char(c)) => Question::FileName(format!("{typed}{c}")),
            (Question::FileName(mut typed), Backspace) => {
                typed.pop();
                Question::FileName(typed)
            }
            (Question::FileName(typed), key) if key != Esc => Question::FileName(typed),
            (Question::Overwrite(path), Char('y')) => self.save(screen, Ok(path)),
            _ => Question::None,
        };
        false
    }

    fn pass_on(&mut self, screen: &mut dyn Screen, input: Input) {
        if let Err(error) = screen.handle(input) {
            self.tell(&error.to_string());
        }
    }

    fn save(&mut self, screen: &mut dyn Screen, path: crate::Result<PathBuf>) -> Question {
        let saved = path.and_then(|path| match screen.save(&path)? {
            Some(notice) => Ok(format!("Saved. {notice}")),
            None => Ok(format!("Saved as {}.", path.display())),
        });
        self.tell(&saved.unwrap_or_else(|error| error.to_string()));
        Question::None
    }

    /// Draws the screen, which leaves its last line for this.
    pub fn draw(&self, screen: &mut dyn Screen, frame: &mut Frame<'_>) {
        screen.draw(frame);
        let area = frame.area();
        let line = match &self.question {
            Question::FileName(typed) => {
                Line::from(printable(&format!("Save as [{}]: {typed}_", screen.file_name()))).bold()
            }
            Question::Overwrite(path) => {
                Line::from(printable(&format!("{} y/n", overwrite_question(&path.to_string_lossy())))).bold()
            }
            Question::Quit => Line::from("This is not saved. Quit anyway? y/n, or s to save").bold(),
            _ if self.message.is_empty() => Line::from("? keys   q quit").dim(),
            _ => Line::from(self.message.as_str()).bold(),
        };
        frame.render_widget(line, Rect { y: area.bottom().saturating_sub(1), height: area.height.min(1), ..area });
        if matches!(self.question, Question::Keys) {
            let keys: Vec<Line<'_>> = screen
                .keys()
                .iter()
                .chain(&SHARED_KEYS)
                .map(|(key, action)| Line::from(format!(" {key:16} {action}")))
                .collect();
            let popup = area.centered(Constraint::Length(64), Constraint::Length(keys.len() as u16 + 2));
            frame.render_widget(Clear, popup);
            frame.render_widget(Paragraph::new(keys).block(Block::bordered().title(" Keys ")), popup);
        }
    }
}
