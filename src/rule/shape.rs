//! Which squares are a cell's neighbors.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::error::{invalid, quoted};
use crate::{Error, Result, limits};

/// The shape of a neighborhood. It parses from its name in lowercase, such as `von neumann`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A square.
    #[default]
    Moore,
    /// A diamond: the squares within so many steps up, down, left and right.
    VonNeumann,
    /// A square without its northeast and southwest corners, which is a sheared hexagon.
    Hexagonal,
    /// The squares that are nearer than the radius and a half.
    Circular,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Moore => "moore",
            Self::VonNeumann => "von neumann",
            Self::Hexagonal => "hexagonal",
            Self::Circular => "circular",
        })
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_lowercase().replace(|c: char| c.is_whitespace() || "-_".contains(c), "").as_str() {
            "moore" => Ok(Self::Moore),
            "vonneumann" => Ok(Self::VonNeumann),
            "hexagonal" => Ok(Self::Hexagonal),
            "circular" => Ok(Self::Circular),
            _ => Err(invalid!("a neighborhood is moore, von neumann, hexagonal or circular, not {}", quoted(text))),
        }
    }
}

/// The squares of a shape around a cell, without the cell's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Neighbors {
    pub shape: Shape,
    pub radius: i64,
    /// How many there are.
    pub len: u64,
}

impl Neighbors {
    pub const MOORE: Self = Self { shape: Shape::Moore, radius: 1, len: 8 };

    pub fn new(shape: Shape, radius: u64) -> Result<Self> {
        if !(1..=limits::RADIUS).contains(&radius) {
            return Err(invalid!("a radius is from 1 to {}, not {radius}", limits::RADIUS));
        }
        let mut neighbors = Self { shape, radius: radius as i64, len: 0 };
        let squares: usize = neighbors.columns().map(|(_, rows)| rows.count()).sum();
        neighbors.len = squares as u64 - 1;
        Ok(neighbors)
    }

    /// Each column of the shape with its rows, which are counted from the cell and take it in.
    pub fn columns(self) -> impl Iterator<Item = (i64, RangeInclusive<i64>)> {
        (-self.radius..=self.radius).map(move |col| (col, self.rows_in(col)))
    }

    fn rows_in(self, col: i64) -> RangeInclusive<i64> {
        let radius = self.radius;
        let each_way = match self.shape {
            Shape::Moore => radius,
            Shape::VonNeumann => radius - col.abs(),
            Shape::Circular => (radius * radius + radius - col * col).isqrt(),
            Shape::Hexagonal => return col.max(0) - radius..=col.min(0) + radius,
        };
        -each_way..=each_way
    }

    pub fn contains(self, row: i64, col: i64) -> bool {
        (row, col) != (0, 0) && (-self.radius..=self.radius).contains(&col) && self.rows_in(col).contains(&row)
    }

    /// The row and column of each, counted from the cell.
    pub fn offsets(self) -> impl Iterator<Item = (i64, i64)> {
        self.columns().flat_map(|(col, rows)| rows.map(move |row| (row, col))).filter(|&offset| offset != (0, 0))
    }
}
