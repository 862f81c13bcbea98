//! Reading a rule from its name or notation.

use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, one_of, satisfy, u64 as number};
use nom::combinator::{all_consuming, opt};
use nom::multi::many0;
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use super::built_in::BUILT_IN;
use super::generations::Generations;
use super::larger_than_life::LargerThanLife;
use super::neighborhood::{HEXAGONAL, MOORE, VON_NEUMANN};
use super::print::BASE64;
use super::spelling::Spelling;
use super::{Compiled, Neighborhood, Rule, color_cases, hensel};
use crate::error::{invalid, quoted, suggestion};
use crate::grid::check_states;
use crate::{Cell, Error, Result};

const NAMES: [(&str, &str); 26] = [
    ("2x2", "B36/S125"),
    ("34 life", "B34/S34"),
    ("amoeba", "B357/S1358"),
    ("anneal", "B4678/S35678"),
    ("assimilation", "B345/S4567"),
    ("bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("brians brain", "/2/3"),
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
    ("star wars", "345/2/4"),
    ("tlife", "B3/S2-i34q"),
];

/// The squares of a hexagonal `MAP`, as Golly reads them with a number of states, and without one.
const HEXAGON: [(i64, i64); 7] = [(-1, -1), (-1, 0), (0, -1), (0, 0), (0, 1), (1, 0), (1, 1)];
const HEXAGON_OF_TWO_STATES: [(i64, i64); 7] = [(1, 0), (1, 1), (0, -1), (0, 0), (0, 1), (-1, -1), (-1, 0)];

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
        by_name(text).unwrap_or_else(|| by_notation(text)).map_err(|error| match error {
            Error::Invalid(reason) => invalid!("cannot use the rule {}: {reason}", quoted(text)),
            other => other,
        })
    }
}

/// Whether a text could only be the name of a rule file.
pub fn is_unknown_name(text: &str) -> bool {
    let is_name = !text.is_empty() && !text.contains(['/', '\\', ':', ',']);
    is_name && matches!(text.parse::<Rule>(), Err(Error::Invalid(_)))
}

fn by_name(text: &str) -> Option<Result<Rule>> {
    let plain = |name: &str| name.to_lowercase().replace('&', "and").replace([' ', '-', '_', '\'', '’'], "");
    let typed = plain(text);
    match typed.as_str() {
        "conway" | "life" | "conwayslife" | "b3/s23" => return Some(Ok(Rule::CONWAY)),
        "immigration" => return Some(Ok(Rule::IMMIGRATION)),
        _ => {}
    }
    if let Some(built_in) = BUILT_IN.iter().find(|built_in| plain(built_in.name) == typed) {
        return Some(built_in.automaton().map(|automaton| Rule::new(Compiled::Automaton(automaton))));
    }
    NAMES.iter().find(|(name, _)| plain(name) == typed).map(|(_, notation)| by_notation(notation))
}

fn by_notation(text: &str) -> Result<Rule> {
    let wolfram: Parsed<'_, _> = all_consuming(preceded(one_of("Ww"), number)).parse(text);
    match text.split_at_checked(3) {
        Some((prefix, digits)) if prefix.eq_ignore_ascii_case("MAP") => from_map_with_states(digits),
        Some((prefix, digits)) if prefix.eq_ignore_ascii_case("DUO") => from_duo(digits),
        _ if LargerThanLife::is_meant(text) && !text.contains(':') => {
            Rule::recognize(LargerThanLife::parse(text)?.automaton()?, None)
        }
        _ => wolfram.map_or_else(|_| from_halves(text), |(_, code)| from_wolfram(code)),
    }
}

/// A two-state rule, or a Generations rule if a number of states comes before or after it.
fn from_halves(text: &str) -> Result<Rule> {
    let text = text.to_ascii_lowercase().replace(' ', "");
    let states_first = opt(terminated(preceded(char('g'), number), opt(char('/'))));
    let states_last = opt(preceded(alt((tag("/c"), tag("/g"), tag("/"), tag("_"), tag("g"))), number));
    let suffix = || opt(one_of("vh"));
    let parsed = all_consuming((states_first, halves, suffix(), states_last, suffix())).parse(&text);
    let (_, (states_first, (birth, survival), early_suffix, states_last, late_suffix)) =
        parsed.map_err(|_| diagnose(&text))?;
    if states_first.and(states_last).is_some() || early_suffix.and(late_suffix).is_some() {
        return Err(diagnose(&text));
    }
    let mask = match early_suffix.or(late_suffix) {
        Some('v') => VON_NEUMANN,
        Some(_) => HEXAGONAL,
        None => MOORE,
    };
    birth.iter().chain(&survival).try_for_each(|term| term.check(mask))?;
    let base = Rule::from_3x3(|around| includes(if around.center() { &survival } else { &birth }, around.within(mask)));
    with_states(base, states_first.or(states_last).unwrap_or(2))
}

