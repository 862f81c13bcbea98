//! Joining, turning and measuring boards of many states, beside doing it square by square.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use crate::oracle::{self, Rows};
use crate::{assert_has, eval, printed, seeded};

const SYMBOLS: &str = "-XO345";

/// Code for a board of six states.
fn board(rows: &Rows, boundary: &str) -> String {
    let letter = |symbol: &char| ['.', 'A', 'B', 'C', 'D', 'E'][SYMBOLS.find(*symbol).unwrap()];
    let runs: Vec<String> = rows.iter().map(|row| row.iter().map(letter).collect()).collect();
    let (height, width) = size(rows);
    let rle = format!("x = {width}, y = {height}, rule = 345/2/6:P{width},{height}\n{}!", runs.join("$"));
    format!("parse({rle:?}).with_boundary(`{boundary}`)")
}

fn size(rows: &Rows) -> (i64, i64) {
    (rows.len() as i64, rows[0].len() as i64)
}

fn at(rows: &Rows, row: i64, col: i64) -> char {
    let (height, width) = size(rows);
    rows[row.rem_euclid(height) as usize][col.rem_euclid(width) as usize]
}

fn drawn((height, width): (i64, i64), symbol: impl Fn(i64, i64) -> char) -> String {
    oracle::text(&(0..height).map(|row| (0..width).map(|col| symbol(row, col)).collect()).collect())
}

/// The start and length of the shortest stretch of a line or a circle that has all the places.
fn extent(places: BTreeSet<i64>, len: i64, wraps: bool) -> (i64, i64) {
    let starts =
        places.iter().filter(|&&place| !places.contains(&if wraps { (place + len - 1) % len } else { place - 1 }));
    (starts.copied().next().unwrap_or(0), places.len() as i64)
}

fn offsets(shape: &str) -> Vec<(i64, i64)> {
    let corners = [(-1, -1), (1, 1), (-1, 1), (1, -1)];
    let count = ["von neumann", "hexagonal", "moore"].iter().position(|&known| known == shape).unwrap();
    [&[(-1, 0), (1, 0), (0, -1), (0, 1)], &corners[..2 * count]].concat()
}

fn flooded(rows: &Rows, symbol: char, shape: &str, wraps: bool) -> Vec<[i64; 5]> {
    let (height, width) = size(rows);
    let squares = (0..height).flat_map(|row| (0..width).map(move |col| (row, col)));
    let mut left: BTreeSet<(i64, i64)> = squares.filter(|&(row, col)| at(rows, row, col) == symbol).collect();
    let mut clusters = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut found, mut next) = (vec![first], 0);
        while let Some(&(row, col)) = found.get(next) {
            for (row, col) in offsets(shape).into_iter().map(|(down, right)| (row + down, col + right)) {
                found.extend(left.take(&if wraps {
                    (row.rem_euclid(height), col.rem_euclid(width))
                } else {
                    (row, col)
                }));
            }
            next += 1;
        }
        let (top, rows) = extent(found.iter().map(|square| square.0).collect(), height, wraps);
        let (left, cols) = extent(found.iter().map(|square| square.1).collect(), width, wraps);
        clusters.push([found.len() as i64, top, left, rows, cols]);
    }
    clusters
}

fn entropy(rows: &Rows, side: i64, wraps: bool) -> f64 {
    let (height, width) = size(rows);
    let margin = if wraps { 0 } else { side - 1 };
    let mut counts = BTreeMap::new();
    for (top, left) in (0..height - margin).flat_map(|top| (0..width - margin).map(move |left| (top, left))) {
        *counts.entry(drawn((side, side), |row, col| at(rows, top + row, left + col))).or_insert(0.0) += 1.0;
    }
    let total: f64 = counts.values().sum();
    counts.values().map(|count| -count / total * (count / total).log2()).sum()
}

