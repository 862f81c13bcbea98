//! Reading a world in any format.

use std::path::Path;
use std::str::FromStr;

use super::{Format, Source, detect, integers, life, map, plaintext, rle};
use crate::{Board, Error, Pattern, Result, World};

/// What a file held.
///
/// ```
/// use lifeloom::{Document, Error, Format};
///
/// assert_eq!(Document::parse("typed", "0 1 2")?.format, Format::Integers);
/// let Err(Error::Syntax(mistake)) = Document::parse("typed", "1\n3\nX?X") else { panic!() };
/// assert_eq!((mistake.file(), mistake.line(), mistake.column()), ("typed", 3, 2));
/// # Ok::<(), Error>(())
/// ```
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
}

impl Board {
    /// Reads a file in any format. A pattern gets a board as by [`World::to_board`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        World::load(path)?.to_board()
    }
}

impl Pattern {
    /// Reads a file in any format. Of a board, it keeps the live cells.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        World::load(path)?.to_pattern()
    }
}

/// From text in any format. Rows of nothing but `O` and `.` are plaintext, whose cells are X.
impl FromStr for World {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Document::parse("text", text).map(|document| document.world)
    }
}

/// From text in any format. A pattern gets a board as by [`World::to_board`].
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<World>()?.to_board()
    }
}
