//! The thresholds between engines.

/// Where one engine hands over to another. Tests change it to force each engine.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// A layer of up to this many states is thin, however small the space.
    pub thin_width: usize,
    /// A wider layer is still thin, unless it has so many states for each chunk that it touches: in
    /// a search that keeps no path, and in one that does.
    pub states_per_chunk: [usize; 2],
    /// From this depth on, narrow layers are taken as a corridor.
    pub corridor_depth: u32,
    /// A layer of fewer states than this stays on one thread.
    pub shared_width: u64,
    /// How many tasks a wide layer is cut into, unless they would be too long to cancel.
    pub tasks: usize,
    /// The blocks in one task of a packed game.
    pub ply_blocks: usize,
    /// A layer is found bottom-up when fewer states are unseen than this many for each in the last.
    pub unseen_per_state: u64,
    /// A search from both ends may list this many states, however small the space.
    pub meet_length: usize,
    /// Pairs share their work when there is at least one for this many states.
    pub states_per_pair: u64,
    /// A sparse search fetches memory ahead once it has met this many states. So many of the latest
    /// are taken to be in the cache.
    pub prefetch_from: usize,
    /// The new states that one task of a sparse search has room for: a multiple of 64.
    pub task_length: usize,
    /// A queue of costs may hold this many items more than its states call for.
    pub queue_slack: usize,
    /// The same for the list of an acyclic graph's moves.
    pub moves_slack: usize,
    /// A sparse game reads its moves up to so many times for each that it strikes out.
    pub reads_per_move: u64,
    /// The states that a thread expands in a subtree before it looks for an earlier one.
    pub turn_length: u64,
    /// The most states in the exact layers of a perimeter, whatever its memory.
    pub max_exact: usize,
    /// The bits for each state of its lossy layers, if there is room.
    pub lossy_bits: u64,
    /// The most entries in a solver's table, whatever its memory. A slot keeps four bits of a hash.
    pub max_entries: u64,
    /// States expanded between two progress reports.
    pub report_interval: u64,
    /// The most states that a sparse search can number.
    pub max_numbered: u32,
    /// Lets a test see what a slip does when no sample shows it.
    #[cfg(test)]
    pub skips_samples: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Tuning {
            thin_width: 4096,
            states_per_chunk: [24, 192],
            corridor_depth: 16,
            shared_width: 1 << 15,
            tasks: 256,
            ply_blocks: 256,
            unseen_per_state: 1,
            meet_length: 1 << 20,
            states_per_pair: 8,
            prefetch_from: 1 << 15,
            task_length: 1 << 14,
            queue_slack: 1 << 15,
            moves_slack: 1 << 15,
            reads_per_move: 16,
            turn_length: 1 << 10,
            max_exact: 1 << 31,
            lossy_bits: 20,
            max_entries: (1 << 28) - 1,
            report_interval: 1 << 12,
            max_numbered: u32::MAX,
            #[cfg(test)]
            skips_samples: false,
        }
    }
}
