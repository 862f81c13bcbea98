//! What the sections of a rule file have in common.

use nom::character::complete::u64 as natural;
use nom::combinator::all_consuming;
use nom::{IResult, Parser};

use crate::Result;
use crate::error::quoted;
use crate::format::{Source, is_space};
use crate::grid::State;

pub type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// The text of a section, from the line after its heading.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    pub source: &'a Source,
    pub heading: &'a str,
    pub body: &'a str,
}

impl<'a> Section<'a> {
    /// The lines that hold anything, without comments.
    pub fn lines(self) -> impl Iterator<Item = &'a str> + Clone {
        let code = self.body.lines().map(|line| line.split_once('#').map_or(line, |(code, _)| code));
        code.map(|line| line.trim_matches(is_space)).filter(|line| !line.is_empty())
    }

    pub fn number(self, word: &str) -> Result<u64> {
        let parsed: Parsed<'_, _> = all_consuming(natural).parse(word);
        parsed.map(|(_, number)| number).map_err(|_| self.expected(word, "a whole number"))
    }

    /// One of a rule's so many states.
    pub fn state(self, word: &str, states: usize) -> Result<State> {
        match self.number(word)? {
            number if number < states as u64 => Ok(State(number as u8)),
            number => Err(self.error(word, format!("the states are 0 to {}, so there is no {number}", states - 1))),
        }
    }

    pub fn expected(self, place: &str, what: &str) -> crate::Error {
        self.error(place, format!("expected {what}, found {}", quoted(place)))
    }

    pub fn error(self, place: &str, message: String) -> crate::Error {
        self.source.error(place, message)
    }
}
