module static;

op !=(World, World) -> bool;

/// Whether two boards, or two patterns, have the same cells in the same places.
/// ```rhai
/// print(pattern("blinker").after(2) == pattern("blinker")); // => true
/// ```
op ==(World, World) -> bool;

/// An empty board with the classic boundary.
/// ```rhai
/// print(board(1, 3)); // => ---
/// ```
fn board(rows: int, cols: int) -> World;

/// `"classic"`, `"doughnut"` or `"mirror"`; `()` for a pattern.
/// ```rhai
/// print(board(3, 3).with_boundary("torus").boundary); // => doughnut
/// ```
fn get boundary(world: World) -> ?;

/// The `[row, col]` of each live cell, in reading order.
/// ```rhai
/// print(parse("-X-O").cells()); // => [[0, 1], [0, 3]]
/// ```
fn cells(world: World) -> array;

/// The width.
/// ```rhai
/// print(pattern("acorn").cols); // => 7
/// ```
fn get cols(world: World) -> int;

/// How many squares of the board, or of the bounding box, hold `"-"`, `"X"`, `"O"` or a state by its name or number.
/// ```rhai
/// print(parse("XOO-").count("O")); // => 2
/// ```
fn count(world: World, state: ?) -> int;

/// The share of the board, or of the bounding box, that is alive.
/// ```rhai
/// print(parse("X---").density); // => 0.25
/// ```
fn get density(world: World) -> float;

/// The generation number.
/// ```rhai
/// print(board(3, 3).after(4).generation); // => 4
/// ```
fn get generation(world: World) -> int;

/// What a square holds: its state's name, or else `"-"`, `"X"`, `"O"`, `"3"`, `"4"` and so on. Rows and columns count from 0.
/// ```rhai
/// print(parse("-XO").get(0, 2)); // => O
/// ```
fn get(world: World, row: int, col: int) -> string;

/// Its first column.
/// ```rhai
/// print(pattern("block").at(3, -4).left); // => -4
/// ```
fn get left(world: World) -> int;

/// The board with exactly `o_share` of its live cells turned into O at random, and the rest X.
/// ```rhai
/// print(soup(10, 10, 0.4).mixed(0.25).count("O")); // => 10
/// ```
fn mixed(board: World, o_share: ?) -> World;

/// How many of a square's eight references find a live cell.
/// ```rhai
/// print(parse("X").with_boundary("doughnut").neighbors(0, 0)); // => 8
/// ```
fn neighbors(world: World, row: int, col: int) -> int;

/// The board or pattern in a text of any format. See `pattern` for a picture of nothing but `.` and `O`.
/// ```rhai
/// print(parse("0 1 2")); // => -XO
/// ```
fn parse(text: string) -> World;

fn pattern(squares: array) -> World;

/// A pattern from a name, a picture, RLE or an apgcode; or from an array of `[row, col]`.
/// A picture of nothing but `.` and `O` is plaintext, whose cells are X: use `colored` to make them O.
/// ```rhai
/// print(pattern("blinker") == pattern("XXX") && pattern("3o!") == pattern([[0, 0], [0, 1], [0, 2]])); // => true
/// ```
fn pattern(text: string) -> World;

/// The names that `pattern` knows.
/// ```rhai
/// print("acorn" in pattern_names()); // => true
/// ```
fn pattern_names() -> array;

/// Adds a pattern's cells, in place, with the corner of its bounding box at a square. They follow the world's rule,
/// and on a board they must all fit. A board is taken as a pattern, without its margins; `pasted` keeps those.
/// ```rhai
/// let world = board(1, 5);
/// world.place(pattern("blinker"), 0, 2);
/// print(world); // => --XXX
/// ```
fn place(world: World, pattern: World, row: int, col: int) -> ();

/// The number of live cells. More than 2⁶³ − 1 is an error.
/// ```rhai
/// print(pattern("glider").population); // => 5
/// ```
fn get population(world: World) -> int;

/// The height of a board, or of a pattern's bounding box.
/// ```rhai
/// print(board(5, 7).rows); // => 5
/// ```
fn get rows(world: World) -> int;

/// The rule. Unless one was chosen it is Conway's, or Immigration once there is an O.
/// ```rhai
/// print(parse("XO").rule); // => immigration
/// ```
fn get rule(world: World) -> Rule;

/// Gives one square a state, by its name or number, in place.
/// ```rhai
/// let world = board(1, 3);
/// world.set(0, 1, "X");
/// print(world); // => -X-
/// ```
fn set(world: World, row: int, col: int, state: ?) -> ();

/// A random board with exactly `density` of its squares alive, rounded half up, and at least one. With a
/// [`symmetry`](experiments.md#symmetric-soups), such as `"D2"` or Catagolue's `"C2_4"`, one part is copied over the rest,
/// so the density is only near that.
/// ```rhai
/// print(soup(5, 5, 0.58).population); // => 15
/// let even = soup(8, 8, 0.5, "D2").to_pattern();
/// print(even == even.flipped()); // => true
/// ```
fn soup(rows: int, cols: int, density: ?) -> World;

fn soup(rows: int, cols: int, density: ?, symmetry: string) -> World;

/// A board with the world in its middle. With no size, a board stays as it is and a pattern gets a margin of 16.
/// ```rhai
/// print(pattern("XXX").to_board(1, 5)); // => -XXX-
/// print(pattern("XXX").to_board().cols); // => 35
/// ```
fn to_board(world: World) -> World;

fn to_board(world: World, rows: int, cols: int) -> World;

/// The live cells as a pattern on the unbounded plane.
/// ```rhai
/// print(parse("-XX--").to_pattern()); // => XX
/// ```
fn to_pattern(world: World) -> World;

fn to_string(world: World) -> string;

/// The rows as in a transcript, or the text of a file in a `format` such as `"rle"`.
/// ```rhai
/// print(parse("-XO").to_string("dat")); // => 0 1 2
/// ```
fn to_string(world: World, format: string) -> string;

/// The first row of a pattern's bounding box; 0 for a board.
/// ```rhai
/// print(pattern("glider").after(8).top); // => 2
/// ```
fn get top(world: World) -> int;

/// The same board with another boundary. A pattern is first put on a board, as by `to_board`.
/// ```rhai
/// print(parse("XX").with_boundary("mirror").neighbors(0, 0)); // => 8
/// ```
fn with_boundary(world: World, boundary: string) -> World;

/// The same cells with another generation number.
/// ```rhai
/// print(pattern("glider").after(9).with_generation(0).generation); // => 0
/// ```
fn with_generation(world: World, generation: int) -> World;

/// The same cells under a rule, or the name, notation or file of one. Under a rule with chance, a board draws its
/// noise seed here.
/// ```rhai
/// print(pattern("XX").with_rule("seeds").after(1).population); // => 4
/// ```
fn with_rule(world: World, rule: ?) -> World;

/// The world some generations later. Any number of them is quick once it has settled, or for a pattern that is regular.
/// ```rhai
/// print(pattern("glider").after(4_000_000_000).left); // => 1000000000
/// ```
fn after(world: World, generations: int) -> World;

fn identify(world: World) -> Fields;

/// What the cells are on the unbounded plane, as the fields `rows`, `cols`, `population`, `rule`, `kind` (`"empty"`,
/// `"still life"`, `"oscillator"`, `"spaceship"` or `"evolving"`), `period`, `displacement`, `apgcode`, `lifespan` and
/// `growth`. Whatever comes back within `limit` generations, or 100,000, is known. An apgcode ignores color. The growth
/// of a gun or a puffer is the `cells` that it gains in each `period` of its population.
/// ```rhai
/// let it = pattern("glider").identify();
/// print(`${it.kind} ${it.period} ${it.displacement} ${it.apgcode}`); // => spaceship 4 [1, 1] xq4_153
/// print(pattern("gosper glider gun").identify().growth); // => #{"cells": 5, "period": 30}
/// ```
fn identify(world: World, limit: int) -> Fields;

