//! Where a doughnut's rows are kept. It is cut into eight bands, and a vector holds a row of each.

use super::super::isa::Line;

pub const BANDS: usize = 8;

/// Room for any layout, aligned.
pub type Buffer = [Line; 8];
/// A buffer of rows that are 32 squares long.
pub type Narrow = [[u32; BANDS]; 16];
/// A buffer of rows that are 64 squares long.
pub type Whole = [[u64; BANDS]; 8];

#[derive(Clone, Copy)]
pub enum Layout {
    /// Side 32: a block whose rows wrap around.
    Block,
    /// Side 64: two blocks of twice the depth, one of the even columns and then one of the odd. Each is beside the other as
    /// it is, on one side, so only half as many rows need turning.
    Split,
    /// Side 64, where a vector has a word for each band.
    Whole,
}

impl Layout {
    pub const fn of(side: usize, lanes: usize) -> Self {
        match (side, lanes) {
            (32, _) => Self::Block,
            (_, BANDS) => Self::Whole,
            _ => Self::Split,
        }
    }

    pub fn pack(self, rows: &[u64], buffer: &mut Buffer) {
        let depth = rows.len() / BANDS;
        for (band, rows) in rows.chunks(depth).enumerate() {
            for (index, &row) in rows.iter().enumerate() {
                let narrow: &mut Narrow = bytemuck::cast_mut(buffer);
                match self {
                    Self::Block => narrow[index][band] = row as u32,
                    Self::Split => {
                        let halves = SWAPS.into_iter().fold(row, swapped);
                        (narrow[index][band], narrow[depth + index][band]) = (halves as u32, (halves >> 32) as u32);
                    }
                    Self::Whole => bytemuck::cast_mut::<_, Whole>(buffer)[index][band] = row,
                }
            }
        }
    }

    pub fn unpack(self, buffer: &Buffer, rows: &mut [u64]) {
        let (narrow, whole): (&Narrow, &Whole) = (bytemuck::cast_ref(buffer), bytemuck::cast_ref(buffer));
        let depth = rows.len() / BANDS;
        for (band, rows) in rows.chunks_mut(depth).enumerate() {
            for (index, row) in rows.iter_mut().enumerate() {
                *row = match self {
                    Self::Block => narrow[index][band].into(),
                    Self::Split => {
                        let halves = u64::from(narrow[index][band]) | u64::from(narrow[depth + index][band]) << 32;
                        SWAPS.into_iter().rfold(halves, swapped)
                    }
                    Self::Whole => whole[index][band],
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
