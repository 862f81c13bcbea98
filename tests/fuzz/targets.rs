//! What must hold of each parser on any bytes: no panic, a harmless message, and what it accepts reads back.

use std::fs;
use std::sync::Arc;

use lifeloom::game::Game;
use lifeloom::script::{Recorder, Runtime, Script};
use lifeloom::{Document, Format, Kind, Pattern, Result, Rule, World};

pub type Target = fn(&[u8]);

pub const ALL: [(&str, Target); 10] = [
    ("world", world),
    ("macrocell", macrocell),
    ("rule", rule),
    ("rule_file", rule_file),
    ("apgcode", apgcode),
    ("record", record),
    ("checkpoint", checkpoint),
    ("table", table),
    ("transcript", transcript),
    ("answer", answer),
];

fn accepted<T>(result: Result<T>) -> Option<T> {
    let message = result.as_ref().err().map(ToString::to_string).unwrap_or_default();
    assert!(!message.contains(|c: char| c.is_control() && !"\n\t".contains(c)), "{message:?}");
    result.ok()
}

fn parsed<T: std::str::FromStr<Err = lifeloom::Error>>(data: &[u8]) -> Option<T> {
    accepted(String::from_utf8_lossy(data).parse())
}

fn world(data: &[u8]) {
    let Some(Document { world, .. }) = accepted(Document::parse("in", data)) else { return };
    if world.population() > 10_000 {
        return;
    }
    let cells = |world: &World| {
        let (top, left, _) = world.cells().next().unwrap_or_default();
        world.cells().map(|(row, col, _)| (row - top, col - left, world.state(row, col))).collect::<Vec<_>>()
    };
    let is_small = world.bounds().rows.saturating_mul(world.bounds().cols) < 10_000;
    let all = [Format::Rle, Format::Macrocell, Format::Life, Format::Map, Format::Integers, Format::Plaintext];
    for &format in if is_small { &all[..] } else { &all[..3] } {
        let mut text = Vec::new();
        let Some(()) = accepted(world.write(format, &mut text)) else { continue };
        let back = Document::parse("back", text).unwrap();
        assert_eq!((back.format, cells(&back.world)), (format, cells(&world)));
        if matches!(format, Format::Rle | Format::Macrocell) {
            let whole = |world: &World| (world.clone(), world.rule().clone(), world.boundary(), world.generation());
            assert_eq!(whole(&back.world), whole(&world));
        }
    }
}

/// A few lines may be any number of cells, so nothing here lists them.
fn macrocell(data: &[u8]) {
    let text = [b"[M2]\n", data.strip_prefix(b"[M2]").unwrap_or(data)].concat();
    let Some(Document { world: World::Pattern(pattern), .. }) = accepted(Document::parse("in", text)) else { return };
    let mut text = Vec::new();
    World::from(pattern.clone()).write(Format::Macrocell, &mut text).unwrap();
    let back = Document::parse("back", text).unwrap().world.to_pattern().unwrap();
    assert!(back == pattern && back.rule() == pattern.rule() && back.generation() == pattern.generation());
    for (row, col, cell) in pattern.cells().take(100) {
        assert_eq!(pattern.get(row, col), cell);
    }
    if let Some(moved) = accepted(pattern.shifted(3, -5)) {
        assert_eq!(moved.exact_population(), pattern.exact_population());
        assert!(moved.shifted(-3, 5).unwrap() == pattern);
    }
}

fn rule(data: &[u8]) {
    let Some(rule) = parsed::<Rule>(data) else { return };
    assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
}

/// The sections of a rule file are read in the same way after the cells of an RLE file.
fn rule_file(data: &[u8]) {
    let text = [b"x = 3, y = 2, rule = Own:T9,9\nA$3A!\n@RULE Own\n", data].concat();
    let Some(Document { world, .. }) = accepted(Document::parse("in", text)) else { return };
    let mut text = Vec::new();
    world.write(Format::Rle, &mut text).unwrap();
    let back = Document::parse("back", text).unwrap().world;
    assert_eq!(back.rule(), world.rule());
    assert_eq!(back.after(2).unwrap(), world.after(2).unwrap());
}

fn apgcode(data: &[u8]) {
    let Some(pattern) = parsed::<Pattern>(&[b"x", data].concat()).filter(|it| it.population() < 100) else { return };
    let Some(identity) = accepted(pattern.identify(30)).filter(|it| it.apgcode.is_some()) else { return };
    let back = identity.apgcode.as_ref().unwrap().parse::<Pattern>().unwrap();
    if *pattern.rule() == Rule::CONWAY {
        assert_eq!(back.identify(30).unwrap().apgcode, identity.apgcode);
        assert!(identity.kind != Kind::StillLife || back.canonical().unwrap() == pattern.canonical().unwrap());
    }
}

fn record(data: &[u8]) {
    let Some(game) = parsed::<Game>(data) else { return };
    let back: Game = game.to_string().parse().unwrap();
    assert_eq!((back.positions(), back.to_string()), (game.positions(), game.to_string()));
}

fn checkpoint(data: &[u8]) {
    resume_study(data);
}

/// Runs the stored study from a checkpoint, and returns its console unless it was refused.
///
/// The first line is the manifest, and the rest a log. Lines of JSON get their checksum, which a fuzzer would never find.
pub fn resume_study(data: &[u8]) -> Option<Arc<Recorder>> {
    let folder = tempfile::tempdir().unwrap();
    let mut lines = data.split(|&byte| byte == b'\n');
    fs::write(folder.path().join("checkpoint.json"), lines.next().unwrap()).unwrap();
    let signed = |line: &[u8]| {
        let checksum = line.starts_with(b"{").then(|| format!("{:032x} ", xxhash_rust::xxh3::xxh3_128(line)));
        [checksum.unwrap_or_default().as_bytes(), line, b"\n"].concat()
    };
    fs::write(folder.path().join("sweep-1-a.log"), lines.flat_map(signed).collect::<Vec<u8>>()).unwrap();
    let script = Script::new("study", include_str!("../stored/study.rhai"));
    let console = Arc::new(Recorder::default());
    accepted(Runtime::new(console.clone()).with_checkpoint(folder.path()).run(&script))?;
    Some(console)
}

/// Runs code that should not fail, with `FILE` the path of the data.
fn run_on(data: &[u8], code: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in");
    fs::write(&path, data).unwrap();
    let console = Arc::new(Recorder::new([&*String::from_utf8_lossy(data)]));
    Runtime::new(console).run(&Script::new("fuzz", format!("const FILE = {path:?}; {code}"))).unwrap();
}

fn table(data: &[u8]) {
    let code = "
        let old;
        try { old = load_table(FILE); } catch { return; }
        print(old);
        print(old.summary());
        for path in [FILE + `.csv`, FILE + `.jsonl`] {
            try { old.save(path); } catch { continue; }
            let back = load_table(path);
            if back.len() != old.len() && old.columns.len() > 0 { throw `${path} has ${back.len()} rows`; }
        }";
    run_on(data, code);
}

fn transcript(data: &[u8]) {
    run_on(data, "let all; try { all = read_transcript(FILE); } catch { return; } if all[0].rows == [] { throw all; }");
}

fn answer(data: &[u8]) {
    let code = "
        let text = ask(`?`);
        let density = 1;
        try { density = parse_density(text); } catch {}
        if density.sign() != 1 || density > 1 { throw density; }
        for read in [|| parse_path(text), || parse_square(text), || parse_integer(text, 1, 9)] { try { read.call(); } catch {} }";
    run_on(data, code);
}
