use std::io::{self, Write};

use crate::format::{rule_file, setting};
use crate::grid::State;
use crate::{Bounds, World};

/// The line length that other programs expect.
const WIDTH: usize = 70;

pub fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    let Bounds { top, left, rows, cols } = world.bounds();
    let (row, col) = if world.boundary().is_some() { setting::corner(rows, cols) } else { (top, left) };
    let generation = if world.generation() > 0 { format!(" Gen={}", world.generation()) } else { String::new() };
    writeln!(out, "#CXRLE Pos={col},{row}{generation}")?;
    setting::write_comments(world, out)?;
    writeln!(out, "x = {cols}, y = {rows}, rule = {}", setting::rule_and_grid(world))?;

    let symbols: Vec<Symbol> = match world.rule().states() {
        2 => vec![symbol("b"), symbol("o")],
        states => State::all(states).map(|state| symbol(&state.letters())).collect(),
    };
    let mut runs = Runs { out, line: Vec::with_capacity(2 * WIDTH), symbol: symbol("$"), count: 0 };
    // The square after the last that has been written.
    let (mut row, mut col) = (top, left);
    for word in world.words(world.bounds()) {
        if word.row > row {
            runs.push(symbol("$"), word.row - row)?;
            (row, col) = (word.row, left);
        }
        for (cols, state) in word.runs() {
            runs.push(symbols[0], cols.start - col)?;
            runs.push(symbols[state.index()], cols.end - cols.start)?;
            col = cols.end;
        }
    }
    runs.push(symbol("!"), 1)?;
    runs.end_run()?;
    runs.end_line(runs.line.len())?;
    rule_file::write_after_cells(world.rule(), out)
}

/// The letter before a run's last character, or 0 if it has none; and that character.
type Symbol = [u8; 2];

fn symbol(text: &str) -> Symbol {
    text.bytes().fold([0; 2], |[_, before], letter| [before, letter])
}

/// Joins runs of the same symbol, and breaks lines between runs.
struct Runs<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
    symbol: Symbol,
    count: i64,
}

impl Runs<'_> {
    #[inline]
    fn push(&mut self, symbol: Symbol, count: i64) -> io::Result<()> {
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
        let [prefix, last] = self.symbol;
        if prefix != 0 {
            self.line.push(prefix);
        }
        self.line.push(last);
        if self.line.len() > WIDTH { self.end_line(start) } else { Ok(()) }
    }

    /// Writes the first `len` bytes as a line, and keeps the rest for the next.
    fn end_line(&mut self, len: usize) -> io::Result<()> {
        self.out.write_all(&self.line[..len])?;
        self.line.drain(..len);
        self.out.write_all(b"\n")
    }
}
