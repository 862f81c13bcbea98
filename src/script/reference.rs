//! Makes the script reference from the bindings' doc comments, and tests every function in it.
//!
//! `UPDATE_DOCS=1 cargo test reference` rewrites the generated files.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::bindings::{HARMLESS, TRUSTED, Topic};
use super::{Console, Recorder, Runtime, Script};

const INTRODUCTION: &str = "# Script reference

Every function that Lifeloom adds to [Rhai](https://rhai.rs/book/). `f(a, b)` is usually written `a.f(b)`.
In the examples, `// =>` gives what a line prints. Strategies have the topics up to *Positions and moves*.
[lifeloom.d.rhai](lifeloom.d.rhai) has the same for editors. Both are generated from the source.
";

/// One form of a function, with each parameter's name and type.
struct Function {
    name: String,
    params: Vec<(String, String)>,
    param_types: Vec<TypeId>,
    returns: String,
    doc: String,
}

/// A Rust type by the name that scripts know.
fn script_type(rust: &str) -> String {
    let inner = rust.strip_prefix("Fallible").map_or(rust, |inner| inner.trim_matches(['<', '>', ' ']));
    let name = match inner.trim_start_matches("&mut ").rsplit(':').next().unwrap() {
        "" => "()",
        "i64" => "int",
        "f64" => "float",
        "&str" | "String" => "string",
        "Dynamic" => "any",
        "FnPtr" => "closure",
        "Array" => "array",
        "Map" | "DynamicMap" => "map",
        "GamePosition" => "Position",
        other => other,
    };
    name.to_owned()
}

fn functions(topic: &Topic) -> Vec<Function> {
    let mut engine = rhai::Engine::new_raw();
    engine.register_global_module(topic.module.clone());
    let read = |info: rhai::FuncInfo<'_>| {
        // Setters only exist to refuse, and the getters of fields only to do sooner what the indexer does.
        let is_shortcut = |name: &str| topic.title == "Fields" && name.starts_with("get$");
        let is_listed = |name: &str| !name.contains("set$") && name != "to_debug" && !is_shortcut(name);
        let about = Some(info.metadata).filter(|about| is_listed(&about.name))?;
        let param = |text: &str| {
            text.split_once(": ")
                .map(|(name, rust)| (name.trim_start_matches("mut ").trim_matches('_').to_owned(), script_type(rust)))
                .unwrap()
        };
        let lines = about.comments.iter().flat_map(|comment| comment.lines());
        let doc =
            lines.map(|line| format!("{}\n", line.trim_start_matches('/').strip_prefix(' ').unwrap_or(""))).collect();
        Some(Function {
            name: about.name.to_string(),
            params: about.params_info.iter().map(|text| param(text)).collect(),
            param_types: about.param_types.to_vec(),
            returns: script_type(&about.return_type),
            doc,
        })
    };
    let mut functions = engine.collect_fn_metadata(None, read, true);
    functions.sort_by_key(|function| (function.heading(), function.params.len(), function.signature()));
    functions
}

impl Function {
    fn heading(&self) -> String {
        match self.name.as_str() {
            "!=" => "==".to_owned(),
            "|" => "+".to_owned(),
            "index$get$" => "[]".to_owned(),
            name => name.trim_start_matches("get$").to_owned(),
        }
    }

    fn list(&self) -> String {
        self.params.iter().map(|(name, kind)| format!("{name}: {kind}")).collect::<Vec<_>>().join(", ")
    }

    /// How it is called on some arguments.
    fn call(&self, arguments: &[&str]) -> String {
        match self.name.as_str() {
            "index$get$" => format!("{}[{}]", arguments[0], arguments[1]),
            name if name.starts_with("get$") => format!("{}.{}", arguments[0], self.heading()),
            name if name.starts_with(char::is_alphabetic) => format!("{name}({})", arguments.join(", ")),
            operator => format!("{} {operator} {}", arguments[0], arguments[1]),
        }
    }

    fn signature(&self) -> String {
        let is_plain = self.name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let call = if is_plain {
            self.call(&[&self.list()])
        } else {
            self.call(&self.params.iter().map(|(_, kind)| kind.as_str()).collect::<Vec<_>>())
        };
        if self.returns == "()" { call } else { format!("{call} -> {}", self.returns) }
    }

    fn definition(&self) -> String {
        let (list, returns) =
            (self.list().replace("any", "?").replace("closure", "FnPtr"), self.returns.replace("any", "?"));
        let doc: String = self.doc.lines().map(|line| format!("/// {line}\n")).collect();
        match self.name.as_str() {
            "index$get$" => format!("{doc}fn index get({list}) -> {returns};\n"),
            name if name.starts_with(char::is_alphabetic) => {
                format!("{doc}fn {}({list}) -> {returns};\n", name.replace('$', " "))
            }
            operator => format!(
                "{doc}op {operator}({}, {}) -> {returns};\n",
                self.params[0].1,
                self.params[1].1.replace("any", "?")
            ),
        }
    }
}

