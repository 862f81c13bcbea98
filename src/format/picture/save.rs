//! Saving one generation, or an animation.

use std::path::Path;

use super::canvas::{Canvas, Style};
use super::raster::{self, Frames};
use super::{overview, svg};
use crate::error::{invalid, quoted};
use crate::format::{extension, replace};
use crate::{Bounds, Result, World, limits};

pub fn is_picture(path: &Path) -> bool {
    matches!(extension(path).as_str(), "png" | "svg" | "gif")
}

/// All of a board, or a pattern with an empty square around it.
fn frame(world: &World) -> Bounds {
    if matches!(world, World::Board(_)) { world.bounds() } else { world.bounds().grown(1) }
}

/// Saves one generation as the extension says. A PNG with no set cell size is scaled down if it must be.
pub fn save(world: &World, path: &Path, style: Style) -> Result<()> {
    let canvas = match Canvas::new(frame(world), style, limits::BOARD_SIDE) {
        Err(_) if extension(path) == "png" && style.cell_size.is_none() => {
            return replace(path, &mut |out| overview::png(world, out));
        }
        Err(too_large) if style.cell_size.is_none() => return Err(invalid!("{too_large}; a .png is scaled to fit")),
        canvas => canvas?,
    };
    match extension(path).as_str() {
        "png" => replace(path, &mut |out| raster::png(world, canvas, out)),
        "svg" if world.population() > limits::SVG_CELLS => {
            Err(invalid!("an SVG shows at most {} live cells; save it as .png", limits::SVG_CELLS))
        }
        "svg" => replace(path, &mut |out| svg::write(world, canvas, out)),
        "gif" => animate_run(world, 0, 1, path, style),
        _ => Err(invalid!("a picture is saved as .png, .svg or .gif, not as {}", quoted(&path.to_string_lossy()))),
    }
}

/// Saves a world, and every `every`th of its next `generations`, as a GIF. The frames are never held: a pattern's are
/// worked out twice, first to see how far it goes.
pub fn animate_run(start: &World, generations: u64, every: u64, path: &Path, style: Style) -> Result<()> {
    check_animation(generations.div_ceil(every) + 1, path, style)?;
    let growing = if matches!(start, World::Board(_)) { 0 } else { generations };
    let canvas = canvas_around(Box::new(start.run(growing, every)), style)?;
    replace(path, &mut |out| raster::gif(Box::new(start.run(generations, every)), canvas, style.delay, out))
}

/// Saves some worlds as the frames of a GIF, each in its place and in its rule's colors.
pub fn animate(worlds: &[World], path: &Path, style: Style) -> Result<()> {
    check_animation(worlds.len() as u64, path, style)?;
    let frames = || Box::new(worlds.iter().cloned().map(Ok));
    let canvas = canvas_around(frames(), style)?;
    replace(path, &mut |out| raster::gif(frames(), canvas, style.delay, out))
}

fn check_animation(count: u64, path: &Path, style: Style) -> Result<()> {
    if count == 0 {
        return Err(invalid!("an animation needs at least one frame"));
    }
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
    Ok(())
}

/// One that takes in all the frames. It fails as soon as that is too large.
fn canvas_around(frames: Frames<'_>, style: Style) -> Result<Canvas> {
    let mut canvas = Canvas::new(Bounds::default().grown(1), style, u16::MAX.into())?;
    let mut window = Bounds::default();
    for world in frames {
        let world = world?;
        if world.bounds().area() > 0 {
            window = window.hull(frame(&world));
            canvas = Canvas::new(window, style, u16::MAX.into())?;
        }
    }
    Ok(canvas)
}
