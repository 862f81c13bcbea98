//! `cmd:` programs as players.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use super::Folder;
use crate::assert_has;

static BOT: LazyLock<String> = LazyLock::new(|| {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("bot{}", std::env::consts::EXE_SUFFIX));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/cli/bot.rs");
    assert!(
        Command::new("rustc").args(["--edition", "2024", "-o"]).args([&program, &source]).status().unwrap().success()
    );
    program.to_str().unwrap().replace('\\', "/")
});

/// The entry for the bot in one of its manners, quoted for a [`Folder`].
fn bot(manner: &str) -> String {
    format!("'cmd:\"{}\" \"{manner}\"'", *BOT)
}

/// Blocks, far from the corner where the bot adds, so that a game between bots goes on.
const LASTING: &str = "---------\n---------\n---------\nXX-OO-XX-\nXX-OO-XX-";

fn against_itself(folder: &Folder, manner: &str, flags: &str) -> (Value, String) {
    folder.write("start.map", LASTING);
    let ran =
        folder.ends(0, &format!("arena {} {} --start start.map --seed 1 --json {flags}", bot(manner), bot("plain")));
    (ran.out.parse::<Value>().unwrap()["players"].take(), ran.err)
}

#[test]
fn a_program_is_told_each_turn_as_the_docs_say() {
    let folder = Folder::new(&[("start.map", "XX-O-\nX--OO\n-----"), ("full.map", "XO\nOX")]);
    assert_eq!(folder.out(&format!("hint start.map --strategy {}", bot("logs"))), "add 1 3 remove 1 4\n");
    assert_eq!(folder.out(&format!("hint full.map --side O --time 70 --strategy {}", bot("logs"))), "remove 1 1\n");
    let log = folder.read("log");
    let without_seeds: Vec<&str> =
        log.lines().map(|line| line.rsplit_once(' ').map_or(line, |(rest, _)| rest)).collect();
    assert_eq!(
        without_seeds.join("|"),
        "turn X 0 3 5 classic 1000|XX-O-|X--OO|-----|closed|turn O 0 2 2 classic 70|XO|OX|closed"
    );
}

#[test]
fn it_is_started_for_each_game_with_its_own_time_and_the_same_seeds() {
    let [first, second] = [(); 2].map(|()| {
        let folder = Folder::new(&[]);
        against_itself(&folder, "logs", "--games 2 --threads 1 --time 900,800 --boundary doughnut");
        folder.read("log")
    });
    assert_eq!(first, second);
    assert_has(&first, &["turn X 0 5 9 doughnut 900 ", "turn X 2 5 9 ", "closed\nturn O 1 5 9 doughnut 900 "]);
    assert_eq!(first.matches("closed").count(), 2);
}

#[test]
fn harmless_habits_are_no_forfeit() {
    for manner in ["windows", "slow to start", "lingers", "chats"] {
        let (players, err) = against_itself(&Folder::new(&[]), manner, "--games 2 --time 500");
        assert_eq!([&players[0]["forfeits"], &players[1]["forfeits"]], [0, 0], "{manner}");
        if manner == "chats" {
            assert_has(&err, &["chats\": \\u{1b}[2Jthinking", "is dropped"]);
            assert!(err.len() < 25_000);
        }
    }
}

#[test]
fn each_fault_forfeits_with_a_reason_that_helps() {
    let cases = [
        ("panics", "101) with no answer: no idea"),
        ("exits", "must go on reading turns"),
        ("hangs", "no answer within its 100 ms"),
        ("floods stderr", "no answer within its 100 ms"),
        ("unflushed", "flush its output"),
        ("nonsense", "it answered `let me see`"),
        ("floods", "it answered `xxxx"),
        ("cheats", "99 1 is off the board"),
    ];
    for (manner, reason) in cases {
        let (players, _) = against_itself(&Folder::new(&[]), manner, "--games 1 --time 100,5000");
        assert_eq!([&players[0]["forfeits"], &players[1]["wins"]], [1, 1], "{manner}");
        assert_has(players[0]["first_forfeit"].as_str().unwrap(), &[reason]);
    }
    let folder = Folder::new(&[]);
    assert_has(folder.out("arena cmd:no-such-bot random --games 1"), &["cannot start `no-such-bot`"]);
    assert_has(folder.ends(1, "arena 'cmd:a \"b' random").err, &["quote that is not closed"]);
    assert_has(folder.ends(1, "arena cmd: random").err, &["needs a program"]);
}

