//! What only the user's own scripts get: files, the console, trials and other players.

mod charts;
mod dialogue;
mod experiments;
mod files;
mod games;
mod matches;
mod tables;

use rhai::exported_module;

use super::topic::{Topic, topics};

pub static TRUSTED: [Topic; 7] = topics![
    "Dialogue": exported_module!(dialogue::functions),
    "Files": exported_module!(files::functions),
    "Experiments": exported_module!(experiments::functions),
    "Tables": tables::module(),
    "Charts": exported_module!(charts::functions),
    "Games": exported_module!(games::functions),
    "Matches": exported_module!(matches::functions),
];
