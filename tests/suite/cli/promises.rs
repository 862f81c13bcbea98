//! What the program must keep from release to release. See also `../promises.rs`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::Folder;
use crate::{assert_has, stored};

pub fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (file.path(), to.join(file.file_name()));
        if from.is_dir() { copy(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
    }
}

#[test]
fn every_released_flag_is_still_there() {
    let folder = Folder::new(&[]);
    let released =
        ["flags.txt", "flags-2.txt", "flags-3.txt"].map(|name| fs::read_to_string(stored(name)).unwrap()).concat();
    for (command, flags) in released.lines().map(|line| line.split_once(':').unwrap()) {
        let help = folder.out(&format!("{command} --help"));
        flags
            .split_whitespace()
            .for_each(|flag| assert!(help.split_whitespace().any(|word| word == flag), "{command} {flag}"));
    }
}

#[test]
fn json_keeps_its_keys() {
    let folder = Folder::new(&[]);
    let [info, arena] = ["info glider --json", "arena random random --games 1 --seed 1 --json"]
        .map(|line| folder.out(line).parse::<Value>().unwrap());
    let promised = [
        (&info, "format rows cols population rule boundary generation kind period displacement apgcode lifespan"),
        (&arena, "seed games players"),
        (
            &arena["players"][0],
            "name wins draws losses forfeits score elo elo_low elo_high first_forfeit against ms_per_move",
        ),
    ];
    for (object, keys) in promised {
        keys.split(' ').for_each(|key| assert!(object.get(key).is_some(), "{key}"));
    }
}

// The stored list of files has this system's slashes.
#[cfg(unix)]
#[test]
fn a_stored_checkpoint_knows_each_kind_of_input() {
    let folder = Folder::new(&[]);
    copy(&stored("inputs"), &folder.path(""));
    let ran = folder.feed("run study.rhai --checkpoint checkpoint-1", "4\n");
    assert_has(ran.err + &ran.out, &["2 of 2 trials", "[113, 113]"]);
    assert_has(folder.feed("run study.rhai --checkpoint checkpoint-1", "5\n").err, &["another answer to `More?`"]);
}

#[test]
fn a_stored_checkpoint_of_a_built_in_script_is_taken_up() {
    let folder = Folder::new(&[]);
    copy(&stored("census-checkpoint-1"), &folder.path("saved"));
    let ran = folder.ends(0, "run census --trials 3 --checkpoint saved");
    assert_has(ran.err, &["3 of 3 trials"]);
    assert_eq!(ran.out, folder.out("run census --trials 3 --seed 7"));
}
