//! What stands above the runs: `#CXRLE Pos=-1,-1 Gen=7` and `x = 3, y = 3, rule = B3/S23:T8,8`.

use nom::bytes::complete::{tag_no_case, take_while};
use nom::character::complete::{alpha1, anychar, char, digit1, i64 as integer, one_of, u64 as natural};
use nom::combinator::{all_consuming, not, recognize};
use nom::multi::{many0, many0_count};
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

use crate::Result;
use crate::error::{invalid, quoted};
use crate::format::Source;
use crate::format::setting::Setting;
use crate::format::source::{is_separator, is_space};
use crate::grid::check_coordinate;

type Parsed<'a, T> = IResult<&'a str, T, ()>;

#[derive(Default)]
pub struct Header<'a> {
    /// The rows and columns that the runs are said to fill.
    pub size: Option<(i64, i64)>,
    /// The row and column where they begin.
    pub position: Option<(i64, i64)>,
    pub generation: u64,
    pub setting: Setting<'a>,
    /// The names of fields that mean nothing here, such as another program's `fps`.
    pub unknown: Vec<&'a str>,
}

fn key<'a>(name: &'static str) -> impl Parser<&'a str, Output = (), Error = ()> {
    (take_while(is_separator), tag_no_case(name), take_while(is_space), char('='), take_while(is_space)).map(|_| ())
}

pub fn is_header(line: &str) -> bool {
    key("x").parse(line).is_ok()
}

/// A field such as `rule = day and night`, which goes on until the next one begins.
fn field(input: &str) -> Parsed<'_, (&str, &str)> {
    let name = || delimited(take_while(is_separator), alpha1, (take_while(is_space), char('=')));
    let next_field = (one_of(",;"), name());
    (name(), recognize(many0_count(preceded(not(next_field), anychar)))).parse(input)
}

impl<'a> Header<'a> {
    /// The header, and the text that follows it.
    pub fn read(source: &'a Source) -> Result<(Self, &'a str)> {
        let mut header = Self::default();
        let mut body = source.text.as_str();
        // The header's rule counts before one in a `#r` line, wherever that stands.
        let mut rule_in_header = None;
        let mut rule_in_comment = None;
        while !body.is_empty() {
            let (line, after) = body.split_at(body.find('\n').map_or(body.len(), |at| at + 1));
            let line = line.trim_matches(is_space);
            if let Some(fields) = line.strip_prefix("#CXRLE") {
                fields.split_whitespace().try_for_each(|field| source.locate(field, header.read_cxrle_field(field)))?;
            } else if let Some(rule) = line.strip_prefix("#r ") {
                rule_in_comment = Some(rule);
            } else if is_header(line) && header.size.is_none() {
                rule_in_header = header.read_fields(source, line)?;
            } else if line.starts_with('!') && header.size.is_none() {
                // Above all else, this begins a comment as in plaintext, and does not end the cells.
            } else if !line.is_empty() && !line.starts_with('#') {
                break;
            }
            header.setting.read_comment(line);
            body = after;
        }
        if let Some(rule) = rule_in_header.or(rule_in_comment) {
            header.setting.read_rule(source, rule.trim_matches(is_separator))?;
        }
        // Some programs write zeros rather than work out the size.
        header.size = header.size.filter(|&size| size != (0, 0));
        Ok((header, body))
    }

    fn read_cxrle_field(&mut self, field: &str) -> Result<()> {
        let malformed = |_| invalid!("expected `Pos=X,Y` or `Gen=N` with whole numbers, found {}", quoted(field));
        if let Some(numbers) = field.strip_prefix("Pos=") {
            let parsed: Parsed<'_, _> = all_consuming(separated_pair(integer, char(','), integer)).parse(numbers);
            let (_, (col, row)) = parsed.map_err(malformed)?;
            self.position = Some((check_coordinate(row)?, check_coordinate(col)?));
        } else if let Some(number) = field.strip_prefix("Gen=") {
            self.generation = all_consuming(natural).parse(number).map_err(malformed)?.1;
        }
        Ok(())
    }

    /// Takes the size from the header's line, and returns the text of its rule.
    fn read_fields(&mut self, source: &Source, line: &'a str) -> Result<Option<&'a str>> {
        let parsed = (preceded(key("x"), digit1), preceded(key("y"), digit1), many0(field)).parse(line);
        let (stray, (cols, rows, fields)) = parsed.map_err(|_| {
            source.error(line, format_args!("expected `x = WIDTH, y = HEIGHT`, found {}", quoted(line)))
        })?;
        if !stray.chars().all(is_separator) {
            return Err(
                source.unexpected(stray.trim_start_matches(is_separator), "`rule = RULE` or the end of the line")
            );
        }
        let side = |digits: &str| -> Result<i64> {
            let squares = digits.parse().unwrap_or(i128::MAX);
            // A pattern may reach as far to each side of the origin.
            source.locate(digits, check_coordinate(squares / 2))?;
            Ok(squares as i64)
        };
        self.size = Some((side(rows)?, side(cols)?));
        let (rules, others): (Vec<_>, Vec<_>) =
            fields.into_iter().partition(|(name, _)| name.eq_ignore_ascii_case("rule"));
        self.unknown = others.into_iter().map(|(name, _)| name).collect();
        Ok(rules.first().map(|&(_, rule)| rule))
    }
}
