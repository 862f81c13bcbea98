//! Running Rhai scripts, with a console and functions of your own if you like.
//!
//! ```
//! use std::sync::Arc;
//!
//! use lifeloom::script::{Recorder, Runtime, Script};
//!
//! let console = Arc::new(Recorder::new(["glider"]));
//! let script = Script::new("count", r#"print(double(pattern(ask("Which?")).population))"#);
//! Runtime::new(console.clone())
//!     .with_extension(|engine| {
//!         engine.register_fn("double", |n: i64| 2 * n);
//!     })
//!     .run(&script)?;
//! assert_eq!(console.output(), "10\n");
//! # Ok::<(), lifeloom::Error>(())
//! ```

mod answers;
mod bindings;
mod captures;
mod changing;
mod compile;
mod console;
mod constants;
mod convert;
mod corrections;
mod current;
mod engine;
mod exploring;
mod failure;
mod fields;
mod folder;
mod host;
mod imports;
mod input_log;
mod lint;
mod params;
mod questions;
#[cfg(test)]
mod reference;
mod runtime;
mod seed;
mod session;
mod source;
mod strategy;
mod syntax_tree;
mod trials;
mod values;

pub use console::{Console, Recorder};
/// The Rhai that scripts run on, for writing extensions.
pub use rhai;
pub use runtime::Runtime;
pub(crate) use source::BUILT_IN;
pub use source::Script;
pub(crate) use {
    answers::{parse_density, parse_path},
    params::Param,
    questions::{ask_to_overwrite, overwrite_question},
    runtime::Selection,
    seed::Seed,
    session::{Outline, Session},
    strategy::{Entry, seat, serve, short_names},
};

/// The result of a function that scripts call.
type Fallible<T = ()> = Result<T, Box<rhai::EvalAltResult>>;
