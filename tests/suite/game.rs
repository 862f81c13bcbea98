use std::collections::{BTreeMap, BTreeSet};

use lifeloom::game::{Arena, Game, Move, Outcome, Player, Position, Side, Square, Strategy};
use lifeloom::{Board, Budget, Cell, Result};
use proptest::prelude::*;

use crate::oracle::{self, BOUNDARIES, Rows};
use crate::{assert_has, board, eval, notices, printed, seeded};

pub fn squares(rows: &Rows, wanted: char) -> Vec<(usize, usize)> {
    (0..rows.len())
        .flat_map(|r| (0..rows[0].len()).map(move |c| (r, c)))
        .filter(|&(r, c)| rows[r][c] == wanted)
        .collect()
}

/// The board after a move by X and the generation that follows it.
pub fn played(rows: &Rows, boundary: &str, choice: Move) -> Rows {
    let mut rows = rows.clone();
    if let Some((row, col)) = choice.add {
        assert_eq!(rows[row][col], '-');
        rows[row][col] = 'X';
    }
    let (row, col) = choice.remove;
    assert_eq!(rows[row][col], 'O');
    rows[row][col] = '-';
    oracle::step(&rows, boundary, &oracle::life)
}

/// Every board that X can bring about, by trying every move.
pub fn brute_force(rows: &Rows, boundary: &str) -> BTreeSet<String> {
    let mut adds: Vec<_> = squares(rows, '-').into_iter().map(Some).collect();
    if adds.is_empty() {
        adds.push(None);
    }
    let mut results = BTreeSet::new();
    for remove in squares(rows, 'O') {
        for &add in &adds {
            results.insert(oracle::text(&played(rows, boundary, Move { add, remove })));
        }
    }
    results
}

/// The board of `game.dat`, read without the library.
fn opening() -> Rows {
    let integers = include_str!("../../patterns/game.dat");
    oracle::rows(&integers.replace(' ', "").replace('0', "-").replace('1', "X").replace('2', "O"))
}

const WON: f64 = 1e6;

/// What a board is worth to X.
fn worth(text: &str) -> f64 {
    worth_of_counts(['X', 'O'].map(|cell| text.matches(cell).count() as i64))
}

