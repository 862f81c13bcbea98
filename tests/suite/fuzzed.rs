//! The fuzzer's targets, on the stored samples cut short and on all that fuzzing has found.

#[path = "../fuzz/targets.rs"]
mod targets;

use std::fs;

#[test]
fn every_parser_copes_with_every_sample_cut_short() {
    let files = fs::read_dir(crate::stored("")).unwrap();
    let samples: Vec<Vec<u8>> = files.filter_map(|file| fs::read(file.unwrap().path()).ok()).collect();
    assert!(samples.len() > 10);
    for (sample, (_, target)) in samples.iter().flat_map(|sample| targets::ALL.map(|target| (sample, target))) {
        (0..=8).for_each(|eighths| target(&sample[..sample.len() * eighths / 8]));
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
