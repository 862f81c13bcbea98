//! Where a doughnut's rows are kept. It is cut into bands, as a block is, and a vector holds 32 squares of a row of each.

use super::super::isa::{Instructions, Isa, Line, Work};

/// Room for any layout, aligned.
pub type Buffer = [Line; 8];

/// Side 32 is a block whose rows wrap around. Side 64 is two blocks of 64 rows, one of the even columns and then one of the odd.
/// Each is beside the other as it is, on one side, so only half as many rows need turning.
#[derive(Clone, Copy)]
pub struct Layout {
    pub side: usize,
    pub bands: usize,
    pub instructions: Instructions,
}

impl Layout {
    pub fn pack(self, rows: &[u64], buffer: &mut Buffer) {
        let mut halves = [0; 64];
        halves[..self.side].copy_from_slice(rows);
        self.swap_bits(&mut halves, SWAPS);
        let (even, odd) = bytemuck::cast_slice_mut::<_, u32>(buffer).split_at_mut(64);
        for (lane, row) in self.rows_of_lanes() {
            (even[lane], odd[lane]) = (halves[row] as u32, (halves[row] >> 32) as u32);
        }
    }

    pub fn unpack(self, buffer: &Buffer, rows: &mut [u64]) {
        let mut halves = [0; 64];
        let (even, odd) = bytemuck::cast_slice::<_, u32>(buffer).split_at(64);
        for (lane, row) in self.rows_of_lanes() {
            halves[row] = u64::from(even[lane]) | u64::from(odd[lane]) << 32;
        }
        let mut swaps = SWAPS;
        swaps.reverse();
        self.swap_bits(&mut halves, swaps);
        rows.copy_from_slice(&halves[..self.side]);
    }

    /// Each lane of the first block, with the row that it holds.
    fn rows_of_lanes(self) -> impl Iterator<Item = (usize, usize)> {
        let (bands, depth) = (self.bands, self.side / self.bands);
        (0..self.side).map(move |lane| (lane, (lane & (bands - 1)) * depth + (lane >> bands.ilog2())))
    }

    fn swap_bits(self, rows: &mut [u64; 64], swaps: [Swap; 5]) {
        if self.side == 64 {
            self.instructions.run(Swapping { rows, swaps });
        }
    }
}

/// Some bits of a word, and how far above them those are that they change places with.
type Swap = (u64, u32);

/// In this order, they gather the even bits of a word in its lower half.
const SWAPS: [Swap; 5] = [
    (0x2222_2222_2222_2222, 1),
    (0x0c0c_0c0c_0c0c_0c0c, 2),
    (0x00f0_00f0_00f0_00f0, 4),
    (0x0000_ff00_0000_ff00, 8),
    (0x0000_0000_ffff_0000, 16),
];

struct Swapping<'a> {
    rows: &'a mut [u64; 64],
    swaps: [Swap; 5],
}

impl Work for Swapping<'_> {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        isa.enter(
            #[inline(always)]
            || {
                for (bits, distance) in self.swaps {
                    for row in &mut *self.rows {
                        let differences = (*row ^ *row >> distance) & bits;
                        *row ^= differences ^ differences << distance;
                    }
                }
            },
        )
    }
}
