//! What strategies get too: nothing here reaches outside the script.

mod arrays;
mod evolution;
mod fields;
mod positions;
mod random;
mod rules;
mod shaping;
mod states;
mod worlds;

use rhai::exported_module;

use super::topic::{Topic, topics};

pub static HARMLESS: [Topic; 9] = topics![
    "Worlds": exported_module!(worlds::functions),
    "Evolution": evolution::module(),
    "Shaping patterns": exported_module!(shaping::functions),
    "Rules": exported_module!(rules::functions),
    "Rules of many states": exported_module!(states::functions),
    "Random numbers": exported_module!(random::functions),
    "Arrays": exported_module!(arrays::functions),
    "Fields": fields::module(),
    "Positions and moves": positions::module(),
];