/// Each generation of one period of a still life, an oscillator or a spaceship, beginning with this one.
/// ```rhai
/// print(pattern("lwss").phases().map(|phase| phase.population)); // => [9, 12, 9, 12]
/// ```
fn phases(pattern: World) -> array;

/// Such a pattern as it was some generations earlier. Its generation number goes no lower than 0.
/// ```rhai
/// let glider = pattern("glider");
/// print(`${glider.rewound(40).top} ${glider.rewound(41).after(41) == glider}`); // => -10 true
/// ```
fn rewound(pattern: World, generations: int) -> World;

/// The B/S rules under which such a pattern runs as under its own: those that have all the births and survivals of
/// the field `min`, and none but those of `max`.
/// ```rhai
/// let range = pattern("glider").rule_range();
/// print(`${range.min} to ${range.max}`); // => B3/S23 to B3678/S0235678
/// ```
fn rule_range(pattern: World) -> Fields;

fn settle(world: World) -> Fields;

/// What becomes of the world within `limit` generations, or 100,000. The fields are `fate` (`"empty"`,
/// `"still"`, `"cycle"`, `"escaping"` or `"running"`), `lifespan` (the generations until the final cycle
/// starts), `period`, and `result` (the world then). While it is running, the middle two are `()`.
/// ```rhai
/// let end = pattern("acorn").settle();
/// print(`${end.fate} ${end.lifespan} ${end.result.population}`); // => escaping 5206 633
/// ```
fn settle(world: World, limit: int) -> Fields;

fn step(world: World) -> ();

/// Moves on by one generation or by several, in place.
/// ```rhai
/// let world = pattern("r-pentomino");
/// world.step(1103);
/// print(world.population); // => 116
/// ```
fn step(world: World, generations: int) -> ();

/// For a loop: every generation of a board, from this one to the last before the first repeat.
/// ```rhai
/// let count = 0;
/// for world in pattern("pulsar").to_board().until_repeat() { count += 1; }
/// print(count); // => 3
/// ```
fn until_repeat(board: World) -> UntilRepeat;

/// The cells of the first that are in the second too. `&` and `^` bind more loosely than `==`.
/// ```rhai
/// print((pattern("XXX") & pattern("X-XX")) == pattern("X-X")); // => true
/// ```
op &(World, World) -> World;

/// The cells of two patterns, or of two boards of one size. Where they overlap, the states are those of the second.
/// From this and the next three, a board has the rule, boundary and generation of the first.
/// ```rhai
/// print(parse("XX--") + parse("-O-X")); // => XO-X
/// print(pattern("XX") + pattern("X").at(0, 3)); // => XX-X
/// ```
op +(World, World) -> World;

/// The cells of two patterns, or of two boards of one size. Where they overlap, the states are those of the second.
/// From this and the next three, a board has the rule, boundary and generation of the first.
/// ```rhai
/// print(parse("XX--") + parse("-O-X")); // => XO-X
/// print(pattern("XX") + pattern("X").at(0, 3)); // => XX-X
/// ```
op |(World, World) -> World;

/// The cells of the first that are not in the second.
/// ```rhai
/// print(pattern("XXX") - pattern("-X")); // => X-X
/// ```
op -(World, World) -> World;

/// The cells on squares where only one of the two has a cell. `distance` also counts cells that differ in state.
/// ```rhai
/// print(pattern("XX") ^ pattern("-XX")); // => X-X
/// ```
op ^(World, World) -> World;

/// Moved so that the top left corner of its bounding box is at a square.
/// ```rhai
/// print(pattern("-X").at(2, 5).cells()); // => [[2, 5]]
/// ```
fn at(pattern: World, row: int, col: int) -> World;

/// One fixed choice among its turns and reflections, at the origin: for telling whether two shapes are the same.
/// ```rhai
/// let boat = pattern("boat");
/// print(boat.rotated(90).at(7, 7).canonical() == boat.canonical()); // => true
/// ```
fn canonical(pattern: World) -> World;

/// With every live cell turned into `"X"`, `"O"` or another state of its rule.
/// ```rhai
/// print(pattern("blinker").colored("O")); // => OOO
/// ```
fn colored(pattern: World, state: ?) -> World;

/// A rectangle of a world, as a board with its rule, generation and any boundary. Of a board, it must be a part.
/// ```rhai
/// print(pattern("glider").cropped(2, -1, 1, 3)); // => -XX
/// ```
fn cropped(world: World, top: int, left: int, rows: int, cols: int) -> World;

/// Reflected left to right, or as `way` says: `"horizontal"`, `"vertical"` (top to bottom) or `"diagonal"`.
/// It is a whole board, or a pattern whose top left corner stays put.
/// ```rhai
/// print(pattern("XX-X").flipped()); // => X-XX
/// print(pattern("X\nO").flipped("diagonal")); // => XO
/// ```
fn flipped(world: World) -> World;

fn flipped(world: World, way: string) -> World;

/// Its different turns and reflections, beginning with itself. The corner of the bounding box stays put.
/// ```rhai
/// print(["block", "blinker", "boat", "eater"].map(|name| pattern(name).orientations().len())); // => [1, 2, 4, 8]
/// ```
fn orientations(pattern: World) -> array;

/// With the whole rectangle of another board, or of a pattern's bounding box, copied in at a square: its empty
/// squares and margins too. On a board it must fit.
/// ```rhai
/// print(parse("XXXXX").pasted(parse("-O-"), 0, 1)); // => X-O-X
/// ```
fn pasted(world: World, other: World, row: int, col: int) -> World;

/// With `other` in the place of each match that `find` has for `needle`, corner on corner. On a board it must fit.
/// ```rhai
/// print(parse("XX--XXX--XX-").replaced(pattern("XX"), pattern("X-X"))); // => X-X-XXX--X-X
/// ```
fn replaced(world: World, needle: World, other: World) -> World;

/// Turned clockwise by a multiple of 90 degrees: a whole board, or a pattern whose top left corner stays put.
/// ```rhai
/// print(pattern("X\nO").rotated(90)); // => OX
/// ```
fn rotated(world: World, degrees: int) -> World;

/// Moved down and to the right. Cells wrap around a doughnut; on another board it is an error if one would leave.
/// ```rhai
/// print(parse("X-O").with_boundary("doughnut").shifted(0, 1)); // => OX-
/// print(pattern("-X").shifted(2, 5).cells()); // => [[2, 6]]
/// ```
fn shifted(world: World, rows: int, cols: int) -> World;

fn tiled(pattern: World, down: int, across: int) -> World;

/// `down` × `across` copies, with `gap` empty squares between them, or none.
/// ```rhai
/// print(pattern("XO").tiled(1, 3, 1)); // => XO-XO-XO
/// ```
fn tiled(pattern: World, down: int, across: int, gap: int) -> World;

fn census(world: World) -> map;

/// How many of one object there are now, by its name or apgcode, and 0 for none. With no name, it is a map from the
/// name or apgcode of each object that is there to its count. A map gives `()` for one that is not, and a mean leaves
/// that out. What does not repeat on its own is counted as `"other"`, so settle the world first.
/// ```rhai
/// let ash = pattern("r-pentomino").settle().result;
/// print(`${ash.census("glider")} ${ash.census("pond")} ${ash.census().len()}`); // => 6 0 7
/// ```
fn census(world: World, name: string) -> int;

/// On how many squares two patterns, or two boards of one size, have different states.
/// ```rhai
/// print(parse("XXO-").distance(parse("-XX-"))); // => 2
/// ```
fn distance(a: World, b: World) -> int;

