//! A strategy in a process of its own. The two talk in lines of JSON, which is no public format.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::sandbox::Sandbox;
use super::{Event, Listener};
use crate::error::invalid;
use crate::game::{Game, Move, Strategy};
use crate::lab::Value;
use crate::script::Script;
use crate::{Budget, Error, Result, budget, clock, limits};

/// How long a worker may take beyond its budget, and for each unit of work. Honest ones take far less.
const PATIENCE: Duration = Duration::from_secs(2);
const PATIENCE_PER_UNIT: Duration = Duration::from_nanos(30 * budget::NANOS_PER_UNIT);

/// The parent's end. A process that fails is killed, and the next game starts another.
pub struct Worker {
    program: PathBuf,
    entry: Json,
    listener: Listener,
    budget: Budget,
    process: Option<Process>,
}

struct Process {
    child: Child,
    replies: Receiver<Json>,
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Process {
    fn start(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(["worker", "--threads", "1"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.env_remove("RUST_BACKTRACE");
        // Out of reach of Ctrl-C, so that dying of it is not taken for a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
        }
        let mut child = command.spawn()?;
        let replies = messages(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?, || ())?;
        Ok(Self { child, replies })
    }

    fn cause_of_death(&mut self) -> Error {
        let (mut last_words, _) = (String::new(), self.child.kill());
        let _ = self.child.stderr.take().map(|stderr| stderr.take(1 << 16).read_to_string(&mut last_words));
        match last_words {
            words if words.contains("memory") => {
                invalid!("it ran out of memory: the limit is {} bytes", limits::STRATEGY_MEMORY)
            }
            words if words.contains("overflowed its stack") => invalid!("it crashed with a stack overflow"),
            _ => invalid!("it crashed"),
        }
    }
}

/// The messages that come from `input`, read on a thread that calls `at_end` when there are no more.
fn messages(input: impl Read + Send + 'static, at_end: fn()) -> io::Result<Receiver<Json>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut parsed = BufReader::new(input).lines().map_while(|line| serde_json::from_str(&line.ok()?).ok());
        let _ = parsed.try_for_each(|message| sender.send(message));
        at_end();
    })?;
    Ok(receiver)
}

impl Worker {
    pub fn new(program: &Path, script: &Script, params: &Value, listener: Listener) -> Self {
        let entry = json!({ "name": script.name(), "text": script.text(), "params": params.pack() });
        Self { program: program.to_owned(), entry, listener, budget: Budget::default(), process: None }
    }

    fn request(&mut self, mut request: Json) -> Result<String> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                request["entry"] = self.entry.clone();
                Process::start(&self.program).map_err(|cause| Error::io("cannot start a worker", cause))?
            }
        };
        let allowed = match self.budget {
            Budget::Work(units) => PATIENCE_PER_UNIT.saturating_mul(units.try_into().unwrap_or(u32::MAX)),
            Budget::Time(time) => time,
        };
        let (allowed, began) = (allowed.saturating_add(PATIENCE), clock::now());
        // If it has died, the wait for its reply will show that.
        let _ = process.child.stdin.as_mut().map(|input| input.write_all(format!("{request}\n").as_bytes()));
        loop {
            budget::spend(0)?;
            match process.replies.recv_timeout(Duration::from_millis(50)) {
                Ok(reply) if reply["print"].is_string() => {
                    (self.listener)(Event::Printed(reply["print"].as_str().unwrap_or_default()))
                }
                Ok(reply) if reply["drew"] == true => (self.listener)(Event::Drew),
                Ok(reply) => {
                    self.process = Some(process);
                    return reply["ok"]
                        .as_str()
                        .map(String::from)
                        .ok_or_else(|| invalid!("{}", reply["error"].as_str().unwrap_or_default()));
                }
                Err(RecvTimeoutError::Disconnected) => return Err(process.cause_of_death()),
                Err(RecvTimeoutError::Timeout) if clock::now() - began < allowed => {}
                Err(RecvTimeoutError::Timeout) => {
                    return Err(invalid!("it hung: no move in {:.0} seconds", allowed.as_secs_f64()));
                }
            }
        }
    }
}

impl Strategy for Worker {
    fn begin(&mut self, seed: u64, budget: Budget) -> Result<()> {
        self.budget = budget;
        let request = match budget {
            Budget::Work(units) => json!({ "seed": seed, "units": units }),
            Budget::Time(time) => json!({ "seed": seed, "seconds": time.as_secs_f64() }),
        };
        self.request(request).map(drop)
    }

    fn choose(&mut self, game: &Game) -> Result<Move> {
        self.request(json!({ "game": game.to_string() }))?.parse()
    }
}

/// The worker's end: answers requests until its input closes.
pub fn serve() -> Result<()> {
    let is_capped = cap_memory();
    let send = |message: Json| drop(writeln!(io::stdout(), "{message}"));
    // Leaving from the reading thread ends even a worker that hangs, once its parent is gone.
    let requests = messages(io::stdin(), || std::process::exit(0)).map_err(crate::parallel::cannot_start)?;
    let mut sandbox = None;
    let mut answer = |request: Json| {
        if let [Some(name), Some(text)] = ["name", "text"].map(|key| request["entry"][key].as_str()) {
            let params = Value::unpack(&request["entry"]["params"]).unwrap_or_default();
            let listener = std::sync::Arc::new(move |event: Event<'_>| match event {
                Event::Printed(line) => send(json!({ "print": line })),
                Event::Drew => send(json!({ "drew": true })),
                // No built-in strategy runs in a worker.
                Event::FellBack => {}
            });
            sandbox = Some(Sandbox::new(&Script::new(name, text), &params, listener, !is_capped)?);
        }
        let sandbox = sandbox.as_mut().ok_or_else(|| invalid!("the worker has no strategy"))?;
        if let Some(record) = request["game"].as_str() {
            return sandbox.choose(&record.parse()?).map(|choice| choice.to_string());
        }
        let time = || {
            Budget::Time(
                request["seconds"]
                    .as_f64()
                    .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
                    .unwrap_or_default(),
            )
        };
        sandbox
            .begin(request["seed"].as_u64().unwrap_or(0), request["units"].as_u64().map_or_else(time, Budget::Work))
            .map(|()| String::new())
    };
    for request in requests {
        send(match answer(request) {
            Ok(reply) => json!({ "ok": reply }),
            Err(error) => json!({ "error": error.to_string().chars().take(2000).collect::<String>() }),
        });
    }
    Ok(())
}

/// Caps this process's memory and says whether that worked. It also leaves no core file if it crashes.
#[cfg(all(feature = "cli", unix))]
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

#[cfg(not(all(feature = "cli", unix)))]
fn cap_memory() -> bool {
    false
}