fn with_states(base: Rule, states: u64) -> Result<Rule> {
    match check_states(states)? {
        2 => Ok(base),
        states => Rule::recognize(Generations { base, states }.automaton()?, None),
    }
}

/// Each bit of the code is the outcome for one arrangement of the three squares above. Cells never die.
fn from_wolfram(code: u64) -> Result<Rule> {
    if code > 255 {
        return Err(invalid!("Wolfram's rules go from W0 to W255"));
    }
    let mut rule = Rule::from_3x3(|around| around.center() || code >> (around.index() >> 6) & 1 == 1);
    if let Compiled::Shapes(_, spelling) = &mut rule.compiled {
        *spelling = Spelling(Some(format!("W{code}").into()));
    }
    Ok(rule)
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
        separated_pair(many0(term), one_of("/_"), many0(term)).map(swapped),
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
    fn check(&self, mask: u16) -> Result<()> {
        let count = self.count;
        let most = mask.count_ones() - 1;
        if count > most {
            return Err(invalid!("a cell has at most {most} neighbors here, not {count}"));
        }
        let allowed = if mask == MOORE { hensel::letters(count) } else { String::new() };
        match self.letters.chars().find(|&letter| !allowed.contains(letter)) {
            Some(_) if mask != MOORE => Err(invalid!("Lifeloom lacks letters in von Neumann and hexagonal rules")),
            Some(letter) if allowed.is_empty() => Err(invalid!("{count} takes no letters, but `{letter}` follows it")),
            Some(letter) => Err(invalid!("{count} takes the letters {allowed}, not `{letter}`")),
            None => Ok(()),
        }
    }
}

/// Says what a text is, given that it is no rule of ours.
fn diagnose(text: &str) -> Error {
    let names = NAMES.iter().map(|&(name, _)| name).chain(BUILT_IN.iter().map(|built_in| built_in.name));
    if let Some((_, grid)) = text.split_once(':') {
        invalid!("the grid {} belongs to a board, so give a size and a boundary instead", quoted(grid))
    } else if text.starts_with(|c: char| c.is_ascii_alphabetic()) && !text.contains('/') && text.len() > 2 {
        invalid!("no built-in rule has that name{}", suggestion(text, names.chain(["conway", "immigration"])))
    } else {
        invalid!("expected a name, or a notation such as B3/S23, 23/3, B2-a/S12, B2/S013V, B2/S34H, 345/2/4 or W30")
    }
}

/// A `/` is a base64 character too, so only the length tells whether one comes before a number of states.
fn from_map_with_states(text: &str) -> Result<Rule> {
    let is_whole = |digits: &str| [86, 22, 6].contains(&digits.trim_end_matches('=').len());
    match text.rsplit_once('/').map(|(digits, states)| (digits, states.parse())) {
        Some((digits, Ok(states))) if is_whole(digits) => with_states(from_map(digits, &HEXAGON)?, states),
        _ => from_map(text, &HEXAGON_OF_TWO_STATES),
    }
}

/// Golly's `MAP`: one bit for each arrangement of the squares that count.
fn from_map(digits: &str, hexagon: &[(i64, i64)]) -> Result<Rule> {
    let bits = base64(digits)?;
    // The squares that make the index, from its highest bit.
    let squares: &[(i64, i64)] = match bits.len() / 6 {
        86 => return Ok(Rule::from_3x3(|around| bits[around.index()])),
        22 => hexagon,
        6 => &[(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)],
        digits => return Err(invalid!("MAP takes 86, 22 or 6 characters, not {digits}")),
    };
    Ok(Rule::from_3x3(|around| {
        bits[squares.iter().fold(0, |index, &(row, col)| 2 * index + usize::from(around.get(row, col)))]
    }))
}

/// Our `DUO`: two bits for each of the [`color_cases`].
fn from_duo(digits: &str) -> Result<Rule> {
    let bits = base64(digits)?;
    if bits.len() != 2 * color_cases().count() {
        return Err(invalid!("DUO takes 45 characters, not {}", bits.len() / 6));
    }
    let cell = |pair: &[bool]| match pair {
        [false, false] => Ok(Cell::Empty),
        [false, true] => Ok(Cell::X),
        [true, false] => Ok(Cell::O),
        _ => Err(invalid!("it has a third color")),
    };
    let mut cells = bits.chunks(2).map(cell).collect::<Result<Vec<_>>>()?.into_iter();
    Ok(Rule::from_two_color(|_, _, _| cells.next().unwrap_or_default()))
}

fn base64(digits: &str) -> Result<Vec<bool>> {
    let mut bits = Vec::new();
    for digit in digits.trim_end_matches('=').chars() {
        let value = BASE64.find(digit).ok_or_else(|| invalid!("{digit:?} is not a base64 character"))?;
        bits.extend((0..6).rev().map(|bit| value >> bit & 1 == 1));
    }
    Ok(bits)
}
