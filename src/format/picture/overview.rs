//! A PNG of a world that has too many squares for a pixel each.

use std::io::{self, Write};

use crate::grid::{Palette, State};
use crate::world::Dots;
use crate::{Bounds, World};

/// The most pixels that the world takes on a side.
const SIDE: i64 = 2000;
/// How much of its state's color a pixel with a single cell has, so that the thinnest stream of gliders shows.
const FAINTEST: f64 = 0.3;

/// Each pixel is a square of squares, in the color of its cells, and stronger the more of them there are.
pub fn png(world: &World, out: &mut dyn Write) -> io::Result<()> {
    let bounds = world.bounds();
    let shift = ((bounds.rows.max(bounds.cols) - 1) / SIDE).max(1).ilog2() + 1;
    // Whole pixels, with an empty one on every side.
    let (top, left) = ((bounds.top >> shift) - 1, (bounds.left >> shift) - 1);
    let (height, width) = (((bounds.bottom() - 1) >> shift) + 2 - top, ((bounds.right() - 1) >> shift) + 2 - left);
    let window = Bounds { top: top << shift, left: left << shift, rows: height << shift, cols: width << shift };
    let dots = Dots::count(world, window, shift);
    let densest = dots.highest_population().max(1) as f64;
    let palette = world.rule().palette();
    let colors: Vec<[u8; 3]> = State::all(palette.states()).map(|state| palette.color(state)).collect();

    let mut pixels = Vec::new();
    for row in 0..height as usize {
        pixels.extend((0..width as usize).flat_map(|col| {
            let strength = FAINTEST + (1.0 - FAINTEST) * (dots.population(row, col) as f64 / densest).sqrt();
            Palette::blend(colors[State::EMPTY.index()], colors[dots.commonest((row, col), (1, 1)).index()], strength)
        }));
    }
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    Ok(writer.finish()?)
}
