//! A page that grows to hold what is drawn on it, so that no label is ever cut off. Lengths are in pixels.

use unicode_width::UnicodeWidthChar;

/// To the right and down.
pub type Spot = [f64; 2];

/// The size of a tick's label and of a legend.
pub const SMALL: f64 = 14.0;
const PADDING: f64 = 14.0;

/// Which part of a text is at its spot.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub words: &'a str,
    /// Raised, after the words.
    pub exponent: &'a str,
    pub size: f64,
    pub anchor: Anchor,
    /// Counterclockwise.
    pub degrees: f64,
}

impl<'a> Text<'a> {
    pub fn new(words: &'a str, anchor: Anchor) -> Self {
        Self { words, exponent: "", size: SMALL, anchor, degrees: 0.0 }
    }
}

/// The reader's font is unknown, so this errs on the wide side of the common ones.
pub fn width_of(words: &str, size: f64) -> f64 {
    let ems = |c: char| match c {
        'i' | 'j' | 'l' | 'f' | 'r' | 't' | 'I' | ' ' | '.' | ',' | '-' | '/' | '(' | ')' => 0.38,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.95,
        'A'..='Z' | '=' | '+' | '<' | '>' | '×' => 0.75,
        _ => 0.62 * c.width().unwrap_or(0) as f64,
    };
    size * words.chars().map(ems).sum::<f64>()
}

#[derive(Default)]
pub struct Page {
    elements: String,
    top_left: Spot,
    bottom_right: Spot,
}

impl Page {
    /// An element that lies within what the page has been told to hold.
    pub fn add(&mut self, element: &str) {
        self.elements.extend([element, "\n"]);
    }

    pub fn hold(&mut self, spot: Spot) {
        self.top_left = [0, 1].map(|axis| self.top_left[axis].min(spot[axis]));
        self.bottom_right = [0, 1].map(|axis| self.bottom_right[axis].max(spot[axis]));
    }

    /// A `polyline` or a `polygon`.
    pub fn shape(&mut self, tag: &str, spots: impl IntoIterator<Item = Spot>, style: &str) {
        let spots: Vec<String> = spots.into_iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        self.add(&format!(r#"<{tag} points="{}" {style}/>"#, spots.join(" ")));
    }

    pub fn line(&mut self, spots: impl IntoIterator<Item = Spot>, color: &str, width: f64) {
        self.shape("polyline", spots, &format!(r#"fill="none" stroke="{color}" stroke-width="{width}""#));
    }

    /// Between two opposite corners.
    pub fn rectangle(&mut self, a: Spot, b: Spot, style: &str) {
        let [(x, width), (y, height)] = [0, 1].map(|axis| (a[axis].min(b[axis]), (a[axis] - b[axis]).abs()));
        self.add(&format!(r#"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" {style}/>"#));
    }

    pub fn circle(&mut self, [x, y]: Spot, radius: f64) {
        self.add(&format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}"/>"#));
    }

    /// What `draw` adds shares some attributes.
    pub fn group(&mut self, attributes: &str, draw: impl FnOnce(&mut Self)) {
        self.add(&format!("<g {attributes}>"));
        draw(self);
        self.add("</g>");
    }

    /// The spot is halfway up the text.
    pub fn text(&mut self, [x, y]: Spot, Text { words, exponent, size, anchor, degrees }: Text<'_>) {
        let width = width_of(words, size) + width_of(exponent, 0.75 * size);
        let (anchor, before) = match anchor {
            Anchor::Start => ("start", 0.0),
            Anchor::Middle => ("middle", width / 2.0),
            Anchor::End => ("end", width),
        };
        let (sin, cos) = degrees.to_radians().sin_cos();
        for along in [-before, width - before] {
            for across in [-size / 2.0, size / 2.0] {
                self.hold([x + along * cos + across * sin, y - along * sin + across * cos]);
            }
        }
        let escaped = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let mut content = escaped(words);
        if !exponent.is_empty() {
            content +=
                &format!(r#"<tspan dy="{:.1}" font-size="{}">{}</tspan>"#, -0.4 * size, 0.75 * size, escaped(exponent));
        }
        let turn =
            if degrees == 0.0 { String::new() } else { format!(r#" transform="rotate({} {x:.1} {y:.1})""#, -degrees) };
        let baseline = y + 0.35 * size;
        self.add(&format!(
            r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size}" text-anchor="{anchor}"{turn}>{content}</text>"#
        ));
    }

    pub fn finish(self) -> String {
        let [left, top] = self.top_left.map(|edge| (PADDING - edge).ceil());
        let [right, bottom] = self.bottom_right.map(|edge| (PADDING + edge).ceil());
        let (width, height, elements) = (left + right, top + bottom, self.elements);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" fill="white"/>
<g transform="translate({left} {top})" font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">
{elements}</g>
</svg>
"#
        )
    }
}
