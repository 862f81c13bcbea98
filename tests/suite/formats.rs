use std::fs;

use lifeloom::{Board, Boundary, Cell, Document, Error, Format, Pattern, World};
use proptest::prelude::*;

use crate::oracle::{self, BOUNDARIES};
use crate::{EXAMPLE, assert_has, board, printed, seeded};

fn read(content: impl Into<Vec<u8>>) -> World {
    Document::parse("in", content).unwrap_or_else(|error| panic!("{error}")).world
}

fn written(world: &World, format: Format) -> Result<String, Error> {
    let mut bytes = Vec::new();
    world.write(format, &mut bytes).map(|()| String::from_utf8(bytes).unwrap())
}

#[test]
fn a_map_reads_the_same_however_it_was_typed() {
    let spaced = |gap: &str| {
        EXAMPLE.lines().map(|row| row.split("").collect::<Vec<_>>()[1..8].join(gap) + "\n").collect::<String>()
    };
    let forms = [
        format!("5\n7\n{EXAMPLE}"),
        format!("\n\n  5 \n\n 7\u{a0}\n\n   {}\n\n\n", EXAMPLE.replace('\n', " \n\n\t")),
        format!("5 7\n{}", EXAMPLE.to_lowercase()),
        format!("5x7\n{}", EXAMPLE.replace('-', ".")),
        format!("5,7\n{}", spaced(",")),
        format!("5,,,,,,\n7,,,,,,\n{}", spaced(",")),
        format!("My 2nd world\n5\n7\n{}", spaced(" ")),
        format!("5\n7\n{}", EXAMPLE.replace('\n', "")),
        format!("5\n7\n{}", EXAMPLE.replace("---", "—").replace("--", "–")),
        format!("5\n7\n{}", EXAMPLE.replace("--", "—")),
        spaced("\t"),
    ];
    forms.iter().for_each(|form| assert_eq!(read(form.as_str()).to_string(), EXAMPLE, "{form}"));
}

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    for format in [Format::Map, Format::Integers, Format::Rle, Format::Plaintext, Format::Life] {
        let text = written(&read(EXAMPLE), format).unwrap();
        let utf16 =
            |bom: &str, bytes: fn(u16) -> [u8; 2]| format!("{bom}{text}").encode_utf16().flat_map(bytes).collect();
        let texts = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{text}"),
            text.trim().to_owned(),
            format!("\n {}\n", text.replace('\n', "\u{a0}\n  ")),
        ];
        let saved =
            [utf16("\u{feff}", u16::to_le_bytes), utf16("\u{feff}", u16::to_be_bytes), utf16("", u16::to_le_bytes)];
        for bytes in texts.map(String::into_bytes).into_iter().chain(saved) {
            let document = Document::parse("in", bytes).unwrap();
            assert_eq!((document.format, document.world.to_string()), (format, EXAMPLE.to_owned()));
        }
    }
}

#[test]
fn integers_are_15x15_when_there_are_225() {
    let values: Vec<String> =
        written(&Board::opening().into(), Format::Integers).unwrap().split_whitespace().map(String::from).collect();
    for (width, gap, warned) in [(1, " ", false), (225, ";", false), (20, ", ", false), (25, " ", true)] {
        let text = values.chunks(width).map(|line| line.join(gap) + "\n").collect::<String>();
        let document = Document::parse("in", format!("The board\n{text}")).unwrap();
        assert_eq!(
            (document.world, document.notice.is_some_and(|notice| notice.contains("9x25"))),
            (Board::opening().into(), warned)
        );
    }
}

#[test]
fn a_size_above_integers_is_a_row_with_a_notice() {
    let document = Document::parse("in", "2 2\n0 1\n1 0").unwrap();
    assert_eq!(document.world.to_string(), "OO\n-X\nX-");
    assert_has(document.notice.unwrap(), &["no header"]);
}

