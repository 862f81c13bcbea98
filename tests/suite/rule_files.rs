//! Rule files, and worlds of many states in files. `make crosscheck` compares them with Golly.

use std::fs;

use lifeloom::{Board, Boundary, Document, Format, Random, Rule, RuleBuilder, World};

use crate::states::FOREST;
use crate::{assert_has, printed};

fn load(text: &str) -> lifeloom::Result<Rule> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Own.rule"), text).unwrap();
    Rule::load(folder.path().join("Own.rule"))
}

fn table(states: usize, neighborhood: &str, symmetry: &str, lines: &str) -> String {
    format!("@RULE Own\n@TABLE\nn_states:{states}\nneighborhood:{neighborhood}\nsymmetries:{symmetry}\n{lines}\n")
}

#[test]
fn each_symmetry_gives_the_rule_that_hensels_letters_name() {
    let births = |rule: &str| format!("B{rule}/S012345678").parse::<Rule>().unwrap();
    let cases = [
        ("Moore", "rotate4", "0100010001", births("2i")),
        ("Moore", "rotate8", "0100010001", births("2in")),
        ("Moore", "rotate4reflect", "0110000001", births("2a")),
        ("Moore", "rotate8reflect", "0110100001", births("3jn")),
        ("Moore", "permute", "0110100001", births("3")),
        ("vonNeumann", "permute", "011001", "B2/S01234V".parse().unwrap()),
        ("hexagonal", "rotate6", "01000001", "B1/S0123456H".parse().unwrap()),
        ("oneDimensional", "reflect", "0101", Rule::from_3x3(|c| c.center() || c.get(0, -1) != c.get(0, 1))),
        ("oneDimensional", "none", "0101", Rule::from_3x3(|c| c.center() || c.get(0, -1) && !c.get(0, 1))),
    ];
    for (neighborhood, symmetry, line, expected) in cases {
        assert_eq!(load(&table(2, neighborhood, symmetry, line)).unwrap(), expected, "{neighborhood} {symmetry}");
    }
}

#[test]
fn variables_are_bound_and_the_first_match_counts() {
    let lines = "var a={1,2,3} # alive\nvar b = {0, a}\nvar c={b}\n0,a,a,a\n0,b,c,1\n3, b, c, b";
    let expected = RuleBuilder::new(4).build(|c| match (c.state(), c.at(0, -1), c.at(0, 1)) {
        (0, west, east) if west == east && west > 0 => west,
        (0, _, _) => 1,
        (3, west, _) => west,
        (state, _, _) => state,
    });
    let loaded = load(&table(4, "oneDimensional", "none", lines)).unwrap();
    assert_eq!((loaded.to_string().as_str(), loaded), ("Own", expected.unwrap()));
}

/// Its nodes of depth 5 ask for the north, and all the others pass that on.
const FALLING: &str = "@RULE Own\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n\
                       1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n";

#[test]
fn a_tree_is_read_in_gollys_order() {
    assert_eq!(load(FALLING).unwrap(), Rule::from_3x3(|c| c.get(-1, 0)));
}

#[test]
fn mistakes_in_a_rule_file_are_refused_with_their_place() {
    let line = |text: &str| table(3, "oneDimensional", "none", &format!("var a={{0,1}}\n{text}"));
    let diagram = |text: &str| format!("@DIAGRAM\nversion 1\nstates 2\nneighborhood moore\nradius 1\nstart n0\n{text}");
    let cases = [
        (line("0,1,3,1"), ":7:5: the states are 0 to 2, so there is no 3"),
        (line("0,1,b,1"), ":7:5: no variable `b`"),
        (line("0,1,2,a"), ":7:7: the variable `a` is unbound"),
        (line("0,1,2"), ":7:1: a transition has 4 entries here, not 3"),
        (line("var b={1,7}"), ":7:10: the states are 0 to 2"),
        (table(3, "Margolus", "none", ""), ":4:14: expected Moore"),
        (table(3, "vonNeumann", "rotate8", ""), ":5:12: expected none, rotate4"),
        (table(300, "Moore", "none", ""), ":3:10: a rule has 2 to 256 states"),
        ("@RULE Own\n@TABLE\nn_states:3\n".into(), ":2:1: the table needs a `neighborhood:`"),
        (FALLING.replace("5 6 7", "5 6 9"), ":14:5: expected the number of an earlier node of depth 4"),
        (FALLING.replace("5 6 7\n", ""), ":5:11: the tree has 8 nodes, not 9"),
        (FALLING.replace("1 1 1", "1 1 2"), ":7:5: the states are 0 to 1"),
        (diagram("count 1 0:0 9:1"), ":7:1: expected answers that rise from 0 to at most 8"),
        (diagram("square 0,2 0:0 1:1"), ":7:1: expected a square in the neighborhood"),
        (diagram("sum 0:0 1:n0"), ":7:11: expected a state or an earlier node"),
        (diagram("").replace("version 1", "version 2"), ":2:9: this rule was saved by a later Lifeloom"),
        ("x = 1, y = 1\no!".into(), ":2:3: the file ends with no `@TABLE`"),
        (line("@COLORS\n1 256 0 0"), ":8:1: expected a state and its red"),
    ];
    cases.into_iter().for_each(|(text, message)| assert_has(load(&text).unwrap_err(), &[message]));
}

