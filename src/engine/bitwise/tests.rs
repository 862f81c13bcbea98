//! Every instruction set, tiling and thread count that this machine can run, against the oracle.

#[allow(dead_code, reason = "the integration tests use the rest")]
#[path = "../../../tests/suite/oracle.rs"]
mod oracle;

use oracle::{BOUNDARIES, Rows, neighbors, scramble};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::kernel::Kernel;
use super::layout::{Layout, MAX_HEIGHT};
use super::{Blocks, Bounded, Unbounded};
use crate::engine::levels;
use crate::engine::stepper::{PatternStepper, Stepper};
use crate::grid::NEIGHBORS;
use crate::{Board, Cell, Pattern, Rule};

type Next = Box<dyn Fn([char; 9]) -> char>;

/// A rule of each compiled form, made for the engine and for the oracle from the same table.
fn rule(family: usize, seed: u64, b0: bool) -> (Rule, Next) {
    let toss = move |case: u32, sides: u64| if case == 0 { u64::from(b0) } else { scramble(seed, case.into()) % sides };
    let symbol = |state: u64| ['-', 'X', 'O', '-'][state as usize];
    match family {
        0 => (Rule::CONWAY, Box::new(oracle::life)),
        1 => (Rule::IMMIGRATION, Box::new(oracle::life)),
        2 => (
            Rule::from_counts(|alive, n| toss(u32::from(alive) * 9 + n, 2) == 1),
            Box::new(move |nine| symbol(toss(u32::from(nine[4] == 'X') * 9 + neighbors(nine, 'X'), 2))),
        ),
        3 => {
            let squares = [&NEIGHBORS[..4], &[(0, 0)], &NEIGHBORS[4..]].concat();
            let rule = Rule::from_3x3(|c| {
                toss(squares.iter().fold(0, |case, &(r, k)| 2 * case + u32::from(c.get(r, k))), 2) == 1
            });
            (
                rule,
                Box::new(move |nine| symbol(toss(nine.iter().fold(0, |case, &c| 2 * case + u32::from(c == 'X')), 2))),
            )
        }
        _ => {
            let next = move |cell: char, xs, os| symbol(toss("-XO".find(cell).unwrap() as u32 * 81 + xs * 9 + os, 4));
            let rule =
                Rule::from_two_color(|cell, xs, os| next(cell.symbol(), xs, os).to_string().parse::<Cell>().unwrap());
            (rule, Box::new(move |nine| next(nine[4], neighbors(nine, 'X'), neighbors(nine, 'O'))))
        }
    }
}

fn mix(rule: &Rule) -> &'static str {
    if rule.colors() == 2 { "---XO" } else { "--X" }
}

fn board(rows: &Rows) -> Board {
    format!("{} {}\n{}", rows.len(), rows[0].len(), oracle::text(rows)).parse().unwrap()
}