/// Shannon's entropy, in bits, of the `side`×`side` windows at every place on a board or in a pattern's bounding box.
/// On a doughnut, those across the seams count too.
/// ```rhai
/// print(parse("XXO-").entropy(1)); // => 1.5
/// ```
fn entropy(world: World, side: int) -> float;

fn find(world: World, needle: World) -> array;

/// The `[row, col]` of the corner of each place where `needle` is, with no other cell touching it. The options
/// `orientations` and `phases` also find it turned or reflected, and in its other phases. It does not look across a
/// doughnut's seams.
/// ```rhai
/// print(pattern("XX-XXX-XX").find(pattern("XX"))); // => [[0, 0], [0, 7]]
/// let ash = pattern("r-pentomino").settle().result;
/// print(ash.find(pattern("glider"), #{ orientations: true, phases: true }).len()); // => 6
/// ```
fn find(world: World, needle: World, options: map) -> array;

/// The objects that `census` counts, as patterns in their places. Those that only sit side by side are separate.
/// ```rhai
/// print(pattern("block").tiled(1, 3, 1).objects().len()); // => 3
/// ```
fn objects(world: World) -> array;

/// Whether any cell of one is on or beside a cell of the other.
/// ```rhai
/// print(pattern("X").touches(pattern("X").at(1, 1))); // => true
/// ```
fn touches(a: World, b: World) -> bool;

op !=(Rule, ?) -> bool;

/// Whether two rules do the same, whatever their states' names and colors. One of them may be a name or a notation.
/// ```rhai
/// print(rule("23/36") == "highlife"); // => true
/// ```
op ==(Rule, ?) -> bool;

/// Whether `center`, `n`, `ne`, `e`, `se`, `s`, `sw`, `w` or `nw` is alive; or the `count` of live neighbors.
/// ```rhai
/// print(rule_3x3(|c| c.count == 3 || (c.center && c.count == 2))); // => B3/S23
/// ```
fn index get(neighborhood: Neighborhood, name: string) -> ?;

/// The numbers of live neighbors at which a cell is born, under a B/S rule.
/// ```rhai
/// print(rule("highlife").births); // => [3, 6]
/// ```
fn get births(rule: Rule) -> array;

fn rule(lives: FnPtr) -> Rule;

/// A rule from its name, its notation or the path of a `.rule` file; or from a closure that is given whether a cell is alive and how many of its
/// neighbors are, and says whether it will be. The closure is called once for each case, never for each cell,
/// so one that uses `random` gives some fixed rule, with a notice.
/// ```rhai
/// print(rule("highlife")); // => B36/S23
/// print(rule(|alive, n| n == 3 || (alive && n == 2))); // => B3/S23
/// ```
fn rule(text: string) -> Rule;

/// A rule from a closure that is given a square's whole neighborhood.
/// ```rhai
/// let east = rule_3x3(|c| c.w);
/// print(pattern("X").with_rule(east).after(5).left); // => 5
/// ```
fn rule_3x3(lives: FnPtr) -> Rule;

/// A rule from a closure that is given a cell and its numbers of X and O neighbors, and returns the next cell.
/// ```rhai
/// let aging = rule_two_color(|cell, xs, os| if cell == "X" { "O" } else { "-" });
/// print(parse("XO").with_rule(aging).after(1)); // => O-
/// ```
fn rule_two_color(next: FnPtr) -> Rule;

/// Those at which a cell survives.
/// ```rhai
/// print(rule("highlife").survivals); // => [2, 3]
/// ```
fn get survivals(rule: Rule) -> array;

/// The canonical notation, which `rule` reads back. A rule that has none prints as its file's name, or a made-up one.
/// ```rhai
/// print(rule("b2cekin/s21").to_string()); // => B2-a/S12
/// ```
fn to_string(rule: Rule) -> string;

/// The state of the neighbor to the `n`, `ne`, `e`, `se`, `s`, `sw`, `w` or `nw`.
/// ```rhai
/// print(parse("XO--").with_rule(rule(3, |c| c.w)).after(2)); // => --XO
/// ```
fn index get(c: Surroundings, direction: string) -> ?;

/// The state of the neighbor that is `rows` down and `cols` to the right.
/// ```rhai
/// print(parse("X---").with_rule(rule(2, #{ radius: 3 }, |c| c.at(0, -3))).after(1)); // => ---X
/// ```
fn at(c: Surroundings, rows: int, cols: int) -> ?;

/// True with a probability from 0 to 1: afresh for each cell and generation in the closure of a rule of `states`, and
/// once anywhere else.
/// ```rhai
/// let rain = rule(2, |c| if chance(0.25) { 1 } else { 0 });
/// print(board(100, 100).with_rule(rain).after(1).population in 2300..2700); // => true
/// ```
fn chance(probability: ?) -> bool;

/// How many neighbors are in a state, or in any of an array or a range of states. The cell itself is left out.
/// ```rhai
/// print(rule(2, |c| if c.count(1) == 2 && c.state == 0 { 1 } else { 0 }) == "seeds"); // => true
/// ```
fn count(c: Surroundings, states: ?) -> int;

fn rule(states: ?, next: FnPtr) -> Rule;

/// A rule of 2 to 256 `states`, which are a count or an array of names. The closure is given a cell, and returns its
/// next state. It sees names if there are names, and else numbers. The options are `neighborhood` (`"moore"`,
/// `"von neumann"`, `"hexagonal"` or `"circular"`), `radius` (1 to 500) and `colors` (a `"#rrggbb"` for each state).
/// The closure is run once for each way of answering its questions, never for each cell.
/// ```rhai
/// let brain = rule(["off", "on", "dying"], |c| switch c.state {
///     "off" => if c.count("on") == 2 { "on" } else { "off" },
///     "on" => "dying",
///     "dying" => "off",
/// });
/// print(brain); // => /2/3
/// print(rule(2, #{ radius: 4 }, |c| if c.count(1) + c.state > 40 { 1 } else { 0 })); // => R4,C0,M1,S41..81,B41..80,NM
/// ```
fn rule(states: ?, options: map, next: FnPtr) -> Rule;

/// The board with each empty square put in a state with some probability, independently of the others.
/// ```rhai
/// print(parse("X---").with_rule("wireworld").sprinkled(3, 1)); // => X333
/// ```
fn sprinkled(board: World, state: ?, probability: ?) -> World;

/// In a rule's closure, `c.state` is the cell's own state. `world.state(row, col)` is the number of a square's.
/// ```rhai
/// let clock = rule(12, |c| (c.state + 1) % 12);
/// print(board(1, 1).with_rule(clock).after(17).state(0, 0)); // => 5
/// ```
fn get state(c: Surroundings) -> ?;

fn state(world: World, row: int, col: int) -> int;

/// How many states a rule has, the empty one included.
/// ```rhai
/// print(rule("wireworld").states); // => 4
/// ```
fn get states(rule: Rule) -> int;

/// The sum of the neighbors' state numbers.
/// ```rhai
/// let blur = rule(9, |c| c.sum / 8);
/// print(board(3, 3).with_rule(blur).sprinkled(8, 1).after(1).state(0, 1)); // => 5
/// ```
fn get sum(c: Surroundings) -> int;

/// The same board with this seed for its rule's chances, in place of the one that `with_rule` draws.
/// ```rhai
/// let rain = board(9, 9).with_rule(rule(2, |c| if chance(0.5) { 1 } else { 0 }));
/// print(rain.with_noise(7).after(10) == rain.with_noise(7).after(4).after(6)); // => true
/// ```
fn with_noise(board: World, seed: int) -> World;

/// One of the items, each as likely as any other.
/// ```rhai
/// print(["heads", "tails"].pick().len()); // => 5
/// ```
fn pick(items: array) -> ?;

