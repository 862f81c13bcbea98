//! What a running script has around it. Our functions reach it through the engine's tag.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use rhai::{Dynamic, EvalAltResult, Map, NativeCallContext, Position};
use rustc_hash::{FxHashMap, FxHashSet};

use super::convert::mismatch;
use super::input_log::InputLog;
use super::{Console, Fallible, Runtime, Script, current};
use crate::error::{invalid, printable, quoted};
use crate::format::{Folders, Reading, Source, transcript};
use crate::lab::{Checkpoint, Input};
use crate::parallel::lock;
use crate::{Error, Random, Result, Rule, World, budget, catalog};

#[derive(Default)]
pub struct ScriptState {
    /// Every script that has been compiled, by name, for errors to quote.
    pub scripts: FxHashMap<String, Script>,
    /// The names of the variables and constants that those scripts may change.
    pub changed_names: FxHashSet<String>,
    /// The values of the script's parameters.
    pub params: Map,
    /// What a strategy sees as `game.params`.
    pub strategy_params: Map,
    /// The earlier positions of the game that a strategy is playing.
    pub past: Vec<crate::game::Position>,
    pub random: Option<Random>,
    pub input_log: InputLog,
    /// What [`Host::notice_once`] has said.
    notices_given: FxHashSet<String>,
    /// The rule files that have been compiled, since each trial may name one.
    rule_files: Vec<(Source, Rule)>,
    /// Why the script must end, whatever it tries to catch.
    ending: Option<Result<()>>,
}

pub struct Host {
    pub runtime: Runtime,
    /// The folder of the main script.
    pub home: PathBuf,
    /// Where rule files are looked for. A strategy has nowhere.
    pub rule_folders: OnceLock<Folders>,
    pub checkpoint: OnceLock<Checkpoint>,
    /// The calls of `trials` and `sweep` so far.
    pub sweeps: AtomicU64,
    state: Mutex<ScriptState>,
    is_ending: AtomicBool,
}

impl Host {
    pub fn new(runtime: Runtime, home: PathBuf) -> Arc<Self> {
        Arc::new(Self {
            runtime,
            home,
            rule_folders: OnceLock::new(),
            checkpoint: OnceLock::new(),
            sweeps: AtomicU64::new(0),
            state: Mutex::default(),
            is_ending: AtomicBool::new(false),
        })
    }

    pub fn of(context: &NativeCallContext<'_>) -> Arc<Self> {
        let tag = context.tag().and_then(Dynamic::read_lock::<Arc<Self>>);
        tag.expect("the engine's tag is its host").clone()
    }

