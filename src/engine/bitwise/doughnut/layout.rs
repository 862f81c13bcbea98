//! Where a doughnut's rows are kept. It is cut into bands, as a block is, and a vector holds 32 squares of a row of each.

use super::super::isa::Line;

/// Room for any layout, aligned.
pub type Buffer = [Line; 8];

/// Side 32 is a block whose rows wrap around. Side 64 is two deeper blocks, one of the even columns and then one of the odd.
/// Each is beside the other as it is, on one side, so only half as many rows need turning.
#[derive(Clone, Copy)]
pub struct Layout {
    pub side: usize,
    pub bands: usize,
}

impl Layout {
    pub fn pack(self, rows: &[u64], buffer: &mut Buffer) {
        let mut words = [0; 64];
        words[..self.side].copy_from_slice(rows);
        if self.side == 64 {
            words = words.map(|row| SWAPS.into_iter().fold(row, swapped));
        }
        let lanes: &mut [u32] = bytemuck::cast_slice_mut(buffer);
        for (row, &word) in words[..self.side].iter().enumerate() {
            let lane = self.lane(row);
            (lanes[lane], lanes[self.side + lane]) = (word as u32, (word >> 32) as u32);
        }
    }

    pub fn unpack(self, buffer: &Buffer, rows: &mut [u64]) {
        let lanes: &[u32] = bytemuck::cast_slice(buffer);
        for (row, word) in rows.iter_mut().enumerate() {
            let lane = self.lane(row);
            *word = u64::from(lanes[lane]) | u64::from(lanes[self.side + lane]) << 32;
        }
        if self.side == 64 {
            rows.iter_mut().for_each(|word| *word = SWAPS.into_iter().rfold(*word, swapped));
        }
    }

    /// Where a row is in the first block, counting through all its vectors. At side 32, the second block is empty.
    fn lane(self, row: usize) -> usize {
        // The depth is a power of two, which saves a division.
        let depth = self.side / self.bands;
        (row & (depth - 1)) * self.bands + (row >> depth.trailing_zeros())
    }
}

/// In this order, they gather the even bits of a word in its lower half. Each is some bits, and how far they go up.
const SWAPS: [(u64, u32); 5] = [
    (0x2222_2222_2222_2222, 1),
    (0x0c0c_0c0c_0c0c_0c0c, 2),
    (0x00f0_00f0_00f0_00f0, 4),
    (0x0000_ff00_0000_ff00, 8),
    (0x0000_0000_ffff_0000, 16),
];

fn swapped(word: u64, (bits, distance): (u64, u32)) -> u64 {
    let differences = (word ^ word >> distance) & bits;
    word ^ differences ^ differences << distance
}
