use std::fs;
use std::sync::Arc;

use lifeloom::script::{Recorder, Runtime, Script};

use crate::{assert_has, eval, notices, printed};

#[test]
fn a_summary_matches_a_worked_example() {
    // Student's sleep data, first drug: the mean is 0.75 and the 95% interval -0.5298 to 2.0298.
    let code = "let extra = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2, ()]; print(table(extra.map(|x| #{ x: x })).summary())";
    let expected = "column  count  missing  mean     sd    ci_low  ci_high   min     q25  median  q75  max
x          10        1  0.75  1.789  -0.52978   2.0298  -1.6  -0.175    0.35  1.7  3.7";
    assert_eq!(printed(code), expected);
}

#[test]
fn tables_come_back_from_files_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let rows = r#"[#{ text: "=1+1", n: 1, x: 0.1 + 0.2, on: true, world: parse("XO"), map: #{ a: [1] } }, #{ text: "a,\"b\"\né", n: -2, x: (), on: false, world: pattern("glider"), map: #{} }, #{ text: "007" }]"#;
    for name in ["t.csv", "t.jsonl"] {
        let path = folder.path().join(name);
        let code = format!(
            "let old = table({rows}); old.save({path:?}); let back = load_table({path:?}); for name in old.columns {{ write(old.column(name) == back.column(name)); }}"
        );
        assert_eq!(printed(&code), "true".repeat(6));
    }
    assert_has(
        fs::read_to_string(folder.path().join("t.csv")).unwrap(),
        &["map,n,on,text,world,x\n", ",'=1+1,", ",0.30000000000000004\n"],
    );
}

#[test]
fn a_broken_table_is_refused_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in");
    for (text, complaint) in
        [("a,b\n1,2\n3\n", "in:3:1: expected 2 fields"), ("a,a\n1,2", "named twice"), ("{\"a\":1}\n{\"a\":}", "in:2:6")]
    {
        fs::write(&path, text).unwrap();
        assert_has(eval(&format!("load_table({path:?})")).unwrap_err(), &[complaint]);
    }
    fs::write(&path, "a;b\n0,5;1.200").unwrap();
    assert_has(eval(&format!("load_table({path:?}).mean(`b`)")).unwrap_err(), &["`1.200`, which is not a number"]);
    assert_has(eval("table([#{ lifespan: 1 }]).mean(`lifspan`)").unwrap_err(), &["did you mean `lifespan`"]);
    assert_has(eval("table([#{ fate: `still` }]).mean(`fate`)").unwrap_err(), &["not a number"]);
}

/// What a script prints of the table in a file, and its notices.
fn loaded(text: &str, code: &str) -> Result<(String, String), String> {
    let (folder, console) = (tempfile::tempdir().unwrap(), Arc::new(Recorder::default()));
    let path = folder.path().join("in");
    fs::write(&path, text).unwrap();
    let script = Script::new("test", format!("let t = load_table({path:?}); write({code});"));
    Runtime::new(console.clone()).run(&script).map_err(|error| error.to_string())?;
    Ok((console.output(), console.notices()))
}

