//! Writing a world in any format that can hold it.

use std::io::{self, Write};
use std::path::Path;

use super::{Format, integers, life, macrocell, map, picture, plaintext, replace, rle};
use crate::error::invalid;
use crate::grid::{Grid, State};
use crate::{Board, Boundary, Error, Pattern, Result, Rule, World};

impl World {
    /// Writes the world as text that reads back as the same cells, or refuses and names a format that would.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<()> {
        self.check_fits(format)?;
        self.write_unchecked(format, &mut out).map_err(|cause| Error::io("cannot write", cause))
    }

    pub(crate) fn to_text(&self, format: Format) -> Result<String> {
        let mut text = TextWriter(String::new());
        self.write(format, &mut text).map(|()| text.0)
    }

    fn write_unchecked(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Map => map::write(self, out),
            Format::Integers => integers::write(self, out),
            Format::Rle => rle::write(self, out),
            Format::Plaintext => plaintext::write(self, out),
            Format::Life => life::write(self, out),
            Format::Macrocell => macrocell::write(self, out),
            Format::MCell => unreachable!("it was refused"),
        }
    }

    fn check_fits(&self, format: Format) -> Result<()> {
        if format != Format::Macrocell {
            self.check_listable()?;
        }
        let bounds = self.bounds();
        let is_board = matches!(format, Format::Map | Format::Integers);
        let reason = match format {
            Format::Rle | Format::Macrocell => return Ok(()),
            Format::Plaintext | Format::Life if self.highest_state() > State::X => "it has only one color".to_owned(),
            Format::Life => return Ok(()),
            Format::MCell => "Lifeloom only reads it".to_owned(),
            _ if self.highest_state() > State::O => "it has only two colors".to_owned(),
            Format::Integers if bounds.area() == 225 && bounds.rows != 15 => "225 values read back as 15x15".to_owned(),
            Format::Plaintext if bounds.area() == 0 => return Ok(()),
            _ => match Grid::check_size(bounds.rows as u64, bounds.cols as u64) {
                Ok(()) => return Ok(()),
                Err(size) if is_board => size.to_string(),
                Err(_) => "the cells are too far apart".to_owned(),
            },
        };
        Err(invalid!("the {format} format cannot hold this: {reason}; save it as .rle"))
    }

    /// A notice of what RLE would have kept, if that is anything.
    pub(crate) fn left_out(&self, format: Format) -> Option<String> {
        let is_usual = [Rule::CONWAY, Rule::IMMIGRATION].contains(self.rule());
        let keeps_rule = is_usual || format == Format::Life && life::can_name(self.rule());
        let kept_boundary = matches!(format, Format::Map | Format::Integers).then_some(Boundary::Classic);
        let parts = [
            (keeps_rule, "the rule"),
            (self.boundary().is_none() || self.boundary() == kept_boundary, "the boundary"),
            (self.generation() == 0, "the generation number"),
        ];
        let lost: Vec<&str> = parts.into_iter().filter(|(is_kept, _)| !is_kept).map(|(_, part)| part).collect();
        (!matches!(format, Format::Rle | Format::Macrocell) && !lost.is_empty()).then(|| {
            format!("The {format} format keeps the cells but not {}; .rle keeps everything.", lost.join(" or "))
        })
    }

    /// Saves in the format that the extension names, gzipped if `.gz` follows, or as a picture for `.png`,
    /// `.svg` and `.gif`. The file is replaced in one go, so a failure leaves what was there.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("glider.rle.gz");
    /// let world: lifeloom::World = "bo$2bo$3o!".parse()?;
    /// world.save(&path)?;
    /// assert_eq!(lifeloom::World::load(&path)?, world);
    /// # Ok::<(), lifeloom::Error>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let Some(format) = Format::of(path)? else { return picture::save(self, path, picture::Style::default()) };
        self.check_fits(format)?;
        replace(path, &mut |out| self.write_unchecked(format, out))
    }
}

impl Board {
    /// Saves as [`World::save`] does.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        World::from(self.clone()).save(path)
    }
}

impl Pattern {
    /// Saves as [`World::save`] does.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        World::from(self.clone()).save(path)
    }
}

/// Gathers a file's text, which comes in whole characters. Short of memory it fails, where a `Vec` would abort the program.
struct TextWriter(String);

impl Write for TextWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len()).map_err(|full| io::Error::other(Error::from(full)))?;
        self.0.push_str(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
