//! The runtime: what Rhai does not do by itself, and the traps in what it does.

use std::fs;
use std::sync::Arc;

use lifeloom::script::{Recorder, Runtime, Script};

use crate::{assert_has, eval, notices, printed};

#[test]
fn an_error_shows_its_source_line() {
    assert_has(
        eval("fn f() {\n    board(0, 3)\n}\nf();").unwrap_err(),
        &["test:2:5", "at least one row", "    2 |     board(0, 3)"],
    );
    assert_has(eval("let a = (1;").unwrap_err(), &["test:1:11"]);
    assert_has(eval("patern(`glider`)").unwrap_err(), &["did you mean `pattern`"]);
    assert_has(eval("board(3, 3).settle().lifspan").unwrap_err(), &["did you mean `lifespan`"]);
    assert_has(eval("board(3, 3).population()").unwrap_err(), &["without `()`"]);
    assert_has(eval("board(3, 3).cells").unwrap_err(), &["with `()`"]);
    assert_has(eval("rule(|alive, n| n)").unwrap_err(), &["true or false"]);
    for code in ["trials(3, || #{ a: 1 })", "rule(|n| n == 3)", "table([#{ a: 1 }]).filter(|| true)"] {
        assert_has(eval(code).unwrap_err(), &["wrong number of parameters"]);
    }
    assert_has(eval("fn f(n) { f(n + 1) } f(0)").unwrap_err(), &["512 deep"]);
}

#[test]
fn changing_a_temporary_names_after() {
    let game = "let game = position(game_board(), `X`); let end = pattern(`blinker`).settle();";
    for change in [
        "game.board.step(2)",
        "game.board.set(5, 5, `O`)",
        "end.result.step(2)",
        "board(3, 3).step()",
        "step(game.board, 2)",
        "const B = board(3, 3); step(B)",
        "let all = []; trials(1, |i| push(all, i))",
        "game.board.after(1).step(1)",
        "const B = board(3, 3); B.step()",
        "fn place(a) { a } board(9, 9).place(pattern(`block`), 1, 1)",
    ] {
        assert_has(eval(&format!("{game} {change};")).expect_err(change), &["`after`"]);
    }
    assert_eq!(
        printed(&format!(
            "{game} const G = game; const E = end; print(G.board.get(0, 0) + E.result.get(0, 0) + game.board.neighbors(0, 0))"
        )),
        "XX3"
    );
    assert_eq!(printed("let own = #{ board: pattern(`glider`) }; own.board.step(4); print(own.board.top)"), "1");
}

#[test]
fn constants_are_visible_in_functions_and_their_closures() {
    assert_eq!(
        printed(
            "const N = param(`n`, 3); fn f() { [1].map(|x| x + N) } fn g(N) { N } print(`${f()} ${g(9)} ${trials(1, |i| #{ n: f() })[0].n}`)"
        ),
        "[4] 9 [4]"
    );
}

