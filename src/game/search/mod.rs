//! Looking ahead: which moves are worth following, and alpha-beta among them.

mod alpha_beta;
mod candidates;

pub use alpha_beta::{Analysis, Evaluation, Request, analyze, is_decisive};