#[test]
fn the_known_troubles_of_rle_are_handled() {
    let cases = [
        ("x = 1, y = 3\no2$o!", "X\n-\nX"),
        ("x = 12, y = 1\n1\n2\no!", "XXXXXXXXXXXX"),
        ("2o$bo", "XX\n-X"),
        ("#N name\nx=2,y=1,rule=b3/s23\n2o! 3o$ trailing words", "XX"),
        ("x = 0, y = 0\n3o!", "XXX"),
        ("x = 3, y = 1, rule = Immigration\nA.B!", "X-O"),
        ("x = 2, y = 1, rule = B3/S23:T4,3\n2o!", "----\n-XX-\n----"),
        ("#CXRLE Pos=-2,-1\nx = 2, y = 1, rule = B3/S23:P4,3\n2o!", "XX--\n----\n----"),
        ("!Name: gap\nO\n\n.O", "X-\n--\n-X"),
        ("#Life 1.05\n#D two blocks\n#P -1 -1\n*\n#P 1 0\n.*\n*", "X---\n---X\n--X-"),
        ("#Life 1.06\n-1 0\n1 1", "X--\n--X"),
    ];
    cases.into_iter().for_each(|(text, picture)| assert_eq!(read(text).to_string(), picture, "{text}"));
    assert_has(Document::parse("in", "x = 3, y = 2\n3o!\n3o!").unwrap().notice.unwrap(), &["after its `!`"]);
    assert_eq!(read("o999999999999bo!").bounds().cols, 1_000_000_000_001);
}

#[test]
fn files_of_other_programs_and_of_people_are_read() {
    // With what a notice must say, if there is to be one.
    let cases = [
        ("x = 6, y = 2\n2o2b2x$2o2b2x!", "XX--XX\nXX--XX", ""),
        ("x = 3, y = 2\nxyz$\nxbp!", "XXX\nX-X", ""),
        ("x = 2, y = 2\n$2o$2o!", "XX\nXX", "beyond its header's x = 2, y = 2"),
        ("x = 2, y = 1\n3o!", "XXX", "beyond its header's"),
        ("x = 1, y = 1, rule = B3/S23:T4,1\n2o!", "--XX", "beyond its header's"),
        ("x = 3, y = 1\n3o2!", "XXX", ""),
        ("x = 3, y = 1\n3o9b4$!", "XXX", ""),
        ("x = 3, y = 1, rule = B3/S23,\n3o!", "XXX", ""),
        ("x = 3, y = 1, rule = B3/S23:P3,1, fps = 5\n3o!", "XXX", "`fps`"),
        ("! a blinker\nx = 3, y = 1\n3o!", "XXX", ""),
        ("! a block\n2k3h@!\nOO\nOO", "XX\nXX", ""),
        ("! counts\n9k@!\n2O12.O\n.\n3.o", "XX------------X\n---------------\n---X-----------", ""),
        ("!\n-2k-3h@!\n3O\n2.2O!", "XXX-\n--XX", ""),
        (" **\n**\n *", "XX\nXX\nX-", "indented unevenly"),
        ("  **\n  **", "XX\nXX", ""),
        ("#P -1 -1\n.*.\n..*\n***", "-X-\n--X\nXXX", ""),
        ("#D two\n#Patterns\n#P 0 0\n*\n#P 2 0\n*", "X-X", ""),
        (". . * .\n. * * .", "-X\nXX", ""),
        ("!Name: tabs\nO\t.\tO\nO\tO\tO", "X-X\nXXX", ""),
        (".,*\n*,*", "-X\nXX", ""),
        ("x = 1, y = 1, rule = B0/S8:T2,1\no!", "-X", "Golly inverts"),
    ];
    for (text, picture, notice) in cases {
        let document = Document::parse("in", text).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(
            (document.world.to_string().as_str(), document.notice.is_none()),
            (picture, notice.is_empty()),
            "{text}"
        );
        assert_has(document.notice.unwrap_or_default(), &[notice]);
    }
    assert_eq!(read("#P -1 -2\n*").cells().collect::<Vec<_>>(), [(-2, -1, Cell::X)]);
    assert_eq!("x = 1, y = 1, rule = B0/S8\no!".parse::<Board>().unwrap().rule().to_string(), "B0/S8");
}

#[test]
fn the_headers_rule_comes_before_a_comments() {
    let cases = [
        ("x = 1, y = 1, rule = B36/S23\n#r 23/38\no!", "B36/S23"),
        ("#r nonsense\nx = 1, y = 1, rule = B36/S23,\no!", "B36/S23"),
        ("x = 1, y = 1\n#r 23/38\no!", "B38/S23"),
    ];
    cases.into_iter().for_each(|(text, rule)| assert_eq!(read(text).rule().to_string(), rule));
}