#[test]
fn imports_are_relative_to_the_script() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    let files = [
        (
            "main.rhai",
            "import `lib/shapes` as shapes; print(shapes::scaled(2)); print([1].map(shapes::adder(5))); shapes::fail();",
        ),
        (
            "lib/shapes.rhai",
            "import `scale` as scale;\nconst K = scale::K + 1; fn scaled(n) { K * n } fn adder(n) { |x| x + n }\nfn fail() { board(-1, 1) }",
        ),
        ("lib/scale.rhai", "export const K = 9;"),
        ("loop.rhai", "import `loop` as again; print(1);"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let console = Arc::new(Recorder::default());
    let run = |name| Runtime::new(console.clone()).run(&Script::load(folder.path().join(name)).unwrap()).unwrap_err();
    assert_has(run("main.rhai"), &["shapes.rhai:3:13", "fn fail()"]);
    assert_has(run("loop.rhai"), &["import each other"]);
    assert_eq!(console.output(), "20\n[6]\n");
}

#[test]
fn parameters_take_the_type_of_their_defaults() {
    let script = Script::new(
        "test",
        "print([param(`n`, -1), param(`x`, 0.5), param(`on`, false), param(`all`, [0.5], `Help`)])",
    );
    let console = Arc::new(Recorder::default());
    let runtime = Runtime::new(console.clone());
    runtime
        .clone()
        .with_param("n", "1e3")
        .with_param("x", "2")
        .with_param("on", "yes")
        .with_param("all", "1, 2.5")
        .run(&script)
        .unwrap();
    assert_eq!(console.output(), "[1000, 2.0, true, [1.0, 2.5]]\n");
    assert_has(runtime.clone().with_param("n", "1.5").run(&script).unwrap_err(), &["whole number"]);
    assert_has(runtime.with_param("m", "1").run(&script).unwrap_err(), &["no parameter `m`"]);
    assert_has(eval("param(`seed`, 1);").unwrap_err(), &["reserved"]);
}

#[test]
fn a_field_is_read_by_any_name_and_cannot_be_changed() {
    for name in ["tag", "period", "len", "population", "a_name_that_is_longer_than_most_others"] {
        let row = format!("let row = table([#{{ {name}: 7 }}])[0];");
        assert_eq!(printed(&format!("{row} print(row.{name});")), "7");
        assert_has(eval(&format!("{row} row.{name} = 5;")).unwrap_err(), &["read-only"]);
        let sweep = format!("print(sweep(#{{ {name}: [3, 4] }}, 1, |p| #{{ v: p.{name} }}).sum(`v`));");
        assert_eq!(printed(&sweep), "7");
        assert_has(eval(&format!("table([#{{ other: 7 }}])[0].{name}")).unwrap_err(), &[name]);
    }
}

#[test]
fn what_a_trial_captures_is_read_only() {
    let captures = "let n = 0; let all = [[]]; let world = board(3, 3); let own = #{ n: 0 }; let bump = || n += 1;";
    for change in ["n += 1", "all.push(i)", "all[0].push(i)", "world.step()", "own.n = i", "bump.call()"] {
        assert_has(
            eval(&format!("{captures} trials(4, |i| {{ {change}; #{{}} }});")).expect_err(change),
            &["read-only"],
        );
    }
    assert_eq!(
        printed(&format!(
            "{captures} print(trials(2, |i| {{ let copy = world; copy.step(i); #{{ g: copy.generation + all.len() + world.rows }} }}).column(`g`)); n = 1;"
        )),
        "[4, 5]"
    );
}

#[test]
fn a_key_that_one_trial_adds_is_not_seen_by_the_next() {
    let code = "let seen = #{}; print(trials(50, |i| { seen[`k${i}`] = 1; #{ n: seen.len() } }).max(`n`));";
    assert_eq!(printed(code), "1");
    assert_has(notices(code), &["is dropped"]);
}

#[test]
fn the_first_failing_trial_is_reported_and_cannot_be_caught() {
    let code = "try {\n sweep(#{ size: [3, 0, -1] }, 50, |p| {\n  #{ rows: board(p.size, 1).rows }\n }); } catch { print(`caught`); }";
    assert_has(eval(code).unwrap_err(), &["trial 50 (size = 0)", "test:3:12", "--seed 1 --only-trial 1:50"]);
    assert_has(eval("sweep(#{ n: [1] }, 1, |p| #{ n: 1 })").unwrap_err(), &["`n` is a parameter"]);
    assert_has(eval("trials(1, |i| 5)").unwrap_err(), &["must be a map"]);
    assert_has(eval("trials(1, |i| trials(1, |j| #{}))").unwrap_err(), &["cannot start more trials"]);
}

#[test]
fn each_sweep_and_trial_has_its_own_stream() {
    let code = "fn draws(n) { trials(n, |i| #{ x: random() }).column(`x`) }";
    let (short, long) = (
        printed(&format!("{code} print(draws(2)[1]); print(draws(2)[1])")),
        printed(&format!("{code} random(); print(draws(9)[1])")),
    );
    let (first, second) = short.split_once('\n').unwrap();
    assert_eq!((first == long, first == second), (true, false));
}

#[test]
fn a_strategy_keeps_state_for_one_game_and_sees_its_constants() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("counter.rhai");
    let text = "const K = 2 * [1].len(); fn choose(game) { this.n = (this.n ?? 0) + K; if game.turn < 4 { print(`${this.n} ${game.params.p} ${global::K}`); } game.top_moves(1)[0] }";
    fs::write(&path, text).unwrap();
    let console = Arc::new(Recorder::default());
    let code = format!("duel(strategy({path:?}, #{{ p: 7 }}), `greedy`, 2);");
    Runtime::new(console.clone()).with_seed(1).run(&Script::new("test", code)).unwrap();
    let mut lines: Vec<String> = console.notices().lines().map(String::from).collect();
    lines.sort();
    assert_eq!(lines, ["counter: 2 7 2", "counter: 2 7 2", "counter: 4 7 2", "counter: 4 7 2"]);
}
