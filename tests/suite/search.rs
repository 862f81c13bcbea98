//! Features, and the search that weighs them, against counting square by square.

use std::collections::BTreeMap;

use lifeloom::game::{Game, Move, Side, Square};
use lifeloom::{Budget, Random};

use crate::game::{brute_force, played, squares, with_colors_swapped};
use crate::oracle::{self, BOUNDARIES, Rows};
use crate::{assert_has, eval, printed};

/// Where a square's eight references lead.
fn neighbors(rows: &Rows, boundary: &str, (row, col): Square) -> Vec<Square> {
    let resolve = |at: i64, len: usize| match boundary {
        "doughnut" => Some(at.rem_euclid(len as i64) as usize),
        "mirror" => Some(at.clamp(0, len as i64 - 1) as usize),
        _ => usize::try_from(at).ok().filter(|&at| at < len),
    };
    let steps = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right))).filter(|&step| step != (0, 0));
    steps
        .filter_map(|(down, right)| {
            resolve(row as i64 + down, rows.len()).zip(resolve(col as i64 + right, rows[0].len()))
        })
        .collect()
}

/// A name, what its squares hold, its generations, and which of those squares count.
type Measure<'a> = (&'a str, char, std::ops::Range<usize>, &'a dyn Fn(Square) -> bool);

/// Every feature for X, as `docs/opponents.md` defines it.
fn features(start: &Rows, boundary: &str) -> BTreeMap<String, f64> {
    let idle: Vec<Rows> =
        std::iter::successors(Some(start.clone()), |rows| Some(oracle::step(rows, boundary, &oracle::life)))
            .take(6)
            .collect();
    let cells = |rows: &Rows| ['X', 'O'].map(|color| squares(rows, color).len() as f64);
    let mut features = BTreeMap::from([("tempo".to_owned(), 1.0)]);
    for (generation, rows) in idle[..5].iter().enumerate() {
        let [xs, os] = cells(rows);
        features.insert(format!("balance_{generation}"), (xs - os) / (xs + os + 10.0));
        let around = |square: Square| neighbors(rows, boundary, square).into_iter();
        let of = |square: Square, colors: &str| around(square).filter(|&(r, c)| colors.contains(rows[r][c])).count();
        for (whose, color) in [("my", 'X'), ("their", 'O')] {
            let own = |square: Square| of(square, &color.to_string());
            let live = |square: Square| of(square, "XO");
            let is_empty = |(r, c): Square| rows[r][c] == '-';
            let is_next = |(r, c): Square| idle[generation + 1][r][c] == color;
            let measures: [Measure<'_>; 10] = [
                ("cells", color, 0..5, &|_| true),
                ("still", color, 1..5, &|(r, c)| idle[..=generation].iter().all(|rows| rows[r][c] == color)),
                ("lone", color, 0..3, &|it| live(it) == 0),
                ("starving", color, 0..3, &|it| live(it) < 2),
                ("sturdy", color, 0..3, &|it| live(it) == 3),
                ("seeds", '-', 0..3, &|it| live(it) == 2 && own(it) == 2),
                ("room", '-', 0..3, &|it| live(it) == 1 && own(it) == 1),
                ("props", color, 0..2, &|it| around(it).any(|it| is_next(it) && (is_empty(it) || live(it) == 2))),
                ("openings", '-', 0..2, &|it| around(it).any(|it| is_empty(it) && live(it) == 2 && own(it) > 0)),
                ("targets", '-', 0..2, &|it| around(it).filter(|&it| is_next(it) && live(it) == 3).count() >= 2),
            ];
            for (name, holder, _, counts) in measures.iter().filter(|measure| measure.2.contains(&generation)) {
                let count = squares(rows, *holder).into_iter().filter(|&square| counts(square)).count() as f64;
                features
                    .insert(format!("{whose}_{name}_{generation}"), count / (cells(start).iter().sum::<f64>() + 10.0));
                features.insert(format!("{whose}_{name}_{generation}_any"), count / (count + 4.0));
            }
        }
    }
    features
}

/// Boards of every boundary, on both sides of the widths at which the kernel cuts them.
fn samples() -> impl Iterator<Item = (Rows, &'static str)> {
    let sizes = [(1, 9), (2, 2), (7, 1), (5, 6), (15, 15), (16, 16), (17, 4), (4, 17), (3, 32), (6, 49), (3, 70)];
    (0..).zip(sizes).flat_map(|(seed, (height, width))| {
        BOUNDARIES.map(|boundary| {
            let mut rows = oracle::random(height, width, "---XO", seed);
            (rows[0][0], rows[height - 1][width - 1]) = ('X', 'O');
            (rows, boundary)
        })
    })
}

