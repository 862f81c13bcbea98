//! The instruction sets as blocks use them. A lane is then a row of 32 squares, from a band of its own.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};

use super::super::logic::Vector;
use super::Instructions;

/// An instruction set, with the vectors of its blocks. A value of this type is proof that the CPU has it.
pub trait BlockIsa: Copy {
    type Simd: Simd;
    type Rows: SimdInt<Self::Simd, Element = u32>;
    /// The same as the logic takes them, with any gates that there are.
    type Bits: Vector;
    const BANDS: usize = Self::Rows::LEN;

    fn simd(self) -> Self::Simd;
    fn bits(self, rows: Self::Rows) -> Self::Bits;
    fn rows(self, bits: Self::Bits) -> Self::Rows;

    /// Runs some work, of which all that is inlined may use these instructions.
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        self.simd().vectorize(work)
    }

    #[inline(always)]
    fn splat(self, row: u32) -> Self::Rows {
        Self::Rows::splat(self.simd(), row)
    }

    /// The cells in four vectors.
    #[inline(always)]
    fn population(self, [a, b, c, d]: [Self::Rows; 4]) -> u32 {
        if Self::BANDS > 8 {
            return (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()).reduce_sum();
        }
        // Without an instruction for it, bytes are the quickest to count.
        let mut counts = u8x32::splat(self.simd(), 0);
        for rows in [a, b, c, d] {
            counts += u8x32::from_slice(self.simd(), bytemuck::cast_slice(rows.as_slice())).count_ones();
        }
        const EVEN_BYTES: u64 = u64::MAX / 0x101;
        let bytes = counts.bitcast::<u64x4<_>>().reduce_sum();
        (((bytes & EVEN_BYTES) + (bytes >> 8 & EVEN_BYTES)).wrapping_mul(u64::MAX / 0xffff) >> 48) as u32
    }
}

/// Work that is written once for blocks of any height.
pub trait BlockWork {
    type Output;

    fn run<I: BlockIsa>(self, isa: I) -> Self::Output;
}

/// An instruction set for blocks of sixteen bands instead of eight.
#[derive(Clone, Copy)]
pub enum TallBlocks {
    #[cfg(target_arch = "x86_64")]
    IceLake(super::avx512::IceLake),
    #[cfg(all(test, target_arch = "x86_64"))]
    Emulated,
}

impl TallBlocks {
    /// Only where the widest vectors do not slow the clock.
    pub fn of(instructions: Instructions) -> Option<Self> {
        match instructions {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_) => super::avx512::IceLake::detect().map(Self::IceLake),
            #[cfg(all(test, target_arch = "x86_64"))]
            Instructions::EightLanes => Some(Self::Emulated),
            _ => None,
        }
    }

    #[inline]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub fn run<W: BlockWork>(self, work: W) -> W::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::IceLake(isa) => work.run(isa),
            #[cfg(all(test, target_arch = "x86_64"))]
            Self::Emulated => work.run(emulated::Emulated),
        }
    }
}

/// So that any machine can test tall blocks.
#[cfg(all(test, target_arch = "x86_64"))]
mod emulated {
    use fearless_simd::prelude::*;
    use fearless_simd::{Level, Sse2, u32x16, u64x8};

    #[derive(Clone, Copy)]
    pub struct Emulated;

    impl super::BlockIsa for Emulated {
        type Simd = Sse2;
        type Rows = u32x16<Sse2>;
        type Bits = u64x8<Sse2>;

        fn simd(self) -> Sse2 {
            Level::baseline().as_sse2().unwrap()
        }

        fn bits(self, rows: Self::Rows) -> Self::Bits {
            rows.bitcast()
        }

        fn rows(self, bits: Self::Bits) -> Self::Rows {
            bits.bitcast()
        }
    }
}
