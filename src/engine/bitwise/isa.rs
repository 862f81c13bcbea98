//! The instruction sets that the kernel is compiled for, and the choice among them.
//!
//! Everything between [`BlockIsa::enter`] and the vector operations is `#[inline(always)]`, and uses plain loops rather than
//! closures: only inlined code is compiled for the chosen instruction set.

use std::marker::PhantomData;
use std::ops::{Shl, Shr};

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{Level, u32x8, u64x2, u64x4};

use super::logic::Vector;

#[cfg(target_arch = "x86_64")]
mod avx512;
mod blocks;

pub use blocks::{BlockIsa, BlockWork, TallBlocks};

/// The most lanes that any vector has.
pub const MAX_LANES: usize = 8;

/// A cache line. Cells are stored in these so that no vector straddles two.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line([u64; MAX_LANES]);

/// An instruction set. A value of this type is proof that the CPU has it.
pub trait Isa: BlockIsa<Rows = u32x8<<Self as BlockIsa>::Simd>> {
    /// The widest that it has.
    type Vector: Vector + Shl<u32, Output = Self::Vector> + Shr<u32, Output = Self::Vector>;
    const LANES: usize;

    fn load(self, words: &[u64]) -> Self::Vector;
    fn store(vector: Self::Vector, words: &mut [u64]);
    /// Moves each lane to the one before it, and the first to the last.
    fn rotate_back(vector: Self::Vector) -> Self::Vector;
    fn rotate_forward(vector: Self::Vector) -> Self::Vector;

    #[inline(always)]
    fn zero(self) -> Self::Vector {
        self.load(&[0; MAX_LANES])
    }

    /// The bits that are set in any lane.
    #[inline(always)]
    fn any_lane(vector: Self::Vector) -> u64 {
        let mut words = [0; MAX_LANES];
        Self::store(vector, &mut words);
        words.iter().fold(0, |all, lane| all | lane)
    }

    /// A vector of each plane in turn.
    #[inline(always)]
    fn load_planes<const PLANES: usize>(self, words: &[u64]) -> [Self::Vector; PLANES] {
        let mut planes = [self.zero(); PLANES];
        for (plane, vector) in planes.iter_mut().enumerate() {
            *vector = self.load(&words[plane * Self::LANES..]);
        }
        planes
    }

    #[inline(always)]
    fn store_planes<const PLANES: usize>(planes: [Self::Vector; PLANES], words: &mut [u64]) {
        for plane in 0..PLANES {
            Self::store(planes[plane], &mut words[plane * Self::LANES..]);
        }
    }
}

/// Work that is written once for all instruction sets.
pub trait Work {
    type Output;

    fn run<I: Isa>(self, isa: I) -> Self::Output;
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    /// SSE2, NEON or none: what every CPU of its kind has.
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    /// The lanes of AVX-512, so that any machine can test what depends on their number.
    #[cfg(all(test, target_arch = "x86_64"))]
    EightLanes,
}

impl Instructions {
    /// All that this CPU has, best first.
    pub fn all() -> impl Iterator<Item = Self> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(Self::Avx2),
            Some(Self::Baseline),
            #[cfg(all(test, target_arch = "x86_64"))]
            Some(Self::EightLanes),
        ];
        all.into_iter().flatten()
    }

    pub fn best() -> Self {
        Self::all().next().unwrap_or(Self::Baseline)
    }

    pub fn lanes(self) -> usize {
        struct Lanes;
        impl Work for Lanes {
            type Output = usize;

            fn run<I: Isa>(self, _: I) -> usize {
                I::LANES
            }
        }
        self.run(Lanes)
    }

    /// Hands the work its instruction set, which it has yet to [enter](BlockIsa::enter).
    #[inline]
    pub fn run<W: Work>(self, work: W) -> W::Output {
        #[cfg(target_arch = "x86_64")]
        {
            let sse2 = || Level::baseline().as_sse2().expect("every x86-64 has SSE2");
            match self {
                Self::Baseline => work.run(Portable::<_, u64x2<_>>(sse2(), PhantomData)),
                Self::Avx2(avx2) => work.run(Portable::<_, u64x4<_>>(avx2, PhantomData)),
                Self::Avx512(avx512) => work.run(avx512),
                #[cfg(test)]
                Self::EightLanes => work.run(Portable::<_, fearless_simd::u64x8<_>>(sse2(), PhantomData)),
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(Level::baseline(), simd => work.run(Portable::<_, u64x2<_>>(simd, PhantomData)))
    }
}

/// An instruction set of `fearless_simd`, and its vector.
#[derive(Clone, Copy)]
struct Portable<S, V>(S, PhantomData<V>);

impl<S: Simd, V: Copy> BlockIsa for Portable<S, V> {
    type Simd = S;
    type Rows = u32x8<S>;
    type Bits = u64x4<S>;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn bits(self, rows: u32x8<S>) -> u64x4<S> {
        rows.bitcast()
    }

    #[inline(always)]
    fn rows(self, bits: u64x4<S>) -> u32x8<S> {
        bits.bitcast()
    }
}

impl<S: Simd, V: SimdInt<S, Element = u64> + Vector> Isa for Portable<S, V> {
    type Vector = V;
    const LANES: usize = V::LEN;

    #[inline(always)]
    fn load(self, words: &[u64]) -> V {
        V::from_slice(self.0, &words[..V::LEN])
    }

    #[inline(always)]
    fn store(vector: V, words: &mut [u64]) {
        vector.store_slice(&mut words[..V::LEN]);
    }

    #[inline(always)]
    fn rotate_back(vector: V) -> V {
        vector.rotate_elements_left::<1>()
    }

    #[inline(always)]
    fn rotate_forward(vector: V) -> V {
        vector.rotate_elements_right::<1>()
    }
}
