//! The public API for a tournament's boundary. It fails to compile if any of it is removed or changed.

use lifeloom::Boundary;
use lifeloom::game::Arena;

const _: fn(Arena, Boundary) -> Arena = Arena::with_boundary;
