//! The screens, on ratatui's test back end.

use std::sync::{Arc, Mutex, mpsc};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::style::Color;

use super::dialog::Dialog;
use super::game_screen::{GameScreen, Players};
use super::screen::{Input, Screen};
use super::viewer::Viewer;
use crate::game::{Game, Move, Player, Side, Strategy};
use crate::{Board, Random, Result, World};

struct Session<S> {
    screen: S,
    dialog: Dialog,
    size: (u16, u16),
    has_quit: bool,
}

impl<S: Screen> Session<S> {
    fn new(screen: S, width: u16, height: u16) -> Self {
        let mut session = Self { screen, dialog: Dialog::default(), size: (width, height), has_quit: false };
        session.buffer();
        session
    }

    fn buffer(&mut self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| self.dialog.draw(&mut self.screen, frame)).unwrap().buffer.clone()
    }

    fn text(&mut self) -> String {
        let width = self.size.0.max(1).into();
        self.buffer()
            .content
            .chunks(width)
            .map(|line| line.iter().map(|cell| cell.symbol()).collect::<String>() + "\n")
            .collect()
    }

    #[track_caller]
    fn shows(&mut self, pieces: &[&str]) -> &mut Self {
        let text = self.text();
        pieces.iter().for_each(|piece| assert!(text.contains(piece), "no {piece:?} in:\n{text}"));
        self
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars().map(|c| if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) }) {
            self.has_quit = self.dialog.handle(&mut self.screen, Input::Key(key));
            self.buffer();
        }
        self
    }

    fn click(&mut self, button: MouseButton, column: u16, row: u16) -> &mut Self {
        let mouse = MouseEvent { kind: MouseEventKind::Down(button), column, row, modifiers: KeyModifiers::NONE };
        self.dialog.handle(&mut self.screen, Input::Mouse(mouse));
        self
    }

    /// Lets time pass until the screen has nothing more to do.
    fn rest(&mut self) -> &mut Self {
        while let Some(time) = self.dialog.tick(&mut self.screen) {
            std::thread::sleep(time);
        }
        self
    }
}

fn viewer(text: &str, in_color: bool) -> Session<Viewer> {
    Session::new(Viewer::new(text.parse().unwrap(), in_color), 70, 20)
}

#[test]
fn the_viewer_steps_both_ways_and_finds_the_period() {
    let mut session = viewer("-----\n-----\n-XXX-\n-----\n-----", true);
    session.rest().shows(&["░ ·██><██ ·░", "generation 0  population 3  period 2", "paused 30/s  classic  B3/S23"]);
    session.keys("n").shows(&["░ · ·██ · ·░", "generation 1"]);
    session.keys("bb").shows(&["generation 0", "nothing earlier"]);
    session.keys("ww+ ").shows(&["running 60/s  mirror"]);
    assert!(session.dialog.tick(&mut session.screen).is_some());
    session.keys(" ").shows(&["generation 1"]).keys("?").shows(&["zoom in, out"]);
}

#[test]
fn colors_are_told_apart_at_every_zoom_without_color() {
    let mut session = viewer("XXOO----OOOO\nXOXO----OOOO", false);
    session.shows(&["████()()", "██()██()"]).keys("Z").shows(&["█ōȯ8"]).keys("Z").shows(&["⠛"]);
    let buffer = session.buffer();
    assert!(buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    assert_eq!(
        buffer.content.iter().filter(|cell| cell.modifier.contains(ratatui::style::Modifier::UNDERLINED)).count(),
        3
    );
}

#[test]
fn any_state_can_be_picked_and_drawn() {
    const WIRES: &str = "x = 5, y = 1, rule = WireWorld:P5,1\nAB!";
    let mut session = viewer(WIRES, false);
    session.shows(&[" X O · · ·", "pen X"]).keys("3d").shows(&[" X O 3 · ·", "pen 3"]);
    session.keys("l]\nl[[d").shows(&[" X O 3 X O", "pen O"]).keys("d4").shows(&[" X O 3 X ·", "no state 4"]);

    let buffer = viewer("x = 3, y = 1, rule = WireWorld\nABC!\n@COLORS\n3 255 0 0", true).buffer();
    // 196 is pure red among a terminal's 256 colors.
    assert_eq!(buffer.content.iter().filter(|cell| cell.fg == Color::Indexed(196)).count(), 2);
}

#[test]
fn a_drawing_is_not_lost_without_a_question() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("drawn.map");
    let mut session = viewer("---\n---\n---", true);
    session.keys("xko").click(MouseButton::Left, 36, 9).click(MouseButton::Left, 0, 0).shows(&["off the board"]);
    assert!(!session.dialog.interrupt(&session.screen));
    assert!(!session.keys("nq").shows(&["not saved"]).has_quit);
    session.keys(&format!("s{}\n", path.display())).shows(&["Saved as"]);
    assert_eq!(World::load(&path).unwrap().to_string(), "-O-\n-X-\n--X");
    session.keys(&format!("s{}\n", path.display())).shows(&["Overwrite it?"]).keys("n");
    session
        .keys(&format!("ws{}\ny", path.display()))
        .shows(&["Saved. The map format keeps the cells but not the boundary"]);
    assert!(session.keys("q").has_quit);
}

