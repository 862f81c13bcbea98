/// A linear map of the plane's squares onto themselves: the new row and the new column, each in terms of the old two.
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

    /// All that take a step along a row or a column to a neighbor. The turns of a hexagonal grid are among them.
    pub fn all() -> impl Iterator<Item = Self> {
        let pairs = super::AROUND.into_iter().flat_map(|down| super::AROUND.map(|right| (down, right)));
        pairs
            .filter(|(down, right)| (down.0 * right.1 - down.1 * right.0).abs() == 1)
            .map(|(down, right)| Self([[down.0, right.0], [down.1, right.1]]))
    }

    pub fn apply(self, row: i64, col: i64) -> (i64, i64) {
        let [new_row, new_col] = self.0.map(|[by_row, by_col]| by_row * row + by_col * col);
        (new_row, new_col)
    }
}
