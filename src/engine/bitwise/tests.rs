//! Every instruction set, tiling and thread count that this machine can run, against the oracle.

#[allow(dead_code, reason = "the integration tests use the rest")]
#[path = "../../../tests/suite/oracle.rs"]
mod oracle;

use oracle::{BOUNDARIES, Rows, neighbors, scramble};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::isa::Instructions;
use super::kernel::Kernel;
use super::layout::{Layout, MAX_HEIGHT};
use super::{Blocks, Bounded, Doughnut, Unbounded, dense, while_busy};
use crate::engine::stepper::{BoardStepper, PatternStepper, Stepper};
use crate::grid::{CellSet, CellSetBuilder, NEIGHBORS};
use crate::rule::Compiled;
use crate::{Board, Boundary, Cell, Pattern, Rule};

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
        4 => {
            // The least of a neighborhood's turns and reflections stands for them all.
            let lives = move |nine: [bool; 9]| {
                let case = |way: usize| {
                    (0..9).fold(0, |case, at| {
                        let (r, c) = if way & 4 == 0 { (at / 3, at % 3) } else { (at % 3, at / 3) };
                        let (r, c) = (if way & 2 == 0 { r } else { 2 - r }, if way & 1 == 0 { c } else { 2 - c });
                        2 * case + u32::from(nine[3 * r + c])
                    })
                };
                toss((0..8).map(case).min().unwrap(), 2) == 1
            };
            let rule = Rule::from_3x3(|c| lives(std::array::from_fn(|at| c.get(at as i64 / 3 - 1, at as i64 % 3 - 1))));
            assert!(matches!(&rule.compiled, Compiled::Shapes(shapes, _) if shapes.is_isotropic));
            (rule, Box::new(move |nine| symbol(lives(nine.map(|c| c == 'X')).into())))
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
    for instructions in Instructions::all() {
        let kernel = Kernel { instructions, rule: rule.clone() };
        for height in [2 * kernel.lanes(), MAX_HEIGHT] {
            for threads in [None, Some(1), Some(2), Some(3)] {
                let layout = Layout::new(kernel.clone(), boundary.parse().unwrap(), start.rows(), start.cols(), height);
                let mut running = Bounded::with_layout(start.grid(), layout).unwrap();
                for (&generations, expected) in legs.iter().zip(&expected) {
                    running.advance(generations, |_| threads).unwrap();
                    assert!(
                        running.cells().unwrap() == *expected.grid(),
                        "{instructions:?} {height} {threads:?} {boundary} {rule}"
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
        family in 0..6usize, seed: u64, b0: bool,
    ) {
        let (rule, next) = rule(family, seed, b0);
        for boundary in BOUNDARIES {
            check_bounded(&oracle::random(height, width, mix(&rule), seed), boundary, &rule, &next, &[1, 2, 5]);
        }
    }

    #[test]
    fn woven_boards_follow_any_isotropic_rule(
        (height, width) in prop_oneof![(9..90usize, 1..200usize), (200..1500usize, 1..12usize), (9..14usize, 200..1100usize), (9..11usize, 4000..4400usize)],
        family in prop::sample::select(&[0, 1, 2, 4]), parts in 1..4usize, folds in prop::sample::select(&[1, 2, 4]), ghosts in 1..9usize, has_help: bool, seed: u64, b0: bool,
    ) {
        let (rule, next) = rule(family, seed, b0);
        let width = if seed.is_multiple_of(4) { width.next_multiple_of(128) } else { width };
        let start = oracle::random(height, width, mix(&rule), seed);
        let boundary = BOUNDARIES[scramble(seed, 0) as usize % 3];
        let expected = board(&(0..7).fold(start.clone(), |rows, _| oracle::step(&rows, boundary, &next)));
        for instructions in Instructions::all() {
            let kernel = Kernel { instructions, rule: rule.clone() };
            let cells = dense::run(board(&start).grid(), kernel, boundary.parse().unwrap(), [parts, folds, ghosts], has_help, 7);
            assert!(cells == *expected.grid(), "{instructions:?}");
        }
    }

    #[test]
    fn patterns_follow_any_rule_anywhere(family in 0..6usize, seed: u64, top in prop_oneof![-40..40i64, -114..-96i64, 102..120i64], left in -70..70i64) {
        let (rule, next) = rule(family, seed, false);
        let start = board(&oracle::random(12, 12, mix(&rule), seed)).to_pattern().unwrap().shifted(top, left).unwrap();
        let plane = |pattern: &Pattern| pattern.cells().map(|(r, c, cell)| ((r, c), cell.symbol())).collect();
        let mut all: Vec<_> =
            Instructions::all().flat_map(|instructions| [false, true].map(|is_tall| Unbounded::on_tiles(start.cell_set().unwrap(), Kernel { instructions, rule: rule.clone() }, is_tall))).collect();
        let mut expected = plane(&start);
        // Runs of like steps let tiles sleep, and a step of another length must wake them.
        for leg in 0..if family < 2 { 48 } else { 5 } {
            let generations = [1, 4, 1, 2, 3, 9][scramble(seed, leg / 4) as usize % 6];
            (0..generations).for_each(|_| expected = oracle::step_plane(&expected, &next));
            for running in &mut all {
                running.step(generations).unwrap();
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
    for (instructions, family) in
        Instructions::all().flat_map(|instructions| [0, 2, 3, 4].map(|family| (instructions, family)))
    {
        let (rule, next) = rule(family, 11, false);
        let blocks = Blocks(Kernel { instructions, rule });
        let quarter = |rows: &Rows, top: usize, left: usize| {
            let mut quarter = [0; 16];
            for (row, col) in (0..256).map(|at| (at / 16, at % 16)) {
                quarter[Blocks::place(row)] |= u16::from(rows[top + row][left + col] == 'X') << col;
            }
            quarter
        };
        let mut rows = oracle::random(32, 32, "--X", 3);
        let quadrants = [(0, 0), (0, 16), (16, 0), (16, 16)].map(|(top, left)| quarter(&rows, top, left));
        for generations in 0..=8 {
            let mut middle = None;
            blocks.lend(&mut |step| middle = Some(step(quadrants.each_ref(), generations)));
            assert_eq!(middle, Some(quarter(&rows, 8, 8)), "{instructions:?} {family} {generations}");
            rows = oracle::step(&rows, "classic", &next);
        }
    }
}

#[test]
fn small_doughnuts_wrap_both_ways() {
    for (side, family, seed) in [(32, 0, 1), (64, 0, 2), (32, 2, 3), (32, 2, 4)] {
        let (rule, next) = rule(family, seed, seed == 4);
        let start = oracle::random(side, side, "--X", seed);
        let expected = board(&(0..41).fold(start.clone(), |rows, _| oracle::step(&rows, "doughnut", &next)));
        for instructions in Instructions::all() {
            let mut running = Doughnut::with_kernel(board(&start).grid(), Kernel { instructions, rule: rule.clone() });
            running.step(1).and_then(|()| running.step(40)).unwrap();
            assert!(running.cells().unwrap() == *expected.grid(), "{instructions:?} {side} {rule}");
        }
    }
}

#[test]
fn a_doughnut_stops_just_where_it_falls_asleep() {
    let mut phases = std::collections::HashSet::new();
    for (side, seed) in [32, 64].into_iter().flat_map(|side| (0..24).map(move |seed| (side, seed))) {
        let patch = oracle::random(5, 5, "-X", seed);
        let square =
            |r: usize, c: usize| *patch.get((r + 2) % side).and_then(|row| row.get((c + 2) % side)).unwrap_or(&'-');
        let mut all: Vec<Rows> = vec![(0..side).map(|r| (0..side).map(|c| square(r, c)).collect()).collect()];
        let asleep = (1..=40).find(|&generation| {
            all.push(oracle::step(&all[generation - 1], "doughnut", &oracle::life));
            generation >= 2 && all[generation] == all[generation - 2]
        });
        phases.extend(asleep.map(|generation| (side, generation % 6)));
        for (instructions, stride) in Instructions::all().flat_map(|isa| [1, 3, 13, 39].map(|stride| (isa, stride))) {
            let mut running = Doughnut::with_kernel(board(&all[0]).grid(), Kernel { instructions, rule: Rule::CONWAY });
            running.step(1).unwrap();
            let mut legs = (1..40).step_by(stride as usize);
            let found = legs.find_map(|first| Some(first + running.step_until_asleep(stride).unwrap()? as usize));
            assert_eq!(found, asleep, "{instructions:?} {side} {seed} {stride}");
            assert!(running.cells().unwrap() == *board(all.last().unwrap()).grid());
        }
    }
    assert_eq!(phases.len(), 12, "it must fall asleep at each generation between two looks");
}

#[test]
fn every_neighborhood_has_its_outcome() {
    // All 512 side by side, twice, since the upper and the lower row of a pair are worked out apart.
    let square = |r: usize, c: usize| if r % 5 < 3 && (c / 3) >> (r % 5 * 3 + c % 3) & 1 == 1 { 'X' } else { '-' };
    let rows: Rows = (0..40).map(|r| (0..3 * 512).map(|c| square(r, c)).collect()).collect();
    for family in 0..5 {
        let (rule, next) = rule(family, 5, false);
        check_bounded(&rows, "classic", &rule, &next, &[1]);
    }
}

#[test]
fn a_sprint_lasts_while_the_board_is_busy() {
    let taken = |board: &Board| {
        let sprint = while_busy(board.grid(), &Rule::CONWAY, Boundary::Doughnut, 100).unwrap();
        sprint.map(|(_, taken)| taken)
    };
    let tiled = |cell: fn(usize, usize) -> bool| {
        board(&(0..640).map(|r| (0..1000).map(|c| if cell(r, c) { 'X' } else { '-' }).collect()).collect())
    };
    assert_eq!(taken(&board(&oracle::random(640, 1000, "--X", 1))), Some(100));
    assert_eq!(taken(&tiled(|r, c| r % 10 < 2 && c % 5 < 2 || r % 10 == 5 && c % 5 < 3)), Some(16));
    assert_eq!(taken(&tiled(|r, c| r == 1 && c % 5 < 3)), None);
}

#[test]
fn sprints_that_share_a_pool_give_what_tiles_do_and_keep_to_a_budget() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let check = |boundary: &str| {
        let soup = Board::soup(4100, 4100, 0.375, &mut crate::Random::new(1)).unwrap();
        let (grid, boundary) = (soup.grid(), boundary.parse().unwrap());
        let sprint = || while_busy(grid, &Rule::CONWAY, boundary, 37);
        let mut tiles = Bounded::new(grid, &Rule::CONWAY, boundary).unwrap();
        tiles.step(37).unwrap();
        assert!(pool.install(sprint).unwrap() == Some((tiles.cells().unwrap(), 37)));
        let on_budget = pool.install(|| crate::budget::within(crate::budget::Budget::Work(200_000), sprint));
        assert!(matches!(on_budget, Err(crate::Error::BudgetSpent)));
    };
    std::thread::scope(|scope| BOUNDARIES.into_iter().for_each(|boundary| drop(scope.spawn(move || check(boundary)))));
}

#[test]
fn a_rule_that_tells_left_from_right_is_not_woven() {
    // Its sides have no preference, so turning a neighborhood upright would not change what it does.
    let rule = Rule::from_3x3(|c| c.count() == 3 || c.count() == 1 && c.get(-1, -1));
    let soup = board(&oracle::random(256, 256, "--X", 1));
    let is_woven = |rule: &Rule| while_busy(soup.grid(), rule, Boundary::Mirror, 16).unwrap().is_some();
    assert!(!is_woven(&rule) && is_woven(&"B3/S2-i34q".parse().unwrap()));
}

#[test]
fn ships_in_flight_meet_what_the_oracle_meets() {
    let glider = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];
    let lwss = [(0, 0), (0, 3), (1, 4), (2, 0), (2, 4), (3, 1), (3, 2), (3, 3), (3, 4)];
    let block = [(0, 0), (0, 1), (1, 0), (1, 1)];
    let (mut flown, mut surely_flown) = (0, 0);
    for seed in 0..60 {
        let (rule, next) = rule(seed as usize % 2, 0, false);
        let draw = |case: u64, below: u64| (scramble(seed, case) % below) as i64;
        // Far apart, and each on its way to about the same place, where they collide or pass closely.
        let parts = [(&glider[..], (-56, -56), 1), (&glider, (56, 56), -1), (&lwss, (0, -112), 1), (&block, (0, 0), 1)];
        let mut expected = oracle::Plane::new();
        for (index, (cells, (top, left), turn)) in (0..).zip(parts).filter(|&(index, _)| index != seed % 5) {
            let (top, left) = (top + draw(9, 24) + draw(2 * index, 14), left + draw(8, 24) + draw(2 * index + 1, 14));
            // Some of those places are where two tall tiles meet.
            let top = top + [0, 100, -116][seed as usize % 3];
            let symbol = if rule.colors() == 2 && index % 2 == 0 { 'O' } else { 'X' };
            expected.extend(cells.iter().map(|(r, c)| ((top + turn * r, left + turn * c), symbol)));
        }
        let mut running: Box<dyn PatternStepper> =
            Box::new(Unbounded::on_tiles(&cell_set(&expected), Kernel::new(&rule), seed % 4 < 2));
        for (leg, generations) in [24, 40, 1, 40, 100, 40, 3, 80].into_iter().enumerate() {
            let meter = crate::budget::Meter::start();
            running.step(generations).unwrap();
            flown += usize::from(leg == 1 && meter.spent() < generations);
            surely_flown += usize::from(leg == 1 && meter.spent() < 30);
            (0..generations).for_each(|_| expected = oracle::step_plane(&expected, &next));
            let cells = cell_set(&expected);
            assert!(running.cells().unwrap() == cells, "seed {seed}, leg {leg}");
            assert_eq!(running.population(), expected.len() as u64);
            let mut resumed = running.saved().unwrap()().unwrap();
            assert!(!resumed.is_made_of(&[cells.shifted(0, 1).unwrap().into()]).unwrap() || cells.is_empty());
            assert!(resumed.is_made_of(&[cells.into()]).unwrap());
            if leg == 3 {
                running = running.saved().unwrap()().unwrap();
            }
        }
    }
    assert!(flown > 40, "{flown}");
    // Without flights there would be none: each of ten rounds costs one unit, and a visit for each of two ships or more.
    assert!(surely_flown > 25, "{surely_flown}");
}

#[test]
fn the_new_squares_of_each_step_add_up_to_the_oracles_envelope() {
    for seed in 0..48 {
        let family = [0, 1, 0, 2][seed as usize / 2 % 4];
        let (rule, next) = rule(family, seed, false);
        // Across the corner of four tiles. The smallest soon die or come to rest.
        let side = 2 + seed as i64 % 9;
        let squares = (0..side * side).filter(|&at| scramble(seed, at as u64).is_multiple_of(2));
        let mut cells: oracle::Plane = squares.map(|at| ((112 + at / side, 16 + at % side), 'X')).collect();
        let mut running = Unbounded::on_tiles(&cell_set(&cells), Kernel::new(&rule), seed % 2 == 0);
        let (mut expected, mut envelope) = (cells.clone(), CellSetBuilder::default());
        envelope.push_shifted(&cell_set(&cells), 0, 0).unwrap();
        for _ in 0..if family == 2 { 12 } else { 80 } {
            running.step(1).unwrap();
            running.push_new_squares(&mut envelope).unwrap();
            cells = oracle::step_plane(&cells, &next);
            expected.extend(cells.keys().map(|&square| (square, 'X')));
        }
        assert!(envelope.finish().unwrap() == cell_set(&expected), "seed {seed}");
    }
}

fn cell_set(cells: &oracle::Plane) -> CellSet {
    let cell = |(&(r, c), &symbol): (&(i64, i64), &char)| (r, c, if symbol == 'O' { Cell::O } else { Cell::X });
    Pattern::from_cells(cells.iter().map(cell)).unwrap().cell_set().unwrap().clone()
}

#[test]
fn escaped_ships_are_caught_by_what_follows_them() {
    let glider = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];
    let lwss = [(0, 0), (0, 3), (1, 4), (2, 0), (2, 4), (3, 1), (3, 2), (3, 3), (3, 4)];
    // This one is too long to fly, and so stays on the tiles.
    let mwss = [(0, 2), (1, 0), (1, 4), (2, 5), (3, 0), (3, 5), (4, 1), (4, 2), (4, 3), (4, 4), (4, 5)];
    let (rule, next) = rule(0, 0, false);
    let (mut escaped, mut collided) = ([0; 3], [0; 3]);
    for seed in 0..36 {
        // After 600 generations, the glider and one other ship are at about (150, 150), or at its mirror image.
        let (kind, east) = (seed as usize % 3, [1, -1][seed as usize / 3 % 2]);
        let (other, top, left, down) = [(&glider[..], 300, 0, -1), (&lwss, 150, -150, 1), (&mwss, 150, -150, 1)][kind];
        let (top, left) = (top + (scramble(seed, 0) % 9) as i64 - 4, left + (scramble(seed, 1) % 9) as i64 - 4);
        let cells = glider.into_iter().chain(other.iter().map(|(r, c)| (top + down * r, left + c)));
        let mut expected: oracle::Plane = cells.map(|(r, c)| ((r, east * c), 'X')).collect();
        let mut running = Unbounded::on_tiles(&cell_set(&expected), Kernel::new(&rule), seed % 4 < 2);
        let mut has_escaped = false;
        for _ in 0..19 {
            let mut resumed = running.saved().unwrap()().unwrap();
            running.step(36).unwrap();
            resumed.step(36).unwrap();
            has_escaped |= running.escaped_ships() > 0;
            (0..36).for_each(|_| expected = oracle::step_plane(&expected, &next));
            assert!(running.cells().unwrap() == cell_set(&expected), "seed {seed}");
            assert!(resumed.is_made_of(&[cell_set(&expected).into()]).unwrap(), "seed {seed}");
        }
        escaped[kind] += usize::from(has_escaped);
        collided[kind] += usize::from(expected.len() != glider.len() + other.len());
    }
    assert!(escaped[1..] == [12, 12] && collided.iter().all(|&count| count > 3), "{escaped:?} {collided:?}");
}

#[test]
fn the_time_at_rest_is_the_oracles_and_costs_the_same_on_any_cpu() {
    let mut told = 0;
    for seed in 0..80 {
        let (rule, next) = rule(seed as usize % 2, 0, false);
        let soup = board(&oracle::random(7, 7, mix(&rule), seed)).to_pattern().unwrap();
        let soup = soup.shifted([0, 112][seed as usize / 2 % 2], seed as i64).unwrap();
        let mut history: Vec<oracle::Plane> = vec![soup.cells().map(|(r, c, cell)| ((r, c), cell.symbol())).collect()];
        (0..122).for_each(|last| history.push(oracle::step_plane(&history[last], &next)));
        let Some(lifespan) = (0..100).find(|&at| history[at] == history[at + 2]) else { continue };
        for is_tall in [false, true] {
            let outcome = |instructions| {
                let meter = crate::budget::Meter::start();
                let kernel = Kernel { instructions, rule: rule.clone() };
                let mut running = Unbounded::on_tiles(soup.cell_set().unwrap(), kernel, is_tall);
                running.step(120).unwrap();
                let at_rest = running.take_ships().unwrap().unwrap();
                assert!(running.cells().unwrap() == cell_set(&history[120]), "seed {seed}");
                assert_eq!(running.population(), history[120].len() as u64);
                (at_rest.generations, meter.spent())
            };
            let outcomes: Vec<_> = Instructions::all().map(outcome).collect();
            assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "seed {seed}: {outcomes:?}");
            assert!(outcomes[0].0.is_none_or(|at_rest| at_rest == 120 - lifespan as u64), "seed {seed}");
            told += usize::from(outcomes[0].0.is_some());
        }
    }
    assert!(told > 60, "{told}");
}

#[test]
fn ships_are_given_up_only_once_all_else_is_at_rest() {
    // The B-heptomino settles at 148 into 18 cells that stay, and two gliders that go opposite ways.
    let start: Pattern = "X-XX\nXXX-\n-X--".parse().unwrap();
    let mut running = Unbounded::new(start.cell_set().unwrap(), &Rule::CONWAY).unwrap();
    running.step(144).unwrap();
    assert!(running.take_ships().unwrap().is_none());
    running.step(96).unwrap();
    let all = running.cells().unwrap();
    let ships = running.take_ships().unwrap().unwrap().ships;
    assert_eq!(ships.iter().map(CellSet::population).collect::<Vec<_>>(), [5, 5]);
    let rest = running.cells().unwrap();
    assert!(CellSet::union(ships.iter().chain([&rest])).unwrap() == all);
    running.step(2).unwrap();
    assert!(running.cells().unwrap() == rest && running.population() == 18);
}

#[test]
fn overlapping_parts_count_once_and_the_later_one_wins() {
    let cells = |text: &str| text.parse::<Pattern>().unwrap().cell_set().unwrap().clone();
    let mut running = Unbounded::new(&cells("XOX"), &Rule::IMMIGRATION).unwrap();
    let mut is_made_of = |parts: [&str; 2]| running.is_made_of(&parts.map(|part| cells(part).into())).unwrap();
    assert!(is_made_of(["XXX", "XO-"]));
    assert!(!is_made_of(["XO-", "XXX"]));
    assert!(!is_made_of(["XO-", "XO-"]));
    assert!(is_made_of(["XO-", "X-X"]));
    assert!(running.cells().unwrap() == cells("XOX"));
}
