use std::collections::VecDeque;
use std::io;
use std::sync::Mutex;
use std::time::Duration;

use crate::error::invalid;
use crate::parallel::lock;
use crate::{Result, World};

/// Where a script's input comes from and its output goes. It may be called from any thread.
pub trait Console: Send + Sync {
    /// Writes results: what a program would send to standard output.
    fn write(&self, bytes: &[u8]) -> io::Result<()>;

    /// Shows a line that is no result: what a program would send to standard error.
    fn notice(&self, line: &str);

    /// Shows a prompt and reads the answer, without its line break. `None` is the end of input.
    fn ask(&self, prompt: &str) -> io::Result<Option<String>>;

    /// Lets some time pass.
    fn pause(&self, time: Duration) {
        std::thread::sleep(time);
    }

    /// Whether a person types the answers.
    fn is_interactive(&self) -> bool {
        false
    }

    /// Whether results go to a screen, where they may have rulers and color.
    fn is_screen(&self) -> bool {
        false
    }

    /// Tells how far trials or games have come. The last call has `done == total`, even after a failure.
    fn progress(&self, done: u64, total: u64) {
        let _ = (done, total);
    }

    /// Lets a person watch and edit a world, and returns it as they left it.
    fn view(&self, world: World) -> Result<World> {
        let _ = world;
        Err(invalid!("`view` needs a terminal; use `print` or `show` instead"))
    }
}

/// A console with its answers given beforehand, which keeps what is written and never pauses.
#[derive(Debug, Default)]
pub struct Recorder {
    answers: Mutex<VecDeque<String>>,
    output: Mutex<Vec<u8>>,
    notices: Mutex<String>,
}

impl Recorder {
    /// A console that gives these answers, and then the end of input.
    pub fn new<'a>(answers: impl IntoIterator<Item = &'a str>) -> Self {
        Self { answers: Mutex::new(answers.into_iter().map(String::from).collect()), ..Self::default() }
    }

    /// The results so far.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&lock(&self.output)).into_owned()
    }

    /// The prompts and notices so far, a line each.
    pub fn notices(&self) -> String {
        lock(&self.notices).clone()
    }
}

impl Console for Recorder {
    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        lock(&self.output).extend_from_slice(bytes);
        Ok(())
    }

    fn notice(&self, line: &str) {
        lock(&self.notices).extend([line, "\n"]);
    }

    fn ask(&self, prompt: &str) -> io::Result<Option<String>> {
        self.notice(prompt);
        Ok(lock(&self.answers).pop_front())
    }

    fn pause(&self, _: Duration) {}
}
