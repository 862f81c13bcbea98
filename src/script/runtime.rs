use std::path::PathBuf;
use std::sync::Arc;

use rhai::Engine;

use super::Console;
use super::seed::Seed;

type Extension = Arc<dyn Fn(&mut Engine) + Send + Sync>;

/// Which trials this process is to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    All,
    /// Every `of`th trial of the first unfinished sweep, from trial `index - 1`. Then the script stops.
    Shard {
        index: u64,
        of: u64,
    },
    /// One trial of the `call`th sweep, whose row is printed. Then the script stops.
    Trial {
        call: u64,
        index: u64,
    },
}

impl Selection {
    /// Whether a trial or a game is in this shard, if it is one.
    pub fn has(self, number: u64) -> bool {
        if let Self::Shard { index, of } = self { number % of == index - 1 } else { true }
    }
}

/// How to run scripts: on which console, with which seed and parameters, and with what more.
#[derive(Clone)]
pub struct Runtime {
    pub(super) console: Arc<dyn Console>,
    pub(crate) seed: Arc<Seed>,
    pub(super) extensions: Vec<Extension>,
    pub(super) worker: Option<PathBuf>,
    pub(super) params: Vec<(String, String)>,
    pub(super) checkpoint: Option<PathBuf>,
    pub(crate) selection: Selection,
}

impl Runtime {
    /// A runtime on a console. Unless it is given a seed, it draws one when a script needs it, and says so there.
    pub fn new(console: Arc<dyn Console>) -> Self {
        Self {
            seed: Seed::new(None, console.clone()),
            console,
            extensions: Vec::new(),
            worker: None,
            params: Vec::new(),
            checkpoint: None,
            selection: Selection::All,
        }
    }

    /// Sets the seed of everything random.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Seed::new(Some(seed), self.console.clone()), ..self }
    }

    /// Sets one of the script's parameters, as it would be typed after `--name`.
    pub fn with_param(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.params.push((name.into(), value.into()));
        self
    }

    /// Stores finished trials in a folder, and takes up those that are already there.
    pub fn with_checkpoint(self, folder: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(folder.into()), ..self }
    }

    /// Lets `extend` register more functions and types on each script's engine. Worlds reach them as
    /// [`World`](crate::World). The engine's tag is ours, and must be left alone.
    pub fn with_extension(mut self, extend: impl Fn(&mut Engine) + Send + Sync + 'static) -> Self {
        self.extensions.push(Arc::new(extend));
        self
    }

    /// Runs strategies that are not built in as processes of the `lifeloom` program at this path, with a
    /// memory cap and a watchdog. It must be of the same release as this library. Otherwise they run in this
    /// process, which a hostile one can hang or abort.
    pub fn with_worker(self, program: impl Into<PathBuf>) -> Self {
        Self { worker: Some(program.into()), ..self }
    }

    /// The same for one run, which draws a seed of its own if none was given.
    pub(super) fn for_one_run(&self) -> Self {
        Self { seed: Seed::new(self.seed.given(), self.console.clone()), ..self.clone() }
    }
}
