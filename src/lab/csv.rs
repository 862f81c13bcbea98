//! Tables as CSV.

use std::io::{self, Write};

use super::{Table, Value};
use crate::Result;
use crate::error::quoted;
use crate::format::{Source, is_space};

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
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(table.names().map(guarded))?;
    for row in 0..table.len() {
        writer.write_record(table.columns.iter().map(|(_, column)| match column.get(row) {
            Value::Text(text) => guarded(&text),
            other => other.to_string(),
        }))?;
    }
    writer.flush()
}

pub fn read(source: &Source) -> Result<Table> {
    let text = source.text.trim_start_matches(is_space);
    // Excel's way of naming the delimiter.
    let text = text.strip_prefix("sep=").and_then(|rest| rest.split_once('\n')).map_or(text, |(_, rest)| rest);
    let reader = |delimiter: u8| {
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
    };
    let fields =
        |delimiter: &u8| reader(*delimiter).records().next().and_then(Result::ok).map_or(0, |header| header.len());
    let delimiter = [b'|', b'\t', b';', b','].into_iter().max_by_key(fields).unwrap_or(b',');
    let place = |record: &csv::StringRecord| {
        text.get(record.position().map_or(0, |at| at.byte() as usize)..).unwrap_or(text).trim_start_matches('\n')
    };

    // The first pass finds which columns are numbers throughout, so that `007` among words stays a word.
    let (mut names, mut is_text): (Vec<Box<str>>, Vec<bool>) = Default::default();
    let mut table = Table::default();
    for is_first_pass in [true, false] {
        for (index, record) in reader(delimiter).records().enumerate() {
            let record = record.map_err(|error| source.error(text, error))?;
            if index == 0 && is_first_pass {
                names = record.iter().map(|name| unguarded(name.trim_matches(is_space)).into()).collect();
                is_text = vec![false; names.len()];
                for name in &names {
                    if table.column(name).is_ok() {
                        return Err(source.error(
                            text,
                            format_args!("the column {} is named twice; is the first line the header?", quoted(name)),
                        ));
                    }
                    table = table.with_column::<crate::Error>(name, |_| Ok(Value::Missing))?;
                }
            } else if index == 0 || names.len() > 1 && record.len() == 1 && record[0].trim_matches(is_space).is_empty()
            {
            } else if record.len() != names.len() {
                let expected = format!("expected {} fields, as in the header on the first line", names.len());
                return Err(source.error(place(&record), format_args!("{expected}, found {}", record.len())));
            } else if is_first_pass {
                is_text
                    .iter_mut()
                    .zip(&record)
                    .for_each(|(is_text, field)| *is_text |= plain(field, delimiter).is_none());
            } else {
                let value = |(field, &is_text): (&str, &bool)| {
                    plain(field, delimiter).filter(|_| !is_text || field.is_empty()).unwrap_or_else(|| rich(field))
                };
                table.push(names.iter().cloned().zip(record.iter().zip(&is_text).map(value)).collect())?;
            }
        }
    }
    Ok(table)
}

/// A number, a truth value or a gap.
fn plain(field: &str, delimiter: u8) -> Option<Value> {
    let field = field.trim_matches(is_space);
    let digits = field.trim_start_matches('-').as_bytes();
    match field {
        "" | "NA" | "n/a" | "N/A" | "#N/A" | "null" | "NULL" => Some(Value::Missing),
        "true" | "True" | "TRUE" => Some(Value::Bool(true)),
        "false" | "False" | "FALSE" => Some(Value::Bool(false)),
        // A leading zero marks a code, not a number.
        _ if matches!(digits, [b'0', b'0'..=b'9', ..]) => None,
        // Where semicolons part the fields, 1.200 may be a thousand and two hundred, so it is left as text.
        _ if delimiter == b';' && matches!(digits, [b'1'..=b'9', .., b'.', _, _, _]) => None,
        // There, the comma is the decimal point.
        _ if delimiter == b';' && field.contains(',') => field.replace(',', ".").parse().ok().map(Value::Float),
        _ => field.parse().map(Value::Int).ok().or_else(|| field.parse().ok().map(Value::Float)),
    }
}

/// A list, a map, a world or text.
fn rich(field: &str) -> Value {
    let json = field.starts_with(['[', '{']).then(|| serde_json::from_str(field).ok()).flatten();
    json.map_or_else(|| Value::from_text(unguarded(field)), |json| Value::from_json(&json))
}
