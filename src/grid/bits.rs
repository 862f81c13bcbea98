//! Reading a `u64` as 64 flags, and turning flags into bytes and back, eight at a time.

/// The positions of the set bits of `word`, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Eight bytes, each 0 or 1, from the eight bits of `bits`.
#[inline]
pub fn spread(bits: u8) -> u64 {
    const TABLE: [u64; 256] = {
        let mut table = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            table[bits] = table[bits >> 1] << 8 | (bits & 1) as u64;
            bits += 1;
        }
        table
    };
    TABLE[usize::from(bits)]
}

/// The reverse of [`spread`]. The multiplication moves the low bit of each byte to its own place in the top byte.
#[inline]
pub fn gather(bytes: u64) -> u8 {
    (bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