#[test]
fn windows_1252_is_read_and_wide_characters_take_two_columns() {
    let error = |content: &[u8]| Document::parse("in", content).unwrap_err().to_string();
    assert_has(error(b"1\n1\nX\nit\x92s \x80 \x8a"), &["it’s € Š"]);
    assert!(error("x = 1, y = 1, rule = 生命:K1\no!".as_bytes()).ends_with(&format!("| {}^", " ".repeat(26))));
    assert_eq!(
        printed("print(table([#{ a: `生命`, b: 1 }, #{ a: `e\u{301}`, b: 2 }]))"),
        "a     b\n生命  1\ne\u{301}     2"
    );
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_keeps_the_link() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("sub")).unwrap();
    for (link, target) in
        [("a.map", "sub/b.map"), ("sub/b.map", "c.map"), ("loop.map", "loop.map"), ("lost.map", "no/d.map")]
    {
        std::os::unix::fs::symlink(target, path(link)).unwrap();
    }
    // The first time, the links lead nowhere.
    for rows in ["X-", "-X"] {
        read(rows).save(path("a.map")).unwrap();
        assert_eq!(World::load(path("sub/c.map")).unwrap().to_string(), rows);
    }
    assert!(read("X").save(path("loop.map")).is_err() && read("X").save(path("lost.map")).is_err());
    assert!(["a.map", "sub/b.map", "loop.map", "lost.map"].iter().all(|name| path(name).is_symlink()));
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    let cases = [
        ("2\n3\nX-X\nX?X", "in:4:2", "found `?`"),
        ("2\n3\nX-X\nXX", "in:4:1", "row of 3 cells"),
        ("2\n3\nX-\nXX\n--", "in:1:1", "swapped"),
        ("3\n3\nX-X\nXXX", "in:4:4", "expected 3 rows"),
        ("1\n3\nX-X\nXXX", "in:4:1", "expected 1 rows"),
        ("1\n3\nX-X\nthe end", "in:4:1", "after the last row"),
        ("4\nh\nXX", "in:2:1", "expected the width"),
        ("X-X\nXX", "in:2:1", "like the first"),
        ("X,,X\nX,,X", "in:1:3", "found none"),
        ("1\n4\n–X—", "in:3:1", "more than one reading"),
        ("—X\nXXX", "in:1:1", "no header"),
        ("1000000000\n1000000000\nX", "in:1:1", "4294967296"),
        ("1000000000\n1000000000", "in:1:1", "4294967296"),
        ("2000000 2", "in:1:1", "1048576"),
        ("0 1 2\n0 3 1", "in:2:3", "0, 1 or 2"),
        ("0 x 2 1 1 1\n0 0 1 1 1 1", "in:1:3", "0, 1 or 2"),
        ("0 1 2\n0 1", "in:2:1", "225"),
        ("1 1 1 // top\n0 0 0\n0 0 0", "in:1:7", "found `//`"),
        ("l O l\n0 0 0\n0 0 0", "in:1:1", "found `l`"),
        ("lifeloom game 1", "in:1:1", "`replay`"),
        ("", "in:1:1", "empty"),
        ("{\\rtf1\\ansi 5}", "in:1:1", "save it as plain text"),
        ("[M2] (golly)", "in:1:1", "macrocell"),
        ("!only a comment", "in:1:16", "only comments"),
        ("!x\n.O\n.X", "in:3:2", "found `X`"),
        ("x = 3, y = 3\n", "in:1:13", "cut short"),
        ("x = 3, y = 3\nbo$2b", "in:2:6", "cut short"),
        ("x = 3, y = 1\n3o2", "in:2:4", "after the count"),
        ("x = 3, y = 1\n2k!", "in:2:2", "found `k`"),
        ("x = 3, y = 1\n2qA!", "in:2:2", "state 49"),
        ("!\n4000000000O", "in:2:1", "too large"),
        ("* * *\n*   *", "in:1:2", "may be an empty square"),
        (".. **\n.. **", "in:1:3", "U+0020"),
        ("!x\nOO\n2k@!\nOO", "in:3:1", "found `2`"),
        ("1000000000000000000o!", "in:1:17", "too long"),
        ("100000000000000o!", "in:1:16", "too large"),
        ("x = 1, y = 1, rule = B3/S23:T30+7,20\no!", "in:1:29", "shifted torus"),
        ("x = 1, y = 1, rule = B3/S23:K4*,4\no!", "in:1:29", "Klein bottle"),
        ("x = 1, y = 1, rule = B3/S23:T0,4\no!", "in:1:29", "tube"),
        ("x = 1, y = 1, rule = 345/2/400\no!", "in:1:22", "2 to 256 states"),
        ("x = 1, y = 1, rule = B03/S23\no!", "in:1:22", "B0"),
        ("x = 1, y = 1, rule = B3/S23\nB!", "in:1:22", "one color"),
        ("x = 3, y = 1, rule = B3/S23:T2,2\n3o!", "in:2:2", "beyond the grid"),
        ("#Life 1.06\n1 two", "in:2:1", "two whole numbers"),
    ];
    for (text, place, cause) in cases {
        assert_has(Document::parse("in", text).expect_err(text), &[place, cause]);
    }
}

