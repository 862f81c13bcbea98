//! A `cmd:` program for the tests, which compile it with `rustc`. Its first argument is how it behaves.

use std::io::{BufRead, Write};
use std::process::Command;
use std::time::Duration;

fn sleep_forever() -> ! {
    loop {
        std::thread::sleep(Duration::from_secs(100));
    }
}

/// Starts a copy that never ends and keeps our streams open, and notes both processes' numbers.
fn spawn_child(leaves_group: bool) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    #[cfg(unix)]
    if leaves_group {
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
    }
    let child = command.arg("sleep").spawn().unwrap();
    note("pids", &format!("{} {}\n", std::process::id(), child.id()));
}

fn note(file: &str, text: &str) {
    std::fs::File::options().create(true).append(true).open(file).unwrap().write_all(text.as_bytes()).unwrap();
}

fn main() {
    let manner = std::env::args().nth(1).unwrap_or_default();
    match manner.as_str() {
        "sleep" => sleep_forever(),
        "slow to start" => std::thread::sleep(Duration::from_secs(1)),
        "parent" | "hanging parent" => spawn_child(false),
        "daemon" => spawn_child(true),
        "exits" => return,
        _ => {}
    }
    let mut lines = std::io::stdin().lock().lines().map(Result::unwrap);
    let mut unflushed = std::io::BufWriter::new(std::io::stdout());
    while let Some(header) = lines.next() {
        let words: Vec<&str> = header.split(' ').collect();
        let board: Vec<String> = lines.by_ref().take(words[3].parse().unwrap()).collect();
        let first = |cell: char| {
            let (row, col) = board.iter().enumerate().find_map(|(row, text)| Some((row, text.find(cell)?)))?;
            Some(format!("{} {}", row + 1, col + 1))
        };
        let add = first('-').map(|square| format!("add {square} ")).unwrap_or_default();
        let answer = format!("{add}remove {}", first(if words[1] == "X" { 'O' } else { 'X' }).unwrap());
        let is_later = words[2].parse::<u32>().unwrap() >= 2;
        match manner.as_str() {
            "logs" => note("log", &format!("{header}\n{}\n", board.join("\n"))),
            "chats" => eprintln!("\x1b[2Jthinking{}", "!".repeat(6000)),
            "panics" => panic!("no idea"),
            "hangs" | "hanging parent" if is_later => sleep_forever(),
            "nonsense" => println!("let me see"),
            "cheats" => println!("add 99 1 remove 1 1"),
            "floods" => loop {
                print!("xxxxxxxxxxxxxxxx");
            },
            "floods stderr" if is_later => loop {
                eprintln!("xxxxxxxxxxxxxxxx");
            },
            _ => {}
        }
        match manner.as_str() {
            "unflushed" => writeln!(unflushed, "{answer}").unwrap(),
            "windows" => print!(" {answer} \r\n"),
            _ => println!("{answer}"),
        }
    }
    match manner.as_str() {
        "logs" => note("log", "closed\n"),
        "lingers" => sleep_forever(),
        _ => {}
    }
}
