//! Watching a world, and drawing on it.

use std::path::Path;
use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Constraint, Layout, Position};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Sparkline;

use super::camera::Camera;
use super::screen::{Input, Screen};
use super::timeline::Timeline;
use crate::error::invalid;
use crate::format::picture;
use crate::grid::State;
use crate::{Boundary, Format, Result, World, limits};

/// Steps a second.
const SPEEDS: [u32; 12] = [1, 2, 5, 10, 30, 60, 150, 300, 900, 3000, 9000, 30_000];
const FRAMES_PER_SECOND: u32 = 30;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);
/// The power of two of the longest step.
const MAX_STEP: u32 = limits::GENERATION.ilog2();

pub struct Viewer {
    timeline: Timeline,
    camera: Camera,
    cursor: (i64, i64),
    /// When the next frame is due, if it is running.
    due: Option<Instant>,
    speed: usize,
    /// The generations in one step, as a power of two.
    step: u32,
    /// The most steps that fit into a frame, as far as has been seen.
    steps_per_frame: u64,
    /// The state that has been picked to draw with.
    pen: State,
    /// What the mouse is painting while its button is down.
    brush: State,
    is_unsaved: bool,
    in_color: bool,
}

impl Viewer {
    pub fn new(world: World, in_color: bool) -> Self {
        Self {
            timeline: Timeline::new(world),
            camera: Camera::default(),
            cursor: (0, 0),
            due: None,
            speed: 4,
            step: 0,
            steps_per_frame: 1,
            pen: State::X,
            brush: State::X,
            is_unsaved: false,
            in_color,
        }
    }

    pub fn into_world(self) -> World {
        self.timeline.world
    }

    fn fit(&mut self) {
        self.camera.fit(self.timeline.world.bounds());
        self.cursor = self.camera.center;
    }

    /// Moves the cursor by so many glyphs, or squares where those can be seen. The view follows.
    fn move_cursor(&mut self, down: i64, right: i64) {
        let (rows, cols) = if self.camera.zoom <= 2 { (1, 1) } else { self.camera.stride() };
        self.cursor = (self.cursor.0 + down * rows, self.cursor.1 + right * cols);
        if !self.camera.window().contains(self.cursor.0, self.cursor.1) {
            self.camera.look_at(self.cursor);
            self.cursor = self.camera.center;
        }
    }

    fn pan(&mut self, down: i64, right: i64) {
        let window = self.camera.window();
        let (row, col) = self.camera.center;
        self.camera.look_at((row + down * window.rows / 4, col + right * window.cols / 4));
        self.cursor = self.camera.center;
    }

    fn zoom(&mut self, steps: i32) {
        self.camera.zoom_by(steps);
        self.camera.look_at(self.cursor);
    }

    /// What a click or a key for `state` should leave at the cursor: that, or nothing if it is already there.
    fn toggled(&self, state: State) -> State {
        if self.timeline.world.state(self.cursor.0, self.cursor.1) == Some(state.0) { State::EMPTY } else { state }
    }

    /// Picks the live state so many after the pen's, going round.
    fn turn_pen(&mut self, by: i64) {
        let live = self.timeline.world.rule().palette().live().count() as i64;
        self.pen = State(1 + (i64::from(self.pen.0) - 1 + by).rem_euclid(live) as u8);
    }

    fn pick(&mut self, state: State) -> Result<()> {
        if state.index() >= self.timeline.world.rule().palette().states() {
            return Err(invalid!("The rule has no state {}.", state.0));
        }
        self.pen = state;
        Ok(())
    }

    fn paint(&mut self, state: State) -> Result<()> {
        let (row, col) = self.cursor;
        let mut world = self.timeline.world.clone();
        if world.get(row, col).is_none() {
            return Err(invalid!("That is off the board."));
        }
        world.set_state(row, col, state.0)?;
        self.timeline.restart(world);
        self.is_unsaved = true;
        Ok(())
    }

