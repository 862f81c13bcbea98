//! Far generations, and patterns that are too large to list.

use std::collections::HashSet;

use lifeloom::{Cell, Fate, Flip, Format, Kind, Pattern, Random, World};

use crate::macrocell::{blocks, text};
use crate::{assert_has, eval, oracle, plane, printed};

/// Paul Callahan's ten cells, which become a block-laying switch engine.
const SWITCH_ENGINE: &str = "6bo$4bob2o$4bobo$4bo$2bo$obo!";

fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

fn as_tree(pattern: &Pattern) -> Pattern {
    text(&pattern.clone().into()).parse().unwrap()
}

#[test]
fn a_gun_has_made_a_glider_every_30_generations() {
    let gun = pattern("gosper glider gun");
    for periods in [2_667, 1_000_003, 100_000_000_000_001] {
        let later = gun.after(30 * periods).unwrap();
        assert_eq!((later.population(), later.generation()), (36 + 5 * periods, 30 * periods));
        // The gun is as it was, and its first glider has gone a square every four generations.
        let near = |pattern: Pattern| World::from(pattern).cropped(-5, -5, 60, 60).unwrap();
        assert_eq!(near(later.clone()), near(gun.after(600).unwrap()));
        let lead = |pattern: &Pattern| pattern.bounds().rows - pattern.generation() as i64 / 4;
        assert_eq!(lead(&later), lead(&gun.after(630).unwrap()));
    }
    assert_has(gun.after(10u64.pow(18)).unwrap_err(), &["too far out"]);
}

#[test]
fn a_long_run_is_the_same_in_one_step_or_in_short_ones() {
    for (start, rule) in [("gosper glider gun", "life"), ("gosper glider gun", "immigration"), (SWITCH_ENGINE, "life")]
    {
        let start = pattern(start).with_rule(rule.parse().unwrap()).unwrap();
        let mut stepped = start.clone();
        (0..1001).for_each(|_| stepped.step(23).unwrap());
        // One that starts as a tree goes to HashLife sooner.
        for start in [as_tree(&start), start] {
            assert_eq!(start.after(23_023).unwrap(), stepped);
            assert_eq!(start.after(1 << 40).unwrap(), stepped.after((1 << 40) - 23_023).unwrap());
        }
    }
}

#[test]
fn a_tree_answers_as_the_list_of_its_cells_does() {
    let mut random = Random::new(1);
    for spread in [5, 70, 300, 1 << 45] {
        let mut number = |spread: u64| random.below(2 * spread) as i64 - spread as i64;
        let cells: Vec<_> = (0..200).map(|n| (number(spread), number(spread), [Cell::X, Cell::O][n % 2])).collect();
        let listed = Pattern::from_cells(cells.clone()).unwrap();
        let tree = as_tree(&listed);
        assert_eq!(HashSet::from([listed.clone(), tree.clone()]).len(), 1);
        assert_eq!((tree.bounds(), tree.count(Cell::O)), (listed.bounds(), listed.count(Cell::O)));
        for &(row, col, _) in &cells {
            assert_eq!([tree.get(row, col), tree.get(row + 1, col)], [listed.get(row, col), listed.get(row + 1, col)]);
        }
        for distance in [1, 9, 200, 1 << 48] {
            let (rows, cols) = (number(distance), number(distance));
            let moved = tree.shifted(rows, cols).unwrap();
            let expected: oracle::Plane =
                plane(&listed).into_iter().map(|((r, c), it)| ((r + rows, c + cols), it)).collect();
            assert_eq!(plane(&moved), expected);
            assert_eq!(moved.shifted(-rows, -cols).unwrap(), tree);
        }
        let (row, col, _) = cells[0];
        let crop = |pattern: &Pattern| World::from(pattern.clone()).cropped(row - 9, col - 70, 20, 150).unwrap();
        assert_eq!(crop(&tree), crop(&listed));
        assert_eq!(tree.flipped(Flip::Diagonal).unwrap(), listed.flipped(Flip::Diagonal).unwrap());
        let mut changed = tree.clone();
        changed.set(row, col, Cell::Empty).unwrap();
        assert!(changed != tree && as_tree(&changed) != tree && as_tree(&changed) != listed);
    }
}

