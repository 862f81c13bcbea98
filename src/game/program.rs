//! A player in any language: a program that reads turns and writes moves. `docs/opponents.md` has the protocol.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use super::printing::Printed;
use super::process::{Ending, Heard, Process};
use super::{Game, Move, Strategy};
use crate::error::{invalid, quoted};
use crate::{Budget, Error, Random, Result, budget, clock, limits};

/// What it is allowed where the budget is in units, which mean nothing to it.
const USUAL_TIME: Duration = Duration::from_secs(1);

/// It is started for each game.
pub struct Program {
    /// The program, and then its arguments.
    words: Arc<[String]>,
    /// Gets each line of its stderr.
    show: Arc<dyn Fn(&str) + Send + Sync>,
    process: Option<Process>,
    has_answered: bool,
    time: Duration,
    seeds: Random,
}

impl Program {
    pub fn new(words: Arc<[String]>, show: Arc<dyn Fn(&str) + Send + Sync>) -> Self {
        Self { words, show, process: None, has_answered: false, time: USUAL_TIME, seeds: Random::new(0) }
    }

    fn start(&mut self) -> Result<Process> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        let (printed, show) = (Printed::default(), self.show.clone());
        let on_stderr = move |line: &str| printed.admit(format!("{line}\n").as_bytes(), &*show);
        self.has_answered = false;
        let name = &self.words[0];
        Process::start(command, Box::new(on_stderr)).map_err(|cause| {
            let hint = if Path::new(name).is_file() {
                " (a file needs its interpreter, or `./` and the right to run)"
            } else {
                ""
            };
            Error::io(format_args!("cannot start {}{hint}", quoted(name)), cause)
        })
    }

    fn dismiss(&mut self) {
        if let Some(process) = self.process.take() {
            process.dismiss();
        }
    }

    fn request(&mut self, game: &Game) -> Result<String> {
        let position = game.position();
        let (rows, cols, boundary) = position.cells.shape();
        // It fits an `int` in any language.
        let seed = self.seeds.below(1 << 31);
        let (side, turn, millis) = (position.side(), position.turn(), self.time.as_millis());
        Ok(format!("turn {side} {turn} {rows} {cols} {boundary} {millis} {seed}\n{}", position.board()?))
    }

    fn silence(&self) -> Error {
        let millis = self.time.as_millis();
        if self.has_answered {
            return invalid!("no answer within its {millis} ms");
        }
        let seconds = limits::PROGRAM_START.as_secs();
        invalid!(
            "no first answer within its {millis} ms and {seconds} s to start; \
             does it end each answer with a line break, and flush its output?"
        )
    }
}

impl Strategy for Program {
    fn begin(&mut self, seed: u64, budget: Budget) -> Result<()> {
        self.dismiss();
        self.seeds = Random::new(seed);
        self.time = if let Budget::Time(time) = budget { time } else { USUAL_TIME };
        self.process = Some(self.start()?);
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Move> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.start()?,
        };
        process.send(self.request(game)?);
        // Nothing tells when it has started, so its first answer has time for that too.
        let start = if self.has_answered { Duration::ZERO } else { limits::PROGRAM_START };
        let choice = match process.receive((clock::now() + start + budget::GRACE).saturating_add(self.time))? {
            Heard::Line(line) => read_answer(&line)?,
            Heard::Silence => return Err(self.silence()),
            Heard::End => return Err(early_end(process.dismiss())),
        };
        self.has_answered = true;
        self.process = Some(process);
        game.position()
            .checked_move(choice)
            .map_err(|why| invalid!("{why} (rows and columns count from 1, and a turn gets one line)"))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.dismiss();
    }
}

fn read_answer(line: &str) -> Result<Move> {
    let answer = line.trim_start_matches('\u{feff}').trim();
    answer.parse().map_err(|_| {
        let found = if answer.is_empty() { "an empty line".to_owned() } else { quoted(answer) };
        invalid!("it answered {found}, not `add ROW COL remove ROW COL`; anything else must go to stderr")
    })
}

fn early_end(Ending { status, last_words }: Ending) -> Error {
    let how = status.map_or("closed its output".to_owned(), |status| format!("ended ({status})"));
    // A trace has a heading and indented lines, and Rust's ends in a note.
    let is_trace =
        |line: &str| line.ends_with(':') || line.starts_with(char::is_whitespace) || line.starts_with("note:");
    let cause = last_words.iter().rfind(|line| !line.is_empty() && !is_trace(line));
    match cause {
        Some(cause) => invalid!("it {how} with no answer: {cause}"),
        None => invalid!("it {how} with no answer; it must go on reading turns until its input ends"),
    }
}
