//! SVG, in which a square is one unit and each live cell is one line of text.

use std::io::{self, Write};

use super::canvas::{Canvas, line_color};
use crate::grid::{Palette, State, ones};
use crate::{Bounds, World};

pub fn write(world: &World, canvas: Canvas, out: &mut dyn Write) -> io::Result<()> {
    let Bounds { top, left, rows, cols } = canvas.window;
    let palette = world.rule().palette();
    let paper = Palette::hex(palette.color(State::EMPTY));
    let (width, height) = (canvas.width(), canvas.height());
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {cols} {rows}">"#
    )?;
    writeln!(out, r#"<rect width="{cols}" height="{rows}" fill="{paper}"/>"#)?;
    for wanted in palette.live() {
        let hole = if palette.is_hollow(wanted) && canvas.is_detailed() { "m.28.28h.44v.44h-.44z" } else { "" };
        writeln!(
            out,
            r#"<g id="{}" fill="{}" fill-rule="evenodd">"#,
            palette.symbol(wanted),
            Palette::hex(palette.color(wanted))
        )?;
        for word in world.words(canvas.window) {
            for bit in ones(word.squares_of(wanted)) {
                writeln!(out, r#"<path d="M{} {}h1v1h-1z{hole}"/>"#, word.col(bit) - left, word.row - top)?;
            }
        }
        writeln!(out, "</g>")?;
    }
    if canvas.is_detailed() {
        let lines = Palette::hex(line_color(&palette));
        write!(out, r#"<path stroke="{lines}" stroke-width="{:.3}" d=""#, 1.0 / f64::from(canvas.cell_size))?;
        (0..=rows).try_for_each(|row| write!(out, "M0 {row}h{cols}"))?;
        (0..=cols).try_for_each(|col| write!(out, "M{col} 0v{rows}"))?;
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</svg>")
}
