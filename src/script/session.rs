//! Running a script from its start to its end.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use rhai::{AST, Dynamic, Engine, Scope};

use super::bindings::{TRUSTED, register};
use super::compile::compile;
use super::host::Host;
use super::imports::Imports;
use super::params::{self, Param};
use super::runtime::Selection;
use super::{Runtime, Script, engine, failure, strategy, values};
use crate::error::{invalid, quoted, suggestion};
use crate::format::Folders;
use crate::lab::{Checkpoint, sort_by};
use crate::{Random, Result, parallel};

impl Runtime {
    /// Runs a script to its end.
    pub fn run(&self, script: &Script) -> Result<()> {
        parallel::with_deep_stack(|| {
            let mut session = Session::new(self, script);
            let _value = session.run(script)?;
            match (self.selection, session.host.sweeps.load(Ordering::Relaxed)) {
                (Selection::Trial { call, .. }, sweeps) if call > sweeps => {
                    Err(invalid!("there is no sweep {call}: the script ran to its end, and had {sweeps}"))
                }
                _ => Ok(()),
            }
        })
    }

    pub(crate) fn outline(&self, script: &Script) -> Result<Outline> {
        let (ast, params) = Session::new(self, script).compile(script)?;
        Ok(Outline { params, is_strategy: strategy::is_strategy(&ast) })
    }
}

/// What can be told of a script without running it.
pub struct Outline {
    pub params: Vec<Param>,
    pub is_strategy: bool,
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
        let host = Host::new(runtime.for_one_run(), main.folder.clone().unwrap_or_default());
        host.rule_folders.get_or_init(|| Folders::starting_with(&host.home));
        let mut engine = engine::harmless(&host);
        register(&mut engine, &TRUSTED);
        engine.set_module_resolver(Imports::new(host.clone()));
        for extend in &host.runtime.extensions {
            extend(&mut engine);
        }
        Self { engine, host, scope: Scope::new(), functions: AST::empty() }
    }

    fn compile(&self, script: &Script) -> Result<(AST, Vec<Param>)> {
        let ast = compile(&self.engine, &self.host, script, &self.scope)?;
        let params = params::declared(script, &ast)?;
        Ok((ast, params))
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
        let set = &mut self.host.state().params;
        set.extend(params.iter().map(|param| (param.name.as_str().into(), param.default.clone())));
        for (name, text) in &self.host.runtime.params {
            let hint = || suggestion(name, params.iter().map(|param| param.name.as_str()));
            let param = params
                .iter()
                .find(|param| param.name == *name)
                .ok_or_else(|| invalid!("the script has no parameter {}{}", quoted(name), hint()))?;
            set.insert(name.into(), param.parse(text).map_err(|error| invalid!("the parameter `{name}`: {error}"))?);
        }
        Ok(())
    }

    fn open_checkpoint(&self, script: &Script) -> Result<()> {
        let Runtime { checkpoint: Some(folder), seed, .. } = &self.host.runtime else { return Ok(()) };
        let params = values::to_value(&Dynamic::from_map(self.host.state().params.clone()))?.to_json();
        let checkpoint = Checkpoint::open(folder, script.identity(), params, seed.given(), Random::draw_seed())?;
        seed.adopt(checkpoint.seed());
        self.host.checkpoint.get_or_init(|| checkpoint);
        Ok(())
    }

    /// Runs a script, and prints the value of its last statement if it has one.
    pub fn run_and_print(&mut self, script: &Script) -> Result<()> {
        let value = self.run(script)?;
        if value.is_unit() {
            return Ok(());
        }
        let printed = self.engine.run_with_scope(Scope::new().push_dynamic("value", value), "print(value)");
        match self.host.take_ending() {
            Some(ending) => ending,
            None => printed.map_err(|error| failure::explain(&self.engine, &self.host, "", *error)),
        }
    }

    /// The names of the variables, functions and properties that there are.
    pub fn names(&self) -> Vec<String> {
        let registered = failure::function_names(&self.engine);
        let mut names: Vec<&str> = registered.iter().map(|name| name.trim_start_matches("get$")).collect();
        for (variable, ..) in self.scope.iter_raw() {
            names.push(variable);
        }
        for function in self.functions.iter_functions() {
            names.push(function.name);
        }
        sort_by(&mut names, Ord::cmp);
        names.dedup();
        let is_typable = |name: &&str| name.starts_with(char::is_alphabetic) && !name.contains('$');
        names.into_iter().filter(is_typable).map(String::from).collect()
    }
}
