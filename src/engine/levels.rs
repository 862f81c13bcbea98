use fearless_simd::Level;

/// Every instruction set that this machine can run, for the engines' tests.
pub fn levels() -> Vec<Level> {
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)].into_iter().flatten(),
    );
    levels.sort_by_key(|level| format!("{level:?}"));
    levels.dedup_by_key(|level| format!("{level:?}"));
    levels
}