#[test]
fn a_program_that_never_reads_cannot_block_the_referee() {
    // The board is more than a pipe holds.
    let folder = Folder::new(&[]);
    folder.out("eval 'soup(256, 256, 0.3).mixed(0.5).save(`big.map`)'");
    assert_has(folder.ends(1, &format!("hint big.map --time 1 --strategy {}", bot("sleep"))).err, &["no first answer"]);
}

#[cfg(target_os = "linux")]
#[track_caller]
fn assert_all_gone(folder: &Folder) {
    let pids = folder.read("pids");
    assert!(!pids.is_empty());
    pids.split_whitespace().for_each(|pid| assert!(!Path::new("/proc").join(pid).exists(), "{pid} is left"));
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind() {
    for (manner, forfeits) in [("parent", 0), ("hanging parent", 2), ("daemon", 0)] {
        let folder = Folder::new(&[]);
        assert_eq!(against_itself(&folder, manner, "--games 2 --time 500").0[0]["forfeits"], forfeits);
        assert_all_gone(&folder);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn nor_when_a_game_is_stopped_at_a_prompt() {
    use std::process::Stdio;

    let folder = Folder::new(&[("start.map", LASTING)]);
    let mut command = folder.command(&format!("play start.map --side O --save kept.game --opponent {}", bot("daemon")));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let _open = child.stdin.take();
    super::signals::wait_until(|| {
        std::fs::read_to_string(folder.path("kept.game")).is_ok_and(|it| it.contains("1. X"))
    });
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::QUIT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(131));
    assert_all_gone(&folder);
}

#[test]
fn it_plays_wherever_a_strategy_is_named() {
    let folder = Folder::new(&[("game.dat", include_str!("../../../patterns/game.dat"))]);
    let entry = bot("plain");
    assert_has(
        folder.feed(&format!("play --side O --opponent {entry}"), "quit\n").err,
        &["X plays: add 1 4 remove 1 14"],
    );
    assert_has(folder.feed(&format!("--opponent {entry}"), "game\n8 8\n1 15\nquit\n").err, &["O plays: add"]);
    assert_eq!(folder.out(&format!("eval 'duel(`{}`, `random`, 2).forfeits'", entry.trim_matches('\''))), "0\n");
}

#[test]
fn a_record_or_a_strategy_never_starts_a_program() {
    let entry = bot("logs");
    let entry = entry.trim_matches('\'');
    let record = format!(
        "lifeloom game 1\nX: {entry}\nO: person\nfirst: X\nboundary: classic\nboard:\n{LASTING}\nmoves:\nresult: unfinished"
    );
    let folder =
        Folder::new(&[("sent.game", &record), ("sly.rhai", &format!("fn choose(game) {{ strategy(`{entry}`) }}"))]);
    assert_has(folder.ends(1, "play sent.game").err, &["name an --opponent"]);
    assert_has(folder.ends(1, "hint sent.game --strategy sly.rhai").err, &["no function `strategy`"]);
    folder.out("replay sent.game --analyze");
    assert!(!folder.path("log").exists());
}

#[cfg(unix)]
#[test]
fn a_file_of_the_whole_name_is_a_script() {
    let own = "fn choose(game) { move([0, 4], [0, 3 + game.params.len()]) }";
    let folder = Folder::new(&[("cmd:bot", own), ("greedy@depth=1", own), ("start.map", "XX-O-")]);
    for name in ["cmd:bot", "greedy@depth=1"] {
        assert_eq!(folder.out(&format!("hint start.map --strategy {name}")), "add 1 5 remove 1 4\n");
    }
}