#[test]
fn a_quintillion_cells_can_be_used_but_not_listed() {
    let field = pattern(&blocks(31));
    let side = 1 << 31;
    assert_eq!((field.population(), field.bounds().rows, field.bounds().left), (1 << 60, side - 2, -side / 2));
    assert_eq!(field.after(999_999_999_999).unwrap(), field);
    assert_eq!(field.cells().nth(2), Some((1 - side / 2, 4 - side / 2, Cell::X)));
    let moved = field.at(3, 5).unwrap();
    assert_eq!(
        World::from(moved.clone()).cropped(1_000_003, 4, 3, 7).unwrap().to_string(),
        "-XX--XX\n-XX--XX\n-------"
    );
    assert_eq!(HashSet::from([field.clone(), moved.clone(), as_tree(&moved)]).len(), 2);
    assert!(text(&moved.clone().into()).len() < 10_000);
    assert_has(field.shifted(i64::MAX, 0).unwrap_err(), &["too far out"]);

    let refusals = [
        field.rotated(90).err(),
        field.union(&field).err(),
        field.census().err(),
        field.identify(10).err(),
        field.touches(&moved).err(),
        field.clone().set(0, 0, Cell::X).err(),
        field.clone().with_rule("bosco".parse().unwrap()).unwrap().after(1).err(),
        World::from(field.clone()).write(Format::Rle, Vec::new()).err(),
        World::from(field.clone()).write(Format::Life, Vec::new()).err(),
    ];
    for refusal in refusals {
        assert_has(refusal.unwrap(), &["1152921504606846976 cells are too many to list", "16777216"]);
    }
    for call in ["field.cells()", "trials(1, |index| #{ field: field })", "field.to_string(`rle`)"] {
        assert_has(eval(&format!("let field = parse({:?}); {call}", blocks(31))).unwrap_err(), &["too many to list"]);
    }
}

#[test]
fn a_very_wide_tree_is_listed_in_reading_order() {
    let listed = pattern("glider").tiled(2, 6000, 100).unwrap();
    assert!(as_tree(&listed).cells().eq(listed.cells()));
}

#[test]
fn a_count_beyond_an_integer_is_never_a_wrong_number() {
    let field = pattern(&blocks(40));
    assert_eq!((field.exact_population(), field.population()), (1 << 78, u64::MAX));
    for level in [33, 40] {
        let field = format!("parse({:?})", blocks(level));
        for count in ["population", "count(`X`)", "history(1)"] {
            assert_has(eval(&format!("{field}.{count}")).unwrap_err(), &["than an integer can count"]);
        }
        assert!(printed(&format!("print({field}.density)")).starts_with("0.250000"));
    }
}

#[test]
fn guns_and_puffers_have_their_published_growth() {
    let gun = pattern("gosper glider gun");
    let with_period_15 = gun.union(&pattern("pentadecathlon").at(-50, 0).unwrap()).unwrap();
    let with_period_8 = gun.union(&pattern("3o$3o$3o$3b3o$3b3o$3b3o!").at(-50, 0).unwrap()).unwrap();
    for (start, period, cells) in
        [(gun, 30, 5), (with_period_15, 30, 5), (with_period_8, 120, 20), (pattern(SWITCH_ENGINE), 144, 16)]
    {
        let identity = start.identify(100_000).unwrap();
        let growth = identity.growth.unwrap();
        assert_eq!((identity.kind, growth.period, growth.cells), (Kind::Evolving, period, cells));
        let end = start.settle(50_001).unwrap();
        assert_eq!((end.fate, end.result), (Fate::Running, start.after(50_001).unwrap()));
    }
    assert_eq!(pattern("acorn").identify(100_000).unwrap().growth, None);
}

#[test]
fn a_gun_whose_gliders_are_eaten_far_away_settles() {
    let gun = pattern("gosper glider gun");
    let eats = |eater: &Pattern| gun.union(eater).unwrap().settle(2000).unwrap().period == Some(30);
    let eater = pattern("2o$obo$2bo$2b2o!");
    let near = (50..70).map(|col| eater.at(46, col).unwrap()).find(eats).unwrap();
    let far = gun.union(&near.shifted(900, 900).unwrap()).unwrap();
    let lifespan = |start: &Pattern| start.identify(100_000).unwrap().lifespan.unwrap();
    assert_eq!(lifespan(&far), lifespan(&gun.union(&near).unwrap()) + 4 * 900);
}

#[test]
fn a_crop_of_a_board_is_a_part_of_it() {
    assert_eq!(printed("print(parse(`X-O\n-XO`).cropped(0, 1, 2, 2))"), "-O\nXO");
    assert_has(eval("board(3, 3).cropped(1, 1, 3, 1)").unwrap_err(), &["on a board of 3x3"]);
}

#[test]
fn a_picture_that_would_be_too_large_is_scaled_to_fit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gun.png");
    pattern("gosper glider gun").after(1 << 40).unwrap().save(&path).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(&path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let (width, height) = reader.next_frame(&mut pixels).map(|frame| (frame.width, frame.height)).unwrap();
    assert!((1000..=2003).contains(&width) && width.abs_diff(height) <= 1);
    // The gliders are a diagonal line.
    let dark = (0..).zip(pixels.chunks(3)).filter(|(_, pixel)| *pixel != &pixels[..3]);
    let dark: Vec<(u32, u32)> = dark.map(|(at, _)| (at / width, at % width)).collect();
    assert!(dark.len() as u32 >= height - 3 && dark.iter().all(|(row, col)| row.abs_diff(*col) <= 1));
}