fn worth_of_counts(counts: [i64; 2]) -> f64 {
    match counts {
        [0, 0] => 0.0,
        [_, 0] => WON,
        [0, _] => -WON,
        [xs, os] => (xs - os) as f64 / (xs + os + 10) as f64,
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn moves_ranks_and_wins_are_those_of_brute_force(
        (height, width) in prop_oneof![6 => (1..8usize, 2..8usize), 1 => (15..18usize, 3..5usize), 1 => (3..5usize, 15..18usize)],
        mix in 0..4usize, way in 0..3usize, seed: u64,
    ) {
        let mut rows = oracle::random(height, width, ["XO", "--XO", "------XXO", "----------XO"][mix], seed);
        (rows[0][0], rows[height - 1][width - 1]) = ('X', 'O');
        let position = Position::new(&board(&rows).with_boundary(BOUNDARIES[way].parse().unwrap()), Side::X).unwrap();
        let result = |&turn: &Move| {
            let next = oracle::text(&played(&rows, BOUNDARIES[way], turn));
            assert_eq!(position.after(turn).unwrap().board().unwrap().to_string(), next);
            next
        };
        let expected = brute_force(&rows, BOUNDARIES[way]);

        let mut listed: Vec<String> = position.moves().unwrap().iter().map(result).collect();
        listed.sort();
        assert!(listed.iter().eq(&expected));

        let mut worths: Vec<f64> = expected.iter().map(|text| worth(text)).collect();
        worths.sort_by(|a, b| b.total_cmp(a));
        for count in [1, 7, usize::MAX] {
            assert_eq!(position.top_moves(count).unwrap().iter().map(|turn| worth(&result(turn))).collect::<Vec<_>>(), worths[..count.min(worths.len())]);
        }
        assert_eq!(position.winning_move().unwrap().map(|turn| worth(&result(&turn))), Some(worths[0]).filter(|&best| best == 1e6));

        let idle = std::iter::successors(Some(rows), |rows| Some(oracle::step(rows, BOUNDARIES[way], &oracle::life)));
        let counts = idle.take(20).map(|rows| ['X', 'O'].map(|cell| squares(&rows, cell).len() as f64));
        assert!((position.outlook(19).unwrap() - counts.map(|[xs, os]| (xs - os) / (xs + os + 10.0)).sum::<f64>()).abs() < 1e-9);
    }
}

#[test]
fn the_opening_has_its_known_number_of_results() {
    assert_eq!(Board::opening().to_string(), oracle::text(&opening()));
    assert_eq!(brute_force(&opening(), "classic").len(), 1617);
    assert_eq!(Position::new(&Board::opening(), Side::X).unwrap().moves().unwrap().len(), 1617);
}

/// The tests in `src/cli/tui` expect to see these counts.
#[test]
fn the_move_that_the_full_screen_is_tested_with_leaves_10_and_16() {
    let next = played(&opening(), "classic", Move { add: Some((7, 7)), remove: (0, 14) });
    assert_eq!(['X', 'O'].map(|cell| squares(&next, cell).len()), [10, 16]);
}

#[test]
fn an_add_cannot_use_the_square_that_the_removal_frees_nor_be_left_out() {
    let position = Position::new(&"XO-".parse().unwrap(), Side::X).unwrap();
    assert_has(position.after("add 1 2 remove 1 2".parse().unwrap()).unwrap_err(), &["already holds an O"]);
    assert_has(position.after("remove 1 2".parse().unwrap()).unwrap_err(), &["must add"]);
}

#[test]
fn seeded_starts_are_the_same_for_both_sides() {
    let start = Arena::seeded_start(1, 5).unwrap();
    let swapped: String = start
        .to_string()
        .chars()
        .rev()
        .map(|c| match c {
            'X' => 'O',
            'O' => 'X',
            other => other,
        })
        .collect();
    assert_eq!((start.to_string(), start.count(Cell::X)), (swapped, 36));
}

/// Adds where it does nothing, and takes a corner from a block, which grows back.
struct Idle;

impl Strategy for Idle {
    fn choose(&mut self, game: &Game) -> Result<Move> {
        Ok(Move { add: Some((0, 5)), remove: game.position().squares(game.position().side().other().cell())[0] })
    }
}

/// Plays a tournament between two of those, and returns the first game.
fn idle_game(start: Board) -> Game {
    let folder = tempfile::tempdir().unwrap();
    let players = [Player::new("a", || Idle), Player::new("b", || Idle)];
    let arena = Arena::new(players, 1).with_games(2).with_start(start).with_records(folder.path());
    assert_eq!(arena.run(|_, _| ()).unwrap().players[0].draws, 2);
    Game::load(folder.path().join("1-a-b.game")).unwrap()
}

#[test]
fn programs_draw_by_repetition_and_after_200_turns() {
    let mut start = Board::new(80, 80).unwrap();
    start.place(&"XX-------OO\nXX-------OO".parse().unwrap(), 0, 0).unwrap();
    let game = idle_game(start.clone());
    assert_eq!((game.result().as_str(), game.played().len()), ("Draw: third repetition", 4));
    start.place(&"glider".parse().unwrap(), 10, 10).unwrap();
    let game = idle_game(start);
    assert_eq!(
        (game.result().as_str(), game.played().len(), game.outcome()),
        ("Draw: 200 turns", 200, Some(Outcome::Draw))
    );
}

#[test]
fn a_record_is_checked_again() {
    let mut game = Game::new(&"XX-O-".parse().unwrap(), Side::X).unwrap();
    game.play("add 1 3 remove 1 4".parse().unwrap()).unwrap();
    let record = game.to_string();
    assert_eq!(record.replace('\n', " \r\n\r\n").parse::<Game>().unwrap().to_string(), record);
    let forgeries = [
        ("remove 1 4", "remove 1 5", "text:9:6: 1 5 is empty"),
        ("X wins", "O wins", "its moves give `X wins`"),
        ("X wins", "O wins: X resigns", "its moves give"),
        ("1. X add 1 3 remove 1 4\nresult: X wins", "result: Draw: third repetition", "give `unfinished`"),
        ("game 1", "game 2", "version `2`"),
        ("result: X wins", "", "expected `result:`"),
        ("1. X", "1. O", "expected `1. X`"),
    ];
    forgeries.into_iter().for_each(|(from, to, complaint)| {
        assert_has(record.replace(from, to).parse::<Game>().unwrap_err(), &[complaint])
    });
}

/// What a board with X to move is worth to X, `depth` turns ahead. As in `search`, a win in one is seen at any depth.
fn minimax(text: &str, depth: usize) -> f64 {
    if !text.contains('X') || !text.contains('O') {
        return worth(text);
    }
    let results = brute_force(&oracle::rows(text), "classic");
    if results.iter().any(|next| worth(next) == WON) {
        return WON;
    }
    if depth == 0 {
        return worth(text);
    }
    results.iter().map(|next| -minimax(&with_colors_swapped(next), depth - 1)).fold(-WON, f64::max)
}

pub fn with_colors_swapped(text: &str) -> String {
    text.replace('X', "x").replace('O', "X").replace('x', "O")
}

#[test]
fn a_full_width_search_is_minimax() {
    let code = "
        let table = trials(12, |index| {
            let game = position(soup(4, 5, 0.4).mixed(0.5), `X`);
            #{ start: game.board, found: game.search(2, 1000, |position| position.balance).to_string() }
        });
        for row in table { write(`${row.start}:${row.found};`); }";
    let output = printed(code);
    let trials: Vec<(&str, &str)> = output.split(';').filter_map(|trial| trial.split_once(':')).collect();
    assert_eq!(trials.len(), 12);
    for (start, found) in trials {
        assert_is_minimax(&oracle::rows(start), found.parse().unwrap());
    }

    // The same from Rust, on denser boards.
    for seed in 0..12 {
        let start = oracle::random(4, 5, "-XO", seed);
        let game = Game::new(&board(&start), Side::X).unwrap();
        let found = game.search(2, 1000, Budget::default(), |position| Ok(position.balance())).unwrap();
        assert_is_minimax(&start, found);
    }
}

#[track_caller]
fn assert_is_minimax(start: &Rows, found: Move) {
    let next = oracle::text(&played(start, "classic", found));
    let start = oracle::text(start);
    assert_eq!(-minimax(&with_colors_swapped(&next), 1), minimax(&start, 2), "{found} on\n{start}");
}

#[test]
fn search_wants_decimals_and_never_scores_a_finished_game() {
    assert_has(eval("position(game_board(), `X`).search(1, 4, |p| p.mine / p.theirs)").unwrap_err(), &["to_float"]);
    assert_has(
        printed("print(position(parse(`XX--OO\nX---OO`), `X`).search(4, 50, |p| { if p.over { throw 1; } 0.0 }))"),
        &["add"],
    );
}

#[test]
fn the_ladder_plays_legally_on_any_board_and_budget() {
    let code = "
        for start in [soup(20, 20, 0.05), soup(3, 3, 1), soup(9, 9, 0.3).with_boundary(`doughnut`)] {
            write(arena(strategy_names(), 1, #{ start: start.mixed(0.5), budget: 100_000 }).sum(`forfeits`));
        }
        write(duel(`expert`, `random`, 2, #{ budget: 300 }).forfeits);";
    assert_eq!(printed(code), "0000");
}

#[test]
fn a_built_in_player_always_moves() {
    let code = "
        for trial in [[36, 0.375, 1_000_000], [256, 0.375, 1_000_000], [256, 0.02, 1_000_000], [15, 0.3, 1], [64, 1, 20]] {
            let game = new_game(soup(trial[0], trial[0], trial[1]).mixed(0.5));
            for name in strategy_names() { game.hint(strategy(name), #{ budget: trial[2] }); }
        }
        print(`all moved`);";
    assert_eq!(printed(code), "all moved");
    assert_eq!(
        notices("duel(`greedy`, `random`, 4, #{ budget: 200 });").matches("greedy ran out of budget").count(),
        1
    );
    assert!(!notices("new_game(soup(256, 256, 0.375).mixed(0.5)).hint(strategy(`alphabeta`));").contains("budget"));
}

#[test]
fn on_the_largest_board_they_still_play_well() {
    // A removal leaves two O, which die.
    let code = "
        let start = board(256, 256);
        start.place(pattern(`XX\nX-`), 250, 250);
        start.place(pattern(`OO\nO-`), 200, 9);
        for name in strategy_names().extract(1) { write(new_game(start).after(strategy(name)).winner); }
        let crowded = new_game(soup(256, 256, 0.375).mixed(0.5));
        print(` ${crowded.hint(strategy(`greedy`)) == crowded.position.top_moves(1)[0]}`);
        print(crowded.hint(strategy(`greedy`)));
        print(crowded.position.board);";
    let output = printed(code);
    let [verdicts, choice, crowded] = output.splitn(3, '\n').collect::<Vec<_>>()[..] else { panic!("{output}") };
    assert_eq!(verdicts, "XXXXX true");
    let crowded = oracle::rows(crowded);
    let next = played(&crowded, "classic", choice.parse().unwrap());
    assert_eq!(worth(&oracle::text(&next)), best_worth(&crowded));
}

/// How some edits change the numbers of X and O in the next generation, with the classic boundary.
fn effect(rows: &Rows, edits: &[(Square, char)]) -> [i64; 2] {
    // An edit changes the squares beside it, and those depend on the squares beside them.
    let span = |axis: fn(Square) -> usize, length: usize| {
        let places = edits.iter().map(|&(square, _)| axis(square));
        places.clone().min().unwrap().saturating_sub(2)..length.min(places.max().unwrap() + 3)
    };
    let down = span(|(row, _)| row, rows.len());
    let across = span(|(_, col)| col, rows[0].len());
    let mut window: Rows = rows[down.clone()].iter().map(|row| row[across.clone()].to_vec()).collect();
    let before = next_counts(&window);
    for &((row, col), cell) in edits {
        window[row - down.start][col - across.start] = cell;
    }
    let after = next_counts(&window);
    [after[0] - before[0], after[1] - before[1]]
}

fn next_counts(rows: &Rows) -> [i64; 2] {
    let next = oracle::step(rows, "classic", &oracle::life);
    ['X', 'O'].map(|wanted| next.iter().flatten().filter(|&&cell| cell == wanted).count() as i64)
}

/// The worth of X's best move, on a board with too many moves to try each.
fn best_worth(rows: &Rows) -> f64 {
    let are_near = |a: Square, b: Square| a.0.abs_diff(b.0) <= 2 && a.1.abs_diff(b.1) <= 2;
    let by_effect = |old: char, new: char| {
        let mut groups = BTreeMap::<[i64; 2], Vec<Square>>::new();
        for square in squares(rows, old) {
            groups.entry(effect(rows, &[(square, new)])).or_default().push(square);
        }
        groups
    };

    // An add and a removal that are not near have no neighbor in common, so their effects add up.
    let mut effects = BTreeSet::new();
    let removals = by_effect('O', '-');
    for (of_add, adds) in by_effect('-', 'X') {
        for (of_removal, removes) in &removals {
            if adds.iter().any(|&add| removes.iter().any(|&remove| !are_near(add, remove))) {
                effects.insert([of_add[0] + of_removal[0], of_add[1] + of_removal[1]]);
            }
        }
    }
    for remove in squares(rows, 'O') {
        for row in remove.0.saturating_sub(2)..rows.len().min(remove.0 + 3) {
            for col in remove.1.saturating_sub(2)..rows[0].len().min(remove.1 + 3) {
                if rows[row][col] == '-' {
                    effects.insert(effect(rows, &[((row, col), 'X'), (remove, '-')]));
                }
            }
        }
    }
    let [xs, os] = next_counts(rows);
    effects.iter().map(|[more_xs, more_os]| worth_of_counts([xs + more_xs, os + more_os])).fold(-WON, f64::max)
}

#[test]
fn a_game_that_is_repeated_move_for_move_counts_once() {
    let [few, many] = [2, 40].map(|games| {
        printed(&format!("let it = duel(`lookahead`, `greedy`, {games}, #{{ start: game_board() }}); print([it.elo, it.elo_low, it.elo_high])"))
    });
    assert_eq!(few, many);
    assert_has(
        notices("duel(`greedy`, `greedy`, 40, #{ start: game_board() });"),
        &["Only 2 of the 40 games were distinct"],
    );
    assert!(!notices("duel(`greedy`, `greedy`, 4);").contains("distinct"));
}

#[test]
fn stronger_strategies_win() {
    assert_eq!(
        printed(
            "print(duel(`greedy`, `random`, 20).wins >= 19 && duel(`expert`, `greedy`, 10, #{ budget: 20_000 }).wins >= 9)"
        ),
        "true"
    );
}

#[test]
fn only_a_game_between_programs_is_drawn_by_repetition() {
    let mut start = Board::new(80, 80).unwrap();
    start.place(&"XX-------OO\nXX-------OO".parse().unwrap(), 0, 0).unwrap();
    let against_a_person = Game::new(&start, Side::X).unwrap().with_player(Side::O, "b");
    let named_like_one = Player::new(Game::PERSON, || Idle);
    let between_programs = against_a_person.clone().with_player(Side::X, named_like_one.name());
    for (mut game, result) in [(against_a_person, "unfinished"), (between_programs, "Draw: third repetition")] {
        (0..4).for_each(|_| game.accept(Idle.choose(&game)).unwrap());
        assert_eq!(game.result(), result);
    }
    assert_eq!(printed("print(new_game(game_board()).after(strategy(`greedy`)).player(`X`))"), "greedy");
}

#[test]
fn a_search_from_rust_keeps_to_its_budget_and_takes_a_win() {
    let (game, mut scored) = (Game::new(&Board::opening(), Side::X).unwrap(), 0);
    let score = |position: &Position| {
        scored += 1;
        Ok(position.balance())
    };
    let found = game.search(64, 8, Budget::Work(5000), score).unwrap();
    assert!(game.position().after(found).is_ok() && (1..5000).contains(&scored), "{scored}");
    let won = Game::new(&"XX-O-".parse().unwrap(), Side::X).unwrap();
    assert_eq!(won.search(1, 1, Budget::default(), |_| Ok(0.0)).unwrap().to_string(), "add 1 3 remove 1 4");
    assert_has(won.search(1, 0, Budget::default(), |_| Ok(0.0)).unwrap_err(), &["at least 1"]);
}
