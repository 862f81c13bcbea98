//! Which squares are on the screen, and which glyph each goes into.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};

use super::glyphs::{Glyph, Glyphs};
use crate::world::Dots;
use crate::{Bounds, World, limits};

/// At zoom 0 a square is two characters, at 1 half of one, and at 2 a braille dot. Each further step doubles a dot's side.
const MAX_ZOOM: u32 = 50;

/// How much one glyph shows, and how much room it takes.
#[derive(Clone, Copy)]
struct GlyphSize {
    dot_rows: usize,
    dot_cols: usize,
    characters: u16,
}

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

    fn glyph_size(&self) -> GlyphSize {
        match self.zoom {
            0 => GlyphSize { dot_rows: 1, dot_cols: 1, characters: 2 },
            1 => GlyphSize { dot_rows: 2, dot_cols: 1, characters: 1 },
            _ => GlyphSize { dot_rows: 4, dot_cols: 2, characters: 1 },
        }
    }

    /// The rows and columns of squares in a glyph.
    pub fn stride(&self) -> (i64, i64) {
        let GlyphSize { dot_rows, dot_cols, .. } = self.glyph_size();
        ((dot_rows as i64) << self.shift(), (dot_cols as i64) << self.shift())
    }

    /// The squares on the screen. They begin at a whole glyph, so that panning does not reshape things.
    pub fn window(&self) -> Bounds {
        let (down, across) = self.stride();
        let rows = i64::from(self.area.height);
        let cols = i64::from(self.area.width / self.glyph_size().characters);
        let (top, left) = (self.center.0.div_euclid(down) - rows / 2, self.center.1.div_euclid(across) - cols / 2);
        Bounds { top: top * down, left: left * across, rows: rows * down, cols: cols * across }
    }

    pub fn scale(&self) -> String {
        match self.zoom {
            0 => "large".to_owned(),
            1 => "half blocks".to_owned(),
            2 => "braille".to_owned(),
            _ => format!("braille 1:{}", 1u64 << self.shift()),
        }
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
        if !self.area.contains(at) {
            return None;
        }
        let squares =
            self.squares_of(self.window(), at.y - self.area.y, (at.x - self.area.x) / self.glyph_size().characters);
        Some((squares.top, squares.left))
    }

    /// The squares of the glyph in a row and column of the screen.
    fn squares_of(&self, window: Bounds, y: u16, x: u16) -> Bounds {
        let (rows, cols) = self.stride();
        Bounds { top: window.top + i64::from(y) * rows, left: window.left + i64::from(x) * cols, rows, cols }
    }

    pub fn draw(&self, world: &World, cursor: (i64, i64), in_color: bool, buffer: &mut Buffer) {
        let window = self.window();
        let width = self.glyph_size().characters;
        let glyphs = Glyphs { palette: &world.rule().palette(), in_color };
        let dots = Dots::count(world, window, self.shift());
        let densest = dots.highest_population();
        for y in 0..self.area.height {
            for x in 0..self.area.width / width {
                let squares = self.squares_of(window, y, x);
                let has_cursor = squares.contains(cursor.0, cursor.1);
                let is_off_board = matches!(world, World::Board(board) if !board.bounds().overlaps(squares));
                let (symbol, mut style) = if is_off_board {
                    ("░".repeat(width.into()), Style::new().add_modifier(Modifier::DIM))
                } else {
                    let (symbol, style) = self.glyph(glyphs, &dots, densest, (y, x), has_cursor);
                    (symbol, glyphs.paper().patch(style))
                };
                if has_cursor {
                    style = style.remove_modifier(Modifier::DIM).add_modifier(Modifier::REVERSED);
                }
                buffer.set_string(self.area.x + x * width, self.area.y + y, symbol, style);
            }
        }
    }

    fn glyph(&self, glyphs: Glyphs<'_>, dots: &Dots, densest: u128, (y, x): (u16, u16), has_cursor: bool) -> Glyph {
        let GlyphSize { dot_rows, dot_cols, .. } = self.glyph_size();
        let (top, left) = (usize::from(y) * dot_rows, usize::from(x) * dot_cols);
        let state = |row: usize| dots.commonest((row, left), (1, 1));
        match self.zoom {
            0 => glyphs.large(state(top), has_cursor),
            1 => glyphs.half_blocks(state(top), state(top + 1)),
            _ => {
                let populations = [0, 1, 2, 3].map(|row| [0, 1].map(|col| dots.population(top + row, left + col)));
                glyphs.braille(populations, densest, dots.commonest((top, left), (dot_rows, dot_cols)))
            }
        }
    }
}
