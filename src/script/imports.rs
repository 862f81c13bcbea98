//! `import`: from beside the importing script, or else a built-in one.

use std::path::Path;
use std::sync::Arc;

use rhai::{Engine, EvalAltResult, GlobalRuntimeState, Module, ModuleResolver, Position, Scope};

use super::compile::compile;
use super::host::Host;
use super::{Fallible, Script, failure};
use crate::error::invalid;
use crate::lab::Input;
use crate::limits;

thread_local!(static DEPTH: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

pub struct Imports(Arc<Host>);

impl Imports {
    pub fn new(host: Arc<Host>) -> Self {
        Self(host)
    }

    fn import(&self, engine: &Engine, global: &mut GlobalRuntimeState, name: &str) -> Fallible<Arc<Module>> {
        let host = &self.0;
        if DEPTH.get() >= limits::NESTING {
            return Err(invalid!(
                "imports are nested more than {} deep; do two scripts import each other?",
                limits::NESTING
            )
            .into());
        }
        let folder = global.source().and_then(|importer| host.state().scripts.get(importer)?.folder.clone());
        let script = Script::imported(folder.as_deref(), name)?;
        let path = Path::new(script.name());
        let from_home = path.strip_prefix(&host.home).unwrap_or(path);
        host.note_input(Input::Import(from_home.display().to_string()), script.identity());
        let ast = compile(engine, host, &script, &Scope::new()).map_err(failure::placed)?;

        // At level 0 its constants count as top-level ones, wherever the `import` stands.
        let level = std::mem::take(&mut global.scope_level);
        DEPTH.set(DEPTH.get() + 1);
        let module = Module::eval_ast_as_new_raw(engine, &mut Scope::new(), global, &ast);
        DEPTH.set(DEPTH.get() - 1);
        global.scope_level = level;
        // Rhai looks for a closure where it is called, so the importer must know those that the module hands out.
        let closures = ast.clone_functions_only_filtered(|_, _, _, name, _| name.starts_with("anon$"));
        global.lib.push(AsRef::<Arc<Module>>::as_ref(&closures).clone());
        Ok(module
            .map_err(|error| EvalAltResult::ErrorInModule(script.name().to_owned(), error, Position::NONE))?
            .into())
    }
}

impl ModuleResolver for Imports {
    fn resolve(
        &self,
        engine: &Engine,
        importer: Option<&str>,
        name: &str,
        position: Position,
    ) -> Fallible<Arc<Module>> {
        let mut global = engine.new_global_runtime_state();
        global.source = importer.map(Into::into);
        self.resolve_raw(engine, &mut global, &mut Scope::new(), name, position)
    }

    fn resolve_raw(
        &self,
        engine: &Engine,
        global: &mut GlobalRuntimeState,
        _: &mut Scope<'_>,
        name: &str,
        position: Position,
    ) -> Fallible<Arc<Module>> {
        self.import(engine, global, name).map_err(|mut error| {
            error.set_position(position);
            error
        })
    }
}
