use super::{Move, Outcome, Position, Side, Strategy};
use crate::error::{invalid, printable};
use crate::{Board, Boundary, Error, Result};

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
}

/// A game so far: who plays it, every move and position, and how it ended. It admits only legal moves.
#[derive(Clone, Debug)]
pub struct Game {
    players: [String; 2],
    positions: Vec<Position>,
    moves: Vec<Move>,
    pub(super) ruling: Option<Ruling>,
}

impl Game {
    /// The name of a side that no program plays.
    pub const PERSON: &str = "person";

    /// A game between two people, until [`Game::set_player`] says otherwise.
    pub fn new(board: &Board, first: Side) -> Result<Self> {
        let players = [Self::PERSON; 2].map(String::from);
        Ok(Self { players, positions: vec![Position::new(board, first)?], moves: Vec::new(), ruling: None })
    }

    /// The name of a side's player.
    pub fn player(&self, side: Side) -> &str {
        &self.players[side as usize]
    }

    /// Names a side's player.
    pub fn set_player(&mut self, side: Side, name: &str) {
        self.players[side as usize] = one_line(name);
    }

    /// Changes the boundary, which is an error once a move has been made.
    pub fn set_boundary(&mut self, boundary: Boundary) -> Result<()> {
        let board = self.positions[0].board()?;
        if board.boundary() != boundary && !self.moves.is_empty() {
            return Err(invalid!("the game began with the {} boundary, which cannot change now", board.boundary()));
        }
        self.positions[0] = Position::new(&board.with_boundary(boundary), self.positions[0].side())?;
        Ok(())
    }

    /// The latest position.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The result, if the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        match &self.ruling {
            Some(Ruling::Resignation(side) | Ruling::Forfeit(side, _)) => Some(Outcome::Win(side.other())),
            Some(_) => Some(Outcome::Draw),
            None => self.position().outcome(),
        }
    }

    /// The side that forfeited and why, if one did.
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
            (Some(outcome), Some(Ruling::Resignation(side))) => format!("{outcome}: {side} resigns"),
            (Some(outcome), Some(Ruling::Forfeit(side, reason))) => format!("{outcome}: {side} forfeits: {reason}"),
        }
    }

    pub(crate) fn check_unfinished(&self) -> Result<()> {
        self.outcome().map_or(Ok(()), |_| Err(invalid!("the game is over: {}", self.result())))
    }

    /// Makes a move, or says why it is not legal.
    pub fn play(&mut self, turn: Move) -> Result<()> {
        self.check_unfinished()?;
        self.positions.push(self.position().after(turn)?);
        self.moves.push(turn);
        Ok(())
    }

    /// The move that a program would make, if it makes a legal one.
    pub fn hint(&self, strategy: &mut dyn Strategy) -> Result<Move> {
        self.check_unfinished()?;
        self.vetted(strategy.choose(self))
    }

    fn vetted(&self, choice: Result<Move>) -> Result<Move> {
        let turn = choice?;
        match self.position().after(turn) {
            Err(Error::Invalid(why)) => Err(invalid!("illegal move `{turn}`: {why}")),
            other => other.map(|_| turn),
        }
    }

    /// Plays what a program chose. If it failed, or its move is illegal, it forfeits.
    pub fn accept(&mut self, choice: Result<Move>) -> Result<()> {
        self.check_unfinished()?;
        let (side, played) = (self.position().side(), self.vetted(choice).and_then(|turn| self.play(turn)));
        self.forfeit_on_error(side, played)
    }

    /// Ctrl-C is nobody's fault, so that error is passed on.
    pub(crate) fn forfeit_on_error(&mut self, side: Side, result: Result<()>) -> Result<()> {
        crate::budget::spend(0)?;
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
        let kept = self.moves.len().checked_sub(turns).ok_or_else(|| invalid!("there is no move to take back"))?;
        self.moves.truncate(kept);
        self.positions.truncate(kept + 1);
        self.ruling = None;
        Ok(())
    }

    /// The draw that is due, if the game is between programs.
    pub(super) fn due_draw(&self) -> Option<Ruling> {
        let occurrences = self.positions.iter().filter(|&position| position == self.position()).count();
        match self.outcome() {
            None if occurrences >= MAX_OCCURRENCES => Some(Ruling::Repetition),
            None if self.moves.len() >= MAX_TURNS => Some(Ruling::TurnLimit),
            _ => None,
        }
    }
}

/// The first line of a text, short and harmless enough for a record or a table.
fn one_line(text: &str) -> String {
    let line: String = text.trim().lines().next().unwrap_or_default().chars().take(300).collect();
    printable(&line).trim_matches(crate::format::is_space).to_owned()
}
