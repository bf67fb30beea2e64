//! The thresholds between engines.

/// Where one engine hands over to another. Tests change it to force each engine.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// A layer of up to this many states is thin, however small the space.
    pub thin_width: usize,
    /// From this depth on, narrow layers are taken as a corridor.
    pub corridor_depth: u32,
    /// A layer of fewer states than this stays on one thread.
    pub shared_width: u64,
    /// How many tasks a wide layer is cut into, unless they would be too long to cancel.
    pub tasks: usize,
    /// A search from both ends may list this many states, however small the space.
    pub meet_length: usize,
    /// Pairs share their work when there is at least one for this many states.
    pub states_per_pair: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Tuning {
            thin_width: 4096,
            corridor_depth: 16,
            shared_width: 1 << 15,
            tasks: 256,
            meet_length: 1 << 20,
            states_per_pair: 8,
        }
    }
}
