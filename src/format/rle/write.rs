use std::io::{self, Write};

use super::MIRROR;
use crate::grid::Word;
use crate::{Boundary, Bounds, Cell, World};

/// The line length that other programs expect.
const WIDTH: usize = 70;

pub fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    let Bounds { top, left, rows, cols } = world.bounds();
    let boundary = world.boundary();
    let (row, col) = if boundary.is_some() { (-(rows / 2), -(cols / 2)) } else { (top, left) };
    let generation = if world.generation() > 0 { format!(" Gen={}", world.generation()) } else { String::new() };
    writeln!(out, "#CXRLE Pos={col},{row}{generation}")?;
    if boundary == Some(Boundary::Mirror) {
        writeln!(out, "{MIRROR}")?;
    }
    let grid =
        boundary.map(|boundary| format!(":{}{cols},{rows}", if boundary == Boundary::Doughnut { 'T' } else { 'P' }));
    writeln!(out, "x = {cols}, y = {rows}, rule = {}{}", world.rule(), grid.unwrap_or_default())?;

    let symbols = if world.rule().colors() == 2 { *b".AB" } else { *b"boo" };
    let mut runs = Runs { out, line: Vec::with_capacity(2 * WIDTH), symbol: b'$', count: 0 };
    let mut at = (top, left);
    for Word { row, strip, planes: [mut live, o] } in world.words(world.bounds()) {
        if row > at.0 {
            runs.push(b'$', row - at.0)?;
            at = (row, left);
        }
        while live != 0 {
            let bit = live.trailing_zeros();
            let (cell, col) = (Cell::at([live, o], bit), strip * 64 + i64::from(bit));
            let len = ((if cell == Cell::O { o } else { live & !o }) >> bit).trailing_ones();
            runs.push(symbols[0], col - at.1)?;
            runs.push(symbols[cell as usize], len.into())?;
            at.1 = col + i64::from(len);
            live &= u64::MAX.unbounded_shl(bit + len);
        }
    }
    runs.push(b'!', 1)?;
    runs.end_run()?;
    runs.end_line(runs.line.len())
}

/// Joins runs of the same symbol, and breaks lines between runs.
struct Runs<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
    symbol: u8,
    count: i64,
}

impl Runs<'_> {
    #[inline]
    fn push(&mut self, symbol: u8, count: i64) -> io::Result<()> {
        if count > 0 && symbol != self.symbol {
            self.end_run()?;
            self.symbol = symbol;
        }
        self.count += count;
        Ok(())
    }

    #[inline]
    fn end_run(&mut self) -> io::Result<()> {
        let start = self.line.len();
        match std::mem::take(&mut self.count) {
            0 => return Ok(()),
            1 => {}
            count @ 2..10 => self.line.push(b'0' + count as u8),
            count => write!(self.line, "{count}")?,
        }
        self.line.push(self.symbol);
        if self.line.len() > WIDTH { self.end_line(start) } else { Ok(()) }
    }

    fn end_line(&mut self, len: usize) -> io::Result<()> {
        self.out.write_all(&self.line[..len])?;
        self.line.drain(..len);
        self.out.write_all(b"\n")
    }
}