fn position(rows: &Rows, boundary: &str) -> String {
    format!("let game = position(parse(`{}`).to_board().with_boundary(`{boundary}`), `X`);", oracle::text(rows))
}

#[test]
fn the_features_are_what_counting_gives() {
    for (rows, boundary) in samples() {
        let found = printed(&format!("{} print(game.features().to_json())", position(&rows, boundary)));
        let found: BTreeMap<String, f64> = serde_json::from_str(&found).unwrap();
        let expected = features(&rows, boundary);
        assert!(found.keys().eq(expected.keys()));
        for (name, value) in expected {
            assert!((found[&name] - value).abs() < 1e-9, "{name} on {boundary}\n{}", oracle::text(&rows));
        }
    }
}

#[test]
fn a_search_one_turn_deep_takes_the_best_weighted_sum_of_all_moves() {
    let code = "
        let weights = game.features();
        for name in weights.keys() { weights[name] = random() - 0.5; }
        let worth = |next| {
            if next.over { return if next.winner == () { -0.3 } else if next.winner == `X` { 999999.0 } else { -999999.0 }; }
            if next.winning_move() != () { return -999998.0; }
            let sum = 0.0;
            let features = next.features();
            for name in features.keys() { sum -= features[name] * weights[name]; }
            sum
        };
        let moves = game.moves().shuffled().extract(0, 150);
        let best = moves.map(|it| worth.call(game.after(it))).reduce(|a, b| max(a, b), -1e9);
        let among = game.analyze(1, 1, weights, #{ moves: moves });
        let among_all = game.analyze(1, 9999, weights);
        print([(among.score - best).abs() < 1e-4, among.move in moves, among_all.score >= among.score,
            (among_all.score - worth.call(game.after(among_all.move))).abs() < 1e-4])";
    for (rows, boundary) in samples() {
        let checks = printed(&format!("{} {code}", position(&rows, boundary)));
        assert_eq!(checks, "[true, true, true, true]", "{boundary}\n{}", oracle::text(&rows));
    }
}

/// Whether X, to move, can force a win within some of its own moves.
fn forces_win(text: &str, boundary: &str, moves: usize) -> bool {
    let is_won = |next: &String| match (next.contains('X'), next.contains('O')) {
        (true, true) => moves > 1 && cannot_escape(next, boundary, moves - 1),
        (has_x, _) => has_x,
    };
    brute_force(&oracle::rows(text), boundary).iter().any(is_won)
}

/// Whether X can force a win, whatever O plays now.
fn cannot_escape(text: &str, boundary: &str, moves: usize) -> bool {
    let replies = brute_force(&oracle::rows(&with_colors_swapped(text)), boundary);
    let mut replies = replies.iter().map(|reply| with_colors_swapped(reply));
    replies.all(|reply| reply.contains('X') && (!reply.contains('O') || forces_win(&reply, boundary, moves)))
}

#[test]
fn the_narrowest_search_misses_no_win_allows_none_needlessly_and_claims_only_real_ones() {
    let (mut wins, mut escapes, mut long_wins) = (0, 0, 0);
    for seed in 0..150 {
        let (mut rows, boundary) = (oracle::random(5, 6, "---XO", seed), BOUNDARIES[seed as usize % 3]);
        (rows[0][0], rows[4][5]) = ('X', 'O');
        // These weights prefer the worst moves, so long wins are found only if the root is given every move.
        let options = ["#{}", "#{ moves: game.moves() }"][seed as usize % 2];
        let code = format!(
            "let found = game.analyze(2, 1, #{{ balance_1: -1 }}, {options}); print(`${{found.move}};${{found.score}}`)"
        );
        let found = printed(&format!("{} {code}", position(&rows, boundary)));
        let (choice, score) = found.split_once(';').unwrap();
        let (choice, score): (Move, f64) = (choice.parse().unwrap(), score.parse().unwrap());
        let next = oracle::text(&played(&rows, boundary, choice));
        let loses = |next: &String| {
            next.contains('O') && (!next.contains('X') || forces_win(&with_colors_swapped(next), boundary, 1))
        };
        if forces_win(&oracle::text(&rows), boundary, 1) {
            assert!(next.contains('X') && !next.contains('O') && score == 999_999.0);
            wins += 1;
        } else if score > 1000.0 {
            assert!(score == 999_997.0 && cannot_escape(&next, boundary, 1));
            long_wins += 1;
        } else {
            assert!(!loses(&next) || brute_force(&rows, boundary).iter().all(loses));
            escapes += usize::from(!loses(&next));
        }
    }
    assert!(wins > 10 && escapes > 10 && long_wins > 0, "{wins} {escapes} {long_wins}");
}

#[test]
fn the_widest_search_of_the_largest_board_keeps_to_its_budget() {
    let start =
        lifeloom::Board::soup(256, 256, 0.4, &mut Random::new(1)).unwrap().mixed(0.5, &mut Random::new(1)).unwrap();
    let game = Game::new(&start, Side::X).unwrap();
    let found = game.search(2, usize::MAX, Budget::Work(400_000), |position| Ok(position.balance())).unwrap();
    assert!(game.position().after(found).is_ok());
}

#[test]
fn an_analysis_has_a_legal_line_as_long_as_its_depth() {
    let code = "
        let game = position(game_board(), `O`);
        let found = game.analyze(3, 4, learned_weights());
        let end = found.line.reduce(|at, choice| at.after(choice), game);
        print([found.depth, end.turn, found.line[0] == found.move, found.move == game.search(3, 4, learned_weights()), found.positions > 1000])";
    assert_eq!(printed(code), "[3, 3, true, true, true]");
    let wrongs = [
        ("#{ my_sead_0: 1 }", "did you mean `my_seeds_0`"),
        ("#{ tempo: 1e9 }", "but tempo has"),
        ("#{ tempo: `x` }", "a weight must be"),
        ("7", "a closure, or a map"),
        ("[1], #{ moves: [] }", "at least one"),
        ("[1], #{ moves: [move([0, 0], [0, 1])] }", "illegal move"),
        ("[1], #{ move: [] }", "no option `move`"),
    ];
    for (arguments, complaint) in wrongs {
        assert_has(eval(&format!("position(game_board(), `X`).analyze(1, 1, {arguments})")).unwrap_err(), &[complaint]);
    }
}

#[test]
fn a_playout_makes_every_move_equally_often_and_stops_at_the_end() {
    // On two strips of 64 columns, with boards that tell most of the 6 × 2 moves apart.
    let rows = oracle::rows(&format!("-O-X{}-X-O\n{}--{}", "X".repeat(60), "X".repeat(64), "XX"));
    let mut expected = BTreeMap::<String, f64>::new();
    for (add, remove) in
        squares(&rows, '-').into_iter().flat_map(|add| squares(&rows, 'O').into_iter().map(move |it| (add, it)))
    {
        *expected.entry(oracle::text(&played(&rows, "classic", Move { add: Some(add), remove }))).or_default() += 200.0;
    }
    let boards =
        printed(&format!("{} for i in 0..2400 {{ write(`${{game.playout(1)}};`); }}", position(&rows, "classic")));
    assert!(expected.len() > 5 && boards.split_terminator(';').all(|board| expected.contains_key(board)));
    for (board, mean) in expected {
        let count = boards.split(';').filter(|&it| it == board).count() as f64;
        assert!((count - mean).abs() < 4.0 * mean.sqrt(), "{count} against {mean}");
    }
    assert_eq!(printed("let end = position(parse(`XO-`), `X`).playout(99); print([end.over, end.turn])"), "[true, 1]");
}

#[test]
fn a_duel_tells_how_sure_its_score_is() {
    let code = "
        let even = duel(`random`, `random`, 200);
        let sweep = duel(`greedy`, `random`, 10);
        print([even.score_low, even.score, even.score_high, even.elo_gap, sweep.score_low, sweep.score_high])";
    let [low, score, high, gap, sweep_low, sweep_high]: [f64; 6] = serde_json::from_str(&printed(code)).unwrap();
    // For 200 tosses of a coin the interval is 0.139 wide. Draws narrow it.
    assert!(low < score && score < high && (0.09..0.16).contains(&(high - low)), "{low} {high}");
    assert!((gap - 400.0 * (score / (1.0 - score)).log10()).abs() < 1.0);
    assert!((0.4..0.9).contains(&sweep_low) && sweep_high == 1.0);
}
