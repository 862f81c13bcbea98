//! Life written for clarity alone, to judge the engine by. It shares no code with the library.

use std::collections::{BTreeMap, BTreeSet, HashMap};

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
