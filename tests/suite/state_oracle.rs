//! Rules of many states, run by calling their closure for each cell. It shares no code with the library.

/// What a closure can ask, of the library or of the oracle.
pub trait Ask {
    fn at(&mut self, rows: i64, cols: i64) -> u8;
    fn count(&mut self, states: &[u8]) -> u32;
    fn sum(&mut self) -> u32;
    fn chance(&mut self, probability: f64) -> bool;
}

pub type Rows = Vec<Vec<u8>>;

pub const SHAPES: [&str; 4] = ["moore", "von neumann", "hexagonal", "circular"];

pub fn offsets(shape: &str, radius: i64) -> Vec<(i64, i64)> {
    let square = (-radius..=radius).flat_map(|row| (-radius..=radius).map(move |col| (row, col)));
    let is_inside = |&(row, col): &(i64, i64)| match shape {
        "von neumann" => row.abs() + col.abs() <= radius,
        "hexagonal" => (row - col).abs() <= radius,
        "circular" => (row as f64).hypot(col as f64) < radius as f64 + 0.5,
        _ => true,
    };
    square.filter(is_inside).filter(|&offset| offset != (0, 0)).collect()
}

fn mix64(number: u64) -> u64 {
    let z = number.wrapping_add(0x9e3779b97f4a7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58476d1ce4e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d049bb133111eb);
    z ^ (z >> 31)
}

/// As docs/formats.md defines it.
fn draw(seed: u64, generation: u64, number: u64, row: u64, col: u64) -> u64 {
    let key = [generation, number, row].into_iter().fold(mix64(seed), |key, part| mix64(key ^ part));
    let h = (key as u32).wrapping_add((col as u32 / 4).wrapping_mul(0x9e3779b9));
    let h = (h ^ (h >> 16)).wrapping_mul(0x85ebca6b);
    let h = (h ^ (h >> 13) ^ (key >> 32) as u32).wrapping_mul(0xc2b2ae35);
    let four = h ^ (h >> 16);
    (u64::from(four >> (8 * (col % 4)) & 255) << 56) + (mix64(key ^ col) >> 8)
}

struct Cell<'a> {
    state: &'a dyn Fn(i64, i64) -> u8,
    offsets: &'a [(i64, i64)],
    draw: &'a dyn Fn(u64) -> u64,
    draws: u64,
}

impl Ask for Cell<'_> {
    fn at(&mut self, rows: i64, cols: i64) -> u8 {
        (self.state)(rows, cols)
    }

    fn count(&mut self, states: &[u8]) -> u32 {
        self.offsets.iter().filter(|&&(row, col)| states.contains(&(self.state)(row, col))).count() as u32
    }

    fn sum(&mut self) -> u32 {
        self.offsets.iter().map(|&(row, col)| u32::from((self.state)(row, col))).sum()
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.draws += 1;
        (self.draw)(self.draws - 1) < (probability * 2f64.powi(64)) as u64
    }
}

/// The generation after this one, under a noise seed.
pub fn step(
    rows: &Rows,
    boundary: &str,
    offsets: &[(i64, i64)],
    (seed, generation): (u64, u64),
    next: &dyn Fn(&mut dyn Ask) -> u8,
) -> Rows {
    let (height, width) = (rows.len() as i64, rows[0].len() as i64);
    let state = |r: i64, c: i64| match boundary {
        _ if (0..height).contains(&r) && (0..width).contains(&c) => rows[r as usize][c as usize],
        "doughnut" => rows[r.rem_euclid(height) as usize][c.rem_euclid(width) as usize],
        "mirror" => rows[r.clamp(0, height - 1) as usize][c.clamp(0, width - 1) as usize],
        _ => 0,
    };
    let cell = |r: i64, c: i64| {
        let draw = |number| draw(seed, generation, number, r as u64, c as u64);
        next(&mut Cell { state: &|down, right| state(r + down, c + right), offsets, draw: &draw, draws: 0 })
    };
    (0..height).map(|r| (0..width).map(|c| cell(r, c)).collect()).collect()
}

/// A rule that asks a few questions, each picked by the answers so far.
#[derive(Clone, Debug)]
pub struct RandomRule {
    pub states: usize,
    pub shape: &'static str,
    pub radius: i64,
    pub offsets: Vec<(i64, i64)>,
    pub has_chance: bool,
    /// Whether it leaves empty space empty.
    pub is_quiet: bool,
    seed: u64,
}

impl RandomRule {
    pub fn new(seed: u64, radius: i64, has_chance: bool, is_quiet: bool) -> Self {
        let shape = SHAPES[mix64(seed) as usize % 4];
        let choices = if radius == 1 { &[2, 3, 4, 5, 9, 40, 256][..] } else { &[2, 3, 5] };
        let states = choices[mix64(seed + 1) as usize % choices.len()];
        Self { states, shape, radius, offsets: offsets(shape, radius), has_chance, is_quiet, seed }
    }

    pub fn next(&self, c: &mut dyn Ask) -> u8 {
        let mut history = self.seed;
        let mut has_seen_life = false;
        // Few enough that every way of answering them can be tried.
        let mut ways = 1;
        while ways < 60 {
            history = mix64(history);
            let (answer, answers) = match history % if self.has_chance { 6 } else { 5 } {
                0 => (c.at(0, 0).into(), self.states),
                1 => {
                    let (row, col) = self.offsets[(history >> 8) as usize % self.offsets.len()];
                    (c.at(row, col).into(), self.states)
                }
                2 if ways == 1 || self.states < 6 => (c.sum(), self.offsets.len() * self.states),
                5 => (c.chance([0.5, 0.1, 0.003, 0.97][(history >> 8) as usize % 4]).into(), 2),
                _ => {
                    let is_counted =
                        |&state: &u8| history >> (8 + state % 50) & 1 == 1 && (state > 0 || !self.is_quiet);
                    let states: Vec<u8> = (0..=(self.states - 1) as u8).filter(is_counted).collect();
                    (c.count(&states), self.offsets.len())
                }
            };
            has_seen_life |= answer > 0;
            ways *= answers;
            history ^= u64::from(answer);
        }
        if self.is_quiet && !has_seen_life { 0 } else { (mix64(history) % self.states as u64) as u8 }
    }

    /// Any states in the first `filled` rows and columns, and the rest empty.
    pub fn soup(&self, height: usize, width: usize, filled: usize) -> Rows {
        let state = |r: usize, c: usize| (mix64(self.seed ^ (r * width + c) as u64) % self.states as u64) as u8;
        (0..height).map(|r| (0..width).map(|c| if r.max(c) < filled { state(r, c) } else { 0 }).collect()).collect()
    }
}
