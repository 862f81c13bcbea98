//! Text as people save it, made plain; and errors that point into it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use crate::error::{SyntaxError, invalid, printable};
use crate::{Error, Result, interrupt, limits};

/// How files of other programs begin.
const DOCUMENTS: [(&[u8], &str); 10] = [
    (b"{\\rtf", "an RTF document"),
    (b"%PDF", "a PDF document"),
    (b"PK\x03\x04", "a zip archive, or a document such as .docx or .xlsx"),
    (b"\xd0\xcf\x11\xe0", "a Word or Excel document"),
    (b"<!DOCTYPE", "a web page"),
    (b"<html", "a web page"),
    (b"<?xml", "an XML document"),
    (b"\x89PNG", "a picture"),
    (b"GIF8", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
];

/// The text of a file, with `\n` between lines, and its name.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// Reads a file, or standard input for `-`.
    pub fn load(path: &Path) -> Result<Self> {
        let name = if path == Path::new("-") { "stdin".into() } else { path.to_string_lossy() };
        let read = || {
            if path == Path::new("-") {
                return read_all(io::stdin().lock(), None);
            }
            let file = File::open(path)?;
            let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
            read_all(file, size)
        };
        Self::decode(&name, read().map_err(|cause| Error::io(format_args!("cannot read {name}"), cause))?)
    }

    pub fn decode(name: &str, mut bytes: Vec<u8>) -> Result<Self> {
        if bytes.starts_with(b"\x1f\x8b") {
            let unpacked = read_all(MultiGzDecoder::new(bytes.as_slice()), None);
            bytes = unpacked.map_err(|cause| Error::io(format_args!("cannot unpack {name}"), cause))?;
        }
        let start = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes).trim_ascii_start();
        let begins = |magic: &[u8]| start.get(..magic.len()).is_some_and(|start| start.eq_ignore_ascii_case(magic));
        if let Some((_, kind)) = DOCUMENTS.iter().find(|(magic, _)| begins(magic)) {
            return Err(invalid!("{}:1:1: this is {kind}; save it as plain text", printable(name)));
        }
        let mut text = to_unicode(bytes);
        if text.contains('\0') {
            return Err(invalid!("{}:1:1: this is not a text file; save it as plain text", printable(name)));
        }
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if text.contains('\r') {
            text = with_unix_line_ends(text);
        }
        // DOS editors end a file with Ctrl-Z.
        text.truncate(text.trim_end_matches('\x1a').len());
        Ok(Self { name: name.to_owned(), text })
    }

    /// Every line, without the spaces around it.
    pub fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.lines().map(|line| line.trim_matches(is_space))
    }

    /// The lines that hold more than separators, without those at their ends.
    pub fn filled_lines(&self) -> impl Iterator<Item = &str> + Clone {
        self.lines().map(|line| line.trim_end_matches(is_separator)).filter(|line| !line.is_empty())
    }

    /// The place just after the last of the text.
    pub fn end(&self) -> &str {
        &self.text[self.text.trim_end().len()..]
    }

    /// An error at the start of `place`, which is a slice of the text.
    pub fn error(&self, place: &str, message: impl Display) -> Error {
        let offset = place.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let before = self.text.get(..offset).unwrap_or_default();
        let line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        SyntaxError::new(&self.name, &self.text, line, column, message).into()
    }

    /// An error for the character at `place`.
    pub fn unexpected(&self, place: &str, expected: &str) -> Error {
        let found = match place.chars().next() {
            None | Some('\n') => "the end of the line".to_owned(),
            Some(c) if c.is_ascii_graphic() => format!("`{c}`"),
            Some(c) => format!("`{c}` (U+{:04X})", u32::from(c)),
        };
        self.error(place, format_args!("expected {expected}, found {found}"))
    }

    /// Gives a place to an error that has none.
    pub fn locate<T>(&self, place: &str, result: Result<T>) -> Result<T> {
        result.map_err(|error| if let Error::Invalid(message) = error { self.error(place, message) } else { error })
    }
}

/// Spaces of any width, including those that cannot be seen.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// What may stand between the cells or numbers of a row.
pub fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';' | '"')
}

/// Everything that a reader gives, up to the limit if its size is not known.
fn read_all(mut reader: impl Read, size: Option<u64>) -> io::Result<Vec<u8>> {
    const CHUNK: u64 = 1 << 24;
    let mut bytes = Vec::new();
    let limit = limits::STREAM_BYTES;
    bytes.try_reserve_exact(size.unwrap_or(0) as usize)?;
    while reader.by_ref().take(CHUNK).read_to_end(&mut bytes)? > 0 {
        interrupt::check().map_err(io::Error::other)?;
        if bytes.len() as u64 > limit.max(size.unwrap_or(0)) {
            return Err(io::Error::other(format!(
                "it is longer than {limit} bytes, the limit for a pipe or a gzip file"
            )));
        }
    }
    Ok(bytes)
}

/// With `\n` in place of `\r\n` and of a lone `\r`. It works in place, since the text may be very long.
fn with_unix_line_ends(text: String) -> String {
    let mut bytes = text.into_bytes();
    let mut follows_return = false;
    bytes.retain_mut(|byte| {
        let is_second_half = follows_return && *byte == b'\n';
        follows_return = *byte == b'\r';
        if follows_return {
            *byte = b'\n';
        }
        !is_second_half
    });
    String::from_utf8(bytes).expect("only ASCII was changed")
}

/// UTF-16, with or without a BOM; or UTF-8; or else Notepad's old encoding.
fn to_unicode(bytes: Vec<u8>) -> String {
    let (encoding, bytes) = match bytes[..] {
        [0xff, 0xfe, ..] | [1..0x80, 0, ..] => (UTF_16LE, bytes),
        [0xfe, 0xff, ..] | [0, 1..0x80, ..] => (UTF_16BE, bytes),
        _ => match String::from_utf8(bytes) {
            Ok(text) => return text,
            Err(not_utf8) => (WINDOWS_1252, not_utf8.into_bytes()),
        },
    };
    encoding.decode(&bytes).0.into_owned()
}
