//! Errors on their way into Rhai, and out of it again with the source line.

use std::fmt::Display;

use rhai::{Dynamic, Engine, EvalAltResult, Position};

use super::host::Host;
use super::{Script, constants};
use crate::error::{SyntaxError, invalid, printable, suggestion};
use crate::{Error, limits};

impl From<Error> for Box<EvalAltResult> {
    fn from(error: Error) -> Self {
        Box::new(match error {
            Error::Interrupted | Error::BudgetSpent => EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE),
            other => EvalAltResult::ErrorRuntime(other.to_string().into(), Position::NONE),
        })
    }
}

/// An error at a place in a script.
pub fn at(script: &Script, position: Position, message: impl Display) -> Error {
    match position.line() {
        Some(line) => {
            SyntaxError::new(script.name(), script.text(), line, position.position().unwrap_or(1).max(1), message)
                .into()
        }
        None => invalid!("{}", printable(&format!("{}: {message}", script.name()))),
    }
}

/// Finds the innermost place that an error passed through, starting in the script called `name`.
pub fn explain(engine: &Engine, host: &Host, name: &str, mut error: EvalAltResult) -> Error {
    let mut name = name.to_owned();
    // The script and the position of the innermost place so far.
    let mut place = (name.clone(), Position::NONE);
    loop {
        if !error.position().is_none() {
            place = (name.clone(), error.position());
        }
        match error {
            EvalAltResult::ErrorInFunctionCall(_, source, inner, _)
            | EvalAltResult::ErrorInModule(source, inner, _) => {
                if host.state().scripts.contains_key(&source) {
                    name = source;
                }
                error = *inner;
            }
            // It already has its place: it comes from a trial, or from compiling an import.
            EvalAltResult::ErrorSystem(_, cause) if cause.is::<Error>() => {
                return *cause.downcast().expect("the type was just checked");
            }
            _ => break,
        }
    }
    let is_thrown = matches!(error, EvalAltResult::ErrorRuntime(..));
    let message = message(engine, error);
    match host.state().scripts.get(&place.0) {
        // What a built-in script throws is about its input, and its source would be a distraction.
        Some(script) if !script.is_built_in() || !is_thrown => at(script, place.1, message),
        _ => invalid!("{}", printable(&message)),
    }
}

/// Carries an error that has its place through Rhai, past any `try`.
pub fn placed(error: Error) -> Box<EvalAltResult> {
    EvalAltResult::ErrorSystem(String::new(), Box::new(error)).into()
}

/// What went wrong, without where.
pub fn message(engine: &Engine, mut error: EvalAltResult) -> String {
    error.clear_position();
    match error {
        EvalAltResult::ErrorRuntime(thrown, _) => thrown.to_string(),
        EvalAltResult::ErrorStackOverflow(_) => format!("calls are nested more than {} deep", limits::CALLS),
        EvalAltResult::ErrorTerminated(..) => Error::BudgetSpent.to_string(),
        EvalAltResult::Exit(..) => {
            "`exit` was called where a result was due; a strategy must return a move, and a trial a map".to_owned()
        }
        EvalAltResult::ErrorVariableNotFound(name, at) => {
            EvalAltResult::ErrorVariableNotFound(constants::as_written(&name), at).to_string()
        }
        EvalAltResult::ErrorNonPureMethodCallOnConstant(name, _) => {
            let other = if name.starts_with("sort") { "order" } else { "after" };
            format!(
                "`{name}` would change a read-only value: a constant, or what a trial captures; use `{other}`, or copy it with `let`"
            )
        }
        EvalAltResult::ErrorAssignmentToConstant(name, _) => {
            format!("`{name}` is read-only: it is a constant, or a trial captures it")
        }
        EvalAltResult::ErrorDataRace(..) => {
            "a closure cannot use the variable that its own chain of calls begins with; split the chain with `let`"
                .to_owned()
        }
        EvalAltResult::ErrorFunctionNotFound(call, _) if call.starts_with("anon$") => {
            "the closure has the wrong number of parameters: it needs one for each value it is given, used or not"
                .to_owned()
        }
        EvalAltResult::ErrorFunctionNotFound(call, _) => no_such_function(engine, &call),
        EvalAltResult::ErrorDotExpr(text, _) if text.starts_with("Unknown property") => {
            no_such_property(engine, text.split('\'').nth(1).unwrap_or_default())
        }
        other => other.to_string(),
    }
}

/// `call` is a name and the types of its arguments, as in `step (World, f64)`.
fn no_such_function(engine: &Engine, call: &str) -> String {
    let call = call.replace("&str | ImmutableString | String", "string").replace("i64", "int").replace("f64", "float");
    let (name, types) = call.split_once(' ').unwrap_or((&call, ""));
    let names = function_names(engine);
    if names.iter().any(|known| known == name) {
        format!("`{name}` does not take these arguments: {}", types.trim())
    } else if names.contains(&format!("get${name}")) {
        format!("`{name}` is a property: write it without `()`")
    } else {
        let hint = suggestion(name, names.iter().map(|known| known.trim_start_matches("get$")));
        format!("there is no function `{name}`{hint}")
    }
}

fn no_such_property(engine: &Engine, name: &str) -> String {
    let names = function_names(engine);
    if names.iter().any(|known| known == name) {
        return format!("`{name}` is a function: write it with `()`");
    }
    let other_properties = names.iter().filter_map(|known| known.strip_prefix("get$")).filter(|&known| known != name);
    format!("this value has no property `{name}`{}", suggestion(name, other_properties))
}

/// The names of all functions, with `get$` before those of properties.
pub fn function_names(engine: &Engine) -> Vec<String> {
    engine.collect_fn_metadata(None, |function| Some(function.metadata.name.to_string()), true)
}
