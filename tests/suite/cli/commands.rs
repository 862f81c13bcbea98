use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};

use super::Folder;
use crate::{EXAMPLE, assert_has, oracle, transcript};

#[test]
fn sim_prints_what_is_asked_for() {
    let folder = Folder::new(&[("in.map", EXAMPLE)]);
    let (run, _) = oracle::until_repeat(&oracle::rows(EXAMPLE), "doughnut");
    let frames = |numbers: &[usize]| {
        numbers.iter().map(|&number| format!("{number}\n{}\n", oracle::text(&run[number]))).collect::<String>()
    };
    assert_eq!(folder.out("sim in.map --boundary torus"), transcript(&run));
    assert_eq!(folder.feed("sim - --boundary wrap --every 5", EXAMPLE).out, frames(&[0, 5, 10, 13]));
    assert_eq!(folder.out("sim in.map --boundary donut --last --label 'Gen '"), format!("Gen {}", frames(&[13])));
    assert_eq!(folder.out("sim in.map --boundary donut --generations 3 --quiet --save mid.rle"), "");
    assert_eq!(folder.out("sim mid.rle --generations 1 --output out.txt") + &folder.read("out.txt"), frames(&[3, 4]));
    assert_eq!(folder.out("sim diehard --last"), "130\n");
    assert_eq!(folder.out("sim blinker --size 3x5 --generations 0"), "0\n-----\n-XXX-\n-----\n");
    assert_eq!(
        folder.out("--seed 4 sim --random 9x9 --density 30%"),
        folder.out("sim --random 9x9 --density .3 --seed 4 --threads 1")
    );
    assert_has(folder.ends(0, "sim --random 2x2 --density 1").err, &["Random seed"]);
}

#[test]
fn refusals_have_the_right_status() {
    let folder = Folder::new(&[
        ("in.map", EXAMPLE),
        ("far.rle", "o99999$99999bo!"),
        ("own.rhai", "// About it.\nprint(param(\"the_size\", 3, \"How big\"));"),
    ]);
    let cases = [
        (1, "sim in.map --output ./in.map", "the file that was read"),
        (1, "sim far.rle", "--quiet and --save"),
        (1, "sim --random 2000000x2 --density 0.5", "1048576"),
        (1, "sim in.map --rule Codd", "no `Codd.rule`"),
        (1, "sim in.map --save out.doc", "out.doc"),
        (1, "sim glidr", "did you mean `glider`"),
        (1, "run densty_sweep", "did you mean `density_sweep`"),
        (1, "view glider", "lifeloom sim"),
        (1, "play --tui", "without --tui"),
        (1, "eval view(board(2,2))", "needs a terminal"),
        (1, "", "input ended"),
        (1, "sim in.map --output far.rle --save no/such.rle", "cannot write no/such.rle"),
        (1, "hint game.dat", "patterns/game.dat"),
        (0, "run greedy", "is a strategy"),
        (1, "sim in.map --output out.txt.gz", "cannot end in .gz"),
        (1, "eval new_game(game_board()).save(`a.csv`)", "another kind of file"),
        (2, "sim in.map --quiet --output in.map", "cannot be used with"),
        (2, "sim in.map --output out.txt --save ./out.txt", "the same file"),
        (2, "sim", "required"),
        (2, "sim in.map --boundary round", "classic, doughnut or mirror"),
        (2, "run own.rhai --sise 3", "--sise"),
        (2, "run own.rhai --the-size big", "whole number"),
        (2, "run own.rhai --shard 1/2 --checkpoint c", "--seed"),
    ];
    cases.into_iter().for_each(|(status, line, complaint)| assert_has(folder.ends(status, line).err, &[complaint]));
    assert_eq!(
        (folder.read("in.map").as_str(), folder.out("run own.rhai --the_size -4 --threads 1").as_str()),
        (EXAMPLE, "-4\n")
    );
    assert_eq!(folder.read("far.rle"), "o99999$99999bo!");
    assert_has(folder.out("run own.rhai --help"), &["About it.", "--the_size", "How big [default: 3]"]);
}

