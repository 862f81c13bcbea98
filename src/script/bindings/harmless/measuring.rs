use rhai::plugin::*;
use rhai::{Array, Map};

use crate::World;
use crate::script::Fallible;
use crate::script::convert::{self, Options, at_least};
use crate::world::Forms;

#[export_module]
pub mod functions {
    /// How many of one object there are now, by its name or apgcode, and 0 for none. With no name, it is a map from the
    /// name or apgcode of each object that is there to its count. A map gives `()` for one that is not, and a mean leaves
    /// that out. What does not repeat on its own is counted as `"other"`, so settle the world first.
    /// ```rhai
    /// let ash = pattern("r-pentomino").settle().result;
    /// print(`${ash.census("glider")} ${ash.census("pond")} ${ash.census().len()}`); // => 6 0 7
    /// ```
    #[rhai_fn(name = "census", return_raw)]
    pub fn census_of(world: World, name: &str) -> Fallible<i64> {
        Ok(world.census_of(name)? as i64)
    }

    #[rhai_fn(return_raw)]
    pub fn census(world: World) -> Fallible<convert::DynamicMap> {
        Ok(Dynamic::from_map(world.census_as(|count| Dynamic::from_int(count as i64))?))
    }

    /// The objects that `census` counts, as patterns in their places. Those that only sit side by side are separate.
    /// ```rhai
    /// print(pattern("block").tiled(1, 3, 1).objects().len()); // => 3
    /// ```
    #[rhai_fn(return_raw)]
    pub fn objects(world: World) -> Fallible<Array> {
        Ok(convert::patterns(world.objects()?))
    }

    /// The `[row, col]` of the corner of each place where `needle` is, with no other cell touching it. The options
    /// `orientations` and `phases` also find it turned or reflected, and in its other phases. It does not look across a
    /// doughnut's seams.
    /// ```rhai
    /// print(pattern("XX-XXX-XX").find(pattern("XX"))); // => [[0, 0], [0, 7]]
    /// let ash = pattern("r-pentomino").settle().result;
    /// print(ash.find(pattern("glider"), #{ orientations: true, phases: true }).len()); // => 6
    /// ```
    #[rhai_fn(name = "find", return_raw)]
    pub fn find_forms(world: World, needle: World, options: Map) -> Fallible<Array> {
        let options = Options::new(options, &["orientations", "phases"])?;
        let is_on = |name: &str| options.get(name, "true or false").map(Option::unwrap_or_default);
        let found = world.find(&needle, Forms { orientations: is_on("orientations")?, phases: is_on("phases")? })?;
        Ok(convert::array(found.len() as u64, found.into_iter().map(|(row, col)| convert::pair(row, col)))?)
    }

    #[rhai_fn(return_raw)]
    pub fn find(world: World, needle: World) -> Fallible<Array> {
        find_forms(world, needle, Map::new())
    }

    /// Whether any cell of one is on or beside a cell of the other.
    /// ```rhai
    /// print(pattern("X").touches(pattern("X").at(1, 1))); // => true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn touches(a: World, b: World) -> Fallible<bool> {
        Ok(a.to_pattern()?.touches(&b.to_pattern()?)?)
    }

    /// On how many squares two patterns, or two boards of one size, have different states.
    /// ```rhai
    /// print(parse("XXO-").distance(parse("-XX-"))); // => 2
    /// ```
    #[rhai_fn(return_raw)]
    pub fn distance(a: World, b: World) -> Fallible<i64> {
        Ok(a.distance(&b)? as i64)
    }

    /// Shannon's entropy, in bits, of the `side`×`side` windows at every place on a board or in a pattern's bounding box.
    /// On a doughnut, those across the seams count too.
    /// ```rhai
    /// print(parse("XXO-").entropy(1)); // => 1.5
    /// ```
    #[rhai_fn(return_raw)]
    pub fn entropy(world: World, side: i64) -> Fallible<f64> {
        Ok(world.entropy(at_least("the side of a window", 1, side)?)?)
    }
}
