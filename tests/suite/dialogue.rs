//! Each path through the default script.

use std::fs;
use std::sync::Arc;

use lifeloom::game::Game;
use lifeloom::script::{Recorder, Runtime, Script};
use tempfile::TempDir;

use crate::oracle::{self, BOUNDARIES};
use crate::{EXAMPLE, assert_has, transcript};

const BLINKER: &str = "---\nXXX\n---";

/// A folder with `in map` and `blinker` in it. In answers and parameters, `@` stands for its path.
struct Talk(TempDir);

impl Talk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("in map"), EXAMPLE).unwrap();
        fs::write(folder.path().join("blinker"), BLINKER).unwrap();
        Self(folder)
    }

    fn try_run(&self, script: &str, params: &[(&str, &str)], answers: &str) -> (lifeloom::Result<()>, String, String) {
        let expand = |text: &str| text.replace('@', &format!("{}/", self.0.path().display()));
        let console = Arc::new(Recorder::new(expand(answers).split('|')));
        let runtime = params.iter().fold(Runtime::new(console.clone()).with_seed(1), |runtime, (name, value)| {
            runtime.with_param(*name, expand(value))
        });
        (runtime.run(&Script::find(script).unwrap()), console.output(), console.notices())
    }

    #[track_caller]
    fn run(&self, script: &str, params: &[(&str, &str)], answers: &str) -> (String, String) {
        let (outcome, output, notices) = self.try_run(script, params, answers);
        outcome.unwrap_or_else(|error| panic!("{error}\n{notices}"));
        (output, notices)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

fn until_repeat(rows: &str, boundary: &str) -> String {
    transcript(&oracle::until_repeat(&oracle::rows(rows), boundary).0)
}

#[test]
fn every_boundary_at_every_pace() {
    let talk = Talk::new();
    for boundary in BOUNDARIES {
        let (start, expected) = (format!("simulation|file|@in map|{boundary}"), until_repeat(EXAMPLE, boundary));
        assert_eq!(talk.run("default", &[], &format!("{start}|pause")).0, expected);
        assert_eq!(talk.run("default", &[], &format!("{start}|enter{}", "|".repeat(20))).0, expected);
        assert_eq!(
            (talk.run("default", &[], &format!("{start}|file|@out")).0, talk.read("out")),
            (String::new(), expected)
        );
    }
}

#[test]
fn the_questions_are_the_assignments() {
    let (_, notices) = Talk::new().run("default", &[], "1|R|2|2|100%|torus|f|@out|");
    let expected = "Do you want to run the simulation or play the game of life against the computer? [simulation/game]
Start with a random configuration or a map file? [random/file]
Number of rows:
Number of columns:
Initial population density (greater than 0, at most 1):
Boundary mode? [classic/doughnut/mirror]
A brief pause between generations, press Enter for each, or output everything to a file? [pause/enter/file]
Output file name:
The world is empty at generation 1.
Press Enter to exit.
";
    assert_eq!(notices, expected);
}

#[test]
fn bad_answers_are_explained_and_asked_again() {
    let (output, notices) =
        Talk::new().run("simulation", &[], "|what|random|0|2.5|4|2000000|5|0|101%|nan|0,3|4|c|enter|q");
    assert_has(
        &notices,
        &[
            "`what` is not one of: random, file",
            "from 1 to 1048576, not `2.5`",
            "greater than 0 and at most 1, not 1.01",
        ],
    );
    assert_eq!(
        (output.lines().count(), output.matches('X').count(), notices.contains("Press Enter to exit")),
        (5, 6, false)
    );
}

#[test]
fn paths_may_be_quoted_or_escaped_and_the_input_is_never_overwritten() {
    let talk = Talk::new();
    fs::write(talk.0.path().join("bad"), "1\n2\nX?").unwrap();
    for path in ["\"@in map\"", "'@in map' ", r"@in\ map"] {
        let (_, notices) =
            talk.run("simulation", &[], &format!("file|@missing|@bad|{path}|classic|file|@./in map|@no/folder|@out"));
        assert_has(notices, &["cannot read", "bad:3:2", "is the file that was read", "cannot write"]);
        assert_eq!((talk.read("in map"), talk.read("out")), (EXAMPLE.to_owned(), until_repeat(EXAMPLE, "classic")));
    }
}

#[test]
fn an_oscillator_runs_on_screen_and_ends_in_a_file() {
    let talk = Talk::new();
    let (output, notices) = talk.run("simulation", &[], "file|@blinker|classic|enter|||||");
    assert_eq!(
        output,
        transcript(&[[BLINKER, "-X-\n-X-\n-X-"]; 3].concat().into_iter().map(oracle::rows).collect::<Vec<_>>())
    );
    assert_has(notices, &["period 2", "to stop"]);
    assert_has(talk.run("simulation", &[], "file|@blinker|classic|file|@out").1, &["period 2", "first repeat"]);
    assert_eq!(talk.read("out"), until_repeat(BLINKER, "classic"));
}

#[test]
fn the_end_of_input_at_a_question_is_an_error() {
    assert_has(
        Talk::new().try_run("default", &[], "simulation|file|@missing").0.unwrap_err(),
        &["input ended", "Path to the map file"],
    );
}

#[test]
fn timed_shows_every_intervalth_generation() {
    let (output, _) = Talk::new().run("timed", &[], "@blinker|0|3|7|");
    assert_eq!(output, format!("0\n{BLINKER}\n3\n-X-\n-X-\n-X-\n6\n{BLINKER}\n"));
}

#[test]
fn a_game_explains_illegal_moves_and_can_be_taken_back() {
    let (output, notices) =
        Talk::new().run("default", &[], "game|undo|1 1|0 4|here|4 4|back|4,5|4 5|1 1|1 15|hint|undo|quit");
    assert_has(
        &notices,
        &[
            "no move to take back",
            "1 1 already holds an X",
            "0 4 is off the board",
            "such as `3 12`",
            "4 5 is empty",
            "O plays: add",
            "Hint: add",
        ],
    );
    let lines: Vec<&str> = output.lines().collect();
    assert_eq!(lines.iter().step_by(16).collect::<Vec<_>>(), [&"0", &"1", &"2", &"0"]);
    assert_eq!(lines[1], "XXX          OO");
}

#[test]
fn games_end_in_each_way() {
    let talk = Talk::new();
    let cases = [
        ("XX-O-", "1 3|1 4", "X wins"),
        ("XO-", "1 3|1 2", "Draw"),
        ("X-OO\n--OO", "2 1|1 4", "O wins"),
        ("XX\nXO", "2 2", "X wins"),
        ("XO-", "resign", "O wins: X resigns"),
    ];
    for (board, answers, result) in cases {
        fs::write(talk.0.path().join("start"), board).unwrap();
        assert!(
            talk.run("game", &[("file", "@start")], answers)
                .1
                .ends_with(&format!("\n{result}\nPress Enter to exit.\n")),
            "{board}"
        );
    }
    assert_has(talk.try_run("game", &[("file", "@blinker")], "").0.unwrap_err(), &["has no O"]);
}

#[test]
fn a_saved_game_resumes_with_its_players() {
    let talk = Talk::new();
    talk.run("game", &[("side", "O"), ("opponent", "greedy"), ("boundary", "mirror")], "save @one|quit");
    assert_has(talk.run("game", &[("file", "@one"), ("save", "@two")], "quit").1, &["Add an O"]);
    assert_eq!(talk.read("one"), talk.read("two"));
    assert_has(talk.read("one"), &["X: greedy\nO: person", "boundary: mirror", "1. X add"]);
    fs::write(talk.0.path().join("two"), talk.read("one").replace("greedy", "some.rhai")).unwrap();
    assert_has(talk.try_run("game", &[("file", "@two")], "quit").0.unwrap_err(), &["name an --opponent"]);

    for board in ["@blinker", "@new.rle"] {
        assert_has(talk.try_run("game", &[("save", board)], "quit").0.unwrap_err(), &["another kind of file"]);
    }
    assert!(talk.try_run("game", &[("save", "@cut")], "4 4|1 15").0.is_err() && talk.read("cut").contains("2. O add"));

    talk.run("game", &[("opponent", "person"), ("save", "@both")], "4 4|1 15|15 8|7 5|quit");
    assert_eq!(talk.read("both").parse::<Game>().unwrap().played().len(), 2);
}

#[test]
fn grading_forgives_form_and_finds_the_first_wrong_cell() {
    let talk = Talk::new();
    let right = until_repeat(EXAMPLE, "classic");
    let dressed: String = right
        .lines()
        .map(|line| if line.len() < 3 { format!("\r\nGeneration {line}:\r\n") } else { line.replace("", " ") + "\r\n" })
        .collect();
    let last = &right[right.len() - 42..];
    let files = [
        ("a", format!("Welcome to Life!\n{dressed}Press Enter to exit")),
        ("b", format!("{right}{}", last.replace('5', "6"))),
        ("c", format!("{right}{last}")),
        ("d", until_repeat(EXAMPLE, "mirror")),
        ("e", right.replacen("-X--X--", "-X--X-X", 1)),
        ("f", right[..84].to_owned()),
        ("g", "Segmentation fault".to_owned()),
    ];
    fs::create_dir(talk.0.path().join("class")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(talk.0.path().join("class").join(name), text).unwrap());
    talk.run("grade", &[("map", "@in map"), ("folder", "@class"), ("output", "@out.csv")], "");
    let results = [
        "a,correct",
        "b,correct",
        "c,correct",
        "d,wrong,1,",
        ",mirror,",
        "e,wrong,0,2,7,1,,\"expected -, found X\"",
        "f,wrong,2,",
        "g,unreadable",
    ];
    assert_has(talk.read("out.csv"), &results);
}

#[test]
fn grading_judges_where_a_run_ends() {
    let run = |rows: &str, boundary: &str, generations: usize| {
        let all =
            std::iter::successors(Some(oracle::rows(rows)), |rows| Some(oracle::step(rows, boundary, &oracle::life)));
        transcript(&all.take(generations + 1).collect::<Vec<_>>())
    };
    let cut = |text: String, bytes: usize| text[..text.len() - bytes].to_owned();
    let (blinker, example) = (|last| run(BLINKER, "classic", last), |last| run(EXAMPLE, "classic", last));
    let (dying, glider) = ("XX-\n---\n--X", "-X----\n--X---\nXXX---\n------\n------\n------");
    let colored = format!(
        "\x1b]0;Life 1\x07{}",
        example(5).replace('X', "\x1b[1;32mX\x1b(B\x1b[m").replace("\n3", "\n\x1b[2J\x1b[1;1H3")
    );
    let cases = [
        (BLINKER, cut(blinker(50), 6), "correct", "cut off in generation 50"),
        (BLINKER, cut(blinker(50), 4), "correct", "cut off in generation 50"),
        (BLINKER, cut(blinker(51), 2) + "^C\n", "correct", "cut off in generation 51"),
        (BLINKER, cut(blinker(50), 6) + "-", "wrong,50,2,3", "expected X, found -"),
        (BLINKER, blinker(1), "correct", "does not show whether it would run on"),
        (BLINKER, blinker(0), "wrong,1", "stops early, at generation 0; the world oscillates with period 2"),
        (BLINKER, blinker(2) + "The world has stabilized.\n", "wrong,3", "halts as if stable"),
        (BLINKER, format!("Runs until stable.\n{}Stable. Play another?", blinker(2)), "wrong,3", "halts as if stable"),
        (BLINKER, blinker(40) + "The world didn't become stable.\n", "correct", "does not show"),
        (BLINKER, blinker(40).replace("\n1\n", "\nDead: six\n1\n") + "Dead: six\n", "correct", "does not show"),
        (BLINKER, cut(blinker(50), 11), "correct", "cut off in generation 50"),
        (EXAMPLE, format!("Assignment 2\n------------\n{}In all: 5\n---------\n", example(5)), "correct", ",,,,,,"),
        (EXAMPLE, format!("Started 2026-10-01\n\x1b]0;me\x07$ ./a.out\n{}OK\n", example(5)), "correct", ",,,,,,"),
        (EXAMPLE, example(5) + "Segmentation fault\n", "correct", "seems to crash"),
        (EXAMPLE, example(5)[42..].to_owned(), "wrong,0", "this generation is missing"),
        (EXAMPLE, example(5).replacen('0', "1", 1), "wrong,0", "the board is right, but is numbered 1"),
        (EXAMPLE, colored, "correct", ",,,,,,"),
        (EXAMPLE, example(7), "correct", ",,,,,,"),
        (EXAMPLE, example(300), "wrong,6", "does not halt: the world is stable at generation 5"),
        (EXAMPLE, cut(example(300), 9), "wrong,6", "does not halt"),
        (EXAMPLE, example(4), "wrong,5", "stops early, at generation 4; the world is stable at generation 5"),
        (EXAMPLE, cut(example(5), 9), "wrong,5", "cut off in generation 5"),
        (dying, run(dying, "classic", 40), "wrong,3", "does not halt: the world is empty at generation 2"),
        (dying, run(dying, "classic", 1), "correct", "without the empty board"),
        // On a doughnut its period is 24.
        (glider, cut(run(glider, "doughnut", 15), 9), "correct", "cut off in generation 15"),
        (glider, run(glider, "doughnut", 15), "wrong,16", "stops early"),
    ];
    for (map, output, verdict, reason) in cases {
        let talk = Talk::new();
        fs::create_dir(talk.0.path().join("class")).unwrap();
        fs::write(talk.0.path().join("class/out"), &output).unwrap();
        fs::write(talk.0.path().join("map"), map).unwrap();
        let boundary = if map == glider { "doughnut" } else { "classic" };
        talk.run("grade", &[("map", "@map"), ("boundary", boundary), ("folder", "@class"), ("output", "@out.csv")], "");
        assert_has(talk.read("out.csv"), &[&format!("out,{verdict}"), reason]);
    }
}

#[test]
fn grading_tells_generations_from_other_numbers_and_lines_in_each_students_folder() {
    let talk = Talk::new();
    let right = until_repeat(EXAMPLE, "mirror");
    let headed = |heading: &str| -> String {
        let dress = |line: &str| if line.len() < 3 { heading.replace('N', line) } else { line.to_owned() };
        right.lines().map(|line| dress(line) + "\n").collect()
    };
    let files = [
        ("correct", headed("Generation N\nPopulation: 11")),
        ("correct", headed("Run 1, generation N of 13")),
        ("correct", headed("------------\nN\n---")),
        ("correct", format!("{right}The world is stable:\n{}", &right[right.len() - 40..])),
        ("correct", format!("{EXAMPLE}\n{right}")),
        ("wrong,0,", headed("Generation 1N")),
        ("wrong,0,6,", headed("-------\nN")),
        ("wrong,12,6,", format!("{right}{}", &right[2..42])),
    ];
    for (index, (_, text)) in files.iter().enumerate() {
        fs::create_dir_all(talk.0.path().join(format!("class/{index}"))).unwrap();
        fs::write(talk.0.path().join(format!("class/{index}/out{index}")), text).unwrap();
    }
    let map = EXAMPLE.parse::<lifeloom::Board>().unwrap().with_boundary(lifeloom::Boundary::Mirror);
    map.save(talk.0.path().join("map.rle")).unwrap();
    talk.run("grade", &[("map", "@map.rle"), ("folder", "@class"), ("output", "@out.csv")], "");
    for (index, (verdict, _)) in files.iter().enumerate() {
        assert_has(talk.read("out.csv"), &[&format!("out{index},{verdict}")]);
    }
}