#[test]
fn a_pattern_with_b0_runs_once_it_is_on_a_board() {
    let folder = Folder::new(&[("b0.rle", "x = 2, y = 2, rule = B0/S8\n2o$2o!")]);
    let ran = folder.ends(0, "sim b0.rle --size 5x4 --boundary doughnut --generations 1 --last");
    // Only the last row is out of the block's reach.
    assert_eq!(ran.out, "1\n----\n----\n----\n----\nXXXX\n");
    assert_has(ran.err + &folder.ends(0, "sim b0.rle --boundary dead --quiet").err, &["Golly inverts"]);
    assert_has(folder.ends(0, "sim block --size 4x4 --rule B0/S8 --quiet").err, &["Golly inverts"]);
    assert_has(folder.ends(1, "sim b0.rle").err, &["only on a board", "--size"]);
    assert_eq!(folder.out("sim b0.rle --rule conway --generations 1 --last"), "1\nXX\nXX\n");
}

#[test]
fn a_strategy_is_known_by_its_function_and_not_its_text() {
    let folder = Folder::new(&[("says.rhai", "print(\"fn choose(game)\")"), ("is.rhai", "fn choose (g) { 1 }")]);
    let is_strategy = |name| folder.ends(0, &format!("run {name}")).err.contains("is a strategy");
    assert_eq!(["says.rhai", "is.rhai"].map(is_strategy), [false, true]);
}

#[test]
fn info_convert_and_the_lists() {
    let folder = Folder::new(&[]);
    folder.out("convert xq4_153 ship.cells.gz");
    let info: Value = folder.out("info ship.cells.gz --json").parse().unwrap();
    let expected = json!({ "rows": 3, "cols": 3, "population": 5, "rule": "B3/S23", "kind": "spaceship", "period": 4, "displacement": [-1, 1], "apgcode": "xq4_153" });
    expected.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(&info[name], value));
    assert_has(folder.feed("convert - - --format map", "x = 1, y = 1, rule = B36/S23\no!").err, &["not the rule"]);
    assert_has(folder.ends(0, "sim glider --generations 2 --quiet --save end.map").err, &["not the generation"]);
    assert_has(folder.feed("play patterns/game.dat", "quit\n").err, &["X: 18  O: 18"]);
    assert_has(folder.out("patterns") + &folder.out("patterns acorn"), &["game.dat", "OO..OOO"]);
    assert_has(folder.out("scripts") + &folder.out("scripts greedy"), &["density_sweep", "fn choose"]);
    for shell in ["bash", "zsh", "fish"] {
        let script = folder.out(&format!("completions {shell}"));
        assert_has(&script, &["checkpoint", "threads", "plaintext"]);
        assert!(!script.contains("worker"));
    }
    assert_has(folder.out("completions bash") + &folder.out("patterns koks-galaxy"), &["koks-galaxy", "!Name: kok"]);
}

#[test]
fn the_repl_remembers_and_goes_on_after_an_error() {
    let ran =
        Folder::new(&[]).feed("repl", "let a = 2;\nfn twice(n) {\n2 * n\n}\nnope\ntwice(a)\npattern(`blinker`)\n");
    assert_eq!((ran.status, ran.out.as_str()), (Some(0), "4\nXXX\n"));
    assert_has(ran.err, &["nope"]);
}

