use rhai::Array;
use rhai::plugin::*;

use crate::World;
use crate::grid::SetOperation;
use crate::script::Fallible;
use crate::script::convert::{self, as_pattern, at_least, size};

#[export_module]
pub mod functions {
    /// The cells of two patterns, or of two boards of one size. Where they overlap, the states are those of the second.
    /// From this and the next three, a board has the rule, boundary and generation of the first.
    /// ```rhai
    /// print(parse("XX--") + parse("-O-X")); // => XO-X
    /// print(pattern("XX") + pattern("X").at(0, 3)); // => XX-X
    /// ```
    #[rhai_fn(name = "+", name = "|", return_raw)]
    pub fn union(a: World, b: World) -> Fallible<World> {
        Ok(a.combined(&b, SetOperation::Union)?)
    }

    /// The cells of the first that are not in the second.
    /// ```rhai
    /// print(pattern("XXX") - pattern("-X")); // => X-X
    /// ```
    #[rhai_fn(name = "-", return_raw)]
    pub fn difference(a: World, b: World) -> Fallible<World> {
        Ok(a.combined(&b, SetOperation::Difference)?)
    }

    /// The cells of the first that are in the second too. `&` and `^` bind more loosely than `==`.
    /// ```rhai
    /// print((pattern("XXX") & pattern("X-XX")) == pattern("X-X")); // => true
    /// ```
    #[rhai_fn(name = "&", return_raw)]
    pub fn intersection(a: World, b: World) -> Fallible<World> {
        Ok(a.combined(&b, SetOperation::Intersection)?)
    }

    /// The cells on squares where only one of the two has a cell. `distance` also counts cells that differ in state.
    /// ```rhai
    /// print(pattern("XX") ^ pattern("-XX")); // => X-X
    /// ```
    #[rhai_fn(name = "^", return_raw)]
    pub fn xor(a: World, b: World) -> Fallible<World> {
        Ok(a.combined(&b, SetOperation::Xor)?)
    }

    /// Moved so that the top left corner of its bounding box is at a square.
    /// ```rhai
    /// print(pattern("-X").at(2, 5).cells()); // => [[2, 5]]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn at(pattern: World, row: i64, col: i64) -> Fallible<World> {
        Ok(as_pattern(&pattern)?.at(row, col)?.into())
    }

    /// Moved down and to the right. Cells wrap around a doughnut; on another board it is an error if one would leave.
    /// ```rhai
    /// print(parse("X-O").with_boundary("doughnut").shifted(0, 1)); // => OX-
    /// print(pattern("-X").shifted(2, 5).cells()); // => [[2, 6]]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn shifted(world: World, rows: i64, cols: i64) -> Fallible<World> {
        Ok(world.shifted(rows, cols)?)
    }

    /// Turned clockwise by a multiple of 90 degrees: a whole board, or a pattern whose top left corner stays put.
    /// ```rhai
    /// print(pattern("X\nO").rotated(90)); // => OX
    /// ```
    #[rhai_fn(return_raw)]
    pub fn rotated(world: World, degrees: i64) -> Fallible<World> {
        Ok(world.rotated(degrees)?)
    }

    /// Reflected left to right, or as `way` says: `"horizontal"`, `"vertical"` (top to bottom) or `"diagonal"`.
    /// It is a whole board, or a pattern whose top left corner stays put.
    /// ```rhai
    /// print(pattern("XX-X").flipped()); // => X-XX
    /// print(pattern("X\nO").flipped("diagonal")); // => XO
    /// ```
    #[rhai_fn(return_raw)]
    pub fn flipped(world: World) -> Fallible<World> {
        flipped_one_way(world, "horizontal")
    }

    #[rhai_fn(name = "flipped", return_raw)]
    pub fn flipped_one_way(world: World, way: &str) -> Fallible<World> {
        Ok(world.flipped(way.parse()?)?)
    }

    /// A rectangle of a world, as a board with its rule, generation and any boundary. Of a board, it must be a part.
    /// ```rhai
    /// print(pattern("glider").cropped(2, -1, 1, 3)); // => -XX
    /// ```
    #[rhai_fn(return_raw)]
    pub fn cropped(world: World, top: i64, left: i64, rows: i64, cols: i64) -> Fallible<World> {
        Ok(world.cropped(top, left, size("rows", rows)?, size("columns", cols)?)?.into())
    }

    /// With the whole rectangle of another board, or of a pattern's bounding box, copied in at a square: its empty
    /// squares and margins too. On a board it must fit.
    /// ```rhai
    /// print(parse("XXXXX").pasted(parse("-O-"), 0, 1)); // => X-O-X
    /// ```
    #[rhai_fn(return_raw)]
    pub fn pasted(world: World, other: World, row: i64, col: i64) -> Fallible<World> {
        Ok(world.pasted(&other, row, col)?)
    }

    /// With `other` in the place of each match that `find` has for `needle`, corner on corner. On a board it must fit.
    /// ```rhai
    /// print(parse("XX--XXX--XX-").replaced(pattern("XX"), pattern("X-X"))); // => X-X-XXX--X-X
    /// ```
    #[rhai_fn(return_raw)]
    pub fn replaced(world: World, needle: World, other: World) -> Fallible<World> {
        Ok(world.replaced(&needle, &other)?)
    }

    /// `down` × `across` copies, with `gap` empty squares between them, or none.
    /// ```rhai
    /// print(pattern("XO").tiled(1, 3, 1)); // => XO-XO-XO
    /// ```
    #[rhai_fn(return_raw)]
    pub fn tiled(pattern: World, down: i64, across: i64, gap: i64) -> Fallible<World> {
        let copies = |count: i64| at_least("the number of copies", 0, count);
        Ok(as_pattern(&pattern)?.tiled(copies(down)?, copies(across)?, at_least("a gap", 0, gap)?)?.into())
    }

    #[rhai_fn(name = "tiled", return_raw)]
    pub fn tiled_closely(pattern: World, down: i64, across: i64) -> Fallible<World> {
        tiled(pattern, down, across, 0)
    }

    /// With every live cell turned into `"X"`, `"O"` or another state of its rule.
    /// ```rhai
    /// print(pattern("blinker").colored("O")); // => OOO
    /// ```
    #[rhai_fn(return_raw)]
    pub fn colored(pattern: World, state: Dynamic) -> Fallible<World> {
        let state = convert::state(&pattern.rule().palette(), &state)?;
        Ok(as_pattern(&pattern)?.in_state(state)?.into())
    }

    /// One fixed choice among its turns and reflections, at the origin: for telling whether two shapes are the same.
    /// ```rhai
    /// let boat = pattern("boat");
    /// print(boat.rotated(90).at(7, 7).canonical() == boat.canonical()); // => true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn canonical(pattern: World) -> Fallible<World> {
        Ok(as_pattern(&pattern)?.canonical()?.into())
    }

    /// Its different turns and reflections, beginning with itself. The corner of the bounding box stays put.
    /// ```rhai
    /// print(["block", "blinker", "boat", "eater"].map(|name| pattern(name).orientations().len())); // => [1, 2, 4, 8]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn orientations(pattern: World) -> Fallible<Array> {
        Ok(convert::patterns(as_pattern(&pattern)?.orientations()?))
    }
}
