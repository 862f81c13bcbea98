//! Reading a world in any format.

use std::path::Path;
use std::str::FromStr;

use super::content::Content;
use super::{
    FindRule, Folders, Format, Source, detect, integers, life, macrocell, map, mcell, no_files, plaintext, rle,
};
use crate::{Board, Error, Pattern, Result, Rule, World};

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
    /// Something about how it was read that its owner may not expect, a line for each thing.
    pub notice: Option<String>,
}

impl Document {
    /// Reads a file in any format, gzipped or not. The path `-` is standard input.
    ///
    /// A rule that is not built in is looked for as `NAME.rule` beside it, and in the folders of `LIFELOOM_RULES`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::of_file(&Source::load(path.as_ref())?)
    }

    /// Reads the content of a file. Errors call it `name`. It opens no rule file.
    pub fn parse(name: &str, content: impl Into<Vec<u8>>) -> Result<Self> {
        Reading::new(&Source::decode(name, content.into())?, &no_files)?.finish()
    }

    pub(crate) fn of_text(text: &str, find_rule: FindRule<'_>) -> Result<Self> {
        Reading::new(&Source::decode("text", text.into())?, find_rule)?.finish()
    }

    /// From a source that is named by its path.
    pub(crate) fn of_file(source: &Source) -> Result<Self> {
        Reading::of_file(source)?.finish()
    }

    /// The world, once any notice has been passed to `notify`.
    pub(crate) fn into_world(self, notify: impl FnOnce(&str)) -> World {
        if let Some(notice) = &self.notice {
            notify(notice);
        }
        self.world
    }
}

/// A file whose cells do not have its rule yet. A rule with B0 needs them to be put on a board first.
pub struct Reading<'a> {
    source: &'a Source,
    format: Format,
    pub content: Content<'a>,
}

impl<'a> Reading<'a> {
    pub fn of_file(source: &'a Source) -> Result<Self> {
        Self::new(source, &|text| Folders::beside(Path::new(&source.name)).rule(text))
    }

    pub fn new(source: &'a Source, find_rule: FindRule<'_>) -> Result<Self> {
        Self::read(source, find_rule, None)
    }

    /// With another rule in place of the file's, which then need not be found.
    pub fn under(source: &'a Source, rule: &Rule) -> Result<Self> {
        let mut reading = Self::read(source, &|_| Ok(rule.clone()), Some(rule))?;
        reading.content.rule = None;
        Ok(reading)
    }

    fn read(source: &'a Source, find_rule: FindRule<'_>, given: Option<&Rule>) -> Result<Self> {
        let format = detect::format(source)?;
        let content = match format {
            Format::Map => Content::of(map::read(source)?),
            Format::Integers => {
                let (board, notice) = integers::read(source)?;
                Content { notices: Vec::from_iter(notice), ..Content::of(board) }
            }
            Format::Rle => rle::read(source, find_rule, given)?,
            Format::Plaintext => plaintext::read(source)?,
            Format::Life => life::read(source, find_rule)?,
            Format::MCell => mcell::read(source, find_rule)?,
            Format::Macrocell => macrocell::read(source, find_rule, given)?,
        };
        Ok(Self { source, format, content })
    }

    pub fn finish(self) -> Result<Document> {
        let Content { mut world, rule, mut notices } = self.content;
        // Nearly every file names Conway's rule. That does not count as choosing it, so an O may still be added later.
        if let Some((place, rule)) = rule
            && (rule != Rule::CONWAY || *world.rule() != Rule::CONWAY)
        {
            notices.extend(rule.notice());
            world = self.source.locate(place, world.with_rule(rule))?;
        }
        Ok(Document { world, format: self.format, notice: (!notices.is_empty()).then(|| notices.join("\n")) })
    }

    fn into_board(mut self) -> Result<Board> {
        self.content.world = self.content.world.to_board()?.into();
        self.finish()?.world.to_board()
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
        Reading::of_file(&Source::load(path.as_ref())?)?.into_board()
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
        Reading::new(&Source::decode("text", text.into())?, &no_files)?.into_board()
    }
}
