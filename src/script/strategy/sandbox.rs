use std::io;
use std::sync::{Arc, RwLock};

use rhai::{AST, Dynamic, Engine, Map, NativeCallContext, Position, Scope};

use super::event::{Event, Listener};
use crate::error::invalid;
use crate::game::{Game, Move, Printed, Strategy};
use crate::lab::Value;
use crate::script::compile::compile;
use crate::script::host::Host;
use crate::script::{Console, Fallible, Runtime, Script, convert, current, engine, failure, values};
use crate::{Budget, Error, Random, Result, budget};

/// Whether a script has `fn choose(game)`.
pub fn is_strategy(ast: &AST) -> bool {
    ast.iter_functions().any(|function| function.name == "choose" && function.params.len() == 1)
}

/// A strategy script on an engine that can reach nothing outside.
pub struct Sandbox {
    script: Script,
    ast: Arc<AST>,
    limit_data: bool,
    output: Arc<Output>,
    host: Arc<Host>,
    engine: Engine,
    budget: Budget,
    /// What its top level declared, once that has run.
    constants: Option<Arc<RwLock<std::collections::BTreeMap<rhai::ImmutableString, Dynamic>>>>,
    /// What it remembers between moves.
    this: Dynamic,
}

impl Sandbox {
    /// `limit_data` is for when nothing else caps its memory.
    pub fn new(script: &Script, params: &Value, listener: Listener, limit_data: bool) -> Result<Self> {
        let mut sandbox = Self::assemble(
            script,
            Arc::new(AST::empty()),
            values::from_value(params).try_cast().unwrap_or_default(),
            listener,
            limit_data,
        );
        sandbox.ast = compile(&sandbox.engine, &sandbox.host, script, &Scope::new())?.into();
        if !is_strategy(&sandbox.ast) {
            return Err(failure::at(
                script,
                Position::START,
                "a strategy needs `fn choose(game)`, with just that parameter, and this script has none",
            ));
        }
        Ok(sandbox)
    }

    fn assemble(script: &Script, ast: Arc<AST>, params: Map, listener: Listener, limit_data: bool) -> Self {
        let output = Arc::new(Output { listener, printed: Printed::default() });
        let host = Host::new(Runtime::new(output.clone()).with_seed(0), Default::default());
        host.state().strategy_params = params;
        host.state().scripts.insert(script.name().to_owned(), script.clone());
        let engine = engine::for_strategy(&host, limit_data);
        Self {
            script: script.clone(),
            ast,
            limit_data,
            output,
            host,
            engine,
            budget: Budget::default(),
            constants: None,
            this: Dynamic::UNIT,
        }
    }

    /// Another like it, which shares no state.
    pub fn fresh(&self) -> Self {
        let fresh = Self::assemble(
            &self.script,
            self.ast.clone(),
            self.host.state().strategy_params.clone(),
            self.output.listener.clone(),
            self.limit_data,
        );
        fresh.host.state().changed_names = self.host.state().changed_names.clone();
        fresh
    }

    /// Runs some of the script on a budget. A script cannot `catch` a spent one.
    fn metered<T>(&self, budget: Budget, work: impl FnOnce() -> Fallible<T>) -> Result<T> {
        // A strategy has its own stream and its own output, even in a trial.
        let on_budget = || {
            let result = work();
            (result, self.host.take_ending())
        };
        let outside_trial = || current::within(None, || budget::within(budget, on_budget));
        let ((result, ending), has_drawn) = current::noting_draws(outside_trial);
        if has_drawn {
            (self.output.listener)(Event::UsedRandom);
        }
        if let Some(Err(ending)) = ending {
            return Err(ending);
        }
        result.map_err(|error| failure::explain(&self.engine, &self.host, self.script.name(), *error))
    }
}

impl Strategy for Sandbox {
    fn begin(&mut self, seed: u64, budget: Budget) -> Result<()> {
        self.budget = budget;
        self.this = Dynamic::from_map(Map::new());
        self.host.state().random = Some(Random::new(seed));
        self.output.printed.reset();
        let mut scope = Scope::new();
        // A built-in player must get through its top level, however small the budget.
        let top_level_budget = if self.script.is_built_in() { Budget::default() } else { budget };
        self.metered(top_level_budget, || self.engine.run_ast_with_scope(&mut scope, &self.ast))?;
        let constants =
            scope.iter().filter(|&(_, is_constant, _)| is_constant).map(|(name, _, value)| (name.into(), value));
        self.constants = Some(Arc::new(RwLock::new(convert::map(constants))));
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Move> {
        if self.constants.is_none() {
            self.begin(0, self.budget)?;
        }
        self.host.state().past = game.positions().to_vec();
        let mut global = self.engine.new_global_runtime_state();
        global.lib.push(AsRef::<Arc<rhai::Module>>::as_ref(&*self.ast).clone());
        global.source = Some(self.script.name().into());
        global.constants = self.constants.clone();
        let mut this = self.this.take();
        let context = NativeCallContext::new_with_all_fields(&self.engine, "choose", None, &global, Position::NONE);
        let chosen = self.metered(self.budget, || {
            context.call_fn_raw("choose", true, true, &mut [&mut this, &mut Dynamic::from(game.position().clone())])
        });
        self.this = this;
        // A built-in player always moves, however small the budget.
        if self.script.is_built_in() && matches!(chosen, Err(Error::BudgetSpent)) {
            (self.output.listener)(Event::RanOutOfBudget);
            return game.position().first_move();
        }
        chosen?
            .flatten()
            .try_cast_result()
            .map_err(|other| convert::mismatch("what `choose` returns", "a move", &other))
    }
}

/// A console that can only print, and only so much.
struct Output {
    listener: Listener,
    printed: Printed,
}

impl Console for Output {
    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        self.printed.admit(bytes, |line| (self.listener)(Event::Printed(line)));
        Ok(())
    }

    fn notice(&self, line: &str) {
        let _ = self.write(format!("{line}\n").as_bytes());
    }

    fn ask(&self, _: &str) -> io::Result<Option<String>> {
        Err(io::Error::other(invalid!("a strategy cannot ask questions")))
    }
}
