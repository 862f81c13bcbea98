//! Mirek Wojtowicz's MCell format, which is only read: lines such as `#RULE 345/2/4`, `#BOARD 80x80` and `#L 2A.B$A`.

use nom::branch::alt;
use nom::character::complete::{char, one_of, satisfy, u32 as number};
use nom::combinator::{all_consuming, opt, verify};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use super::content::Content;
use super::rule_file::FindRule;
use super::{Source, is_space};
use crate::error::quoted;
use crate::grid::{CellSet, CellSetBuilder, Grid, State, Word};
use crate::{Board, Boundary, Bounds, Pattern, Result, Rule, World};

type Parsed<'a, T> = IResult<&'a str, T, ()>;

pub fn has_header(first_line: &str) -> bool {
    first_line.starts_with("#MCell")
}

/// What follows a tag, on each line that has it.
fn fields<'a>(source: &'a Source, tag: &str) -> impl Iterator<Item = &'a str> {
    let rests = source.lines().filter_map(move |line| line.strip_prefix(tag));
    rests.filter(|rest| rest.starts_with(is_space)).map(|rest| rest.trim_start_matches(is_space))
}

pub fn read<'a>(source: &'a Source, find_rule: FindRule<'_>) -> Result<Content<'a>> {
    if let Some(stray) = source.filled_lines().find(|line| !line.starts_with('#')) {
        return Err(source.unexpected(stray, "a line that begins with `#`"));
    }
    let rule = rule(source, find_rule)?;
    let states = rule.as_ref().map_or(2, |(_, rule)| rule.states());
    let (cells, has_lacking_state) = cells(source, states)?;
    let world: World = match fields(source, "#BOARD").next() {
        Some(size) => board(source, size, &cells)?.into(),
        None => Pattern::from_set(cells).into(),
    };
    let notice =
        format!("{} has cells in states that its rule lacks; as in MCell, they are read as state 1", source.name);
    Ok(Content { world, rule, notices: Vec::from_iter(has_lacking_state.then_some(notice)) })
}

/// A `#GOLLY` line names the rule of a game that has no notation in common with Golly.
fn rule<'a>(source: &'a Source, find_rule: FindRule<'_>) -> Result<Option<(&'a str, Rule)>> {
    let named = fields(source, "#GOLLY").next();
    let game = fields(source, "#GAME").next();
    let is_known = |game: &&str| ["Life", "Generations", "Larger than Life"].contains(game);
    if let Some(game) = game.filter(|game| named.is_none() && !is_known(game)) {
        let advice = "name the rule in a line such as `#GOLLY WireWorld`";
        return Err(source.error(game, format_args!("Lifeloom lacks MCell's notation for {}; {advice}", quoted(game))));
    }
    let text = named.or_else(|| fields(source, "#RULE").next());
    text.map(|text| Ok((text, source.locate(text, find_rule(text))?))).transpose()
}

/// A count, and a state or else the end of a row. States above 24 begin with a small letter.
fn run(input: &str) -> Parsed<'_, (Option<u32>, Option<u32>)> {
    let letters = (opt(satisfy(|c| matches!(c, 'a'..='j'))), satisfy(|c| matches!(c, 'A'..='X')));
    let live = letters.map(|(prefix, letter)| {
        24 * prefix.map_or(0, |prefix| prefix as u32 - 'a' as u32 + 1) + (letter as u32 - 'A' as u32 + 1)
    });
    let symbol = alt((live.map(Some), char('.').map(|_| Some(0)), char('$').map(|_| None)));
    (opt(verify(number, |&count| count > 0)), symbol).parse(input)
}

/// The cells, and whether any was in a state beyond so many.
fn cells(source: &Source, states: usize) -> Result<(CellSet, bool)> {
    let mut cells = CellSetBuilder::default();
    let mut has_lacking_state = false;
    let (mut row, mut col) = (0, 0);
    for mut rest in fields(source, "#L") {
        while !rest.is_empty() {
            let (after, (count, state)) = run(rest).map_err(|_| source.unexpected(rest, "a count, a state or `$`"))?;
            let count = i64::from(count.unwrap_or(1));
            match state {
                None => {
                    row += count;
                    col = 0;
                }
                Some(0) => col += count,
                Some(number) => {
                    let is_lacking = number as usize >= states;
                    has_lacking_state |= is_lacking;
                    let state = if is_lacking { State::X } else { State(number as u8) };
                    source.locate(rest, CellSetBuilder::check_size(count as u64 / 64))?;
                    source
                        .locate(rest, Word::run(row, col..col + count, state).try_for_each(|word| cells.push(word)))?;
                    col += count;
                }
            }
            rest = after.trim_start_matches(is_space);
        }
    }
    Ok((source.locate(source.end(), cells.finish())?, has_lacking_state))
}

/// The board of a size such as `80x60`, width first, with the cells in its middle.
fn board(source: &Source, size: &str, cells: &CellSet) -> Result<Board> {
    let parsed: Parsed<'_, _> = all_consuming(separated_pair(number, one_of("xX"), number)).parse(size);
    let (_, (cols, rows)) = parsed
        .map_err(|_| source.error(size, format_args!("expected a size such as 80x60, found {}", quoted(size))))?;
    let (rows, cols) = (i64::from(rows), i64::from(cols));
    let own = cells.bounds();
    let window = Bounds { top: -(rows + 1 - own.rows) / 2, left: -(cols + 1 - own.cols) / 2, rows, cols };
    let grid = source.locate(size, Grid::from_words(window, cells.words()))?;
    if grid.population() < cells.population() {
        return Err(source.error(size, "the cells do not fit this board"));
    }
    let is_wrapped = fields(source, "#WRAP").next().is_some_and(|wrap| wrap != "0");
    Ok(Board::from_grid(grid).with_boundary(if is_wrapped { Boundary::Doughnut } else { Boundary::Classic }))
}
