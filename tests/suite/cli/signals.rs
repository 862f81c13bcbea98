//! Being stopped, killed or left without a terminal.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use super::{Folder, PROGRAM};
use crate::assert_has;

fn send(signal: &str, process: u32) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {process}")]).status().unwrap().success());
}

/// It is not if these tests themselves run under `nohup`.
pub fn hangup_is_heeded() -> bool {
    !Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success()
}

/// Waits for up to a minute.
#[track_caller]
pub fn wait_until(is_so: impl Fn() -> bool) {
    assert!((0..6000).any(|_| is_so() || {
        sleep(Duration::from_millis(10));
        false
    }));
}

fn names(folder: &Folder, inside: &str) -> Vec<String> {
    let files = fs::read_dir(folder.path(inside)).into_iter().flatten();
    files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
}

/// Starts a command, and waits for its first notice.
fn started(mut command: Command) -> (Child, impl Read) {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notices = BufReader::new(child.stderr.take().unwrap());
    notices.read_line(&mut String::new()).unwrap();
    (child, notices)
}

#[test]
fn a_signal_leaves_the_old_file_and_no_draft() {
    for (signal, status) in [("INT", 130), ("TERM", 143)].into_iter().chain(hangup_is_heeded().then_some(("HUP", 129)))
    {
        let folder = Folder::new(&[("old.gif", "precious")]);
        let line = "sim --random 999x999 --seed 1 --generations 19999 --quiet --save old.gif";
        let mut child = folder.command(line).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| names(&folder, "").len() == 2);
        send(signal, child.id());
        assert_eq!((child.wait().unwrap().code(), names(&folder, "").len()), (Some(status), 1));
        assert_eq!(folder.read("old.gif"), "precious");
    }
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let mut command = Command::new("nohup");
    command.args([PROGRAM, "eval", "wait(`Ready?`); 6 * 7"]);
    let (child, _notices) = started(command);
    send("HUP", child.id());
    sleep(Duration::from_millis(500));
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.as_slice()), (Some(0), b"42\n".as_slice()));
}

#[test]
fn trials_reach_the_checkpoint_while_a_slow_one_runs() {
    // Trial 3,000 is in the middle of a long batch.
    let study = "trials(5000, |i| { while i == 3000 && param(`hold`, true) { pause(0.1); } #{ n: i } });";
    let folder = Folder::new(&[("study.rhai", study)]);
    let mut child = folder.command("run study.rhai --checkpoint saved --threads 2").spawn().unwrap();
    let stored = || {
        names(&folder, "saved")
            .iter()
            .filter(|name| name.ends_with(".log"))
            .map(|name| folder.read(&format!("saved/{name}")))
            .collect::<String>()
    };
    wait_until(|| stored().matches("{\"n\":").count() == 4999);
    child.kill().and_then(|()| child.wait()).unwrap();
}

#[test]
fn time_spent_stopped_is_nobodys_fault() {
    // It says when it begins to think, and takes all of its time. So does `expert`, in the arena's own process.
    let own = "fn choose(game) { if game.turn < 2 { print(`thinking`); while game.budget_left > 0 {} } game.top_moves(1)[0] }";
    let folder = Folder::new(&[("own.rhai", own)]);
    let (child, _notices) =
        started(folder.command("arena own.rhai expert --games 2 --time 200 --threads 2 --seed 1 --json"));
    send("STOP", child.id());
    sleep(Duration::from_secs(3));
    send("CONT", child.id());
    let results: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_has(&results["players"][0], &["\"forfeits\":0"]);
    assert_has(&results["players"][1], &["\"forfeits\":0"]);
}

#[test]
fn a_worker_leaves_signals_to_its_parent() {
    let mut worker = Folder::new(&[])
        .command("worker")
        .current_dir("/")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut replies = BufReader::new(worker.stdout.take().unwrap()).lines();
    for signal in ["INT", "TERM", "HUP", "CONT"] {
        std::io::Write::write_all(worker.stdin.as_mut().unwrap(), b"{}\n").unwrap();
        assert_has(replies.next().unwrap().unwrap(), &["has no strategy"]);
        send(signal, worker.id());
        sleep(Duration::from_millis(300));
    }
    assert!(worker.wait().unwrap().success());
}