fn topics() -> impl Iterator<Item = &'static Topic> {
    HARMLESS.iter().chain(&TRUSTED)
}

/// The forms of each function of a topic, and what is said of them.
fn entries(topic: &Topic) -> BTreeMap<String, (Vec<Function>, String)> {
    let mut entries = BTreeMap::<_, (Vec<_>, String)>::new();
    for function in functions(topic) {
        let (forms, doc) = entries.entry(function.heading()).or_default();
        if !doc.contains(&function.doc) {
            *doc += &function.doc;
        }
        forms.push(function);
    }
    entries
}

#[test]
fn the_generated_docs_are_current() {
    let mut reference = format!("{INTRODUCTION}\n");
    let mut definitions = String::from("module static;\n");
    topics().for_each(|topic| {
        writeln!(reference, "- [{}](#{})", topic.title, topic.title.to_lowercase().replace(' ', "-")).unwrap()
    });
    for topic in topics() {
        writeln!(reference, "\n## {}", topic.title).unwrap();
        for (heading, (forms, doc)) in entries(topic) {
            let signatures: Vec<String> = forms.iter().map(|form| format!("`{}`", form.signature())).collect();
            write!(
                reference,
                "\n### `{heading}`\n\n{}\n\n{}",
                signatures.join("\\\n"),
                doc.replace("```rhai", "\n```rhai")
            )
            .unwrap();
            forms.iter().for_each(|form| write!(definitions, "\n{}", form.definition()).unwrap());
        }
    }
    for (name, text) in [("reference.md", reference), ("lifeloom.d.rhai", definitions)] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap().replace('\r', "") == text,
            "{name} is out of date: run UPDATE_DOCS=1 cargo test reference"
        );
    }
}

/// A console that claims a person, so that examples go on to what needs a terminal.
struct Attended;

impl Console for Attended {
    fn write(&self, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn notice(&self, _: &str) {}

    fn ask(&self, _: &str) -> io::Result<Option<String>> {
        Ok(None)
    }

    fn is_interactive(&self) -> bool {
        true
    }
}

/// Whether running some code calls a function. A stand-in with the same name and types takes its place, to tell.
fn calls(code: &str, function: &Function) -> bool {
    let was_called = Arc::new(AtomicBool::new(false));
    let name = function.name.clone();
    let types = function.param_types.clone();
    let flag = was_called.clone();
    let runtime = Runtime::new(Arc::new(Attended)).with_seed(1).with_extension(move |engine| {
        let flag = flag.clone();
        engine.register_raw_fn(name.as_str(), &types, move |_, _| -> Result<(), _> {
            flag.store(true, Ordering::Relaxed);
            Err("the stand-in was called".into())
        });
    });
    // The stand-in ends the run with an error. `tests/suite/cli/docs.rs` runs each example to its end.
    let _ = runtime.run(&Script::new("example", code));
    was_called.load(Ordering::Relaxed)
}

fn examples(doc: &str) -> impl Iterator<Item = &str> {
    doc.split("```rhai\n").skip(1).map(|rest| rest.split("```").next().unwrap())
}

/// Runs the current test again in an empty working directory, unless this is that run. Says whether it did.
///
/// That takes a process, since all the tests of this one share a working directory.
fn reran_in_a_scratch_folder() -> bool {
    const MARK: &str = "LIFELOOM_TEST_IN_SCRATCH_FOLDER";
    if std::env::var_os(MARK).is_some() {
        return false;
    }
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap()]).env(MARK, "1").current_dir(folder.path());
    let report = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(report.contains(" 1 passed"), "{report}");
    true
}

#[test]
fn every_function_has_an_example() {
    // Some examples write files.
    if reran_in_a_scratch_folder() {
        return;
    }
    let mut uncalled = Vec::new();
    for topic in topics() {
        for (heading, (forms, doc)) in entries(topic) {
            if !forms.iter().any(|function| examples(&doc).any(|code| calls(code, function))) {
                uncalled.push(format!("{}: {heading}", topic.title));
            }
        }
    }
    assert!(uncalled.is_empty(), "no example of their own calls {uncalled:#?}");
}

#[test]
fn naming_a_function_is_not_calling_it() {
    let all: Vec<Function> = topics().flat_map(functions).collect();
    let form = |signature: &str| all.iter().find(|function| function.signature() == signature).unwrap();
    let rows = form("World.rows -> int");
    assert!(calls("board(1, 1).rows", rows));
    for code in ["// board(1, 1).rows", "if false { board(1, 1).rows }", "board(1, 1).identify().rows"] {
        assert!(!calls(code, rows), "{code}");
    }
}

