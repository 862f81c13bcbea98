//! What stands above the runs: `#CXRLE Pos=-1,-1 Gen=7` and `x = 3, y = 3, rule = B3/S23:T8,8`.

use nom::bytes::complete::{tag_no_case, take_while};
use nom::character::complete::{char, digit1, i64 as integer, one_of, u64 as natural};
use nom::combinator::{all_consuming, opt, rest};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::MIRROR;
use crate::error::{invalid, quoted};
use crate::format::Source;
use crate::format::source::{is_separator, is_space};
use crate::grid::{Grid, check_coordinate};
use crate::{Boundary, Result, Rule};

type Parsed<'a, T> = IResult<&'a str, T, ()>;

#[derive(Default)]
pub struct Header<'a> {
    /// The rows and columns that the runs may fill.
    pub size: Option<(i64, i64)>,
    /// The row and column where they begin.
    pub position: Option<(i64, i64)>,
    pub generation: u64,
    pub rule: Option<(&'a str, Rule)>,
    pub grid: Option<(usize, usize, Boundary)>,
}

fn key<'a>(name: &'static str) -> impl Parser<&'a str, Output = (), Error = ()> {
    (take_while(is_separator), tag_no_case(name), take_while(is_space), char('='), take_while(is_space)).map(|_| ())
}

pub fn is_header(line: &str) -> bool {
    key("x").parse(line).is_ok()
}

impl<'a> Header<'a> {
    /// The header, and the text that follows it.
    pub fn read(source: &'a Source) -> Result<(Self, &'a str)> {
        let (mut header, mut is_mirror, mut body) = (Self::default(), false, source.text.as_str());
        while !body.is_empty() {
            let (line, after) = body.split_at(body.find('\n').map_or(body.len(), |at| at + 1));
            let line = line.trim_matches(is_space);
            if let Some(fields) = line.strip_prefix("#CXRLE") {
                fields.split_whitespace().try_for_each(|field| source.locate(field, header.extend(field)))?;
            } else if let Some(rule) = line.strip_prefix("#r ") {
                header.set_rule(source, rule.trim())?;
            } else if is_header(line) && header.size.is_none() {
                header.set_size(source, line)?;
            } else if !line.is_empty() && !line.starts_with('#') {
                break;
            }
            is_mirror |= line == MIRROR;
            body = after;
        }
        if let Some((_, _, boundary @ Boundary::Classic)) = header.grid.as_mut().filter(|_| is_mirror) {
            *boundary = Boundary::Mirror;
        }
        // Some programs write zeros rather than work out the size.
        header.size = header.size.filter(|&size| size != (0, 0));
        Ok((header, body))
    }

    fn extend(&mut self, field: &str) -> Result<()> {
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

    fn set_size(&mut self, source: &Source, line: &'a str) -> Result<()> {
        let parsed =
            (preceded(key("x"), digit1), preceded(key("y"), digit1), opt(preceded(key("rule"), rest))).parse(line);
        let (stray, (cols, rows, rule)) = parsed.map_err(|_| {
            source.error(line, format_args!("expected `x = WIDTH, y = HEIGHT`, found {}", quoted(line)))
        })?;
        if !stray.chars().all(is_separator) {
            return Err(
                source.unexpected(stray.trim_start_matches(is_separator), "`rule = RULE` or the end of the line")
            );
        }
        let side = |digits: &str| {
            source.locate(
                digits,
                check_coordinate(digits.parse().unwrap_or(i128::MAX) / 2).map(|_| digits.parse().unwrap_or(0)),
            )
        };
        self.size = Some((side(rows)?, side(cols)?));
        rule.map_or(Ok(()), |rule| self.set_rule(source, rule))
    }

    fn set_rule(&mut self, source: &Source, text: &'a str) -> Result<()> {
        let (rule, grid) = text.split_once(':').map_or((text, None), |(rule, grid)| (rule, Some(grid)));
        self.grid = grid.map(|grid| source.locate(grid, read_grid(grid.trim()))).transpose()?;
        self.rule = Some((rule, source.locate(rule, rule.parse())?));
        Ok(())
    }
}

/// Golly's `T30,20` or `P30,20`, width first.
fn read_grid(text: &str) -> Result<(usize, usize, Boundary)> {
    let parsed: Parsed<'_, _> = all_consuming((one_of("TtPp"), digit1, opt(preceded(char(','), digit1)))).parse(text);
    let lacking = match (parsed, text.chars().next().map(|kind| kind.to_ascii_uppercase())) {
        (Ok((_, (_, cols, rows))), kind) => {
            let [rows, cols] = [rows.unwrap_or(cols), cols].map(|digits| digits.parse().unwrap_or(u64::MAX));
            if rows > 0 && cols > 0 {
                Grid::check_size(rows, cols)?;
                return Ok((
                    rows as usize,
                    cols as usize,
                    if kind == Some('T') { Boundary::Doughnut } else { Boundary::Classic },
                ));
            }
            "a tube or strip of infinite length"
        }
        (_, Some('T')) if text.contains(['+', '-']) => "a shifted torus",
        (_, Some('K')) => "a Klein bottle",
        (_, Some('C')) => "a cross-surface",
        (_, Some('S')) => "a sphere",
        _ => "of an unknown kind",
    };
    Err(invalid!(
        "the grid {} is {lacking}, which Lifeloom lacks; it has `:Tw,h` and `:Pw,h`",
        quoted(&format!(":{text}"))
    ))
}
