//! The full-screen game, and replays. The rules are the referee's; this only gathers moves for it.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEventKind};

use super::game_layout::{BoardView, Scene};
use super::screen::{Input, Screen};
use crate::error::invalid;
use crate::format::picture;
use crate::game::{Game, Move, Player, Position, Reviewed, Side, Square, Strategy};
use crate::{Budget, Cell, Random, Result, parallel};

/// The programs in a game.
pub struct Players {
    /// `None` when two people play.
    pub opponent: Option<Player>,
    /// Gives hints.
    pub adviser: Player,
    pub random: Random,
}

/// What a thinking thread returns: the move, and the strategy for its next one.
struct Answer {
    strategy: Box<dyn Strategy + Send>,
    choice: Result<Move>,
}

pub struct GameScreen {
    game: Game,
    /// `None` in a replay.
    players: Option<Players>,
    /// The opponent between its moves, with what it remembers.
    opponent: Option<Box<dyn Strategy + Send>>,
    /// A move or a hint that is being worked out. Dropping this abandons it.
    thinking: Option<JoinHandle<Answer>>,
    /// The turn on the screen, which is an earlier one while looking back.
    shown: usize,
    cursor: Square,
    /// The first half of the move that is being chosen.
    add: Option<Square>,
    hint: Option<Move>,
    /// In an analyzed replay, what is thought of each turn.
    review: Vec<Reviewed>,
    view: BoardView,
    is_unsaved: bool,
    /// The file that is saved after every change, so that nothing is lost however the program ends.
    record: Option<PathBuf>,
    in_color: bool,
}

impl GameScreen {
    pub fn new(game: Game, players: Option<Players>, record: Option<PathBuf>, in_color: bool) -> Self {
        let (rows, cols) = game.position().size();
        Self {
            shown: if players.is_some() { game.played().len() } else { 0 },
            game,
            players,
            opponent: None,
            thinking: None,
            cursor: (rows / 2, cols / 2),
            add: None,
            hint: None,
            review: Vec::new(),
            view: BoardView::default(),
            is_unsaved: false,
            record,
            in_color,
        }
    }

    pub fn with_review(self, review: Vec<Reviewed>) -> Self {
        Self { review, ..self }
    }

    /// Goes to the nearest mistake after the turn that is shown, or before it.
    fn show_mistake(&mut self, is_onward: bool) -> Result<()> {
        let mut mistakes = self.review.iter().filter(|turn| turn.fault().is_some()).map(|turn| turn.turn);
        let found = if is_onward {
            mistakes.find(|&turn| turn > self.shown)
        } else {
            mistakes.rfind(|&turn| turn < self.shown)
        };
        self.shown =
            found.ok_or_else(|| invalid!("There is no {} mistake.", if is_onward { "later" } else { "earlier" }))?;
        Ok(())
    }

    fn is_computers_turn(&self) -> bool {
        self.players.is_some()
            && self.game.outcome().is_none()
            && self.game.player(self.game.position().side()) != Game::PERSON
    }

    fn is_persons_turn(&self) -> bool {
        self.players.is_some()
            && self.game.outcome().is_none()
            && !self.is_computers_turn()
            && self.shown == self.game.played().len()
    }

    fn is_adding(&self) -> bool {
        self.add.is_none() && !self.game.position().is_full()
    }

    fn check_persons_turn(&self) -> Result<()> {
        self.game.check_unfinished()?;
        if self.is_persons_turn() { Ok(()) } else { Err(invalid!("It is not your turn.")) }
    }

    /// Has the opponent, or else the adviser, work out a move on another thread.
    fn think(&mut self) -> Result<()> {
        let is_opponent = self.is_computers_turn();
        let Some(Players { opponent, adviser, random }) = &mut self.players else { return Ok(()) };
        let player = match opponent {
            Some(opponent) if is_opponent => opponent.clone(),
            _ => adviser.clone(),
        };
        let seed = random.bits();
        let game = self.game.clone();
        let begun = if is_opponent { self.opponent.take() } else { None };
        let think = move || {
            let is_new = begun.is_none();
            let mut strategy = begun.unwrap_or_else(|| player.strategy());
            let ready = if is_new { strategy.begin(seed, Budget::default()) } else { Ok(()) };
            let choice = ready.and_then(|()| strategy.choose(&game));
            Answer { strategy, choice }
        };
        self.thinking = Some(parallel::deep_stack_thread().spawn(think).map_err(parallel::cannot_start)?);
        Ok(())
    }

    /// Changes the game, and forgets whatever was about the position before.
    fn change(&mut self, change: impl FnOnce(&mut Game) -> Result<()>) -> Result<()> {
        change(&mut self.game)?;
        self.shown = self.game.played().len();
        self.add = None;
        self.hint = None;
        self.thinking = None;
        self.is_unsaved = true;
        if let Some(path) = &self.record {
            self.game.save(path)?;
            self.is_unsaved = false;
        }
        Ok(())
    }

    fn select(&mut self) -> Result<()> {
        self.check_persons_turn()?;
        let add = self.add;
        let square = self.cursor;
        if add == Some(square) {
            self.add = None;
        } else if self.game.position().get(square) == Some(Cell::Empty) {
            self.add = Some(square);
        } else if self.is_adding() {
            self.game.position().check_square(square, Cell::Empty)?;
        } else {
            self.change(|game| game.play(Move { add, remove: square }))?;
        }
        Ok(())
    }

    /// Goes back to the last position in which a person was to move.
    fn undo(&mut self) -> Result<()> {
        let game = &self.game;
        let turns = game.played().len();
        // After a resignation or a forfeit the last position counts too, since then only that is taken back.
        let has_ruling = game.outcome() != game.position().outcome();
        let earlier = &game.positions()[..if has_ruling { turns + 1 } else { turns }];
        match earlier.iter().rposition(|position| game.player(position.side()) == Game::PERSON) {
            Some(turn) => self.change(|game| game.undo(turns - turn)),
            None => Err(invalid!("there is no move to take back")),
        }
    }

