//! The functions that scripts call, one module for each topic. They only translate: the work is done elsewhere.
//!
//! The doc comments are for script authors, and `docs/reference.md` is made from them. In their
//! examples, `// =>` gives what a line prints, and a test holds them to it.

mod arrays;
mod charts;
mod dialogue;
mod evolution;
mod experiments;
mod fields;
mod files;
mod games;
mod matches;
mod positions;
mod random;
mod rules;
mod shaping;
mod tables;
mod worlds;

use std::sync::{Arc, LazyLock};

use rhai::{Engine, Module, exported_module};

/// A heading of the reference, and its functions. Each is built once, when it is first needed.
pub struct Topic {
    #[cfg_attr(not(test), expect(dead_code, reason = "only the reference has headings"))]
    pub title: &'static str,
    pub module: LazyLock<Arc<Module>>,
}

macro_rules! topics {
    ($($title:literal: $module:expr),* $(,)?) => { [$(Topic { title: $title, module: LazyLock::new(|| $module.into()) }),*] };
}

/// What strategies get too: nothing here reaches outside the script.
pub static HARMLESS: [Topic; 8] = topics![
    "Worlds": exported_module!(worlds::functions),
    "Evolution": evolution::module(),
    "Shaping patterns": exported_module!(shaping::functions),
    "Rules": exported_module!(rules::functions),
    "Random numbers": exported_module!(random::functions),
    "Arrays": exported_module!(arrays::functions),
    "Fields": fields::module(),
    "Positions and moves": positions::module(),
];

pub static TRUSTED: [Topic; 7] = topics![
    "Dialogue": exported_module!(dialogue::functions),
    "Files": exported_module!(files::functions),
    "Experiments": exported_module!(experiments::functions),
    "Tables": tables::module(),
    "Charts": exported_module!(charts::functions),
    "Games": exported_module!(games::functions),
    "Matches": exported_module!(matches::functions),
];

pub fn register(engine: &mut Engine, topics: &[Topic]) {
    topics.iter().for_each(|topic| _ = engine.register_global_module(topic.module.clone()));
}
