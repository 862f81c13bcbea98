//! What a running script has around it. Our functions reach it through the engine's tag.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rhai::{Dynamic, EvalAltResult, Map, NativeCallContext, Position};

use super::{Console, Fallible, Runtime, Script, trials};
use crate::error::{invalid, printable};
use crate::format::{Source, transcript};
use crate::lab::{Checkpoint, Inputs, digest};
use crate::{Error, Random, Result, budget};

/// Locks a mutex. Nothing is left half changed under ours, so a panic elsewhere does not spoil it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub struct State {
    /// Every script that has been compiled, by name, for errors to quote.
    pub scripts: BTreeMap<String, Script>,
    /// The values of the script's parameters.
    pub params: Map,
    /// What a strategy sees as `game.params`.
    pub strategy_params: Map,
    /// The earlier positions of the game that a strategy is playing.
    pub past: Vec<crate::game::Position>,
    pub random: Option<Random>,
    /// What the script itself has read, and what its trials have. Which trials run differs from one process to the next.
    pub inputs: Inputs,
    pub trial_inputs: Inputs,
    pub files_read: Vec<PathBuf>,
    pub files_written: Vec<PathBuf>,
    /// Why the script must end, whatever it tries to catch.
    ending: Option<Result<()>>,
}

pub struct Host {
    pub runtime: Runtime,
    /// The folder of the main script.
    pub home: PathBuf,
    pub checkpoint: OnceLock<Checkpoint>,
    pub seed: OnceLock<u64>,
    /// The calls of `trials` and `sweep` so far.
    pub sweeps: AtomicU64,
    state: Mutex<State>,
    is_ending: AtomicBool,
}

impl Host {
    pub fn new(runtime: Runtime, home: PathBuf) -> Arc<Self> {
        let seed = runtime.seed.map(OnceLock::from).unwrap_or_default();
        let (checkpoint, sweeps, state, is_ending) = Default::default();
        Arc::new(Self { runtime, home, checkpoint, seed, sweeps, state, is_ending })
    }

