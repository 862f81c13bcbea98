use crate::grid::Transform;

/// A square and its eight neighbors, each alive or not.
///
/// The index holds them in the order of Golly's `MAP` notation:
///
/// ```text
/// 256 128  64
///  32  16   8
///   4   2   1
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighborhood(u16);

/// The squares that count, as masks over the index.
pub const MOORE: u16 = 0b111_111_111;
pub const HEXAGONAL: u16 = 0b110_111_011;
pub const VON_NEUMANN: u16 = 0b010_111_010;
const CENTER: u16 = 0b000_010_000;

impl Neighborhood {
    pub(crate) const EMPTY: Self = Self(0);

    /// All 512, in the order of their indices.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..512).map(Self)
    }

    /// From whether each square is alive, in reading order.
    pub(crate) fn of(nine: [bool; 9]) -> Self {
        Self(nine.into_iter().fold(0, |index, is_alive| index << 1 | u16::from(is_alive)))
    }

    /// From whether the square at each offset from the center is alive.
    pub(super) fn from_fn(is_alive: impl Fn(i64, i64) -> bool) -> Self {
        Self::of(std::array::from_fn(|index| is_alive(index as i64 / 3 - 1, index as i64 % 3 - 1)))
    }

    /// With each square given what is on the square that `transform` takes it to.
    pub(super) fn transformed(self, transform: Transform) -> Self {
        Self::from_fn(|row, col| {
            let (row, col) = transform.apply(row, col);
            self.get(row, col)
        })
    }

    /// Whether a transform makes no difference to which of them live.
    pub(super) fn live_alike(transform: Transform, lives: impl Fn(Self) -> bool) -> bool {
        Self::all().all(|around| lives(around.transformed(transform)) == lives(around))
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// Whether the square itself is alive.
    pub fn center(self) -> bool {
        self.get(0, 0)
    }

    /// Whether the square `rows` down and `cols` to the right is alive. Beyond -1 and 1, none is.
    pub fn get(self, rows: i64, cols: i64) -> bool {
        (-1..=1).contains(&rows) && (-1..=1).contains(&cols) && self.0 >> (4 - 3 * rows - cols) & 1 == 1
    }

    /// How many of the eight neighbors are alive.
    pub fn count(self) -> u32 {
        (self.0 & !CENTER).count_ones()
    }

    /// The same with only the squares of `mask`.
    pub(super) fn within(self, mask: u16) -> Self {
        Self(self.0 & mask)
    }

    /// The eight neighbors as bits, clockwise from north in the highest.
    pub(super) fn ring(self) -> u8 {
        let clockwise = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
        clockwise.into_iter().fold(0, |ring, (rows, cols)| ring << 1 | u8::from(self.get(rows, cols)))
    }
}
