//! Runs the examples in the README and the docs, each file in a folder of its own.
//!
//! - A `rhai` block runs, and prints what its `// =>` comments say. Only a `print` with no such comment may add
//!   lines. A block that begins with a comment naming a `.rhai` file is saved under that name instead.
//! - In a `console` block, each `$ lifeloom` line runs. If there are lines below it, it prints exactly those,
//!   where `...` stands for any number of lines.

use std::fs;
use std::path::Path;

use super::Folder;

const ANY_LINES: &str = "...";

/// A comment has room for one line. These are the comments of the examples that print more, with all that they print.
const LONGER_OUTPUTS: [(&str, &str); 4] = [
    ("Generation 0", "Generation 0\nX-X"),
    ("1, and then the board", "1\n X   "),
    ("0.33333", "  third\n0.33333"),
    ("lifeloom game 1", "lifeloom game 1\n...\nresult: unfinished"),
];

fn lines_match(found: &[&str], expected: &[&str]) -> bool {
    match expected {
        [] => found.is_empty(),
        [ANY_LINES, rest @ ..] => (0..=found.len()).any(|skipped| lines_match(&found[skipped..], rest)),
        [line, rest @ ..] => found.first() == Some(line) && lines_match(&found[1..], rest),
    }
}

#[track_caller]
fn assert_prints(output: &str, expected: &[&str], example: &str) {
    // An example cannot show the empty line that `print` adds to the text of a file.
    let found: Vec<&str> = output.trim_end_matches('\n').lines().collect();
    assert!(lines_match(&found, expected), "expected {expected:#?} from:\n{example}\nbut it printed:\n{output}");
}

/// The lines that a script's comments say it prints.
fn promised_lines(code: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    for line in code.lines() {
        if let Some((_, comment)) = line.split_once("// => ") {
            let longer = LONGER_OUTPUTS.iter().find(|&&(short, _)| short == comment);
            lines.extend(longer.map_or(comment, |&(_, whole)| whole).lines());
        } else if line.contains("print(") {
            lines.push(ANY_LINES);
        }
    }
    lines
}

fn run_script(folder: &Folder, code: &str) {
    let comment = code.lines().next().and_then(|line| line.strip_prefix("// ")).unwrap_or_default();
    if comment.ends_with(".rhai") {
        assert!(!code.contains("// =>"), "nothing would check the comments of:\n{code}");
        folder.write(comment, code);
        return;
    }
    folder.write("example.rhai", code);
    let answers = comment.strip_prefix("answers: ").unwrap_or_default().replace(", ", "\n");
    let ran = folder.feed("run example.rhai --seed 1", &answers);
    assert_eq!(ran.status, Some(0), "{code}\n{}", ran.err);
    assert_prints(&ran.out, &promised_lines(code), code);
}

fn run_commands(folder: &Folder, block: &str) {
    assert!(block.starts_with("$ lifeloom "), "nothing would run the start of:\n{block}");
    for example in block.split("$ lifeloom ").skip(1) {
        let (arguments, shown) = example.split_once('\n').unwrap();
        let output = folder.out(arguments);
        if !shown.is_empty() {
            assert_prints(&output, &shown.lines().collect::<Vec<_>>(), arguments);
        }
    }
}

/// Runs the blocks of one page, and counts them.
fn run_examples(text: &str) -> usize {
    let folder = Folder::new(&[]);
    let mut count = 0;
    for block in text.split("```").skip(1).step_by(2) {
        match block.split_once('\n') {
            Some(("rhai", code)) => run_script(&folder, code),
            Some(("console", commands)) => run_commands(&folder, commands),
            _ => continue,
        }
        count += 1;
    }
    count
}

#[test]
fn only_dots_let_an_example_print_more_than_it_shows() {
    let found = ["a", "b", "c"];
    for expected in [&["a", "b", "c"][..], &["...", "c"], &["a", "...", "b", "..."]] {
        assert!(lines_match(&found, expected), "{expected:?}");
    }
    for expected in [&["a", "c"][..], &["a", "b"], &["...", "b"], &[" a", "..."], &["...", "c", "d"], &[]] {
        assert!(!lines_match(&found, expected), "{expected:?}");
    }
}

#[test]
fn the_examples_do_what_they_say() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "md"));
    let examples: usize = docs
        .chain([root.join("README.md")])
        .map(|path| run_examples(&fs::read_to_string(path).unwrap().replace('\r', "")))
        .sum();
    assert!(examples > 150, "{examples}");
}

#[cfg(unix)]
#[test]
fn the_slurm_example_takes_the_jobs_number_from_before_the_clusters_name() {
    let mut blocks = include_str!("../../../docs/experiments.md").split("```sh");
    let example = blocks.find(|block| block.trim_start().starts_with("job=")).unwrap().split("```").next().unwrap();
    let script = format!("sbatch() {{ case $1 in --parsable) echo '42;west';; *) echo \"$1\";; esac; }}\n{example}");
    let output = std::process::Command::new("sh").args(["-c", &script.replace('\r', "")]).output().unwrap();
    assert_eq!(output.stdout, b"--dependency=afterok:42\n");
}
