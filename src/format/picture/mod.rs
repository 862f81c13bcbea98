//! Pictures of worlds. They are written only, never read.

mod raster;
mod svg;

use std::path::Path;

use super::{extension, replace};
use crate::error::{invalid, quoted};
use crate::{Bounds, Result, World, limits};

/// The paper, the lines between squares, X and O. X is much the darker, so they differ in gray too.
const COLORS: [[u8; 3]; 4] = [[0xfb, 0xfa, 0xf7], [0xe4, 0xe2, 0xdc], [0x1b, 0x3a, 0x6b], [0xe8, 0x83, 0x1a]];
/// From this size in pixels, squares have lines between them and an O is a ring.
const DETAILED: u32 = 5;
/// What a picture's longer side is kept within, if its squares can be made small enough.
const USUAL_SIDE: i64 = 800;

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

pub fn is_picture(path: &Path) -> bool {
    matches!(extension(path).as_str(), "png" | "svg" | "gif")
}

/// The squares to draw, and how large.
#[derive(Clone, Copy)]
struct Canvas {
    window: Bounds,
    cell: u32,
}

impl Canvas {
    fn new(window: Bounds, style: Style, max_side: u64) -> Result<Self> {
        let Bounds { rows, cols, .. } = window;
        let cell = style.cell_size.unwrap_or((USUAL_SIDE / rows.max(cols)).clamp(1, 24) as u64);
        let ([height, width], limit) =
            ([rows, cols].map(|squares| (squares as u64).saturating_mul(cell)), limits::PIXELS);
        if cell == 0 {
            return Err(invalid!("a cell size is at least 1 pixel"));
        }
        if height.saturating_mul(width) > limit || height.max(width) > max_side {
            return Err(invalid!(
                "a picture of {width}x{height} pixels is too large: the limit is {limit} pixels, and {max_side} on a side"
            ));
        }
        Ok(Self { window, cell: cell as u32 })
    }

    fn width(self) -> u32 {
        self.window.cols as u32 * self.cell
    }

    fn height(self) -> u32 {
        self.window.rows as u32 * self.cell
    }
}

/// All of a board, or a pattern with an empty square around it.
fn frame(world: &World) -> Bounds {
    if matches!(world, World::Board(_)) { world.bounds() } else { world.bounds().grown(1) }
}

/// Saves one generation as the extension says.
pub fn save(world: &World, path: &Path, style: Style) -> Result<()> {
    let canvas = Canvas::new(frame(world), style, limits::BOARD_SIDE)?;
    match extension(path).as_str() {
        "png" => replace(path, |out| raster::png(world, canvas, out)),
        "svg" if world.population() > limits::SVG_CELLS => {
            Err(invalid!("an SVG shows at most {} live cells; save it as .png", limits::SVG_CELLS))
        }
        "svg" => replace(path, |out| svg::write(world, canvas, out)),
        "gif" => animate([world].into_iter().cloned().map(Ok), 1, path, style),
        _ => Err(invalid!("a picture is saved as .png, .svg or .gif, not as {}", quoted(&path.to_string_lossy()))),
    }
}

/// Saves `count` frames as a GIF. They are never held: a pattern's are worked out twice, first to see how far it goes.
pub fn animate(
    frames: impl Iterator<Item = Result<World>> + Clone,
    count: u64,
    path: &Path,
    style: Style,
) -> Result<()> {
    if extension(path) != "gif" {
        return Err(invalid!("an animation is saved as .gif, not as {}", quoted(&path.to_string_lossy())));
    }
    if count > limits::FRAMES {
        return Err(invalid!(
            "an animation has at most {} frames, not {count}; take fewer generations, or not every one",
            limits::FRAMES
        ));
    }
    if !(0.02..=600.0).contains(&style.delay) {
        return Err(invalid!("a frame shows for 0.02 to 600 seconds, not {}", style.delay));
    }
    let mut canvas = Canvas::new(Bounds::default().grown(1), style, u16::MAX.into())?;
    let mut window = Bounds::default();
    for world in frames.clone() {
        let world = world?;
        if world.bounds().area() > 0 {
            window = window.hull(frame(&world));
            canvas = Canvas::new(window, style, u16::MAX.into())?;
        }
        if matches!(world, World::Board(_)) {
            break;
        }
    }
    replace(path, |out| raster::gif(frames, canvas, style.delay, out))
}