#[test]
fn a_saved_rule_loads_equal() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Own.rule");
    let cyclic = RuleBuilder::new(30).build(|c| {
        let next = (c.state() + 1) % 30;
        if c.count([next]) > 0 { next } else { c.state() }
    });
    let named =
        RuleBuilder::named(["no #1", "é", "@TABLE"]).colors([[1, 2, 3], [4, 5, 6], [7, 8, 9]]).build(|c| c.at(1, 1));
    let known = ["immigration", "lifehistory", "B2-a/S12", "345/2/9"].map(str::parse);
    for rule in [cyclic, named].into_iter().chain(known).map(Result::unwrap) {
        rule.save(&path).unwrap();
        assert_eq!(Rule::load(&path).unwrap(), rule);
    }
    assert_has("bosco".parse::<Rule>().unwrap().save(&path).unwrap_err(), &["a radius above 1", ".rle"]);
    assert_has(Rule::CONWAY.save(folder.path().join("a b.rule")).unwrap_err(), &["Name.rule"]);
}

#[test]
fn a_saved_world_reads_back_whole_whatever_its_rule() {
    let rules = [
        RuleBuilder::named(["off", "on"]).build(|c| u8::from(c.count([1]) == 2)),
        RuleBuilder::new(256).build(|c| c.at(0, 1).wrapping_add(c.state() / 128)),
        RuleBuilder::new(5).radius(2).colors([[9; 3]; 5]).build(|c| (c.sum() % 5) as u8),
        RuleBuilder::new(3).build(|c| if c.chance(0.5) { c.at(1, 0) } else { 2 }),
    ];
    for rule in rules.map(Result::unwrap) {
        let mut board = Board::new(9, 70).unwrap().with_rule(rule.clone()).unwrap().with_noise(u64::MAX);
        for state in 1..rule.states() {
            board = board.sprinkled(state as u8, 1.0 / rule.states() as f64, &mut Random::new(state as u64)).unwrap();
        }
        let world = World::from(board.with_boundary(Boundary::Mirror).after(1).unwrap());
        let mut text = Vec::new();
        world.write(Format::Rle, &mut text).unwrap();
        let back = Document::parse("saved", text).unwrap();
        assert_eq!((back.world.rule(), back.world.rule().to_string(), back.notice), (&rule, rule.to_string(), None));
        assert_eq!((&back.world, back.world.after(3).unwrap()), (&world, world.after(3).unwrap()));
    }
}

#[test]
fn a_world_keeps_its_rule_in_a_table() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["rows.csv", "rows.jsonl"] {
        let code = format!(
            "let woods = board(9, 9).with_rule({FOREST}).sprinkled(`tree`, 0.5);
            trials(1, |i| #{{ woods: woods }}).save({path:?});
            let back = load_table({path:?})[0].woods;
            print(back.after(99) == woods.after(99) && back.count(`tree`) == woods.population);",
            path = folder.path().join(name)
        );
        assert_eq!(printed(&code), "true");
    }
}

#[test]
fn states_that_a_rule_or_a_format_lacks_are_refused() {
    assert_has("x = 3, y = 1, rule = WireWorld\nA2D!".parse::<World>().unwrap_err(), &["text:2:3", "`D` is state 4"]);
    assert_has("x = 3, y = 1\npA!".parse::<World>().unwrap_err(), &["text:2:1", "`pA` is state 25"]);
    let wires: World = "x = 3, y = 1, rule = WireWorld\nABC!".parse().unwrap();
    for format in [Format::Map, Format::Integers, Format::Plaintext, Format::Life, Format::MCell] {
        assert_has(wires.write(format, Vec::new()).unwrap_err(), &["save it as .rle"]);
    }
}

#[test]
fn mcell_files_are_centered_on_their_boards() {
    let text = "#MCell 4.20\n#GAME Generations\n#RULE 345/2/30\n#BOARD 6x4\n#WRAP 1\n#D Two rows\n#L 2A.\n#L C$aA";
    let read = Document::parse("in", text).unwrap();
    assert_eq!((read.format, read.world.boundary()), (Format::MCell, Some(Boundary::Doughnut)));
    assert_eq!((read.world.to_string().as_str(), read.notice), ("......\n.AA.C.\n.pA....\n......", None));

    assert_has(Document::parse("in", text.replace("/30", "/4")).unwrap().notice.unwrap(), &["read as state 1"]);
    let mistakes =
        [("6x4", "3x4", "do not fit"), ("C$", "C?", "in:8:5"), ("Generations", "Margolus", "notation for `Margolus`")];
    for (right, wrong, message) in mistakes {
        assert_has(Document::parse("in", text.replace(right, wrong)).unwrap_err(), &[message]);
    }
}

#[test]
fn a_world_that_was_pasted_with_unbreakable_spaces_keeps_its_rule_noise_and_boundary() {
    let clean = fs::read_to_string(crate::stored("woods.rle")).unwrap();
    let mirrored = clean.replace("#C noise", "#C boundary mirror\n#C noise");
    let pasted: World = mirrored.replace(' ', "\u{a0}").parse().unwrap();
    let mut saved = Vec::new();
    pasted.write(Format::Rle, &mut saved).unwrap();
    assert_eq!(String::from_utf8(saved).unwrap(), mirrored.replace('\r', ""));
}
