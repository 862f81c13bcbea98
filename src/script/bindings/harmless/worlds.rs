use rhai::Array;
use rhai::plugin::*;

use crate::script::convert::{self, as_board, size};
use crate::script::{Fallible, host::Host};
use crate::{Board, Cell, Document};

fn soup_terms(rows: i64, cols: i64, density: &Dynamic) -> crate::Result<(usize, usize, f64)> {
    Ok((size("rows", rows)?, size("columns", cols)?, convert::decimal("a density", density)?))
}

#[export_module]
pub mod functions {
    pub type World = crate::World;

    /// An empty board with the classic boundary.
    /// ```rhai
    /// print(board(1, 3)); // => ---
    /// ```
    #[rhai_fn(return_raw)]
    pub fn board(rows: i64, cols: i64) -> Fallible<World> {
        Ok(Board::new(size("rows", rows)?, size("columns", cols)?)?.into())
    }

    /// A random board with exactly `density` of its squares alive, rounded half up, and at least one. With a
    /// [`symmetry`](experiments.md#symmetric-soups), such as `"D2"` or Catagolue's `"C2_4"`, one part is copied over the rest,
    /// so the density is only near that.
    /// ```rhai
    /// print(soup(5, 5, 0.58).population); // => 15
    /// let even = soup(8, 8, 0.5, "D2").to_pattern();
    /// print(even == even.flipped()); // => true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn soup(context: NativeCallContext, rows: i64, cols: i64, density: Dynamic) -> Fallible<World> {
        let (rows, cols, density) = soup_terms(rows, cols, &density)?;
        Ok(Host::of(&context).with_random(|random| Board::soup(rows, cols, density, random))?.into())
    }

    #[rhai_fn(name = "soup", return_raw)]
    pub fn symmetric_soup(
        context: NativeCallContext,
        rows: i64,
        cols: i64,
        density: Dynamic,
        symmetry: &str,
    ) -> Fallible<World> {
        let (rows, cols, density) = soup_terms(rows, cols, &density)?;
        Ok(Host::of(&context)
            .with_random(|random| Board::symmetric_soup(rows, cols, density, symmetry, random))?
            .into())
    }

    /// The board with exactly `o_share` of its live cells turned into O at random, and the rest X.
    /// ```rhai
    /// print(soup(10, 10, 0.4).mixed(0.25).count("O")); // => 10
    /// ```
    #[rhai_fn(return_raw)]
    pub fn mixed(context: NativeCallContext, board: World, o_share: Dynamic) -> Fallible<World> {
        let board = as_board("`mixed`", &board)?;
        let share = convert::decimal("a share", &o_share)?;
        Ok(Host::of(&context).with_random(|random| board.mixed(share, random))?.into())
    }

    /// The board or pattern in a text of any format. See `pattern` for a picture of nothing but `.` and `O`.
    /// ```rhai
    /// print(parse("0 1 2")); // => -XO
    /// ```
    #[rhai_fn(return_raw)]
    pub fn parse(context: NativeCallContext, text: &str) -> Fallible<World> {
        let host = Host::of(&context);
        Ok(Document::of_text(text, &|name| host.rule_named(name))?.into_world(|notice| host.notice_once(notice)))
    }

    /// A pattern from a name, a picture, RLE or an apgcode; or from an array of `[row, col]`.
    /// A picture of nothing but `.` and `O` is plaintext, whose cells are X: use `colored` to make them O.
    /// ```rhai
    /// print(pattern("blinker") == pattern("XXX") && pattern("3o!") == pattern([[0, 0], [0, 1], [0, 2]])); // => true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn pattern(context: NativeCallContext, text: &str) -> Fallible<World> {
        let host = Host::of(&context);
        Ok(crate::Pattern::read(text, &|name| host.rule_named(name), |notice| host.notice_once(notice))?.into())
    }

    #[rhai_fn(name = "pattern", return_raw)]
    pub fn pattern_of_squares(squares: Array) -> Fallible<World> {
        let cells = squares.iter().map(|square| convert::square(square).map(|(row, col)| (row, col, Cell::X)));
        Ok(crate::Pattern::from_cells(cells.collect::<crate::Result<Vec<_>>>()?)?.into())
    }

    /// The names that `pattern` knows.
    /// ```rhai
    /// print("acorn" in pattern_names()); // => true
    /// ```
    pub fn pattern_names() -> Array {
        crate::Pattern::names().map(Dynamic::from).collect()
    }

    /// The height of a board, or of a pattern's bounding box.
    /// ```rhai
    /// print(board(5, 7).rows); // => 5
    /// ```
    #[rhai_fn(get = "rows", pure)]
    pub fn rows(world: &mut World) -> i64 {
        world.bounds().rows
    }

    /// The width.
    /// ```rhai
    /// print(pattern("acorn").cols); // => 7
    /// ```
    #[rhai_fn(get = "cols", pure)]
    pub fn cols(world: &mut World) -> i64 {
        world.bounds().cols
    }

    /// The first row of a pattern's bounding box; 0 for a board.
    /// ```rhai
    /// print(pattern("glider").after(8).top); // => 2
    /// ```
    #[rhai_fn(get = "top", pure)]
    pub fn top(world: &mut World) -> i64 {
        world.bounds().top
    }

    /// Its first column.
    /// ```rhai
    /// print(pattern("block").at(3, -4).left); // => -4
    /// ```
    #[rhai_fn(get = "left", pure)]
    pub fn left(world: &mut World) -> i64 {
        world.bounds().left
    }

    /// The number of live cells. More than 2⁶³ − 1 is an error.
    /// ```rhai
    /// print(pattern("glider").population); // => 5
    /// ```
    #[rhai_fn(get = "population", pure, return_raw)]
    pub fn population(world: &mut World) -> Fallible<i64> {
        Ok(convert::count(world.population())?)
    }

    /// The share of the board, or of the bounding box, that is alive.
    /// ```rhai
    /// print(parse("X---").density); // => 0.25
    /// ```
    #[rhai_fn(get = "density", pure)]
    pub fn density(world: &mut World) -> f64 {
        world.exact_population() as f64 / (world.bounds().rows as f64 * world.bounds().cols as f64).max(1.0)
    }

    /// The generation number.
    /// ```rhai
    /// print(board(3, 3).after(4).generation); // => 4
    /// ```
    #[rhai_fn(get = "generation", pure)]
    pub fn generation(world: &mut World) -> i64 {
        world.generation() as i64
    }

    /// The rule. Unless one was chosen it is Conway's, or Immigration once there is an O.
    /// ```rhai
    /// print(parse("XO").rule); // => immigration
    /// ```
    #[rhai_fn(get = "rule", pure)]
    pub fn rule(world: &mut World) -> crate::Rule {
        world.rule().clone()
    }

    /// `"classic"`, `"doughnut"` or `"mirror"`; `()` for a pattern.
    /// ```rhai
    /// print(board(3, 3).with_boundary("torus").boundary); // => doughnut
    /// ```
    #[rhai_fn(get = "boundary", pure)]
    pub fn boundary(world: &mut World) -> Dynamic {
        convert::optional(world.boundary().map(|boundary| boundary.to_string()))
    }

    /// How many squares of the board, or of the bounding box, hold `"-"`, `"X"`, `"O"` or a state by its name or number.
    /// ```rhai
    /// print(parse("XOO-").count("O")); // => 2
    /// ```
    #[rhai_fn(return_raw)]
    pub fn count(world: World, state: Dynamic) -> Fallible<i64> {
        let state = convert::state(&world.rule().palette(), &state)?;
        Ok(convert::count(world.count_state(state.0))?)
    }

    /// What a square holds: its state's name, or else `"-"`, `"X"`, `"O"`, `"3"`, `"4"` and so on. Rows and columns count from 0.
    /// ```rhai
    /// print(parse("-XO").get(0, 2)); // => O
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn get(world: &mut World, row: i64, col: i64) -> Fallible<String> {
        Ok(world.rule().palette().name(convert::state_at(world, row, col)?))
    }

    /// Gives one square a state, by its name or number, in place.
    /// ```rhai
    /// let world = board(1, 3);
    /// world.set(0, 1, "X");
    /// print(world); // => -X-
    /// ```
    #[rhai_fn(return_raw)]
    pub fn set(world: &mut World, row: i64, col: i64, state: Dynamic) -> Fallible {
        let state = convert::state(&world.rule().palette(), &state)?;
        Ok(world.set_state(row, col, state.0)?)
    }

    /// Adds a pattern's cells, in place, with the corner of its bounding box at a square. They follow the world's rule,
    /// and on a board they must all fit. A board is taken as a pattern, without its margins; `pasted` keeps those.
    /// ```rhai
    /// let world = board(1, 5);
    /// world.place(pattern("blinker"), 0, 2);
    /// print(world); // => --XXX
    /// ```
    #[rhai_fn(return_raw)]
    pub fn place(world: &mut World, pattern: World, row: i64, col: i64) -> Fallible {
        Ok(world.place(&pattern.to_pattern()?, row, col)?)
    }

    /// How many of a square's eight references find a live cell.
    /// ```rhai
    /// print(parse("X").with_boundary("doughnut").neighbors(0, 0)); // => 8
    /// ```
    #[rhai_fn(pure, return_raw)]
    pub fn neighbors(world: &mut World, row: i64, col: i64) -> Fallible<i64> {
        let count = match &*world {
            crate::World::Board(board) => {
                board.check_square(row, col).map(|(row, col)| board.neighbors(row, col).unwrap_or(0))?
            }
            crate::World::Pattern(pattern) => pattern.neighbors(row, col),
        };
        Ok(count as i64)
    }

    /// The `[row, col]` of each live cell, in reading order.
    /// ```rhai
    /// print(parse("-X-O").cells()); // => [[0, 1], [0, 3]]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn cells(world: World) -> Fallible<Array> {
        world.check_listable()?;
        Ok(convert::array(world.population(), world.cells().map(|(row, col, _)| convert::pair(row, col)))?)
    }

    /// The same cells under a rule, or the name, notation or file of one. Under a rule with chance, a board draws its
    /// noise seed here.
    /// ```rhai
    /// print(pattern("XX").with_rule("seeds").after(1).population); // => 4
    /// ```
    #[rhai_fn(return_raw)]
    pub fn with_rule(context: NativeCallContext, world: World, rule: Dynamic) -> Fallible<World> {
        let host = Host::of(&context);
        let world = world.with_rule(host.rule(&rule)?)?;
        if let Some(notice) = world.rule().notice() {
            host.notice_once(&notice);
        }
        Ok(world.with_drawn_noise(|| host.draw_noise()))
    }

    /// The same board with another boundary. A pattern is first put on a board, as by `to_board`.
    /// ```rhai
    /// print(parse("XX").with_boundary("mirror").neighbors(0, 0)); // => 8
    /// ```
    #[rhai_fn(return_raw)]
    pub fn with_boundary(world: World, boundary: &str) -> Fallible<World> {
        Ok(world.with_boundary(boundary.parse()?)?)
    }

    /// The same cells with another generation number.
    /// ```rhai
    /// print(pattern("glider").after(9).with_generation(0).generation); // => 0
    /// ```
    #[rhai_fn(return_raw)]
    pub fn with_generation(world: World, generation: i64) -> Fallible<World> {
        Ok(world.with_generation(convert::at_least("a generation number", 0, generation)?)?)
    }

    /// A board with the world in its middle. With no size, a board stays as it is and a pattern gets a margin of 16.
    /// ```rhai
    /// print(pattern("XXX").to_board(1, 5)); // => -XXX-
    /// print(pattern("XXX").to_board().cols); // => 35
    /// ```
    #[rhai_fn(return_raw)]
    pub fn to_board(world: World) -> Fallible<World> {
        Ok(world.to_board()?.into())
    }

    #[rhai_fn(name = "to_board", return_raw)]
    pub fn to_sized_board(world: World, rows: i64, cols: i64) -> Fallible<World> {
        Ok(world.to_board_of(size("rows", rows)?, size("columns", cols)?)?.into())
    }

    /// The live cells as a pattern on the unbounded plane.
    /// ```rhai
    /// print(parse("-XX--").to_pattern()); // => XX
    /// ```
    #[rhai_fn(return_raw)]
    pub fn to_pattern(world: World) -> Fallible<World> {
        Ok(world.to_pattern()?.into())
    }

    /// The rows as in a transcript, or the text of a file in a `format` such as `"rle"`.
    /// ```rhai
    /// print(parse("-XO").to_string("dat")); // => 0 1 2
    /// ```
    #[rhai_fn(name = "to_string", return_raw)]
    pub fn to_text(world: World, format: &str) -> Fallible<String> {
        let format = format.parse()?;
        if !matches!(format, crate::Format::Rle | crate::Format::Macrocell | crate::Format::Life) {
            world.check_printable()?;
        }
        Ok(world.to_text(format)?)
    }

    #[rhai_fn(name = "to_string", name = "to_debug", pure)]
    pub fn to_string(world: &mut World) -> String {
        world.to_string()
    }

    /// Whether two boards, or two patterns, have the same cells in the same places.
    /// ```rhai
    /// print(pattern("blinker").after(2) == pattern("blinker")); // => true
    /// ```
    #[rhai_fn(name = "==")]
    pub fn equal(a: World, b: World) -> bool {
        a == b
    }

    #[rhai_fn(name = "!=")]
    pub fn unequal(a: World, b: World) -> bool {
        a != b
    }
}
