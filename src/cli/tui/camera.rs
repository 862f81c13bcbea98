//! Which squares are on the screen, and how they are drawn.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};

use super::tint;
use crate::{Bounds, Cell, World, limits};

/// At zoom 0 a square is two characters, at 1 half of one, and at 2 a braille dot. Each further step doubles a dot's side.
const MAX_ZOOM: u32 = 44;
/// The bit of each braille dot, and the order in which they light up as a region gets denser.
const DOTS: [[(u32, u32); 2]; 4] =
    [[(0x01, 0), (0x08, 4)], [(0x02, 6), (0x10, 2)], [(0x04, 1), (0x20, 5)], [(0x40, 7), (0x80, 3)]];

#[derive(Clone, Copy, Default)]
pub struct Camera {
    pub area: Rect,
    /// The square in the middle.
    pub center: (i64, i64),
    pub zoom: u32,
}

impl Camera {
    /// The side of a dot in squares, as a power of two.
    fn shift(&self) -> u32 {
        self.zoom.saturating_sub(2)
    }

    /// The rows and columns of dots in a glyph, and the characters that a glyph takes.
    fn glyph(&self) -> (i64, i64, u16) {
        [(1, 1, 2), (2, 1, 1), (4, 2, 1)][self.zoom.min(2) as usize]
    }

    /// The rows and columns of squares in a glyph.
    pub fn stride(&self) -> (i64, i64) {
        (self.glyph().0 << self.shift(), self.glyph().1 << self.shift())
    }

    /// The squares on the screen. They begin at a whole glyph, so that panning does not reshape things.
    pub fn window(&self) -> Bounds {
        let ((down, across), (rows, cols)) =
            (self.stride(), (i64::from(self.area.height), i64::from(self.area.width / self.glyph().2)));
        let (top, left) = (self.center.0.div_euclid(down) - rows / 2, self.center.1.div_euclid(across) - cols / 2);
        Bounds { top: top * down, left: left * across, rows: rows * down, cols: cols * across }
    }

    pub fn scale(&self) -> String {
        ["large", "half blocks", "braille"]
            .get(self.zoom as usize)
            .map_or_else(|| format!("braille 1:{}", 1u64 << self.shift()), |name| (*name).to_owned())
    }

    pub fn look_at(&mut self, (row, col): (i64, i64)) {
        self.center =
            (row.clamp(-limits::COORDINATE, limits::COORDINATE), col.clamp(-limits::COORDINATE, limits::COORDINATE));
    }

    pub fn zoom_by(&mut self, steps: i32) {
        self.zoom = self.zoom.saturating_add_signed(steps).min(MAX_ZOOM);
    }

    /// Shows all of `bounds`, as large as can be.
    pub fn fit(&mut self, bounds: Bounds) {
        self.look_at((bounds.top + bounds.rows / 2, bounds.left + bounds.cols / 2));
        let holds_all = |&zoom: &u32| {
            let window = Self { zoom, ..*self }.window();
            window.area() == 0 || window.hull(bounds) == window
        };
        self.zoom = (0..MAX_ZOOM).find(holds_all).unwrap_or(MAX_ZOOM);
    }

    /// The first square under a character.
    pub fn square_at(&self, at: Position) -> Option<(i64, i64)> {
        let (window, (down, across)) = (self.window(), self.stride());
        let square = || {
            (
                window.top + i64::from(at.y - self.area.y) * down,
                window.left + i64::from((at.x - self.area.x) / self.glyph().2) * across,
            )
        };
        self.area.contains(at).then(square)
    }

