use super::layout::{Bands, Edges, Place};

/// What is known of a tile, besides its cells.
#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub place: Place,
    /// In reading order, and so with itself in the middle.
    pub around: [u32; 9],
    /// The bands that have cells in either buffer. Until the next survey, those that had some are among them too.
    pub occupied: Bands,
    /// Those that changed in its last visit.
    pub changed: Edges,
    /// Those that have the corner of a flight over them.
    pub flown: Bands,
}
