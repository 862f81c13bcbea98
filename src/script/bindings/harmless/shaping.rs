use rhai::Array;
use rhai::plugin::*;

use crate::error::invalid;
use crate::script::Fallible;
use crate::script::convert::{self, at_least};
use crate::{Pattern, World};

/// A board is refused, since its size and boundary would be lost without a word.
fn as_pattern(world: &World) -> crate::Result<&Pattern> {
    match world {
        World::Pattern(pattern) => Ok(pattern),
        World::Board(_) => Err(invalid!("this works on a pattern, not on a board; `to_pattern` makes one of it")),
    }
}

#[export_module]
pub mod functions {
    /// The cells of both patterns. Where they overlap, the colors are those of the second.
    /// ```rhai
    /// print(pattern("XX") + pattern("X").at(0, 3)); // => XX-X
    /// ```
    #[rhai_fn(name = "+", name = "|", return_raw)]
    pub fn union(a: World, b: World) -> Fallible<World> {
        Ok(as_pattern(&a)?.union(as_pattern(&b)?)?.into())
    }

    /// The cells of the first that are not in the second.
    /// ```rhai
    /// print(pattern("XXX") - pattern("-X")); // => X-X
    /// ```
    #[rhai_fn(name = "-", return_raw)]
    pub fn difference(a: World, b: World) -> Fallible<World> {
        Ok(as_pattern(&a)?.difference(as_pattern(&b)?)?.into())
    }

    /// The cells of the first that are in the second too. `&` and `^` bind more loosely than `==`.
    /// ```rhai
    /// print((pattern("XXX") & pattern("X-XX")) == pattern("X-X")); // => true
    /// ```
    #[rhai_fn(name = "&", return_raw)]
    pub fn intersection(a: World, b: World) -> Fallible<World> {
        Ok(as_pattern(&a)?.intersection(as_pattern(&b)?)?.into())
    }

    /// The cells that are in only one of the two.
    /// ```rhai
    /// print(pattern("XX") ^ pattern("-XX")); // => X-X
    /// ```
    #[rhai_fn(name = "^", return_raw)]
    pub fn xor(a: World, b: World) -> Fallible<World> {
        Ok(as_pattern(&a)?.xor(as_pattern(&b)?)?.into())
    }

    /// Moved so that the top left corner of its bounding box is at a square.
    /// ```rhai
    /// print(pattern("-X").at(2, 5).cells()); // => [[2, 5]]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn at(pattern: World, row: i64, col: i64) -> Fallible<World> {
        Ok(as_pattern(&pattern)?.at(row, col)?.into())
    }

    /// Moved down and to the right.
    /// ```rhai
    /// print(pattern("-X").shifted(2, 5).cells()); // => [[2, 6]]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn shifted(pattern: World, rows: i64, cols: i64) -> Fallible<World> {
        Ok(as_pattern(&pattern)?.shifted(rows, cols)?.into())
    }

    /// Turned clockwise by a multiple of 90 degrees. The corner of its bounding box stays put.
    /// ```rhai
    /// print(pattern("X\nO").rotated(90)); // => OX
    /// ```
    #[rhai_fn(return_raw)]
    pub fn rotated(pattern: World, degrees: i64) -> Fallible<World> {
        Ok(as_pattern(&pattern)?.rotated(degrees)?.into())
    }

    /// Reflected left to right, or as `way` says: `"horizontal"`, `"vertical"` (top to bottom) or `"diagonal"`.
    /// The corner of its bounding box stays put.
    /// ```rhai
    /// print(pattern("XX-X").flipped()); // => X-XX
    /// print(pattern("X\nO").flipped("diagonal")); // => XO
    /// ```
    #[rhai_fn(return_raw)]
    pub fn flipped(pattern: World) -> Fallible<World> {
        flipped_one_way(pattern, "horizontal")
    }

    #[rhai_fn(name = "flipped", return_raw)]
    pub fn flipped_one_way(pattern: World, way: &str) -> Fallible<World> {
        Ok(as_pattern(&pattern)?.flipped(way.parse()?)?.into())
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

    /// The `[row, col]` of each place where `needle` is, turned as it is, with no other cell touching it.
    /// ```rhai
    /// print(pattern("XX-XXX-XX").find(pattern("XX"))); // => [[0, 0], [0, 7]]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn find(world: World, needle: World) -> Fallible<Array> {
        let found = world.to_pattern()?.find(&needle.to_pattern()?)?;
        Ok(convert::array(found.len() as u64, found.into_iter().map(|(row, col)| convert::pair(row, col)))?)
    }

    /// Whether any cell of one is on or beside a cell of the other.
    /// ```rhai
    /// print(pattern("X").touches(pattern("X").at(1, 1))); // => true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn touches(a: World, b: World) -> Fallible<bool> {
        Ok(a.to_pattern()?.touches(&b.to_pattern()?)?)
    }
}
