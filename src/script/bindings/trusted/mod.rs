//! What only the user's own scripts get: files, the console, trials and other players.

mod charts;
mod dialogue;
mod experiments;
mod files;
mod games;
mod matches;
mod statistics;
mod tables;

use rhai::exported_module;

use super::topic::{Topic, topics};

pub static TRUSTED: [Topic; 8] = topics![
    "Dialogue": exported_module!(dialogue::functions),
    "Files": exported_module!(files::functions),
    "Experiments": exported_module!(experiments::functions),
    "Tables": tables::module(),
    "Statistics": exported_module!(statistics::functions),
    "Charts": exported_module!(charts::functions),
    "Games": exported_module!(games::functions),
    "Matches": exported_module!(matches::functions),
];
