//! The standard streams, as a script's console and for the commands.

use std::io::{self, BufRead, BufWriter, IsTerminal, Read, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::tui;
use crate::error::printable;
use crate::format::transcript;
use crate::parallel::lock;
use crate::progress::News;
use crate::script::Console;
use crate::{Error, Result, World, interrupt};

/// No answer is this long, but a stream with no line breaks may be endless.
const MAX_ANSWER: u64 = 1 << 20;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Writes a line to stderr, as text and never as commands to the terminal. There is nowhere to report a failure to.
pub fn notice(line: &str) {
    if tui::intercept(line) {
        return;
    }
    let write = || drop(io::stderr().write_all(format!("{}\n", printable(line)).as_bytes()));
    let bar = lock(&BAR).clone();
    match bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Writes results to stdout.
pub fn output<T>(content: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(transcript::BUFFER, io::stdout().lock());
    let cannot_write = |cause: io::Error| Error::io("cannot write the output", cause);
    let result = content(&mut out).map_err(cannot_write)?;
    out.flush().map_err(cannot_write)?;
    Ok(result)
}

/// Shows a bar with the time left, if stderr is a terminal.
pub fn progress(done: u64, total: u64) {
    show_bar("{wide_bar} {human_pos}/{human_len}, {eta} left", done, total);
}

/// Shows how a long run is going. It may speed up too much for the time left to be told.
pub fn report(news: News) {
    match news {
        News::ShortOfMemory => notice("HashLife keeps running out of memory; more --memory may be much faster."),
        News::Reached { .. } if tui::is_showing() => {}
        News::Reached { done, total } => {
            show_bar("{spinner} {human_pos} of {human_len} generations {wide_bar} {percent}%", done, total);
        }
    }
}

fn show_bar(template: &str, done: u64, total: u64) {
    let mut bar = lock(&BAR);
    if done == total {
        if let Some(bar) = bar.take() {
            bar.finish_and_clear();
        }
    } else if io::stderr().is_terminal() {
        let style = || ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        bar.get_or_insert_with(|| ProgressBar::new(total).with_style(style())).set_position(done);
    }
}

pub struct Terminal;

impl Console for Terminal {
    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(bytes).and_then(|()| out.flush())
    }

    fn notice(&self, line: &str) {
        notice(line);
    }

    fn ask(&self, prompt: &str) -> io::Result<Option<String>> {
        // A terminal echoes the answer and its line break; a pipe does not.
        let _ = write!(io::stderr(), "{prompt}{}", if self.is_interactive() { ' ' } else { '\n' });
        let mut line = Vec::new();
        if io::stdin().lock().take(MAX_ANSWER).read_until(b'\n', &mut line)? as u64 == MAX_ANSWER {
            return Err(io::Error::other(format!("it is longer than {MAX_ANSWER} bytes")));
        }
        if line.is_empty() && self.is_interactive() {
            notice("");
        }
        Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned()))
    }

    fn pause(&self, time: Duration) {
        let began = Instant::now();
        while let Some(left) = time.checked_sub(began.elapsed())
            && !interrupt::is_set()
        {
            std::thread::sleep(left.min(Duration::from_millis(50)));
        }
    }

    fn is_interactive(&self) -> bool {
        io::stdin().is_terminal()
    }

    fn is_screen(&self) -> bool {
        io::stdout().is_terminal()
    }

    fn progress(&self, done: u64, total: u64) {
        progress(done, total);
    }

    fn view(&self, world: World) -> Result<World> {
        tui::view(world, "use `print` or `show` instead")
    }
}
