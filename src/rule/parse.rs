//! Reading a rule from its name or notation.

use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, digit0, digit1, one_of, satisfy};
use nom::combinator::{all_consuming, opt, rest};
use nom::multi::many0;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::neighborhood::{HEXAGONAL, MOORE, VON_NEUMANN};
use super::print::BASE64;
use super::{Neighborhood, Rule, color_cases, hensel};
use crate::error::{invalid, quoted, suggestion};
use crate::{Cell, Error, Result};

const NAMES: [(&str, &str); 23] = [
    ("2x2", "B36/S125"),
    ("34 life", "B34/S34"),
    ("amoeba", "B357/S1358"),
    ("anneal", "B4678/S35678"),
    ("assimilation", "B345/S4567"),
    ("coagulations", "B378/S235678"),
    ("coral", "B3/S45678"),
    ("day and night", "B3678/S34678"),
    ("diamoeba", "B35678/S5678"),
    ("drylife", "B37/S23"),
    ("gnarl", "B1/S1"),
    ("highlife", "B36/S23"),
    ("just friends", "B2-a/S12"),
    ("life without death", "B3/S012345678"),
    ("long life", "B345/S5"),
    ("maze", "B3/S12345"),
    ("mazectric", "B3/S1234"),
    ("morley", "B368/S245"),
    ("pedestrian life", "B38/S23"),
    ("replicator", "B1357/S1357"),
    ("seeds", "B2/S"),
    ("serviettes", "B234/S"),
    ("tlife", "B3/S2-i34q"),
];

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// A neighbor count with its letters, as in `2-a`.
struct Term<'a> {
    count: u32,
    except: bool,
    letters: &'a str,
}

type Halves<'a> = (Vec<Term<'a>>, Vec<Term<'a>>);

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let plain = |name: &str| name.to_lowercase().replace('&', "and").replace([' ', '-', '_', '\''], "");
        let typed = plain(text);
        match typed.as_str() {
            "conway" | "life" | "conwayslife" | "b3/s23" => return Ok(Self::CONWAY),
            "immigration" => return Ok(Self::IMMIGRATION),
            _ => {}
        }
        let parsed = match (NAMES.iter().find(|(name, _)| plain(name) == typed), text.split_at_checked(3)) {
            (Some((_, notation)), _) => from_notation(notation),
            (_, Some((prefix, digits))) if prefix.eq_ignore_ascii_case("MAP") => from_map(digits),
            (_, Some((prefix, digits))) if prefix.eq_ignore_ascii_case("DUO") => from_duo(digits),
            _ => from_notation(text),
        };
        parsed.map_err(|reason| invalid!("cannot use the rule {}: {reason}", quoted(text)))
    }
}

fn from_notation(text: &str) -> Result<Rule, String> {
    let text = text.to_ascii_lowercase().replace(' ', "");
    let Ok((_, ((birth, survival), suffix))) = all_consuming((halves, opt(one_of("vh")))).parse(&text) else {
        return Err(diagnose(&text));
    };
    let mask = match suffix {
        Some('v') => VON_NEUMANN,
        Some(_) => HEXAGONAL,
        None => MOORE,
    };
    birth.iter().chain(&survival).try_for_each(|term| term.check(mask))?;
    Ok(Rule::from_3x3(|around| includes(if around.center() { &survival } else { &birth }, around.within(mask))))
}

/// Whether some terms take in a neighborhood. As in Golly, a count that comes again only adds its letters, or with a
/// minus takes them away: `2-a2-c` is `2-ac`.
fn includes(terms: &[Term<'_>], around: Neighborhood) -> bool {
    let mut terms = terms.iter().filter(|term| term.count == around.count()).peekable();
    let includes_unlisted = terms.peek().is_some_and(|first| first.except || first.letters.is_empty());
    let lists_it = |term: &&Term<'_>| hensel::letter(around).is_some_and(|letter| term.letters.contains(letter));
    match terms.rfind(lists_it) {
        Some(term) => !term.except,
        None => includes_unlisted,
    }
}

/// Births and survivals, from `b3/s23`, `s23/b3` or `b3s23`; with a letter left out, as in `b3/23`, `s23/3`, `23/b3`
/// or `23/3`; or with a half left out, as in `b2`.
fn halves(input: &str) -> Parsed<'_, Halves<'_>> {
    let half = |letter: char| preceded(char(letter), many0(term));
    let slash = || opt(one_of("/_"));
    let swapped = |(survival, birth)| (birth, survival);
    alt((
        separated_pair(half('b'), slash(), half('s')),
        separated_pair(half('s'), slash(), half('b')).map(swapped),
        separated_pair(half('b'), char('/'), many0(term)),
        separated_pair(half('s'), char('/'), many0(term)).map(swapped),
        separated_pair(many0(term), slash(), half('s')),
        separated_pair(many0(term), slash(), half('b')).map(swapped),
        separated_pair(many0(term), char('/'), many0(term)).map(swapped),
    ))
    .parse(input)
}

fn term(input: &str) -> Parsed<'_, Term<'_>> {
    let letters = take_while(|c: char| c.is_ascii_lowercase() && !"bsvhg".contains(c));
    (satisfy(|c| c.is_ascii_digit()), opt(char('-')), letters)
        .map(|(digit, minus, letters)| Term { count: digit as u32 - '0' as u32, except: minus.is_some(), letters })
        .parse(input)
}

impl Term<'_> {
    fn check(&self, mask: u16) -> Result<(), String> {
        let count = self.count;
        let most = mask.count_ones() - 1;
        if count > most {
            return Err(format!("a cell has at most {most} neighbors here, not {count}"));
        }
        let allowed = if mask == MOORE { hensel::letters(count) } else { String::new() };
        match self.letters.chars().find(|&letter| !allowed.contains(letter)) {
            Some(_) if mask != MOORE => Err("Lifeloom lacks letters in von Neumann and hexagonal rules".to_owned()),
            Some(letter) if allowed.is_empty() => Err(format!("{count} takes no letters, but `{letter}` follows it")),
            Some(letter) => Err(format!("{count} takes the letters {allowed}, not `{letter}`")),
            None => Ok(()),
        }
    }
}