/// A decimal from 0 up to but not including 1. Like all that is random, it follows from the seed.
/// ```rhai
/// print(random() < 1); // => true
/// ```
fn random() -> float;

/// An integer from `low` to `high`, both included.
/// ```rhai
/// print(random_int(1, 6) in 1..=6); // => true
/// ```
fn random_int(low: int, high: int) -> int;

/// The items in a random order.
/// ```rhai
/// print([1, 2, 3].shuffled().len()); // => 3
/// ```
fn shuffled(items: array) -> array;

/// `count` evenly spaced decimals, from `low` to `high` with both included.
/// ```rhai
/// print(linspace(0.1, 0.5, 5)); // => [0.1, 0.2, 0.3, 0.4, 0.5]
/// ```
fn linspace(low: ?, high: ?, count: int) -> array;

/// The first item with the largest key, or `()` if there is no item.
/// ```rhai
/// print([3, -7, 5].max_by_key(|n| n * n)); // => -7
/// ```
fn max_by_key(items: array, key: FnPtr) -> ?;

/// The first item with the smallest key, or `()` if there is no item.
/// ```rhai
/// print([3, -7, 5].min_by_key(|n| n * n)); // => 3
/// ```
fn min_by_key(items: array, key: FnPtr) -> ?;

/// Sorts an array by what a closure makes of each item, smallest first, and also returns it. Ties keep their order.
/// ```rhai
/// print(["ccc", "a", "bb"].sort_by_key(|word| word.len())); // => ["a", "bb", "ccc"]
/// ```
fn sort_by_key(items: array, key: FnPtr) -> array;

/// A field of what `settle`, `identify` or `duel` returns, of a sweep's parameters or of a table's row.
/// It is read as in a map, but a name that is not there is an error.
/// ```rhai
/// let end = pattern("diehard").settle();
/// print(end.lifespan + end["period"]); // => 131
/// ```
fn index get(fields: Fields, name: string) -> ?;

/// Whether there is a field of this name.
/// ```rhai
/// print("fate" in board(1, 1).settle()); // => true
/// ```
fn contains(fields: Fields, name: string) -> bool;

/// The names of the fields.
/// ```rhai
/// print(board(1, 1).settle().keys()); // => ["fate", "lifespan", "period", "result"]
/// ```
fn keys(fields: Fields) -> array;

/// The fields as an ordinary map.
/// ```rhai
/// print(pattern("block").identify().to_map().period); // => 1
/// ```
fn to_map(fields: Fields) -> map;

/// The fields as a map is printed, in their own order.
/// ```rhai
/// print(parse("-").settle()); // => #{"fate": "empty", "lifespan": 0, "period": 1, "result": 1x1, 0 alive}
/// ```
fn to_string(fields: Fields) -> string;

op !=(Move, Move) -> bool;

/// Whether two moves are the same; or two positions have the same cells and side to move.
/// ```rhai
/// print(move([0, 0], [1, 1]) == move([0, 0], [1, 1])); // => true
/// ```
op ==(Move, Move) -> bool;

op !=(Position, Position) -> bool;

op ==(Position, Position) -> bool;

/// The square that a move adds on.
/// ```rhai
/// print(move([2, 11], [0, 13]).add); // => [2, 11]
/// ```
fn get add(choice: Move) -> ?;

/// The position after a move and its generation, with the other side to move.
/// ```rhai
/// let game = position(game_board(), "X");
/// print(game.after(game.moves()[0]).side); // => O
/// ```
fn after(game: Position, choice: Move) -> Position;

/// (mine − theirs) / (mine + theirs + 10), as a decimal.
/// ```rhai
/// print(position(parse("XXXXXO"), "X").balance); // => 0.25
/// ```
fn get balance(game: Position) -> float;

/// A copy of the board.
/// ```rhai
/// print(position(parse("XO-"), "X").board); // => XO-
/// ```
fn get board(game: Position) -> World;

/// The units of work left for this move. On the clock, a unit is 100 nanoseconds.
/// ```rhai
/// print(position(game_board(), "X").budget_left > 0); // => true
/// ```
fn get budget_left(game: Position) -> int;

/// Throws a reason that a person can act on, unless the square is on the board and holds `cell`.
/// ```rhai
/// try { position(parse("XO-"), "X").check_square([0, 0], "-"); } catch (why) { print(why); } // => 1 1 already holds an X: choose an empty square
/// ```
fn check_square(game: Position, square: ?, cell: string) -> ();

/// The `[row, col]` of each empty square.
/// ```rhai
/// print(position(parse("XO-"), "X").empty_squares()); // => [[0, 2]]
/// ```
fn empty_squares(game: Position) -> array;

/// How many cells the side to move has.
/// ```rhai
/// print(position(parse("XXO-"), "X").mine); // => 2
/// ```
fn get mine(game: Position) -> int;

/// The move that adds on one square and removes from another. On a full board, `add` is `()`.
/// ```rhai
/// print(move([2, 11], [0, 13])); // => add 3 12 remove 1 14
/// ```
fn move(add: ?, remove: ?) -> Move;

/// One move for each distinct next board.
/// ```rhai
/// print(position(game_board(), "X").moves().len()); // => 1617
/// ```
fn moves(game: Position) -> array;

/// The `[row, col]` of each cell of the side to move.
/// ```rhai
/// print(position(parse("XO-"), "X").my_squares()); // => [[0, 0]]
/// ```
fn my_squares(game: Position) -> array;

/// The sum of the balance now and after each of the next idle `generations`. For a finished game it is
/// 1,000,000, −1,000,000 or 0.
/// ```rhai
/// print(position(parse("XXXXXO"), "X").outlook(0)); // => 0.25
/// ```
fn outlook(game: Position, generations: int) -> float;

/// Whether a color has died out.
/// ```rhai
/// print(position(parse("XO-"), "X").after(move([0, 2], [0, 1])).over); // => true
/// ```
fn get over(game: Position) -> bool;

/// In a strategy, the map that was given to `strategy`; else an empty one.
/// ```rhai
/// print(position(game_board(), "X").params.depth ?? 4); // => 4
/// ```
fn get params(game: Position) -> map;

/// The position after so many `turns` of random moves, or at the end of the game if that comes first.
/// ```rhai
/// print(position(game_board(), "X").playout(2).turn); // => 2
/// ```
fn playout(game: Position, turns: int) -> Position;

/// The position that a strategy would be given for a board, with `"X"` or `"O"` to move.
/// ```rhai
/// print(position(game_board(), "O").mine); // => 18
/// ```
fn position(board: World, side: string) -> Position;

/// The square that it removes from.
/// ```rhai
/// print(move([2, 11], [0, 13]).remove); // => [0, 13]
/// ```
fn get remove(choice: Move) -> ?;

/// The side to move: `"X"` or `"O"`.
/// ```rhai
/// print(position(game_board(), "X").side); // => X
/// ```
fn get side(game: Position) -> string;

/// The `[row, col]` of each opposing cell.
/// ```rhai
/// print(position(parse("XO-"), "X").their_squares()); // => [[0, 1]]
/// ```
fn their_squares(game: Position) -> array;

/// How many cells its opponent has.
/// ```rhai
/// print(position(parse("XXO-"), "X").theirs); // => 1
/// ```
fn get theirs(game: Position) -> int;

/// A move as people say it, counting from 1; or a position's board.
/// ```rhai
/// print(move((), [0, 0]).to_string()); // => remove 1 1
/// ```
fn to_string(choice: Move) -> string;

fn to_string(game: Position) -> string;

/// The best `count` of its `moves`, ranked exactly by the balance that they leave: wins first, and losses last.
/// ```rhai
/// print(position(parse("XX-O-"), "X").top_moves(1)); // => [add 1 3 remove 1 4]
/// ```
fn top_moves(game: Position, count: int) -> array;

