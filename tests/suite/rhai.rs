//! Where Rhai's own behavior is replaced, and what a script is told about chance.

use crate::{assert_has, eval, notices, printed};

#[test]
fn a_comparer_sorts_by_its_sign() {
    for call in
        ["a.sort(|x, y| x - y)", "a.sort_by(|x, y| x < y)", "a.sort(`by`)", "a = a.order(|x, y| x - y)", "a.sort()"]
    {
        let code = format!("fn by(x, y) {{ x - y }} let a = [3.5, 1.25, 2, 1.5]; {call}; print(a)");
        assert_eq!(printed(&code), "[1.25, 1.5, 2, 3.5]", "{call}");
    }
    assert_eq!(printed("print([21, 13, 22, 11].order_by(|x, y| x / 10 - y / 10))"), "[13, 11, 21, 22]");
    assert_eq!(printed("print([`b`, `c`, `a`].order_desc())"), r#"["c", "b", "a"]"#);
    assert_eq!(printed("let a = [1, 2, 3, 9]; a.dedup(|x, y| y == x + 1); print(a)"), "[1, 3, 9]");
    let ties = "let a = [2, 1, 2]; a.sort(|x, y| if x != y { x - y }); a.dedup(|x, y| if x == y { true }); print(a)";
    assert_eq!(printed(ties), "[1, 2]");
    // A comparer that contradicts itself loses nothing.
    assert_eq!(printed("let a = []; a.pad(999, 1); a.sort(|x, y| random() - 0.5); print(a.len())"), "999");
}

#[test]
fn no_built_in_swallows_a_callbacks_error() {
    let of_two =
        ["sort", "sort_by", "order", "order_by", "dedup", "reduce", "reduce_rev"].map(|name| format!("a.{name}(two)"));
    let of_one = [
        "map",
        "filter",
        "some",
        "all",
        "find",
        "find_map",
        "index_of",
        "drain",
        "retain",
        "sort_by_key",
        "max_by_key",
    ];
    let others = [
        "a.sort(`two`)",
        "a.dedup(`two`)",
        "a.zip([1], two)",
        "a.for_each(|| one(1))",
        "m.map(two)",
        "m.filter(two)",
        "m.drain(two)",
        "m.retain(two)",
    ];
    for call in of_two.into_iter().chain(of_one.map(|name| format!("a.{name}(one)"))).chain(others.map(String::from)) {
        let code = format!(
            "fn one(x) {{ throw 7 * 11; }} fn two(x, y) {{ one(x) }} let a = [2, 1]; let m = #{{ k: 1 }}; {call};"
        );
        assert_has(eval(&code).expect_err(&call), &[": 77"]);
    }
    assert_eq!(
        printed("let a = [3, 2, 1]; try { a.sort(|x, y| if y == 3 { throw; } else { x - y }); } catch {} print(a)"),
        "[3, 2, 1]"
    );
    for (call, complaint) in [
        ("a.sort(|x, y| `less`)", "must be a number"),
        ("a.dedup(|x, y| 1)", "true or false"),
        ("a.sort()", "no order"),
    ] {
        assert_has(eval(&format!("let a = [1.0, 0.0 / 0.0]; {call};")).unwrap_err(), &[complaint]);
    }
}

#[test]
fn functions_of_decimals_take_integers() {
    let names = "sqrt exp ln log sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh to_radians to_degrees \
                 floor ceiling round int fraction is_nan is_finite is_infinite";
    let calls = names.split(' ').flat_map(|name| [format!("{name}(1#)"), format!("{name}(3#)")]);
    for call in
        calls.chain(["log(8#, 2.0)", "log(8.0, 2#)", "atan(1#, 2#)", "hypot(3#, 4#)", "(7#).floor"].map(String::from))
    {
        let [integer, decimal] = ["", ".0"].map(|point| printed(&format!("print({})", call.replace('#', point))));
        assert_eq!(integer, decimal, "{call}");
    }
    assert_eq!(
        printed(
            "write(log(100)); for x in range(0, 1, 0.5) { write(` ${x}`); } for x in range(0, 3, 2) { write(` ${x}`); }"
        ),
        "2.0 0.0 0.5 0 2"
    );
}

#[test]
fn reading_a_constant_in_a_function_does_not_copy_it() {
    // Rhai calls a lent value shared. A copy is not, and 10⁵ copies of these would take many minutes.
    let code = "
        const A = { let a = []; a.pad(1_000_000, 1); a };
        const M = #{ rows: [A] };
        fn read(i) { A[i] + A.get(i) + global::A[i] + M.rows[0][i] + A.len() - 1_000_000 }
        fn is_lent() { A.is_shared() && M.is_shared() && global::A.is_shared() }
        read(0);
        if !is_lent() { throw `copied`; }
        print(trials(100_000, |i| #{ n: read(i) }).sum(`n`));";
    assert_eq!(printed(code), "400000");
}

#[test]
fn a_lent_constant_acts_as_a_copy_would() {
    let cases = [
        ("const A = [[1], [0]]; fn g(i) { A[i][0] } fn f() { A.map(|x| A[x[0]][0] + g(x[0])) }", "[0, 2]"),
        ("const A = [[1]]; fn f() { let b = A; b.push(2); [A, b] }", "[[[1]], [[1], 2]]"),
        ("const A = #{ n: 1 }; fn f() { let A = [9]; global::A.n + A[0] }", "10"),
        ("const A = #{ n: 1 }; fn f() { A.n } f(); f(); f(); const A = #{ n: 2 };", "2"),
        ("const A = [[2], 1]; fn f() { [0].map(|x| A.extract(1)) }", "[[1]]"),
        ("const A = [1]; fn f() { [A.get(0), A.get(-1), A.get(1), A.get(-2)] }", "[1, 1, (), ()]"),
        ("const M = #{}; fn f() { let before = M.len(); M.key = 1; before }", "0"),
        ("const M = #{}; fn grow() { this.key = 1; } fn f() { let before = M.len(); M.grow(); before }", "0"),
        ("const A = [1]; fn f() { `é global::A ${global::A[0]}` }", "é global::A 1"),
    ];
    for (code, expected) in cases {
        assert_eq!(printed(&format!("{code} for i in 0..4 {{ print(f()); }}")), [expected; 4].join("\n"), "{code}");
    }
    assert_has(eval("const A = [[1]]; fn f() { A[0][0] = 2; } f()").unwrap_err(), &["read-only"]);
    assert_has(eval("fn f() { global::A[0] } f()").unwrap_err(), &["global::A"]);
}

#[test]
fn a_rule_that_draws_at_random_says_once_that_it_is_fixed() {
    let chancy = [
        "rule(|a, n| random() < 0.9 && n == 3)",
        "rule_3x3(|c| [true, false].pick())",
        "rule_two_color(|c, x, o| [`X`, `-`].pick())",
    ];
    for rule in chancy {
        assert_eq!(
            notices(&format!("trials(5, |i| #{{ rule: {rule} }});")).matches("sampled once").count(),
            1,
            "{rule}"
        );
    }
    assert!(!notices("let k = random_int(2, 3); rule(|a, n| n == k);").contains("sampled"));
}

#[test]
fn a_rule_with_b0_says_once_that_golly_differs() {
    assert_eq!(notices("for i in 0..3 { board(2, 2).with_rule(`B0/S8`); }").matches("Golly inverts").count(), 1);
    assert_has(notices("pattern(`x = 1, y = 1\n2o!`);"), &["beyond its header"]);
}

#[test]
fn a_seed_is_reported_only_if_something_depends_on_it() {
    let duel = |other: &str, options: &str| format!("duel(`greedy`, `{other}`, 2, #{{ {options} }});");
    let cases = [
        ("trials(3, |i| #{ n: i });".to_owned(), 0),
        ("trials(9, |i| #{ n: if i > 1 { random() } });".to_owned(), 1),
        ("soup(2, 2, 0.5); random();".to_owned(), 1),
        ("new_game(game_board()).after(strategy(`greedy`)).hint(strategy(`greedy`));".to_owned(), 0),
        ("new_game(game_board()).after(strategy(`random`));".to_owned(), 1),
        (duel("greedy", "start: game_board()"), 0),
        (duel("random", "start: game_board()"), 1),
        (duel("greedy", ""), 1),
    ];
    cases
        .into_iter()
        .for_each(|(code, times)| assert_eq!(notices(&code).matches("Random seed").count(), times, "{code}"));
}

#[test]
fn exit_ends_a_script_but_not_a_trial() {
    assert_eq!(printed("print(1); exit(); print(2);"), "1");
    assert_has(eval("trials(1, |i| exit())").unwrap_err(), &["`exit` was called"]);
}
