//! PNG and GIF.

use std::io::{self, Write};

use super::{COLORS, Canvas, DETAILED};
use crate::{Cell, Error, Result, World};

/// Hands each row of pixels to `line`, as indices into [`COLORS`].
fn paint(world: &World, canvas: Canvas, mut line: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
    let (grid, size) = (world.cropped(canvas.window).map_err(io::Error::other)?, canvas.cell);
    let mut pixels = vec![0; canvas.width() as usize];
    for (row, y) in (0..grid.rows()).flat_map(|row| (0..size).map(move |y| (row, y))) {
        let slices = Cell::ALL.map(|cell| (0..size).map(|x| color(cell, x, y, size)).collect::<Vec<u8>>());
        for (col, square) in pixels.chunks_exact_mut(size as usize).enumerate() {
            square.copy_from_slice(&slices[grid.get(row, col) as usize]);
        }
        line(&pixels)?;
    }
    Ok(())
}

/// The color of one pixel within a square.
fn color(cell: Cell, x: u32, y: u32, size: u32) -> u8 {
    let hole = size / 4..size - 1 - size / 4;
    match cell {
        _ if size >= DETAILED && x.max(y) == size - 1 => 1,
        Cell::O if size >= DETAILED && hole.contains(&x) && hole.contains(&y) => 0,
        Cell::Empty => 0,
        Cell::X => 2,
        Cell::O => 3,
    }
}

pub fn png(world: &World, canvas: Canvas, out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, canvas.width(), canvas.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Two);
    encoder.set_palette(COLORS.as_flattened());
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let pack = |four: &[u8]| four.iter().zip([6, 4, 2, 0]).fold(0, |byte, (pixel, shift)| byte | pixel << shift);
    paint(world, canvas, |pixels| stream.write_all(&pixels.chunks(4).map(pack).collect::<Vec<u8>>()))?;
    stream.finish()?;
    Ok(writer.finish()?)
}

pub fn gif(
    frames: impl Iterator<Item = Result<World>>,
    canvas: Canvas,
    delay: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let unwrap = |error| if let gif::EncodingError::Io(cause) = error { cause } else { io::Error::other(error) };
    let (width, height) = (canvas.width() as u16, canvas.height() as u16);
    let mut encoder = gif::Encoder::new(out, width, height, COLORS.as_flattened()).map_err(unwrap)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(unwrap)?;
    let mut pixels = Vec::new();
    pixels
        .try_reserve_exact(usize::from(width) * usize::from(height))
        .map_err(|full| io::Error::other(Error::from(full)))?;
    for world in frames {
        pixels.clear();
        paint(&world.map_err(io::Error::other)?, canvas, |line| pixels.write_all(line))?;
        let frame = gif::Frame {
            width,
            height,
            delay: (delay * 100.0).round() as u16,
            buffer: (&pixels).into(),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).map_err(unwrap)?;
    }
    encoder.into_inner().map(drop).map_err(unwrap)
}
