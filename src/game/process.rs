//! A player in a process of its own, which talks in lines of text.
//!
//! Each of its streams has a thread, so that nothing it does or fails to do can block the referee. What the lines
//! mean is up to the [`Strategy`](super::Strategy) that uses it.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::{Result, clock, interrupt};

/// How soon a wait notices Ctrl-C, or an exit that leaves the output open.
const POLL_EVERY: Duration = Duration::from_millis(50);
/// How long a process has to end by itself, once its input is closed.
const PARTING_TIME: Duration = Duration::from_millis(500);
/// A longer line is cut into several.
const MAX_LINE: u64 = 1 << 16;
const LAST_LINES: usize = 20;

/// A running program. Dropping this ends it, and on Unix all else in its process group.
pub struct Process {
    child: Child,
    input: Option<Sender<String>>,
    output: Receiver<String>,
    /// The last lines of its stderr, once that has closed.
    last_words: Receiver<Vec<String>>,
    is_stopped: bool,
}

/// What comes of waiting for a line.
pub enum Heard {
    Line(String),
    Silence,
    End,
}

/// How a process ended.
pub struct Ending {
    /// `None` if it had to be killed.
    pub status: Option<ExitStatus>,
    pub last_words: Vec<String>,
}

impl Process {
    /// `on_stderr` gets each line that it writes there.
    pub fn start(mut command: Command, mut on_stderr: Box<dyn FnMut(&str) + Send>) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        system::set_apart(&mut command);
        let mut child = command.spawn()?;
        let streams = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (input, to_write) = mpsc::channel::<String>();
        // With no room to spare, so that a flood is held up in the process and not in our memory.
        let (was_read, output) = mpsc::sync_channel(1);
        let (has_closed, last_words) = mpsc::channel();
        let process = Self { child, input: Some(input), output, last_words, is_stopped: false };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = streams else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };

        thread::Builder::new().spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || lines(stdout).try_for_each(|line| was_read.send(line)))?;
        thread::Builder::new().spawn(move || {
            let mut last = VecDeque::new();
            for line in lines(stderr) {
                on_stderr(&line);
                if last.len() == LAST_LINES {
                    last.pop_front();
                }
                last.push_back(line);
            }
            has_closed.send(last.into())
        })?;
        Ok(process)
    }

    /// Writes some lines to its input. If it has died, the wait for its answer will show that.
    pub fn send(&self, lines: String) {
        if let Some(input) = &self.input {
            let _ = input.send(lines + "\n");
        }
    }

    /// Waits for a line of its output, until a `deadline` on the [`clock`].
    pub fn receive(&mut self, deadline: Duration) -> Result<Heard> {
        let mut has_exited = false;
        loop {
            interrupt::check()?;
            let left = deadline.saturating_sub(clock::now());
            match self.output.recv_timeout(left.min(POLL_EVERY)) {
                Ok(line) => return Ok(Heard::Line(line)),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Ok(Heard::Silence),
                Err(RecvTimeoutError::Timeout) if !has_exited => has_exited = self.status().is_some(),
                Err(_) => return Ok(Heard::End),
            }
        }
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Closes its input, and gives it a moment to end by itself before it is killed.
    pub fn dismiss(mut self) -> Ending {
        self.input = None;
        let deadline = clock::now() + PARTING_TIME;
        let mut nap = Duration::from_micros(100);
        while self.status().is_none() && clock::now() < deadline && !interrupt::is_set() {
            thread::sleep(nap);
            nap = (nap * 3 / 2).min(POLL_EVERY);
        }
        let status = self.status();
        Ending { status, last_words: self.stop() }
    }

    /// Kills whatever is left, and waits for the rest of its stderr.
    fn stop(&mut self) -> Vec<String> {
        if std::mem::replace(&mut self.is_stopped, true) {
            return Vec::new();
        }
        system::kill(&mut self.child);
        self.last_words.recv_timeout(POLL_EVERY).unwrap_or_default()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The lines of a stream, whatever its bytes.
fn lines(stream: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(stream);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        (&mut reader).take(MAX_LINE).read_until(b'\n', &mut line).ok().filter(|&len| len > 0)?;
        Some(String::from_utf8_lossy(&line).trim_end().to_owned())
    })
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

    /// A group of its own is out of reach of Ctrl-C, so that dying of that is not taken for a crash.
    pub fn set_apart(command: &mut Command) {
        command.process_group(0);
    }

    pub fn kill(child: &mut Child) {
        let group = Pid::from_child(child);
        let _ = kill_process_group(group, Signal::KILL);
        let _ = child.kill();
        let _ = child.wait();
        // Where the program adopts orphans, these are now its children, and would stay as zombies.
        while waitpgid(group, WaitOptions::empty()).is_ok() {}
    }
}

#[cfg(not(unix))]
mod system {
    use std::process::{Child, Command};

    pub fn set_apart(command: &mut Command) {
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
        }
    }

    pub fn kill(child: &mut Child) {
        let _ = child.kill();
        let _ = child.wait();
    }
}
