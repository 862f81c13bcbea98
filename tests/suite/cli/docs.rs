//! Runs the examples in the README and the docs, each file in a folder of its own.
//!
//! - A `rhai` block runs, and prints what its `// =>` comments say. One that begins with a comment
//!   naming a `.rhai` file is saved under that name instead.
//! - In a `console` block, each `$ lifeloom` line runs, and prints the lines below it. `...` skips some.

use std::fs;
use std::path::Path;

use super::Folder;

#[track_caller]
fn assert_in_order<'a>(output: &str, expected: impl Iterator<Item = &'a str>, example: &str) {
    let mut lines = output.lines();
    for line in expected {
        assert!(lines.any(|found| found.trim() == line.trim()), "no {line:?} from:\n{example}\nin:\n{output}");
    }
}

fn run_examples(text: &str) -> usize {
    let folder = Folder::new(&[]);
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let run = |(language, code): (&str, &str)| {
        let comment = code.lines().next().and_then(|line| line.strip_prefix("// ")).unwrap_or_default();
        match language {
            "rhai" if comment.ends_with(".rhai") => folder.write(comment, code),
            "rhai" => {
                folder.write("example.rhai", code);
                let ran = folder.feed(
                    "run example.rhai --seed 1",
                    &comment.strip_prefix("answers: ").unwrap_or_default().replace(", ", "\n"),
                );
                assert_eq!(ran.status, Some(0), "{code}\n{}", ran.err);
                assert_in_order(&ran.out, code.lines().filter_map(|line| Some(line.split_once("// => ")?.1)), code);
            }
            "console" => {
                for (line, expected) in code.split("$ lifeloom ").skip(1).filter_map(|example| example.split_once('\n'))
                {
                    assert_in_order(&folder.out(line), expected.lines().filter(|line| *line != "..."), line);
                }
            }
            _ => return 0,
        }
        1
    };
    blocks.map(run).sum()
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
