//! Tables as CSV.

use std::fmt::Display;
use std::io::{self, Read, Write};

use csv::{QuoteStyle, StringRecord};
use rustc_hash::FxHashSet;

use super::{Table, Value};
use crate::error::quoted;
use crate::format::{Source, is_space};
use crate::{Error, Result};

/// Whether a spreadsheet would run this text as a formula. Such text is written behind an apostrophe.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@', '\t', '\r'])
}

fn guarded(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(text)
}

pub fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    if table.columns.is_empty() {
        return Ok(());
    }
    if table.names().skip(1).any(|name| name.trim_matches(is_space).is_empty()) {
        return Err(io::Error::other("in CSV only the first column may have no name"));
    }
    // Quotes keep such text from being taken for a header with another delimiter, or for JSON.
    let is_word = |name: &str| name.chars().all(|c| c.is_alphanumeric() || " _-.%#()".contains(c));
    let is_plain = table.names().all(is_word) && (table.columns.len() > 1 || table.columns[0].1.is_numeric());
    let quotes = if is_plain { QuoteStyle::Necessary } else { QuoteStyle::NonNumeric };
    let mut writer = csv::WriterBuilder::new().quote_style(quotes).from_writer(out);
    let mut write_row = |fields: Vec<String>| {
        if fields.iter().any(|field| field.contains('\0')) {
            return Err(io::Error::other("CSV cannot hold the character NUL; save the table as .jsonl"));
        }
        Ok(writer.write_record(fields)?)
    };
    let field = |value: Value| if let Value::Text(text) = value { guarded(&text) } else { value.to_string() };
    write_row(table.names().map(guarded).collect())?;
    for row in 0..table.len() {
        write_row(table.columns.iter().map(|(_, column)| field(column.get(row))).collect())?;
    }
    writer.flush()
}

pub fn read(source: &Source) -> Result<Table> {
    let text = source.text.trim_start_matches(|c| is_space(c) && c != '\t');
    // Excel's way of naming the delimiter.
    let text = text.strip_prefix("sep=").and_then(|rest| rest.split_once('\n')).map_or(text, |(_, rest)| rest);
    let sheet = Sheet { source, text, delimiter: delimiter(text) };
    let Some(header) = sheet.records().next().transpose()? else { return Ok(Table::default()) };
    let names: Vec<&str> = header.iter().map(|name| unguarded(name.trim_matches(is_space))).collect();
    // A first column with no name is an index, as pandas writes it. Any other is from a delimiter at the end of each line.
    let is_stray = |column: usize| column > 0 && names[column].is_empty();
    let advice = "the first line must be the header, with no title above it";
    let mut seen = FxHashSet::default();
    if let Some(name) = names.iter().find(|&name| !name.is_empty() && !seen.insert(name)) {
        return Err(source.error(text, format_args!("the column {} is named twice; {advice}", quoted(name))));
    }

    // A column is numbers only if it is so throughout, so that `007` among words stays a word.
    let mut is_text = vec![false; names.len()];
    for record in sheet.rows(names.len()) {
        let record = record?;
        if record.len() != names.len() {
            let (expected, found) = (names.len(), record.len());
            return Err(sheet.error(&record, format_args!("expected {expected} fields, found {found}; {advice}")));
        }
        for (column, field) in record.iter().enumerate() {
            if is_stray(column) && !field.trim_matches(is_space).is_empty() {
                return Err(sheet.error(&record, format_args!("column {} has no name; {advice}", column + 1)));
            }
            is_text[column] |= scalar(field, sheet.delimiter).is_none();
        }
    }

    // Spaces around text are kept, unless the header shows that they are only for looks.
    let is_padded = header.iter().any(|name| name != name.trim_matches(is_space));
    let columns = || (0..names.len()).filter(|&column| !is_stray(column));
    let mut table = Table::default();
    table.columns.extend(columns().map(|column| (names[column].into(), Default::default())));
    for record in sheet.rows(names.len()) {
        let record = record?;
        let value = |column: usize, field: &str| {
            let field = if is_padded { field.trim_matches(is_space) } else { field };
            match scalar(field, sheet.delimiter) {
                Some(value) if !is_text[column] || field.is_empty() => value,
                _ => compound_or_text(field),
            }
        };
        table.push(columns().map(|column| (names[column].into(), value(column, &record[column]))).collect())?;
    }
    Ok(table)
}

