//! Lowers the counts before a wide ply's wins, a list of edges at a time.
//!
//! An atomic subtraction costs three times a plain one. So threads sort their edges into stripes, by a
//! hash of the parent, and take a stripe's lock once for many edges.

use super::counts::Counts;
use crate::store::{set_bit, Mutex};

const STRIPE_BITS: u32 = 4;
const STRIPE_EDGES: usize = 256;
const REPEAT_BITS: u32 = 11;
/// A count is fetched so many edges before it is lowered.
const FETCH_AHEAD: usize = 128;

/// A move to a child that has just been won.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub parent: u32,
    pub child: u32,
}

impl Edge {
    #[inline(always)]
    fn hash(self, bits: u32) -> usize {
        (self.parent.wrapping_mul(0x9E37_79B1) >> (32 - bits)) as usize
    }
}

/// Each has its cache lines to itself.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Lock(Mutex<()>);

pub(super) type Locks = [Lock; 1 << STRIPE_BITS];

pub(super) struct Countdown<'a> {
    counts: Counts<'a>,
    /// Gets the states whose counts reach zero.
    suspects: &'a mut [u64],
    /// The last child that had a parent with each hash. If that is another, the parent is no repeat.
    /// A hash belongs to one stripe, so its edges come in order.
    last_children: [u32; 1 << REPEAT_BITS],
    /// The edges that wait for each lock. A thread alone has no stripes.
    stripes: Vec<(&'a Lock, Vec<Edge>)>,
}

impl<'a> Countdown<'a> {
    pub fn new(counts: Counts<'a>, suspects: &'a mut [u64], locks: Option<&'a Locks>) -> Self {
        let stripe = |lock| (lock, Vec::with_capacity(STRIPE_EDGES));
        let stripes = locks.into_iter().flatten().map(stripe).collect();
        Countdown { counts, suspects, last_children: [0; 1 << REPEAT_BITS], stripes }
    }

    // Cold, so that the caller's loop keeps its registers.
    #[cold]
    #[inline(never)]
    pub fn add(&mut self, edges: &mut [Edge]) {
        let mut stripes = std::mem::take(&mut self.stripes);
        if stripes.is_empty() {
            return self.lower(edges);
        }
        for &edge in &*edges {
            let (lock, waiting) = &mut stripes[edge.hash(STRIPE_BITS)];
            waiting.push(edge);
            if waiting.len() == STRIPE_EDGES {
                self.lower_stripe(lock, waiting);
            }
        }
        self.stripes = stripes;
    }

    pub fn finish(mut self) {
        for (lock, mut waiting) in std::mem::take(&mut self.stripes) {
            self.lower_stripe(lock, &mut waiting);
        }
    }

    fn lower_stripe(&mut self, lock: &Lock, waiting: &mut Vec<Edge>) {
        let _held = (!waiting.is_empty()).then(|| lock.0.lock());
        self.lower(waiting);
        waiting.clear();
    }

    /// Overwrites `edges`.
    #[inline(never)]
    fn lower(&mut self, edges: &mut [Edge]) {
        // The usual width gets a loop of its own.
        match self.counts.in_bytes() {
            Some(counts) => self.lower_each(counts, edges),
            None => self.lower_each(self.counts, edges),
        }
    }

    /// No branch depends on a count: a wrong guess would hold up the fetches.
    #[inline(always)]
    fn lower_each(&mut self, counts: Counts, edges: &mut [Edge]) {
        edges.iter().take(FETCH_AHEAD).for_each(|edge| counts.prefetch(edge.parent));
        let mut at_zero = 0;
        for index in 0..edges.len() {
            if let Some(later) = edges.get(index + FETCH_AHEAD) {
                counts.prefetch(later.parent);
            }
            let edge = edges[index];
            let last_child = &mut self.last_children[edge.hash(REPEAT_BITS)];
            let may_repeat = std::mem::replace(last_child, edge.child) == edge.child;
            edges[at_zero].parent = edge.parent;
            at_zero += usize::from(counts.lower(edge.parent, may_repeat));
        }
        for edge in &edges[..at_zero] {
            set_bit(self.suspects, edge.parent);
        }
    }
}
