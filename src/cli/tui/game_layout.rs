//! Drawing a game: the board with its marks, the preview beside it, and the lines below.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Modifier, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::glyphs::Glyphs;
use crate::Cell;
use crate::game::{Move, Position, Reviewed, Side, Square};
use crate::grid::Palette;

/// Characters for the row numbers, for a square of the board with its marks, and for one of the preview.
const MARGIN: u16 = 3;
const SQUARE: u16 = 3;
const SMALL_SQUARE: u16 = 2;

/// All that there is to show.
pub struct Scene<'a> {
    pub position: &'a Position,
    pub players: [&'a str; 2],
    pub preview: Option<Position>,
    pub cursor: Square,
    pub is_choosing: bool,
    pub add: Option<Square>,
    pub hint: Option<Move>,
    /// The move that led here, and whose it was.
    pub last: Option<(Side, Move)>,
    /// What is thought of the move that comes next.
    pub reviewed: Option<Reviewed>,
    pub prompt: String,
    pub in_color: bool,
}

impl Scene<'_> {
    /// The brackets around a square.
    fn marks(&self, square: Square) -> (char, char) {
        let last = self.last.map(|(_, choice)| choice);
        let has = |choice: Move| choice.add == Some(square) || choice.remove == square;
        if self.add == Some(square) || self.reviewed.is_some_and(|turn| has(turn.played.choice)) {
            ('[', ']')
        } else if self.hint.or(self.reviewed.map(|turn| turn.best.choice)).is_some_and(has) {
            ('?', '?')
        } else if last.is_some_and(|choice| choice.add == Some(square)) {
            ('+', '+')
        } else if last.is_some_and(|choice| choice.remove == square) {
            ('-', '-')
        } else {
            (' ', ' ')
        }
    }

    fn glyph(&self, cell: Cell) -> (char, Style) {
        Glyphs { palette: &Palette::TWO_COLORS, in_color: self.in_color }.letter(cell.into())
    }
}

fn remarks<'a>(reviewed: Reviewed) -> [Line<'a>; 2] {
    let Reviewed { side, played, best, .. } = reviewed;
    let next = format!("{side} plays next: {played}, marked [ ]");
    let better = if best.choice == played.choice {
        "Nothing better was found.".to_owned()
    } else {
        format!("Better: {best}, marked ?")
    };
    [
        reviewed.fault().map_or(Line::from(next.clone()), |fault| Line::from(format!("{next}: a {fault}")).bold()),
        better.into(),
    ]
}

/// The first of `len` rows or columns to show: as near to the old `first` as keeps the cursor among those `shown`.
fn scrolled(first: usize, cursor: usize, shown: usize, len: usize) -> usize {
    first.min(cursor).max((cursor + 1).saturating_sub(shown)).min(len - shown)
}

/// Where the board was last drawn, which the mouse needs to know.
#[derive(Default)]
pub struct BoardView {
    area: Rect,
    /// The square at the top left. A board that does not fit scrolls with the cursor.
    first: Square,
}

impl BoardView {
    pub fn square_at(&self, x: u16, y: u16) -> Option<Square> {
        let square =
            || (self.first.0 + usize::from(y - self.area.y), self.first.1 + usize::from((x - self.area.x) / SQUARE));
        self.area.contains((x, y).into()).then(square)
    }

    pub fn draw(&mut self, scene: &Scene<'_>, frame: &mut Frame<'_>) {
        let (rows, cols) = scene.position.size();
        let [title, boards, notes, _] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Max(rows as u16 + 1),
            Constraint::Length(if scene.reviewed.is_some() { 4 } else { 3 }),
            Constraint::Min(1),
        ])
        .areas(frame.area());
        let shown_rows = boards.height.saturating_sub(1);
        let shown_cols = (boards.width.saturating_sub(MARGIN + 2) / (SQUARE + SMALL_SQUARE)).min(cols as u16);
        self.first.0 = scrolled(self.first.0, scene.cursor.0, shown_rows.into(), rows);
        self.first.1 = scrolled(self.first.1, scene.cursor.1, shown_cols.into(), cols);
        self.area = Rect::new(boards.x + MARGIN, boards.y + 1, shown_cols * SQUARE, shown_rows);
        if !self.area.is_empty() {
            self.draw_boards(scene, frame.buffer_mut());
        }

        let counts = |position: &Position| {
            [Side::X, Side::O].map(|side| if side == position.side() { position.mine() } else { position.theirs() })
        };
        let [xs, os] = counts(scene.position);
        let [x, o] = scene.players;
        let next =
            scene.preview.as_ref().map(counts).map(|[xs, os]| format!("   next: X {xs}, O {os}")).unwrap_or_default();
        frame.render_widget(
            Line::from(format!("Turn {}   X {xs} ({x})   O {os} ({o}){next}", scene.position.turn())).bold(),
            title,
        );
        let last =
            scene.last.map(|(side, choice)| format!("{side} played: {choice} (marked + and -)")).unwrap_or_default();
        let mut lines = vec![Line::from(scene.prompt.as_str()).bold(), last.into()];
        lines.extend(scene.hint.map(|choice| format!("Hint: {choice} (marked ?)").into()));
        lines.extend(scene.reviewed.into_iter().flat_map(remarks));
        frame.render_widget(Paragraph::new(lines), notes);
    }

    fn draw_boards(&self, scene: &Scene<'_>, buffer: &mut Buffer) {
        let area = self.area;
        let dim = Style::new().add_modifier(Modifier::DIM);
        let beside = area.right() + 2;
        let cols = area.width / SQUARE;
        if scene.preview.is_some() {
            buffer.set_stringn(beside, area.y - 1, "next generation", (cols * SMALL_SQUARE).into(), dim);
        }
        for (y, x) in (0..area.height).flat_map(|y| (0..cols).map(move |x| (y, x))) {
            let square = (self.first.0 + usize::from(y), self.first.1 + usize::from(x));
            buffer.set_string(area.x - MARGIN, area.y + y, format!("{:>3}", square.0 + 1), dim);
            buffer.set_string(area.x + x * SQUARE, area.y - 1, format!("{:>2}", (square.1 + 1) % 100), dim);
            let cell = if scene.add == Some(square) {
                scene.position.side().cell()
            } else {
                scene.position.get(square).unwrap_or_default()
            };
            let (open, close) = scene.marks(square);
            let (symbol, mut style) = scene.glyph(cell);
            if open != ' ' {
                style = style.remove_modifier(Modifier::DIM);
            }
            if scene.is_choosing && square == scene.cursor {
                style = style.remove_modifier(Modifier::DIM).add_modifier(Modifier::REVERSED);
            }
            buffer.set_string(area.x + x * SQUARE, area.y + y, format!("{open}{symbol}{close}"), style);
            if let Some(preview) = &scene.preview {
                let (symbol, style) = scene.glyph(preview.get(square).unwrap_or_default());
                buffer.set_string(beside + x * SMALL_SQUARE, area.y + y, symbol.to_string(), style);
            }
        }
    }
}