    pub fn state(&self) -> MutexGuard<'_, ScriptState> {
        lock(&self.state)
    }

    pub fn console(&self) -> &dyn Console {
        &*self.runtime.console
    }

    pub fn notice(&self, text: &str) {
        self.console().notice(&printable(text));
    }

    /// A notice for something that may happen in every trial, or every turn of a loop.
    pub fn notice_once(&self, text: &str) {
        if self.state().notices_given.insert(text.to_owned()) {
            self.notice(text);
        }
    }

    /// Lends the stream of the trial that this thread is in, or else the script's own.
    pub fn with_random<T>(&self, work: impl FnOnce(&mut Random) -> T) -> T {
        let result = self.with_stream(work);
        current::count_draw();
        self.runtime.seed.report();
        result
    }

    /// A seed for a board's chances.
    pub fn draw_noise(&self) -> u64 {
        let seed = self.with_random(Random::bits);
        current::with_trial(|trial| trial.map(|trial| trial.noises.insert(seed)));
        seed
    }

    /// Says so if a trial is about to run a board whose chances every other trial may share.
    pub fn check_noise(&self, world: &World) {
        let is_shared =
            |seed: u64| current::with_trial(|trial| trial.is_some_and(|trial| !trial.noises.contains(&seed)));
        if world.unchosen_noise().is_some_and(is_shared) {
            self.notice_once(
                "A trial runs a board that got its noise seed outside it, so chance falls alike in every trial. \
                 `board.with_rule(board.rule)` within the trial draws a new seed.",
            );
        }
    }

    /// A seed for strategies, which report the script's seed themselves if they draw from theirs.
    pub fn seed_for_players(&self) -> u64 {
        self.with_stream(Random::bits)
    }

    fn with_stream<T>(&self, work: impl FnOnce(&mut Random) -> T) -> T {
        current::with_trial(|trial| match trial {
            Some(trial) => work(&mut trial.random),
            None => work(self.state().random.get_or_insert_with(|| Random::new(self.runtime.seed.unreported()))),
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
        self.state().ending.take().or_else(|| budget::check().err().map(Err))
    }

    /// Writes results. Those of a trial become notices, since trials finish in no fixed order.
    pub fn output(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Fallible {
        if let Some(index) = current::with_trial(|trial| trial.map(|trial| trial.index)) {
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

    pub fn check_not_in_trial(&self, action: &str) -> Result<()> {
        if current::is_in_trial() { Err(invalid!("a trial cannot {action}")) } else { Ok(()) }
    }

    /// A line of input, or `None` at its end.
    pub fn ask(&self, prompt: &str) -> Fallible<Option<String>> {
        self.check_not_in_trial("ask a question")?;
        let answer = self
            .console()
            .ask(&printable(prompt))
            .map_err(|cause| self.end(Err(Error::io("cannot read the answer", cause))))?;
        self.note_input(Input::Answer(prompt.to_owned()), answer.as_deref().unwrap_or_default());
        Ok(answer)
    }

    /// A line of input. Its end ends the script.
    pub fn ask_or_end(&self, prompt: &str) -> Fallible<String> {
        self.ask(prompt)?.ok_or_else(|| self.end(Err(invalid!("the input ended with no answer to {}", quoted(prompt)))))
    }

    pub fn file_exists(&self, path: &str) -> bool {
        let exists = Path::new(path).is_file();
        self.note_input(Input::Exists(path.to_owned()), &exists.to_string());
        exists
    }

    /// Notes something that was read, if there is a checkpoint that depends on it.
    pub fn note_input(&self, input: Input, content: &str) {
        if self.checkpoint.get().is_some() {
            self.state().input_log.note(input, content);
        }
    }

    /// The text of a file.
    pub fn read(&self, path: &str) -> Result<Source> {
        let source = Source::load(Path::new(path))?;
        self.note_read(path, &source.text);
        Ok(source)
    }

    /// The text of a file, or else of the built-in pattern or board of that name.
    pub fn find(&self, path: &str) -> Result<Source> {
        let source = catalog::find(Path::new(path))?;
        self.note_read(path, &source.text);
        Ok(source)
    }

    /// The world in a file, or a built-in one.
    pub fn load(&self, path: &str) -> Result<World> {
        let source = self.find(path)?;
        let find_rule = |name: &str| Folders::beside(Path::new(path)).named(name, &mut |path| self.load_rule(path));
        Ok(Reading::new(&source, &find_rule)?.finish()?.into_world(|notice| self.notice_once(notice)))
    }

    /// A rule; or its name, its notation or the path of its file.
    pub fn rule(&self, value: &Dynamic) -> Result<Rule> {
        if let Some(rule) = value.read_lock::<Rule>() {
            return Ok(rule.clone());
        }
        let text =
            value.as_immutable_string_ref().map_err(|_| mismatch("a rule", "a string, or made by `rule`", value))?;
        match self.rule_folders.get() {
            Some(folders) => folders.rule_or_path(&text, &mut |path| self.load_rule(path)),
            None => text.parse(),
        }
    }

    /// The rule that the text of a world names.
    pub fn rule_named(&self, name: &str) -> Result<Rule> {
        match self.rule_folders.get() {
            Some(folders) => folders.named(name, &mut |path| self.load_rule(path)),
            None => name.parse(),
        }
    }

    fn load_rule(&self, path: &Path) -> Result<Rule> {
        let source = self.read(&path.to_string_lossy())?;
        if let Some((_, rule)) = self.state().rule_files.iter().find(|(known, _)| known.text == source.text) {
            return Ok(rule.clone());
        }
        let rule = Rule::from_source(&source)?;
        let compiled = &mut self.state().rule_files;
        compiled.retain(|(known, _)| known.name != source.name);
        compiled.push((source, rule.clone()));
        Ok(rule)
    }

    pub fn note_read(&self, path: &str, text: &str) {
        self.note_input(Input::File(path.to_owned()), text);
        self.state().input_log.files_read.insert(path.into());
    }

    /// Notes that a file is about to be written.
    pub fn note_written<'a>(&self, path: &'a str) -> &'a Path {
        if self.checkpoint.get().is_some() {
            self.state().input_log.files_written.insert(path.into());
        }
        Path::new(path)
    }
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
