/// A rectangle of squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Bounds {
    /// The first row.
    pub top: i64,
    /// The first column.
    pub left: i64,
    /// The height.
    pub rows: i64,
    /// The width.
    pub cols: i64,
}

impl Bounds {
    /// The row below the last.
    pub(crate) fn bottom(self) -> i64 {
        self.top + self.rows
    }

    /// The column beyond the last.
    pub(crate) fn right(self) -> i64 {
        self.left + self.cols
    }

    pub(crate) fn area(self) -> u64 {
        (self.rows as u64).saturating_mul(self.cols as u64)
    }

    pub(crate) fn contains(self, row: i64, col: i64) -> bool {
        (self.top..self.bottom()).contains(&row) && (self.left..self.right()).contains(&col)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        // One branch, since most pairs fail, but for no reason that could be foreseen.
        (self.top < other.bottom())
            & (other.top < self.bottom())
            & (self.left < other.right())
            & (other.left < self.right())
    }

    /// The smallest rectangle around both. An empty one counts for nothing.
    pub(crate) fn hull(self, other: Self) -> Self {
        if self.area() == 0 {
            return other;
        }
        if other.area() == 0 {
            return self;
        }
        let (top, left) = (self.top.min(other.top), self.left.min(other.left));
        let (bottom, right) = (self.bottom().max(other.bottom()), self.right().max(other.right()));
        Self { top, left, rows: bottom - top, cols: right - left }
    }

    /// The squares of both. If there are none, it has no rows and no columns.
    pub(crate) fn intersection(self, other: Self) -> Self {
        let (top, left) = (self.top.max(other.top), self.left.max(other.left));
        let (bottom, right) = (self.bottom().min(other.bottom()), self.right().min(other.right()));
        if self.overlaps(other) { Self { top, left, rows: bottom - top, cols: right - left } } else { Self::default() }
    }

    /// Those of a strip's 64 columns that it spans.
    #[inline]
    pub(crate) fn squares_in(self, strip: i64) -> u64 {
        let from = |col: i64| u64::MAX.unbounded_shl((col - 64 * strip).clamp(0, 64) as u32);
        from(self.left) & !from(self.right())
    }

    pub(crate) fn shifted(self, rows: i64, cols: i64) -> Self {
        Self { top: self.top + rows, left: self.left + cols, ..self }
    }

    /// The same with `margin` more squares on every side.
    pub(crate) fn grown(self, margin: i64) -> Self {
        let Self { top, left, rows, cols } = self;
        Self { top: top - margin, left: left - margin, rows: rows + 2 * margin, cols: cols + 2 * margin }
    }
}
