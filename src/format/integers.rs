//! The game assignment's format: 0 for an empty square, 1 for X and 2 for O.

use std::io::{self, Write};

use nom::bytes::complete::{take_till1, take_while};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::Source;
use super::rows::{check_no_blank_field, is_title};
use super::source::is_separator;
use crate::error::quoted;
use crate::grid::Grid;
use crate::{Board, Cell, Result, World, budget};

/// The side of the assignment's board, whose file may break its lines anywhere.
const SIDE: usize = 15;

fn value(input: &str) -> IResult<&str, &str, ()> {
    preceded(take_while(is_separator), take_till1(is_separator)).parse(input)
}

/// The board, and a notice if its lines suggest another shape.
pub fn read(source: &Source) -> Result<(Board, Option<String>)> {
    let (mut cells, mut rows) = (Vec::new(), Vec::new());
    for line in source.filled_lines().skip_while(|line| is_title(line)) {
        budget::spend(line.len() as u64 / 64)?;
        check_no_blank_field(source, line, "0")?;
        cells.try_reserve(line.len())?;
        let (before, mut rest) = (cells.len(), line);
        while let Ok((after, text)) = value(rest) {
            let hint =
                if rows.is_empty() { " (an integer file has no header, and a map's rows are `-` and `X`)" } else { "" };
            let known = ["0", "1", "2"].iter().position(|&known| known == text);
            cells.push(
                Cell::ALL[known.ok_or_else(|| {
                    source.error(text, format_args!("expected 0, 1 or 2, found {}{hint}", quoted(text)))
                })?],
            );
            rest = after;
        }
        source.locate(line, Grid::check_size(rows.len() as u64 + 1, 1))?;
        rows.push((line, cells.len() - before));
    }
    let (first, width) = rows.first().copied().unwrap_or((source.end(), 0));
    let (size, notice) = match rows.iter().find(|&&(_, count)| count != width) {
        ragged if cells.len() == SIDE * SIDE => {
            let misleading = ragged.is_none() && ![1, SIDE, SIDE * SIDE].contains(&width);
            let notice =
                format!("{} looks like {}x{width}, but 225 values are always read as 15x15", source.name, rows.len());
            ((SIDE, SIDE), misleading.then_some(notice))
        }
        Some((line, count)) => {
            let expected = format!("expected a row of {width} values like the first, or 225 values in all");
            return Err(source.error(line, format_args!("{expected}, found {count} here and {} in all", cells.len())));
        }
        None => {
            let is_like_header = width == 2 && [cells[0], cells[1]].map(|cell| cell as usize) == [rows.len() - 1, 2];
            let notice =
                format!("{} may begin with a size, but an integer file has no header: that line is a row", source.name);
            ((rows.len(), width), is_like_header.then_some(notice))
        }
    };
    let mut grid = source.locate(first, Grid::new(size.0, size.1))?;
    for (square, &cell) in cells.iter().enumerate().filter(|(_, cell)| cell.is_alive()) {
        grid.set(square / size.1, square % size.1, cell)?;
    }
    Ok((Board::from_grid(grid), notice))
}

pub fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    world.lines(*b"012", |line| {
        let mut spaced: Vec<u8> = line.iter().flat_map(|&digit| [digit, b' ']).collect();
        spaced.pop();
        spaced.push(b'\n');
        out.write_all(&spaced)
    })
}
