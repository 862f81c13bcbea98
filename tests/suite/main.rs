//! The library and the program, used as their users use them. It is one binary, to link only once.

#[rustfmt::skip]
#[path = "../stored/api.rs"]
mod api;
#[rustfmt::skip]
#[path = "../stored/api_states.rs"]
mod api_states;
#[rustfmt::skip]
#[path = "../stored/api_far.rs"]
mod api_far;
#[rustfmt::skip]
#[path = "../stored/api_arena.rs"]
mod api_arena;
mod boards;
mod charts;
#[cfg(feature = "cli")]
mod cli;
mod dialogue;
mod far;
mod formats;
mod fuzzed;
mod game;
mod layers;
mod macrocell;
mod measures;
mod objects;
mod oracle;
mod patterns;
mod pictures;
mod promises;
mod rhai;
mod rule_files;
mod rules;
mod scripts;
mod search;
mod states;
mod tables;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lifeloom::script::{Recorder, Runtime, Script};
use proptest::test_runner::{Config, RngSeed};

/// Property tests draw the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Asserts that a text holds each of some pieces.
#[track_caller]
fn assert_has(text: impl ToString, pieces: &[&str]) {
    let text = text.to_string();
    for piece in pieces {
        assert!(text.contains(piece), "no {piece:?} in:\n{text}");
    }
}

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

fn board(rows: &oracle::Rows) -> lifeloom::Board {
    format!("{}\n{}\n{}", rows.len(), rows[0].len(), oracle::text(rows)).parse().unwrap()
}

/// A pattern's cells as the oracle keeps them.
fn plane(pattern: &lifeloom::Pattern) -> oracle::Plane {
    pattern.cells().map(|(row, col, cell)| ((row, col), cell.to_string().parse().unwrap())).collect()
}

/// Runs some code with the seed 1, and returns what it printed or else its error.
fn eval(code: &str) -> Result<String, String> {
    let console = Arc::new(Recorder::default());
    let outcome = Runtime::new(console.clone()).with_seed(1).run(&Script::new("test", code));
    outcome.map(|()| console.output().trim_end().to_owned()).map_err(|error| error.to_string())
}

/// Runs some code with no seed, and returns its notices.
#[track_caller]
fn notices(code: &str) -> String {
    let console = Arc::new(Recorder::default());
    Runtime::new(console.clone()).run(&Script::new("test", code)).unwrap_or_else(|error| panic!("{error}"));
    console.notices()
}

#[track_caller]
fn printed(code: &str) -> String {
    eval(code).unwrap_or_else(|error| panic!("{error}"))
}

/// What the oracle says that a transcript of these generations is.
fn transcript(generations: &[oracle::Rows]) -> String {
    generations.iter().enumerate().map(|(number, rows)| format!("{number}\n{}\n", oracle::text(rows))).collect()
}

const EXAMPLE: &str = "---X--X\n-X--X--\n-----XX\nX-X-X--\n-----XX";
