//! What strategies get too: nothing here reaches outside the script.

mod arrays;
mod evolution;
mod fields;
mod measuring;
mod positions;
mod random;
mod rules;
mod searching;
mod shaping;
mod states;
mod worlds;

use rhai::exported_module;

use super::topic::{Topic, topics};

pub static HARMLESS: [Topic; 11] = topics![
    "Worlds": exported_module!(worlds::functions),
    "Evolution": evolution::module(),
    "Shaping": exported_module!(shaping::functions),
    "Finding and measuring": exported_module!(measuring::functions),
    "Rules": exported_module!(rules::functions),
    "Rules of many states": exported_module!(states::functions),
    "Random numbers": exported_module!(random::functions),
    "Arrays": exported_module!(arrays::functions),
    "Fields": fields::module(),
    "Positions and moves": positions::module(),
    "Searching": exported_module!(searching::functions),
];
