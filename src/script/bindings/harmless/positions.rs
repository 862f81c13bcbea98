use rhai::plugin::*;
use rhai::{Array, Map};

use crate::game::{Outcome, Square};
use crate::script::Fallible;
use crate::script::convert::{self, at_least, optional, size};
use crate::script::host::Host;
use crate::script::lint::LOST_CHANGE;
use crate::{Cell, Random, World, budget};

fn pair((row, col): Square) -> Dynamic {
    convert::pair(row as i64, col as i64)
}

/// A negative coordinate wraps to one that is off any board, for the referee to refuse.
fn square(value: &Dynamic) -> crate::Result<Square> {
    convert::square(value).map(|(row, col)| (row as usize, col as usize))
}

fn squares(game: &crate::game::Position, cell: Cell) -> Fallible<Array> {
    let squares = game.squares(cell);
    Ok(convert::array(squares.len() as u64, squares.into_iter().map(pair))?)
}

fn list(moves: Vec<crate::game::Move>) -> Fallible<Array> {
    Ok(convert::array(moves.len() as u64, moves.into_iter().map(Dynamic::from))?)
}

pub fn module() -> Module {
    // Rhai writes a property back after any method is called on it. That is harmless, unless the method changed it.
    let check_write_back = |game: &mut crate::game::Position, world: World| -> Fallible {
        if functions::board(game)? == world && world.generation() == game.turn() {
            Ok(())
        } else {
            Err(LOST_CHANGE.into())
        }
    };
    let mut module = exported_module!(functions);
    FuncRegistration::new_setter("board").with_purity(true).set_into_module(&mut module, check_write_back);
    module
}

#[export_module]
pub mod functions {
    pub type Position = crate::game::Position;
    pub type Move = crate::game::Move;

    /// The position that a strategy would be given for a board, with `"X"` or `"O"` to move.
    /// ```rhai
    /// print(position(game_board(), "O").mine); // => 18
    /// ```
    #[rhai_fn(return_raw)]
    pub fn position(board: World, side: &str) -> Fallible<Position> {
        Ok(Position::new(&board.to_board()?, side.parse()?)?)
    }

    /// A copy of the board.
    /// ```rhai
    /// print(position(parse("XO-"), "X").board); // => XO-
    /// ```
    #[rhai_fn(get = "board", pure, return_raw)]
    pub fn board(game: &mut Position) -> Fallible<World> {
        Ok(game.board()?.into())
    }

    /// The side to move: `"X"` or `"O"`.
    /// ```rhai
    /// print(position(game_board(), "X").side); // => X
    /// ```
    #[rhai_fn(get = "side", pure)]
    pub fn side(game: &mut Position) -> String {
        game.side().to_string()
    }

    /// How many turns have been played.
    /// ```rhai
    /// print(position(game_board(), "X").turn); // => 0
    /// ```
    #[rhai_fn(get = "turn", pure)]
    pub fn turn(game: &mut Position) -> i64 {
        game.turn() as i64
    }

    /// How many cells the side to move has.
    /// ```rhai
    /// print(position(parse("XXO-"), "X").mine); // => 2
    /// ```
    #[rhai_fn(get = "mine", pure)]
    pub fn mine(game: &mut Position) -> i64 {
        game.mine().into()
    }

    /// How many cells its opponent has.
    /// ```rhai
    /// print(position(parse("XXO-"), "X").theirs); // => 1
    /// ```
    #[rhai_fn(get = "theirs", pure)]
    pub fn theirs(game: &mut Position) -> i64 {
        game.theirs().into()
    }

    /// (mine − theirs) / (mine + theirs + 10), as a decimal.
    /// ```rhai
    /// print(position(parse("XXXXXO"), "X").balance); // => 0.25
    /// ```
    #[rhai_fn(get = "balance", pure)]
    pub fn balance(game: &mut Position) -> f64 {
        game.balance()
    }

    /// The sum of the balance now and after each of the next idle `generations`. For a finished game it is
    /// 1,000,000, −1,000,000 or 0.
    /// ```rhai
    /// print(position(parse("XXXXXO"), "X").outlook(0)); // => 0.25
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn outlook(game: &mut Position, generations: i64) -> Fallible<f64> {
        Ok(game.outlook(size("the number of generations", generations)?)?)
    }

    /// Whether a color has died out.
    /// ```rhai
    /// print(position(parse("XO-"), "X").after(move([0, 2], [0, 1])).over); // => true
    /// ```
    #[rhai_fn(get = "over", pure)]
    pub fn over(game: &mut Position) -> bool {
        game.outcome().is_some()
    }

    /// `"X"` or `"O"`; or `()` for a draw, and while the game goes on.
    /// ```rhai
    /// print(position(parse("XX-O"), "X").after(move([0, 2], [0, 3])).winner); // => X
    /// ```
    #[rhai_fn(get = "winner", pure)]
    pub fn winner(game: &mut Position) -> Dynamic {
        if let Some(Outcome::Win(side)) = game.outcome() { side.to_string().into() } else { Dynamic::UNIT }
    }

    /// In a strategy, the map that was given to `strategy`; else an empty one.
    /// ```rhai
    /// print(position(game_board(), "X").params.depth ?? 4); // => 4
    /// ```
    #[rhai_fn(get = "params", pure)]
    pub fn params(context: NativeCallContext, _game: &mut Position) -> Map {
        Host::of(&context).state().strategy_params.clone()
    }