/// How many turns have been played.
/// ```rhai
/// print(position(game_board(), "X").turn); // => 0
/// ```
fn get turn(game: Position) -> int;

/// `"X"` or `"O"`; or `()` for a draw, and while the game goes on.
/// ```rhai
/// print(position(parse("XX-O"), "X").after(move([0, 2], [0, 3])).winner); // => X
/// ```
fn get winner(game: Position) -> ?;

/// A move that wins at once, or `()` if there is none.
/// ```rhai
/// print(position(parse("XX-O-"), "X").winning_move()); // => add 1 3 remove 1 4
/// ```
fn winning_move(game: Position) -> ?;

fn analyze(game: Position, depth: int, width: int, score: ?) -> Fields;

/// As `search`, with all that it found: the `move`; its `score` for the side to move, where a win is 1,000,000 less
/// the turns to it; the `depth` that it reached; the `line` of best play, from that move on; and how many
/// `positions` it scored.
/// ```rhai
/// let found = position(parse("XX-O-"), "X").analyze(4, 8, learned_weights());
/// print(`${found.move}: ${found.score}`); // => add 1 3 remove 1 4: 999999.0
/// ```
fn analyze(game: Position, depth: int, width: int, score: ?, options: map) -> Fields;

/// The measures that `search` can weigh natively, by name, for the side to move.
/// [Write an opponent](opponents.md#the-features) lists them.
/// ```rhai
/// print(position(parse("XXXXXO"), "X").features().my_cells_0); // => 0.3125
/// ```
fn features(game: Position) -> map;

/// The weights of `expert`, by their features' names. With them a score is the logarithm of the odds of winning.
/// They may change from one release to the next.
/// ```rhai
/// print(learned_weights().tempo > 0); // => true
/// ```
fn learned_weights() -> map;

fn search(game: Position, depth: int, width: int, score: FnPtr) -> Move;

fn search(game: Position, depth: int, width: int, weights: array) -> Move;

fn search(game: Position, depth: int, width: int, weights: map) -> Move;

/// The best move that alpha-beta finds, a turn deeper at a time up to `depth`, among the `width` most promising
/// moves of each position, and twice as many at the root. It stops before the budget ends.
/// 
/// `score` is a closure that gives an unfinished position a decimal for its side to move. Far faster is a map of
/// weights for some of the `features`, or an array of weights for the balance now and in the idle generations that
/// follow: five ones are `outlook(4)`. The option `moves` is an array of the only moves to choose from.
/// ```rhai
/// let game = position(parse("XX-O-"), "X");
/// print(game.search(2, 8, |position| position.outlook(4)) == game.search(2, 8, [1, 1, 1, 1, 1])); // => true
/// print(game.search(2, 8, #{ balance_1: 1 }, #{ moves: [move([0, 4], [0, 3])] })); // => add 1 5 remove 1 4
/// ```
fn search(game: Position, depth: int, width: int, score: ?, options: map) -> Move;

fn ask(prompt: string) -> string;

/// Asks a question, and returns the answer or what the closure `accept` makes of it. If that throws, the reason is
/// shown and the question is asked again. The end of input ends the script with an error.
/// ```rhai
/// // answers: ten, 10
/// print(ask("How many?", |answer| parse_integer(answer, 1, 99)) + 1); // => 11
/// ```
fn ask(prompt: string, accept: FnPtr) -> ?;

/// Asks for one of some options, which is answered by its word, a unique start of that, or its position from 1.
/// ```rhai
/// // answers: D
/// print(choose("Boundary mode?", ["classic", "doughnut", "mirror"])); // => doughnut
/// ```
fn choose(question: string, options: array) -> ?;

/// Whether a person at a terminal types the answers.
/// ```rhai
/// if interactive() { notice("Hello."); }
/// ```
fn interactive() -> bool;

/// Whether a file may be written. If it exists and a person types the answers, they are asked.
/// ```rhai
/// print(may_overwrite("new.txt")); // => true
/// ```
fn may_overwrite(path: string) -> bool;

/// Shows a line that is no result, so it goes to stderr.
/// ```rhai
/// notice("This may take a while.");
/// ```
fn notice(value: ?) -> ();

fn param(name: string, default: ?) -> ?;

/// The value of `--name`, or else `default`, whose type it has. The items of an array are typed with commas between.
/// The arguments must be written out, since `run --help` reads them without running the script.
/// ```rhai
/// print(param("size", 64, "Side of the board")); // => 64
/// ```
fn param(name: string, default: ?, help: string) -> ?;

/// The density in an answer such as `0.3`, `.3`, `0,3` or `30%`.
/// ```rhai
/// print(parse_density("30%")); // => 0.3
/// ```
fn parse_density(answer: string) -> float;

/// The integer in an answer. It throws unless that is from `low` to `high`.
/// ```rhai
/// print(parse_integer("12", 1, 100)); // => 12
/// ```
fn parse_integer(answer: string, low: int, high: int) -> int;

/// The path in an answer, which may be quoted, have escaped spaces or begin with `~`.
/// ```rhai
/// print(parse_path("'my map.txt'")); // => my map.txt
/// ```
fn parse_path(answer: string) -> string;

/// The `[row, col]` from 0 in an answer such as `3 12` or `3,12`, which counts from 1.
/// ```rhai
/// print(parse_square("3,12")); // => [2, 11]
/// ```
fn parse_square(answer: string) -> ?;

/// Lets some seconds pass.
/// ```rhai
/// pause(0.5);
/// ```
fn pause(seconds: ?) -> ();

fn show(game: Position) -> ();

fn show(world: World) -> ();

/// Prints a generation as in a transcript: its number, after any `label`, and then its rows. A game's position has
/// spaces for its empty squares, and on a terminal rulers and color.
/// ```rhai
/// show(parse("X-X"), "Generation "); // => Generation 0
/// ```
fn show(world: World, label: string) -> ();

/// As `show` of the second position. On a screen the first is drawn to its left, if there is room in 80 columns.
/// ```rhai
/// let game = position(parse("XX-O-"), "X");
/// show_beside(game, game.after(game.winning_move())); // => 1, and then the board
/// ```
fn show_beside(before: Position, game: Position) -> ();

/// Opens the full-screen viewer, and returns the world as it was left there.
/// ```rhai
/// if interactive() { view(pattern("gosper glider gun")); }
/// ```
fn view(world: World) -> World;

/// Waits for Enter. It is false if the answer is `q` or the input has ended.
/// ```rhai
/// // answers: q
/// print(wait("Press Enter to go on.")); // => false
/// ```
fn wait(prompt: string) -> bool;

/// Prints with no line break after it.
/// ```rhai
/// write("one ");
/// print("line"); // => one line
/// ```
fn write(value: ?) -> ();

/// Adds a generation to a transcript file. It is false, and adds nothing, if the file would pass 1 GB.
/// ```rhai
/// print(transcript("run.txt").add(board(3, 3))); // => true
/// ```
fn add(file: Transcript, world: World) -> bool;

fn animate(frames: array, path: string) -> ();

fn animate(frames: array, path: string, options: map) -> ();

fn animate(world: World, path: string, generations: int) -> ();

/// Saves the world and its next `generations` as a `.gif`. The options are `every` (to leave generations out),
/// `cell_size` in pixels and `delay` in seconds. An array of worlds is saved as it is, and has the last two options.
/// ```rhai
/// pattern("glider").animate("glider.gif", 40, #{ every: 2, delay: 0.2 });
/// animate(pattern("eater").orientations(), "eaters.gif", #{ delay: 0.5 });
/// ```
fn animate(world: World, path: string, generations: int, options: map) -> ();

/// Whether there is a file of this name.
/// ```rhai
/// print(file_exists("no such file")); // => false
/// ```
fn file_exists(path: string) -> bool;

