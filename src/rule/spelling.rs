use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// What a rule prints as, in place of the `MAP` or `DUO` that it would have from a 3×3 or a two-color closure.
///
/// Those stay as they are, since tables and checkpoints hold them. It makes no difference to whether rules are equal.
#[derive(Clone, Default)]
pub struct Spelling(pub Option<Arc<str>>);

impl PartialEq for Spelling {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Spelling {}

impl Hash for Spelling {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
