//! On a real pseudo-terminal.

use rexpect::process::{Signal, WaitStatus};
use rexpect::session::{PtySession, spawn_command};

use super::signals::{hangup_is_heeded, wait_until};
use super::{Folder, PROGRAM};
use crate::EXAMPLE;

fn start(folder: &Folder, arguments: &str) -> PtySession {
    let mut command = std::process::Command::new("sh");
    command.args(["-c", &format!("stty rows 24 cols 80; exec \"$0\" {arguments}"), PROGRAM]);
    command.current_dir(folder.path("")).env("HOME", folder.path("")).env("TERM", "xterm").env_remove("NO_COLOR");
    spawn_command(command, Some(60_000)).unwrap()
}

/// Waits for each text, and then types its keys.
fn converse(session: &mut PtySession, turns: &[(&str, &str)]) {
    for (text, keys) in turns {
        session.exp_string(text).unwrap();
        session.send(keys).and_then(|_| session.flush()).unwrap();
    }
}

fn status(mut session: PtySession) -> i32 {
    session.exp_eof().unwrap();
    match session.process().wait().unwrap() {
        WaitStatus::Exited(_, status) => status,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_simulation_asks_before_it_overwrites() {
    let folder = Folder::new(&[("in.map", EXAMPLE), ("old.txt", "precious")]);
    let mut session = start(&folder, "");
    converse(
        &mut session,
        &[
            ("[simulation/game]", "s\n"),
            ("[random/file]", "f\n"),
            ("map file:", "~/in.map\n"),
            ("mirror]", "c\n"),
            ("enter/file]", "f\n"),
        ],
    );
    converse(
        &mut session,
        &[("name:", "old.txt\n"), ("Overwrite it?", "n\n"), ("name:", "new.txt\n"), ("Press Enter to exit.", "\n")],
    );
    assert_eq!(
        (status(session), folder.read("old.txt").as_str(), folder.read("new.txt").lines().count()),
        (0, "precious", 36)
    );
}

#[test]
fn ctrl_c_ends_a_question_and_a_long_step() {
    let folder = Folder::new(&[]);
    for (arguments, text) in
        [("play", " 15 |"), ("eval 'print(11 * 11); soup(999, 999, 0.5).with_rule(\"seeds\").after(1 << 50)'", "121")]
    {
        let mut session = start(&folder, arguments);
        converse(&mut session, &[(text, "\x03")]);
        assert_eq!(status(session), 130);
    }
}

#[test]
fn the_viewer_gives_the_terminal_back() {
    let folder = Folder::new(&[]);
    for (keys, expected) in [("nq", 0), ("x\x03\x03", 130)] {
        let mut session = start(&folder, "view glider");
        converse(&mut session, &[("\x1b[?1049h", ""), ("population", keys), ("\x1b[?1000l", ""), ("\x1b[?1049l", "")]);
        assert_eq!(status(session), expected);
    }
}

#[test]
fn a_signal_gives_the_terminal_back_and_loses_no_move() {
    for (signal, expected) in
        [(Signal::SIGTERM, 143)].into_iter().chain(hangup_is_heeded().then_some((Signal::SIGHUP, 129)))
    {
        let folder = Folder::new(&[("start.map", "XX-----OO\nXX-----OO\n---------")]);
        let mut session = start(&folder, "play start.map --tui --opponent person --save kept.game");
        converse(&mut session, &[("Add", "\rlll\r")]);
        wait_until(|| folder.read("kept.game").contains("1. X add 2 5 remove 2 8"));
        session.process_mut().signal(signal).unwrap();
        converse(&mut session, &[("\x1b[?1000l", ""), ("\x1b[?1049l", "")]);
        assert_eq!(status(session), expected);
    }
    let folder = Folder::new(&[]);
    let mut session = start(&folder, "repl");
    converse(&mut session, &[("> ", "")]);
    session.process_mut().signal(Signal::SIGTERM).unwrap();
    converse(&mut session, &[("\x1b[?2004l", "")]);
    assert_eq!(status(session), 143);
}

#[test]
fn the_repl_completes_and_survives_ctrl_c() {
    let folder = Folder::new(&[]);
    let mut session = start(&folder, "repl");
    converse(
        &mut session,
        &[
            ("> ", "print(pattern(`acorn`).popu\t * 111); loop {}\r"),
            ("777", "\x03"),
            ("interrupted", ""),
            ("> ", "\x04"),
        ],
    );
    assert_eq!(status(session), 0);
    assert!(folder.read(".lifeloom_history").contains(".population"));
}

#[test]
fn a_new_game_asks_before_it_overwrites_a_saved_one() {
    let folder = Folder::new(&[("old.game", "precious")]);
    for arguments in ["play --save old.game", "play --tui --save old.game"] {
        let mut session = start(&folder, arguments);
        converse(&mut session, &[("Overwrite it?", "n\n"), ("to go on with that game", "")]);
        assert_eq!((status(session), folder.read("old.game").as_str()), (1, "precious"));
    }
}

#[test]
fn the_board_after_a_persons_move_stays_beside_the_reply() {
    let folder = Folder::new(&[("start.map", "XX-----OO\nXX-----OO\n---------")]);
    let mut session = start(&folder, "play start.map");
    converse(&mut session, &[("Add an X", "3 5\n"), ("Remove an O", "1 9\n"), ("O plays", "")]);
    let boards = session.exp_string("Add an X").unwrap();
    assert!(boards.contains("\n1                     2\r"), "{boards}");
    assert!(boards.lines().any(|line| line.starts_with("  2 |") && line.contains("| 2       2 |")), "{boards}");
}
