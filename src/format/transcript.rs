//! Transcripts: each generation's number on a line, and then its rows.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::{char, satisfy, u64 as natural};
use nom::combinator::{iterator, opt, recognize};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::file::{is_gzip, is_same_file, own_stream};
use super::source::is_separator;
use super::{Source, cannot_write};
use crate::error::{invalid, quoted};
use crate::grid::Palette;
use crate::{Result, World};

/// Bytes that are gathered for each write.
pub const BUFFER: usize = 1 << 16;

/// Writes one generation, with `empty` for an empty square.
pub fn write(world: &World, label: &str, empty: u8, out: &mut dyn Write) -> io::Result<()> {
    world.check_printable().map_err(io::Error::other)?;
    writeln!(out, "{label}{}", world.generation())?;
    world.transcript_lines(empty, &mut |line| out.write_all(line).and_then(|()| out.write_all(b"\n")))
}

/// A transcript on its way to a file. It grows as it goes, since it may be too long to make twice.
pub struct TranscriptFile {
    path: PathBuf,
    out: BufWriter<File>,
    room: u64,
}

impl TranscriptFile {
    /// Starts a file that will hold at most `room` bytes. It must not be one of the files that were `read`.
    pub fn create(path: &Path, read: &[PathBuf], room: u64) -> Result<Self> {
        let name = quoted(&path.to_string_lossy());
        if path.is_file() && read.iter().any(|input| is_same_file(input, path)) {
            return Err(invalid!("{name} is the file that was read, so the transcript cannot go there"));
        }
        if is_gzip(path) {
            return Err(invalid!("a transcript is not gzipped as it is written, so {name} cannot end in .gz"));
        }
        let file = own_stream(path).map_or_else(|| File::create(path), Ok).map_err(cannot_write(path))?;
        Ok(Self { path: path.to_owned(), out: BufWriter::with_capacity(BUFFER, file), room })
    }

    /// Adds a generation, unless there is no room left for it.
    pub fn add(&mut self, world: &World, label: &str) -> Result<bool> {
        world.check_printable()?;
        let bounds = world.bounds();
        let heading_bytes = label.len() as u64 + u64::from(world.generation().checked_ilog10().unwrap_or(0) + 1) + 1;
        // Where some states take two letters, every cell is taken to.
        let second_letters = if world.rule().states() > 25 { world.population() } else { 0 };
        let bytes = heading_bytes + bounds.area() + second_letters + bounds.rows as u64;
        if bytes > self.room {
            return Ok(false);
        }
        self.room -= bytes;
        write(world, label, b'-', &mut self.out).map_err(cannot_write(&self.path))?;
        Ok(true)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(cannot_write(&self.path))
    }
}

/// One generation of a transcript that someone else's program wrote.
pub struct Frame {
    pub generation: u64,
    /// The line of its number, counted from 1.
    pub line: usize,
    /// Its rows as `-`, `X` and `O`, with any other character as it stands. They may be ragged.
    pub rows: Vec<String>,
}

/// Reads leniently: labels around the numbers, blank lines, spaces between cells, colors and prose are passed over.
pub fn read(source: &Source) -> Result<Vec<Frame>> {
    fn number(text: &str) -> IResult<&str, u64, ()> {
        preceded(take_till(|c: char| c.is_ascii_digit()), natural).parse(text)
    }
    let mut frames: Vec<Frame> = Vec::new();
    for (line, text) in (1..).zip(source.lines()) {
        let text = &*as_shown(text);
        if number(text).is_ok() {
            for generation in iterator(text, number) {
                offer_heading(&mut frames, Frame { generation, line, rows: Vec::new() });
            }
        } else if let Some(frame) = frames.last_mut()
            && let Some(row) = as_row(text)
        {
            frame.rows.push(row);
        }
    }
    frames.pop_if(|frame| frame.rows.is_empty());
    if frames.is_empty() {
        return Err(source.error(&source.text, "expected a generation number with rows below it, found none"));
    }
    Ok(frames)
}

/// A line as `-`, `X` and `O`, unless it is prose: less than half of its letters and hyphens are cells.
fn as_row(line: &str) -> Option<String> {
    let marks = line.chars().filter(|&c| !is_separator(c));
    let cells = marks.clone().filter(|&c| Palette::two_color_state(c).is_some()).count();
    let letters = marks.clone().filter(|&c| c.is_alphabetic() || c == '-').count();
    let standard = |c: char| Palette::two_color_state(c).map_or(c, |state| state.cell().symbol());
    (cells > 0 && 2 * cells >= letters).then(|| marks.map(standard).collect())
}

/// A line without the codes that color it or move a terminal's cursor, and without an echo of Ctrl-C.
fn as_shown(line: &str) -> Cow<'_, str> {
    fn code(input: &str) -> IResult<&str, &str, ()> {
        let within = |range: RangeInclusive<char>| satisfy(move |c| range.contains(&c));
        let control = recognize((char('['), many0_count(within(' '..='?')), opt(within('@'..='~'))));
        let title = recognize((char(']'), take_till(|c| c == '\x07' || c == '\x1b'), opt(char('\x07'))));
        let other = recognize((many0_count(within(' '..='/')), opt(within('0'..='~'))));
        alt((control, title, other)).parse(input)
    }
    let line = line.trim_end_matches("^C");
    let Some((plain, coded)) = line.split_once('\x1b') else { return line.into() };
    let after_codes = coded.split('\x1b').map(|piece| code(piece).map_or(piece, |(rest, _)| rest));
    std::iter::once(plain).chain(after_codes).collect::<String>().into()
}

/// Offers a number for the rows to come. Others near it may be sizes or populations, so the one that counts on from the
/// frame before is taken; or else one that repeats it; or else the last.
fn offer_heading(frames: &mut Vec<Frame>, offered: Frame) {
    let rival = frames.pop_if(|frame| frame.rows.is_empty());
    let before = frames.last().map(|frame| frame.generation);
    let fitness = |frame: &Frame| (frame.generation.checked_sub(1) == before, Some(frame.generation) == before);
    match rival {
        Some(rival) if fitness(&rival) > fitness(&offered) => frames.push(rival),
        _ => frames.push(offered),
    }
}
