//! The library and the program, used as their users use them. It is one binary, to link only once.

mod boards;
mod formats;
mod oracle;
mod patterns;
mod rules;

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

fn board(rows: &oracle::Rows) -> lifeloom::Board {
    format!("{}\n{}\n{}", rows.len(), rows[0].len(), oracle::text(rows)).parse().unwrap()
}

const EXAMPLE: &str = "---X--X\n-X--X--\n-----XX\nX-X-X--\n-----XX";