/// Plays the moves that it is sent, and thinks until one comes.
struct Held(Arc<Mutex<mpsc::Receiver<&'static str>>>);

impl Strategy for Held {
    fn choose(&mut self, _: &Game) -> Result<Move> {
        self.0.lock().unwrap().recv().map_err(|_| crate::Error::Interrupted)?.parse()
    }
}

fn game(width: u16, height: u16) -> (Session<GameScreen>, mpsc::Sender<&'static str>) {
    let (release, held) = mpsc::channel();
    let held = Arc::new(Mutex::new(held));
    let player = Player::new("held", move || Held(held.clone()));
    let mut game = Game::new(&Board::opening(), Side::X).unwrap();
    game.set_player(Side::O, "held");
    let players = Players { opponent: Some(player.clone()), adviser: player, random: Random::new(1) };
    (Session::new(GameScreen::new(game, Some(players), None, true), width, height), release)
}

#[test]
fn a_game_takes_moves_by_key_and_mouse_and_stays_alive_while_the_computer_thinks() {
    let (mut session, release) = game(80, 24);
    session.shows(&["Turn 0   X 18 (person)   O 18 (held)", "Add an X", "next generation"]);
    session.click(MouseButton::Left, 3, 2).shows(&["1 1 already holds an X"]);
    // The counts are the oracle's: see `tests/suite/game.rs`.
    session.keys("jjjjjjjlllllll\nkkkkkkklllllll").shows(&["[X]", "Remove an O", "next: X 10, O 16"]);
    session.click(MouseButton::Left, 46, 2);
    session.dialog.tick(&mut session.screen);
    session
        .shows(&["held is thinking", "X played: add 8 8 remove 1 15"])
        .keys("?")
        .shows(&["a hint"])
        .keys("?\n")
        .shows(&["not your turn"]);
    release.send("add 5 12 remove 1 1").unwrap();
    session.rest().shows(&["Turn 2", "O played: add 5 12 remove 1 1"]);
    release.send("add 4 4 remove 1 12").unwrap();
    session
        .keys("t")
        .rest()
        .shows(&["Hint: add 4 4 remove 1 12", "?O?"])
        .keys("Ru")
        .shows(&["Turn 2", "Add an X"])
        .keys("u")
        .shows(&["Turn 0"])
        .keys("R")
        .shows(&["O wins: X resigns"]);
}

#[test]
fn a_replay_steps_through_its_turns() {
    let mut game = Game::new(&"XX-O-".parse().unwrap(), Side::X).unwrap();
    game.play("add 1 3 remove 1 4".parse().unwrap()).unwrap();
    let mut session = Session::new(GameScreen::new(game, None, None, true), 80, 24);
    session
        .shows(&["Turn 0 of 1", " X  X  ·  O  · "])
        .keys("n")
        .shows(&["X wins", " ·  X +·+-·- · "])
        .keys("b")
        .shows(&["Turn 0 of 1"]);
}

#[test]
fn an_analyzed_replay_finds_the_mistake_and_marks_the_better_move() {
    let start = "XX------OO\nXX-------O\n----------\n----------\n-----O----".parse().unwrap();
    let mut game = Game::new(&start, Side::X).unwrap();
    game.play("add 5 1 remove 5 6".parse().unwrap()).unwrap();
    let review = game.review(crate::Budget::Work(20_000), &mut |_, _| ()).unwrap();
    let mut session = Session::new(GameScreen::new(game, None, None, true).with_review(review), 80, 24);
    let remarks =
        ["X plays next: add 5 1 remove 5 6", "a blunder", "(wins in 1), marked ?", "[·] ·  ·  ·  · [O]", "?O?"];
    session.shows(&remarks).keys("m").shows(&["no later mistake"]).keys("nM").shows(&remarks);
}

#[test]
fn a_window_of_any_size_does_no_harm() {
    for size in
        [0, 1, 2, 3, 4, 5, 9, 30].into_iter().flat_map(|width| [0, 1, 2, 4, 5, 6, 7, 8].map(|height| (width, height)))
    {
        let mut watching = Session::new(Viewer::new("bo$2bo$3o!".parse().unwrap(), true), size.0, size.1);
        watching.keys(&format!("nxHJ{}LK{}fw?qs", "Z".repeat(50), "z".repeat(3))).click(MouseButton::Left, 0, 0).size =
            (80, 24);
        watching.shows(&["generation 1"]);
        let (mut playing, _) = game(size.0, size.1);
        playing.keys("jjjjjjjjjlllllllllll?q").click(MouseButton::Left, 3, 2).size = (80, 24);
        playing.shows(&["Turn 0", " 15 "]);
    }
}

#[test]
fn a_key_typed_with_altgr_is_no_control_key() {
    let (control, alt) = (KeyModifiers::CONTROL, KeyModifiers::ALT);
    assert_eq!(
        [control, control | KeyModifiers::SHIFT, control | alt, alt].map(super::event_loop::is_control),
        [true, true, false, false]
    );
}

#[test]
fn a_doubled_step_reaches_a_far_generation_and_comes_back() {
    let gun: crate::Pattern = "gosper glider gun".parse().unwrap();
    // At a multiple of 30, the gun has its own 36 cells and a glider for each 30.
    let start = gun.after(30 - (1 << 40) % 30).unwrap();
    let mut session = Session::new(Viewer::new(start.into(), false), 100, 20);
    session.keys(&">".repeat(41)).keys("<n").rest().keys("f");
    session.shows(&["generation 1099511627790  population 183251938001", "step 2^40", "braille 1:"]);
    assert!(session.text().chars().filter(|c| ('\u{2801}'..='\u{28ff}').contains(c)).count() > 8);
    session.keys("x").shows(&["too many to list"]).keys("b").rest().shows(&["generation 14 "]);
}

#[test]
fn a_step_that_would_never_end_can_be_stopped() {
    let seeds: World = "x = 3, y = 2, rule = B2/S\n2o$obo!".parse().unwrap();
    let mut session = Session::new(Viewer::new(seeds, false), 100, 20);
    session.keys(&">".repeat(30)).keys("n ").rest().shows(&["generation 0 ", "paused"]);
}