/// The paths of the files in a folder and in those inside it, in order, without hidden ones or the run's checkpoint.
/// ```rhai
/// write_text("note.txt", "");
/// print(files(".").some(|path| path.ends_with("note.txt"))); // => true
/// ```
fn files(folder: string) -> array;

/// The names of the folders that are directly in a folder, in order, and with the same left out.
/// ```rhai
/// make_folder("class/ada");
/// print(folders("class")); // => ["ada"]
/// ```
fn folders(folder: string) -> array;

/// The board or pattern in a file of any format. If there is no such file, the name may be a pattern's or an apgcode,
/// or one of the built-in `patterns/example.map` and `patterns/game.dat`.
/// ```rhai
/// print(load("patterns/example.map").settle().lifespan); // => 5
/// print(load("glider").population); // => 5
/// ```
fn load(path: string) -> World;

/// Makes a folder and those around it, unless they are there.
/// ```rhai
/// make_folder("results/figures");
/// write_text("results/figures/note.txt", "");
/// ```
fn make_folder(path: string) -> ();

/// The text of a file, with `\n` between its lines however it was saved.
/// ```rhai
/// write_text("note.txt", "one\r\ntwo");
/// print(read_text("note.txt").split("\n")); // => ["one", "two"]
/// ```
fn read_text(path: string) -> string;

/// The generations in a transcript that any program wrote. Each has the fields `generation`, `line` (where its
/// number is in the file) and `rows`, an array of strings that may be ragged. Labels around the numbers, blank
/// lines, prose, a terminal's colors and spaces between cells are passed over.
/// ```rhai
/// write_text("out.txt", "Generation 0:\r\n- x -\r\n\r\nBye!");
/// print(read_transcript("out.txt")[0].rows); // => ["-X-"]
/// ```
fn read_transcript(path: string) -> array;

/// A rule of radius 1 without chance is saved as `Name.rule`, which Golly runs and `rule` reads.
/// ```rhai
/// rule("immigration").save("Migrants.rule");
/// print(rule("Migrants.rule")); // => immigration
/// ```
fn save(rule: Rule, path: string) -> ();

/// Saves a world in the format that the extension names, or as a `.png` or `.svg` picture, whose option is
/// `cell_size` in pixels. The file is replaced in one go.
/// ```rhai
/// pattern("pulsar").save("pulsar.rle");
/// pattern("pulsar").save("pulsar.png", #{ cell_size: 10 });
/// print(load("pulsar.rle").population); // => 48
/// ```
fn save(world: World, path: string) -> ();

fn save(world: World, path: string, options: map) -> ();

/// Starts a transcript file. It refuses to overwrite a file that the script has read.
/// ```rhai
/// let file = transcript("run.txt");
/// for world in parse("XXX").until_repeat() { file.add(world); }
/// print(read_transcript("run.txt").len()); // => 3
/// ```
fn transcript(path: string) -> Transcript;

/// Replaces a file with some text, in one go.
/// ```rhai
/// write_text("note.txt", "done\n");
/// ```
fn write_text(path: string, text: string) -> ();

fn clusters(world: World, state: ?) -> Table;

/// A row for each connected group of squares in a state, or in any of an array of states: its `size`, and the `top`,
/// `left`, `rows` and `cols` of its bounding box. The option `neighborhood` says what connects: `"moore"`, unless it is
/// `"von neumann"` or `"hexagonal"`.
/// A cluster across a doughnut's seam is one, and its box sticks out below or on the right.
/// ```rhai
/// let world = parse("XX-X\n--X-");
/// print(world.clusters("X").column("size")); // => [4]
/// print(world.clusters("X", #{ neighborhood: "von neumann" }).column("size")); // => [2, 1, 1]
/// ```
fn clusters(world: World, state: ?, options: map) -> Table;

fn history(world: World, generations: int) -> Table;

/// A row for now and for each of the next `generations`, with the `generation` and the map that a closure makes of the
/// world. With no closure it has the `population`, and the count of each live state: `x`, `o`, `3` and so on, or their names.
/// ```rhai
/// print(pattern("r-pentomino").history(3).column("population")); // => [5, 6, 7, 9]
/// print(pattern("blinker").history(2, |world| #{ width: world.cols }).column("width")); // => [3, 1, 3]
/// ```
fn history(world: World, generations: int, columns: FnPtr) -> Table;

/// Runs `count` trials for each combination of some parameters, each of which has an array or any range of values.
/// The closure is given one combination. A row has the parameters and then the results, each in alphabetical order.
/// ```rhai
/// let table = sweep(#{ size: [8, 16], density: [0.25, 0.5] }, 10, |p| #{ alive: soup(p.size, p.size, p.density).population });
/// print(`${table.len()} ${table.columns} ${table.max("alive")}`); // => 40 ["density", "size", "alive"] 128
/// ```
fn sweep(parameters: map, count: int, trial: FnPtr) -> Table;

/// Calls a closure with each index from 0, on all cores, and makes a table of what it returns: a map for one row,
/// or an array of maps or a table for several. Each trial has its own random stream. What it captures is read-only, and
/// what it prints goes to stderr.
/// ```rhai
/// print(trials(4, |index| #{ square: index * index }).sum("square")); // => 14
/// print(trials(3, |index| soup(8, 8, 0.5).history(9)).len()); // => 30
/// ```
fn trials(count: int, trial: FnPtr) -> Table;

/// The rows of both. Where one lacks a column, its rows have `()`.
/// ```rhai
/// print((table([#{ n: 1 }]) + table([#{ n: 2 }])).column("n")); // => [1, 2]
/// ```
op +(Table, Table) -> Table;

/// The same in place, which is quicker in a loop.
/// ```rhai
/// let all = table([]);
/// for name in ["acorn", "rabbits"] { all += pattern(name).history(9); }
/// print(all.len()); // => 20
/// ```
op +=(Table, Table) -> ();

/// The fields of a row. A negative index counts from the end.
/// ```rhai
/// print(trials(3, |i| #{ n: i })[-1].n); // => 2
/// ```
fn index get(table: Table, index: int) -> Fields;

/// The `count` rows with the largest values in a column, largest first.
/// ```rhai
/// print(trials(9, |i| #{ n: i }).best("n", 2).column("n")); // => [8, 7]
/// ```
fn best(table: Table, column: string, count: int) -> Table;

/// The values of a column, as an array.
/// ```rhai
/// print(trials(3, |i| #{ n: i }).column("n")); // => [0, 1, 2]
/// ```
fn column(table: Table, column: string) -> array;

/// The names of the columns.
/// ```rhai
/// print(table([#{ b: 1, a: 2 }]).columns); // => ["a", "b"]
/// ```
fn get columns(table: Table) -> array;

/// The rows for which a closure is true.
/// ```rhai
/// print(trials(5, |i| #{ n: i }).filter(|row| row.n > 2).column("n")); // => [3, 4]
/// ```
fn filter(table: Table, keep: FnPtr) -> Table;

/// The first `count` rows.
/// ```rhai
/// print(trials(9, |i| #{ n: i }).head(2).column("n")); // => [0, 1]
/// ```
fn head(table: Table, count: int) -> Table;

/// The number of rows.
/// ```rhai
/// print(trials(3, |i| #{}).len()); // => 3
/// ```
fn get len(table: Table) -> int;

/// The number of rows.
/// ```rhai
/// print(trials(3, |i| #{}).len()); // => 3
/// ```
fn len(table: Table) -> int;

/// The table in a CSV or JSON Lines file.
/// ```rhai
/// write_text("in.csv", "name;share\nblock;0,31");
/// print(load_table("in.csv")[0].share); // => 0.31
/// ```
fn load_table(path: string) -> Table;

