//! Every instruction set and every way of following a diagram, against a closure that is called for each cell.

#[path = "../../../tests/suite/state_oracle.rs"]
mod oracle;

use std::sync::Arc;

use oracle::{Ask, RandomRule, Rows};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Bounded;
use super::program::Program;
use crate::engine::levels;
use crate::engine::stepper::{Noise, Stepper};
use crate::{Around, Board, Rule, RuleBuilder, World};

impl Ask for Around {
    fn at(&mut self, rows: i64, cols: i64) -> u8 {
        self.at(rows, cols)
    }

    fn count(&mut self, states: &[u8]) -> u32 {
        self.count(states.iter().copied())
    }

    fn sum(&mut self) -> u32 {
        self.sum()
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.chance(probability)
    }
}

fn compiled(random: &RandomRule) -> Rule {
    let builder = RuleBuilder::new(random.states).shape(random.shape.parse().unwrap()).radius(random.radius as usize);
    builder.build(|around| random.next(around)).unwrap()
}

fn board(rows: &Rows, rule: &Rule) -> Board {
    let mut board = Board::new(rows.len(), rows[0].len()).unwrap().with_rule(rule.clone()).unwrap();
    for (row, states) in rows.iter().enumerate() {
        states.iter().enumerate().for_each(|(col, &state)| board.set_state(row, col, state).unwrap());
    }
    board
}

fn after(random: &RandomRule, rows: &Rows, boundary: &str, generations: u64) -> Rows {
    let step = |rows, generation| oracle::step(&rows, boundary, &random.offsets, (7, generation), &|c| random.next(c));
    (0..generations).fold(rows.clone(), step)
}

/// Runs a board as a user would, from a file, and in every way that the engine has.
fn check_bounded(random: &RandomRule, rows: &Rows, boundary: &str, generations: u64) {
    let rule = compiled(random);
    let start = board(rows, &rule).with_boundary(boundary.parse().unwrap()).with_noise(7);
    let expected = board(&after(random, rows, boundary, generations), &rule);
    let saved: Board = World::from(start.after(1).unwrap()).to_text(crate::Format::Rle).unwrap().parse().unwrap();
    assert_eq!(*saved.rule(), rule);
    assert!(saved.after(generations - 1).unwrap() == expected, "{boundary} {rule}");

    let automaton = rule.automaton().unwrap();
    let mut programs = Vec::from_iter([0, 5000].map(|cost| Program::new(&automaton, &automaton.diagram, cost)));
    programs.extend(automaton.canonical.as_ref().map(|canonical| Program::as_tree(&automaton, canonical)));
    for (method, program) in programs.into_iter().map(Arc::new).enumerate() {
        for level in levels() {
            let noise = Noise { seed: 7, generation: 0 };
            let mut running = Bounded::with_program(start.grid(), program.clone(), start.boundary(), noise).unwrap();
            running.run.level = level;
            running.run.wave_bytes = 1;
            running.step(generations).unwrap();
            assert!(running.cells().unwrap() == *expected.grid(), "{level:?} {method} {boundary} {rule}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn boards_of_any_size_follow_any_rule(
        (height, width) in prop_oneof![(1..8usize, 1..8usize), (1..70usize, 1..70usize), (1..4usize, 500..1100usize)],
        seed: u32, has_chance: bool, is_quiet: bool, filled in prop_oneof![Just(1000usize), 1..5usize],
    ) {
        let random = RandomRule::new(seed.into(), 1, has_chance, is_quiet);
        for boundary in ["classic", "doughnut", "mirror"] {
            check_bounded(&random, &random.soup(height, width, filled), boundary, 4);
        }
    }

    #[test]
    fn wide_neighborhoods_cross_any_boundary(
        (height, width) in prop_oneof![(1..8usize, 1..8usize), (30..140usize, 1..9usize), (1..3usize, 500..560usize)],
        radius in prop_oneof![2..4i64, 2..12i64], seed: u32, has_chance: bool, boundary in 0..3usize,
    ) {
        let random = RandomRule::new(seed.into(), radius, has_chance, false);
        check_bounded(&random, &random.soup(height, width, 1000), ["classic", "doughnut", "mirror"][boundary], 2);
    }

    #[test]
    fn patterns_follow_any_rule(radius in 1..4i64, seed: u32, top in -40..40i64, left in -70..70i64) {
        const GENERATIONS: u64 = 4;
        let random = RandomRule::new(seed.into(), radius, false, true);
        let rule = compiled(&random);
        // A doughnut with room for all that can grow is like the plane.
        let reach = radius * GENERATIONS as i64;
        let side = 6 + 2 * reach;
        let rows = random.soup(side as usize, side as usize, 6);
        let pattern = board(&rows, &rule).to_pattern().unwrap().shifted(top, left).unwrap().after(GENERATIONS).unwrap();
        let expected = after(&random, &rows, "doughnut", GENERATIONS);
        let mut population = 0;
        for (row, col) in (-reach..6 + reach).flat_map(|row| (-reach..6 + reach).map(move |col| (row, col))) {
            let state = expected[row.rem_euclid(side) as usize][col.rem_euclid(side) as usize];
            prop_assert_eq!(pattern.state(top + row, left + col), state);
            population += u64::from(state > 0);
        }
        prop_assert_eq!(pattern.population(), population);
    }
}

#[test]
fn a_wave_reads_no_cell_that_an_earlier_one_has_changed() {
    for (seed, radius, height) in [(1, 1, 200), (2, 5, 162), (3, 2, 129)] {
        let random = RandomRule::new(seed, radius, false, false);
        for boundary in ["classic", "doughnut", "mirror"] {
            check_bounded(&random, &random.soup(height, 9, 1000), boundary, 3);
        }
    }
}

#[test]
fn threads_change_nothing() {
    let random = RandomRule::new(3, 1, true, false);
    let rule = compiled(&random);
    let rows = random.soup(300, 600, 1000);
    let expected = board(&after(&random, &rows, "doughnut", 2), &rule);
    let start = board(&rows, &rule).with_boundary(crate::Boundary::Doughnut).with_noise(7);
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(pool.install(|| start.after(2)).unwrap() == expected, "{threads}");
    }
}

#[test]
fn a_run_that_goes_quiet_takes_every_generation_and_costs_the_same_on_threads() {
    // The crowd dies at once, and leaves a few cells to go on with.
    let soup = Board::soup(600, 600, 0.9, &mut crate::Random::new(1)).unwrap();
    let start = soup.with_rule("23/3/4".parse().unwrap()).unwrap();
    let run = |threads, generations| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let meter = crate::budget::Meter::start();
            (start.after(generations).unwrap(), meter.spent())
        })
    };
    let mut expected = start.clone();
    for generations in 1..8 {
        expected = expected.after(1).unwrap();
        let (board, cost) = run(2, generations);
        assert!(board == expected, "{generations}");
        assert_eq!(cost, run(1, generations).1);
    }
    assert!((1..20).contains(&expected.population()));
}
