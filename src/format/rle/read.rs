use super::header::{Header, is_header};
use super::runs::{self, Extent, Placement};
use crate::error::quoted;
use crate::format::Source;
use crate::format::content::Content;
use crate::grid::{CellSetBuilder, Grid};
use crate::{Board, Bounds, Pattern, Result, World};

/// Whether a line begins as runs do, for a file that has no header.
pub fn is_runs(line: &str) -> bool {
    let (runs, rest) = line.split_at(line.find(|c| !"0123456789bo.AB$ ".contains(c)).unwrap_or(line.len()));
    let has_counted_o = runs.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'o');
    let has_live_cell = runs.contains(['o', 'A', 'B']);
    // A row of just `o` and `.` would be plaintext.
    let is_whole_row = rest.is_empty() && (runs.contains('b') || has_counted_o);
    runs.contains('$') || has_live_cell && (rest.starts_with('!') || is_whole_row)
}

pub fn read(source: &Source) -> Result<Content<'_>> {
    let (header, body) = Header::read(source)?;
    let (world, extent) = match header.grid {
        Some((rows, cols, boundary)) => {
            let (board, extent) = read_board(source, &header, body, rows, cols)?;
            (World::from(board.with_boundary(boundary)), extent)
        }
        None => read_pattern(source, &header, body).map(|(pattern, extent)| (pattern.into(), extent))?,
    };
    let world = source.locate(&source.text, world.with_generation(header.generation))?;
    let notices = surprises(&header, body, extent).map(|surprise| format!("{} {surprise}", source.name)).collect();
    Ok(Content { world, rule: header.rule, notices })
}

/// What the file's owner may not expect.
fn surprises(header: &Header<'_>, body: &str, extent: Extent) -> impl Iterator<Item = String> + use<> {
    let too_small = header
        .size
        .filter(|&(rows, cols)| extent.rows > rows || extent.cols > cols)
        .map(|(rows, cols)| format!("has cells beyond its header's x = {cols}, y = {rows}; they are all read"));
    let unknown =
        header.unknown.first().map(|name| format!("has {} in its header, which is passed over", quoted(name)));
    let mut comment = body.split_once('!').map_or("", |(_, after)| after).lines().map(str::trim);
    let has_more = comment.any(|line| is_header(line) || line.ends_with(['!', '$']) && is_runs(line));
    let more = has_more.then(|| "seems to have more cells after its `!`, where they count as a comment".to_owned());
    [too_small, unknown, more].into_iter().flatten()
}

fn read_pattern(source: &Source, header: &Header<'_>, body: &str) -> Result<(Pattern, Extent)> {
    let mut cells = CellSetBuilder::default();
    let placement = Placement { corner: header.position.unwrap_or_default(), grid: None };
    let extent = runs::read(source, body, header.size, placement, |word| cells.push(word))?;
    Ok((Pattern::from_set(source.locate(body, cells.finish())?), extent))
}

fn read_board(source: &Source, header: &Header<'_>, body: &str, rows: usize, cols: usize) -> Result<(Board, Extent)> {
    let mut grid = Grid::new(rows, cols)?;
    let Bounds { rows, cols, .. } = grid.bounds();
    // Golly's origin is the middle of the grid, and a pattern with no position is centered there.
    let centered =
        header.size.map_or((0, 0), |(height, width)| ((rows / 2 - height / 2).max(0), (cols / 2 - width / 2).max(0)));
    let corner = header.position.map_or(centered, |(row, col)| (row + rows / 2, col + cols / 2));
    let placement = Placement { corner, grid: Some((rows, cols)) };
    let extent = runs::read(source, body, header.size, placement, |word| grid.paint(word))?;
    Ok((Board::from_grid(grid), extent))
}
