use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::{extension, picture};
use crate::error::{invalid, quoted};
use crate::{Error, Result};

/// A way of writing a world as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Height, width, and rows of `-`, `X` and `O`: `.map` or `.txt`.
    Map,
    /// Rows of 0, 1 and 2: `.dat`.
    Integers,
    /// Golly's extended run-length encoding, which keeps everything about a world: `.rle`.
    Rle,
    /// Rows of `.` and `O`: `.cells`.
    Plaintext,
    /// Life 1.05 or 1.06, written as 1.06: `.lif`.
    Life,
    /// MCell's, which is only read: `.mcl`.
    MCell,
    /// Golly's quadtree, which keeps everything too, and holds patterns that are too large to list: `.mc`.
    Macrocell,
}

impl Format {
    /// The format that a file of this name gets, or `None` for a picture.
    pub(crate) fn of(path: &Path) -> Result<Option<Self>> {
        let known = ".map, .txt, .dat, .rle, .mc, .cells or .lif, or for a picture .png, .svg or .gif";
        let unknown = |_| invalid!("cannot tell the format of {}: end it in {known}", quoted(&path.to_string_lossy()));
        if picture::is_picture(path) {
            return Ok(None);
        }
        extension(path).parse().map(Some).map_err(unknown)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Map => "map",
            Self::Integers => "integers",
            Self::Rle => "rle",
            Self::Plaintext => "plaintext",
            Self::Life => "life",
            Self::MCell => "mcell",
            Self::Macrocell => "macrocell",
        })
    }
}

/// From its name or its extension, without the dot.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "map" | "txt" => Ok(Self::Map),
            "dat" | "integers" => Ok(Self::Integers),
            "rle" => Ok(Self::Rle),
            "cells" | "plaintext" => Ok(Self::Plaintext),
            "lif" | "life" => Ok(Self::Life),
            "mc" | "macrocell" => Ok(Self::Macrocell),
            _ => {
                Err(invalid!("{} is not a format: use map, integers, rle, macrocell, plaintext or life", quoted(name)))
            }
        }
    }
}
