//! What is around a chart's data: the axes with their labels, the title and the legend.

use super::axis::{Axis, Tick};
use super::plot::Chart;
use super::svg::{Anchor, Page, SMALL, Spot, Text};
use crate::lab::print::one_line;

const INK: &str = "#333333";
const GRID: &str = "#ebebeb";
const TICK: f64 = 5.0;
/// From an axis to the labels of its ticks.
const GAP: f64 = 9.0;
const LEGEND_LINE: f64 = 20.0;

/// A page with two axes, whose top left corner is at the origin.
pub struct Frame {
    pub page: Page,
    pub x: Axis,
    pub y: Axis,
    legend_lines: u32,
}

impl Frame {
    /// With the grid drawn, which goes under the data.
    pub fn new(x: Axis, y: Axis) -> Self {
        let mut page = Page::default();
        for across in x.ticks.iter().filter(|_| x.has_grid).map(|tick| x.offset(tick.value)) {
            page.line([[across, 0.0], [across, y.length]], GRID, 1.0);
        }
        for down in y.ticks.iter().filter(|_| y.has_grid).map(|tick| y.length - y.offset(tick.value)) {
            page.line([[0.0, down], [x.length, down]], GRID, 1.0);
        }
        page.hold([x.length, y.length]);
        Self { page, x, y, legend_lines: 0 }
    }

    /// Where a point is, or the nearest place within the axes.
    pub fn spot(&self, x: f64, y: f64) -> Spot {
        [self.x.offset(x), self.y.length - self.y.offset(y)]
    }

    /// Adds a line to the legend, which has a margin of its own where it can hide no data. It returns the left and
    /// the right end of the room for a sample of the mark.
    pub fn explain(&mut self, words: &str, exponent: &str) -> [Spot; 2] {
        let (left, down) = (self.x.length + 16.0, LEGEND_LINE * (f64::from(self.legend_lines) + 0.5));
        self.legend_lines += 1;
        self.page.text([left + 30.0, down], Text { exponent, ..Text::new(words, Anchor::Start) });
        [[left, down], [left + 22.0, down]]
    }

    /// Draws the ticks and the title of an upright axis, on its left for a `side` of -1 or on its right for 1.
    pub fn upright_axis(page: &mut Page, axis: &Axis, across: f64, side: f64, title: &str) {
        let down = |value: f64| axis.length - axis.offset(value);
        for (value, length) in marks(axis) {
            page.line([[across, down(value)], [across + side * length, down(value)]], INK, 1.0);
        }
        let anchor = if side < 0.0 { Anchor::End } else { Anchor::Start };
        for Tick { value, label } in &axis.ticks {
            page.text([across + side * GAP, down(*value)], Text::new(label, anchor));
        }
        let middle = [across + side * (GAP + axis.label_width() + 18.0), axis.length / 2.0];
        page.text(middle, Text { size: 16.0, degrees: 90.0, ..Text::new(&one_line(title), Anchor::Middle) });
    }

    /// The SVG, with the axes and the titles over the data.
    pub fn finish(self, chart: &Chart) -> String {
        let Self { mut page, x, y, .. } = self;
        let bottom = y.length;
        page.line([[0.0, 0.0], [0.0, bottom], [x.length, bottom]], INK, 1.0);
        Self::upright_axis(&mut page, &y, 0.0, -1.0, &chart.y_label);

        for (value, length) in marks(&x) {
            page.line([[x.offset(value), bottom], [x.offset(value), bottom + length]], INK, 1.0);
        }
        let (anchor, degrees) = if x.is_slanted { (Anchor::End, 45.0) } else { (Anchor::Middle, 0.0) };
        for Tick { value, label } in &x.ticks {
            page.text([x.offset(*value), bottom + GAP + 6.0], Text { degrees, ..Text::new(label, anchor) });
        }
        let depth = GAP + SMALL + x.label_width() * f64::to_radians(degrees).sin();
        for (words, down, size) in [(&chart.x_label, bottom + depth + 18.0, 16.0), (&chart.title, -24.0, 19.0)] {
            if !words.is_empty() {
                page.text([x.length / 2.0, down], Text { size, ..Text::new(&one_line(words), Anchor::Middle) });
            }
        }
        page.finish()
    }
}

/// The value and the length of each tick.
fn marks(axis: &Axis) -> impl Iterator<Item = (f64, f64)> {
    axis.ticks.iter().map(|tick| (tick.value, TICK)).chain(axis.minor_ticks.iter().map(|&value| (value, 0.6 * TICK)))
}