    fn press(&mut self, key: KeyCode) -> Result<()> {
        use KeyCode::{Backspace, Char, Down, End, Enter, Esc, Home, Left, Right, Up};
        let (rows, cols) = self.game.position().size();
        let (row, col) = self.cursor;
        let turns = self.game.played().len();
        let is_playing = self.players.is_some();
        match (key, is_playing) {
            (Char(',' | 'b'), _) | (Left, false) => self.shown = self.shown.saturating_sub(1),
            (Char('.' | 'n'), _) | (Right | Char(' ') | Enter, false) => self.shown = turns.min(self.shown + 1),
            (Char('m' | 'M'), false) if !self.review.is_empty() => self.show_mistake(key == Char('m'))?,
            (Home, _) => self.shown = 0,
            (End, _) => self.shown = turns,
            (Up | Char('k'), _) => self.cursor.0 = row.saturating_sub(1),
            (Down | Char('j'), _) => self.cursor.0 = (row + 1).min(rows - 1),
            (Left | Char('h'), _) => self.cursor.1 = col.saturating_sub(1),
            (Right | Char('l'), _) => self.cursor.1 = (col + 1).min(cols - 1),
            (Enter | Char(' '), true) => self.select()?,
            (Esc | Backspace, true) => self.add = None,
            (Char('t'), true) if self.thinking.is_none() => self.check_persons_turn().and_then(|()| self.think())?,
            (Char('u'), true) => self.undo()?,
            (Char('R'), true) => self.check_persons_turn().and_then(|()| self.change(Game::resign))?,
            _ => {}
        }
        Ok(())
    }

    /// The next generation, as far as the move has been chosen.
    fn preview(&self) -> Result<Position> {
        let position = self.game.position();
        let cursor = Some(self.cursor);
        let legal = |cell: Cell| cursor.filter(|&square| position.check_square(square, cell).is_ok());
        let remove = legal(position.side().other().cell());
        position.after_edits(self.add.or(legal(Cell::Empty)), remove)
    }

    fn prompt(&self) -> String {
        let side = self.game.position().side();
        let turns = self.game.played().len();
        if self.shown < turns {
            let more = if self.review.is_empty() { "" } else { " m finds the next mistake." };
            format!("Turn {} of {turns}: n goes on, and b back.{more}", self.shown)
        } else if self.players.is_none() || self.game.outcome().is_some() {
            self.game.result()
        } else if self.is_computers_turn() {
            format!("{} is thinking...", self.game.player(side))
        } else if self.is_adding() {
            format!("Add an {side}: choose an empty square.")
        } else {
            format!("Remove an {}: choose one. Esc takes the add back.", side.other())
        }
    }
}

impl Screen for GameScreen {
    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        const KEYS: [(&str, &str); 9] = [
            ("m  M", "find the next mistake, or the one before"),
            ("b  n", "look a turn back, or on"),
            ("Home  End", "look at the start, or the end"),
            ("arrows, hjkl", "move the cursor"),
            ("Enter, click", "add here, and then remove here"),
            ("Esc", "take the add back"),
            ("t", "a hint"),
            ("u", "undo"),
            ("R", "resign"),
        ];
        match (&self.players, self.review.is_empty()) {
            (Some(_), _) => &KEYS[1..],
            (None, true) => &KEYS[1..3],
            (None, false) => &KEYS[..3],
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        let game = &self.game;
        let is_choosing = self.is_persons_turn();
        let last = self.shown.checked_sub(1).map(|turn| (game.positions()[turn].side(), game.played()[turn]));
        let scene = Scene {
            position: &game.positions()[self.shown],
            players: [Side::X, Side::O].map(|side| game.player(side)),
            preview: is_choosing.then(|| self.preview().ok()).flatten(),
            cursor: self.cursor,
            is_choosing,
            add: self.add.filter(|_| is_choosing),
            hint: self.hint.filter(|_| is_choosing),
            last,
            reviewed: self.review.get(self.shown).copied(),
            prompt: self.prompt(),
            in_color: self.in_color,
        };
        self.view.draw(&scene, frame);
    }

    fn handle(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Key(key) => self.press(key)?,
            Input::Mouse(mouse) => {
                if let Some(square) = self.view.square_at(mouse.column, mouse.row) {
                    self.cursor = square;
                    if mouse.kind == MouseEventKind::Down(MouseButton::Left) {
                        self.select()?;
                    }
                }
            }
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<Option<Duration>> {
        match self.thinking.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            Some(Ok(Answer { strategy, choice })) if self.is_computers_turn() => {
                self.opponent = Some(strategy);
                self.change(|game| game.accept(choice))?;
            }
            Some(Ok(Answer { choice, .. })) => self.hint = Some(choice?),
            None if self.thinking.is_none() && self.is_computers_turn() => self.think()?,
            _ => {}
        }
        Ok(self.thinking.as_ref().map(|_| Duration::from_millis(20)))
    }

    fn is_unsaved(&self) -> bool {
        // A finished game is not asked about, unless it was meant to be kept and could not be.
        self.is_unsaved && (self.record.is_some() || self.game.outcome().is_none())
    }

    fn file_name(&self) -> String {
        if self.players.is_some() { "saved.game" } else { "game.gif" }.to_owned()
    }

    fn save(&mut self, path: &Path) -> Result<Option<String>> {
        self.game.save(path)?;
        self.is_unsaved &= picture::is_picture(path);
        Ok(None)
    }
}
