use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::Folder;
use crate::assert_has;

const STUDY: &str = r#"
    import "part" as part;
    let size = param("size", 6) + read_text("before.txt").len();
    let first = trials(300, |i| {
        // More than a pipe holds, so that the run stops here for as long as nobody reads.
        if i == 200 && !file_exists("hush") { for line in 0..10_000 { print("held"); } }
        let row = #{ soup: soup(size, part::K, 0.5), x: random() + read_text("within.txt").len(), nan: 0.0 / 0.0, map: #{ world: "a" } };
        [row, [row, #{ x: 1, more: () }], [], table([row]) + row.soup.history(2).with_column("x", |row| 0)][i % 4]
    });
    let second = sweep(#{ n: 1..4 }, 5, |p| #{ y: first[p.n].x + random() });
    first.save("first.jsonl");
    print(second);
"#;

fn study() -> Folder {
    Folder::new(&[
        ("study.rhai", STUDY),
        ("part.rhai", "export const K = 4;"),
        ("before.txt", "a"),
        ("within.txt", "b"),
    ])
}

fn results(folder: &Folder, flags: &str) -> String {
    folder.out(&format!("run study.rhai {flags}")) + &folder.read("first.jsonl")
}

fn files(folder: &Folder) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let mut files: Vec<_> = fs::read_dir(folder.path("saved"))
        .unwrap()
        .map(|file| file.unwrap().path())
        .map(|path| (path.clone(), fs::read(path).unwrap()))
        .collect();
    files.sort();
    files
}

#[test]
fn a_killed_run_with_a_torn_write_goes_on_to_the_same_bytes() {
    let folder = study();
    let expected = results(&folder, "--seed 5");
    let mut child = folder
        .command("run study.rhai --seed 5 --checkpoint saved --threads 1")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut notices = BufReader::new(child.stderr.take().unwrap()).lines();
    assert_eq!(notices.next().unwrap().unwrap(), "trial 200: held");
    child.kill().and_then(|()| child.wait()).unwrap();
    for (path, bytes) in files(&folder).into_iter().skip(1) {
        fs::write(path, &bytes[..bytes.len() - 9]).unwrap();
    }
    assert_has(
        folder.ends(0, "run study.rhai --checkpoint saved").err,
        &["Random seed: 5", "of 300 trials are in the checkpoint"],
    );
    assert_eq!(results(&folder, "--checkpoint saved"), expected);
}

#[test]
fn a_checkpoint_of_anything_else_is_refused_and_left_alone() {
    let folder = study();
    folder.out("run study.rhai --seed 5 --checkpoint saved --shard 1/2");
    let before = files(&folder);
    for (flags, complaint) in [("--seed 6", "another seed"), ("--size 7", "other parameters")] {
        assert_has(folder.ends(1, &format!("run study.rhai --checkpoint saved {flags}")).err, &[complaint]);
    }
    for (name, complaint) in [
        ("study.rhai", "another script"),
        ("part.rhai", "import part.rhai"),
        ("before.txt", "file before.txt"),
        ("within.txt", "file within.txt"),
    ] {
        let text = folder.read(name);
        folder.write(name, &format!("{text} "));
        assert_has(folder.ends(1, "run study.rhai --checkpoint saved").err, &[complaint]);
        folder.write(name, &text);
    }
    folder.write("hush", "");
    assert_has(folder.ends(1, "run study.rhai --checkpoint saved").err, &["whether hush exists"]);
    assert_eq!(files(&folder), before);
    folder.write("saved/checkpoint.json", "{\n,}");
    assert_has(folder.ends(1, "run study.rhai --checkpoint saved").err, &["damaged", "line 2"]);
}

#[test]
fn shards_share_one_sweep_at_a_time() {
    let folder = study();
    for sweep in [1, 2] {
        let start = |index| {
            folder
                .command(&format!("run study.rhai --seed 5 --checkpoint saved --shard {index}/3"))
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap()
        };
        for output in [1, 2, 3].map(start).map(|shard| shard.wait_with_output().unwrap()) {
            assert!(output.status.success() && output.stdout.is_empty());
            assert_has(String::from_utf8_lossy(&output.stderr), &[&format!("/3 of sweep {sweep} is stored")]);
        }
    }
    assert_has(folder.ends(0, "run study.rhai --checkpoint saved").err, &["300 of 300", "15 of 15"]);
    assert_eq!(results(&folder, "--checkpoint saved"), results(&folder, "--seed 5"));
}

#[test]
fn one_trial_runs_alone() {
    let folder = study();
    let words = |text: String, line: usize| {
        text.lines().nth(line).unwrap().split_whitespace().map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(
        words(folder.out("run study.rhai --seed 5 --only-trial 2:7"), 1),
        words(folder.out("run study.rhai --seed 5"), 8)
    );
    assert_eq!(folder.out("run study.rhai --seed 5 --only-trial 1:7").lines().count(), 1 + 4);
    assert_has(folder.ends(0, "run study.rhai --seed 5 --only-trial 1:6").err, &["gives no rows"]);
    assert_has(folder.ends(1, "run study.rhai --seed 5 --only-trial 3:7").err, &["no sweep 3"]);
    assert_has(folder.ends(2, "run study.rhai --only-trial 2:7").err, &["--seed"]);
}

#[test]
fn shards_copied_together_must_be_of_one_study() {
    let code = "let k = param(`k`, 1); param(`same`, 0); print(trials(4, |i| #{ x: k * random() }));";
    for (other, complaint) in [
        ("a.rhai --seed 1", None),
        ("a.rhai --seed 2", Some(".log was made with another seed, 2")),
        ("a.rhai --seed 1 --k 2", Some(".log was made with other parameters, {\"k\":2}")),
        ("b.rhai --seed 1", Some(".log was made with another script")),
    ] {
        let folder = Folder::new(&[("a.rhai", code), ("b.rhai", &code.replace('*', "+"))]);
        folder.out("run a.rhai --seed 1 --checkpoint saved --shard 1/2");
        folder.out(&format!("run {other} --checkpoint all --shard 2/2"));
        for (path, bytes) in files(&folder) {
            fs::write(folder.path("all").join(path.file_name().unwrap()), bytes).unwrap();
        }
        let gather = "run a.rhai --checkpoint all";
        match complaint {
            Some(complaint) => assert_has(folder.ends(1, gather).err, &[complaint]),
            None => assert_eq!(folder.out(gather), folder.out("run a.rhai --seed 1")),
        }
    }
}

#[test]
fn a_checkpoint_is_no_part_of_the_folder_around_it() {
    let code = "let n = files(`.`).len(); print(trials(2, |i| #{ n: n + files(`.`).len() }).column(`n`));";
    let folder = Folder::new(&[("a.rhai", code), ("data/b.txt", "")]);
    for _ in 0..2 {
        assert_eq!(folder.out("run a.rhai --seed 1 --checkpoint saved").trim(), "[4, 4]");
    }
}
