//! Strategies written in Rhai, which are strangers' code.
//!
//! A [`sandbox`] keeps one from files, the clock and endless loops. Rhai's limits do not stop a
//! script that sets out to hang or exhaust its process, so a [`worker`] gives it a process of its own.

mod entry;
mod event;
mod parameters;
mod player;
mod sandbox;
mod seating;
mod standing;
mod worker;

pub use entry::{Entry, short_names};
pub use sandbox::is_strategy;
pub use seating::seat;
pub use worker::serve;
