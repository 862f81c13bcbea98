//! What must stay the same in every release: what seeds give, and how stored files read.
//!
//! The expected numbers come from `tests/stored/seeded.py`, a second implementation. Never change a
//! file in `tests/stored`; add one when a format gains a version.

use std::fs;
use std::sync::Arc;

use lifeloom::game::{Arena, Game};
use lifeloom::script::{Recorder, Runtime, Script};
use lifeloom::{Board, Boundary, World};

use crate::{assert_has, printed, stored};

#[test]
fn seeds_give_what_they_always_gave() {
    let code = "
        print(soup(3, 70, 0.3)); print(soup(2, 9, 0.8).mixed(0.5));
        print(`${random()} ${random_int(0, 999)} ${random_int(-5, 5)} ${[1, 2, 3].pick()} ${[1, 2, 3, 4, 5].shuffled()}`);
        print(trials(3, |i| #{ n: random_int(0, 999999) }).column(`n`));
        print(sweep(#{ b: [1, 2], a: [3, 4] }, 1, |p| #{ n: 1000 * (10 * p.a + p.b) + random_int(0, 999) }).column(`n`));
        for symmetry in [`C2`, `C4`, `D2`] { print(soup(4, 4, 0.5, symmetry)); }";
    let drawn = format!("{}\n{}\n", printed(code), Arena::seeded_start(1, 2).unwrap());
    assert_eq!(drawn, fs::read_to_string(stored("seeded.txt")).unwrap().replace('\r', ""));
}

#[test]
fn symmetric_soups_are_what_they_always_were() {
    let code = "for name in [`C1`, `C2_2`, `C4_1`, `D2_+1`, `D2_x`, `D4_x4`, `D8_1`] { print(soup(6, 6, 0.5, name)); }";
    assert_eq!(printed(code) + "\n", fs::read_to_string(stored("symmetric.txt")).unwrap().replace('\r', ""));
}

#[test]
fn chances_fall_as_they_always_have() {
    let code = "
        let both = rule(4, |c| (if chance(0.3) { 1 } else { 0 }) + (if chance(0.002) { 2 } else { 0 }));
        print(board(20, 140).with_rule(both).after(3));
        print(board(1, 70).sprinkled(1, 0.4));
        print(chance(0.5));";
    assert_eq!(printed(code) + "\n", fs::read_to_string(stored("noise.txt")).unwrap().replace('\r', ""));
}

#[test]
fn stored_rules_of_many_states_open() {
    let code = format!(
        "let woods = load({:?}); print(`${{woods.rule}} ${{woods.generation}} ${{woods.after(1).get(0, 1)}}`);
        print({}); print(load({:?}).after(1)); print(rule({:?}));
        print(rule({:?}) == rule(4, |c| if c.state == 1 && c.n == 3 {{ 2 }} else {{ c.state }}));",
        stored("woods.rle"),
        crate::states::FOREST,
        stored("ship.mcl"),
        stored("Wires.rule"),
        stored("Touch.rule")
    );
    // A made-up name is in tables and checkpoints, so it must stay the same too.
    assert_eq!(
        printed(&code),
        "Rule-a1edc9c61e83 3 fire\nRule-a1edc9c61e83\n-----\n--3OX\n--3OX\n-----\nWireWorld\ntrue"
    );
}

#[test]
fn stored_worlds_open() {
    for name in ["colors.map", "colors.dat", "colors.rle", "colors.rle.gz"] {
        assert_eq!(World::load(stored(name)).unwrap().to_string(), "-X--\nOOX-\n----", "{name}");
    }
    let board: Board = World::load(stored("colors.rle")).unwrap().to_board().unwrap();
    assert_eq!(
        (board.boundary(), board.generation(), board.after(1).unwrap().to_string().as_str()),
        (Boundary::Mirror, 7, "-O--\n--O-\n----")
    );
    // Under Brian's Brain an X becomes O, an O dies, and two X give birth.
    assert_eq!(World::load(stored("brain.rle")).unwrap().after(1).unwrap().to_string(), "O-X-\n-O-X");
    for name in ["glider.cells", "glider.lif", "glider.rle"] {
        assert_eq!(World::load(stored(name)).unwrap().to_string(), "-X-\n--X\nXXX", "{name}");
    }
    let glider = World::load(stored("glider.rle")).unwrap();
    assert_eq!((glider.bounds().top, glider.bounds().left, glider.rule().to_string().as_str()), (-5, 70, "B36/S23"));
}

#[test]
fn stored_macrocell_files_open() {
    for name in ["glider", "colors", "woods"] {
        let [tree, runs] = ["mc", "rle"].map(|extension| World::load(stored(&format!("{name}.{extension}"))).unwrap());
        assert_eq!((&tree, tree.rule(), tree.generation()), (&runs, runs.rule(), runs.generation()));
        assert_eq!(tree.after(30).unwrap(), runs.after(30).unwrap());
    }
}

#[test]
fn stored_tables_and_games_open() {
    for name in ["table.csv", "table.jsonl"] {
        let code = format!(
            "let row = load_table({:?})[0]; print(`${{row.census.block}} ${{row.left}} ${{row.lifespan}} ${{row.note}} ${{row.soup}}`)",
            stored(name)
        );
        assert_eq!(printed(&code), "2 0.25  -a, b XO");
    }
    let results = ["forfeit", "draw", "both-forfeit"]
        .map(|end| Game::load(stored(&format!("version-1-{end}.game"))).unwrap().result());
    assert_eq!(
        results,
        ["O wins: X forfeits: the budget for this move is spent", "Draw: third repetition", "Draw: both forfeit"]
    );
    let game = Game::load(stored("version-1.game")).unwrap();
    assert_eq!((game.played().len(), game.result().as_str()), (2, "O wins: X resigns"));
    assert_eq!(game.to_string(), fs::read_to_string(stored("version-1.game")).unwrap().replace('\r', ""));
}

#[test]
fn a_stored_checkpoint_is_taken_up_whole() {
    for (checkpoint, script) in [("checkpoint-1", "study.rhai"), ("rows-checkpoint-1", "rows.rhai")] {
        let folder = tempfile::tempdir().unwrap();
        for file in fs::read_dir(stored(checkpoint)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        let (script, resumed, fresh) =
            (Script::load(stored(script)).unwrap(), Arc::new(Recorder::default()), Arc::new(Recorder::default()));
        Runtime::new(resumed.clone()).with_checkpoint(folder.path()).run(&script).unwrap();
        Runtime::new(fresh.clone()).with_seed(7).run(&script).unwrap();
        assert_has(resumed.notices(), &["Random seed: 7", "4 of 4 trials"]);
        assert_eq!(resumed.output(), fresh.output());
    }
}

#[test]
fn every_released_script_function_is_still_there() {
    // Another test keeps the reference current. The names of parameters are no part of the promise.
    let words = include_str!("../../docs/reference.md").split_inclusive(['(', ' ']);
    let reference: String = words.filter(|word| !word.ends_with(": ")).collect();
    let released = [
        "functions.txt",
        "functions-2.txt",
        "functions-3.txt",
        "functions-4.txt",
        "functions-5.txt",
        "functions-6.txt",
    ]
    .map(|name| fs::read_to_string(stored(name)).unwrap())
    .concat();
    for function in released.lines() {
        // A function may come to take any value where it took a string.
        let widened =
            function.match_indices("string").map(|(at, _)| format!("{}any{}", &function[..at], &function[at + 6..]));
        assert!(
            widened.chain([function.to_owned()]).any(|form| reference.contains(&format!("`{form}`"))),
            "{function}"
        );
    }
}