    fn change_boundary(&mut self) -> Result<()> {
        let world = self.timeline.world.clone();
        let old = world.boundary();
        self.timeline.restart(world.with_boundary(match old {
            Some(Boundary::Classic) => Boundary::Doughnut,
            Some(Boundary::Doughnut) => Boundary::Mirror,
            _ => Boundary::Classic,
        })?);
        if old.is_none() {
            self.fit();
        }
        Ok(())
    }

    fn press(&mut self, key: KeyCode) -> Result<()> {
        use KeyCode::{Char, Down, Enter, Left, Right, Up};
        match key {
            Char(' ') if self.due.is_some() || self.timeline.journey.is_some() => {
                self.due = None;
                self.timeline.journey = None;
            }
            Char(' ') => self.due = Some(Instant::now()),
            Char('n' | '.') => {
                self.due = None;
                self.timeline.step(1 << self.step)?;
                self.timeline.travel(FRAME)?;
            }
            Char('b' | ',') => {
                self.due = None;
                self.timeline.step_back(1 << self.step)?;
                self.timeline.travel(FRAME)?;
            }
            Char('>') => self.step = (self.step + 1).min(MAX_STEP),
            Char('<') => self.step = self.step.saturating_sub(1),
            Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Char('-') => self.speed = self.speed.saturating_sub(1),
            Up | Char('k') => self.move_cursor(-1, 0),
            Down | Char('j') => self.move_cursor(1, 0),
            Left | Char('h') => self.move_cursor(0, -1),
            Right | Char('l') => self.move_cursor(0, 1),
            Char('K') => self.pan(-1, 0),
            Char('J') => self.pan(1, 0),
            Char('H') => self.pan(0, -1),
            Char('L') => self.pan(0, 1),
            Char('z') => self.zoom(-1),
            Char('Z') => self.zoom(1),
            Char('f') => self.fit(),
            Char('x') => self.paint(self.toggled(State::X))?,
            Char('o') => self.paint(self.toggled(State::O))?,
            Char('d') | Enter => self.paint(self.toggled(self.pen))?,
            Char(']') => self.turn_pen(1),
            Char('[') => self.turn_pen(-1),
            Char(digit @ '1'..='9') => self.pick(State(digit as u8 - b'0'))?,
            Char('w') => self.change_boundary()?,
            _ => {}
        }
        Ok(())
    }

    fn point(&mut self, mouse: MouseEvent) -> Result<()> {
        use MouseEventKind::{Down, Drag, ScrollDown, ScrollUp};
        let Some(square) = self.camera.square_at(Position::new(mouse.column, mouse.row)) else { return Ok(()) };
        if matches!(mouse.kind, Down(_) | Drag(_) | ScrollUp | ScrollDown) {
            self.cursor = square;
        }
        match mouse.kind {
            ScrollUp => self.zoom(-1),
            ScrollDown => self.zoom(1),
            Down(MouseButton::Middle) => self.zoom(0),
            // Farther out, a click could not say which square it meant.
            Down(_) if self.camera.zoom > 0 => self.zoom(-1),
            Down(button) => {
                self.brush = self.toggled(if button == MouseButton::Right { State::O } else { self.pen });
                self.paint(self.brush)?;
            }
            Drag(MouseButton::Left | MouseButton::Right) if self.camera.zoom == 0 => self.paint(self.brush)?,
            _ => {}
        }
        Ok(())
    }

    /// Does a frame's share of stepping.
    fn run(&mut self) -> Result<()> {
        let began = Instant::now();
        let Some(due) = self.due.filter(|&due| due <= began && self.timeline.journey.is_none()) else {
            return self.timeline.travel(FRAME);
        };
        let speed = SPEEDS[self.speed];
        let steps = u64::from(speed / FRAMES_PER_SECOND).clamp(1, self.steps_per_frame);
        self.timeline.step(steps.saturating_mul(1 << self.step))?;
        self.timeline.travel(FRAME)?;
        self.steps_per_frame = if began.elapsed() < FRAME / 2 { 2 * steps } else { (steps * 3 / 4).max(1) };
        self.due = Some((due + Duration::from_secs(1) / speed.min(FRAMES_PER_SECOND)).max(began));
        Ok(())
    }

