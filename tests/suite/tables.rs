use std::fs;
use std::sync::Arc;

use lifeloom::script::{Recorder, Runtime, Script};

use crate::{assert_has, eval, printed};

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

#[test]
fn charts_have_labels_and_a_legend_and_keep_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chart.svg");
    let draw = |chart: &str| {
        printed(&format!(
            "sweep(#{{ x: 1..4, kind: [`<b>`, `plain`] }}, 5, |p| #{{ y: p.x + random() }}).{chart}.with_title(\"a\\x01\").save({path:?})"
        ));
        fs::read_to_string(&path).unwrap()
    };
    let lines = draw("line_chart(`x`, `y`, `kind`)");
    assert_has(&lines, &["kind = &lt;b&gt;", "kind = plain", "\nx\n", "\ny\n", "a\\u{1}"]);
    assert_eq!((lines.matches("<polygon").count(), lines.matches("<circle").count()), (2, 6));
    assert_eq!(draw("histogram(`x`, 3)").matches("opacity=\"0.6\"").count(), 3);
    assert_has(draw("heat_map(`x`, `kind`, `y`)"), &["&lt;b&gt;", "#440154", "#FDE725"]);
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
