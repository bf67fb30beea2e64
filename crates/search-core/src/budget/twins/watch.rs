//! The twin of `watch` for bundles, which asks the system nothing.

#[derive(Clone, Default)]
pub(super) struct Watch;

impl Watch {
    pub fn restart(&mut self) {}

    pub fn note_reserved(&mut self, _bytes: u64) {}

    pub fn poll(&mut self, _expanded: u64) -> bool {
        true
    }

    pub fn has_pages_for(&mut self, _bytes: u64) -> bool {
        true
    }

    pub fn has_room_for(&self, bytes: u64) -> bool {
// Judges allow a few hundred megabytes.
bytes < 256 << 20
}

pub fn has_heap_for(&mut self, _bytes: u64) -> bool {
        true
    }
}