    pub fn of(context: &NativeCallContext<'_>) -> Arc<Self> {
        let tag = context.tag().and_then(Dynamic::read_lock::<Arc<Self>>);
        tag.expect("the engine's tag is its host").clone()
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn console(&self) -> &dyn Console {
        &*self.runtime.console
    }

    pub fn notice(&self, text: &str) {
        self.console().notice(&printable(text));
    }

    /// The seed, drawn and reported when it is first needed if none was given.
    pub fn seed(&self) -> u64 {
        *self.seed.get_or_init(|| Self::reported(self.console(), Random::draw_seed()))
    }

    pub fn reported(console: &dyn Console, seed: u64) -> u64 {
        console.notice(&format!("Random seed: {seed} (--seed {seed} repeats this run)"));
        seed
    }

    /// Lends the stream of the trial that this thread is in, or else the script's own.
    pub fn with_random<T>(&self, work: impl FnOnce(&mut Random) -> T) -> T {
        trials::with_current(|trial| match trial {
            Some(trial) => work(&mut trial.random),
            None => work(self.state().random.get_or_insert_with(|| Random::new(self.seed()))),
        })
    }

    /// Ends the script in a way that `try` cannot stop, and returns the error to unwind with.
    pub fn end(&self, result: Result<()>) -> Box<EvalAltResult> {
        self.state().ending.get_or_insert(result);
        self.is_ending.store(true, Ordering::Relaxed);
        EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
    }

    /// Charges one operation, and says whether the script may go on.
    #[inline]
    pub fn tick(&self) -> bool {
        budget::spend(1).is_ok() && !self.is_ending.load(Ordering::Relaxed)
    }

    /// Why the script had to end, if it did.
    pub fn take_ending(&self) -> Option<Result<()>> {
        self.is_ending.store(false, Ordering::Relaxed);
        self.state().ending.take().or_else(|| budget::spend(0).err().map(Err))
    }

    /// Writes results. Those of a trial become notices, since trials finish in no fixed order.
    pub fn output(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Fallible {
        if let Some(index) = trials::with_current(|trial| trial.map(|trial| trial.index)) {
            let mut text = Vec::new();
            content(&mut text).map_err(|cause| Error::io("cannot print", cause))?;
            self.notice(&format!("trial {index}: {}", String::from_utf8_lossy(&text).trim_end()));
            return Ok(());
        }
        let mut out = BufWriter::with_capacity(transcript::BUFFER, ConsoleOutput(self.console()));
        content(&mut out).and_then(|()| out.flush()).map_err(|cause| {
            match Error::io("cannot write the output", cause) {
                failure @ Error::Io { .. } => self.end(Err(failure)),
                ours => ours.into(),
            }
        })
    }

    pub fn check_not_in_trial(&self, deed: &str) -> Result<()> {
        trials::with_current(|trial| trial.map_or(Ok(()), |_| Err(invalid!("a trial cannot {deed}"))))
    }

    /// A line of input, or `None` at its end.
    pub fn ask(&self, prompt: &str) -> Fallible<Option<String>> {
        self.check_not_in_trial("ask a question")?;
        let answer = self
            .console()
            .ask(&printable(prompt))
            .map_err(|cause| self.end(Err(Error::io("cannot read the answer", cause))))?;
        self.depend(format!("answer to `{prompt}`"), answer.as_deref().unwrap_or_default());
        Ok(answer)
    }

    /// Notes something that was read, so that a checkpoint can tell when it changes.
    pub fn depend(&self, input: String, content: &str) {
        if self.checkpoint.get().is_some() {
            let is_repeatable = !input.starts_with("answer");
            let mut state = self.state();
            let inputs =
                if trials::with_current(|trial| trial.is_some()) { &mut state.trial_inputs } else { &mut state.inputs };
            let earlier = inputs.get(&input).filter(|_| !is_repeatable).cloned().unwrap_or_default();
            inputs.insert(input, digest((earlier + content).as_bytes()));
        }
    }

    pub fn read(&self, path: &str) -> Result<Source> {
        Source::load(Path::new(path)).inspect(|source| self.note_read(path, &source.text))
    }

    pub fn note_read(&self, path: &str, text: &str) {
        let path = PathBuf::from(path);
        // What the script wrote itself is a result, and may well differ on a rerun.
        if !self.state().files_written.contains(&path) {
            self.depend(format!("{FILE}{}", path.display()), text);
        }
        let files = &mut self.state().files_read;
        files.extend(Some(path).filter(|path| !files.contains(path)));
    }

    /// Notes that a file is about to be written.
    pub fn writing<'a>(&self, path: &'a str) -> &'a Path {
        if self.checkpoint.get().is_some() {
            self.state().files_written.push(path.into());
        }
        Path::new(path)
    }

    /// The files in a folder, in order.
    pub fn list(&self, folder: &str) -> Result<Vec<String>> {
        let files = list(folder)?;
        self.depend(format!("{FOLDER}{folder}"), &files.join("\n"));
        Ok(files)
    }

    /// The digest that an input would have if it were read now.
    pub fn current(&self, input: &str) -> Option<String> {
        let content = match (input.strip_prefix(FILE), input.strip_prefix(IMPORT), input.strip_prefix(FOLDER)) {
            (Some(path), ..) => Source::load(Path::new(path)).ok()?.text,
            (_, Some(name), _) => super::imports::find(Some(&self.home), name).ok()?.source.text,
            (.., folder) => list(folder?).ok()?.join("\n"),
        };
        Some(digest(content.as_bytes()))
    }
}

/// How inputs are named, in a checkpoint and in its refusals.
const FILE: &str = "input file ";
const FOLDER: &str = "list of files in ";
pub const IMPORT: &str = "import ";

fn list(folder: &str) -> Result<Vec<String>> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.map_err(|cause| Error::io(format_args!("cannot list {folder}"), cause))?;
    let wanted =
        entries.iter().filter(|entry| entry.path().is_file() && !entry.file_name().to_string_lossy().starts_with('.'));
    let mut files: Vec<String> = wanted.map(|entry| entry.path().to_string_lossy().into_owned()).collect();
    files.sort();
    Ok(files)
}

struct ConsoleOutput<'a>(&'a dyn Console);

impl Write for ConsoleOutput<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
