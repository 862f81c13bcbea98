use rhai::{AST, Engine, Scope};

use super::host::Host;
use super::{Script, constants, failure, lint};
use crate::Result;

/// Compiles a script, and keeps its text for errors to quote.
pub fn compile(engine: &Engine, host: &Host, script: &Script, scope: &Scope<'_>) -> Result<AST> {
    host.state().scripts.insert(script.name().to_owned(), script.clone());
    // A shebang line becomes a comment of the same length, so that errors keep their places.
    let text = script.text().strip_prefix("#!").map_or_else(|| script.text().to_owned(), |rest| format!("//{rest}"));
    let parse = |text: &str| {
        engine.compile_with_scope(scope, text).map_err(|error| failure::at(script, error.position(), error.err_type()))
    };
    let mut ast = parse(&text)?;
    lint::check(script, &ast)?;
    host.state().changed_names.extend(constants::changed_names(&ast));
    if let Some(text) = constants::unqualified(&text, &ast) {
        ast = parse(&text)?;
    }
    ast.set_source(script.name());
    Ok(ast)
}
