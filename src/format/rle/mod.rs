//! Golly's extended RLE: comments, a header, and runs of cells.

mod header;
mod runs;
mod write;

pub use header::is_header;
pub use write::write;

use header::Header;

use super::Source;
use crate::grid::{CellSetBuilder, Grid, Word};
use crate::{Board, Bounds, Pattern, Result, Rule, World};

/// RLE has no mirror boundary, so a board that has one is a bounded plane with this comment.
const MIRROR: &str = "#C boundary mirror";

/// Whether a line begins as runs do, for a file that has no header.
pub fn is_runs(line: &str) -> bool {
    let (runs, rest) = line.split_at(line.find(|c| !"0123456789bo.AB$ ".contains(c)).unwrap_or(line.len()));
    let has_count = || runs.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'o');
    runs.contains('$')
        || runs.contains(['o', 'A', 'B'])
            && (rest.starts_with('!') || rest.is_empty() && (runs.contains('b') || has_count()))
}

/// The world, and a notice if what follows its `!` looks like more cells.
pub fn read(source: &Source) -> Result<(World, Option<String>)> {
    let (header, body) = Header::read(source)?;
    let world: World = match header.grid {
        Some((rows, cols, boundary)) => read_board(source, &header, body, rows, cols)?.with_boundary(boundary).into(),
        None => read_pattern(source, &header, body)?.into(),
    };
    let world = source.locate(&source.text, world.with_generation(header.generation))?;
    let world = match header.rule {
        // Nearly every file names Conway's rule, which is no reason to keep an O out later.
        Some((text, rule)) if rule != Rule::CONWAY || *world.rule() != rule => {
            source.locate(text, world.with_rule(rule))
        }
        _ => Ok(world),
    };
    let mut comment = body.split_once('!').map_or("", |(_, after)| after).lines().map(str::trim);
    let has_more = comment.any(|line| is_header(line) || line.ends_with(['!', '$']) && is_runs(line));
    Ok((
        world?,
        has_more
            .then(|| format!("{} seems to have more cells after its `!`, where they count as a comment", source.name)),
    ))
}

fn read_pattern(source: &Source, header: &Header<'_>, body: &str) -> Result<Pattern> {
    let mut cells = CellSetBuilder::default();
    runs::read(source, body, header.size, header.position.unwrap_or_default(), None, |word| cells.push(word))?;
    source.locate(body, cells.finish()).map(Pattern::from_set)
}

fn read_board(source: &Source, header: &Header<'_>, body: &str, rows: usize, cols: usize) -> Result<Board> {
    let mut grid = Grid::new(rows, cols)?;
    let Bounds { rows, cols, .. } = grid.bounds();
    // Golly's origin is the middle of the grid, and a pattern with no position is centered there.
    let centered =
        header.size.map_or((0, 0), |(height, width)| ((rows / 2 - height / 2).max(0), (cols / 2 - width / 2).max(0)));
    let corner = header.position.map_or(centered, |(row, col)| (row + rows / 2, col + cols / 2));
    let paint = |Word { row, strip, planes }| grid.paint(row as usize, strip as usize, planes);
    runs::read(source, body, header.size, corner, Some((rows, cols)), paint)?;
    Ok(Board::from_grid(grid))
}