#[test]
fn an_error_shows_the_line_but_no_control_characters() {
    let error = Document::parse("in", "1\n3\nX\x1b[2J").unwrap_err().to_string();
    assert!(error.ends_with("\n    3 | X\\u{1b}[2J\n      |  ^"), "{error}");
    assert!(Document::parse("in", format!("1\n3\n{}?", "X".repeat(9999))).unwrap_err().to_string().len() < 400);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_is_written_reads_back(height in 1..20usize, width in 1..140usize, mix in 0..5usize, seed: u64, way in 0..3usize, top in -99..99i64) {
        let rows = oracle::random(height, width, ["-", "X", "-------X", "-XXXXXX", "--XOO"][mix], seed);
        let board = board(&rows).with_boundary(BOUNDARIES[way].parse().unwrap()).with_generation(seed % 3).unwrap();
        let (pattern, world) = (board.to_pattern().unwrap().shifted(top, 3 * top).unwrap(), World::from(board.clone()));
        assert_eq!(read(written(&world, Format::Map).unwrap()), world);
        if let Ok(text) = written(&world, Format::Integers) {
            assert_eq!(read(text), world);
        }
        let again: Board = written(&world, Format::Rle).unwrap().parse().unwrap();
        assert_eq!((again.boundary(), again.generation(), again.rule(), &again), (board.boundary(), board.generation(), board.rule(), &board));
        assert_eq!(read(written(&pattern.clone().into(), Format::Rle).unwrap()), pattern.clone().into());
        for format in [Format::Plaintext, Format::Life] {
            match written(&pattern.clone().into(), format) {
                Ok(text) => assert_eq!(read(text).to_string(), pattern.to_string()),
                Err(error) => assert!(pattern.count(Cell::O) > 0 && error.to_string().contains(".rle")),
            }
        }
    }
}

#[test]
fn a_writer_refuses_what_would_not_read_back() {
    assert_has(written(&Board::new(9, 25).unwrap().into(), Format::Integers).unwrap_err(), &["15x15", ".rle"]);
    assert_has(written(&Pattern::default().into(), Format::Map).unwrap_err(), &[".rle"]);
}

#[test]
fn saving_replaces_a_file_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let world = read(EXAMPLE).with_boundary(Boundary::Mirror).unwrap().with_rule("B2-a/S12".parse().unwrap()).unwrap();
    for name in ["a.map", "a.TXT", "a.dat", "a.rle.gz", "a.cells", "a.lif"] {
        world.save(folder.path().join(name)).unwrap();
        assert_eq!(World::load(folder.path().join(name)).unwrap().to_string(), EXAMPLE);
    }
    assert_eq!(World::load(folder.path().join("a.lif")).unwrap().rule(), world.rule());
    assert_has(read("XO").save(folder.path().join("a.cells")).unwrap_err(), &["one color"]);
    assert_has(world.save(folder.path().join("a.doc")).unwrap_err(), &["a.doc", ".rle"]);
    assert_eq!(World::load(folder.path().join("a.cells")).unwrap().to_string(), EXAMPLE);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 6);
}
