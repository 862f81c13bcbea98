//! The fuzzer's targets, on the stored samples cut short and on all that fuzzing has found.

#[path = "../fuzz/targets.rs"]
mod targets;

use std::fs;
use std::path::{Path, PathBuf};

use crate::{assert_has, stored};

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// A checkpoint's folder as its target takes it: the manifest on one line, and then the log without its checksums.
fn checkpoint_sample(folder: &Path) -> String {
    let mut sample = fs::read_to_string(folder.join("checkpoint.json")).unwrap().replace('\n', "");
    for log in entries(folder).iter().filter(|path| path.extension().is_some_and(|ending| ending == "log")) {
        for line in fs::read_to_string(log).unwrap().lines() {
            let (_checksum, json) = line.split_once(' ').unwrap();
            sample.push('\n');
            sample.push_str(json);
        }
    }
    sample
}

/// Each file in a folder and in those inside it, and each checkpoint as a whole.
fn samples(folder: &Path) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    if folder.join("checkpoint.json").exists() {
        all.push(checkpoint_sample(folder).into_bytes());
    }
    for path in entries(folder) {
        if path.is_dir() {
            all.extend(samples(&path));
        } else {
            all.push(fs::read(path).unwrap());
        }
    }
    all
}

#[test]
fn every_parser_copes_with_every_sample_cut_short() {
    let samples = samples(&stored(""));
    assert!(samples.len() > 30);
    for sample in samples {
        for (_, target) in targets::ALL {
            (0..=8).for_each(|eighths| target(&sample[..sample.len() * eighths / 8]));
        }
    }
}

#[test]
fn a_checkpoint_cut_short_keeps_its_whole_lines_and_gives_the_stored_rows() {
    let sample = checkpoint_sample(&stored("checkpoint-1"));
    let manifest_end = sample.find('\n').unwrap();
    let stored_draws: Vec<&str> = sample.split("\"x\":").skip(1).map(|rest| rest.split('}').next().unwrap()).collect();
    assert_eq!(stored_draws.len(), 4);

    for length in (0..sample.len()).step_by(29).chain([sample.len()]) {
        let cut = &sample[..length];
        let Some(console) = targets::resume_study(cut.as_bytes()) else {
            assert!(length < manifest_end, "refused:\n{cut}");
            continue;
        };
        assert!(length >= manifest_end, "accepted:\n{cut}");
        // Each trial has one draw, whether it was read or run again.
        assert_has(console.output(), &stored_draws);
        let whole_lines = sample.lines().filter(|line| cut.contains(line));
        match whole_lines.map(|line| line.matches("\"x\":").count()).sum() {
            0_usize => assert!(!console.notices().contains("in the checkpoint"), "{cut}"),
            kept => assert_has(console.notices(), &[&format!("{kept} of 4 trials")]),
        }
    }
}

fn target(name: &str) -> targets::Target {
    targets::ALL.iter().find(|(own, _)| *own == name).unwrap().1
}

#[test]
fn a_long_name_of_control_characters_reads_back() {
    let name = "\x1d".repeat(100);
    let record = format!(
        "lifeloom game 1\nX: a{name}b\nO: c\nfirst: X\nboundary: classic\nboard:\nXO\nmoves:\nresult: unfinished"
    );
    assert!(record.parse::<lifeloom::game::Game>().is_ok());
    target("record")(record.as_bytes());
}

#[test]
fn a_density_that_rhai_takes_for_zero_still_gives_a_cell() {
    target("answer")(b",00000000000000000010");
    assert_eq!(
        crate::printed("let d = parse_density(`1e-19`); print([d == 0, soup(3, 3, d).population])"),
        "[true, 1]"
    );
}
