//! Tells whether rules override `block_successors`, so that the others pay for no check of it.
//!
//! The method is called with no states, which a search never does. The usual one then raises a flag.

use crate::Space;
use std::cell::Cell;

thread_local! {
    static REACHED_USUAL_METHOD: Cell<bool> = const { Cell::new(false) };
}

#[cold]
pub(super) fn note_usual_method() {
    REACHED_USUAL_METHOD.set(true);
}

pub(crate) fn overrides_blocks(space: &impl Space) -> bool {
    let mut has_emitted = false;
    REACHED_USUAL_METHOD.set(false);
    space.block_successors(0, 0, |_, _| has_emitted = true);
    has_emitted || !REACHED_USUAL_METHOD.get()
}
