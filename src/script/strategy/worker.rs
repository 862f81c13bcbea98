//! A Rhai strategy in a process of its own. The two ends talk in lines of JSON, which is no public format.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::event::{Event, Listener};
use super::sandbox::Sandbox;
use crate::error::invalid;
use crate::game::{Game, Heard, Move, Process, Strategy};
use crate::lab::Value;
use crate::script::Script;
use crate::{Budget, Error, Result, budget, clock, limits, parallel};

/// The most characters of an error that are sent.
const MAX_ERROR: usize = 2000;
/// How long a worker may take beyond its budget, and for each unit of work. Honest ones take far less.
const EXTRA_TIME: Duration = Duration::from_secs(2);
const TIME_PER_UNIT: Duration = Duration::from_nanos(30 * budget::NANOS_PER_UNIT);

/// The first thing that a worker is told.
#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    text: String,
    params: Json,
}

/// What it is told after that.
#[derive(Serialize, Deserialize)]
enum Request {
    BeginOnWork { seed: u64, units: u64 },
    BeginOnTime { seed: u64, time: Duration },
    Choose { record: String },
}

/// It answers each line with any number of events, and then with `Done` or `Failed`.
#[derive(Serialize, Deserialize)]
enum Reply {
    Printed(String),
    UsedRandom,
    /// With the move, if one was asked for.
    Done(String),
    Failed(String),
}

fn to_line(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message has no map with keys that are not text")
}

/// The parent's end. A process that fails is killed, and the next game starts another.
pub struct Worker {
    program: PathBuf,
    entry: Entry,
    listener: Listener,
    budget: Budget,
    process: Option<Process>,
}

impl Worker {
    pub fn new(program: &Path, script: &Script, params: &Value, listener: Listener) -> Self {
        let entry = Entry { name: script.name().to_owned(), text: script.text().to_owned(), params: params.pack() };
        Self { program: program.to_owned(), entry, listener, budget: Budget::default(), process: None }
    }

    fn start(&self) -> Result<Process> {
        let mut command = Command::new(&self.program);
        command.args(["worker", "--threads", "1"]).env_remove("RUST_BACKTRACE");
        let process =
            Process::start(command, Box::new(|_| ())).map_err(|cause| Error::io("cannot start a worker", cause))?;
        let (process, answer) = self.exchange(process, to_line(&self.entry))?;
        answer.map(|_| process).map_err(Error::Invalid)
    }

    fn request(&mut self, request: &Request) -> Result<String> {
        let process = match self.process.take() {
            Some(process) => process,
            None => self.start()?,
        };
        let (process, answer) = self.exchange(process, to_line(request))?;
        self.process = Some(process);
        answer.map_err(Error::Invalid)
    }

    /// The outer error is the process's, which is then of no more use. The inner one is the script's.
    fn exchange(&self, mut process: Process, line: String) -> Result<(Process, Result<String, String>)> {
        let allowed = self.watchdog();
        let deadline = clock::now().saturating_add(allowed);
        process.send(line);
        loop {
            let reply = match process.receive(deadline)? {
                Heard::Line(line) => serde_json::from_str(&line).ok(),
                Heard::Silence => return Err(invalid!("it hung: no move in {:.0} seconds", allowed.as_secs_f64())),
                Heard::End => None,
            };
            match reply {
                Some(Reply::Printed(line)) => (self.listener)(Event::Printed(&line)),
                Some(Reply::UsedRandom) => (self.listener)(Event::UsedRandom),
                Some(Reply::Done(answer)) => return Ok((process, Ok(answer))),
                Some(Reply::Failed(reason)) => return Ok((process, Err(reason))),
                None => return Err(cause_of_death(process)),
            }
        }
    }

    /// The time that it has for one answer.
    fn watchdog(&self) -> Duration {
        let budgeted = match self.budget {
            Budget::Work(units) => TIME_PER_UNIT.saturating_mul(units.try_into().unwrap_or(u32::MAX)),
            Budget::Time(time) => time,
        };
        budgeted.saturating_add(EXTRA_TIME)
    }
}