/// In the order of preference. The comma is last, since it may be a decimal point.
const DELIMITERS: [u8; 4] = *b"\t;|,";

/// The delimiter of the first line that has any: under a title, that is not the very first. Of several, it is one that
/// the next such line has as often, or else the commonest.
fn delimiter(text: &str) -> u8 {
    let mut unquoted = text.split('"').step_by(2).flat_map(str::bytes);
    let lines = (0..6).map(|_| count_delimiters(unquoted.by_ref().take_while(|&byte| byte != b'\n')));
    let mut delimited = lines.filter(|counts| *counts != [0; 4]);
    let Some(header) = delimited.next() else { return b',' };
    let next = delimited.next().unwrap_or(header);
    let agreed = (0..4).find(|&index| header[index] > 0 && header[index] == next[index]);
    let commonest = (0..4).max_by_key(|&index| header[index]);
    agreed.or(commonest).map_or(b',', |index| DELIMITERS[index])
}

fn count_delimiters(line: impl Iterator<Item = u8>) -> [usize; 4] {
    let mut counts = [0; 4];
    for byte in line {
        if let Some(index) = DELIMITERS.iter().position(|&delimiter| delimiter == byte) {
            counts[index] += 1;
        }
    }
    counts
}

struct Sheet<'a> {
    source: &'a Source,
    text: &'a str,
    delimiter: u8,
}

impl Sheet<'_> {
    fn records(&self) -> impl Iterator<Item = Result<StringRecord>> {
        // The reader does not report a quote that is never closed. So a last line is added that is only a NUL, which no
        // text holds: if that ends up within a record, a quote was open.
        let mut settings = csv::ReaderBuilder::new();
        settings.delimiter(self.delimiter).has_headers(false).flexible(true);
        let records = settings.from_reader(self.text.as_bytes().chain(&b"\n\0"[..])).into_records();
        records.filter_map(|record| match record {
            Ok(record) if record.as_slice() == "\0" => None,
            Ok(record) if record.as_slice().ends_with('\0') => {
                Some(Err(self.error(&record, "a quote in this row is never closed")))
            }
            record => Some(record.map_err(|error| self.source.error(self.text, error))),
        })
    }

    /// The records under a header of so many `columns`, without lines of nothing but spaces.
    fn rows(&self, columns: usize) -> impl Iterator<Item = Result<StringRecord>> {
        let is_blank = move |record: &StringRecord| columns > 1 && record.len() == 1 && record[0].chars().all(is_space);
        self.records().skip(1).filter(move |record| !record.as_ref().is_ok_and(is_blank))
    }

    fn error(&self, record: &StringRecord, message: impl Display) -> Error {
        let place = self.text.get(record.position().map_or(0, |at| at.byte() as usize)..).unwrap_or(self.text);
        self.source.error(place.trim_start_matches('\n'), message)
    }
}

/// A number, a truth value or a gap.
fn scalar(field: &str, delimiter: u8) -> Option<Value> {
    let field = field.trim_matches(is_space);
    let digits = field.trim_start_matches('-').as_bytes();
    match field {
        "" | "NA" | "n/a" | "N/A" | "#N/A" | "null" | "NULL" => Some(Value::Missing),
        "true" | "True" | "TRUE" => Some(Value::Bool(true)),
        "false" | "False" | "FALSE" => Some(Value::Bool(false)),
        // A leading zero marks a code, not a number.
        _ if matches!(digits, [b'0', b'0'..=b'9', ..]) => None,
        // So does a whole number that is too long to keep exactly.
        _ if digits.iter().all(u8::is_ascii_digit) => field.parse().ok().map(Value::Int),
        // Where semicolons part the fields, 1.200 may be a thousand and two hundred, so it is left as text.
        _ if delimiter == b';' && matches!(digits, [b'1'..=b'9', .., b'.', _, _, _]) => None,
        // There, the comma is the decimal point.
        _ if delimiter == b';' && field.contains(',') => field.replace(',', ".").parse().ok().map(Value::Float),
        _ => field.parse().map(Value::Int).ok().or_else(|| field.parse().ok().map(Value::Float)),
    }
}

/// A list, a map, a world or text.
fn compound_or_text(field: &str) -> Value {
    if field.starts_with(['[', '{'])
        && let Ok(json) = serde_json::from_str(field)
    {
        return Value::from_json(&json);
    }
    Value::from_text(unguarded(field))
}
