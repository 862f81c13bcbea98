//! The names of the methods that change what they are called on.

/// Ours, which change a world.
pub const CHANGE_WORLDS: [&str; 3] = ["step", "set", "place"];

/// The usual ones of Rhai's, which change an array or a map.
pub const CHANGE_OTHERS: [&str; 12] =
    ["push", "append", "insert", "remove", "pop", "shift", "clear", "truncate", "pad", "sort", "reverse", "mixin"];

/// More of Rhai's, which refuse a read-only value. A closure may call them on a constant that it has captured.
const NEED_WRITABLE: &str = "call chop crop dedup drain extract fill_with for_each make_lower make_upper replace retain \
                             set_bit set_bits sort_by sort_desc splice split take trim";

/// Whether a method of this name cannot be called on a read-only value.
pub fn needs_writable(name: &str) -> bool {
    CHANGE_WORLDS.into_iter().chain(CHANGE_OTHERS).chain(NEED_WRITABLE.split(' ')).any(|known| known == name)
}
