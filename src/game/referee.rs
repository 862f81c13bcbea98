use super::{Move, Outcome, Position, Side};
use crate::error::{invalid, printable};
use crate::{Board, Boundary, Result, interrupt};

/// Between programs, a game is drawn after this many turns, or when a position comes up this often.
const MAX_TURNS: usize = 200;
const MAX_OCCURRENCES: usize = 3;

/// An end that the board does not show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    Repetition,
    TurnLimit,
    Resignation(Side),
    Forfeit(Side, String),
    /// Neither could begin.
    DoubleForfeit,
}

/// A game so far: who plays it, every move and position, and how it ended. It admits only legal moves.
///
/// It prints and parses as its record.
///
/// ```
/// use lifeloom::game::{Game, Outcome, Side};
///
/// let mut game = Game::new(&"XX-O-".parse()?, Side::X)?;
/// assert!(game.play("add 1 1 remove 1 4".parse()?).is_err());
/// game.play("add 1 3 remove 1 4".parse()?)?;
/// assert_eq!(game.to_string().parse::<Game>()?.outcome(), Some(Outcome::Win(Side::X)));
/// # Ok::<(), lifeloom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    players: [String; 2],
    positions: Vec<Position>,
    played: Vec<Move>,
    pub(super) ruling: Option<Ruling>,
}

impl Game {
    /// The name of a side that no program plays.
    pub const PERSON: &str = "person";

    /// A game between two people, until [`Game::with_player`] says otherwise.
    pub fn new(board: &Board, first: Side) -> Result<Self> {
        let players = [Self::PERSON; 2].map(String::from);
        Ok(Self { players, positions: vec![Position::new(board, first)?], played: Vec::new(), ruling: None })
    }

    /// The name of a side's player.
    pub fn player(&self, side: Side) -> &str {
        &self.players[side as usize]
    }

    /// The game with a name for a side's player.
    pub fn with_player(mut self, side: Side, name: &str) -> Self {
        self.set_player(side, name);
        self
    }

    pub(crate) fn set_player(&mut self, side: Side, name: &str) {
        self.players[side as usize] = one_line(name);
    }

    /// Changes the boundary, which is an error once a move has been made.
    pub(crate) fn set_boundary(&mut self, boundary: Boundary) -> Result<()> {
        let board = self.positions[0].board()?;
        if board.boundary() != boundary && !self.played.is_empty() {
            return Err(invalid!("the game began with the {} boundary, which cannot change now", board.boundary()));
        }
        self.positions[0] = Position::new(&board.with_boundary(boundary), self.positions[0].side())?;
        Ok(())
    }

    /// The latest position.
    pub fn position(&self) -> &Position {
        &self.positions[self.played.len()]
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves so far.
    pub fn played(&self) -> &[Move] {
        &self.played
    }

    /// The result, if the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        match &self.ruling {
            Some(Ruling::Resignation(side) | Ruling::Forfeit(side, _)) => Some(Outcome::Win(side.other())),
            Some(_) => Some(Outcome::Draw),
            None => self.position().outcome(),
        }
    }

    /// The side that forfeited and why, if just one did.
    pub fn forfeit(&self) -> Option<(Side, &str)> {
        if let Some(Ruling::Forfeit(side, reason)) = &self.ruling { Some((*side, reason)) } else { None }
    }

    /// The result in words, as in `X wins` or `Draw: third repetition`; or `unfinished`.
    pub fn result(&self) -> String {
        match (self.outcome(), &self.ruling) {
            (None, _) => "unfinished".to_owned(),
            (Some(outcome), None) => outcome.to_string(),
            (Some(outcome), Some(Ruling::Repetition)) => format!("{outcome}: third repetition"),
            (Some(outcome), Some(Ruling::TurnLimit)) => format!("{outcome}: {MAX_TURNS} turns"),
            (Some(outcome), Some(Ruling::DoubleForfeit)) => format!("{outcome}: both forfeit"),
            (Some(outcome), Some(Ruling::Resignation(side))) => format!("{outcome}: {side} resigns"),
            (Some(outcome), Some(Ruling::Forfeit(side, reason))) => format!("{outcome}: {side} forfeits: {reason}"),
        }
    }

    pub(crate) fn check_unfinished(&self) -> Result<()> {
        if self.outcome().is_some() {
            return Err(invalid!("the game is over: {}", self.result()));
        }
        Ok(())
    }

    /// Makes a move, or says why it is not legal.
    pub fn play(&mut self, choice: Move) -> Result<()> {
        self.check_unfinished()?;
        self.positions.push(self.position().after(choice)?);
        self.played.push(choice);
        Ok(())
    }

    /// What a program chose, if it is a legal move.
    pub(super) fn checked_move(&self, choice: Result<Move>) -> Result<Move> {
        self.position().checked_move(choice?)
    }

    /// Plays what a program chose. If it failed, or its move is illegal, it forfeits. If neither side is a
    /// [person](Game::PERSON), a third repetition or the 200th turn is a draw.
    pub fn accept(&mut self, choice: Result<Move>) -> Result<()> {
        self.check_unfinished()?;
        let side = self.position().side();
        let played = self.checked_move(choice).and_then(|choice| self.play(choice));
        self.forfeit_on_error(side, played)?;
        self.ruling = self.due_draw().or(self.ruling.take());
        Ok(())
    }

    /// Ends the game against `side` if its `result` is an error. Ctrl-C is nobody's fault, so that is passed on instead.
    pub(crate) fn forfeit_on_error(&mut self, side: Side, result: Result<()>) -> Result<()> {
        interrupt::check()?;
        if let (Err(error), None) = (result, self.outcome()) {
            self.ruling = Some(Ruling::Forfeit(side, one_line(&error.to_string())));
        }
        Ok(())
    }

    /// The side to move gives up.
    pub fn resign(&mut self) -> Result<()> {
        self.check_unfinished()?;
        self.ruling = Some(Ruling::Resignation(self.position().side()));
        Ok(())
    }

    /// Takes back the last `turns` moves, and any end of the game with them.
    pub fn undo(&mut self, turns: usize) -> Result<()> {
        let kept = self.played.len().checked_sub(turns).ok_or_else(|| invalid!("there is no move to take back"))?;
        self.played.truncate(kept);
        self.positions.truncate(kept + 1);
        self.ruling = None;
        Ok(())
    }

    /// The draw that is due, which is none in a person's game.
    pub(super) fn due_draw(&self) -> Option<Ruling> {
        let occurrences = self.positions.iter().filter(|&position| position == self.position()).count();
        if self.outcome().is_some() || self.players.iter().any(|name| name == Self::PERSON) {
            None
        } else if occurrences >= MAX_OCCURRENCES {
            Some(Ruling::Repetition)
        } else if self.played.len() >= MAX_TURNS {
            Some(Ruling::TurnLimit)
        } else {
            None
        }
    }
}

/// The first line of a text, short and harmless enough for a record or a table.
pub fn one_line(text: &str) -> String {
    // It is shortened after it is made printable, so that a name read back from a record stays the same.
    let line: String = printable(text.trim().lines().next().unwrap_or_default()).chars().take(300).collect();
    line.trim_matches(crate::format::is_space).to_owned()
}
