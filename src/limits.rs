//! The limits on what users may ask for. `docs/limits.md` lists them for users.

/// Rows, or columns, of a board.
pub const BOARD_SIDE: u64 = 1 << 20;
/// Cells of a board.
pub const BOARD_CELLS: u64 = 1 << 32;
/// The distance of a pattern's cells from the origin. Sums of a few such still fit an `i64`.
pub const COORDINATE: i64 = 1_000_000_000_000_000;
/// The generation number.
pub const GENERATION: u64 = 1_000_000_000_000_000_000;
/// Occupied stretches of 64 squares in a pattern.
pub const PATTERN_WORDS: usize = 1 << 24;
/// Occupied tiles in a running pattern. When there are that many, they are 24×24 squares.
pub const PATTERN_TILES: usize = 1 << 23;
/// Squares in the tiles of a running pattern whose rule has more than three states, or a radius above 1.
pub const PATTERN_BYTES: usize = 1 << 30;
/// Different nodes in a pattern's quadtree.
pub const TREE_NODES: usize = 1 << 24;
/// Bytes of HashLife's cache, unless told otherwise.
pub const MEMORY: u64 = 2_000_000_000;
/// The radius of a neighborhood.
pub const RADIUS: u64 = 500;
/// Questions that a rule's closure asks, in all its runs.
pub const RULE_QUESTIONS: u64 = 10_000_000;
/// Different questions that a rule asks about one cell.
pub const RULE_DEPTH: usize = 1000;
/// Branches in a rule's diagram.
pub const RULE_BRANCHES: usize = 1 << 23;
/// Different counts and chances in a rule.
pub const RULE_VARIETY: usize = 4096;
/// Transitions of a rule table, once its bound variables and its symmetries are written out.
pub const RULE_TRANSITIONS: usize = 1 << 21;
/// Bytes of input whose size is not known beforehand: a pipe, or what a gzip file unpacks to.
pub const STREAM_BYTES: u64 = 300_000_000;
/// Squares of one printed generation.
pub const PRINTED_SQUARES: u64 = 100_000_000;
/// Bytes of a transcript file with no set number of generations.
pub const TRANSCRIPT_BYTES: u64 = 1_000_000_000;
/// How many generations `settle` and `identify` look ahead, unless told otherwise.
pub const LOOKAHEAD: u64 = 100_000;
/// How long `info` looks ahead, unless it is told how far.
pub const INFO_TIME: std::time::Duration = std::time::Duration::from_secs(1);
/// Rows, or columns, of the board of a game.
pub const GAME_SIDE: usize = 256;
/// Generations in an outlook.
pub const OUTLOOK: usize = 1000;
/// Turns that a search looks ahead. Asking for more gets this many.
pub const SEARCH_DEPTH: usize = 64;
/// Games in a tournament.
pub const GAMES: u64 = 10_000_000;
/// Trials in one sweep.
pub const TRIALS: u64 = 1_000_000_000;
/// Values of a range with a step, in a sweep. They are found one by one, so more would be slow to refuse.
pub const STEPS: u64 = 1_000_000;
/// Calls within calls, in a script.
pub const CALLS: usize = 512;
/// The depth of an expression in a script, and of imports.
pub const NESTING: usize = 128;
/// The depth of arrays and maps in a table, well within what JSON readers take.
pub const VALUE_DEPTH: usize = 32;
/// Items in an array that one of our functions returns.
pub const ARRAY: u64 = 10_000_000;
/// Bytes of memory for a strategy's process.
pub const STRATEGY_MEMORY: u64 = 1 << 30;
/// Bytes that a strategy may print in one game. The rest is dropped.
pub const STRATEGY_OUTPUT: usize = 10_000;
/// What a `cmd:` program has for its first answer, beyond the time for a move.
pub const PROGRAM_START: std::time::Duration = std::time::Duration::from_secs(5);
/// Pixels of a picture, or of one frame of an animation.
pub const PIXELS: u64 = 1 << 28;
/// Live cells in an SVG picture.
pub const SVG_CELLS: u64 = 5_000_000;
/// Frames of an animation.
pub const FRAMES: u64 = 20_000;
