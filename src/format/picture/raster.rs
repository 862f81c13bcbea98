//! PNG and GIF. Each pixel is an index into a table of colors: the empty squares', the lines', and each live state's.

use std::io::{self, Write};

use super::canvas::{Canvas, line_color};
use crate::grid::{Palette, State};
use crate::{Error, Result, World};

pub type Frames<'a> = Box<dyn Iterator<Item = Result<World>> + 'a>;

const PAPER: u8 = 0;

/// A table has 256 entries, so under a rule of as many states the lines have the empty squares' color.
fn line_index(palette: &Palette) -> u8 {
    u8::from(palette.states() < 256)
}

fn color_table(palette: &Palette) -> Vec<[u8; 3]> {
    let mut colors: Vec<[u8; 3]> = State::all(palette.states()).map(|state| palette.color(state)).collect();
    if line_index(palette) != PAPER {
        colors.insert(1, line_color(palette));
    }
    colors
}

/// The color of one pixel within a square.
fn color(state: State, palette: &Palette, canvas: Canvas, x: u32, y: u32) -> u8 {
    let size = canvas.cell_size;
    let hole = size / 4..size - 1 - size / 4;
    let is_in_hole = canvas.is_detailed() && palette.is_hollow(state) && hole.contains(&x) && hole.contains(&y);
    if canvas.is_detailed() && x.max(y) == size - 1 {
        line_index(palette)
    } else if is_in_hole || !state.is_alive() {
        PAPER
    } else {
        line_index(palette) + state.0
    }
}

/// Hands each row of pixels to `line`.
fn paint(world: &World, canvas: Canvas, line: &mut dyn FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
    let palette = world.rule().palette();
    let grid = world.grid_of(canvas.window).map_err(io::Error::other)?;
    let mut pixels = vec![0; canvas.width() as usize];
    for row in 0..grid.rows() {
        for y in 0..canvas.cell_size {
            // This row of pixels of a square in each state, once it is needed.
            let mut slices = vec![Vec::new(); palette.states()];
            for (col, square) in pixels.chunks_exact_mut(canvas.cell_size as usize).enumerate() {
                let state = grid.get(row, col);
                let slice = &mut slices[state.index()];
                if slice.is_empty() {
                    slice.extend((0..canvas.cell_size).map(|x| color(state, &palette, canvas, x, y)));
                }
                square.copy_from_slice(slice);
            }
            line(&pixels)?;
        }
    }
    Ok(())
}

pub fn png(world: &World, canvas: Canvas, out: &mut dyn Write) -> io::Result<()> {
    let colors = color_table(&world.rule().palette());
    let depth = if colors.len() <= 4 { png::BitDepth::Two } else { png::BitDepth::Eight };
    let mut encoder = png::Encoder::new(out, canvas.width(), canvas.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(colors.as_flattened());
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    paint(world, canvas, &mut |pixels| match depth {
        png::BitDepth::Two => stream.write_all(&pixels.chunks(4).map(pack_four).collect::<Vec<u8>>()),
        _ => stream.write_all(pixels),
    })?;
    stream.finish()?;
    Ok(writer.finish()?)
}

/// Up to four pixels of two bits in one byte, the first in the highest.
fn pack_four(pixels: &[u8]) -> u8 {
    pixels.iter().zip([6, 4, 2, 0]).fold(0, |byte, (pixel, shift)| byte | pixel << shift)
}

pub fn gif(frames: Frames<'_>, canvas: Canvas, delay: f64, out: &mut dyn Write) -> io::Result<()> {
    let colors_of = |world: &World| color_table(&world.rule().palette()).into_flattened();
    let mut frames = frames.peekable();
    let usual_colors = frames.peek().and_then(|first| first.as_ref().ok()).map(colors_of).unwrap_or_default();
    let (width, height) = (canvas.width() as u16, canvas.height() as u16);
    let mut encoder = gif::Encoder::new(out, width, height, &usual_colors).map_err(io_error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
    let mut pixels = Vec::new();
    pixels
        .try_reserve_exact(usize::from(width) * usize::from(height))
        .map_err(|full| io::Error::other(Error::from(full)))?;
    for world in frames {
        let world = world.map_err(io::Error::other)?;
        pixels.clear();
        paint(&world, canvas, &mut |line| pixels.write_all(line))?;
        let frame = gif::Frame {
            width,
            height,
            delay: (delay * 100.0).round() as u16,
            palette: Some(colors_of(&world)).filter(|colors| *colors != usual_colors),
            buffer: (&pixels).into(),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).map_err(io_error)?;
    }
    encoder.into_inner().map_err(io_error)?;
    Ok(())
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    }
}