fn cause_of_death(process: Process) -> Error {
    let message = process.dismiss().last_words.concat();
    if message.contains("memory") {
        invalid!("it ran out of memory: the limit is {} bytes", limits::STRATEGY_MEMORY)
    } else if message.contains("overflowed its stack") {
        invalid!("it crashed with a stack overflow")
    } else {
        invalid!("it crashed")
    }
}

impl Strategy for Worker {
    fn begin(&mut self, seed: u64, budget: Budget) -> Result<()> {
        self.budget = budget;
        self.request(&match budget {
            Budget::Work(units) => Request::BeginOnWork { seed, units },
            Budget::Time(time) => Request::BeginOnTime { seed, time },
        })?;
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Move> {
        self.request(&Request::Choose { record: game.to_string() })?.parse()
    }
}

/// The worker's end: answers requests until its input closes.
pub fn serve() -> Result<()> {
    let mut server = Server { sandbox: None, is_capped: cap_memory() };
    // Leaving from the reading thread ends even a worker that hangs, once its parent is gone.
    let (sender, requests) = mpsc::channel();
    let read = move || {
        let _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        std::process::exit(0);
    };
    std::thread::Builder::new().spawn(read).map_err(parallel::cannot_start)?;
    for line in requests {
        reply(&match server.answer(&line) {
            Ok(answer) => Reply::Done(answer),
            Err(error) => Reply::Failed(error.to_string().chars().take(MAX_ERROR).collect()),
        });
    }
    Ok(())
}

/// If the parent is gone, the reading thread is about to end the process.
fn reply(reply: &Reply) {
    let _ = writeln!(io::stdout(), "{}", to_line(reply));
}

fn forward(event: Event<'_>) {
    match event {
        Event::Printed(line) => reply(&Reply::Printed(line.to_owned())),
        Event::UsedRandom => reply(&Reply::UsedRandom),
        // No built-in strategy runs in a worker.
        Event::RanOutOfBudget => {}
    }
}

struct Server {
    sandbox: Option<Sandbox>,
    is_capped: bool,
}

impl Server {
    fn answer(&mut self, line: &str) -> Result<String> {
        let Some(sandbox) = &mut self.sandbox else {
            self.sandbox = Some(self.load(line)?);
            return Ok(String::new());
        };
        match serde_json::from_str(line).map_err(|error| invalid!("the worker cannot read its request: {error}"))? {
            Request::BeginOnWork { seed, units } => sandbox.begin(seed, Budget::Work(units))?,
            Request::BeginOnTime { seed, time } => sandbox.begin(seed, Budget::Time(time))?,
            Request::Choose { record } => return Ok(sandbox.choose(&record.parse()?)?.to_string()),
        }
        Ok(String::new())
    }

    fn load(&self, line: &str) -> Result<Sandbox> {
        let Entry { name, text, params } =
            serde_json::from_str(line).map_err(|error| invalid!("the worker has no strategy: {error}"))?;
        let params = Value::unpack(&params).unwrap_or_default();
        Sandbox::new(&Script::new(name, text), &params, Arc::new(forward), !self.is_capped)
    }
}

/// Caps this process's memory and says whether that worked. It also leaves no core file if it crashes.
#[cfg(unix)]
fn cap_memory() -> bool {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let lower = |resource: Resource, cap: u64| {
        let cap = Some(getrlimit(resource).current.map_or(cap, |current| current.min(cap)));
        setrlimit(resource, Rlimit { current: cap, maximum: cap }).is_ok()
    };
    lower(Resource::Core, 0);
    // Other systems accept the limit and do not enforce it.
    lower(Resource::As, limits::STRATEGY_MEMORY) && cfg!(target_os = "linux")
}

#[cfg(not(unix))]
fn cap_memory() -> bool {
    false
}
