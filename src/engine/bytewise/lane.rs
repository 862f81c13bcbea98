//! The numbers that the kernel works on: bytes, of which a vector holds most, unless some answer could exceed one.

use fearless_simd::prelude::*;
use fearless_simd::{SimdIntElement, u8x16};

/// Sums wrap around. A difference of two is still right, so long as the true one fits.
pub trait Lane: SimdIntElement + Copy + Default + Ord + Into<u32> {
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    /// The low bits of a number.
    fn new(number: u32) -> Self;

    /// Bytes as lanes, in the `room` if they must be copied. It is then as long as they are.
    fn of_bytes<'a>(bytes: &'a [u8], room: &'a mut [Self]) -> &'a [Self];

    /// The entries of a table at some `indices`, which are below 16.
    fn look_up<S: Simd>(simd: S, table: &[u8; 16], indices: Self::Vector<S>) -> Self::Vector<S>;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self::new(self.into().wrapping_add(other.into()))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self::new(self.into().wrapping_sub(other.into()))
    }
}

impl Lane for u8 {
    type Vector<S: Simd> = S::u8s;

    #[inline(always)]
    fn new(number: u32) -> Self {
        number as u8
    }

    #[inline(always)]
    fn of_bytes<'a>(bytes: &'a [u8], _: &'a mut [Self]) -> &'a [Self] {
        bytes
    }

    #[inline(always)]
    fn look_up<S: Simd>(simd: S, table: &[u8; 16], indices: S::u8s) -> S::u8s {
        S::u8s::block_splat(u8x16::load_array(simd, *table)).swizzle_dyn_within_blocks(indices)
    }
}

impl Lane for u32 {
    type Vector<S: Simd> = S::u32s;

    #[inline(always)]
    fn new(number: u32) -> Self {
        number
    }

    #[inline(always)]
    fn of_bytes<'a>(bytes: &'a [u8], room: &'a mut [Self]) -> &'a [Self] {
        widen(bytes, room);
        room
    }

    #[inline(always)]
    fn look_up<S: Simd>(simd: S, table: &[u8; 16], indices: S::u32s) -> S::u32s {
        u8::look_up(simd, table, indices.bitcast()).bitcast::<S::u32s>() & 0xff
    }
}

/// Vectors that go through each step together, so that the step is looked up once for all of them.
pub const VECTORS: usize = 8;

pub type Batch<S, T> = [<T as Lane>::Vector<S>; VECTORS];

/// The cells in a batch.
#[inline(always)]
pub fn batch_len<S: Simd, T: Lane>() -> usize {
    VECTORS * T::Vector::<S>::LEN
}

#[inline(always)]
pub fn splat<S: Simd, T: Lane>(simd: S, number: u32) -> Batch<S, T> {
    [T::Vector::<S>::splat(simd, T::new(number)); VECTORS]
}

/// The batch that begins anywhere in an array.
#[inline(always)]
pub fn load<S: Simd, T: Lane>(simd: S, array: &[T], first: usize) -> Batch<S, T> {
    let len = T::Vector::<S>::LEN;
    let lanes = &array[first..first + VECTORS * len];
    let mut batch = splat::<S, T>(simd, 0);
    for (index, vector) in batch.iter_mut().enumerate() {
        *vector = T::Vector::<S>::from_slice(simd, &lanes[index * len..][..len]);
    }
    batch
}

#[inline(always)]
pub fn store<S: Simd, T: Lane>(batch: Batch<S, T>, array: &mut [T], first: usize) {
    let len = T::Vector::<S>::LEN;
    let lanes = &mut array[first..first + VECTORS * len];
    for (index, vector) in batch.iter().enumerate() {
        vector.store_slice(&mut lanes[index * len..][..len]);
    }
}

#[inline(always)]
pub fn add<S: Simd, T: Lane>(mut sums: Batch<S, T>, more: Batch<S, T>) -> Batch<S, T> {
    for vector in 0..VECTORS {
        sums[vector] += more[vector];
    }
    sums
}

#[inline(always)]
pub fn subtract<S: Simd, T: Lane>(mut sums: Batch<S, T>, less: Batch<S, T>) -> Batch<S, T> {
    for vector in 0..VECTORS {
        sums[vector] -= less[vector];
    }
    sums
}

#[inline(always)]
pub fn widen<T: Lane>(bytes: &[u8], lanes: &mut [T]) {
    for (lane, &byte) in lanes.iter_mut().zip(bytes) {
        *lane = T::new(byte.into());
    }
}

#[inline(always)]
pub fn narrow<T: Lane>(lanes: &[T], bytes: &mut [u8]) {
    for (byte, &lane) in bytes.iter_mut().zip(lanes) {
        *byte = lane.into() as u8;
    }
}