fn mixes() -> impl Strategy<Value = &'static str> {
    prop::sample::select(vec!["-X", "--X", "-XX", "-XO", SYMBOLS, "-----------------------------------------X5"])
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn operators_go_square_by_square(height in 1..9usize, width in 1..140usize, mixes in [mixes(), mixes()], seed: u32) {
        let [a, b] = [0, 1].map(|which| oracle::random(height, width, mixes[which], u64::from(seed) + which as u64));
        let start = format!("let a = {}; let b = {};", board(&a, "mirror"), board(&b, "doughnut"));
        let check = |operator: &str, symbol: fn(char, char) -> char| {
            let code = format!("{start} let c = a.with_generation(7) {operator} b; print(c); print(`${{c.boundary}} ${{c.generation}}`);
                print(c.to_pattern() == (a.to_pattern() {operator} b.to_pattern()))");
            let expected = drawn(size(&a), |row, col| symbol(at(&a, row, col), at(&b, row, col)));
            assert_eq!(printed(&code), expected + "\nmirror 7\ntrue");
        };
        check("+", |a, b| if b == '-' { a } else { b });
        check("|", |a, b| if b == '-' { a } else { b });
        check("-", |a, b| if b == '-' { a } else { '-' });
        check("&", |a, b| if b == '-' { '-' } else { a });
        check("^", |a, b| if b == '-' { a } else if a == '-' { b } else { '-' });
        let distance = a.concat().iter().zip(b.concat()).filter(|(a, b)| *a != b).count();
        let code = format!("{start} print([a.distance(b), a.to_pattern().distance(b.to_pattern())])");
        assert_eq!(printed(&code), format!("[{distance}, {distance}]"));
    }

    #[test]
    fn a_board_moves_and_turns_whole(height in 1..140usize, width in 1..140usize, mix in mixes(), seed: u64, down in -200..200i64, right in -200..200i64) {
        let rows = oracle::random(height, width, mix, seed);
        let (h, w) = size(&rows);
        let expected = [
            drawn((h, w), |row, col| at(&rows, row - down, col - right)),
            drawn((w, h), |row, col| at(&rows, h - 1 - col, row)),
            drawn((h, w), |row, col| at(&rows, h - 1 - row, w - 1 - col)),
            drawn((w, h), |row, col| at(&rows, col, w - 1 - row)),
            drawn((h, w), |row, col| at(&rows, row, w - 1 - col)),
            drawn((h, w), |row, col| at(&rows, h - 1 - row, col)),
            drawn((w, h), |row, col| at(&rows, col, row)),
        ];
        // A cell beyond the last column would not print, but it would be counted.
        let code = format!("let a = {}; for b in [a.shifted({down}, {right}), a.rotated(90), a.rotated(180), a.rotated(-90), a.flipped(),
            a.flipped(`vertical`), a.flipped(`diagonal`)] {{ print(b); if b.population != a.population {{ throw 1; }} }}", board(&rows, "doughnut"));
        assert_eq!(printed(&code), expected.join("\n"));
    }

    #[test]
    fn a_pasted_rectangle_replaces_all_its_squares(margins in [0..3i64, 0..70, 0..3, 0..70], height in 1..4usize, width in 1..140usize, mixes in [mixes(), mixes()], seed: u64) {
        let [top, left, bottom, right] = margins;
        let part = oracle::random(height, width, mixes[0], seed);
        let whole = oracle::random(height + (top + bottom) as usize, width + (left + right) as usize, mixes[1], !seed);
        let is_in = |row: i64, col: i64| (0..height as i64).contains(&row) && (0..width as i64).contains(&col);
        let expected = drawn(size(&whole), |row, col| if is_in(row - top, col - left) { at(&part, row - top, col - left) } else { at(&whole, row, col) });
        let code = format!("let a = {}; let b = {}; let c = a.pasted(b, {top}, {left}); print(c);
            print([c.cropped({top}, {left}, {height}, {width}) == b, c.to_pattern() == a.to_pattern().pasted(b, {top}, {left})])",
            board(&whole, "classic"), board(&part, "classic"));
        assert_eq!(printed(&code), expected + "\n[true, true]");
    }

    #[test]
    fn clusters_are_those_of_a_flood(height in 1..12usize, width in prop_oneof![1..12usize, 60..135usize], mix in mixes(), seed: u64, state in 0..3usize) {
        let rows = oracle::random(height, width, mix, seed);
        for shape in ["moore", "von neumann", "hexagonal"] {
            for boundary in oracle::BOUNDARIES {
                let code = format!("let all = []; for c in {}.clusters({state}, #{{ neighborhood: `{shape}` }}) {{ all.push([c.size, c.top, c.left, c.rows, c.cols]); }} print(all)", board(&rows, boundary));
                let expected = flooded(&rows, SYMBOLS.chars().nth(state).unwrap(), shape, boundary == "doughnut");
                assert_eq!(printed(&code), format!("{expected:?}"), "{shape} {boundary}");
            }
        }
    }

    #[test]
    fn entropy_is_that_of_the_windows_as_text(height in 0..14usize, width in 0..80usize, mix in mixes(), seed: u64, side in 1..11usize) {
        // Repeats, so that large windows are not all different.
        let tile = oracle::random(1 + height % 5 + side, 1 + width % 17 + side, mix, seed);
        let rows = oracle::rows(&drawn(((side + height) as i64, (side + width) as i64), |row, col| at(&tile, row, col)));
        for boundary in oracle::BOUNDARIES {
            let found: f64 = printed(&format!("print({}.entropy({side}))", board(&rows, boundary))).parse().unwrap();
            assert!((found - entropy(&rows, side as i64, boundary == "doughnut")).abs() < 1e-9, "{boundary}");
        }
    }
}

