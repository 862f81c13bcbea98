//! What `arena` has for long and large tournaments, and going over their games.

use std::fs;

use serde_json::Value;

use super::Folder;
use crate::{assert_has, stored};

fn json(folder: &Folder, line: &str) -> Value {
    folder.out(&format!("{line} --json")).parse().unwrap()
}

#[test]
fn a_sequential_test_stops_at_the_same_game_on_any_number_of_threads() {
    let folder = Folder::new(&[]);
    let line = "arena greedy random --sprt 0,100 --seed 1";
    let result = json(&folder, &format!("{line} --threads 3 --records games"));
    assert_eq!(result, json(&folder, &format!("{line} --threads 1")));
    // A lead of 100 is a score of 0.640, so each pair that is won adds ln(0.640 / 0.5) = 0.247, and 12 pass ln(19).
    assert_eq!(result["players"][0]["wins"], 24);
    assert_eq!(result["sprt"].to_string(), r#"{"verdict":"better","llr":2.964,"games":24}"#);
    assert_eq!(fs::read_dir(folder.path("games")).unwrap().count(), 24);

    assert_has(folder.out("arena random greedy --sprt -10,90 --seed 1"), &["random is not better than greedy"]);
    assert_eq!(json(&folder, &format!("{line} --games 6"))["sprt"]["verdict"], "undecided");
    // One pair over and over proves nothing.
    let repeated = json(&folder, "arena lookahead greedy --sprt 0,400 --games 20 --start patterns/game.dat");
    assert_eq!(repeated["sprt"]["verdict"], "undecided");
    for wrong in ["greedy --sprt 0,20", "--sprt 20,0", "--sprt 20", "--sprt 0,nan", "--time 1,2,3", "--shard 1/2"] {
        folder.ends(2, &format!("arena greedy random {wrong}"));
    }
}

#[test]
fn shards_and_a_torn_checkpoint_give_the_same_standings() {
    let own = "fn choose(game) { game.top_moves(9).pick() }";
    let folder = Folder::new(&[("own.rhai", own), ("broken.rhai", "fn choose(game) { 1 }")]);
    let line = "arena own.rhai greedy random broken.rhai --games 5 --seed 4 --json";
    let whole = folder.out(line);
    for shard in ["1/3", "3/3"] {
        assert_eq!(folder.out(&format!("{line} --checkpoint saved --records games --shard {shard}")), "");
    }
    let logs = fs::read_dir(folder.path("saved")).unwrap().map(|file| file.unwrap().path());
    let log = logs.filter(|path| path.extension().unwrap() == "log").max().unwrap();
    let text = fs::read(&log).unwrap();
    fs::write(&log, &text[..text.len() - 9]).unwrap();

    let resumed = format!("{} --checkpoint saved --records games", line.replace("--seed 4", ""));
    assert_eq!(folder.out(&resumed), whole);
    assert_eq!(fs::read_dir(folder.path("games")).unwrap().count(), 30);
    assert_has(folder.ends(0, &resumed).err, &["30 of 30 games"]);
    assert_has(folder.ends(1, &format!("{resumed} --budget 99")).err, &["other parameters", "budgets"]);
    let other = format!("{} --checkpoint other --records games", line.replace("--seed 4", "--seed 5"));
    assert_has(folder.ends(1, &other).err, &["records of another tournament"]);
    folder.write("own.rhai", &own.replace('9', "8"));
    assert_has(folder.ends(1, &resumed).err, &["another input file own.rhai"]);
}

#[test]
fn a_stored_tournament_is_taken_up_whole() {
    let folder = Folder::new(&[("broken.rhai", "fn choose(game) { 1 }")]);
    super::promises::copy(&stored("arena-checkpoint-1"), &folder.path("saved"));
    let ran = folder.ends(0, "arena greedy random broken.rhai --games 2 --checkpoint saved --json");
    assert_has(ran.err, &["6 of 6 games", "Random seed: 7"]);
    let players = &ran.out.parse::<Value>().unwrap()["players"];
    assert_eq!([&players[0]["wins"], &players[1]["wins"], &players[2]["forfeits"]], [4, 2, 4]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_standings_so_far() {
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::new(&[]);
    let mut command =
        folder.command("arena greedy random lookahead --games 100000 --checkpoint saved --threads 1 --json");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    super::signals::wait_until(|| {
        fs::read_dir(folder.path("saved")).is_ok_and(|files| {
            files.flatten().any(|file| fs::read_to_string(file.path()).is_ok_and(|text| text.contains("winner")))
        })
    });
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    let players = serde_json::from_slice::<Value>(&output.stdout).unwrap()["players"].take();
    assert_eq!((output.status.code(), players.as_array().unwrap().len()), (Some(130), 2));
    assert!(players[0]["elo_high"].as_f64().unwrap() > players[0]["elo"].as_f64().unwrap());
}

#[test]
fn each_entry_has_its_own_parameters_and_budget() {
    let own = "fn choose(game) { throw `${game.params} ${game.budget_left / 1000} ${game.board.boundary}` }";
    let folder = Folder::new(&[("a@b/own.rhai", own)]);
    let entries = "a@b/own.rhai@n=4,w=[1,-0.5],on=true,name=x@y a@b/own.rhai";
    let players =
        json(&folder, &format!("arena {entries} --budget 5500,7500 --boundary mirror --games 2"))["players"].take();
    assert_eq!([&players[0]["name"], &players[1]["name"]], ["own@n=4,w=[1,-0.5],on=true,name=x@y", "own"]);
    let told = [r##"#{"n": 4, "name": "x@y", "on": true, "w": [1, -0.5]} 5 mirror"##, "#{} 7 mirror"];
    (0..2).for_each(|index| assert_has(players[index]["first_forfeit"].as_str().unwrap(), &[told[index]]));

    let duel =
        "duel(strategy(`a@b/own.rhai@n=4,m=1`, #{ n: 5 }), `random`, 1, #{ budget: [3500, 99], boundary: `doughnut` })";
    assert_has(folder.out(&format!("eval '{duel}.first_forfeit'")), &[r##"#{"m": 1, "n": 5} 3 doughnut"##]);
    for (wrong, complaint) in
        [("greedy@depth", "expected parameters"), ("greedy@a=1,a=2", "twice"), ("gredy@a=1", "`gredy`")]
    {
        assert_has(folder.ends(1, &format!("arena {wrong} random")).err, &[complaint]);
    }
}

#[test]
fn copies_of_a_player_do_not_share_their_luck() {
    let folder = Folder::new(&[("a.rhai", include_str!("../../../scripts/strategies/random.rhai"))]);
    folder.out("arena random a.rhai random a.rhai --games 2 --seed 1 --records games");
    let records =
        fs::read_dir(folder.path("games")).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    let games: std::collections::BTreeSet<String> =
        records.map(|it| it.split_once("moves:").unwrap().1.into()).collect();
    assert_eq!(games.len(), 12);
}

#[test]
fn slips_in_naming_an_entry_are_pointed_out() {
    let folder = Folder::new(&[("bot.py", "# A bot")]);
    assert_has(folder.ends(0, "arena lookahead@generation=1 random --games 1").err, &["never mentions `generation`"]);
    assert_has(folder.out("arena bot.py cmd:bot.py --games 1"), &["'cmd:python3 bot.py'", "needs its interpreter"]);
    assert_has(folder.ends(1, "arena 'python3 bot.py' random").err, &["'cmd:python3 bot.py'"]);
    assert_has(folder.ends(1, "arena random random --output nowhere/a.csv").err, &["no folder `nowhere`"]);

    let line = "arena 'cmd:./no-such-python bot.py' random --games 1 --checkpoint saved";
    folder.out(line);
    assert_has(folder.ends(0, &format!("{line} --records games")).err, &["1 of them have no record"]);
    folder.write("bot.py", "# A better bot");
    assert_has(folder.ends(1, line).err, &["another input file bot.py"]);
}

#[test]
fn thirty_players_fit_100_columns_and_a_csv() {
    let folder = Folder::new(&[]);
    let entries: Vec<String> =
        (0..30).map(|index| format!("random@{0}={index},b={0}", "long".repeat(index % 15 + 1))).collect();
    let table = folder.out(&format!("arena {} --games 1 --seed 1 --output standings.csv", entries.join(" ")));
    assert_eq!(table.lines().map(str::len).max(), Some(100));
    assert_has(&table, &["vs 1 ", "vs 30", "random@long=15,b=long ", "long=29,b=long"]);
    let csv = folder.read("standings.csv");
    assert!(csv.starts_with(
        "name,wins,draws,losses,forfeits,score,elo,elo_low,elo_high,first_forfeit\n\"random@long=0,b=long\","
    ));
    assert_eq!(csv.lines().count(), 31);
    assert_has(folder.ends(1, "arena expert expert --games 999999 --output standings.txt").err, &[".csv or .jsonl"]);
}

/// X could win at once by taking from O's three. It spoils its own instead, and O wins.
const THROWN: &str = "lifeloom game 1\nX: a\nO: b\nfirst: X\nboundary: classic\nboard:
XX------OO\nXX-------O\n----------\n----------\n-----O----\nmoves:\n1. X add 5 1 remove 5 6\nresult: O wins: X forfeits: late";

#[test]
fn a_review_marks_the_move_that_threw_the_game_away() {
    let folder = Folder::new(&[("lost.game", THROWN)]);
    let review = folder.out("replay lost.game --analyze --budget 20000");
    let row: Vec<&str> =
        review.lines().nth(1).unwrap().split("  ").map(str::trim).filter(|it| !it.is_empty()).collect();
    assert_eq!([row[0], row[1], row[2], row[5], row[6]], ["0", "X", "add 5 1 remove 5 6", "wins in 1", "blunder"]);
    assert_has(&review, &["X lost the most at turn 0, with add 5 1 remove 5 6", &format!("Better was {}", row[4])]);

    let better = folder.out("hint lost.game --turn 0");
    assert_eq!(better.trim(), row[4]);
    folder
        .write("won.game", &THROWN.replace("add 5 1 remove 5 6", row[4]).replace("O wins: X forfeits: late", "X wins"));
    assert!(!folder.out("replay won.game --analyze").contains("blunder"));
    assert_has(folder.out("hint lost.game --turn 1 --side O --strategy greedy"), &["add"]);
    assert_has(folder.ends(1, "hint lost.game --turn 2").err, &["turns 0 to 1"]);
}
