//! SVG, in which a square is one unit and each live cell is one line of text.

use std::io::{self, Write};

use super::{COLORS, Canvas, DETAILED};
use crate::grid::Word;
use crate::{Bounds, Cell, World};

pub fn write(world: &World, canvas: Canvas, out: &mut dyn Write) -> io::Result<()> {
    let Bounds { top, left, rows, cols } = canvas.window;
    let [paper, lines, x, o] = COLORS.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
    let (width, height, is_detailed) = (canvas.width(), canvas.height(), canvas.cell >= DETAILED);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {cols} {rows}">"#
    )?;
    writeln!(out, r#"<rect width="{cols}" height="{rows}" fill="{paper}"/>"#)?;
    for (wanted, color) in [(Cell::X, x), (Cell::O, o)] {
        let hole = if wanted == Cell::O && is_detailed { "m.28.28h.44v.44h-.44z" } else { "" };
        writeln!(out, r#"<g id="{wanted}" fill="{color}" fill-rule="evenodd">"#)?;
        for (row, col, _) in world.words(canvas.window).flat_map(Word::cells).filter(|&(_, _, cell)| cell == wanted) {
            writeln!(out, r#"<path d="M{} {}h1v1h-1z{hole}"/>"#, col - left, row - top)?;
        }
        writeln!(out, "</g>")?;
    }
    if is_detailed {
        write!(out, r#"<path stroke="{lines}" stroke-width="{:.3}" d=""#, 1.0 / f64::from(canvas.cell))?;
        (0..=rows).try_for_each(|row| write!(out, "M0 {row}h{cols}"))?;
        (0..=cols).try_for_each(|col| write!(out, "M{col} 0v{rows}"))?;
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</svg>")
}
