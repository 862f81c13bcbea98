//! A player in a process of its own, which talks in lines of text.
//!
//! This starts the process, waits for it no longer than its budget allows, and says why it died. What the lines mean is
//! up to the [`Strategy`](super::Strategy) that uses it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::error::invalid;
use crate::{Budget, Error, Result, budget, clock, interrupt, limits};

/// How long a process may take beyond its budget, and for each unit of work. Honest ones take far less.
const EXTRA_TIME: Duration = Duration::from_secs(2);
const TIME_PER_UNIT: Duration = Duration::from_nanos(30 * budget::NANOS_PER_UNIT);
/// How soon a wait notices Ctrl-C, or that its time is up.
const POLL_EVERY: Duration = Duration::from_millis(50);
const MAX_STDERR_BYTES: u64 = 1 << 16;

/// A running program. Dropping this kills it.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Out of reach of Ctrl-C, so that dying of it is not taken for a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
        }
        let mut child = command.spawn()?;
        let stdout = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { child, lines: lines_of(Box::new(stdout), || ())? })
    }

    /// Writes a line to its input. If it has died, the wait for its answer will show that.
    pub fn send(&mut self, line: &str) {
        if let Some(input) = &mut self.child.stdin {
            let _ = input.write_all(format!("{line}\n").as_bytes());
        }
    }

    /// The next line of its output. It is an error if the process dies, or the `watchdog` runs out, before that.
    pub fn receive(&mut self, watchdog: &Watchdog) -> Result<String> {
        loop {
            interrupt::check()?;
            match self.lines.recv_timeout(POLL_EVERY) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => watchdog.check()?,
                Err(RecvTimeoutError::Disconnected) => return Err(self.cause_of_death()),
            }
        }
    }

    /// Kills it if it still runs, and tells from its stderr what went wrong.
    pub fn cause_of_death(&mut self) -> Error {
        let _ = self.child.kill();
        let mut message = String::new();
        if let Some(stderr) = self.child.stderr.take() {
            let _ = stderr.take(MAX_STDERR_BYTES).read_to_string(&mut message);
        }
        if message.contains("memory") {
            invalid!("it ran out of memory: the limit is {} bytes", limits::STRATEGY_MEMORY)
        } else if message.contains("overflowed its stack") {
            invalid!("it crashed with a stack overflow")
        } else {
            invalid!("it crashed")
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The time that a process has for one answer.
pub struct Watchdog {
    began: Duration,
    allowed: Duration,
}

impl Watchdog {
    pub fn start(budget: Budget) -> Self {
        let budgeted = match budget {
            Budget::Work(units) => TIME_PER_UNIT.saturating_mul(units.try_into().unwrap_or(u32::MAX)),
            Budget::Time(time) => time,
        };
        Self { began: clock::now(), allowed: budgeted.saturating_add(EXTRA_TIME) }
    }

    fn check(&self) -> Result<()> {
        if clock::now() - self.began >= self.allowed {
            return Err(invalid!("it hung: no move in {:.0} seconds", self.allowed.as_secs_f64()));
        }
        Ok(())
    }
}

/// The lines of `input`, read on a thread that calls `at_end` when there are no more.
pub fn lines_of(input: Box<dyn Read + Send>, at_end: fn()) -> io::Result<Receiver<String>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        for line in BufReader::new(input).lines().map_while(Result::ok) {
            if sender.send(line).is_err() {
                break;
            }
        }
        at_end();
    })?;
    Ok(receiver)
}
