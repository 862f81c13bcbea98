//! What a chart shows, before it is drawn.

#[derive(Clone, Debug)]
pub struct Chart {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub(super) plot: Plot,
}

impl Chart {
    pub(super) fn new(x: &str, y: &str, plot: Plot) -> Self {
        Self { title: String::new(), x_label: x.to_owned(), y_label: y.to_owned(), plot }
    }
}

#[derive(Clone, Debug)]
pub enum Plot {
    /// With `categories`, each x is an index into them.
    Lines {
        lines: Vec<Line>,
        categories: Vec<String>,
    },
    Bars(Vec<Bar>),
    Heat {
        xs: Vec<String>,
        ys: Vec<String>,
        tiles: Vec<Tile>,
        legend: String,
    },
}

#[derive(Clone, Debug)]
pub struct Line {
    pub name: Option<String>,
    pub points: Vec<Point>,
}

/// A mean, and the ends of its 95% interval.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Bar {
    pub left: f64,
    pub right: f64,
    pub height: f64,
}

/// The value at one column and row of a heat map.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub x: usize,
    pub y: usize,
    pub value: f64,
}
