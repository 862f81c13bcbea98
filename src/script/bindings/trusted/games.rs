use std::path::Path;
use std::sync::{Arc, Mutex};

use rhai::plugin::*;
use rhai::{Array, Map};

use super::files::functions::load;
use crate::game::{self, Move, Player, Side, Strategy};
use crate::parallel::lock;
use crate::script::Fallible;
use crate::script::convert::{Options, size};
use crate::script::host::Host;
use crate::script::strategy::seat;
use crate::{Board, Budget, World};

/// A strategy that has joined a game, with whatever it remembers of it.
struct Seat {
    player: Player,
    side: Side,
    strategy: Box<dyn Strategy + Send>,
}

/// A game, and the seats that all its later states share.
#[derive(Clone)]
pub struct GameInPlay {
    game: Arc<game::Game>,
    seats: Arc<Mutex<Vec<Seat>>>,
}

impl GameInPlay {
    fn new(game: game::Game) -> Self {
        Self { game: game.into(), seats: Arc::default() }
    }

    fn changed(mut self, change: impl FnOnce(&mut game::Game) -> crate::Result<()>) -> Fallible<Self> {
        change(Arc::make_mut(&mut self.game))?;
        Ok(self)
    }

    fn choice(&self, host: &Host, player: &Player) -> crate::Result<Move> {
        let mut seats = lock(&self.seats);
        let side = self.game.position().side();
        if let Some(seat) = seats.iter_mut().find(|seat| seat.side == side && seat.player.is(player)) {
            return seat.strategy.choose(&self.game);
        }
        let mut strategy = player.strategy();
        strategy.begin(host.seed_for_players(), Budget::default())?;
        let choice = strategy.choose(&self.game);
        seats.push(Seat { player: player.clone(), side, strategy });
        choice
    }
}

#[export_module]
pub mod functions {
    pub type Game = GameInPlay;

    /// The board in `game.dat`: in the working directory, or else beside the program, or else the built-in one.
    /// ```rhai
    /// print(game_board().population); // => 36
    /// ```
    #[rhai_fn(return_raw)]
    pub fn game_board(context: NativeCallContext) -> Fallible<World> {
        match game::find_board() {
            Some(path) => load(context, &path.to_string_lossy()),
            None => Ok(Board::opening().into()),
        }
    }

    /// A game on a board that holds both colors. X moves first, unless `first` is `"O"`.
    /// ```rhai
    /// print(new_game(game_board()).result); // => unfinished
    /// ```
    #[rhai_fn(name = "new_game", return_raw)]
    pub fn new_game_from(board: World, first: &str) -> Fallible<Game> {
        Ok(GameInPlay::new(game::Game::new(&board.to_board()?, first.parse()?)?))
    }

    #[rhai_fn(return_raw)]
    pub fn new_game(board: World) -> Fallible<Game> {
        new_game_from(board, "X")
    }

    /// The game in a record, with every move checked again; or a new game on the board in a file.
    /// ```rhai
    /// new_game(game_board()).after(strategy("greedy")).save("first.game");
    /// print(load_game("first.game").position.turn); // => 1
    /// ```
    #[rhai_fn(return_raw)]
    pub fn load_game(context: NativeCallContext, path: &str) -> Fallible<Game> {
        let host = Host::of(&context);
        Ok(GameInPlay::new(game::Game::open(&host.find(path)?, Side::X, |notice| host.notice(notice))?))
    }

    /// Saves a game's record. A `.gif` animates it instead, and a `.png` or `.svg` shows its last position; their options
    /// are `cell_size` in pixels and `delay` in seconds.
    /// ```rhai
    /// new_game(game_board()).after(strategy("greedy")).save("first.gif", #{ delay: 1 });
    /// ```
    #[rhai_fn(name = "save", return_raw)]
    pub fn save_picture(game: Game, path: &str, options: Map) -> Fallible {
        let style = Options::new(options, &["cell_size", "delay"])?.style(game::Game::STYLE)?;
        Ok(game.game.save_picture(Path::new(path), style)?)
    }

    #[rhai_fn(return_raw)]
    pub fn save(context: NativeCallContext, game: Game, path: &str) -> Fallible {
        Ok(game.game.save(Host::of(&context).note_written(path))?)
    }

    /// The latest position: what a strategy is given.
    /// ```rhai
    /// print(new_game(game_board()).position.side); // => X
    /// ```
    #[rhai_fn(get = "position", pure)]
    pub fn position(game: &mut Game) -> game::Position {
        game.game.position().clone()
    }

    /// The start, and the position after each move.
    /// ```rhai
    /// print(new_game(game_board()).positions.len()); // => 1
    /// ```
    #[rhai_fn(get = "positions", pure)]
    pub fn positions(game: &mut Game) -> Array {
        game.game.positions().iter().cloned().map(Dynamic::from).collect()
    }

    /// The moves so far.
    /// ```rhai
    /// print(new_game(parse("XO-")).after(move([0, 2], [0, 1])).played); // => [add 1 3 remove 1 2]
    /// ```
    #[rhai_fn(get = "played", pure)]
    pub fn played(game: &mut Game) -> Array {
        game.game.played().iter().copied().map(Dynamic::from).collect()
    }

    /// Whether the game has ended, on the board or by a resignation or a forfeit.
    /// ```rhai
    /// print(new_game(game_board()).resigned().over); // => true
    /// ```
    #[rhai_fn(get = "over", pure)]
    pub fn over(game: &mut Game) -> bool {
        game.game.outcome().is_some()
    }

