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
/// Occupied tiles of 64×32 squares in a running pattern.
pub const PATTERN_TILES: usize = 1 << 21;
/// Bytes of input whose size is not known beforehand: a pipe, or what a gzip file unpacks to.
pub const STREAM_BYTES: u64 = 300_000_000;
/// Squares of one printed generation.
pub const PRINTED_SQUARES: u64 = 100_000_000;
/// Bytes of a transcript file with no set number of generations.
pub const TRANSCRIPT_BYTES: u64 = 1_000_000_000;
/// How many generations `settle` and `identify` look ahead, unless told otherwise.
pub const LOOKAHEAD: u64 = 100_000;