/// Usual and awkward values of a type. The first is usual.
fn samples(kind: &str) -> &'static [&'static str] {
    const HUGE: &str = "9223372036854775807";
    match kind {
        "int" => &["2", "0", "-1", HUGE, "(-9223372036854775807 - 1)", "4000000000000"],
        "string" => &["`X`", "``", "`n`", "`é\u{1b}—`"],
        "closure" => &["|a| #{ n: 1 }", "|a| ()", "|a| 0.0 / 0.0", "|a, b| true", "|a, b, c| 7", "|| 1"],
        "array" => &[
            "[1, 2]",
            "[]",
            "[[]]",
            "[(), `a`, 1e308]",
            "[[9223372036854775807, -1]]",
            "[`random`, `random`]",
            "[#{ n: 1 }, 2]",
        ],
        "map" => &[
            "#{}",
            "#{ n: [] }",
            "#{ n: 0..9223372036854775807 }",
            "#{ cell_size: 9223372036854775807 }",
            "#{ delay: -1 }",
            "#{ time: 0 }",
        ],
        "World" => &[
            "parse(`XO-`)",
            "pattern(`block`)",
            "pattern(`-`)",
            "board(1, 1)",
            "board(2, 2).with_rule(rule(256, |c| if chance(0.5) { 255 } else { 0 })).after(1)",
            "pattern(`X`).with_rule(`R2,C256,M1,S0..0,B25..25,NM`).colored(255)",
            "(pattern(`X`).at(-1000000000000000, -1000000000000000) + pattern(`X`).at(1000000000000000, 1000000000000000))",
        ],
        "Rule" => &["rule(`B0/S`)", "rule(256, |c| if chance(0.5) { 255 } else { 0 })"],
        "Table" => &[
            "table([#{ n: 1, X: 2 }, #{ n: 2, X: 2 }])",
            "table([])",
            "table([#{ n: 1e308, X: 1.0 / 0.0 }, #{ n: -1e308, X: 0.0 / 0.0 }])",
            "table([#{ n: (), X: `a` }])",
            "table([#{ n: 5e-324, X: 0 }])",
        ],
        "Chart" => &["table([#{ n: 1 }]).histogram(`n`)"],
        "Fields" => &["board(1, 1).settle()"],
        "Position" => &[
            "position(parse(`XO-`), `X`)",
            "position(parse(`XO`), `O`)",
            "position(parse(`XO-`), `X`).after(move([0, 2], [0, 1]))",
        ],
        "Move" => &["move([0, 2], [0, 1])", "move([-1, -1], [9223372036854775807, 0])", "move((), [0, 1])"],
        "Game" => &["new_game(parse(`XO-`))", "new_game(parse(`XO-`)).resigned()"],
        "Player" => &["strategy(`random`)"],
        "Surroundings" => &["{ let kept; rule(2, |c| { kept = c; 0 }); kept }"],
        "Transcript" | "Neighborhood" => &["()"],
        "any" => &[
            "0.5",
            "()",
            "-1",
            HUGE,
            "1e308",
            "0.0 / 0.0",
            "``",
            "`n`",
            "[]",
            "[0, 0]",
            "[`n`, `n`]",
            "#{}",
            "`random`",
        ],
        other => panic!("no samples of {other}"),
    }
}

#[test]
fn no_function_panics_on_an_awkward_argument() {
    let folder = tempfile::tempdir().unwrap();
    let mut calls = 0;
    for function in topics().flat_map(functions) {
        // Each argument in turn takes each sample of its type, and one of another type.
        for (index, (name, kind)) in function.params.iter().enumerate() {
            for sample in samples(kind).iter().chain(&["'c'"]) {
                let mut arguments: Vec<String> =
                    function.params.iter().map(|(_, kind)| samples(kind)[0].to_owned()).collect();
                arguments[index] = (*sample).to_owned();
                for (argument, _) in arguments.iter_mut().zip(&function.params).filter(|(_, (name, _))| name == "path")
                {
                    let extension = match (function.name.as_str(), function.params[0].1.as_str()) {
                        ("animate", _) | (_, "Game") => "gif",
                        (_, "Table") => "csv",
                        _ => "svg",
                    };
                    *argument = format!("{:?} + {argument} + `.{extension}`", folder.path().join("file"));
                }
                let bound: String =
                    arguments.iter().enumerate().map(|(at, argument)| format!("let a{at} = {argument}; ")).collect();
                let names: Vec<String> = (0..arguments.len()).map(|at| format!("a{at}")).collect();
                let code = format!(
                    "{bound} let result = {}; print(result);",
                    function.call(&names.iter().map(String::as_str).collect::<Vec<_>>())
                );
                let code = if function.returns == "Chart" {
                    format!("{code} result.save({:?})", folder.path().join("chart.svg"))
                } else {
                    code
                };
                let outcome = std::panic::catch_unwind(|| {
                    Runtime::new(Arc::new(Recorder::new(["1"]))).with_seed(1).run(&Script::new("call", &code)).is_ok()
                });
                assert!(outcome.is_ok(), "{name}: {code}");
                calls += 1;
            }
        }
    }
    assert!(calls > 1000);
}
