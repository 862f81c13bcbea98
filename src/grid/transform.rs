/// The offsets of a square's eight neighbors, in reading order.
pub const NEIGHBORS: [(i64, i64); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// A turn, reflection or shear of the plane, as the matrix that multiplies a square's row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform([[i64; 2]; 2]);

impl Transform {
    pub const IDENTITY: Self = Self([[1, 0], [0, 1]]);
    /// Clockwise.
    pub const QUARTER_TURN: Self = Self([[0, 1], [-1, 0]]);
    pub const HALF_TURN: Self = Self([[-1, 0], [0, -1]]);
    pub const THREE_QUARTER_TURN: Self = Self([[0, -1], [1, 0]]);
    pub const LEFT_TO_RIGHT: Self = Self([[1, 0], [0, -1]]);
    pub const TOP_TO_BOTTOM: Self = Self([[-1, 0], [0, 1]]);
    pub const DIAGONAL: Self = Self([[0, 1], [1, 0]]);
    pub const ANTIDIAGONAL: Self = Self([[0, -1], [-1, 0]]);

    /// The eight turns and reflections of a square.
    pub const SQUARE: [Self; 8] = [
        Self::IDENTITY,
        Self::QUARTER_TURN,
        Self::HALF_TURN,
        Self::THREE_QUARTER_TURN,
        Self::LEFT_TO_RIGHT,
        Self::TOP_TO_BOTTOM,
        Self::DIAGONAL,
        Self::ANTIDIAGONAL,
    ];

    /// Every transform that moves the squares below and to the right of the origin onto neighbors of it, and loses no
    /// square. The turns of a hexagonal grid are among them.
    pub fn all() -> impl Iterator<Item = Self> {
        let matrices = NEIGHBORS
            .into_iter()
            .flat_map(|below| NEIGHBORS.map(|right| Self([[below.0, right.0], [below.1, right.1]])));
        matrices.filter(|&Self([[a, b], [c, d]])| (a * d - b * c).abs() == 1)
    }

    pub fn swaps_rows_and_columns(self) -> bool {
        self.0[0][0] == 0
    }

    /// Where a square goes, when the origin stays put.
    pub fn apply(self, row: i64, col: i64) -> (i64, i64) {
        let [new_row, new_col] = self.0.map(|[by_row, by_col]| by_row * row + by_col * col);
        (new_row, new_col)
    }

    /// Where a square of a board goes, when the board's middle stays put. The board must keep its shape.
    pub fn apply_within(self, (rows, cols): (usize, usize), row: usize, col: usize) -> (usize, usize) {
        // Measured in half squares, since the middle may lie between two.
        let (middle_row, middle_col) = (rows as i64 - 1, cols as i64 - 1);
        let (down, right) = self.apply(2 * row as i64 - middle_row, 2 * col as i64 - middle_col);
        ((middle_row + down) as usize / 2, (middle_col + right) as usize / 2)
    }
}
