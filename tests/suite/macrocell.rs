//! Macrocell files. `make crosscheck` compares them with Golly.

use lifeloom::{Cell, Document, Format, Pattern, Random, Rule, World};

use crate::{assert_has, printed};

pub fn text(world: &World) -> String {
    let mut text = Vec::new();
    world.write(Format::Macrocell, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// A square of side 2 to the power of `level`, with a block in every 4×4 squares.
pub fn blocks(level: u32) -> String {
    let branches: String =
        (4..=level).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4))).collect();
    format!("[M2]\n**..**$**..**$$$**..**$**..**$\n{branches}")
}

fn squares(text: &str) -> Vec<(i64, i64, u8)> {
    let world: World = text.parse().unwrap();
    world.cells().map(|(row, col, _)| (row, col, world.state(row, col).unwrap())).collect()
}

#[test]
fn the_last_quadrant_of_the_root_begins_at_row_1_and_column_0() {
    assert_eq!(squares("[M2]\n*$\n$.*$\n4 2 0 0 1\n"), [(-6, -7, 1), (1, 0, 1)]);
    assert_eq!(squares("#C a note above\n[M2]\n$$$$....*$\n"), [(1, 0, 1)]);
    assert_eq!(squares("[M2]\n#R WireWorld\n1 1 0 2 3\n"), [(0, -1, 1), (1, -1, 2), (1, 0, 3)]);
    let nested = "[M2]\n#R WireWorld\n1 0 3 0 0\n2 0 0 1 0\n3 0 2 0 0\n4 0 0 0 3\n";
    assert_eq!(squares(nested), [(3, 5, 3)]);
}

#[test]
fn a_leaf_is_written_as_a_picture_or_as_states() {
    let glider = "bo$2bo$3o!".parse::<Pattern>().unwrap().at(1, 0).unwrap().with_generation(9).unwrap();
    let top = "4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0\n7 0 0 0 4\n";
    assert_eq!(text(&glider.into()), format!("[M2] (lifeloom)\n#R B3/S23\n#G 9\n#C nodes 5\n.*$..*$***$\n{top}"));
    let wire: World = "#CXRLE Pos=0,1\nx = 3, y = 1, rule = WireWorld\nABC!".parse().unwrap();
    assert_has(text(&wire), &["#R WireWorld\n#C nodes 8\n1 1 2 0 0\n1 3 0 0 0\n2 1 2 0 0\n3 3 0 0 0\n4 4 0 0 0\n"]);
}

#[test]
fn any_world_reads_back_whole() {
    let mut random = Random::new(1);
    let own = printed("print(pattern(`X`).with_rule(rule([`a`, `b`, `c # d`], |c| c.n)).to_string(`rle`))");
    let own = own.parse::<World>().unwrap().rule().clone();
    for rule in [Rule::CONWAY, Rule::IMMIGRATION, "23/3/256".parse().unwrap(), "bosco".parse().unwrap(), own] {
        for (cells, spread) in [(0, 1), (1, 3), (300, 40), (300, 2_000_000_000_000_001)] {
            let mut world =
                World::from(Pattern::default()).with_rule(rule.clone()).unwrap().with_generation(cells).unwrap();
            for _ in 0..cells {
                let [row, col] = [(); 2].map(|()| random.below(spread) as i64 - spread as i64 / 2);
                world.set_state(row, col, 1 + random.below(rule.colors() as u64) as u8).unwrap();
            }
            let board = world.to_board().ok().map(|board| board.with_boundary("mirror".parse().unwrap()).into());
            for world in board.into_iter().chain([world]) {
                let back = Document::parse("back", text(&world)).unwrap();
                assert_eq!(back.format, Format::Macrocell);
                let whole = |it: &World| (it.clone(), it.rule().clone(), it.boundary(), it.generation(), it.bounds());
                assert_eq!(whole(&back.world), whole(&world));
                assert!(back.world.cells().eq(world.cells()));
            }
        }
    }
}

#[test]
fn mistakes_are_refused_with_their_place() {
    let far_out = blocks(52);
    for (nodes, place, cause) in [
        ("*$\n4 1 2 0 0\n", "in:3:5", "only those before it"),
        ("*$\n4 1 99999999999999999999999 0 0\n", "in:3:5", "only those before it"),
        ("*$\n5 0 0 0 1\n", "in:3:9", "of level 3, where one of level 4"),
        ("*$\n0 0 0 0 1\n", "in:3:1", "not a level"),
        ("*$\n4 1 0 0\n", "in:3:1", "four quadrants"),
        ("*$\n**$\n", "in:3:1", "cut off"),
        ("*$\n**$\n4 1 0 0 1", "in:4:1", "cut off"),
        ("*$\n4 1 0", "in:3:1", "may be cut off"),
        ("*********$\n", "in:2:9", "8 rows of 8"),
        ("$$$$$$$$*$\n", "in:2:9", "8 rows of 8"),
        ("*o$\n", "in:2:2", "found `o`"),
        ("#R WireWorld\n1 0 4 0 0\n", "in:3:5", "no state 4"),
        ("#R Nothing\n*$\n", "in:2:4", "no built-in rule"),
        ("#R B3/S23:T2,2\n*$\n", "in:3:1", "beyond the grid"),
        ("#G soon\n*$\n", "in:2:1", "generation number"),
        ("#G 9000000000000000000\n*$\n", "in:", "at most"),
        ("#FRAMES 2 0 8^1\n*$\n", "in:2:1", "timeline"),
        ("#R Own\n#S @RULE Own\n#S @TREE\n#S num_states=x\n*$\n", "in:4:4", "num_neighbors"),
        (&far_out["[M2]\n".len()..], "in:51:1", "too far out"),
    ] {
        assert_has(Document::parse("in", format!("[M2]\n{nodes}")).unwrap_err(), &[place, cause]);
    }
}

#[test]
fn a_file_of_ours_is_refused_wherever_it_is_cut() {
    let whole = text(&"gosper glider gun".parse::<Pattern>().unwrap().at(100, 100).unwrap().into());
    for end in 0..whole.trim_end().len() {
        assert!(whole[..end].parse::<World>().is_err(), "{}", &whole[..end]);
    }
    assert_eq!(whole.trim_end().parse::<World>().unwrap().count(Cell::X), 36);
}
