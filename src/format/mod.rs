//! Files: a parser and a writer for each format, over one text decoder.

mod detect;
mod file;
mod integers;
mod life;
mod map;
pub mod picture;
mod plaintext;
mod rle;
mod rows;
pub mod screen;
mod source;
pub mod transcript;

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

pub use detect::RECORD;
pub use file::{cannot_write, extension, files, replace};
pub use source::{Source, is_space};

use crate::error::{invalid, quoted};
use crate::{Board, Cell, Error, Result, World};

/// A way of writing a world as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Format {
    /// The format that a file of this name gets, or `None` for a picture.
    pub(crate) fn of(path: &Path) -> Result<Option<Self>> {
        let known = ".map, .txt, .dat, .rle, .cells or .lif, or for a picture .png, .svg or .gif";
        let unknown = |_| invalid!("cannot tell the format of {}: end it in {known}", quoted(&path.to_string_lossy()));
        (!picture::is_picture(path)).then(|| extension(path).parse().map_err(unknown)).transpose()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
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
            _ => Err(invalid!("{} is not a format: use map, txt, dat, rle, cells or lif", quoted(name))),
        }
    }
}

/// What a file held.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// Its board or pattern.
    pub world: World,
    /// Its format, as told from its content.
    pub format: Format,
    /// Something about how it was read that its owner may not expect.
    pub notice: Option<String>,
}

impl Document {
    /// Reads a file in any format, gzipped or not. The path `-` is standard input.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_source(&Source::load(path.as_ref())?)
    }

    /// Reads the content of a file. Errors call it `name`.
    pub fn parse(name: &str, content: impl Into<Vec<u8>>) -> Result<Self> {
        Self::from_source(&Source::decode(name, content.into())?)
    }

    pub(crate) fn from_source(source: &Source) -> Result<Self> {
        let format = detect::format(source)?;
        let (world, notice) = match format {
            Format::Map => (map::read(source)?.into(), None),
            Format::Integers => integers::read(source).map(|(board, notice)| (board.into(), notice))?,
            Format::Rle => rle::read(source)?,
            Format::Plaintext => (plaintext::read(source)?.into(), None),
            Format::Life => (life::read(source)?.into(), None),
        };
        Ok(Self { world, format, notice })
    }

    /// The same, with any notice passed to `tell`.
    pub(crate) fn telling(source: &Source, tell: impl FnOnce(&str)) -> Result<Self> {
        Self::from_source(source).inspect(|document| _ = document.notice.as_deref().map(tell))
    }
}

impl World {
    /// Reads a file in any format. [`Document::load`] tells more about it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Document::load(path).map(|document| document.world)
    }

    /// Writes the world as text that reads back as the same cells, or refuses and names a format that would.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<()> {
        self.check_fits(format)?;
        self.write_unchecked(format, &mut out).map_err(|cause| Error::io("cannot write", cause))
    }

    pub(crate) fn to_text(&self, format: Format) -> Result<String> {
        let mut text = Vec::new();
        self.write(format, &mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    fn write_unchecked(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Map => map::write(self, out),
            Format::Integers => integers::write(self, out),
            Format::Rle => rle::write(self, out),
            Format::Plaintext => plaintext::write(self, out),
            Format::Life => life::write(self, out),
        }
    }

    fn check_fits(&self, format: Format) -> Result<()> {
        let (bounds, is_board) = (self.bounds(), matches!(format, Format::Map | Format::Integers));
        let reason = match format {
            Format::Rle => return Ok(()),
            Format::Plaintext | Format::Life if self.count(Cell::O) > 0 => "it has only one color".to_owned(),
            Format::Life => return Ok(()),
            Format::Integers if bounds.area() == 225 && bounds.rows != 15 => "225 values read back as 15x15".to_owned(),
            Format::Plaintext if bounds.area() == 0 => return Ok(()),
            _ => match crate::grid::Grid::check_size(bounds.rows as u64, bounds.cols as u64) {
                Ok(()) => return Ok(()),
                Err(size) if is_board => size.to_string(),
                Err(_) => "the cells are too far apart".to_owned(),
            },
        };
        Err(invalid!("the {format} format cannot hold this: {reason}; save it as .rle"))
    }

    /// Saves in the format that the extension names, gzipped if `.gz` follows, or as a picture for `.png`,
    /// `.svg` and `.gif`. The file is replaced in one go, so a failure leaves what was there.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let Some(format) = Format::of(path)? else { return picture::save(self, path, picture::Style::default()) };
        self.check_fits(format)?;
        replace(path, |out| self.write_unchecked(format, out))
    }
}

/// From text in any format.
impl FromStr for World {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Document::parse("text", text).map(|document| document.world)
    }
}

/// From text in any format. A pattern gets a board as by [`World::into_board`].
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<World>()?.into_board()
    }
}