/// Saves a table as `.csv` or `.jsonl`. A world is written as RLE, and an array or a map as JSON.
/// ```rhai
/// table([#{ n: 1, ship: pattern("glider") }]).save("out.csv");
/// print(load_table("out.csv")[0].ship.population); // => 5
/// ```
fn save(table: Table, path: string) -> ();

/// Only these columns, in this order.
/// ```rhai
/// print(table([#{ a: 1, b: 2, c: 3 }]).select(["c", "a"]).columns); // => ["c", "a"]
/// ```
fn select(table: Table, columns: ?) -> Table;

/// The rows in the order of a column, smallest first. Ties keep their order, and `()` comes last.
/// ```rhai
/// print(trials(3, |i| #{ n: -i }).sorted("n").column("n")); // => [-2, -1, 0]
/// ```
fn sorted(table: Table, column: string) -> Table;

/// A table from an array of maps. It can hold numbers, strings, truth values, worlds, arrays, maps and `()`.
/// ```rhai
/// for row in table([#{ n: 1 }, #{ n: 2 }]) { write(row.n); } // => 12
/// ```
fn table(rows: array) -> Table;

/// The table in aligned columns, with decimals rounded to five digits. Of more than 200 rows, only the ends show.
/// ```rhai
/// print(table([#{ third: 1.0 / 3 }])); // => 0.33333
/// ```
fn to_string(table: Table) -> string;

/// With a column that a closure works out from each row. It takes the place of one of the same name.
/// ```rhai
/// print(trials(3, |i| #{ n: i }).with_column("twice", |row| 2 * row.n).column("twice")); // => [0, 2, 4]
/// ```
fn with_column(table: Table, column: string, value: FnPtr) -> Table;

fn fit(table: Table, x: string, y: string) -> Fields;

/// The least-squares line through the rows, as the fields `slope`, `intercept`, `r2`, and `slope_low` and `slope_high`
/// (Student's 95% interval, which takes the rows to be independent). The `model` is `"linear"`, unless it is `"power"`,
/// for y = e^intercept × x^slope, or `"exponential"`, for y = e^(intercept + slope × x). Those two are fitted to logarithms,
/// and leave out 0 and less with a notice.
/// ```rhai
/// let cubes = trials(9, |i| #{ side: i + 1, volume: (i + 1) ** 3 });
/// print(cubes.fit("side", "volume", "power").slope.round()); // => 3.0
/// ```
fn fit(table: Table, x: string, y: string, model: string) -> Fields;

/// The largest.
/// ```rhai
/// print(trials(4, |i| #{ n: i }).max("n")); // => 3
/// ```
fn max(table: Table, column: string) -> ?;

/// The mean of a column, or `()` if it has no numbers. Missing values are left out, with a notice.
/// ```rhai
/// print(trials(4, |i| #{ n: i }).mean("n")); // => 1.5
/// ```
fn mean(table: Table, column: string) -> ?;

/// The smallest value of a column.
/// ```rhai
/// print(trials(4, |i| #{ n: i }).min("n")); // => 0
/// ```
fn min(table: Table, column: string) -> ?;

/// The value that is `share` of the way up the sorted column, interpolated as numpy does.
/// ```rhai
/// print(trials(4, |i| #{ n: i }).quantile("n", 0.5)); // => 1.5
/// ```
fn quantile(table: Table, column: string, share: ?) -> ?;

/// Its standard deviation, with n − 1 below the line.
/// ```rhai
/// print(trials(3, |i| #{ n: i }).sd("n")); // => 1.0
/// ```
fn sd(table: Table, column: string) -> ?;

/// The sum of a column. For a column of maps, such as censuses, it is a map of sums. Missing values are left out.
/// ```rhai
/// print(trials(3, |i| #{ census: #{ block: i } }).sum("census")); // => #{"block": 3}
/// print(table([#{ m: #{ n: 2 } }, #{ m: #{ n: () } }]).sum("m")); // => #{"n": 2}
/// ```
fn sum(table: Table, column: string) -> ?;

fn summary(table: Table) -> Table;

/// A row for each numeric column and each group `by` one column or several: `column`, `count`, `missing`, `mean`,
/// `sd`, `ci_low` and `ci_high` (Student's 95% interval), `min`, `q25`, `median`, `q75` and `max`. True counts as 1.
/// ```rhai
/// let summary = trials(6, |i| #{ odd: i % 2, n: i }).summary("odd");
/// print(`${summary.column("mean")} ${summary.column("sd")}`); // => [2.0, 3.0] [2.0, 2.0]
/// ```
fn summary(table: Table, by: ?) -> Table;

/// A row for each distinct `value` of a column, or each key of its maps, with its `count` and `share`, commonest first.
/// ```rhai
/// let found = trials(3, |i| #{ census: #{ block: 3, boat: 1 } }).tally("census");
/// print(found[0]); // => #{"value": "block", "count": 9, "share": 0.75}
/// ```
fn tally(table: Table, column: string) -> Table;

fn bar_chart(table: Table, label: string, value: ?) -> Chart;

/// A bar for the mean `value` of each `label`, with its 95% interval. Numbers are in order, and words as they first appear.
/// ```rhai
/// table([#{ ash: pattern("acorn").settle().result.census() }]).tally("ash").bar_chart("value", "count").save("ash.svg");
/// ```
fn bar_chart(table: Table, label: string, value: ?, by: string) -> Chart;

/// The mean of `value` for each combination of `x` and `y`, as a color.
/// ```rhai
/// sweep(#{ a: 1..=9, b: 1..=9 }, 1, |p| #{ product: p.a * p.b }).heat_map("a", "b", "product").save("times.svg");
/// ```
fn heat_map(table: Table, x: string, y: string, value: string) -> Chart;

fn histogram(table: Table, column: string) -> Chart;

/// How a column's values are spread, over `bins` equal ranges or over round ones.
/// ```rhai
/// trials(1000, |i| #{ sum: random() + random() }).histogram("sum").save("sums.svg");
/// ```
fn histogram(table: Table, column: string, bins: int) -> Chart;

fn line_chart(table: Table, x: string, y: ?) -> Chart;

/// The mean of `y` at each `x`, in a band of its 95% interval. There is a line for each value of `by`, and if `y` is an
/// array, for each of those columns. The next two take the same. Any chart leaves out missing values, with a notice.
/// ```rhai
/// soup(64, 64, 0.4).mixed(0.5).history(300).line_chart("generation", ["x", "o"]).save("colors.svg");
/// ```
fn line_chart(table: Table, x: string, y: ?, by: string) -> Chart;

/// Saves a chart as `.svg`.
/// ```rhai
/// trials(9, |i| #{ n: i }).histogram("n").save("chart.svg");
/// ```
fn save(chart: Chart, path: string) -> ();

fn scatter_chart(table: Table, x: string, y: ?) -> Chart;

/// A dot for each row. More than 5,000 become small squares, darker the more points they hold, and in the color of the
/// series that has the most.
/// ```rhai
/// soup(64, 64, 0.3).clusters("X").scatter_chart("rows", "size").save("shapes.svg");
/// ```
fn scatter_chart(table: Table, x: string, y: ?, by: string) -> Chart;

fn with_fit(chart: Chart) -> Chart;

/// A line chart or a scatter chart with what `fit` gives for the rows of each series: a dashed line, and its equation.
/// Where a line shows the means of rows that vary widely, a fit to their logarithms lies apart from it.
/// ```rhai
/// pattern("gosper glider gun").history(600).scatter_chart("generation", "population").with_fit("linear").save("gun.svg");
/// ```
fn with_fit(chart: Chart, model: string) -> Chart;

