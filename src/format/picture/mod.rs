//! Pictures of worlds. They are written only, never read.

mod canvas;
mod overview;
mod raster;
mod save;
mod svg;

pub use canvas::Style;
pub use save::{animate, animate_run, is_picture, save};
