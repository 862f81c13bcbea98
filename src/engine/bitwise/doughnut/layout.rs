//! Where a doughnut's rows are kept. It is cut into bands, as a block is, and a vector holds 32 squares of a row of each.

use super::super::isa::Line;

/// Room for any layout, aligned.
pub type Buffer = [Line; 8];

/// Side 32 is a block whose rows wrap around. Side 64 is two blocks of 64 rows, one of the even columns and then one of the odd.
/// Each is beside the other as it is, on one side, so only half as many rows need turning.
#[derive(Clone, Copy)]
pub struct Layout {
    pub side: usize,
    pub bands: usize,
}

impl Layout {
    pub fn pack(self, rows: &[u64], buffer: &mut Buffer) {
        let lanes: &mut [u32] = bytemuck::cast_slice_mut(buffer);
        for (band, rows) in rows.chunks(self.side / self.bands).enumerate() {
            for (index, &row) in rows.iter().enumerate() {
                let lane = index * self.bands + band;
                if self.side == 32 {
                    lanes[lane] = row as u32;
                } else {
                    let halves = SWAPS.into_iter().fold(row, swapped);
                    (lanes[lane], lanes[self.side + lane]) = (halves as u32, (halves >> 32) as u32);
                }
            }
        }
    }

    pub fn unpack(self, buffer: &Buffer, rows: &mut [u64]) {
        let lanes: &[u32] = bytemuck::cast_slice(buffer);
        for (band, rows) in rows.chunks_mut(self.side / self.bands).enumerate() {
            for (index, row) in rows.iter_mut().enumerate() {
                let lane = index * self.bands + band;
                *row = if self.side == 32 {
                    lanes[lane].into()
                } else {
                    let halves = u64::from(lanes[lane]) | u64::from(lanes[self.side + lane]) << 32;
                    SWAPS.into_iter().rfold(halves, swapped)
                };
            }
        }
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
