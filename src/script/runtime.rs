use std::path::PathBuf;
use std::sync::Arc;

use rhai::{AST, Dynamic, Engine, Scope};

use super::host::Host;
use super::params::{self, Param};
use super::trials::Share;
use super::{Console, Script, convert, engine, failure, strategy};
use crate::error::{invalid, quoted, suggestion};
use crate::game::Player;
use crate::lab::Checkpoint;
use crate::{Error, Random, Result, parallel};

type Extension = Arc<dyn Fn(&mut Engine) + Send + Sync>;

/// How to run scripts: on which console, with which seed and parameters, and with what more.
#[derive(Clone)]
pub struct Runtime {
    pub(super) console: Arc<dyn Console>,
    pub(super) seed: Option<u64>,
    pub(super) extensions: Vec<Extension>,
    pub(super) worker: Option<PathBuf>,
    arguments: Vec<(String, String)>,
    checkpoint: Option<PathBuf>,
    pub(crate) share: Share,
}

impl Runtime {
    /// A runtime on a console. Unless it is given a seed, it draws one when a script needs it, and says so there.
    pub fn new(console: Arc<dyn Console>) -> Self {
        Self {
            console,
            seed: None,
            extensions: Vec::new(),
            worker: None,
            arguments: Vec::new(),
            checkpoint: None,
            share: Share::All,
        }
    }

    /// Sets the seed of everything random.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets one of the script's parameters, as it would be typed after `--name`.
    pub fn with_param(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.arguments.push((name.into(), value.into()));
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
    /// memory cap and a watchdog. Otherwise they run in this process, which a hostile one can hang or abort.
    pub fn with_worker(self, program: impl Into<PathBuf>) -> Self {
        Self { worker: Some(program.into()), ..self }
    }

    /// Runs a script to its end.
    pub fn run(&self, script: &Script) -> Result<()> {
        with_stack(|| Session::new(self, script).run(script).map(drop))
    }

    /// A player that follows a strategy script. It is an error if that does not compile, or has no `choose`.
    pub fn player(&self, name: &str, script: &Script) -> Result<Player> {
        with_stack(|| strategy::player(self, name, script, crate::lab::Value::Map(Arc::default())))
    }

    /// The seed, or a new one that is reported on the console.
    #[cfg(feature = "cli")]
    pub(crate) fn seed_or_draw(&self) -> u64 {
        self.seed.unwrap_or_else(|| Host::reported(&*self.console, Random::draw_seed()))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn params(&self, script: &Script) -> Result<Vec<Param>> {
        Session::new(self, script).compile(script).map(|(_, params)| params)
    }
}

/// Runs `work` on a thread whose stack has room for any script within the limits.
fn with_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(parallel::STACK_BYTES).spawn_scoped(scope, work);
        thread
            .map_err(|cause| Error::io("cannot start a thread", cause))?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// An engine, and the variables and functions that the scripts run on it have left.
pub struct Session {
    host: Arc<Host>,
    engine: Engine,
    scope: Scope<'static>,
    functions: AST,
}

impl Session {
    pub fn new(runtime: &Runtime, main: &Script) -> Self {
        let host = Host::new(runtime.clone(), main.folder.clone().unwrap_or_default());
        Self { engine: engine::for_script(&host), host, scope: Scope::new(), functions: AST::empty() }
    }

    fn compile(&self, script: &Script) -> Result<(AST, Vec<Param>)> {
        let ast = engine::compile(&self.engine, &self.host, script, &self.scope)?;
        params::declared(script, &ast).map(|params| (ast, params))
    }

    /// Runs a script, and returns the value of its last statement.
    pub fn run(&mut self, script: &Script) -> Result<Dynamic> {
        let (mut ast, params) = self.compile(script)?;
        self.set_params(&params)?;
        self.open_checkpoint(script)?;
        ast = self.functions.merge(&ast);
        ast.set_source(script.name());
        self.functions = ast.clone_functions_only();
        let result = self.engine.eval_ast_with_scope(&mut self.scope, &ast);
        match self.host.take_ending() {
            Some(ending) => ending.map(|()| Dynamic::UNIT),
            None => result.map_err(|error| failure::explain(&self.engine, &self.host, script.name(), *error)),
        }
    }

    fn set_params(&self, params: &[Param]) -> Result<()> {
        let values = &mut self.host.state().params;
        values.extend(params.iter().map(|param| (param.name.as_str().into(), param.default.clone())));
        for (name, text) in &self.host.runtime.arguments {
            let hint = || suggestion(name, params.iter().map(|param| param.name.as_str()));
            let param = params
                .iter()
                .find(|param| param.name == *name)
                .ok_or_else(|| invalid!("the script has no parameter {}{}", quoted(name), hint()))?;
            values.insert(name.into(), param.parse(text).map_err(|error| invalid!("the parameter `{name}`: {error}"))?);
        }
        Ok(())
    }

    fn open_checkpoint(&self, script: &Script) -> Result<()> {
        let Runtime { checkpoint: Some(folder), seed, .. } = &self.host.runtime else { return Ok(()) };
        let params = convert::to_value(&self.host.state().params.clone().into())?.to_json();
        let checkpoint = Checkpoint::open(folder, script.text(), params, *seed, Random::draw_seed())?;
        self.host.seed.get_or_init(|| Host::reported(self.host.console(), checkpoint.seed));
        self.host.checkpoint.get_or_init(|| checkpoint);
        Ok(())
    }
}

/// What `eval` and `repl` need.
#[cfg(feature = "cli")]
impl Session {
    /// Runs a script, and prints the value of its last statement if it has one.
    pub fn run_and_print(&mut self, script: &Script) -> Result<()> {
        let value = self.run(script)?;
        if value.is_unit() {
            return Ok(());
        }
        let printed = self.engine.run_with_scope(Scope::new().push_dynamic("value", value), "print(value)");
        self.host
            .take_ending()
            .unwrap_or_else(|| printed.map_err(|error| failure::explain(&self.engine, &self.host, "", *error)))
    }

    /// The names of the variables, functions and properties that there are.
    pub fn names(&self) -> Vec<String> {
        let functions =
            failure::function_names(&self.engine).into_iter().map(|name| name.trim_start_matches("get$").to_owned());
        let own = self
            .scope
            .iter_raw()
            .map(|(name, ..)| name)
            .chain(self.functions.iter_functions().map(|function| function.name));
        let mut names: Vec<String> = functions
            .chain(own.map(String::from))
            .filter(|name| name.starts_with(char::is_alphabetic) && !name.contains('$'))
            .collect();
        names.sort();
        names.dedup();
        names
    }
}