/// The chart with labels for its axes, in place of the columns' names.
/// ```rhai
/// trials(9, |i| #{ n: i }).histogram("n").with_labels("Lifespan", "Soups").save("labeled.svg");
/// ```
fn with_labels(chart: Chart, x: string, y: string) -> Chart;

/// The chart with logarithmic axes: `"x"`, `"y"` or `"xy"`. Zero and less are left out, with a notice. A histogram gets
/// bins that are equal on its axis, and still shows their counts, not a density.
/// ```rhai
/// soup(256, 256, 0.35).clusters("X").histogram("size").with_log("xy").save("sizes.svg");
/// ```
fn with_log(chart: Chart, axes: string) -> Chart;

/// The chart with a title.
/// ```rhai
/// trials(9, |i| #{ n: i }).histogram("n").with_title("Nine & no more").save("titled.svg");
/// print(read_text("titled.svg").contains("Nine &amp; no more")); // => true
/// ```
fn with_title(chart: Chart, title: string) -> Chart;

/// The game after a move, which throws if it is illegal; or after a player's move, which forfeits if it fails.
/// A side that was a person's takes the player's name. Between two players, a third repetition or 200 turns is a draw.
/// ```rhai
/// let game = new_game(game_board());
/// let greedy = strategy("greedy");
/// print(game.after(greedy).after(greedy).position.turn); // => 2
/// ```
fn after(game: Game, choice: Move) -> Game;

fn after(game: Game, player: Player) -> Game;

/// The board in `game.dat`: in the working directory, or else beside the program, or else the built-in one.
/// ```rhai
/// print(game_board().population); // => 36
/// ```
fn game_board() -> World;

fn hint(game: Game, player: Player) -> Move;

/// The move that a player would make. The options are a `budget` in units, or a `time` in milliseconds.
/// ```rhai
/// print(new_game(parse("XX-O-")).hint(strategy("expert"), #{ time: 50 })); // => add 1 3 remove 1 4
/// ```
fn hint(game: Game, player: Player, options: map) -> Move;

/// The game in a record, with every move checked again; or a new game on the board in a file.
/// ```rhai
/// new_game(game_board()).after(strategy("greedy")).save("first.game");
/// print(load_game("first.game").position.turn); // => 1
/// ```
fn load_game(path: string) -> Game;

fn new_game(board: World) -> Game;

/// A game on a board that holds both colors. X moves first, unless `first` is `"O"`.
/// ```rhai
/// print(new_game(game_board()).result); // => unfinished
/// ```
fn new_game(board: World, first: string) -> Game;

/// Whether the game has ended, on the board or by a resignation or a forfeit.
/// ```rhai
/// print(new_game(game_board()).resigned().over); // => true
/// ```
fn get over(game: Game) -> bool;

/// The moves so far.
/// ```rhai
/// print(new_game(parse("XO-")).after(move([0, 2], [0, 1])).played); // => [add 1 3 remove 1 2]
/// ```
fn get played(game: Game) -> array;

/// The name of a side's player: `"person"` until it is given another.
/// ```rhai
/// print(new_game(game_board()).player("O")); // => person
/// ```
fn player(game: Game, side: string) -> string;

/// The latest position: what a strategy is given.
/// ```rhai
/// print(new_game(game_board()).position.side); // => X
/// ```
fn get position(game: Game) -> Position;

/// The start, and the position after each move.
/// ```rhai
/// print(new_game(game_board()).positions.len()); // => 1
/// ```
fn get positions(game: Game) -> array;

/// The game after the side to move gives up.
/// ```rhai
/// print(new_game(game_board()).resigned().result); // => O wins: X resigns
/// ```
fn resigned(game: Game) -> Game;

/// `X wins`, `O wins` or `Draw`, with the reason if the board does not show it; or `unfinished`.
/// ```rhai
/// print(new_game(parse("XO-")).after(move([0, 2], [0, 1])).result); // => Draw
/// ```
fn get result(game: Game) -> string;

fn save(game: Game, path: string) -> ();

/// Saves a game's record. A `.gif` animates it instead, and a `.png` or `.svg` shows its last position; their options
/// are `cell_size` in pixels and `delay` in seconds.
/// ```rhai
/// new_game(game_board()).after(strategy("greedy")).save("first.gif", #{ delay: 1 });
/// ```
fn save(game: Game, path: string, options: map) -> ();

/// The game with a person on one `side`, and `opponent` on the other: a strategy's name or path, or `"person"`.
/// Either may be `""`, for what a saved game says, or else for X against `random`.
/// ```rhai
/// print(new_game(game_board()).seated("O", "").player("X")); // => random
/// ```
fn seated(game: Game, side: string, opponent: string) -> Game;

/// The text of the game's record.
/// ```rhai
/// print(new_game(parse("XO-"))); // => lifeloom game 1
/// ```
fn to_string(game: Game) -> string;

/// The game as it was some turns ago.
/// ```rhai
/// print(new_game(game_board()).after(strategy("greedy")).undone(1).played); // => []
/// ```
fn undone(game: Game, turns: int) -> Game;

/// `"X"` or `"O"`; or `()` for a draw, and while the game goes on.
/// ```rhai
/// print(new_game(game_board()).resigned().winner); // => O
/// ```
fn get winner(game: Game) -> ?;

/// The game with another boundary. It is an error once a move has been made.
/// ```rhai
/// print(new_game(game_board()).with_boundary("mirror").position.board.boundary); // => mirror
/// ```
fn with_boundary(game: Game, boundary: string) -> Game;

/// The game with a name for a side's player.
/// ```rhai
/// print(new_game(game_board()).with_player("O", "expert").player("O")); // => expert
/// ```
fn with_player(game: Game, side: string, name: string) -> Game;

fn arena(players: array, games: int) -> Table;

/// A round robin of `games` for each pair. Its table has each player's `name`, `wins`, `draws`, `losses`, `forfeits`,
/// `score`, `elo`, `elo_low`, `elo_high` and `first_forfeit`. The options are a `budget` in units or a `time` in
/// milliseconds, either of which may be an array with one for each player; a `start` board, a `boundary`, a new folder for `records`, and a `seed` as the command's.
/// ```rhai
/// print(arena(["random", "greedy"], 10).best("elo", 1)[0].name); // => greedy
/// ```
fn arena(players: array, games: int, options: map) -> Table;

fn duel(a: ?, b: ?, games: int) -> Fields;

/// Plays `games` between two players, or strategies' names or paths, each seeded start from both sides. It returns how the
/// first did, in the fields of a row of `arena`, and it has the same options. It adds the 95% interval of
/// the score, `score_low` to `score_high`, and the whole difference in rating, `elo_gap`.
/// ```rhai
/// print(duel("greedy", "random", 10, #{ budget: 50_000 }).score > 0.8); // => true
/// ```
fn duel(a: ?, b: ?, games: int, options: map) -> Fields;

/// A player's name.
/// ```rhai
/// print(strategy("greedy").name); // => greedy
/// print(strategy("greedy")); // => greedy
/// ```
fn get name(player: Player) -> string;

fn strategy(name: string) -> Player;

/// A player from a built-in strategy's name or a script's path, or from a program as `cmd:python3 bot.py`.
/// A strategy sees the map as `game.params`, over any that follow its name as in `mine.rhai@depth=4`.
/// ```rhai
/// print(strategy("lookahead", #{ generations: 2 }).name); // => lookahead
/// ```
fn strategy(name: string, params: map) -> Player;

/// The names of the built-in strategies, weakest first.
/// ```rhai
/// print(strategy_names()); // => ["random", "greedy", "lookahead", "mcts", "alphabeta", "expert"]
/// ```
fn strategy_names() -> array;

/// A player's name.
/// ```rhai
/// print(strategy("greedy").name); // => greedy
/// print(strategy("greedy")); // => greedy
/// ```
fn to_string(player: Player) -> string;