    /// The units of work left for this move. On the clock, a unit is 100 nanoseconds.
    /// ```rhai
    /// print(position(game_board(), "X").budget_left > 0); // => true
    /// ```
    #[rhai_fn(get = "budget_left", pure)]
    pub fn budget_left(_game: &mut Position) -> i64 {
        budget::left().try_into().unwrap_or(i64::MAX)
    }

    /// The `[row, col]` of each empty square.
    /// ```rhai
    /// print(position(parse("XO-"), "X").empty_squares()); // => [[0, 2]]
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn empty_squares(game: &mut Position) -> Fallible<Array> {
        squares(game, Cell::Empty)
    }

    /// The `[row, col]` of each opposing cell.
    /// ```rhai
    /// print(position(parse("XO-"), "X").their_squares()); // => [[0, 1]]
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn their_squares(game: &mut Position) -> Fallible<Array> {
        squares(game, game.side().other().cell())
    }

    /// The `[row, col]` of each cell of the side to move.
    /// ```rhai
    /// print(position(parse("XO-"), "X").my_squares()); // => [[0, 0]]
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn my_squares(game: &mut Position) -> Fallible<Array> {
        squares(game, game.side().cell())
    }

    /// Throws a reason that a person can act on, unless the square is on the board and holds `cell`.
    /// ```rhai
    /// try { position(parse("XO-"), "X").check_square([0, 0], "-"); } catch (why) { print(why); } // => 1 1 already holds an X: choose an empty square
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn check_square(game: &mut Position, square: Dynamic, cell: &str) -> Fallible {
        Ok(game.check_square(super::square(&square)?, cell.parse()?)?)
    }

    /// The move that adds on one square and removes from another. On a full board, `add` is `()`.
    /// ```rhai
    /// print(move([2, 11], [0, 13])); // => add 3 12 remove 1 14
    /// ```
    #[rhai_fn(name = "move", return_raw)]
    pub fn new_move(add: Dynamic, remove: Dynamic) -> Fallible<Move> {
        let add = if add.is_unit() { None } else { Some(square(&add)?) };
        Ok(Move { add, remove: square(&remove)? })
    }

    /// The square that a move adds on.
    /// ```rhai
    /// print(move([2, 11], [0, 13]).add); // => [2, 11]
    /// ```
    #[rhai_fn(get = "add", pure)]
    pub fn add(choice: &mut Move) -> Dynamic {
        optional(choice.add.map(pair))
    }

    /// The square that it removes from.
    /// ```rhai
    /// print(move([2, 11], [0, 13]).remove); // => [0, 13]
    /// ```
    #[rhai_fn(get = "remove", pure)]
    pub fn remove(choice: &mut Move) -> Dynamic {
        pair(choice.remove)
    }

    /// The position after a move and its generation, with the other side to move.
    /// ```rhai
    /// let game = position(game_board(), "X");
    /// print(game.after(game.moves()[0]).side); // => O
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn after(game: &mut Position, choice: Move) -> Fallible<Position> {
        budget::spend(1)?;
        Ok(game.after(choice)?)
    }

    /// One move for each distinct next board.
    /// ```rhai
    /// print(position(game_board(), "X").moves().len()); // => 1617
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn moves(game: &mut Position) -> Fallible<Array> {
        list(game.moves()?)
    }

    /// The best `count` of its `moves`, ranked exactly by the balance that they leave: wins first, and losses last.
    /// ```rhai
    /// print(position(parse("XX-O-"), "X").top_moves(1)); // => [add 1 3 remove 1 4]
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn top_moves(game: &mut Position, count: i64) -> Fallible<Array> {
        list(game.top_moves(size("the number of moves", count)?)?)
    }

    /// A move that wins at once, or `()` if there is none.
    /// ```rhai
    /// print(position(parse("XX-O-"), "X").winning_move()); // => add 1 3 remove 1 4
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn winning_move(game: &mut Position) -> Fallible<Dynamic> {
        Ok(optional(game.winning_move()?.map(Dynamic::from)))
    }

    /// The position after so many `turns` of random moves, or at the end of the game if that comes first.
    /// ```rhai
    /// print(position(game_board(), "X").playout(2).turn); // => 2
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn playout(context: NativeCallContext, game: &mut Position, turns: i64) -> Fallible<Position> {
        let turns = at_least("the number of turns", 0, turns)?;
        let mut random = Random::new(Host::of(&context).with_random(Random::bits));
        Ok(game.playout(turns, &mut random)?)
    }

    /// Whether two moves are the same; or two positions have the same cells and side to move.
    /// ```rhai
    /// print(move([0, 0], [1, 1]) == move([0, 0], [1, 1])); // => true
    /// ```
    #[rhai_fn(name = "==")]
    pub fn same_move(a: Move, b: Move) -> bool {
        a == b
    }

    #[rhai_fn(name = "!=")]
    pub fn other_move(a: Move, b: Move) -> bool {
        a != b
    }

    #[rhai_fn(name = "==")]
    pub fn same_position(a: Position, b: Position) -> bool {
        a == b
    }

    #[rhai_fn(name = "!=")]
    pub fn other_position(a: Position, b: Position) -> bool {
        a != b
    }

    /// A move as people say it, counting from 1; or a position's board.
    /// ```rhai
    /// print(move((), [0, 0]).to_string()); // => remove 1 1
    /// ```
    #[rhai_fn(name = "to_string", name = "to_debug", pure)]
    pub fn move_to_string(choice: &mut Move) -> String {
        choice.to_string()
    }

    #[rhai_fn(name = "to_string", name = "to_debug", pure, return_raw)]
    pub fn position_to_string(game: &mut Position) -> Fallible<String> {
        Ok(game.board()?.to_string())
    }
}
