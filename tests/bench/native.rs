//! The measurements that must be made from Rust. `bench.py` runs this, and reads the one number that it prints.

use std::hint::black_box;
use std::time::Instant;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use lifeloom::game::Arena;
use lifeloom::game::{Position, Side};
use lifeloom::{Board, Boundary, Cell, Random, Result};

const DENSITY: f64 = 0.375;

/// The mean time that `work` takes over a third of a second. The shortest would flatter brief work, such as
/// the ceiling's, which can slip between a busy machine's disturbances.
fn mean_time<T>(mut work: impl FnMut() -> T) -> f64 {
    let (began, mut runs) = (Instant::now(), 0.0);
    while began.elapsed().as_secs_f64() < 0.35 {
        black_box(work());
        runs += 1.0;
    }
    began.elapsed().as_secs_f64() / runs
}

/// Cell updates a second, if the core did nothing but the fewest bitwise operations that Life needs.
fn ceiling() -> f64 {
    const ROUNDS: usize = 100_000;
    const CHAINS: usize = 12;

    #[inline(always)]
    fn spin<S: Simd>(simd: S) -> usize {
        let mut words = black_box([S::u64s::splat(simd, 0x1234_5678); CHAINS]);
        let salt = black_box(words[0]);
        for _ in 0..ROUNDS {
            // Each word is mixed with the next, so that the compiler finds nothing to simplify.
            for index in 0..CHAINS {
                words[index] = words[index] & words[(index + 1) % CHAINS] ^ salt;
            }
        }
        black_box(words);
        64 * S::u64s::LEN
    }
    let mut bits = 0;
    let seconds = mean_time(|| bits = dispatch!(Level::new(), simd => spin(simd)));
    // A round is two two-input operations, of which Life needs 19; or with AVX-512 one three-input, of which it needs 8.
    let (per_round, per_word) = if bits == 512 { (1.0, 8.0) } else { (2.0, 19.0) };
    (ROUNDS * CHAINS) as f64 * per_round / seconds * bits as f64 / per_word
}

/// Cell updates a second on a fresh soup, for few enough generations that all of it stays active.
fn step(side: usize, boundary: Boundary, rule: &str) -> Result<f64> {
    const GENERATIONS: u64 = 200;
    let rule: lifeloom::Rule = rule.parse()?;
    let soup = Board::soup(side, side, DENSITY, &mut Random::new(1))?;
    let soup = if rule.colors() == 2 { soup.mixed(0.5, &mut Random::new(1))? } else { soup };
    let soup = soup.with_boundary(boundary).with_rule(rule)?;
    Ok((side * side) as f64 * GENERATIONS as f64 / mean_time(|| soup.after(GENERATIONS)))
}

/// Doughnut soups settled a second.
fn settle(side: usize, count: u32) -> Result<f64> {
    let (mut random, began) = (Random::new(1), Instant::now());
    for _ in 0..count {
        let end = Board::soup(side, side, DENSITY, &mut random)?.with_boundary(Boundary::Doughnut).settle(100_000)?;
        black_box((end.lifespan, end.result.count(Cell::X)));
    }
    Ok(f64::from(count) / began.elapsed().as_secs_f64())
}

/// Positions made by a move and scored by `outlook(4)`, a second.
fn positions() -> Result<f64> {
    let start = Position::new(&Arena::seeded_start(1, 0)?, Side::X)?;
    let moves = start.moves()?;
    Ok(moves.len() as f64 / mean_time(|| moves.iter().map(|&turn| start.after(turn)?.outlook(4)).sum::<Result<f64>>()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let figure = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["ceiling"] => ceiling(),
        ["step", side, boundary, rule] => step(side.parse()?, boundary.parse()?, rule)?,
        ["settle", side, count] => settle(side.parse()?, count.parse()?)?,
        ["positions"] => positions()?,
        _ => return Err("run this through `make bench`".into()),
    };
    println!("{figure}");
    Ok(())
}
