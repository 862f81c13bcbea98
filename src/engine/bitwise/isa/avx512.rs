//! AVX-512 as Skylake-X has it. `fearless_simd` asks for that of Ice Lake, and the kernel needs none of the additions.
//!
//! Skylake-X slows its clock by a quarter for as long as any 512-bit instruction is in use, and then runs two at a time
//! instead of three. So work that is mixed with other code keeps to [`Narrow`] vectors, except from [`IceLake`] on.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::{Avx2, Level, SimdInto, u32x8, u32x16};

use super::super::logic::Vector;
use super::{BlockIsa, Isa};

/// Evaluates an expression with these instructions enabled. It names the values that the expression uses.
macro_rules! with_avx512 {
    ($([$($generic:tt)*] as $given:ident)? |$($name:ident: $type:ty),*| -> $output:ty $body:block) => {{
        #[inline]
        #[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq,avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave")]
        fn enabled$(<$($generic)*>)?($($name: $type),*) -> $output $body
        #[allow(unsafe_code, reason = "the compiler cannot know what the CPU has")]
        // SAFETY: This is used only by methods of `Avx512`, `Wide` and `Narrow`. The first is made only by `detect`, once
        // it has found the four AVX-512 features, and an `Avx2`, which proves the rest. The others come only from it,
        // or from an `IceLake`, whose token proves all of these features.
        unsafe { enabled$(::<$given>)?($($name),*) }
    }};
}

#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq");
        Level::new().as_avx2().filter(|_| has_all).map(Self)
    }
}

impl BlockIsa for Avx512 {
    type Simd = Avx2;
    type Rows = u32x8<Avx2>;
    type Bits = Narrow;

    #[inline(always)]
    fn simd(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    fn bits(self, rows: Self::Rows) -> Narrow {
        Narrow(rows.into())
    }

    #[inline(always)]
    fn rows(self, Narrow(bits): Narrow) -> Self::Rows {
        bits.simd_into(self.0)
    }

    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        with_avx512!([T] as T |work: impl FnOnce() -> T| -> T { work() })
    }
}

impl Isa for Avx512 {
    type Vector = Wide;
    const LANES: usize = 8;

    #[inline(always)]
    fn load(self, words: &[u64]) -> Wide {
        Wide(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..8])))
    }

    #[inline(always)]
    fn store(vector: Wide, words: &mut [u64]) {
        words[..8].copy_from_slice(&bytemuck::cast::<_, [u64; 8]>(vector.0));
    }

    #[inline(always)]
    fn rotate_back(Wide(bits): Wide) -> Wide {
        Wide(with_avx512!(|bits: __m512i| -> __m512i { _mm512_alignr_epi64::<1>(bits, bits) }))
    }

    #[inline(always)]
    fn rotate_forward(Wide(bits): Wide) -> Wide {
        Wide(with_avx512!(|bits: __m512i| -> __m512i { _mm512_alignr_epi64::<7>(bits, bits) }))
    }
}

/// AVX-512 as Ice Lake, Zen 4 and all later CPUs have it. They keep their clock.
#[derive(Clone, Copy)]
pub struct IceLake(fearless_simd::Avx512);

impl IceLake {
    pub fn detect() -> Option<Self> {
        Level::new().as_avx512().map(Self)
    }
}

impl BlockIsa for IceLake {
    type Simd = fearless_simd::Avx512;
    type Rows = u32x16<Self::Simd>;
    type Bits = Wide;

    #[inline(always)]
    fn simd(self) -> Self::Simd {
        self.0
    }

    #[inline(always)]
    fn bits(self, rows: Self::Rows) -> Wide {
        Wide(rows.into())
    }

    #[inline(always)]
    fn rows(self, Wide(bits): Wide) -> Self::Rows {
        bits.simd_into(self.0)
    }
}

/// Eight words.
#[derive(Clone, Copy)]
pub struct Wide(__m512i);

/// Four words.
#[derive(Clone, Copy)]
pub struct Narrow(__m256i);

/// Implements an operator by an intrinsic, given how to make that one's second argument.
macro_rules! operator {
    ($vector:ident($bits:ty): $trait:ident<$other:ty>, $method:ident, $intrinsic:ident, $argument:expr) => {
        impl $trait<$other> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $other) -> Self {
                let bits = self.0;
                Self(with_avx512!(|bits: $bits, other: $other| -> $bits { $intrinsic(bits, $argument(other)) }))
            }
        }
    };
}

/// Implements [`Vector`] by the intrinsics of one width.
macro_rules! vector {
    ($vector:ident($bits:ty): $and:ident, $or:ident, $xor:ident, $gate:ident, $splat:ident) => {
        operator!($vector($bits): BitAnd<$vector>, bitand, $and, |$vector(bits)| bits);
        operator!($vector($bits): BitOr<$vector>, bitor, $or, |$vector(bits)| bits);
        operator!($vector($bits): BitXor<$vector>, bitxor, $xor, |$vector(bits)| bits);
        operator!($vector($bits): BitAnd<u64>, bitand, $and, |word| $splat(word as i64));
        operator!($vector($bits): BitXor<u64>, bitxor, $xor, |word| $splat(word as i64));

        impl Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ u64::MAX
            }
        }

        impl Vector for $vector {
            const HAS_GATES: bool = true;

            #[inline(always)]
            fn gate<const TABLE: i32>([Self(a), Self(b), Self(c)]: [Self; 3]) -> Self {
                Self(with_avx512!([const TABLE: i32] as TABLE |a: $bits, b: $bits, c: $bits| -> $bits {
                    $gate::<TABLE>(a, b, c)
                }))
            }
        }
    };
}

vector!(Wide(__m512i): _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_ternarylogic_epi32, _mm512_set1_epi64);
vector!(Narrow(__m256i): _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_ternarylogic_epi32, _mm256_set1_epi64x);
operator!(Wide(__m512i): Shl<u32>, shl, _mm512_sllv_epi64, |count| _mm512_set1_epi64(i64::from(count)));
operator!(Wide(__m512i): Shr<u32>, shr, _mm512_srlv_epi64, |count| _mm512_set1_epi64(i64::from(count)));
