//! Questions with a fixed set of answers, for scripts and for the program alike.

use crate::error::{invalid, quoted};
use crate::format::is_space;
use crate::{Boundary, Result};

/// The words that may answer a question.
pub struct Menu(pub Vec<String>);

impl Menu {
    pub fn prompt(&self, question: &str) -> String {
        format!("{question} [{}]", self.0.join("/"))
    }

    /// The place of the word that an answer means: by all of it, by its position from 1, or by a unique start of it.
    pub fn choice(&self, answer: &str) -> Result<usize> {
        let typed = answer.to_lowercase();
        let by_word = self.0.iter().position(|word| word.to_lowercase() == typed);
        let by_position = (0..self.0.len()).find(|index| (index + 1).to_string() == typed);
        let choice = by_word.or(by_position).or(self.by_start(&typed)).or(self.by_boundary(&typed));
        choice.ok_or_else(|| invalid!("{} is not one of: {}", quoted(answer), self.0.join(", ")))
    }

    fn by_start(&self, typed: &str) -> Option<usize> {
        let mut starting = (0..self.0.len()).filter(|&index| self.0[index].to_lowercase().starts_with(typed));
        match (starting.next(), starting.next()) {
            (Some(only), None) if !typed.is_empty() => Some(only),
            _ => None,
        }
    }

    /// A boundary has other names, which are as good here as anywhere.
    fn by_boundary(&self, typed: &str) -> Option<usize> {
        let name = typed.parse::<Boundary>().ok()?.to_string();
        self.0.iter().position(|word| *word == name)
    }
}

pub fn overwrite_question(path: &str) -> String {
    format!("{path} exists. Overwrite it?")
}

/// Asks whether a file may be overwritten, until the answer is yes or no. `notify` explains each refusal.
pub fn ask_to_overwrite<E>(
    path: &str,
    ask: impl Fn(&str) -> Result<String, E>,
    notify: impl Fn(&str),
) -> Result<bool, E> {
    let menu = Menu(vec!["yes".to_owned(), "no".to_owned()]);
    loop {
        let answer = ask(&menu.prompt(&overwrite_question(path)))?;
        match menu.choice(answer.trim_matches(is_space)) {
            Ok(choice) => return Ok(choice == 0),
            Err(refusal) => notify(&refusal.to_string()),
        }
    }
}
