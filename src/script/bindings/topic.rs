use std::sync::{Arc, LazyLock};

use rhai::{Engine, Module};

/// A heading of the reference, and its functions. Each is built once, when it is first needed.
pub struct Topic {
    #[cfg_attr(not(test), expect(dead_code, reason = "only the reference has headings"))]
    pub title: &'static str,
    pub module: LazyLock<Arc<Module>>,
}

/// An array of topics, from `"Title": module` pairs.
macro_rules! topics {
    ($($title:literal: $module:expr),* $(,)?) => {
        [$(Topic { title: $title, module: std::sync::LazyLock::new(|| $module.into()) }),*]
    };
}
pub(super) use topics;

pub fn register(engine: &mut Engine, topics: &[Topic]) {
    for topic in topics {
        engine.register_global_module(topic.module.clone());
    }
}
