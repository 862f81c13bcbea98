//! A scriptable Game of Life: boards and patterns here, the two-color [`game`], and Rhai in `script`.
//!
//! Step a [`Board`], which has a size and a [`Boundary`]:
//!
//! ```
//! use lifeloom::{Board, Boundary, Random};
//!
//! let mut board = Board::soup(64, 64, 0.375, &mut Random::new(1))?.with_boundary(Boundary::Doughnut);
//! board.step(100)?;
//! println!("{board}");
//! # Ok::<(), lifeloom::Error>(())
//! ```
//!
//! See what becomes of a [`Pattern`], on the unbounded plane:
//!
//! ```
//! let end = "r-pentomino".parse::<lifeloom::Pattern>()?.settle(100_000)?;
//! assert_eq!(end.lifespan, Some(1103));
//! assert_eq!(end.result.census()?["glider"], 6);
//! # Ok::<(), lifeloom::Error>(())
//! ```
//!
//! Read and write a [`World`], which is either of them, in any [`Format`]:
//!
//! ```
//! use lifeloom::{Format, World};
//!
//! let world: World = "x = 3, y = 1, rule = B36/S23\n3o!".parse()?;
//! let mut text = Vec::new();
//! world.after(1)?.write(Format::Map, &mut text)?;
//! assert_eq!(text, b"3\n1\nX\nX\nX\n");
//! # Ok::<(), lifeloom::Error>(())
//! ```
//!
//! Rows come before columns, and both count from 0. Large boards, trials and tournaments use as many
//! threads as rayon's pool has.
//!
//! The feature `script` adds the module of that name, and `cli`, which is on by default, adds that and the program.

// What only scripts or the program use is checked for being used when they are built.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod budget;
mod catalog;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod clock;
mod engine;
mod error;
mod format;
pub mod game;
mod grid;
mod interrupt;
#[cfg(feature = "script")]
mod lab;
mod limits;
mod parallel;
mod progress;
mod rule;
#[cfg(feature = "script")]
pub mod script;
mod world;

pub use budget::Budget;
pub use catalog::Census;
pub use engine::set_memory;
pub use error::{Error, Result, SyntaxError};
pub use format::{Document, Format};
pub use grid::{Boundary, Bounds, Cell};
pub use interrupt::set_interrupted;
pub use rule::{Around, Neighborhood, Rule, RuleBuilder, Shape};
pub use world::{Board, Fate, Flip, Growth, Identity, Kind, Pattern, Random, Settled, Symmetry, UntilRepeat, World};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
