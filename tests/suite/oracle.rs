//! Life written for clarity alone, to judge the engine by. It shares no code with the library.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rustc_hash::{FxHashMap, FxHashSet};

/// Rows of `-`, `X` and `O`.
pub type Rows = Vec<Vec<char>>;
/// The live cells of the unbounded plane.
pub type Plane = BTreeMap<(i64, i64), char>;
/// What becomes of the middle one of nine squares, which are in reading order.
pub type Next<'a> = &'a dyn Fn([char; 9]) -> char;

pub const BOUNDARIES: [&str; 3] = ["classic", "doughnut", "mirror"];

pub fn neighbors(nine: [char; 9], color: char) -> u32 {
    (0..9).filter(|&i| i != 4 && nine[i] == color).count() as u32
}

/// Immigration, which is Conway's Life where there is no O.
pub fn life(nine: [char; 9]) -> char {
    let (xs, os) = (neighbors(nine, 'X'), neighbors(nine, 'O'));
    match (nine[4], xs + os) {
        ('-', 3) if xs > os => 'X',
        ('-', 3) => 'O',
        (cell, 2 | 3) => cell,
        _ => '-',
    }
}

fn around(row: i64, col: i64) -> [(i64, i64); 9] {
    std::array::from_fn(|i| (row + i as i64 / 3 - 1, col + i as i64 % 3 - 1))
}

pub fn step(rows: &Rows, boundary: &str, next: Next) -> Rows {
    let (height, width) = (rows.len() as i64, rows[0].len() as i64);
    let cell = |(r, c): (i64, i64)| match boundary {
        _ if (0..height).contains(&r) && (0..width).contains(&c) => rows[r as usize][c as usize],
        "doughnut" => rows[r.rem_euclid(height) as usize][c.rem_euclid(width) as usize],
        "mirror" => rows[r.clamp(0, height - 1) as usize][c.clamp(0, width - 1) as usize],
        _ => '-',
    };
    (0..height).map(|r| (0..width).map(|c| next(around(r, c).map(cell))).collect()).collect()
}

pub fn step_plane(plane: &Plane, next: Next) -> Plane {
    let near: BTreeSet<_> = plane.keys().flat_map(|&(r, c)| around(r, c)).collect();
    let cell = |square| plane.get(&square).copied().unwrap_or('-');
    near.into_iter().map(|(r, c)| ((r, c), next(around(r, c).map(cell)))).filter(|&(_, cell)| cell != '-').collect()
}

/// Conway's Life some generations later. It is quicker than `step_plane`, for runs of thousands of generations.
pub fn conway_after(plane: &Plane, generations: u64) -> Plane {
    let mut live: FxHashSet<(i64, i64)> = plane.keys().copied().collect();
    let mut counts = FxHashMap::default();
    for _ in 0..generations {
        for &(row, col) in &live {
            for (down, right) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)] {
                *counts.entry((row + down, col + right)).or_insert(0) += 1;
            }
        }
        let lives = |&(square, count): &((i64, i64), u8)| count == 3 || (count == 2 && live.contains(&square));
        live = counts.drain().filter(lives).map(|(square, _)| square).collect();
    }
    live.into_iter().map(|square| (square, 'X')).collect()
}

/// The same cells, with the corner of their bounding box at the origin.
pub fn at_origin(plane: &Plane) -> Plane {
    let top = plane.keys().map(|&(row, _)| row).min().unwrap_or(0);
    let left = plane.keys().map(|&(_, col)| col).min().unwrap_or(0);
    plane.iter().map(|(&(row, col), &cell)| ((row - top, col - left), cell)).collect()
}

/// The eight turns and reflections, each at the origin.
pub fn orientations(plane: &Plane) -> Vec<Plane> {
    let images = |(r, c): (i64, i64)| [(r, c), (r, -c), (-r, c), (-r, -c), (c, r), (c, -r), (-c, r), (-c, -r)];
    let image = |way: usize| plane.iter().map(|(&square, &cell)| (images(square)[way], cell)).collect();
    (0..8).map(|way| at_origin(&image(way))).collect()
}

/// The part of an apgcode after its `_`, for cells as they lie: a digit for each column of each band of five rows.
pub fn wechsler(plane: &Plane) -> String {
    let plane = at_origin(plane);
    let bottom = plane.keys().map(|&(row, _)| row).max().unwrap();
    let right = plane.keys().map(|&(_, col)| col).max().unwrap();
    let mut bands = Vec::new();
    for top in (0..=bottom).step_by(5) {
        let value = |col| (0..5).filter(|row| plane.contains_key(&(top + row, col))).map(|row| 1 << row).sum();
        let digits: String = (0..=right).map(|col| char::from_digit(value(col), 32).unwrap()).collect();
        let mut band = String::new();
        let mut rest = digits.trim_end_matches('0');
        while !rest.is_empty() {
            let zeros = rest.chars().take(39).take_while(|&digit| digit == '0').count();
            match zeros {
                0 | 1 => band += &rest[..1],
                2 => band.push('w'),
                3 => band.push('x'),
                _ => band.extend(['y', char::from_digit(zeros as u32 - 4, 36).unwrap()]),
            }
            rest = &rest[zeros.max(1)..];
        }
        bands.push(band);
    }
    bands.join("z")
}

/// The apgcode of cells that come back within 200 generations of Conway's Life.
pub fn apgcode(start: &Plane) -> String {
    let mut phases = vec![start.clone()];
    let mut next = conway_after(start, 1);
    while at_origin(&next) != at_origin(start) {
        assert!(phases.len() < 200, "the cells do not come back");
        phases.push(next.clone());
        next = conway_after(&next, 1);
    }
    let codes = phases.iter().flat_map(orientations).map(|image| wechsler(&image));
    let code = codes.min_by_key(|code| (code.len(), code.clone())).unwrap();
    match phases.len() {
        period if next.keys().ne(start.keys()) => format!("xq{period}_{code}"),
        1 => format!("xs{}_{code}", start.len()),
        period => format!("xp{period}_{code}"),
    }
}

/// Every generation before the first repeat, and which of them is the one repeated.
pub fn until_repeat(start: &Rows, boundary: &str) -> (Vec<Rows>, usize) {
    let (mut all, mut seen, mut rows) = (Vec::new(), HashMap::new(), start.clone());
    while !seen.contains_key(&rows) {
        seen.insert(rows.clone(), all.len());
        all.push(rows.clone());
        rows = step(&rows, boundary, &life);
    }
    (all, seen[&rows])
}

pub fn rows(text: &str) -> Rows {
    text.split_whitespace().map(|row| row.chars().collect()).collect()
}

pub fn text(rows: &Rows) -> String {
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join("\n")
}

/// A number that looks random, from two that do not.
pub fn scramble(seed: u64, index: u64) -> u64 {
    let mixed = (seed ^ index.wrapping_mul(0x9e37_79b9_7f4a_7c15)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed ^ mixed >> 29).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32
}

/// Squares drawn evenly from the characters of `mix`.
pub fn random(height: usize, width: usize, mix: &str, seed: u64) -> Rows {
    let cell = |index: usize| mix.as_bytes()[scramble(seed, index as u64) as usize % mix.len()] as char;
    (0..height).map(|r| (0..width).map(|c| cell(r * width + c)).collect()).collect()
}
