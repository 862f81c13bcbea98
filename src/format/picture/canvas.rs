use crate::error::invalid;
use crate::grid::{Palette, State};
use crate::{Bounds, Result, limits};

/// What a picture's longer side is kept within, if its squares can be made small enough.
const USUAL_SIDE: i64 = 800;

/// The red, green and blue of the lines between squares, which only just show on the empty ones.
pub fn line_color(palette: &Palette) -> [u8; 3] {
    if palette.has_own_colors() {
        Palette::blend(palette.color(State::EMPTY), [128; 3], 0.18)
    } else {
        [0xe4, 0xe2, 0xdc]
    }
}

/// How to draw.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// The side of a square in pixels, or `None` to suit the world.
    pub cell_size: Option<u64>,
    /// How long each frame of an animation shows, in seconds.
    pub delay: f64,
}

impl Default for Style {
    fn default() -> Self {
        Self { cell_size: None, delay: 0.1 }
    }
}

/// The squares to draw, and how large.
#[derive(Clone, Copy)]
pub struct Canvas {
    pub window: Bounds,
    /// The side of a square in pixels.
    pub cell_size: u32,
}

impl Canvas {
    pub fn new(window: Bounds, style: Style, max_side: u64) -> Result<Self> {
        let Bounds { rows, cols, .. } = window;
        let cell_size = style.cell_size.unwrap_or((USUAL_SIDE / rows.max(cols)).clamp(1, 24) as u64);
        if cell_size == 0 {
            return Err(invalid!("a cell size is at least 1 pixel"));
        }
        let [height, width] = [rows, cols].map(|squares| (squares as u64).saturating_mul(cell_size));
        let limit = limits::PIXELS;
        if height.saturating_mul(width) > limit || height.max(width) > max_side {
            return Err(invalid!(
                "a picture of {width}x{height} pixels is too large: the limit is {limit} pixels, and {max_side} on a side"
            ));
        }
        Ok(Self { window, cell_size: cell_size as u32 })
    }

    pub fn width(self) -> u32 {
        self.window.cols as u32 * self.cell_size
    }

    pub fn height(self) -> u32 {
        self.window.rows as u32 * self.cell_size
    }

    /// Whether squares are large enough for lines between them, and for rings.
    pub fn is_detailed(self) -> bool {
        self.cell_size >= 5
    }
}