/// Runs `start` every way there is, and compares after each of the `legs`.
fn check_bounded(start: &Rows, boundary: &str, rule: &Rule, next: &Next, legs: &[u64]) {
    let mut rows = start.clone();
    let leg = |&generations: &u64| {
        (0..generations).for_each(|_| rows = oracle::step(&rows, boundary, next));
        board(&rows)
    };
    let (start, expected): (_, Vec<_>) = (board(start), legs.iter().map(leg).collect());
    for level in levels() {
        let kernel = Kernel { level, rule: rule.clone() };
        for height in [2 * kernel.lanes(), MAX_HEIGHT] {
            for threads in [None, Some(1), Some(2), Some(3)] {
                let layout = Layout::new(kernel.clone(), boundary.parse().unwrap(), start.rows(), start.cols(), height);
                let mut running = Bounded::with_layout(start.grid(), layout).unwrap();
                for (&generations, expected) in legs.iter().zip(&expected) {
                    running.advance(generations, |_| threads).unwrap();
                    assert!(
                        running.cells().unwrap() == *expected.grid(),
                        "{level:?} {height} {threads:?} {boundary} {rule}"
                    );
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn boards_of_any_size_follow_any_rule(
        height in prop_oneof![1..10usize, 1..300usize],
        width in prop_oneof![1..10usize, 62..67usize, 1..200usize],
        family in 0..5usize, seed: u64, b0: bool,
    ) {
        let (rule, next) = rule(family, seed, b0);
        for boundary in BOUNDARIES {
            check_bounded(&oracle::random(height, width, mix(&rule), seed), boundary, &rule, &next, &[1, 2, 5]);
        }
    }

    #[test]
    fn patterns_follow_any_rule_anywhere(family in 0..5usize, seed: u64, top in -40..40i64, left in -70..70i64) {
        let (rule, next) = rule(family, seed, false);
        let start = board(&oracle::random(12, 12, mix(&rule), seed)).to_pattern().unwrap().shifted(top, left).unwrap();
        let plane = |pattern: &Pattern| pattern.cells().map(|(r, c, cell)| ((r, c), cell.symbol())).collect();
        let mut all: Vec<_> =
            levels().into_iter().map(|level| Unbounded::with_kernel(start.cell_set().unwrap(), Kernel { level, rule: rule.clone() }).unwrap()).collect();
        let mut expected = plane(&start);
        for _ in 0..if family < 2 { 150 } else { 12 } {
            expected = oracle::step_plane(&expected, &next);
            for running in &mut all {
                running.step(1).unwrap();
                assert_eq!(plane(&Pattern::from_set(running.cells().unwrap())), expected);
                assert_eq!(running.population(), expected.len() as u64);
            }
        }
    }
}

#[test]
fn every_tiny_size_is_right() {
    let (rule, next) = rule(3, 7, false);
    for (height, width) in (1..=70).flat_map(|height| [1, 2, 3, 64, 65].map(|width| (height, width))) {
        for boundary in BOUNDARIES {
            check_bounded(&oracle::random(height, width, "-X", 5), boundary, &rule, &next, &[2]);
        }
    }
}

#[test]
fn sleeping_tiles_wake_across_seams_edges_and_corners() {
    for (seed, (height, width)) in (0..).zip([(256, 192), (261, 130), (131, 257), (700, 70)]) {
        let (rule, next) = rule(seed as usize % 2, 0, false);
        // Patches of soup on the corners and here and there, with quiet between them for gliders to cross.
        let mut rows = oracle::random(height, width, mix(&rule), seed);
        for (r, row) in rows.iter_mut().enumerate() {
            for (c, cell) in row.iter_mut().enumerate() {
                let (down, across) = ((r + 6) % height / 12, (c + 6) % width / 12);
                if down + across > 0 && !scramble(seed, (down * 100 + across) as u64).is_multiple_of(25) {
                    *cell = '-';
                }
            }
        }
        for boundary in BOUNDARIES {
            check_bounded(&rows, boundary, &rule, &next, &[1, 30, 131, 140]);
        }
    }
}

#[test]
fn a_lone_glider_wakes_what_it_flies_into() {
    let (rule, next) = rule(0, 0, false);
    for (flip_rows, flip_cols, width) in
        [(false, false, 128), (false, true, 128), (true, false, 130), (true, true, 4170)]
    {
        let mut rows = vec![vec!['-'; width]; if width > 200 { 20 } else { 128 }];
        let (bottom, right) = (rows.len() - 1, width - 1);
        for (r, c) in [(5, 6), (6, 5), (7, 5), (7, 6), (7, 7)].map(|(r, c)| (12 - r, c)) {
            rows[if flip_rows { bottom - r } else { r }][if flip_cols { right - c } else { c }] = 'X';
        }
        for boundary in BOUNDARIES {
            check_bounded(&rows, boundary, &rule, &next, &[20, 40, if width > 200 { 1 } else { 240 }]);
        }
    }
}

#[test]
fn a_strobing_background_sleeps_correctly() {
    let rule: Rule = "B0123/S1".parse().unwrap();
    let next: Next =
        Box::new(|nine| if matches!((nine[4], neighbors(nine, 'X')), ('-', 0..=3) | ('X', 1)) { 'X' } else { '-' });
    let mut rows = vec![vec!['-'; 200]; 300];
    rows[150][60..66].fill('X');
    for boundary in BOUNDARIES {
        check_bounded(&rows, boundary, &rule, &next, &[1, 1, 1, 30]);
    }
}

#[test]
fn the_middle_of_a_block_is_right_for_eight_generations() {
    for (level, family) in levels().into_iter().flat_map(|level| [0, 2, 3].map(|family| (level, family))) {
        let (rule, next) = rule(family, 11, false);
        let blocks = Blocks::with_kernel(Kernel { level, rule });
        let quarter = |rows: &Rows, top: usize, left: usize| {
            let mut quarter = [0; 16];
            for (row, col) in (0..256).map(|at| (at / 16, at % 16)) {
                quarter[blocks.place(row)] |= u16::from(rows[top + row][left + col] == 'X') << col;
            }
            quarter
        };
        let mut rows = oracle::random(32, 32, "--X", 3);
        let quadrants = [(0, 0), (0, 16), (16, 0), (16, 16)].map(|(top, left)| quarter(&rows, top, left));
        for generations in 0..=8 {
            let mut middle = None;
            blocks.lend(&mut |step| middle = Some(step(quadrants.each_ref(), generations)));
            assert_eq!(middle, Some(quarter(&rows, 8, 8)), "{level:?} {family} {generations}");
            rows = oracle::step(&rows, "classic", &next);
        }
    }
}
