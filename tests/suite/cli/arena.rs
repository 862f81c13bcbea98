use serde_json::Value;

use super::Folder;
use crate::assert_has;

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    let own = "fn choose(game) { game.top_moves(3).pick() }";
    let folder = Folder::new(&[("class/ann/bot.rhai", own), ("class/bob/bot.rhai", own)]);
    let line = "arena class/ann/bot.rhai class/bob/bot.rhai random --games 5 --seed 3 --json";
    let results = folder.out(&format!("{line} --threads 1 --records games"));
    assert_eq!(results, folder.out(&format!("{line} --threads 3")));
    assert_has(folder.ends(1, &format!("{line} --records games")).err, &["already holds records"]);
    let players = &results.parse::<Value>().unwrap()["players"];
    assert_eq!([0, 1, 2].map(|index| players[index]["name"].as_str().unwrap()), ["ann/bot", "bob/bot", "random"]);
    assert_eq!(["wins", "draws", "losses"].iter().map(|count| players[2][count].as_u64().unwrap()).sum::<u64>(), 10);

    // The two games of a pair have one start, and the sides swapped.
    let [first, second] =
        ["01-ann_bot-bob_bot", "02-bob_bot-ann_bot"].map(|name| folder.out(&format!("replay games/{name}.game")));
    assert!(first.lines().take(16).eq(second.lines().take(16)));
}

#[test]
fn each_kind_of_failure_forfeits_with_its_reason() {
    let mut cases = vec![
        ("loop {}", "budget"),
        ("[1].map(|x| { loop {} })", "budget"),
        ("try { [2, 1].sort(|a, b| { loop {} }); } catch {} game.top_moves(1)[0]", "budget"),
        (
            "try { game.board.with_rule(rule_two_color(|c, x, o| if x == 2 { `X` } else { `-` })).after(1 << 50); } catch {} game.top_moves(1)[0]",
            "budget",
        ),
        ("choose(game)", "nested"),
        ("throw \"\\x1b[2Joops\"", "\\u{1b}[2Joops"),
        ("move([0, 0], [-1, 99])", "illegal move"),
        ("exit()", "`exit` was called"),
        ("7", "must be a move"),
        ("let x = ;", "entry.rhai:1:"),
        ("read_text(`entry.rhai`)", "no function `read_text`"),
        ("ask(`Well?`)", "no function `ask`"),
        ("timestamp()", "no clock"),
        ("sleep(9)", "no clock"),
        ("eval(`1`)", "eval"),
        ("import `game` as g; 1", "import"),
    ];
    if cfg!(target_os = "linux") {
        cases.push(("let s = `x`; loop { s += s; }", "out of memory"));
        cases.push(("let a = []; a.pad(9223372036854775807, 0)", "crashed"));
    }
    for (body, reason) in cases {
        let folder = Folder::new(&[("entry.rhai", &format!("fn choose(game) {{ {body} }}"))]);
        let results: Value = folder.out("arena entry.rhai random greedy --games 1 --seed 1 --json").parse().unwrap();
        assert_eq!([0, 1, 2].map(|index| results["players"][index]["forfeits"].as_u64().unwrap()), [2, 0, 0], "{body}");
        assert_has(results["players"][0]["first_forfeit"].as_str().unwrap(), &[reason]);
    }
}

#[test]
fn a_hang_in_native_code_meets_the_watchdog() {
    let folder = Folder::new(&[(
        "entry.rhai",
        "fn choose(game) { let s = ``; s.pad(5, ``); loop { let a = []; a.pad(9999999, 0); } }",
    )]);
    assert_has(folder.out("arena entry.rhai random --games 2 --seed 1 --budget 20000"), &["it hung"]);
}

#[test]
fn what_a_strategy_prints_is_labeled_and_bounded() {
    let folder =
        Folder::new(&[("loud.rhai", "fn choose(game) { for i in 0..5000 { print(`hello`); } game.top_moves(1)[0] }")]);
    let ran = folder.ends(0, "arena loud.rhai random --games 1 --seed 1");
    assert_has(&ran.err, &["loud: hello", "is dropped"]);
    assert!(ran.err.len() < 30_000 && !ran.out.contains("hello"));
}

#[test]
fn a_script_holds_the_same_tournament_as_the_command() {
    let folder = Folder::new(&[("broken.rhai", "fn choose(")]);
    let command: Value = folder.out("arena random random broken.rhai --games 10 --seed 5 --json").parse().unwrap();
    folder.out("eval 'arena([`random`, strategy(`random`), `broken.rhai`], 10, #{ seed: 5 }).save(`t.jsonl`)'");
    let rows: Vec<Value> = folder.read("t.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    for name in ["name", "wins", "draws", "forfeits", "elo"] {
        assert_eq!([0, 1, 2].map(|index| &rows[index][name]), [0, 1, 2].map(|index| &command["players"][index][name]));
    }
    assert_eq!((rows[1]["name"].as_str(), rows[2]["forfeits"].as_u64()), (Some("random #2"), Some(20)));
}

#[test]
fn two_entries_that_cannot_begin_both_lose() {
    let folder = Folder::new(&[("a.rhai", "fn choose("), ("b.rhai", "")]);
    let results: Value = folder.out("arena a.rhai b.rhai --games 2 --seed 1 --json --records games").parse().unwrap();
    for player in results["players"].as_array().unwrap() {
        assert_eq!(
            ["wins", "draws", "losses", "forfeits", "score", "elo"].map(|key| player[key].as_f64().unwrap()),
            [0., 0., 2., 2., 0., 0.]
        );
    }
    assert_has(folder.ends(0, "replay games/1-a-b.game").err, &["Draw: both forfeit"]);
}

#[test]
fn a_strategy_with_a_large_table_does_not_hang() {
    let own = "const TABLE = { let a = []; a.pad(500_000, 1); a };
        fn choose(game) { let sum = 0; for i in 0..20_000 { sum += TABLE[i]; } game.top_moves(sum / 20_000)[0] }";
    let folder = Folder::new(&[("own.rhai", own)]);
    assert_has(folder.out("hint patterns/game.dat --strategy own.rhai"), &["add"]);
}

#[test]
fn a_strategy_in_its_own_process_reports_the_seed_if_it_draws() {
    let folder = Folder::new(&[
        ("firm.rhai", "fn choose(game) { game.top_moves(1)[0] }"),
        ("chancy.rhai", "fn choose(game) { game.top_moves(9).pick() }"),
    ]);
    for line in ["hint patterns/game.dat --strategy", "arena --games 2 --start patterns/game.dat greedy"] {
        let is_reported = |name| folder.ends(0, &format!("{line} {name}")).err.contains("Random seed");
        assert_eq!(["firm.rhai", "chancy.rhai"].map(is_reported), [false, true], "{line}");
    }
    assert_has(folder.ends(0, "arena firm.rhai greedy --start patterns/game.dat").err, &["Only 2 of the 40 games"]);
}

#[test]
fn names_tell_entries_apart() {
    let own = "fn choose(game) { game.top_moves(1)[0] }";
    let folder = Folder::new(&[("greedy.rhai", own), ("a/s.rhai", own), ("b/s.rhai", own)]);
    let code = "arena([`greedy.rhai`, `greedy`, strategy(`a/s.rhai`), `b/s.rhai`], 1).column(`name`)";
    assert_eq!(folder.out(&format!("eval '{code}'")).trim(), r#"["greedy.rhai", "greedy", "a/s", "b/s"]"#);
}