    fn status(&self) -> [String; 2] {
        let world = &self.timeline.world;
        let period = self.timeline.period().map(|period| format!("  period {period}")).unwrap_or_default();
        let step = if self.step > 0 { format!("  step 2^{}", self.step) } else { String::new() };
        let pace = match &self.timeline.journey {
            Some(journey) if journey.is_slow() => {
                format!("at {} of {}, space stops{step}", journey.generation(), journey.target)
            }
            _ => format!("{} {}/s{step}", if self.due.is_some() { "running" } else { "paused" }, SPEEDS[self.speed]),
        };
        let boundary = world.boundary().map_or("unbounded".to_owned(), |boundary| boundary.to_string());
        let rule = world.rule();
        let (row, col) = (self.cursor.0 + 1, self.cursor.1 + 1);
        let palette = rule.palette();
        let has_choice = self.pen != State::X || palette.states() > 3 || palette.names().is_some();
        let pen = if has_choice { format!("  pen {:.16}", palette.name(self.pen)) } else { String::new() };
        [
            format!("generation {}  population {}{period}{pen} ", world.generation(), self.timeline.population()),
            format!("{pace}  {boundary}  {rule:.24}  {}  at {row} {col}", self.camera.scale()),
        ]
    }
}

impl Screen for Viewer {
    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("space", "run or pause"),
            ("n  b", "one step on, or back"),
            (">  <", "double or halve the generations in a step"),
            ("+  -", "faster, slower"),
            ("arrows, hjkl", "move the cursor"),
            ("HJKL", "pan"),
            ("z  Z, wheel", "zoom in, out"),
            ("f", "fit everything in"),
            ("x  o", "draw or erase an X, an O"),
            ("1-9  [  ]", "pick the pen's state"),
            ("d, Enter", "draw or erase with the pen"),
            ("click, drag", "pen (left) or O (right), or zoom in"),
            ("w", "change the boundary"),
        ]
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        let [field, counts, settings, _] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(1),
            Constraint::Length(1),
        ])
        .areas(frame.area());
        let is_first_frame = self.camera.area.is_empty();
        self.camera.area = field;
        if is_first_frame {
            self.fit();
        }
        self.camera.draw(&self.timeline.world, self.cursor, self.in_color, frame.buffer_mut());
        let [first, second] = self.status();
        let [numbers, spark] =
            Layout::horizontal([Constraint::Length(first.len().next_multiple_of(8) as u16), Constraint::Fill(1)])
                .areas(counts);
        let recent =
            self.timeline.populations.iter().rev().take(spark.width.into()).rev().map(|&(_, population)| population);
        // Measured from the lowest, or a large population would look flat.
        let (lowest, highest) = (recent.clone().min().unwrap_or(0), recent.clone().max().unwrap_or(0));
        let bars = recent.map(|population| 1 + (7 * (population - lowest) / (highest - lowest).max(1)) as u64);
        frame.render_widget(Line::from(first).bold(), numbers);
        frame.render_widget(Sparkline::default().data(bars).max(8), spark);
        frame.render_widget(Line::from(second), settings);
    }

    fn handle(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Key(key) => self.press(key),
            Input::Mouse(mouse) => self.point(mouse),
        }
    }

    fn tick(&mut self) -> Result<Option<Duration>> {
        self.run().inspect_err(|_| self.due = None)?;
        if self.timeline.journey.is_some() {
            return Ok(Some(Duration::ZERO));
        }
        let searching = self.timeline.keep_searching().then_some(2 * FRAME);
        Ok(self.due.map(|due| due.saturating_duration_since(Instant::now())).or(searching))
    }

    fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    fn file_name(&self) -> String {
        if self.timeline.world.as_tree().is_some() { "world.mc" } else { "world.rle" }.to_owned()
    }

    fn save(&mut self, path: &Path) -> Result<Option<String>> {
        self.timeline.world.save(path)?;
        // A picture cannot be opened again.
        self.is_unsaved &= picture::is_picture(path);
        Ok(Format::of(path)?.and_then(|format| self.timeline.world.left_out(format)))
    }
}
