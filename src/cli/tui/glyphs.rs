//! Squares as characters. Shapes tell a hollow state from a solid one, so no screen needs color.

use ratatui::style::{Color, Modifier, Style};

use crate::grid::{Palette, State};

const ANSI_COLORS: [Color; 8] =
    [Color::Black, Color::Red, Color::Green, Color::Yellow, Color::Blue, Color::Magenta, Color::Cyan, Color::Gray];

const NO_DOTS: u32 = 0x2800;
/// The bit of each dot of a braille character, by its row and column.
const DOT_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// The order in which the dots light up as a region gets denser.
const DOT_RANKS: [[u128; 2]; 4] = [[0, 4], [6, 2], [1, 5], [7, 3]];

/// The nearest of the 240 colors and grays that nearly every terminal has besides its first 16.
fn nearest_color(rgb: [u8; 3]) -> Color {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let [red, green, blue] = rgb.map(|part| (0..6).min_by_key(|&level| LEVELS[level].abs_diff(part)).unwrap_or(0));
    let in_cube = (16 + 36 * red + 6 * green + blue, [red, green, blue].map(|level| LEVELS[level]));
    let shade = (rgb.map(usize::from).iter().sum::<usize>() / 30).min(23);
    let gray = (232 + shade, [8 + 10 * shade as u8; 3]);
    let error = |(_, shown): (usize, [u8; 3])| {
        (0..3).map(|part| u32::from(shown[part].abs_diff(rgb[part])).pow(2)).sum::<u32>()
    };
    Color::Indexed(if error(gray) < error(in_cube) { gray.0 } else { in_cube.0 } as u8)
}

/// What to put on the screen.
pub type Glyph = (String, Style);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Empty,
    Solid,
    Hollow,
}

#[derive(Clone, Copy)]
pub struct Glyphs<'a> {
    pub palette: &'a Palette,
    pub in_color: bool,
}

impl Glyphs<'_> {
    fn shape(self, state: State) -> Shape {
        if !state.is_alive() {
            Shape::Empty
        } else if self.palette.is_hollow(state) {
            Shape::Hollow
        } else {
            Shape::Solid
        }
    }

    /// The color of a state, if color is wanted.
    fn style(self, state: State) -> Style {
        match self.palette.ansi(state) {
            _ if !self.in_color || !state.is_alive() => Style::new(),
            Some(color) => Style::new().fg(ANSI_COLORS[usize::from(color)]),
            None => Style::new().fg(nearest_color(self.palette.color(state))),
        }
    }

    /// What lies behind the cells. Colors that are meant for a picture show best on its background.
    pub fn paper(self) -> Style {
        if !self.in_color || self.palette.ansi(State::X).is_some() {
            return Style::new();
        }
        Style::new().bg(nearest_color(self.palette.color(State::EMPTY))).fg(nearest_color([128; 3]))
    }

    /// A square of a game as its symbol.
    pub fn letter(self, state: State) -> (char, Style) {
        if state.is_alive() {
            (state.cell().symbol(), self.style(state).add_modifier(Modifier::BOLD))
        } else {
            ('·', Style::new().add_modifier(Modifier::DIM))
        }
    }

    /// A square in two characters.
    pub fn large(self, state: State, has_cursor: bool) -> Glyph {
        // Shapes can tell only two colors apart.
        if !self.in_color && self.palette.states() > 3 && state.is_alive() {
            return (format!("{:>2}", self.palette.symbol(state)), Style::new());
        }
        let (symbol, style) = match self.shape(state) {
            Shape::Empty => (" ·", Style::new().add_modifier(Modifier::DIM)),
            // The cursor reverses the colors, in which a full block would look empty.
            Shape::Solid if has_cursor => ("><", self.style(state)),
            Shape::Solid => ("██", self.style(state)),
            Shape::Hollow => ("()", self.style(state)),
        };
        (symbol.to_owned(), style)
    }

    /// Two squares in one character.
    pub fn half_blocks(self, top: State, bottom: State) -> Glyph {
        const BY_SHAPES: [[&str; 3]; 3] = [[" ", "▄", "o"], ["▀", "█", "ō"], ["°", "ȯ", "8"]];
        if !self.in_color {
            return (BY_SHAPES[self.shape(top) as usize][self.shape(bottom) as usize].to_owned(), Style::new());
        }
        let (symbol, style) = match (top.is_alive(), bottom.is_alive()) {
            (false, false) => (" ", Style::new()),
            (false, true) => ("▄", self.style(bottom)),
            (true, false) => ("▀", self.style(top)),
            (true, true) if top == bottom => ("█", self.style(top)),
            (true, true) => ("▀", Style { bg: self.style(bottom).fg, ..self.style(top) }),
        };
        (symbol.to_owned(), style)
    }

    /// Eight dots in one character, from the `populations` of their squares and the state that most of those cells have.
    ///
    /// Regions that come nearer to the `densest` dot on the screen light more dots, and any life lights one.
    pub fn braille(self, populations: [[u128; 2]; 4], densest: u128, commonest: State) -> Glyph {
        let mut lit = 0;
        let mut last_alive = 0;
        for row in 0..4 {
            for col in 0..2 {
                if 8 * populations[row][col] > DOT_RANKS[row][col] * densest {
                    lit |= DOT_BITS[row][col];
                }
                if populations[row][col] > 0 {
                    last_alive = DOT_BITS[row][col];
                }
            }
        }
        let dots = if lit == 0 { last_alive } else { lit };
        let symbol = if dots == 0 { ' ' } else { char::from_u32(NO_DOTS + dots).unwrap_or(' ') };
        let mut style = self.style(commonest);
        if !self.in_color && self.shape(commonest) == Shape::Hollow {
            style = style.add_modifier(Modifier::UNDERLINED);
        }
        (symbol.to_string(), style)
    }
}
