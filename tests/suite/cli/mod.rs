//! The program, run in a scratch folder.

mod arena;
mod checkpoints;
mod commands;
mod docs;
mod far;
mod grading;
mod programs;
mod promises;
mod rule_files;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod terminal;
mod tournaments;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_lifeloom");

struct Folder(tempfile::TempDir);

struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with some arguments. Those in single quotes may hold spaces.
    fn command(&self, line: &str) -> Command {
        let words = line
            .split('\'')
            .enumerate()
            .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
        let mut command = Command::new(PROGRAM);
        command.args(words).current_dir(self.0.path()).env("HOME", self.0.path());
        command
    }

    fn feed(&self, line: &str, input: &str) -> Ran {
        let mut child =
            self.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        Ran {
            status: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn ends(&self, status: i32, line: &str) -> Ran {
        let ran = self.feed(line, "");
        assert_eq!(ran.status, Some(status), "{line}\n{}", ran.err);
        ran
    }

    #[track_caller]
    fn out(&self, line: &str) -> String {
        self.ends(0, line).out
    }
}
