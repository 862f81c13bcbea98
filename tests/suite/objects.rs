//! An object is the same object in every phase.

use lifeloom::{Board, Boundary, Cell, Census, Flip, Pattern};

use crate::{oracle, plane};

fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

/// Some patterns, each with the corner of its bounds at a square.
fn placed(parts: &[(&Pattern, i64, i64)]) -> Pattern {
    let mut whole = Pattern::default();
    parts.iter().for_each(|&(part, row, col)| whole.place(part, row, col).unwrap());
    whole
}

/// Bill Gosper's oscillator of period 3. In one phase it is two still lifes.
fn two_eaters() -> Pattern {
    let eater = pattern("XX--\n-X--\n-X-X\n--XX");
    placed(&[(&eater, 0, 0), (&eater.rotated(180).unwrap(), 4, 5)])
}

/// Bill Gosper's oscillator of period 100: two shuttles between eaters and blocks, 52 squares from end to end.
fn centinal() -> Pattern {
    let top = pattern("2o48b2o$bo48bo$bobo21b2o21bobo$2b2o8bo12b2o12b2o7b2o$11b2o26bobo$10b2o29bo$11b2o2b2o22b3o!");
    placed(&[(&top, 0, 0), (&top.flipped(Flip::Vertical).unwrap(), 10, 0)])
}

/// A glider that two pentadecathlons throw back and forth, with period 60. In most phases all three repeat alone.
fn glider_shuttle() -> Pattern {
    let wall = pattern("--X----X--\nXX-XXXX-XX\n--X----X--");
    placed(&[(&wall, 4, 0), (&pattern("XX-\n-XX\nX--"), 1, 16), (&wall, 0, 25)])
}

/// The phases of an oscillator, by the oracle.
fn phases(start: &Pattern, period: usize) -> Vec<Pattern> {
    let first: oracle::Plane = start.cells().map(|(row, col, _)| ((row, col), 'X')).collect();
    let planes: Vec<_> = std::iter::successors(Some(first), |plane| Some(oracle::step_plane(plane, &oracle::life)))
        .take(period + 1)
        .collect();
    assert_eq!(planes[0], planes[period]);
    planes[..period]
        .iter()
        .map(|plane| Pattern::from_cells(plane.keys().map(|&(row, col)| (row, col, Cell::X))).unwrap())
        .collect()
}

/// The counts of a census, where each apgcode is cut down to its kind and period.
fn kinds(census: Census) -> String {
    census
        .iter()
        .map(|(name, count)| format!("{count} {}", name.split('_').next().unwrap()))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn parts_that_meet_only_now_and_then_are_one_object() {
    for (start, period) in [(two_eaters(), 3), (centinal(), 100), (glider_shuttle(), 60)] {
        let census = start.census().unwrap();
        assert_eq!(kinds(census.clone()), format!("1 xp{period}"));
        assert_eq!(census, Census::from([(oracle::apgcode(&plane(&start)), 1)]));
        phases(&start, period).iter().for_each(|phase| assert_eq!(phase.census().unwrap(), census, "\n{phase}"));
    }
}

#[test]
fn neighbors_that_take_no_part_stay_out_of_it() {
    let (block, glider, spark) = (pattern("block"), pattern("glider"), pattern("X"));
    for phase in phases(&centinal(), 100).iter().step_by(7) {
        // The block is inside its bounds, and the glider on its way to another block.
        let others = placed(&[(&block, 7, 0), (&glider, 30, 0), (&block, 40, 10), (&spark, -3, 0)]);
        assert_eq!(kinds(phase.union(&others).unwrap().census().unwrap()), "2 block, 1 glider, 1 other, 1 xp100");
    }
}

#[test]
fn a_wide_oscillator_is_whole_across_a_doughnuts_seams() {
    for (index, phase) in phases(&centinal(), 100).iter().enumerate().step_by(3) {
        let mut board = Board::new(24, 60).unwrap().with_boundary(Boundary::Doughnut);
        phase.cells().for_each(|(row, col, cell)| {
            board.set((row as usize + 20) % 24, (col as usize + index) % 60, cell).unwrap()
        });
        assert_eq!(kinds(board.census().unwrap()), "1 xp100");
    }
}
