use std::fmt;
use std::str::FromStr;

use crate::error::{invalid, quoted};
use crate::{Error, Result};

/// What a reference off the edge of a board finds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Boundary {
    /// An empty square. Also parsed from `dead`.
    #[default]
    Classic,
    /// The square at the opposite edge. Also parsed from `donut`, `torus` and `wrap`.
    Doughnut,
    /// The nearest square of the board. Also parsed from `reflect`.
    Mirror,
}

impl Boundary {
    /// Where `index` leads on an axis of `len` squares, if anywhere.
    #[inline]
    pub(crate) fn resolve(self, index: i64, len: usize) -> Option<usize> {
        let len = len as i64;
        if (0..len).contains(&index) {
            return Some(index as usize);
        }
        let found = match self {
            Self::Classic => return None,
            Self::Doughnut => index.rem_euclid(len),
            Self::Mirror => index.clamp(0, len - 1),
        };
        Some(found as usize)
    }
}

impl fmt::Display for Boundary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Classic => "classic",
            Self::Doughnut => "doughnut",
            Self::Mirror => "mirror",
        })
    }
}

impl FromStr for Boundary {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "classic" | "dead" => Ok(Self::Classic),
            "doughnut" | "donut" | "torus" | "wrap" => Ok(Self::Doughnut),
            "mirror" | "reflect" => Ok(Self::Mirror),
            _ => Err(invalid!("a boundary is classic, doughnut or mirror, not {}", quoted(text))),
        }
    }
}
