use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::{Rng, SeedableRng, TryRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Random numbers that are the same for a seed on every platform and in every release.
///
/// Only the generator comes from `rand`, whose distributions are free to change between versions.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream of a seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many independent streams of a seed, told apart by `path`.
    pub(crate) fn stream(seed: u64, path: &[u64]) -> Self {
        Self::new(path.iter().fold(seed, |seed, step| xxh3_64_with_seed(&step.to_le_bytes(), seed)))
    }

    /// A seed from the system, short enough to type again.
    pub(crate) fn draw_seed() -> u64 {
        SysRng.try_next_u32().unwrap_or_else(|_| std::process::id()).into()
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform integer from 0 up to but not including `bound`; 0 if `bound` is.
    pub fn below(&mut self, bound: u64) -> u64 {
        // Lemire's method: scale, and draw again in the few cases that would favor some results.
        loop {
            let scaled = u128::from(self.bits()) * u128::from(bound);
            if scaled as u64 >= bound || scaled as u64 >= bound.wrapping_neg() % bound {
                return (scaled >> 64) as u64;
            }
        }
    }

    /// A uniform decimal from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}