#[test]
fn entropy_tells_the_windows_of_a_regular_board_apart() {
    // The Thue-Morse sequence has few kinds of window, and there are enough places for several piles.
    let rows = oracle::rows(&drawn((200, 200), |row, col| if (row ^ col).count_ones() % 2 == 0 { 'X' } else { '-' }));
    for side in [5, 9] {
        let found: f64 = printed(&format!("print({}.entropy({side}))", board(&rows, "classic"))).parse().unwrap();
        assert!((found - entropy(&rows, side, false)).abs() < 1e-9);
    }
}

#[test]
fn a_pattern_is_measured_where_it_is() {
    let code = "let far = pattern(`tub`).at(-9, -1) + pattern(`block`).at(1_000_000_000_000, 63);
        print(far.clusters(`X`)); print(pattern(`tub`).at(5, 7).clusters(0, #{ neighborhood: `von neumann` })[2]);
        print(pattern([]).clusters(0).len()); print(parse(`XO-X`).clusters([1, `O`]).column(`size`)); print(pattern(`X--X`).entropy(1))";
    let expected = "size            top  left  rows  cols
   4             -9    -1     3     3
   4  1000000000000    63     2     2
#{\"size\": 1, \"top\": 6, \"left\": 8, \"rows\": 1, \"cols\": 1}
0
[2, 1]
1.0";
    assert_eq!(printed(code), expected);
}

#[test]
fn what_would_lose_cells_is_refused() {
    assert_eq!(
        printed("print(parse(`XO--`).shifted(0, 2)); print((parse(`X-`) + parse(`-O`)).rule)"),
        "--XO\nimmigration"
    );
    for (code, complaint) in [
        ("board(2, 3) ^ board(3, 2)", "they are 2x3 and 3x2"),
        ("board(2, 3).distance(board(2, 4))", "they are 2x3 and 2x4"),
        ("board(9, 9) + pattern(`block`)", "`place` adds a pattern"),
        ("parse(`XO--`).shifted(0, 3)", "1 of the cells off the board"),
        ("parse(`X-`).with_boundary(`mirror`).shifted(-9223372036854775807, 0)", "off the board"),
        ("board(1, 2).with_rule(`seeds`) + parse(`-O`)", "cannot run O cells"),
        ("board(1, 2).pasted(board(1, 1).with_rule(`wireworld`).sprinkled(3, 1), 0, 0)", "state 3"),
        ("board(3, 3).pasted(board(2, 2), 2, 0)", "2x2 does not fit at (2, 0)"),
        ("parse(`---X`).replaced(pattern(`X`), pattern(`XX`))", "does not fit at (0, 3)"),
        ("board(3, 9).entropy(4)", "4x4 does not fit in a world of 3x9"),
        ("board(3, 9).entropy(0)", "at least 1"),
        ("board(3, 3).clusters(1, #{ neighbourhood: `moore` })", "did you mean `neighborhood`"),
        ("board(3, 3).census(`glidr`)", "did you mean `glider`"),
        ("board(3, 3).census(`acorn`)", "`acorn` is none"),
        ("pattern(`r-pentomino`).phases()", "does not come back"),
        ("pattern(`gosper glider gun`).rewound(1)", "does not come back"),
        ("rule(`B2-a/S12`).births", "needs a B/S rule"),
        ("soup(8, 6, 0.5, `D2_x`)", "needs a square board"),
        ("soup(1, 1, 0.5, `C2_4`)", "too small"),
    ] {
        assert_has(eval(code).expect_err(code), &[complaint]);
    }
}

#[test]
fn a_census_by_name_counts_none_as_zero() {
    // The Life Lexicon's ash of the R-pentomino.
    let code = "let ash = pattern(`r-pentomino`).settle().result;
        print([`block`, `Glider`, `xq4_153`, `beehive`, `blinker`, `fishhook`, `other`, `xs14_g88m952z121`].map(|name| ash.census(name)))";
    assert_eq!(printed(code), "[8, 6, 6, 4, 4, 0, 0, 0]");
}

#[test]
fn every_form_of_a_ship_is_found_once_and_runs_back() {
    for name in ["glider", "lwss", "toad", "eater"] {
        let code = format!("let it = pattern(`{name}`); let world = board(20, 700); let corners = [];
            for phase in it.phases() {{ for form in phase.orientations() {{
                corners.push([3, 12 * corners.len()]);
                world.place(form, 3, corners[-1][1]);
                if form.rewound(1001).after(1001) != form {{ throw form; }}
            }} }}
            let needle = it.rotated(90);
            print([world.find(needle, #{{ orientations: true, phases: true }}) == corners, world.find(needle).len() < corners.len()])");
        assert_eq!(printed(&code), "[true, true]", "{name}");
    }
    // The needle follows the world's rule, under which two cells on a diagonal are an oscillator.
    let code =
        "let two = pattern([[0, 0], [1, 1]]); print(two.with_rule(`seeds`).after(1).find(two, #{ phases: true }))";
    assert_eq!(printed(code), "[[0, 0]]");
}

#[test]
fn a_rule_is_in_a_range_exactly_if_the_pattern_runs_the_same() {
    // Each count bears on the run by itself, so it is enough to change one at a time.
    for name in ["block", "blinker", "glider", "lwss", "pulsar", "pentadecathlon"] {
        let code = format!(
            "let it = pattern(`{name}`); let range = it.rule_range(); let wrong = 0;
            for change in 1..18 {{
                let alive = change >= 9;
                let count = change % 9;
                let changed = it.with_rule(rule(|a, n| (n == 3 || a && n == 2) != (a == alive && n == count)));
                let is_same = true;
                for generation in 1..=15 {{ is_same = is_same && changed.after(generation) == it.after(generation); }}
                let has = |law| count in if alive {{ law.survivals }} else {{ law.births }};
                if is_same != (has.call(range.min) != has.call(range.max)) {{ wrong += 1; }}
            }}
            print(`${{wrong}} ${{0 in range.max.births}}`)"
        );
        assert_eq!(printed(&code), "0 false", "{name}");
    }
}

#[test]
fn catagolues_symmetries_have_their_sizes_and_no_more_symmetry_than_their_names() {
    // Whether each of these leaves it as it is: a quarter turn, a half turn, the two straight flips and the diagonal.
    for (name, expected) in [
        ("C1", "32x32 00000"),
        ("C2_1", "31x31 01000"),
        ("C2_2", "31x32 01000"),
        ("C2_4", "32x32 01000"),
        ("C4_1", "31x31 11000"),
        ("C4_4", "32x32 11000"),
        ("D2_+1", "31x32 00010"),
        ("D2_+2", "32x32 00010"),
        ("D2_x", "32x32 00001"),
        ("D4_+1", "31x31 01110"),
        ("D4_+2", "31x32 01110"),
        ("D4_+4", "32x32 01110"),
        ("D4_x1", "31x31 01001"),
        ("D4_x4", "32x32 01001"),
        ("D8_1", "31x31 11111"),
        ("d8_4", "32x32 11111"),
    ] {
        let code = format!("let s = soup(32, 32, 0.5, `{name}`); write(`${{s.rows}}x${{s.cols}} `);
            for other in [s.rotated(90), s.rotated(180), s.flipped(), s.flipped(`vertical`), s.flipped(`diagonal`)] {{ write(if other == s {{ 1 }} else {{ 0 }}); }}");
        assert_eq!(printed(&code), expected, "{name}");
    }
}