    /// `"X"` or `"O"`; or `()` for a draw, and while the game goes on.
    /// ```rhai
    /// print(new_game(game_board()).resigned().winner); // => O
    /// ```
    #[rhai_fn(get = "winner", pure)]
    pub fn winner(game: &mut Game) -> Dynamic {
        if let Some(game::Outcome::Win(side)) = game.game.outcome() { side.to_string().into() } else { Dynamic::UNIT }
    }

    /// `X wins`, `O wins` or `Draw`, with the reason if the board does not show it; or `unfinished`.
    /// ```rhai
    /// print(new_game(parse("XO-")).after(move([0, 2], [0, 1])).result); // => Draw
    /// ```
    #[rhai_fn(get = "result", pure)]
    pub fn result(game: &mut Game) -> String {
        game.game.result()
    }

    /// The name of a side's player: `"person"` until it is given another.
    /// ```rhai
    /// print(new_game(game_board()).player("O")); // => person
    /// ```
    #[rhai_fn(return_raw)]
    pub fn player(game: Game, side: &str) -> Fallible<String> {
        Ok(game.game.player(side.parse()?).to_owned())
    }

    /// The game with a name for a side's player.
    /// ```rhai
    /// print(new_game(game_board()).with_player("O", "expert").player("O")); // => expert
    /// ```
    #[rhai_fn(return_raw)]
    pub fn with_player(game: Game, side: &str, name: &str) -> Fallible<Game> {
        game.changed(|game| side.parse().map(|side| game.set_player(side, name)))
    }

    /// The game with a person on one `side`, and `opponent` on the other: a strategy's name or path, or `"person"`.
    /// Either may be `""`, for what a saved game says, or else for X against `random`.
    /// ```rhai
    /// print(new_game(game_board()).seated("O", "").player("X")); // => random
    /// ```
    #[rhai_fn(return_raw)]
    pub fn seated(game: Game, side: &str, opponent: &str) -> Fallible<Game> {
        let side = if side.is_empty() { None } else { Some(side.parse()?) };
        let opponent = if opponent.is_empty() { None } else { Some(opponent) };
        game.changed(|game| seat(game, side, opponent))
    }

    /// The game with another boundary. It is an error once a move has been made.
    /// ```rhai
    /// print(new_game(game_board()).with_boundary("mirror").position.board.boundary); // => mirror
    /// ```
    #[rhai_fn(return_raw)]
    pub fn with_boundary(game: Game, boundary: &str) -> Fallible<Game> {
        game.changed(|game| game.set_boundary(boundary.parse()?))
    }

    /// The game after a move, which throws if it is illegal; or after a player's move, which forfeits if it fails.
    /// A side that was a person's takes the player's name. Between two players, a third repetition or 200 turns is a draw.
    /// ```rhai
    /// let game = new_game(game_board());
    /// let greedy = strategy("greedy");
    /// print(game.after(greedy).after(greedy).position.turn); // => 2
    /// ```
    #[rhai_fn(return_raw)]
    pub fn after(game: Game, choice: Move) -> Fallible<Game> {
        game.changed(|game| game.play(choice))
    }

    #[rhai_fn(name = "after", return_raw)]
    pub fn after_player(context: NativeCallContext, game: Game, player: Player) -> Fallible<Game> {
        game.game.check_unfinished()?;
        let choice = game.choice(&Host::of(&context), &player);
        game.changed(|game| {
            let side = game.position().side();
            if game.player(side) == game::Game::PERSON {
                game.set_player(side, player.name());
            }
            game.accept(choice)
        })
    }

    /// The move that a player would make. The options are a `budget` in units, or a `time` in milliseconds.
    /// ```rhai
    /// print(new_game(parse("XX-O-")).hint(strategy("expert"), #{ time: 50 })); // => add 1 3 remove 1 4
    /// ```
    #[rhai_fn(name = "hint", return_raw)]
    pub fn hint_with(context: NativeCallContext, game: Game, player: Player, options: Map) -> Fallible<Move> {
        let budget = Options::new(options, &["budget", "time"])?.budget()?;
        Ok(player.hint(&game.game, Host::of(&context).seed_for_players(), budget)?)
    }

    #[rhai_fn(return_raw)]
    pub fn hint(context: NativeCallContext, game: Game, player: Player) -> Fallible<Move> {
        hint_with(context, game, player, Map::new())
    }

    /// The game as it was some turns ago.
    /// ```rhai
    /// print(new_game(game_board()).after(strategy("greedy")).undone(1).played); // => []
    /// ```
    #[rhai_fn(return_raw)]
    pub fn undone(game: Game, turns: i64) -> Fallible<Game> {
        game.changed(|game| game.undo(size("the number of turns", turns)?))
    }

    /// The game after the side to move gives up.
    /// ```rhai
    /// print(new_game(game_board()).resigned().result); // => O wins: X resigns
    /// ```
    #[rhai_fn(return_raw)]
    pub fn resigned(game: Game) -> Fallible<Game> {
        game.changed(game::Game::resign)
    }

    /// The text of the game's record.
    /// ```rhai
    /// print(new_game(parse("XO-"))); // => lifeloom game 1
    /// ```
    #[rhai_fn(name = "to_string", name = "to_debug", pure)]
    pub fn to_string(game: &mut Game) -> String {
        game.game.to_string()
    }
}