#[test]
fn what_a_spreadsheet_adds_is_never_taken_for_data_in_silence() {
    for titled in ["Results\na,b\n1,2", "Results\n\na;b\n1;2", "Results,\na,b\n1,2", "Results,,\na,b,c\n1,2,3"] {
        assert_has(loaded(titled, "t").expect_err(titled), &["no title above it"]);
    }
    assert_has(loaded("x,n\ncm,\n1,2", "t.len()").unwrap().1, &["the column `x` is not numeric", "`cm`"]);
    assert_has(loaded("a;b\n1.125;1\n0,5;2", "t.summary()").unwrap().1, &["`1.125`, so the summary leaves it out"]);
    assert_has(loaded("name,n\na,1\nb,2\nTotal,3", "t.len()").unwrap().1, &["`Total`, counts as data"]);
    assert_has(loaded("a,b\n1,2\n,\n", "t.len()").unwrap().1, &["which is empty"]);
    assert_has(loaded("n,v\na,1\nTotal,1\nMean,1\n,", "t.len()").unwrap().1, &["row 1, `Total`", "row 2, `Mean`"]);
    assert_has(loaded("10,1.5\n20,2.5", "t.len()").unwrap().1, &["taken for the header"]);
    assert_has(loaded("a,b\n1,\"x\n2,y", "t").unwrap_err(), &["in:2:1", "never closed"]);
    assert_has(loaded(r#"[{"a":1},{"a":2}]"#, "t").unwrap_err(), &["one JSON object on each line"]);
    for (text, code, expected) in [
        ("size, mm;v\n1,5;2", "t[0][`size, mm`]", "1.5"),
        ("a|b,c\n1,2", "t[0].c", "2"),
        ("n, name\n1, block", "t[0].name", "block"),
        ("a,b,\n1,2,\n", "t.columns", r#"["a", "b"]"#),
        ("\ta\tb\n0\t1\t2", "t[0].b", "2"),
        ("\"x; y; z\",b\n1,2", "t[0].b", "2"),
    ] {
        assert_eq!(loaded(text, code).unwrap(), (expected.to_owned(), String::new()));
    }
    assert_eq!(loaded("id\n12345678901234567891", "t[0].id").unwrap().0, "12345678901234567891");
}

#[test]
fn odd_names_and_lone_columns_come_back_from_csv() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.csv");
    for rows in [r#"[#{ "a;b;c": 1 }]"#, r#"[#{ "{a}": 1, "|b|c|": 2 }]"#, r#"[#{ note: "a;b" }, #{ note: () }]"#] {
        let code =
            format!("let old = table({rows}); old.save({path:?}); print(`${{old}}` == `${{load_table({path:?})}}`)");
        assert_eq!(printed(&code), "true", "{rows}");
    }
    assert_has(eval(&format!(r#"table([#{{ a: "\x00" }}]).save({path:?})"#)).unwrap_err(), &["NUL", ".jsonl"]);
}

#[test]
fn fits_match_anscombes_quartet() {
    // Anscombe (1973): each is y = 3 + 0.5 x with r² = 0.667, and the slope has a standard error of 0.118.
    let xs = "[10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]";
    for (xs, ys) in [
        (xs, "[8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]"),
        (xs, "[9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74]"),
        (xs, "[7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73]"),
        ("[8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8]", "[6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89]"),
    ] {
        // The same points, as each model would straighten them; and far from the origin, which must cost no digits.
        for (model, row, intercept) in [
            ("linear", "x: x, y: y", "f.intercept"),
            ("linear", "x: x + 1e9, y: y", "f.intercept + 1e9 * f.slope"),
            ("power", "x: exp(x), y: exp(y)", "f.intercept"),
            ("exponential", "x: x, y: exp(y)", "f.intercept"),
        ] {
            let code = format!(
                "let f = table({xs}.zip({ys}, |x, y| #{{ {row} }})).fit(`x`, `y`, `{model}`);
                for figure in [f.slope, {intercept}, f.r2, f.slope_low, f.slope_high] {{ print(figure); }}"
            );
            let published = [0.5, 3.0, 0.667, 0.5 - 2.262 * 0.118, 0.5 + 2.262 * 0.118];
            let found: Vec<f64> = printed(&code).lines().map(|line| line.parse().unwrap()).collect();
            assert!(
                found.len() == 5 && found.iter().zip(published).all(|(a, b)| (a - b).abs() < 0.003),
                "{model} {found:?}"
            );
        }
    }
}

#[test]
fn a_fit_says_what_it_leaves_out_or_cannot_do() {
    let fit = |points: &str, model: &str| {
        format!("table({points}.map(|p| #{{ x: p[0], y: p[1] }})).fit(`x`, `y`, `{model}`)")
    };
    for (points, model, complaint) in [
        ("[[1, 1], [2, 2]]", "linear", "at least 3 points, and there are 2"),
        ("[[0, 1], [1, 1], [2, 2]]", "power", "besides 1 with no logarithm"),
        ("[[1, 1], [1, 2], [1, 3]]", "linear", "more than one value of x"),
        ("[[1, 1], [2, `a`], [3, 3]]", "linear", "`a`, which is not a number"),
        ("[[1, 1], [2, 1.0 / 0.0], [3, 3]]", "linear", "too large"),
        ("[[1, 1], [2, 2], [3, 3]]", "cubic", "linear, power or exponential"),
    ] {
        assert_has(eval(&fit(points, model)).unwrap_err(), &[complaint]);
    }
    let gappy = fit("[[1, 2], [2, 0], [3, ()], [4, 16], [5, 32]]", "exponential");
    assert_has(notices(&gappy), &["1 of the 5 rows lack", "leaves out 1 of the points"]);
    assert_eq!(printed(&format!("print(exp({gappy}.slope) == 2)")), "true");
    assert_eq!(printed(&format!("print({}.r2 == ())", fit("[[1, 7], [2, 7], [3, 7]]", "linear"))), "true");
}

#[test]
fn joined_tables_have_the_columns_of_both() {
    let code = "let a = table([#{ n: 1, x: `a` }]); let both = a + table([#{ n: 2, y: 0.5 }]); both += both; print(both); print(a.len())";
    assert_eq!(printed(code), "n  x    y\n1  a    -\n2  -  0.5\n1  a    -\n2  -  0.5\n1");
}

#[test]
fn a_trial_gives_any_number_of_rows() {
    let code = "print(sweep(#{ n: 0..4 }, 1, |p| switch p.n {
        0 => table([#{ unused: 1 }]).head(0),
        1 => [#{ b: 1 }, #{ a: 2 }],
        2 => #{ b: 3 },
        3 => table([#{ b: 4 }, #{ b: 5 }]),
    }))";
    assert_eq!(printed(code), "n  a  b\n1  -  1\n1  2  -\n2  -  3\n3  -  4\n3  -  5");
    assert_has(eval("sweep(#{ n: 1 }, 1, |p| [#{}, #{ n: 1 }])").unwrap_err(), &["`n` is a parameter"]);
    assert_has(eval("trials(1, |i| [1])").unwrap_err(), &["trial 0", "a row must be a map"]);
}

#[test]
fn a_sweep_takes_any_range() {
    for (range, values) in [
        ("range(9, 0, -4)", "[9, 5, 1]"),
        ("range(0.0, 1.0, 0.25)", "[0.0, 0.25, 0.5, 0.75]"),
        ("range(1, 3)", "[1, 2]"),
        ("linspace(-0.3, 0.6, 4)", "[-0.3, 0.0, 0.3, 0.6]"),
        ("linspace(1, 0, 3)", "[1.0, 0.5, 0.0]"),
        ("linspace(0, 1, 4)", "[0.0, 0.3333333333333333, 0.6666666666666666, 1.0]"),
        ("linspace(7, 9, 1)", "[7.0]"),
    ] {
        assert_eq!(printed(&format!("print(sweep(#{{ x: {range} }}, 1, |p| #{{}}).column(`x`))")), values);
    }
}
