//! Fuzzes the one of the targets that `TARGET` names, so that they all share one build.
#![no_main]

mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<targets::Target> = LazyLock::new(|| {
    let name = std::env::var("TARGET").unwrap_or_default();
    targets::ALL.iter().find(|(own, _)| *own == name).expect("TARGET should name one of the targets").1
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| TARGET(data));
