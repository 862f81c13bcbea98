//! Setting up Rhai with what every script gets. A strategy gets no more, and a session adds the rest.

use std::sync::{Arc, LazyLock};

use rhai::packages::{Package, StandardPackage};
use rhai::{Dynamic, Engine, FuncRegistration, Module};

use super::bindings::{HARMLESS, register};
use super::host::Host;
use super::{Fallible, constants, corrections};
use crate::error::{invalid, printable};
use crate::{World, limits};

static STANDARD: LazyLock<Arc<Module>> = LazyLock::new(|| StandardPackage::new().as_shared_module());
static CORRECTIONS: LazyLock<Arc<Module>> = LazyLock::new(|| corrections::module().into());

/// Hides what Rhai's standard package has for telling and passing time.
static NO_CLOCK: LazyLock<Arc<Module>> = LazyLock::new(|| {
    fn refuse() -> Fallible {
        Err(invalid!("a strategy has no clock and cannot sleep; see `game.budget_left`").into())
    }
    let mut module = Module::new();
    FuncRegistration::new("timestamp").with_volatility(true).set_into_module(&mut module, refuse);
    FuncRegistration::new("sleep").with_volatility(true).set_into_module(&mut module, |_: i64| refuse());
    FuncRegistration::new("sleep").with_volatility(true).set_into_module(&mut module, |_: f64| refuse());
    module.into()
});

/// An engine that can compute and print, and touch nothing else.
pub fn harmless(host: &Arc<Host>) -> Engine {
    let mut engine = Engine::new_raw();
    engine.register_global_module(STANDARD.clone()).register_global_module(CORRECTIONS.clone());
    register(&mut engine, &HARMLESS);
    // Each call of a method looks for this name in every module, and the engine's own comes first.
    engine.register_type_with_name::<World>("World");
    engine.set_default_tag(Dynamic::from(host.clone()));
    // The defaults differ between debug and release builds.
    engine.set_max_call_levels(limits::CALLS).set_max_expr_depths(limits::NESTING, limits::NESTING);
    // The interner is one lock that every trial would wait on.
    engine.set_max_strings_interned(0);

    let own = host.clone();
    engine.on_progress(move |_| (!own.tick()).then_some(Dynamic::UNIT));
    let own = host.clone();
    engine.on_print(move |text| {
        let text = if own.console().is_screen() { &printable(text) } else { text };
        // A failure ends the script at its next operation.
        let _ = own.output(|out| writeln!(out, "{text}"));
    });
    let own = host.clone();
    engine.on_debug(move |text, _, _| own.notice(text));
    let own = host.clone();
    #[allow(deprecated, reason = "Rhai marks this as volatile, not as going away")]
    engine.on_var(move |name, index, context| {
        // Rhai gives an index to each variable that it has seen declared.
        let may_change = |name: &str| own.state().changed_names.contains(name);
        Ok(if index == 0 { constants::find(name, &context, may_change) } else { None })
    });
    engine
}

/// Rhai's limits on data make every push onto an array walk all of it, so they are only for when
/// nothing else caps the memory.
pub fn for_strategy(host: &Arc<Host>, limit_data: bool) -> Engine {
    let mut engine = harmless(host);
    engine.register_global_module(NO_CLOCK.clone());
    engine.disable_symbol("eval").disable_symbol("import");
    if limit_data {
        engine.set_max_string_size(1 << 20).set_max_array_size(1 << 20).set_max_map_size(1 << 20);
    }
    engine
}
