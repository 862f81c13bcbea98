use super::header::{Header, is_header};
use super::runs::{self, Extent, Placement};
use crate::error::quoted;
use crate::format::content::Content;
use crate::format::rule_file::{FindRule, Sections};
use crate::format::{Source, setting};
use crate::grid::{CellSetBuilder, Grid};
use crate::{Board, Bounds, Pattern, Result, Rule, World};

/// Whether a line begins as runs do, for a file that has no header.
pub fn is_runs(line: &str) -> bool {
    let (runs, rest) = line.split_at(line.find(|c| !"0123456789bo.AB$ ".contains(c)).unwrap_or(line.len()));
    let has_counted_o = runs.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'o');
    let has_live_cell = runs.contains(['o', 'A', 'B']);
    // A row of just `o` and `.` would be plaintext.
    let is_whole_row = rest.is_empty() && (runs.contains('b') || has_counted_o);
    runs.contains('$') || has_live_cell && (rest.starts_with('!') || is_whole_row)
}

/// If a rule is `given`, the file's own is not looked at.
pub fn read<'a>(source: &'a Source, find_rule: FindRule<'_>, given: Option<&Rule>) -> Result<Content<'a>> {
    let (header, body) = Header::read(source)?;
    let rule = header.setting.rule(given, |name| rule(source, name, body, find_rule))?;
    let states = setting::states(given, rule.as_ref());
    let (world, extent) = match header.setting.grid {
        Some((rows, cols, _)) => {
            let (board, extent) = read_board(source, &header, body, states, (rows, cols))?;
            (World::from(board), extent)
        }
        None => read_pattern(source, &header, body, states).map(|(pattern, extent)| (pattern.into(), extent))?,
    };
    let world = source.locate(&source.text, world.with_generation(header.generation))?;
    let notices = surprises(&header, body, extent).map(|surprise| format!("{} {surprise}", source.name)).collect();
    Ok(Content { world, rule, notices })
}

/// The rule that the header names. The rule itself, or its states' names and colors, may follow the cells.
fn rule(source: &Source, name: &str, body: &str, find_rule: FindRule<'_>) -> Result<Rule> {
    let sections = Sections::new(source, body.split_once('!').map_or("", |(_, after)| after));
    sections.rule_named(name, || source.locate(name, find_rule(name)))
}

/// What the file's owner may not expect.
fn surprises(header: &Header<'_>, body: &str, extent: Extent) -> impl Iterator<Item = String> + use<> {
    let too_small = header
        .size
        .filter(|&(rows, cols)| extent.rows > rows || extent.cols > cols)
        .map(|(rows, cols)| format!("has cells beyond its header's x = {cols}, y = {rows}; they are all read"));
    let unknown =
        header.unknown.first().map(|name| format!("has {} in its header, which is passed over", quoted(name)));
    let mut comment = body
        .split_once('!')
        .map_or("", |(_, after)| after)
        .lines()
        .map(str::trim)
        .take_while(|line| !line.starts_with('@'));
    let has_more = comment.any(|line| is_header(line) || line.ends_with(['!', '$']) && is_runs(line));
    let more = has_more.then(|| "seems to have more cells after its `!`, where they count as a comment".to_owned());
    [too_small, unknown, more].into_iter().flatten()
}

fn read_pattern(source: &Source, header: &Header<'_>, body: &str, states: usize) -> Result<(Pattern, Extent)> {
    let mut cells = CellSetBuilder::default();
    let placement = Placement { corner: header.position.unwrap_or_default(), grid: None, states };
    let extent = runs::read(source, body, header.size, placement, |word| cells.push(word))?;
    Ok((Pattern::from_set(source.locate(body, cells.finish())?), extent))
}

fn read_board(
    source: &Source,
    header: &Header<'_>,
    body: &str,
    states: usize,
    (rows, cols): (usize, usize),
) -> Result<(Board, Extent)> {
    let mut grid = Grid::new(rows, cols)?;
    let Bounds { rows, cols, .. } = grid.bounds();
    let (top, left) = setting::corner(rows, cols);
    // A pattern with no position is centered.
    let centered =
        header.size.map_or((0, 0), |(height, width)| ((rows / 2 - height / 2).max(0), (cols / 2 - width / 2).max(0)));
    let corner = header.position.map_or(centered, |(row, col)| (row - top, col - left));
    let placement = Placement { corner, grid: Some((rows, cols)), states };
    let extent = runs::read(source, body, header.size, placement, |word| grid.paint(word))?;
    Ok((header.setting.board(grid), extent))
}