    pub fn draw(&self, world: &World, cursor: (i64, i64), in_color: bool, buffer: &mut Buffer) {
        let (window, (down, across), (dot_rows, dot_cols, width)) = (self.window(), self.stride(), self.glyph());
        let (counts, dots_across) = (self.count(world), (window.cols >> self.shift()) as usize);
        let densest = counts.iter().map(|&[live, _]| live).max().unwrap_or(0);
        for (y, x) in (0..window.rows / down).flat_map(|y| (0..window.cols / across).map(move |x| (y, x))) {
            let squares =
                Bounds { top: window.top + y * down, left: window.left + x * across, rows: down, cols: across };
            let dot = |row: usize, col: usize| {
                counts[((y * dot_rows) as usize + row) * dots_across + (x * dot_cols) as usize + col]
            };
            let cell = |row: usize| Cell::at(dot(row, 0).map(u64::from), 0);
            let (symbol, mut style) = match self.zoom {
                _ if matches!(world, World::Board(board) if !overlap(board.bounds(), squares)) => {
                    ("░".repeat(width.into()), Style::new().add_modifier(Modifier::DIM))
                }
                0 => (
                    [" ·", "██", "()"][cell(0) as usize].to_owned(),
                    if cell(0).is_alive() { tint(cell(0), in_color) } else { Style::new().add_modifier(Modifier::DIM) },
                ),
                1 => half_block(cell(0), cell(1), in_color),
                _ => braille(dot, densest, in_color),
            };
            if squares.contains(cursor.0, cursor.1) {
                style = style.remove_modifier(Modifier::DIM).add_modifier(Modifier::REVERSED);
            }
            // A reversed full block would look empty.
            let symbol = if self.zoom == 0 && squares.contains(cursor.0, cursor.1) {
                symbol.replace("██", "><")
            } else {
                symbol
            };
            buffer.set_string(self.area.x + x as u16 * width, self.area.y + y as u16, symbol, style);
        }
    }

    /// The live cells and the O cells in each dot on the screen.
    fn count(&self, world: &World) -> Vec<[u32; 2]> {
        let (window, shift) = (self.window(), self.shift());
        let (dots_across, side) = (window.cols >> shift, 1u32 << shift.min(6));
        let mut counts = vec![[0u32; 2]; ((window.rows >> shift) * dots_across) as usize];
        for word in world.words(window) {
            let ([mut live, o], row) = (word.planes, (word.row - window.top) >> shift);
            while live != 0 {
                let first = live.trailing_zeros() & !(side - 1);
                let (mask, col) =
                    (u64::MAX >> (64 - side) << first, (word.strip * 64 + i64::from(first) - window.left) >> shift);
                if (0..dots_across).contains(&col) {
                    let [lives, os] = &mut counts[(row * dots_across + col) as usize];
                    (*lives, *os) = (
                        lives.saturating_add((live & mask).count_ones()),
                        if o == 0 { *os } else { os.saturating_add((o & mask).count_ones()) },
                    );
                }
                live &= !mask;
            }
        }
        counts
    }
}

fn overlap(a: Bounds, b: Bounds) -> bool {
    a.top < b.bottom() && b.top < a.bottom() && a.left < b.right() && b.left < a.right()
}

/// Two squares in one character. With no color, O is drawn round.
fn half_block(top: Cell, bottom: Cell, in_color: bool) -> (String, Style) {
    if !in_color {
        return (
            [[" ", "▄", "o"], ["▀", "█", "ō"], ["°", "ȯ", "8"]][top as usize][bottom as usize].to_owned(),
            Style::new(),
        );
    }
    let (upper, lower) = (tint(top, true), tint(bottom, true));
    let (symbol, style) = match (top.is_alive(), lower.fg) {
        (false, None) => (" ", upper),
        (false, _) => ("▄", lower),
        (true, None) => ("▀", upper),
        _ if top == bottom => ("█", upper),
        (true, Some(color)) => ("▀", upper.bg(color)),
    };
    (symbol.to_owned(), style)
}

/// Eight dots in one character. Denser regions light more of them, and any life lights one. With no
/// color, a character that is mostly O is underlined.
fn braille(dot: impl Fn(usize, usize) -> [u32; 2], densest: u32, in_color: bool) -> (String, Style) {
    let (mut lit, mut any, mut lead) = (0, 0, 0);
    for (row, col) in (0..8).map(|index| (index / 2, index % 2)) {
        let ([live, o], (bit, rank)) = (dot(row, col).map(i64::from), DOTS[row][col]);
        lit |= if 8 * live > i64::from(rank) * i64::from(densest) { bit } else { 0 };
        any = if live > 0 { bit } else { any };
        lead += live - 2 * o;
    }
    let symbol = char::from_u32(0x2800 + if lit == 0 { any } else { lit }).filter(|_| any != 0).unwrap_or(' ');
    let style = if lead < 0 && !in_color {
        Style::new().add_modifier(Modifier::UNDERLINED)
    } else {
        tint(if lead < 0 { Cell::O } else { Cell::X }, in_color)
    };
    (symbol.to_string(), style)
}