/// Says what a text is, given that it is no rule of ours.
fn diagnose(text: &str) -> String {
    let generations: Parsed<'_, _> = alt((
        (halves, alt((tag("/c"), tag("/g"), tag("/"), tag("g"))), digit1).map(|_| ()),
        (char('g'), digit1, halves).map(|_| ()),
    ))
    .parse(text);
    let larger_than_life: Parsed<'_, _> =
        (opt(char('r')), digit1, one_of(",b"), opt(char('c')), digit0, rest).parse(text);
    let names = NAMES.iter().map(|&(name, _)| name).chain(["conway", "immigration"]);
    if let Some((_, grid)) = text.split_once(':') {
        format!("the grid {} belongs to a board, so give a size and a boundary instead", quoted(grid))
    } else if generations.is_ok() {
        "it is a Generations rule, a family that Lifeloom lacks".to_owned()
    } else if larger_than_life.is_ok() && (text.starts_with('r') || text.matches(',').count() >= 4) {
        "it is a Larger than Life rule, a family that Lifeloom lacks".to_owned()
    } else if text.starts_with(|c: char| c.is_ascii_alphabetic()) && !text.contains('/') && text.len() > 2 {
        let hint = suggestion(text, names);
        format!("no built-in rule has that name, and Lifeloom lacks rule tables{hint}")
    } else {
        "expected a name, or a notation such as B3/S23, 23/3, B2-a/S12, B2/S013V or B2/S34H".to_owned()
    }
}

/// Golly's `MAP`: one bit for each arrangement of the squares that count.
fn from_map(digits: &str) -> Result<Rule, String> {
    let bits = base64(digits)?;
    // The squares that make the index, from its highest bit. The hexagonal order is as Golly reads it.
    let squares: &[(i64, i64)] = match bits.len() / 6 {
        86 => return Ok(Rule::from_3x3(|around| bits[around.index()])),
        22 => &[(1, 0), (1, 1), (0, -1), (0, 0), (0, 1), (-1, -1), (-1, 0)],
        6 => &[(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)],
        digits => return Err(format!("MAP takes 86, 22 or 6 characters, not {digits}")),
    };
    Ok(Rule::from_3x3(|around| {
        bits[squares.iter().fold(0, |index, &(row, col)| 2 * index + usize::from(around.get(row, col)))]
    }))
}

/// Our `DUO`: two bits for each of the [`color_cases`].
fn from_duo(digits: &str) -> Result<Rule, String> {
    let bits = base64(digits)?;
    if bits.len() != 2 * color_cases().count() {
        return Err(format!("DUO takes 45 characters, not {}", bits.len() / 6));
    }
    let cell = |pair: &[bool]| match pair {
        [false, false] => Ok(Cell::Empty),
        [false, true] => Ok(Cell::X),
        [true, false] => Ok(Cell::O),
        _ => Err("it has a third color"),
    };
    let mut cells = bits.chunks(2).map(cell).collect::<Result<Vec<_>, _>>()?.into_iter();
    Ok(Rule::from_two_color(|_, _, _| cells.next().unwrap_or_default()))
}

fn base64(digits: &str) -> Result<Vec<bool>, String> {
    let mut bits = Vec::new();
    for digit in digits.trim_end_matches('=').chars() {
        let value = BASE64.find(digit).ok_or_else(|| format!("{digit:?} is not a base64 character"))?;
        bits.extend((0..6).rev().map(|bit| value >> bit & 1 == 1));
    }
    Ok(bits)
}