#[test]
fn the_game_prefers_the_working_directorys_board_but_not_its_scripts() {
    let folder = Folder::new(&[("game.dat", "1 1 0 2 0"), ("game.rhai", "throw 1"), ("random", "throw 1")]);
    assert_eq!(folder.feed("", "game\n1 3\n1 4\n").out, "0\nXX O \n1\n X   \n");
    assert_eq!(folder.out("hint game.dat --side X --strategy greedy"), "add 1 3 remove 1 4\n");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in ["sim blinker --generations 1000000000", "eval 'loop { try { print(1); } catch {} }'"] {
        let folder = Folder::new(&[]);
        let mut child = folder.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[cfg(unix)]
#[test]
fn writing_to_stdout_by_name_keeps_the_rest_of_the_output() {
    let folder = Folder::new(&[("log", "earlier\n")]);
    for line in
        ["eval 'print(1); write_text(`/dev/stdout`, `2`); print(3)'", "sim block --generations 0 --output /dev/stdout"]
    {
        let log = std::fs::File::options().append(true).open(folder.path("log")).unwrap();
        assert!(folder.command(line).stdout(log).status().unwrap().success());
    }
    assert_eq!(folder.read("log"), "earlier\n1\n23\n0\nXX\nXX\n");
}

#[cfg(unix)]
#[test]
fn a_folder_is_made_where_its_link_leads() {
    let folder = Folder::new(&[("a.rhai", "trials(1, |i| #{});")]);
    for (line, file) in [
        ("run a.rhai --checkpoint", "checkpoint.json"),
        ("arena greedy random --games 1 --records", "1-greedy-random.game"),
    ] {
        std::os::unix::fs::symlink(format!("for {file}"), folder.path(file)).unwrap();
        folder.out(&format!("{line} {file}"));
        assert!(folder.path(&format!("for {file}/{file}")).is_file());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::new(&[("in.map", EXAMPLE)]);
    for line in ["sim in.map", "eval print(1)", "sim in.map --output /dev/full", "patterns"] {
        let output = folder.command(line).stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_has(String::from_utf8_lossy(&output.stderr), &["No space left"]);
    }
    assert_eq!(folder.feed("run simulation", "file\nin.map\nc\nfile\n/dev/full\n\n").status, Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn little_memory_gives_a_message_and_not_an_abort() {
    let output = std::process::Command::new("sh")
        .args(["-c", "ulimit -v 900000; \"$0\" eval 'board(65536, 65536).after(1)'", super::PROGRAM])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(String::from_utf8_lossy(&output.stderr), &["not enough memory"]);
}

#[test]
fn every_shipped_experiment_runs_and_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new(&[]);
    let runs = [
        ("density_sweep --size 16 --trials 9", "mirror"),
        ("census --trials 30", "blinker"),
        ("methuselah_search --trials 40", "longest-lived"),
        ("rule_survey --random 2 --trials 2 --limit 99", "B36/S23"),
        ("color_war --size 16 --trials 9", "x_leads"),
        ("forest_fire --size 20 --trials 9", "crossed"),
        ("epidemic --size 30 --trials 2", "reached"),
        ("async_life --size 20 --trials 2 --generations 50", "frozen"),
        ("damage_spreading --size 20 --trials 9 --generations 50", "healed"),
        ("density_decay --size 64 --trials 3 --last 50", "exponent"),
        ("density_decay --size 8 --trials 20", "exponent"),
        ("ordering --size 20 --trials 3 --generations 9", "4×4"),
        // The eater has one way to eat a glider, and its mirror image is the other.
        ("eater_placements", "2 of 200 placements"),
        ("tune_strategy --rounds 1 --trials 2 --games 1 --budget 1500", "Against the start"),
    ];
    for (line, word) in runs {
        let ran = folder.ends(0, &format!("run {line} --seed 1 --threads 1"));
        assert!(!ran.err.contains("sampled once"), "{}", ran.err);
        let one = ran.out;
        assert_has(&one, &[word]);
        assert_eq!(one, folder.out(&format!("run {line} --seed 1 --threads 3")));
    }
    // The Life Lexicon counts 71 collisions of two gliders.
    assert_has(folder.out("run collisions --seed 1"), &["71 collisions"]);
    folder.out("run banner");
    assert!(std::fs::read(folder.path("banner.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn a_census_in_which_no_soup_settles_says_so_and_saves_nothing() {
    let folder = Folder::new(&[]);
    assert_has(folder.ends(1, "run census --seed 1 --limit 2 --trials 5").err, &["no soup settled within 2"]);
    assert!(!folder.path("census.csv").exists());
}
