//! The functions that scripts call, one module for each topic. They only translate: the work is done elsewhere.
//!
//! The doc comments are for script authors, and `docs/reference.md` is made from them. In their
//! examples, `// =>` gives what a line prints, and a test holds them to it.

mod harmless;
mod topic;
mod trusted;

pub use harmless::HARMLESS;
#[cfg(test)]
pub use topic::Topic;
pub use topic::register;
pub use trusted::TRUSTED;
